"""A tool stands in both the allow list and the deny list.

The denial wins. On an agent, a denial with a specifier such as `Bash(rm *)` removes the whole tool.

Flagged:
    === agents/builder.md
    ---
    description: Builds the project
    tools: Read, Bash
    disallowedTools: Bash(rm *)
    ---

Accepted:
    === agents/builder.md
    ---
    description: Builds the project
    tools: Read, Bash
    disallowedTools: Write
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.tools import tool_table
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.frontmatter._header import (
    has_further_keys,
    shown,
    written,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.tool_lists import remove_tool, split_tools


@rule("tool-allowed-and-denied", "warning", on=each_component, when=has_further_keys)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, fields, is_agent = file.source, frontmatter(file.source).fields, file.component.kind == "agent"
    denials = fields.get("disallowedTools") or (None if is_agent else fields.get("disallowed-tools"))
    if denials is None:
        return
    table, allowances = tool_table(project), fields.get("tools" if is_agent else "allowed-tools")
    denied = {
        (table.resolve(entry.name) or entry.name, None if is_agent else entry.specifier): entry
        for entry in split_tools(source, denials)
    }
    for entry in split_tools(source, allowances):
        name = table.resolve(entry.name) or entry.name
        if denial := denied.get((name, None)) or denied.get((name, entry.specifier)):
            cause, remedy = "it is also denied", "remove one of the two"
            if is_agent and denial.specifier:
                cause = f"{shown(written(source, denial.span))} denies all of it"
                remedy = f"to keep it, move every `{denial.name}(…)` denial to a hook or a permission rule"
            removal = remove_tool(source, allowances, entry) if allowances else None
            yield Finding(
                entry.span,
                f"`{entry.name}` is listed here, but {cause}, and the denial wins; {remedy}",
                (Fix.choice("Remove it from this list", removal),) if removal else (),
                (Related(denial.span, "denied here"),),
            )
