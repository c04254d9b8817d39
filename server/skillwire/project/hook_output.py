"""Which fields of a hook's JSON output an event reads, and which it discards."""

from collections.abc import Iterator
from typing import Any, Literal

from skillwire.project.host import RuntimeFacts
from skillwire.text.records import NamedTuple
from skillwire.text.spelling import nearest
from skillwire.text.wording import TYPE_PHRASES

UNKNOWN: Any = object()
"""In an output object: a value that only a run would show. As a key: there may be more keys."""

SPECIFIC, EVENT_NAME = "hookSpecificOutput", "hookEventName"
Key = tuple[str, ...]

FaultKind = Literal[
    "missing-event-name", "wrong-event-name", "wrong-value", "null", "wrong-type", "missing-field",
    "wrong-level", "wrong-event", "unknown-key", "ignored",
]  # fmt: skip

_TYPES: dict[str, type | tuple[type, ...]] = {
    "string": str, "boolean": bool, "number": (int, float), "object": dict, "array": (list, tuple), "any": object,
}  # fmt: skip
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


def event_facts(data: RuntimeFacts, event: str) -> dict[str, Any] | None:
    """An event's entry in `schemas/events.json`. None if it is unknown, or only its name is known."""
    found: dict[str, Any] | None = data("events")["events"].get(event)
    return None if found is None or found.get("undocumented") else found


def has_type(value: object, name: str) -> bool:
    """Whether a JSON value is of a type that `schemas/events.json` names."""
    return isinstance(value, _TYPES[name]) and not (name == "number" and isinstance(value, bool))


def type_phrase(name: str) -> str:
    return TYPE_PHRASES.get(name, TYPE_PHRASES["list"])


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
