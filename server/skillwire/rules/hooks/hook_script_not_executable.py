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
from skillwire.syntax.shell import split
from skillwire.text import paths
from skillwire.text.edits import MakeExecutable
from skillwire.text.file_types import DATA, DOCUMENTS
from skillwire.text.source import Source, per_file

_WRAPPING = ("", "exit", "set", "cd", "echo")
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
        return source is not None and _only_starts_powershell(source)
    return not (source and source.text.startswith(marks))


@per_file
def _only_starts_powershell(script: Source) -> bool:
    """Linux can start it too under WSL, where the run bit counts."""
    if "powershell.exe" not in script.text or "wsl" in script.text.lower() or "/mnt/c/" in script.text:
        return False
    if '{"' in script.text or '{\\"' in script.text:
        return False  # it has a reply of its own
    commands = [each for each in split(script.text) if not each.nested and (each.name or "") not in _WRAPPING]
    return bool(commands) and all("powershell.exe" in [word.text for word in each.words[:2]] for each in commands)
