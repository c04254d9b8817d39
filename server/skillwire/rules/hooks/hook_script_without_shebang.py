r"""A hook starts a Python or JavaScript file directly, and the file has no `#!` line.

The shell then reads it as a shell script. The syntax error that follows is exit code 2, which blocks. The fix is
safe for Python and JavaScript.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py (executable)
    import sys

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py (executable)
    #!/usr/bin/env python3
    import sys
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_scripts
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.text import paths
from skillwire.text.edits import Edit
from skillwire.text.lines import BOM

_INTERPRETERS = {"python": "python3", "javascript": "node"}


@rule("hook-script-without-shebang", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    for run in hook_scripts(project, hook):
        if run.obstacle == "no-shebang" and (source := project.peek(str(run.path))):
            start = source.span(0, int(source.text.startswith(BOM)))
            fixes = []
            if source.text.startswith(BOM + "#!"):
                fixes.append(Fix.safe("Remove the byte order mark", Edit(start, "")))
            elif program := _INTERPRETERS.get(str(run.language)):
                fixes.append(Fix.safe("Add a `#!` line", Edit(start, f"#!/usr/bin/env {program}\n", verbatim=True)))
            shown = paths.relative(source.path, hook.plugin.base)
            message = (
                f"`{shown}` does not begin with `#!`, so it is run as a shell script and fails; name its interpreter"
            )
            yield Finding(run.span, message, tuple(fixes))
