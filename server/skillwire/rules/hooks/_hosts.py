"""Signs that a hook, or a whole file of them, is written for another host."""

from skillwire.project.copies import serves_other_hosts
from skillwire.project.database import Project
from skillwire.project.hook_tables import HookTable
from skillwire.syntax.nodes import Node


def is_for_another_host(project: Project, table: HookTable, entry: Node) -> bool:
    """Whether an entry has the marks of another host, and none of Claude Code."""
    text = table.source.text[entry.span.start : entry.span.end]
    if "CLAUDE_" in text:
        return False
    version = table.holder.get("version") if table.holder and table.origin == "file" else None
    return (
        bool(version and version.plain() == 1)
        or "${extensionPath}" in text
        or serves_other_hosts(project, table.plugin)
    )
