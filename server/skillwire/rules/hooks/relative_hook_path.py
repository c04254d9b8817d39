r"""A hook names its script by a relative path.

Hooks run in the session's current folder. A plugin's or a skill's script is never there, and a project's is there
only until Claude changes directory. The fix is safe: it names the same file from `${CLAUDE_PLUGIN_ROOT}` or
`${CLAUDE_PROJECT_DIR}`. A fallback beside a path that works is left alone. It is a note where the plugin's own set-up
step copies the script into the project.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 hooks/guard.py"}
    ]}]}}
    === hooks/guard.py

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_runs, hook_scripts
from skillwire.project.hooks import Hook
from skillwire.project.installers import is_copied_to
from skillwire.project.variables import PLUGIN_ROOT, PROJECT_DIR
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hooks._commands import STARTING_EVENTS, anchored, is_spare, retarget, start_failure, tested_paths
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.shell import split
from skillwire.text import paths


@rule("relative-hook-path", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    runs = hook_runs(project, hook)
    tested = tested_paths(runs)
    in_project = hook.plugin.kind == "project" and hook.event not in STARTING_EVENTS
    for run in hook_scripts(project, hook):
        text, path = run.launch.target.text, str(run.path)
        severity: Severity
        if is_spare(runs, run):
            continue
        if run.obstacle == "relative" and text not in tested:
            problem, severity = "is looked for in the user's current folder, so", "error"
            folder = paths.relative(paths.parent(path), hook.plugin.root)
            if hook.plugin.kind == "plugin" and "/" in text and is_copied_to(project, hook.plugin, path, folder):
                severity = "info"
        elif in_project and run is runs[0] and "$" not in text and not _changes_folder(hook):
            problem, severity = "is found only until Claude changes directory, after which", "warning"
        else:
            continue
        edits = retarget(hook, run, path)
        right = anchored(hook, path)
        if right is None and hook.plugin.kind == "project":
            right = f"${{{PROJECT_DIR}}}/{paths.relative(path, hook.plugin.base)}"
        remedy = f"write `{right}`" if right else f"bundle the script, and start its path with `${{{PLUGIN_ROOT}}}`"
        yield Finding(
            run.span,
            f"`{text}` {problem} {start_failure(project, hook, run)}; {remedy}",
            (Fix.safe("Start the path from a variable", *edits),) if edits else (),
            severity=severity,
        )


def _changes_folder(hook: Hook) -> bool:
    return any(command.name in ("cd", "pushd") for command in split(str(hook.handler.text("command"))))
