r"""A guard for one project also denies files that lie outside it.

It wakes on the project's marker, and then refuses every path that it does not know. So it also refuses scratch files,
plans and memory in the user's home folder. Confining Claude can be deliberate, so this is a note.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, os, sys
    event = json.load(sys.stdin)
    path = event["tool_input"]["file_path"]
    if not os.path.isdir(".release"):
        sys.exit(0)
    if not path.startswith(os.path.join(event["cwd"], "notes")):
        print("Only the notes may change during a release", file=sys.stderr)
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, os, sys
    event = json.load(sys.stdin)
    path = event["tool_input"]["file_path"]
    if not os.path.isdir(".release") or not path.startswith(event["cwd"]):
        sys.exit(0)
    if not path.startswith(os.path.join(event["cwd"], "notes")):
        print("Only the notes may change during a release", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding
from skillwire.rules.hook_scripts._hooks import first_line, script_of
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule


@rule("guard-denies-outside-project", "info", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    if hook.event == "PreToolUse" and script.summary.complete and (span := script.summary.decision.denies_outside):
        yield Finding(
            first_line(project, span),
            "This also denies files outside the project, such as scratch files and plans; "
            "exit 0 first when the path is not below `cwd`",
            related=script.related,
        )
