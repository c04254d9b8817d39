r"""A hook looks for the event in its first argument, and is started with none.

Claude Code adds no arguments to the command. The event comes as JSON on stdin, so the script fails or works on empty
text. The same goes for a guard that takes the path or the command from there, and can block only if it gets one.
One that also reads stdin is left alone, and so is an argument with a default or one that only picks a mode.

The fix reads stdin. It is unsafe, since the hook begins to take effect.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.loads(sys.argv[1])
    if "--force" in event["tool_input"]["command"]:
        print("Force pushes are not allowed", file=sys.stderr)
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "--force" in event["tool_input"]["command"]:
        print("Force pushes are not allowed", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._arguments import missing_argument
from skillwire.rules.hook_scripts._hooks import script_of, written
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.edits import Edit


@rule("event-read-from-arguments", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    if found := missing_argument(project, script):
        place, right = found
        yield Finding(
            place,
            f"The hook is started with no arguments, so `{written(project, place)}` holds nothing; "
            "read the event as JSON from stdin",
            (Fix.unsafe("Read stdin", Edit(place, right)),) if right else (),
            script.related,
        )
