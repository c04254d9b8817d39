r"""A hook answers with a key that Claude Code does not know.

Keys such as `block`, `result` or `message` are ignored and nobody is told, so the hook does nothing. Extra keys
beside a reply that works are harmless, and are not reported. A `message` that only sums up the hook's work is a note,
as is an object with no known key and no word of refusal in another file of a long script: it may be a program's report.
Text under such a key inside `hookSpecificOutput` is taken for `additionalContext`, if the event reads that.

The fix renames the key. It is unsafe, since the hook begins to take effect.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"result": "block", "reason": "The release is frozen"}))

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"decision": "block", "reason": "The release is frozen"}))
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_output import EVENT_NAME, SPECIFIC, Fault
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import can_loop, is_opaque, outcome
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._edits import renaming, replacing
from skillwire.rules.hook_scripts._hooks import CAUTION, Script, excerpt, lies_deep, script_of, takes_effect, written
from skillwire.rules.hook_scripts._replies import Reply, consents, how_to_show, is_blank, refuses, replies
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.summary import Field
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.spelling import squash

_MESSAGES = frozenset(
    {
        "message",
        "msg",
        "context",
        "additionalcontext",
        "feedback",
        "warning",
        "output",
        "text",
        "systemprompt",
        "usermessage",
    }
)
_CONTEXT = (SPECIFIC, "additionalContext")
_FOR_THE_MODEL = rx(r"(?i)(?:context|instructions?|prompt)$")


@rule("unknown-output-field", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    for reply in replies(project, hook):
        faults = [fault for fault in reply.faults if fault.kind == "unknown-key" or fault.key == ("action",)]
        fields = {fault: field for fault in faults if (field := reply.field(fault.key))}
        if context := _as_context(project, script, reply, fields):
            fields[context._replace(right_key=_CONTEXT)] = fields.pop(context)
        slips = [fault for fault in fields if fault.right_key and not reply.field(fault.right_key)]
        for fault in slips:
            if (right := (fault.right_key or ("",))[-1]) != EVENT_NAME:
                edits = renaming(project, fields[fault], right)
                yield Finding(
                    reply.place(fault.key),
                    f"Claude Code reads no `{fault.key[-1]}`, so it is ignored; write `{right}`",
                    (Fix.unsafe(f"Change to `{right}`", *edits),) if edits else (),
                    script.related,
                    reply.severity if right.endswith(("ecision", "Output", "Context")) else "warning",
                )
        found = outcome(project, hook, 0, [reply.output])
        works = (
            found.outcome != "none" or found.context or found.user_message or found.failed or is_opaque(reply.output)
        )
        if not (slips or works or reply.of_kind("wrong-level") or consents(reply.output.datum)):
            findings = _made_up(project, script, reply, list(fields.values()))
            says_no = any(refuses(field) and field.value.value is not False for field in fields.values())
            is_doubtful = not says_no and lies_deep(project, script, reply.statement)
            yield from (each._replace(severity="info") if is_doubtful else each for each in findings)


def _as_context(project: Project, script: Script, reply: Reply, fields: dict[Fault, Field]) -> Fault | None:
    """The key that holds text for the model, where `hookSpecificOutput` has nothing else that is read."""
    specific = reply.field((SPECIFIC,))
    if not specific or _CONTEXT[1] not in script.facts["output"] or is_opaque(reply.output):
        return None
    if any(each.name in script.facts["output"] or refuses(each) for each in specific.value.fields):
        return None
    if any(fault.right_key for fault in reply.faults) or reply.field(("decision",)):
        return None
    for fault, field in fields.items():
        is_text = field.value.kind in ("text", "unknown") or isinstance(field.value.value, str)
        is_alone = len(specific.value.fields) == 2 and not (reply.field(("systemMessage",)) or script.summary.acts)
        is_alone = is_alone and not can_loop(project, script.hook)  # context there makes Claude go on
        is_meant = _FOR_THE_MODEL.search(field.name) or (is_alone and squash(field.name) in _MESSAGES)
        if fault.key[:-1] == (SPECIFIC,) and is_text and is_meant and not is_blank(field):
            return fault
    return None


def _how_to_object(script: Script) -> str:
    if script.facts["decision"]:
        return 'write `"decision": "block"` with a `reason`'
    if "decision" in script.facts["output"]:
        return f'write `"decision": {{"behavior": "deny"}}` in `{SPECIFIC}`'
    return "exit 2 to object" if script.facts["exit_2"] in ("block", "model") else "use an event that can block"


def _made_up(project: Project, script: Script, reply: Reply, fields: list[Field]) -> Iterator[Finding]:
    notes = [field for field in fields if squash(field.name) in _MESSAGES and not is_blank(field)]
    blocks_anyway = all(takes_effect(project, script, run) for run in script.runs_with(reply.output))
    if not blocks_anyway and (refusal := next(filter(refuses, fields), None)):
        edits = _as_decision(project, reply, refusal, notes) if script.facts["decision"] else ()
        yield Finding(
            refusal.span or reply.statement,
            f"Claude Code reads no `{excerpt(refusal.name)}`, so {script.goes_ahead}; {_how_to_object(script)}",
            (Fix.unsafe("Change to `decision`", *edits),) if edits else (),
            script.related,
            reply.severity,
        )
    elif (
        notes and not reply.output.incidental and not any(each.datum.field(SPECIFIC) for each in script.summary.outputs)
    ):
        said = " ".join(f"{field.name} {field.value.value}" for field in fields)
        loss = "it is passed on as raw text" if script.facts.get("shows_stdout") else "nobody sees it"
        yield Finding(
            notes[0].span or reply.statement,
            f"Claude Code reads no `{notes[0].name}`, so {loss}; {how_to_show(project, script)}",
            related=script.related,
            severity="info" if script.summary.acts and not CAUTION.search(said) else "warning",
        )


def _as_decision(project: Project, reply: Reply, refusal: Field, notes: list[Field]) -> tuple[Edit, ...]:
    span, value = refusal.value.span, refusal.value.value
    if not span or not refusal.span or refusal not in reply.output.datum.fields or reply.field(("decision",)):
        return ()
    if isinstance(value, str):
        edits = replacing(project, span, value, "block")
    elif 0 < span.start - refusal.span.end < 8:
        quote = (
            written(project, refusal.span._replace(start=refusal.span.end, end=span.start))
            .partition(":")[0]
            .strip("= ")
            or '"'
        )
        edits = (Edit(span, f"{quote}block{quote}"),)
    else:
        return ()
    reason = renaming(project, notes[0], "reason") if notes and not reply.field(("reason",)) else ()
    return edits and (*edits, *renaming(project, refusal, "decision"), *reason)
