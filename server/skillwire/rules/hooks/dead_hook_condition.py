"""A handler's `if` can never hold, so the handler never runs.

`if` is exactly one permission rule, such as `Bash(git *)`. It has no `|`, `||` or lists, it must name a tool that
the matcher lets through (`Edit(…)` does not cover Write here), and it works only on tool events. The fixes are
unsafe, since they turn on a hook that never ran. An old tool's name beside a handler with the new one is a note.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path", "if": "Write(*.py) || Write(*.pyi)"}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path", "if": "Write(*.py)"}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_matchers import (
    is_tool_event,
    listed_rules,
    matches,
    split_rule,
)
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook
from skillwire.project.tools import tool_table
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hooks._commands import edit_value
from skillwire.rules.hooks._subjects import each_hook, siblings
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.tree_edits import indent_at, quoted, remove_pair, replace_scalar
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.spelling import nearest

_TOOL_NAME = rx(r"[\w-]+")
_ALTERNATIVES = rx(r"\||\{[^{},]*+,")


@rule("dead-hook-condition", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    pair, condition = hook.handler.pair("if"), hook.condition
    if not (pair and condition and isinstance(node := pair.value, Scalar) and event_facts(project.data, hook.event)):
        return

    def finding(why: str, remedy: str, edits: list[Edit], severity: Severity = "error") -> Finding:
        fixes = (Fix.unsafe(remedy[0].upper() + remedy[1:], *edits),) if edits else ()
        return Finding(node.span, f"{why}, so the handler never runs; {remedy}", fixes, severity=severity)

    table, shown = tool_table(project), f"`{condition[:80]}`"
    tool, specifier = split_rule(condition)
    rules = listed_rules(condition)
    if not is_tool_event(project, hook.event):
        yield finding(f"`if` never holds on {hook.event}", "remove it", [remove_pair(hook.source, hook.handler, pair)])
    elif len(rules) > 1 and all(table.resolve(split_rule(each)[0]) for each in rules):
        edits = [] if "&&" in condition else _one_handler_each(project, hook, node, rules)
        yield finding(f"`if` takes one rule and {shown} is {len(rules)}", "write one handler for each", edits)
    elif tool.startswith("mcp__"):
        return
    elif not _TOOL_NAME.fullmatch(tool):
        yield finding(f"{shown} is not a permission rule", "write one such as `Bash(git *)`", [])
    elif not table.resolve(tool):
        if right := table.retired.get(tool) or nearest(tool, table.tools):
            is_covered = any(each.condition == right + condition[len(tool) :] for each in siblings(project, hook))
            edits = [] if is_covered else edit_value(hook, node, (0, len(tool), right))
            yield finding(f"`{tool}` is not a tool", f"write `{right}`", edits, "info" if is_covered else "error")
    elif matches(project, hook.event, hook.matcher, tool) is False:
        let_through = [name for name in table.tools if matches(project, hook.event, hook.matcher, name)]
        if let_through:
            edits = edit_value(hook, node, (0, len(tool), let_through[0])) if len(let_through) == 1 else []
            yield finding(
                f"{shown} holds only for {tool}, which the matcher leaves out", f"name `{let_through[0]}`", edits
            )
    elif (
        specifier
        and _ALTERNATIVES.search(specifier)
        and (tool == "Read" or table.tools[str(table.resolve(tool))].edits_files)
    ):
        yield finding(f"the path in {shown} cannot list alternatives", "write one handler for each", [], "warning")


def _one_handler_each(project: Project, hook: Hook, node: Scalar, rules: list[str]) -> list[Edit]:
    source, (_, start, end) = hook.source, hook.handler.span
    rules = [each for each in rules if matches(project, hook.event, hook.matcher, split_rule(each)[0])]
    if not rules or not source.path.endswith(".json"):
        return []
    before, after = source.text[start : node.span.start], source.text[node.span.end : end]
    copies = "".join(f",\n{indent_at(source, start)}{before}{quoted(each)}{after}" for each in rules[1:])
    return [replace_scalar(node, rules[0]), insert(source.path, end, copies)]
