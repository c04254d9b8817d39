"""A hook that has `args` is written as if a shell would read it.

With `args` there is no shell: `command` is the program alone, and quotes are part of the name. The hook cannot
start. The fixes are safe.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 -u", "args": ["${CLAUDE_PLUGIN_ROOT}/hooks/guard.py"]}
    ]}]}}
    === hooks/guard.py

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3", "args": ["-u", "${CLAUDE_PLUGIN_ROOT}/hooks/guard.py"]}
    ]}]}}
    === hooks/guard.py
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Sequence
from skillwire.syntax.shell import split
from skillwire.syntax.tree_edits import quoted, replace_scalar
from skillwire.text.edits import insert


@rule("shell-syntax-in-exec-form", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    node, arguments = hook.command, hook.handler.get("args")
    if node is None or not isinstance(arguments, Sequence):
        return
    commands = split(text := str(node.value))
    words = [word.text for word in commands[0].words] if commands else []
    has_options = len(words) > 1 and (
        words[1].startswith(("-", "$")) or not any(mark in text.split()[0] for mark in "/\\")
    )
    if words and (has_options or text.startswith(('"', "'"))):
        edits = [replace_scalar(node, words[0])]
        if words[1:]:
            moved = ", ".join(map(quoted, words[1:])) + ", " * bool(arguments.items)
            edits.append(insert(hook.source.path, arguments.span.start + 1, moved))
        is_simple = len(commands) == 1 and not commands[0].redirects and not commands[0].assignments and arguments.flow
        remedy = "move the other words into `args`" if words[1:] else "remove the quotes"
        yield Finding(
            node.span,
            f"with `args`, all of `{text[:80]}` is taken as the program's name, so the hook cannot start; {remedy}",
            (Fix.safe(remedy.capitalize(), *edits),) if is_simple else (),
        )
    for item in arguments.items:
        value = item.string or ""
        if value == "-c":
            break
        if value.startswith(('"${CLAUDE_', "'${CLAUDE_")) and value.find(value[0], 1) == len(value) - 1:
            message = "no shell reads `args`, so these quotes become part of the path; remove them"
            yield Finding(item.span, message, (Fix.safe("Remove the quotes", replace_scalar(item, value[1:-1])),))
