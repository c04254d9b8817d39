r"""A plugin's guard blocks in every project in which the plugin is enabled.

Plugins are often enabled for the user, not the project. A guard that enforces one workflow should first look for that
workflow's folder or settings file. A general safety guard is meant to be everywhere, so this is a note.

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
    if os.path.isdir(".release") and "--force" in event["tool_input"]["command"]:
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


@rule("guard-active-everywhere", "info", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    if hook.event == "PreToolUse" and hook.plugin.kind == "plugin" and not hook.component:
        inert = guard(project, hook).inert_until_marker
        if inert.value is False and inert.span:
            yield Finding(
                first_line(project, inert.span),
                "This blocks in every project, also those that do not use the plugin; "
                "if it serves one workflow, exit 0 unless that workflow's marker file exists",
                related=script_of(project, hook).related,
            )
