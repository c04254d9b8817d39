"""Signs that a hook, or a whole file of them, is written for another host."""

from skillwire.project.database import Project
from skillwire.project.hook_tables import HookTable
from skillwire.project.model import Plugin
from skillwire.syntax.nodes import Node
from skillwire.text.hosts import names_another_host


def serves_other_hosts(project: Project, plugin: Plugin) -> bool:
    """Whether the plugin has another host's manifest beside its own."""
    return any(
        name == "plugin.json"
        or (name.endswith("-plugin") and name != ".claude-plugin")
        or (name.endswith("-extension.json") and names_another_host(name))
        for name in project.listing(plugin.root)
    )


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
