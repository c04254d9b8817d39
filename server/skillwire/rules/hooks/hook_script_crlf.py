r"""A hook's script is saved with Windows line ends.

On Linux and macOS the carriage return becomes part of the interpreter's name on the `#!` line, and of every command
in a shell script. The fix is safe. To keep git from bringing them back, add `*.sh text eol=lf` to `.gitattributes`.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh\""}
    ]}]}}
    === hooks/guard.sh (executable, crlf)
    #!/bin/sh

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh\""}
    ]}]}}
    === hooks/guard.sh (executable)
    #!/bin/sh
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_scripts
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.hooks._commands import step_failure
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.text import paths
from skillwire.text.edits import Edit


@rule("hook-script-crlf", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    for run in hook_scripts(project, hook):
        source = project.peek(str(run.path))
        is_shell = run.language == "shell" and paths.suffix(str(run.path)) not in (".cmd", ".bat")
        if source and (run.obstacle == "crlf" or (is_shell and source.newline == "\r\n")):
            is_refused = run.obstacle == "crlf"
            effect = (
                step_failure(project, hook, run, 127) if is_refused else "it fails to start or its commands are misread"
            )
            edit = Edit(source.span(0, len(source.text)), source.text.replace("\r\n", "\n"), verbatim=True)
            yield Finding(
                run.span,
                f"`{paths.name(source.path)}` has CRLF line ends, so on Linux and macOS {effect}; save it with LF",
                (Fix.safe("Convert the script to LF", edit),),
                (Related(source.line_span(0), "this line ends in a carriage return"),),
                "error" if is_refused else "warning",
            )
