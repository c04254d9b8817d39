r"""A hook looks for the event in an environment variable.

Claude Code sets no `CLAUDE_TOOL_INPUT`, `TOOL_NAME`, `CLAUDE_FILE_PATHS` or the like. The event comes as JSON on
stdin, so the variable is always empty. A script that also reads stdin is left alone.

In a shell hook with one such variable, the fix sets it with `jq`. It is unsafe, since the hook begins to take effect.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PostToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "prettier --write \"$CLAUDE_FILE_PATH\""}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PostToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "jq -r .tool_input.file_path | xargs prettier --write"}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import event_variables
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._hooks import Script, each_command_hook, script_of
from skillwire.rules.registry import rule
from skillwire.scripts.language import language_of
from skillwire.text.edits import Edit, insert
from skillwire.text.spans import Span

_FIELDS = (
    ("FILE", ".tool_input.file_path"), ("COMMAND", ".tool_input.command"), ("CONTENT", ".tool_input.content"),
    ("TOOL_NAME", ".tool_name"), ("OUTPUT", ".tool_response"), ("RES", ".tool_response"), ("PROMPT", ".prompt"),
    ("TOOL_", ".tool_input"), ("EVENT", ".hook_event_name"),
)  # fmt: skip


@rule("event-read-from-environment", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    summary, variables = script.summary, event_variables(script.summary)
    if not variables or summary.tests_stdin:
        return
    firsts = {variable.text: variable for variable in reversed(variables)}
    for name, variable in firsts.items():
        field = next((field for word, field in _FIELDS if word in name), ".")
        if any(read.path[0].startswith(field[1:].partition(".")[0]) for read in summary.reads):
            continue
        is_sure = summary.complete and (name.startswith("CLAUDE_") or variable.span.path == hook.source.path)
        if not summary.complete and not name.startswith("CLAUDE_"):
            continue
        edits = (
            _setting(project, script, variable.span, f"{name}=$(jq -r '{field} // empty')") if len(firsts) == 1 else ()
        )
        yield Finding(
            variable.span,
            f"Claude Code never sets `{name}`, so it is always empty; "
            f"read `{field[1:] or 'the event'}` from the JSON on stdin",
            (Fix.unsafe(f"Set `{name}` from stdin", *edits),) if edits else (),
            script.related,
            "error" if is_sure else "warning",
        )


def _setting(project: Project, script: Script, use: Span, assignment: str) -> tuple[Edit, ...]:
    source, command = project.peek(use.path), script.hook.command
    if not source or not command or script.summary.reads:
        return ()
    if source is script.hook.source:
        is_plain = command.style == '"' and script.hook.is_shell_form
        return (insert(use.path, command.inner.start, f"export {assignment}; "),) if is_plain else ()
    if language_of(source) != "shell" or script.summary.files != (use.path,) or "$(cat" in source.text:
        return ()
    return (insert(use.path, source.lines.start(source.text.startswith("#!")), f"export {assignment}\n"),)
