r"""A JavaScript pattern begins with `(?i)`.

JavaScript has no such flag group. The pattern throws when it is compiled, and a hook that throws lets the action
through.

The fix moves the flag behind the pattern, and is safe.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "node \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.js\""}
    ]}]}}
    === hooks/guard.js
    const { tool_input } = JSON.parse(require("fs").readFileSync(0, "utf8"));
    if (new RegExp("(?i)drop table").test(tool_input.command)) {
      console.error("Blocked");
      process.exit(2);
    }

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "node \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.js\""}
    ]}]}}
    === hooks/guard.js
    const { tool_input } = JSON.parse(require("fs").readFileSync(0, "utf8"));
    if (new RegExp("drop table", "i").test(tool_input.command)) {
      console.error("Blocked");
      process.exit(2);
    }
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.rules.script_code._scripts import patterns_in
from skillwire.rules.script_code._subjects import Subject, each_script
from skillwire.rules.script_code._tokens import INLINE_FLAGS
from skillwire.scripts.summary import Pattern
from skillwire.syntax.js_patterns import pattern_error
from skillwire.text.edits import Edit
from skillwire.text.spans import Span


def _screen(text: str) -> object:
    return ("RegExp" in text or "/(?" in text) and INLINE_FLAGS.search(text)


@rule("inline-flag-in-javascript", "error", on=each_script)
def check(project: Project, subject: Subject) -> Iterator[Finding]:
    for pattern in patterns_in(project, subject, _screen):
        found = INLINE_FLAGS.search(pattern.source.text) if pattern.dialect == "javascript" else None
        if found and pattern_error(pattern.source.text) and (span := pattern.source.span(*found.span())):
            yield Finding(
                span,
                f"JavaScript has no `{found[0]}`, so this pattern throws; pass `{found[1]}` as a flag",
                _fixes(project, pattern, span, found[1]) if found.start() == 0 and "x" not in found[1] else (),
                severity=None if pattern.certain else "warning",
            )


def _fixes(project: Project, pattern: Pattern, group: Span, flags: str) -> tuple[Fix, ...]:
    new, at = "".join(flag for flag in flags if flag not in pattern.flags), pattern.flags_at
    source = project.peek(group.path)
    if not new:
        return (Fix.safe("Remove the group", Edit(group, "")),)
    if not source or not at or at.path != group.path or at.start <= group.end:
        return ()
    last = source.text[at.start - 1]
    if last not in "'\"`/" and not pattern.flags:
        return ()
    text = new if last == "/" or pattern.flags else f", {last}{new}{last}"
    is_escaped = source.text[at.start - 2] == "\\" and text != new
    return () if is_escaped else (Fix.safe(f"Pass `{new}` as a flag", Edit(group, ""), Edit(at, text)),)
