r"""A variable in a hook's command is not replaced by a path.

Nothing is expanded in single quotes, and with `args` only the `${NAME}` form is. `${CLAUDE_SKILL_DIR}` is empty in
hooks, `${CLAUDE_PLUGIN_ROOT}` does not exist in a settings file, and `${user_config.…}` is refused without `args`.
Templates such as `{{file_path}}` are not filled in, and an HTTP header gets only the variables in `allowedEnvVars`.
The fix is safe where the file that was meant is known. A variable that the command tests first, or that has a fallback,
is left alone.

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
from skillwire.project.hook_commands import Run, hook_runs, value_span
from skillwire.project.hooks import Hook
from skillwire.project.variables import PLUGIN_ROOT, SKILL_DIR
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hooks._commands import anchored, is_spare, retarget, start_failure, tested_paths
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.tree_edits import insert_pair, quoted
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.spelling import nearest

_LEADING = rx(r"\$\{?(\w+)\}?(/[^$]*)")
_LOOKS_BUILT_IN = rx(r"(?:CLAUDE_(?:CODE_)?)?(?:PLUGINS?|PROJECT|SKILL|HOOKS?|WORKSPACE)_(?:ROOT|DIR|PATH|HOME)")
_TEMPLATE = rx(r"\$\{tool_(?:input|response)\.[\w.]++\}|\{\{ ?(?:tool[_.][\w.]++|file(?:_?[pP]ath)?|prompt) ?\}\}")
_VARIABLE = rx(r"\$\{?([A-Z_][A-Z0-9_]*+)")
_OPTION = rx(r"\$\{user_config\.(\w+)\}")


@rule("unexpanded-hook-variable", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    command = str(hook.handler.text("command"))
    runs = hook_runs(project, hook)
    for run in runs:
        found = _LEADING.fullmatch(run.launch.target.text) if run.launch.kind == "script" else None
        if found is None or f"{found[1]}=" in command or is_spare(runs, run):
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
        if _is_checked(name, runs):
            continue
        places = (run.path, *(paths.join(folder, "." + found[2]) for folder in (hook.plugin.root, hook.plugin.base)))
        meant = next((path for path in places if path and project.is_file(path)), None)
        edits = retarget(hook, run, meant) if meant else []
        right = anchored(hook, meant or hook.plugin.path("…")) or f"${{{PLUGIN_ROOT}}}/…"
        remedy = f'write `"{right}"`' if run.command else f"write `{right}`"
        is_refused = (run.obstacle, name) == ("unset", PLUGIN_ROOT) and f"${{{name}}}" in command
        effect = "Claude Code does not start the hook" if is_refused else start_failure(project, hook, run)
        yield Finding(
            run.span,
            f"`${name}` {problem}, so {effect}; {remedy}",
            (Fix.safe(f"Change to `{right}`", *edits),) if edits else (),
            severity=severity,
        )
    yield from _templates(hook, command)
    yield from _unlisted_in_headers(hook)
    if hook.is_shell_form and hook.command and hook.plugin.kind == "plugin" and (option := _OPTION.search(command)):
        yield Finding(
            value_span(hook.source, hook.command, *option.span()),
            f"`{option[0]}` is refused in a shell command, so the hook never runs; "
            f"read `$CLAUDE_PLUGIN_OPTION_{option[1].upper()}` or use `args`",
        )


def _is_checked(name: str, runs: tuple[Run, ...]) -> bool:
    """Whether the command tests the variable, to serve a host that sets it."""
    return any(word.strip("${}:-") == name for word in tested_paths(runs))


def _templates(hook: Hook, command: str) -> Iterator[Finding]:
    if hook.type == "command" and hook.command and "`" not in command and (found := _TEMPLATE.search(command)):
        yield Finding(
            value_span(hook.source, hook.command, *found.span()),
            f"`{found[0]}` is not filled in, so the command never gets the value; read the event as JSON from stdin",
            severity="warning",
        )


def _unlisted_in_headers(hook: Hook) -> Iterator[Finding]:
    headers, allowed = hook.handler.get("headers"), hook.handler.get("allowedEnvVars")
    if hook.type != "http" or headers is None:
        return
    used = {name: pair.value for pair in headers.pairs for name in _VARIABLE.findall(pair.value.string or "")}
    listed = [item.string for item in allowed.items] if allowed else []
    if names := [name for name in used if name not in listed]:
        addition = f"[{', '.join(map(quoted, names))}]"
        edits = [] if allowed else [insert_pair(hook.source, hook.handler, "allowedEnvVars", addition)]
        yield Finding(
            used[names[0]].span,
            f"`${names[0]}` is not in `allowedEnvVars`, so it is sent empty; list it there",
            (Fix.unsafe("Add `allowedEnvVars`", *edits),) if edits else (),
            severity="warning",
        )


def _is_invented(project: Project, hook: Hook, name: str) -> bool:
    """A name like the real ones, which the file does not define under `env` either."""
    real = (*project.data("events")["environment"], SKILL_DIR)
    is_alike = _LOOKS_BUILT_IN.fullmatch(name) or nearest(name, real)
    return bool(is_alike) and name not in real and f'"{name}"' not in hook.source.text
