r"""A guard allows the action whenever it crashes.

A handler that catches everything and ends without a block turns every bug, and every input that the script did not
expect, into silent permission. That can be the right choice, so it is a note.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    try:
        if "--force" in json.load(sys.stdin)["tool_input"]["command"]:
            print("Blocked: force pushes are not allowed", file=sys.stderr)
            sys.exit(2)
    except Exception:
        sys.exit(0)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    try:
        if "--force" in json.load(sys.stdin)["tool_input"]["command"]:
            print("Blocked: force pushes are not allowed", file=sys.stderr)
            sys.exit(2)
    except Exception:
        print("Blocked: the guard could not run", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import can_loop
from skillwire.rules.findings import Finding
from skillwire.rules.hook_scripts._hooks import first_line, script_of
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule


@rule("guard-fails-open", "info", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    if not can_loop(project, hook) and not hook.background:
        for span in script.summary.decision.open_handlers[:2]:
            yield Finding(
                first_line(project, span),
                f"After any error here {script.goes_ahead} unchecked; to fail closed, exit 2 with the error on stderr",
                related=script.related,
            )
