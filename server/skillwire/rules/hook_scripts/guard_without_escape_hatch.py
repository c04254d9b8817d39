r"""A plugin's guard cannot be turned off without removing the plugin.

When it blocks wrongly, the user is stuck. An environment variable, a plugin option or a setting that disarms it,
named in the reason, gives them a way out. A guard can be absolute on purpose, so this is a note.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "--force" in event["tool_input"]["command"]:
        print("Blocked: force pushes are not allowed", file=sys.stderr)
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, os, sys
    event = json.load(sys.stdin)
    if not os.environ.get("PUSH_GUARD_OFF") and "--force" in event["tool_input"]["command"]:
        print("Blocked: force pushes are not allowed", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.guards import guard
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding
from skillwire.rules.hook_scripts._hooks import first_line, script_of
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule


@rule("guard-without-escape-hatch", "info", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    if hook.event == "PreToolUse" and hook.plugin.kind == "plugin" and not hook.component:
        found = guard(project, hook)
        if found.escape_hatch.value is False and found.escape_hatch.span and not found.inert_until_marker.value:
            yield Finding(
                first_line(project, found.escape_hatch.span),
                "Nothing turns this guard off, so a wrong block leaves the user stuck; "
                "honour a variable or a plugin option, and name it in the reason",
                related=script_of(project, hook).related,
            )
