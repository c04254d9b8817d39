"""An eval case names a tool by a name that Claude Code does not use.

A grader compares names letter for letter with the trace, so `read` and even the alias `Task` count no calls: it
always fails, or with `max: 0` always passes. A name that is close to no tool may be newer than this table, and is
only noted. The fix is unsafe, since it changes what is graded or allowed.

Flagged:
    === evals/ship/case.yaml
    schema_version: "1.1"
    name: ship
    execution: {prompt: Ship it}
    graders: [{name: delegates, type: tool_used, tool: Task}]

Accepted:
    === evals/ship/case.yaml
    schema_version: "1.1"
    name: ship
    execution: {prompt: Ship it}
    graders: [{name: delegates, type: tool_used, tool: Agent}]
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.evals import Case, eval_cases
from skillwire.project.tools import ToolTable, tool_table
from skillwire.rules.evals._shapes import tool_calls
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Node
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.spelling import nearest


@rule("unknown-eval-tool", "warning", on=eval_cases)
def check(project: Project, case: Case) -> Iterator[Finding]:
    table = tool_table(project)
    for call in (call for grader in case.graders for call in tool_calls(grader)):
        node = call.get("tool") or call
        name, bracket, _ = (node.string or "").partition("(")
        if bracket and name in table.tools:
            problem = f"`{node.string:.60}` is a permission rule and not a tool's name"
            yield Finding(node.span, f"{problem}, so no call is ever counted; write `{name}` with an `input_match`")
        elif name not in table.tools:
            yield from _unknown(table, node, name, "no call is ever counted")
    for key, effect in (("allowed_tools", "it allows nothing"), ("disallowed_tools", "it forbids nothing")):
        for node in (item for pair in case.setting(key) for item in pair.value.items):
            if not table.resolve(name := (node.string or "").partition("(")[0]):
                yield from _unknown(table, node, name, effect)


def _unknown(table: ToolTable, node: Node, name: str, effect: str) -> Iterator[Finding]:
    if not name or name.startswith("mcp__") or "*" in name:
        return
    right = table.aliases.get(name) or table.retired.get(name) or nearest(name, table.tools)
    problem = f"no tool is called `{name:.60}`, so {effect}"
    if right:
        fix = Fix.unsafe(f"Change to `{right}`", replace_scalar(node, right + str(node.string)[len(name) :]))
        yield Finding(node.span, f"{problem}; write `{right}`", (fix,))
    else:
        could_be_new = name.isalnum() and name[0].isupper()
        yield Finding(node.span, f"{problem}; name a tool, such as `Skill`", severity="info" if could_be_new else None)
