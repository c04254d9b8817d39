r"""A hook's `hookEventName` is not the event that it is registered for.

Claude Code discards the whole object, though another event's name spares a top-level block. A script that serves
several events can echo the input's `hook_event_name`. It is an error only where a block, context or changed input is
lost and no block survives, and otherwise a warning. A name that suits another of the script's events is a note if the
script tests a field that this event lacks.

The fix is safe when the script is registered for one event. There is none where that event reads nothing in the object.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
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
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "The release is frozen",
    }}))
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_output import EVENT_NAME
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import plain
from skillwire.project.verdicts import verdict
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._edits import replacing
from skillwire.rules.hook_scripts._hooks import Script, excerpt, input_fields, other_events, script_of
from skillwire.rules.hook_scripts._replies import event_named, replies, unread_payload
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule


def _tests_absent_field(project: Project, script: Script) -> bool:
    """Whether it goes by a field that this event lacks, and so tells its events apart without their names."""
    known = input_fields(project, script)
    return any(read.tested and read.path[0] not in known for read in script.summary.reads)


@rule("wrong-hook-event-name", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    for reply in replies(project, hook):
        for fault in reply.of_kind("wrong-event-name"):
            place, named = reply.place(fault.key, value=True), event_named(reply.output.datum)
            others = other_events(project, hook, place.path)
            may_be_unreached = named in others and _tests_absent_field(project, script)
            unread = unread_payload(script, reply)
            edits = () if others or unread else replacing(project, place, named, hook.event)
            remedy = "use the input's `hook_event_name`" if others else f"write `{hook.event}`"
            blocks = verdict(project.data, hook.event, 0, plain(reply.output.datum)).outcome != "none"
            lost = "all but the block and its reason" if blocks else "the whole output"
            yield Finding(
                place,
                f"`{EVENT_NAME}` is `{excerpt(str(named))}` in a {hook.event} hook, "
                f"so Claude Code discards {lost}; {unread or remedy}",
                (Fix.safe(f"Change to `{hook.event}`", *edits),) if edits else (),
                script.related,
                "info" if may_be_unreached else reply.severity,
            )
