r"""A hook tries to refuse a tool call with `"continue": false`.

The tool still runs; the turn ends afterwards. To refuse the call, deny it or exit 2.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"continue": False, "stopReason": "The release is frozen"}))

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
from skillwire.project.hook_output import SPECIFIC
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import run_outcome
from skillwire.rules.findings import Finding
from skillwire.rules.hook_scripts._hooks import script_of
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule


@rule("continue-false-does-not-block", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    if "permissionDecision" not in script.facts["output"]:
        return
    for run in script.summary.runs:
        result = run_outcome(project, hook, run)
        if result and result.ends_turn and result.outcome == "none":
            output = run.on("stdout")[0]
            field = output.datum.field("continue")
            yield Finding(
                (field and field.span) or output.span,
                '`continue: false` ends the turn only after the tool has run; add `"permissionDecision": "deny"` '
                f"inside `{SPECIFIC}`, or exit 2",
                related=script.related,
            )
