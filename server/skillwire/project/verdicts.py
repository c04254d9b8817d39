"""What Claude Code does with a hook's exit code and output. The rules and `test-hooks` both ask here."""

import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from skillwire.project.host import RuntimeFacts
from skillwire.text.spelling import nearest

UNKNOWN: Any = object()
"""In an output object: a value that only a run would show. As a key: there may be more keys."""

SPECIFIC, EVENT_NAME = "hookSpecificOutput", "hookEventName"
Key = tuple[str, ...]

FaultKind = Literal[
    "missing-event-name", "wrong-event-name", "wrong-value", "null", "wrong-type", "missing-field",
    "wrong-level", "wrong-event", "unknown-key", "ignored",
]  # fmt: skip
Outcome = Literal["none", "allow", "ask", "defer", "block", "feedback"]
"""`none`: the action goes its usual way. `feedback`: the model is told off, but the action has already happened."""

_TYPES: dict[str, type | tuple[type, ...]] = {
    "string": str, "boolean": bool, "number": (int, float), "object": dict, "array": (list, tuple), "any": object,
}  # fmt: skip
_ARTICLES = {"string": "a string", "boolean": "true or false", "number": "a number", "object": "an object"}
_SAME_MEANING = {"block": "deny", "deny": "block", "allow": "approve", "approve": "allow"}
_OTHER_NAMES = {"decision": "permissionDecision", "reason": "permissionDecisionReason", "modifiedInput": "updatedInput"}


class Fault(NamedTuple):
    """A field of an output object that does not take effect."""

    kind: FaultKind
    key: Key
    why: str
    fatal: bool = False
    """The whole object is discarded, and the user sees a notice. Otherwise the field alone is, in silence."""
    right_key: Key | None = None
    right_value: str | None = None


class Verdict(NamedTuple):
    outcome: Outcome = "none"
    reason: str | None = None
    """What is said with a block, an ask or feedback. `…` stands for text that only a run would show."""
    context: str | None = None
    """Added to what the model reads."""
    user_message: str | None = None
    ends_turn: bool = False
    failed: bool = False
    """Claude Code counts the hook as broken."""
    lost: tuple[str, ...] = ()
    """What the hook said to no effect, and why."""

    @property
    def blocks(self) -> bool:
        return self.outcome == "block"


def event_facts(data: RuntimeFacts, event: str) -> dict[str, Any] | None:
    """An event's entry in `schemas/events.json`. None if it is unknown, or only its name is known."""
    found: dict[str, Any] | None = data("events")["events"].get(event)
    return None if found is None or found.get("undocumented") else found


def has_type(value: object, name: str) -> bool:
    """Whether a JSON value is of a type that `schemas/events.json` names."""
    return isinstance(value, _TYPES[name]) and not (name == "number" and isinstance(value, bool))


def type_phrase(name: str) -> str:
    return _ARTICLES.get(name, "a list")


def output_faults(data: RuntimeFacts, event: str, output: dict[Any, Any]) -> tuple[Fault, ...]:
    """The fields of an output object that are discarded. The object may hold `UNKNOWN`."""
    facts = event_facts(data, event)
    if facts is None:
        return ()
    faults = list(_top_faults(data, event, facts, output))
    if isinstance(specific := output.get(SPECIFIC), dict):
        faults += _specific_faults(data, event, facts, specific)
    return tuple(faults)


def _value_faults(key: Key, value: Any, field: dict[str, Any]) -> Iterator[Fault]:
    if value is UNKNOWN or field["type"] == "any":
        return
    if value is None:
        yield Fault("null", key, f"`{key[-1]}` is null, and must be {type_phrase(field['type'])} or left out", True)
    elif not has_type(value, field["type"]):
        yield Fault("wrong-type", key, f"`{key[-1]}` must be {type_phrase(field['type'])}", True)
    elif (values := field.get("values")) and value not in values:
        other = _SAME_MEANING.get(value.lower())
        right = other if other in values else nearest(value, values)
        why = f"`{key[-1]}` is `{value}`, and must be one of {', '.join(values)}"
        yield Fault("wrong-value", key, why, True, right_value=right)
    elif "fields" in field:
        for name, inner in field["fields"].items():
            if name in value:
                yield from _value_faults((*key, name), value[name], inner)
            elif inner.get("required") and UNKNOWN not in value:
                yield Fault("missing-field", key, f"`{key[-1]}` has no `{name}`", True)


def _top_faults(data: RuntimeFacts, event: str, facts: dict[str, Any], output: dict[Any, Any]) -> Iterator[Fault]:
    common = data("events")["common_output"]
    for name, value in output.items():
        if name is UNKNOWN:
            continue
        if name in common:
            invalid = list(_value_faults((name,), value, common[name]))
            yield from invalid
            if not invalid and name == "decision" and not facts["decision"]:
                yield Fault("wrong-event", (name,), f"{event} does not read a top-level `decision`")
            elif not invalid and name in facts.get("ignores", ()):
                yield Fault("ignored", (name,), f"{event} discards `{name}`")
        elif name in facts["output"] or name == EVENT_NAME:
            why = f"`{name}` is read only inside `{SPECIFIC}`"
            yield Fault("wrong-level", (name,), why, right_key=(SPECIFIC, name))
        else:
            yield _stray(data, event, (name,), common)


def _specific_faults(data: RuntimeFacts, event: str, facts: dict[str, Any], given: dict[Any, Any]) -> Iterator[Fault]:
    fields, named = facts["output"], given.get(EVENT_NAME, event)
    if EVENT_NAME not in given and UNKNOWN not in given:
        yield Fault("missing-event-name", (SPECIFIC,), f"`{SPECIFIC}` has no `{EVENT_NAME}`", True, right_value=event)
    elif named is not UNKNOWN and named != event:
        why = f"`{EVENT_NAME}` is `{named}`, but the event is {event}"
        yield Fault("wrong-event-name", (SPECIFIC, EVENT_NAME), why, True, right_value=event)
    for name, value in given.items():
        key = (SPECIFIC, name)
        if name is UNKNOWN or name == EVENT_NAME:
            continue
        if name in fields:
            yield from _value_faults(key, value, fields[name])
        elif (other := _OTHER_NAMES.get(name)) in fields:
            why = f"`{name}` is not read inside `{SPECIFIC}`, where it is called `{other}`"
            yield Fault("wrong-level", key, why, right_key=(SPECIFIC, str(other)))
        elif name in data("events")["common_output"]:
            yield Fault("wrong-level", key, f"`{name}` is read only at the top level", right_key=(name,))
        else:
            yield _stray(data, event, key, (*fields, EVENT_NAME))


def _stray(data: RuntimeFacts, event: str, key: Key, siblings: Any) -> Fault:
    name = str(key[-1])
    if any(name in facts["output"] for facts in data("events")["events"].values()):
        return Fault("wrong-event", key, f"{event} does not read `{name}`")
    right = nearest(name, siblings)
    return Fault("unknown-key", key, f"Claude Code reads no `{name}`", right_key=(*key[:-1], right) if right else None)


def _text(value: Any) -> str | None:
    return "…" if value is UNKNOWN else value or None


def _honoured(facts: dict[str, Any], output: dict[Any, Any], faults: tuple[Fault, ...]) -> Verdict:
    """The effect of an object that has no fatal fault."""
    dropped = {fault.key for fault in faults}
    top = {name: value for name, value in output.items() if (name,) not in dropped}
    given = output.get(SPECIFIC)
    inner = {name: given[name] for name in facts["output"] if name in given} if isinstance(given, dict) else {}
    outcome: Outcome = "none"
    reason = None
    answer = inner["decision"] if isinstance(inner.get("decision"), dict) else {}
    permission = inner.get("permissionDecision") or answer.get("behavior")
    if top.get("decision") == "block" and permission != "deny":
        outcome, reason = "block" if facts["blocks"] else "feedback", top.get("reason")
    elif permission in ("allow", "deny", "ask", "defer"):
        outcome = "block" if permission == "deny" else permission
        reason = inner.get("permissionDecisionReason") or answer.get("message") or top.get("reason")
    elif inner.get("action") in ("decline", "cancel"):
        outcome = "block"
    elif top.get("decision") == "approve" and "permissionDecision" in facts["output"]:
        outcome = "allow"
    ends_turn = top.get("continue") is False
    message = top.get("systemMessage") or (top.get("stopReason") if ends_turn else None)
    context, lost = _text(inner.get("additionalContext")), tuple(fault.why for fault in faults)
    return Verdict(outcome, _text(reason), context, _text(message), ends_turn, False, lost)


def _object_in(text: str) -> dict[str, Any] | None:
    try:
        value = json.loads(text, parse_constant=int)  # `int` refuses NaN and Infinity, as JavaScript does
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _holds_object(text: str) -> bool:
    return bool(_object_in(text[text.find("{") : text.rfind("}") + 1]))


def _read(data: RuntimeFacts, event: str, facts: dict[str, Any], stdout: str | dict[Any, Any]) -> tuple[Verdict, bool]:
    """What stdout alone brings about, and whether it is an object that Claude Code accepts."""
    text = stdout.strip() if isinstance(stdout, str) else ""
    output = stdout if isinstance(stdout, dict) else _object_in(text) if text.startswith("{") else None
    if output is not None:
        faults = output_faults(data, event, output)
        if fatal := [f"the whole output is discarded: {fault.why}" for fault in faults if fault.fatal]:
            return Verdict(failed=True, lost=tuple(fatal)), False
        return _honoured(facts, output, faults), True
    if text.startswith("{") and text.endswith("}"):
        return Verdict(failed=True, lost=("stdout is not one valid JSON object, so it is discarded",)), False
    if text and facts.get("plain_text"):
        return Verdict(context=text), False
    if text and facts.get("shows_stdout"):
        return Verdict(user_message=text), False
    if _holds_object(text):
        return Verdict(lost=("stdout has text around its JSON, so the JSON is not read",)), False
    return Verdict(lost=(f"nobody sees plain text on stdout from a {event} hook",) if text else ()), False


def verdict(
    data: RuntimeFacts,
    event: str,
    exit_code: int | None,
    stdout: str | dict[Any, Any] = "",
    stderr: str = "",
    *,
    background: bool = False,
    on_failure: str | None = None,
) -> Verdict:
    """`exit_code` is None for a hook that timed out. `stdout` is real text, or an object that may hold `UNKNOWN`."""
    facts = event_facts(data, event)
    if facts is None:
        return Verdict(failed=exit_code not in (0, 2))
    stderr = stderr.strip()
    if facts.get("prints_path"):
        return Verdict("block", stderr or None, failed=exit_code != 2) if exit_code != 0 else Verdict()
    result, accepted = _read(data, event, facts, "" if exit_code is None else stdout)
    complaint = stdout.strip() if result.failed and isinstance(stdout, str) else stderr  # a refusal quotes the output
    if exit_code == 2:
        result = _with_exit_2(event, facts, result, stderr)
    elif exit_code != 0 and not accepted:
        result = result._replace(context=None, failed=True)
    elif not accepted and _holds_object(stderr):
        result = result._replace(lost=(*result.lost, "JSON on stderr is not read"))
    if result.failed and on_failure == "block" and facts["blocks"]:
        result = result._replace(outcome="block", reason=complaint or None)
    if background and result.outcome != "none":
        return result._replace(outcome="none", lost=(*result.lost, "an async hook runs after the decision is made"))
    return result


def _with_exit_2(event: str, facts: dict[str, Any], result: Verdict, stderr: str) -> Verdict:
    effect = facts["exit_2"]
    if effect in ("block", "model"):
        reason = result.reason if result.outcome in ("block", "feedback") else None
        outcome: Outcome = "block" if effect == "block" else "feedback"
        return result._replace(outcome=outcome, reason=reason or stderr or None, failed=False)
    if result.blocks:
        return result
    lost = (*result.lost, f"exit code 2 blocks nothing on {event}")
    return result._replace(context=None, failed=effect == "user", lost=lost)
