"""A hook's timeout looks like milliseconds, and is read as seconds.

A hook that hangs then holds the session for a thousand times longer than intended. Values such as 1800, 3600 and
whole days, which are round as seconds, are left alone. It is a note where the number may well be seconds: whole hours
within a day, or under an hour in a file whose other timeouts are seconds. So it is where no hook can hang that long:
an `async` hook has no timeout, and SessionEnd has a short limit of its own. So it is for a command that is
for Gemini CLI alone, which does count milliseconds. The fix is unsafe, since it shortens the limit.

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
from skillwire.project.hooks import Hook, hooks
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.tree_edits import replace_scalar

_HOUR = 3600
_DAY = 24 * _HOUR


@rule("hook-timeout-in-milliseconds", "warning", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    node, value = hook.handler.get("timeout"), _timeout(hook)
    if not (node and 1000 <= value < 10**12 and value % 500 == 0 and value % _DAY):
        return
    seconds = value / 1000 if value % 1000 else value // 1000
    is_unused = hook.is_read_loosely or hook.event == "SessionEnd"
    length = f"{value / _HOUR:.1f} hours" if value >= 2 * _HOUR else f"{value // 60} minutes"
    effect = "means" if is_unused else "lets the hook hang for"
    command = hook.handler.text("command") or ""
    is_foreign = "${extensionPath}" in command and "CLAUDE_" not in command
    yield Finding(
        node.span,
        f"`timeout` counts seconds, so {value} {effect} {length}; write {seconds}",
        (Fix.unsafe(f"Change to {seconds}", replace_scalar(node, seconds)),),
        severity="info" if is_unused or is_foreign or _may_be_seconds(project, hook, value) else None,
    )


def _timeout(hook: Hook) -> int:
    node = hook.handler.get("timeout")
    return node.value if isinstance(node, Scalar) and isinstance(node.value, int) else 0


def _may_be_seconds(project: Project, hook: Hook, value: int) -> bool:
    if value >= _HOUR:
        return value < _DAY and value % _HOUR == 0
    others = [_timeout(each) for each in hooks(project, hook.plugin) if each.table == hook.table and each != hook]
    return any(others) and max(others) < 1000
