r"""A hook decodes stdin after it has been used up.

The event can be read only once. A second `jq` or `json.load` gets nothing, so the test that depends on it never
holds. A program that is given to `python3 -` in a here-document takes the event's place on stdin in the same way.
It is a note in a second program that turns to stdin only for want of an argument.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh\""}
    ]}]}}
    === hooks/guard.sh
    tool=$(jq -r .tool_name)
    command=$(jq -r .tool_input.command)
    echo "$tool $command" >> calls.log

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh\""}
    ]}]}}
    === hooks/guard.sh
    event=$(cat)
    tool=$(echo "$event" | jq -r .tool_name)
    command=$(echo "$event" | jq -r .tool_input.command)
    echo "$tool $command" >> calls.log
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Related
from skillwire.rules.hook_scripts._hooks import enclosing_lines, first_line, lead_up, mentions, script_of
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_READ_ONCE = "read it once into a variable and use that"
_HERE_DOCUMENT = rx(r"(?<!<)<<(?!<)")
_IF_EMPTY = rx(r"\s*+if (?:(?:not |\(!)([\w.]++)[:)]|([\w.]++) is None:)")
_FROM_AN_ARGUMENT = rx(r"\b(\w++) = (?:sys\.|process\.)?arg[sv]\b")
_BRANCH_REACH = 5
_REPLACES_STDIN = rx(r"sys\.stdin(?: ?=[^=]|\.seek)")


@rule("stdin-read-twice", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    for second, first in script.summary.second_reads[:1]:
        if mentions(project, script, _REPLACES_STDIN):
            return
        source = project.peek(first.path)
        is_replaced = source and _HERE_DOCUMENT.search(source.text, *source.line_span(first.start)[1:])
        remedy = "a here-document takes its place, so pass the event in a variable" if is_replaced else _READ_ONCE
        yield Finding(
            first_line(project, second),
            f"stdin is already used up here, so this gets no event; {remedy}",
            related=(Related(first_line(project, first), "this uses it up"), *script.related),
            severity="info" if second.path != first.path and _may_be_skipped(project, second) else None,
        )


def _may_be_skipped(project: Project, read: Span) -> bool:
    """Whether a program that takes arguments reads stdin only in a branch, and is likely to be given one instead."""
    above = lead_up(project, read, _BRANCH_REACH)
    tested = (found[1] or found[2] for line in enclosing_lines(project, read) if (found := _IF_EMPTY.match(line)))
    return any(name.startswith("args.") or name in _FROM_AN_ARGUMENT.findall(above) for name in tested)
