"""A project's agent has no name that Claude Code accepts, and does not load.

In `.claude/agents/` the `name` key is required, must be text, may not hold `:` and may not start with `-`. A plugin's
agent falls back on its file name. A nameless README, shared fragment or file that is read by its path draws a note, as
does a file that a plugin loads from there.

The fix is unsafe: it chooses the name.

Flagged:
    === .claude/agents/reviewer.md
    ---
    description: Reviews code
    ---

Accepted:
    === .claude/agents/reviewer.md
    ---
    name: reviewer
    description: Reviews code
    ---
"""

from collections.abc import Iterator

from skillwire.project.components import components
from skillwire.project.database import Project
from skillwire.project.named_files import is_read_by_path
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.frontmatter._header import (
    each_agent,
    is_aside,
    shown,
)
from skillwire.rules.frontmatter._meant_keys import slips
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.tree_edits import insert_pair, quoted, replace_scalar


@rule("invalid-agent-name", "error", on=each_agent)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    (component, source), header = file, frontmatter(file.source)
    if component.plugin.kind != "project" or header.cut or not header.fields.text("description"):
        return
    node, name = header.fields.get("name"), component.location_name.rpartition(":")[2].lstrip("-")
    if node is None and not any(slip.meant == "name" for slip in slips(project, "agent", source)):
        edit = insert_pair(source, header.fields, "name", quoted(name), first=True)
        message = f"this agent has no `name`, so it does not load; add `name: {name}`"
        is_text = is_aside(component) or is_read_by_path(project, component.plugin, component.path)
        fix = Fix.unsafe(f"Name it `{name}`", edit)
        yield Finding(
            source.line_span(0), message, (fix,), severity="info" if is_text or _is_shipped(project, file) else None
        )
    elif node and not node.string:
        message = f"this `name` is empty or is not text, so the agent does not load; write `name: {quoted(name)}`"
        yield Finding(
            node.span, message, severity="info" if is_aside(component) or _is_shipped(project, file) else None
        )
    elif node and node.string and (":" in node.string or node.string.startswith("-")):
        name = node.string.replace(":", "-").lstrip("-")
        message = f"{shown(node.string)} holds `:` or starts with `-`, so the agent does not load; write {shown(name)}"
        fix = Fix.unsafe(f"Change to {shown(name)}", replace_scalar(node, name))
        yield Finding(node.span, message, (fix,), severity="info" if _is_shipped(project, file) else None)


def _is_shipped(project: Project, file: ComponentFile) -> bool:
    plugins = (plugin for plugin in project.plugins if plugin.kind == "plugin")
    return any(each.path == file.component.path for plugin in plugins for each in components(project, plugin))
