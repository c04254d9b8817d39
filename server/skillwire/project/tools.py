"""Claude Code's tools, and which of them an agent holds."""

from functools import cache

from skillwire.project.components import fields
from skillwire.project.database import Project, query
from skillwire.project.host import RuntimeFacts
from skillwire.project.keys import header_keys
from skillwire.project.model import Component
from skillwire.syntax.tool_lists import ToolEntry, split_tools
from skillwire.text.records import NamedTuple

_MEMORY_TOOLS = frozenset({"Read", "Write", "Edit"})


class Tool(NamedTuple):
    doc: str
    edits_files: bool = False
    runs_commands: bool = False
    closed_to_subagents: bool = False
    needs_no_approval: bool = False
    """Within the project it runs without a prompt, so pre-approving it changes nothing."""


class ToolTable(NamedTuple):
    tools: dict[str, Tool]
    aliases: dict[str, str]
    """Old names that still work, each with today's."""
    retired: dict[str, str]
    """Old names that no longer work, each with the tool that does its job now."""

    def resolve(self, name: str) -> str | None:
        """Today's name for a built-in tool. None for anything else, MCP tools included."""
        return name if name in self.tools else self.aliases.get(name)

    def may_exist(self, name: str) -> bool:
        """Whether the name is that of a built-in tool, or of an MCP tool, which the user's setup may supply."""
        return self.resolve(name) is not None or name.startswith("mcp__")

    def needs_approval(self, name: str) -> bool:
        """Whether the name is that of an MCP tool, or of a built-in one that prompts the user."""
        tool = self.tools.get(self.resolve(name) or "")
        return not tool.needs_no_approval if tool else name.startswith("mcp__")


def tool_table(project: Project) -> ToolTable:
    return _table(project.data)


@cache
def _table(data: RuntimeFacts) -> ToolTable:
    facts = data("tools")
    return ToolTable({name: Tool(**tool) for name, tool in facts["tools"].items()}, facts["aliases"], facts["retired"])


class AgentTools(NamedTuple):
    held: frozenset[str]
    """The built-in tools that it can call, by today's names."""
    inherits: bool
    """No `tools` list narrows it, so it also holds every MCP tool that is not denied."""
    editors: frozenset[str]
    """Those of `held` that change files."""
    shells: frozenset[str]
    """Those of `held` that run commands. A specifier such as `Bash(git *)` does not limit them."""


def tool_entries(project: Project, component: Component, key: str) -> list[ToolEntry]:
    """The entries of one of a component's tool lists."""
    source = project.source(component.path)
    return split_tools(source, fields(project, component).get(key)) if source else []


@query
def agent_tools(project: Project, component: Component) -> AgentTools:
    """What an agent really holds. A dropped header, or a list under the wrong key, leaves it every tool."""
    table, header = tool_table(project), fields(project, component)
    listed = {entry.name for entry in tool_entries(project, component, "tools")}
    inherits = header.pair("tools") is None or "*" in listed
    wanted = set(table.tools) if inherits else {table.resolve(name) for name in listed}
    if header.text("memory") in header_keys(project, "agent")["memory"].values:
        wanted |= _MEMORY_TOOLS
    denied = {table.resolve(entry.name) for entry in tool_entries(project, component, "disallowedTools")}
    held = {
        name: tool
        for name, tool in table.tools.items()
        if name in wanted and name not in denied and not tool.closed_to_subagents
    }
    editors = frozenset(name for name, tool in held.items() if tool.edits_files)
    shells = frozenset(name for name, tool in held.items() if tool.runs_commands)
    return AgentTools(frozenset(held), inherits, editors, shells)
