r"""A hook looks for the event in an environment variable.

Claude Code sets no `CLAUDE_TOOL_INPUT`, `TOOL_NAME`, `CLAUDE_FILE_PATHS` or the like. The event comes as JSON on
stdin, so the variable is always empty. A script that also reads that field from stdin is left alone, and one that reads
other fields from there draws a warning, or a note if it could not be followed to the end. A variable that
the hook's own command sets is left alone. One that is only handed to a logger, or stored and never used, is at most a
warning, and a note if the script shows that it can do without. One that only fills in a message is a warning. One that
a file or a program's output stands in for is a note.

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

import re
from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import event_variables
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hook_scripts._hooks import READS_STDIN, Script, is_unused, mentions, script_of, written
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.language import language_of
from skillwire.scripts.summary import Constant
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_FIELDS = (
    ("FILE", ".tool_input.file_path"), ("COMMAND", ".tool_input.command"), ("CONTENT", ".tool_input.content"),
    ("TOOL_NAME", ".tool_name"), ("OUTPUT", ".tool_response"), ("RES", ".tool_response"), ("PROMPT", ".prompt"),
    ("TOOL_", ".tool_input"), ("EVENT", ".hook_event_name"),
)  # fmt: skip
_FALLBACK_REACH = 160
_PIPED = rx(r"""(?<!\|)\|(?!\|)(?:"[^"\n]*+"?|'[^'\n]*+'?|[^\n;])*+""")
_SEPARATOR = rx(r"[\n;]|&&|\|\|")
_MESSAGE = rx(r"\s*+(?:echo|printf|say|osascript|notify-send|terminal-notifier) ")
_LOGGING = rx(r"(?i)\s*+(?:\w*_)?(?:log|logger|logging|debug|trace)(?:[_.]\w++)?(?:\(| ++[\"'])")


@rule("event-read-from-environment", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    summary = script.summary
    supplied = {each.text for each in event_variables(summary) if _is_supplied(project, hook, each)}
    variables = [each for each in event_variables(summary) if each.text not in supplied]
    if not variables or summary.tests_stdin:
        return
    fields = {
        each.text: next((field for word, field in _FIELDS if word in each.text.upper()), ".") for each in variables
    }
    from_stdin = {read.path[0] for read in summary.reads}
    names = [name for name, field in fields.items() if not (from_stdin and field.split(".")[1] in ("", *from_stdin))]
    if names := [name for name in names if summary.complete or name.startswith("CLAUDE_")]:
        places = {each.text: each.span for each in reversed(variables)}
        needed = [name for name in names if not _is_incidental(project, script, name, places[name])]
        names = needed or names
        name, place = names[0], places[names[0]]
        is_sure = summary.complete and (name.startswith("CLAUDE_") or place.path == hook.source.path)
        is_sure = is_sure and not all(_only_fills_text(project, script, each, places[each]) for each in names)
        severity: Severity = "error" if is_sure and needed and not from_stdin else "warning"
        if not needed and (from_stdin or mentions(project, script, re.compile(rf"\{{{name}:?-[^}}]"))):
            severity = "info"
        if not summary.complete and (from_stdin or mentions(project, script, READS_STDIN)):
            severity = "info"
        if summary.replaced_variables.issuperset(names):
            severity = "info"
        edits = (
            _setting(project, script, place, f"{name}=$(jq -r '{fields[name]} // empty')") if len(fields) == 1 else ()
        )
        yield Finding(
            place,
            f"Claude Code never sets {' or '.join(f'`{each}`' for each in names)}, so the hook finds nothing there; "
            "read the event as JSON from stdin",
            (Fix.unsafe(f"Set `{name}` from stdin", *edits),) if edits else (),
            script.related,
            severity,
        )


def _is_supplied(project: Project, hook: Hook, variable: Constant) -> bool:
    """Whether the command sets it, or the script turns to stdin straight after trying it."""
    after = written(project, variable.span._replace(end=variable.span.end + _FALLBACK_REACH))
    is_inline = variable.span.path == hook.source.path
    is_set = not is_inline and f"{variable.text}=" in str(hook.handler.text("command"))
    return is_set or bool(READS_STDIN.search(_PIPED.sub("", after.partition("\n" if is_inline else "\n}")[0])))


def _is_incidental(project: Project, script: Script, name: str, place: Span) -> bool:
    """Whether the variable is only stored under an unused name, or only handed to a logger."""
    source = project.peek(place.path)
    if not source or place.path not in script.summary.files:
        return False
    lines = [line for line in source.text.splitlines() if name in line and not line.lstrip().startswith(("#", "//"))]
    return all(map(_LOGGING.match, lines)) or (len(lines) == 1 and is_unused(project, script, place))


def _only_fills_text(project: Project, script: Script, name: str, place: Span) -> bool:
    """Whether each use is a word in a message, which still goes out without it."""
    source = project.peek(place.path)
    text = source.text if source and source is not script.hook.source else str(script.hook.handler.text("command"))
    uses = [part for part in _SEPARATOR.split(text) if name in part and not part.lstrip().startswith(("#", "//"))]
    return bool(uses) and all(_MESSAGE.match(part) and "|" not in part for part in uses)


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
