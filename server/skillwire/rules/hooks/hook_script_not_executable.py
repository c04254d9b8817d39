r"""A hook starts a script directly, and the script has no run bit.

The shell refuses it, and the hook does nothing. The fix is safe. Commit the new mode, which git records. Where another
hook sets the bit when the session starts, it is a note. So it is where a project's README or set-up script sets it,
and for a program that only Windows can run, or a script that only starts `powershell.exe`. A document or a file of data
has no fix, since a run bit would not help.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh\""}
    ]}]}}
    === hooks/guard.sh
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
from skillwire.project.hook_commands import hook_runs
from skillwire.project.hooks import Hook
from skillwire.project.installers import set_up_texts
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._commands import is_prepared, is_spare, step_failure
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.text import paths
from skillwire.text.edits import MakeExecutable
from skillwire.text.file_types import DATA, DOCUMENTS
from skillwire.text.patterns import rx

_STARTS_POWERSHELL = rx(r"(?m)^(?:exec )?powershell\.exe ")
_HAS_OTHER_WAYS = rx(r"(?im)\bwsl|/mnt/c/|^\s*+(?:if|case) ")
_INSTEAD = "print it with `cat`, or keep the shell from running its name"


@rule("hook-script-not-executable", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    runs = hook_runs(project, hook)
    if any(run.launch.target.text == "chmod" for run in runs):
        return
    for run in runs:
        if run.obstacle == "not-executable" and run.path and not is_spare(runs, run):
            effect = step_failure(project, hook, run, 126)
            if run.path.endswith((*DATA, *DOCUMENTS)):
                name = paths.name(run.path)
                yield Finding(run.span, f"`{name}` is run as a command but is no program, so {effect}; {_INSTEAD}")
                continue
            is_mended = is_prepared(project, hook, "chmod", paths.name(run.path)) or is_prepared(
                project, hook, "chmod +x", "*" + paths.suffix(run.path)
            )
            is_mended = is_mended or _is_set_by_hand(project, hook, run.path)
            shown = paths.relative(run.path, hook.plugin.base)
            yield Finding(
                run.span,
                f"`{shown}` is not executable, so on Linux and macOS {effect}; run `chmod +x` on it",
                (Fix.safe("Make the script executable", MakeExecutable(run.path)),),
                severity="info" if is_mended or _is_for_windows(project, run.path) else None,
            )


def _is_set_by_hand(project: Project, hook: Hook, path: str) -> bool:
    """A plugin is copied when it is installed, so no such step reaches its scripts."""
    folder = paths.name(paths.parent(path))
    names = (paths.name(path), f"{folder}/*", f'{folder}" -name')
    steps = set_up_texts(project, hook.plugin) if hook.plugin.kind != "plugin" else ()
    lines = (line for source in steps for line in source.text.splitlines() if "chmod" in line)
    return any(name in line for line in lines for name in names)


def _is_for_windows(project: Project, path: str) -> bool:
    """A batch file that is a shell script too begins with `:` or a shell comment."""
    source, marks = project.peek(path), ("#!",) if paths.suffix(path) == ".ps1" else (":", "#")
    if paths.suffix(path) not in (".cmd", ".bat", ".ps1", ".exe"):
        return bool(source and _STARTS_POWERSHELL.search(source.text) and not _HAS_OTHER_WAYS.search(source.text))
    return not (source and source.text.startswith(marks))
