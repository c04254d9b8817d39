"""A hook's timeout looks like milliseconds, and is read as seconds.

A hook that hangs then holds the session for a thousand times longer than intended. Values such as 1800 and 3600,
which are round in minutes, are left alone. The fix is unsafe, since it shortens the limit.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path", "timeout": 5000}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path", "timeout": 5}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.tree_edits import replace_scalar

_LONGEST_PLAUSIBLE = 24 * 3600


@rule("hook-timeout-in-milliseconds", "warning", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    node = hook.handler.get("timeout")
    value = node.value if isinstance(node, Scalar) else None
    if node and isinstance(value, int) and 1000 <= value < 10**12 and (value % 500 == 0 or value > _LONGEST_PLAUSIBLE):
        seconds = value / 1000 if value % 1000 else value // 1000
        length = f"{value / 3600:.1f} hours" if value >= 7200 else f"{value // 60} minutes"
        yield Finding(
            node.span,
            f"`timeout` counts seconds, so {value} lets the hook hang for {length}; write {seconds}",
            (Fix.unsafe(f"Change to {seconds}", replace_scalar(node, seconds)),),
        )
