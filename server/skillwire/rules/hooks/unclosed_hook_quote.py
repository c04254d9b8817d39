r"""A quote in a hook's command is never closed.

The shell runs none of the line and exits with code 2, which blocks on the events that can be blocked. The quote that
is marked is the one left over; the one that is missing may belong earlier.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "echo Don't edit this >&2"}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "echo \"Don't edit this\" >&2"}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_commands import value_span
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding
from skillwire.rules.hooks._commands import consequence
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.shell import unclosed_quote


@rule("unclosed-hook-quote", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    node = hook.command
    if node and hook.is_shell_form and (at := unclosed_quote(text := str(node.value))) is not None:
        yield Finding(
            value_span(hook.source, node, at, at + 1),
            f"the command's `{text[at]}` quotes do not pair up, so {consequence(project, hook, 2)}; "
            "close the open one, or escape a stray one",
        )
