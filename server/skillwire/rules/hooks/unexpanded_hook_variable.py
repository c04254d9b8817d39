r"""A variable in a hook's command is not replaced by a path.

Nothing is expanded in single quotes, and with `args` only the `${NAME}` form is. `${CLAUDE_SKILL_DIR}` is empty in
hooks, `${CLAUDE_PLUGIN_ROOT}` does not exist in a settings file, and `${user_config.…}` is refused without `args`.
The fix is safe where the file that was meant is known.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 '${CLAUDE_PLUGIN_ROOT}/hooks/guard.py'"}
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
from skillwire.project.hook_commands import hook_runs, value_span
from skillwire.project.hooks import Hook
from skillwire.project.variables import PLUGIN_ROOT, SKILL_DIR
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hooks._commands import anchored, retarget, start_failure
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.spelling import nearest

_LEADING = rx(r"\$\{?(\w+)\}?(/[^$]*)")
_LOOKS_BUILT_IN = rx(r"(?:CLAUDE_(?:CODE_)?)?(?:PLUGINS?|PROJECT|SKILL|HOOKS?|WORKSPACE)_(?:ROOT|DIR|PATH|HOME)")
_OPTION = rx(r"\$\{user_config\.(\w+)\}")


@rule("unexpanded-hook-variable", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    command = str(hook.handler.text("command"))
    for run in hook_runs(project, hook):
        found = _LEADING.fullmatch(run.launch.target.text) if run.launch.kind == "script" else None
        if found is None or f"{found[1]}=" in command:
            continue
        name = found[1]
        severity: Severity = "error"
        if run.obstacle == "unexpanded":
            problem = "is not expanded in single quotes" if run.command else "needs braces when there are `args`"
        elif run.obstacle == "unset":
            problem = "is empty in hooks" if name == SKILL_DIR else "is not set outside plugins and skills"
        elif _is_invented(project, hook, name):
            problem, severity = "is not a variable that Claude Code sets", "warning"
        else:
            continue
        places = (run.path, *(paths.join(folder, "." + found[2]) for folder in (hook.plugin.root, hook.plugin.base)))
        meant = next((path for path in places if path and project.is_file(path)), None)
        edits = retarget(hook, run, meant) if meant else []
        right = anchored(hook, meant or hook.plugin.path("…")) or f"${{{PLUGIN_ROOT}}}/…"
        remedy = f'write `"{right}"`' if run.command else f"write `{right}`"
        yield Finding(
            run.span,
            f"`${name}` {problem}, so {start_failure(project, hook, run)}; {remedy}",
            (Fix.safe(f"Change to `{right}`", *edits),) if edits else (),
            severity=severity,
        )
    if hook.is_shell_form and hook.command and hook.plugin.kind == "plugin" and (option := _OPTION.search(command)):
        yield Finding(
            value_span(hook.source, hook.command, *option.span()),
            f"`{option[0]}` is refused in a shell command, so the hook never runs; "
            f"read `$CLAUDE_PLUGIN_OPTION_{option[1].upper()}` or use `args`",
        )


def _is_invented(project: Project, hook: Hook, name: str) -> bool:
    """A name like the real ones, which the file does not define under `env` either."""
    real = (*project.data("events")["environment"], SKILL_DIR)
    is_alike = _LOOKS_BUILT_IN.fullmatch(name) or nearest(name, real)
    return bool(is_alike) and name not in real and f'"{name}"' not in hook.source.text
