r"""A hook prints a field that its event does not read.

`permissionDecision` means something only before a tool runs. After it, and on Stop, a hook objects with a top-level
`"decision": "block"`, and some events take no decision at all. Claude Code ignores the field and tells nobody. In code
that other events share, a field that is no decision draws a note. So does one whose effect comes about in another way.
What the event could not take in any form is a warning, unless the hook has no other job.

The fix is unsafe, since the hook begins to take effect.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PostToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "The release is frozen",
    }}))

Accepted:
    === hooks/hooks.json
    {"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [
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
from skillwire.project.script_runs import outcome
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hook_scripts._edits import combined, renaming, replacing, unnesting
from skillwire.rules.hook_scripts._hooks import Script, other_events, script_of
from skillwire.rules.hook_scripts._replies import Reply, consents, replies
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.edits import Edit

_DISPATCHER_EVENTS = 4
"""A script that serves this many more events builds one reply for all, and means each to take what it can."""
_TOP_LEVEL = {"permissionDecision": "decision", "permissionDecisionReason": "reason"}


@rule("output-for-another-event", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    for reply in replies(project, hook):
        faults = reply.of_kind("wrong-event", "ignored")
        is_default = consents(reply.output.datum) and "decision" not in script.facts["output"]
        if not faults or reply.of_kind("wrong-event-name") or is_default:
            continue
        fault = min(faults, key=lambda each: not each.key[-1].endswith("ecision"))
        if fault.key[-1] in ("action", "content", "retry") and len(fault.key) == 1:
            continue
        place, decides = reply.place(fault.key), fault.key[-1].endswith("ecision")
        others = other_events(project, hook, place.path)
        is_shared = bool(others)
        severity: Severity = "warning" if is_shared or fault.kind == "ignored" else reply.severity_of(script, faults)
        if (
            len(others) >= _DISPATCHER_EVENTS
            or (is_shared and not decides)
            or _arrives_anyway(project, script, reply, fault)
        ):
            severity = "info"
        edits = _as_decision(project, reply) if script.facts["decision"] and not is_shared else ()
        if script.facts.get("shows_stdout"):
            effect, instead = "the whole object is passed on as raw text", "print plain text, or use another event"
            if script.hook.event == "PostCompact" and fault.key[-1] == "additionalContext":
                instead = "to reach the model, use SessionStart with the matcher `compact`"
        else:
            effect, instead = "it has no effect", "remove it, or use another event"
        yield Finding(
            place,
            f"{fault.why}, so {effect}; {_remedy(script) if decides else instead}",
            (Fix.unsafe("Use a top-level `decision`", *edits),) if edits else (),
            script.related,
            severity,
        )


def _arrives_anyway(project: Project, script: Script, reply: Reply, fault: Fault) -> bool:
    """Whether the same object also objects in the right way, or is shown as it is."""
    if fault.key[-1].endswith("ecision"):
        return outcome(project, script.hook, 0, [reply.output]).outcome != "none"
    return fault.key == ("systemMessage",) and bool(script.facts.get("shows_stdout"))


def _remedy(script: Script) -> str:
    if script.facts["decision"]:
        return 'write a top-level `"decision": "block"` with a `reason`'
    if "decision" in script.facts["output"]:
        return f"write a `decision` object with a `behavior` inside `{SPECIFIC}`"
    return "exit 2 to block" if script.facts["exit_2"] == "block" else "this event cannot block"


def _as_decision(project: Project, reply: Reply) -> tuple[Edit, ...]:
    specific = reply.field((SPECIFIC,))
    fields = [field for field in specific.value.fields if field.name != EVENT_NAME] if specific else []
    decision = reply.field((SPECIFIC, "permissionDecision"))
    if not decision or any(field.name not in _TOP_LEVEL for field in fields) or reply.field(("decision",)):
        return ()
    value, unnested = replacing(project, decision.value.span, "deny", "block"), unnesting(project, reply.output.datum)
    names = [edit for field in fields for edit in renaming(project, field, _TOP_LEVEL[field.name])]
    return combined(*value, *unnested, *names) if value and unnested else ()
