r"""A path variable in a hook's command has no quotes.

The hook works until the plugin or the project lies under a folder with a space in its name. The shell then splits
the path, and the script is not found. The fix is safe.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 ${CLAUDE_PLUGIN_ROOT}/hooks/guard.py"}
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
from skillwire.project.variables import PLUGIN_ROOT, PROJECT_DIR
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._commands import edit_value, start_failure
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.shell import split, unclosed_quote
from skillwire.text.patterns import rx

_PATHS = (PLUGIN_ROOT, PROJECT_DIR, "CLAUDE_PLUGIN_DATA")
_UNHARMED = (":", "[[", "case", "echo", "export", "local")
_PLAIN_WORD = rx(r"\$\{?\w++\}?[\w./-]*")


@rule("unquoted-hook-path", "warning", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    node = hook.command
    if (
        not (node and hook.is_shell_form and "CLAUDE_P" in (text := str(node.value)))
        or unclosed_quote(text) is not None
    ):
        return
    runs = hook_runs(project, hook)
    refused = {run.launch.target.start for run in runs if run.obstacle == "unset"}
    places = sorted(
        (word.start, word.end) if _PLAIN_WORD.fullmatch(text, word.start, word.end) else (each.start, each.end)
        for command in split(text)
        if command.name not in _UNHARMED
        for word in command.words
        for each in word.expansions
        if each.name in _PATHS and not each.quoted and word.start not in refused and '"' not in (each.default or "")
    )
    if not places:
        return
    start, end = places[0]
    run = next((run for run in runs if run.node and run.launch.target.start == start), None)
    effect = start_failure(project, hook, run) if run else "the command gets two broken arguments"
    edits = edit_value(hook, node, *((first, last, f'"{text[first:last]}"') for first, last in places))
    yield Finding(
        value_span(hook.source, node, start, end),
        f"`{text[start:end][:80]}` is split if the path has a space, and then {effect}; put it in double quotes",
        (Fix.safe("Quote the path", *edits),),
    )
