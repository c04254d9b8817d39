"""Where a plugin or project declares its MCP and language servers."""

from collections.abc import Iterator
from re import Match
from typing import Any, Literal

from skillwire.project.components import declarations, declared_paths
from skillwire.project.database import Project, query
from skillwire.project.manifests import own_declarations
from skillwire.project.model import Plugin
from skillwire.syntax.json_tree import json_data
from skillwire.syntax.json_values import JsonValue
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

ServerKey = Literal["mcpServers", "lspServers"]
DEFAULT_FILES: dict[ServerKey, str] = {"mcpServers": ".mcp.json", "lspServers": ".lsp.json"}

_SERVER = rx(r"mcp__([\w-]+?)(?=__|[|,)]|\.\*|$)")
_NOT_IN_TOOL_NAMES = rx(r"[^A-Za-z0-9_-]")


class ServerNames(NamedTuple):
    names: frozenset[str]
    complete: bool
    """False if a declaration could not be read, such as a bundle or invalid JSON, so there may be more."""


def server_files(project: Project, plugin: Plugin, key: ServerKey) -> list[str]:
    """The JSON files that Claude Code reads servers from: the default one, and those that the manifest names."""
    if plugin.kind != "plugin" and (plugin.kind, key) != ("project", "mcpServers"):
        return []
    found = [paths.child(plugin.base, DEFAULT_FILES[key]), *declared_paths(project, plugin, key)]
    return [path for path in dict.fromkeys(found) if path.endswith(".json") and project.kind(path) in ("file", "other")]


def mcp_servers_in(project: Project, path: str) -> Any:
    """What a plugin's file gives as its servers, with or without the wrapper. None if it holds no JSON object."""
    source = project.peek(path)
    data = json_data(source) if source else None
    return data.get("mcpServers", data) if isinstance(data, dict) else None


@query
def mcp_server_names(project: Project, plugin: Plugin) -> ServerNames:
    """The keys of its own MCP servers. A plugin's tools are called `mcp__plugin_<plugin>_<key>__<tool>`."""
    tables = [mcp_servers_in(project, path) for path in server_files(project, plugin, "mcpServers")]
    for declaration in declarations(project, plugin):
        value = declaration.get("mcpServers", [])
        inline = value if isinstance(value, list) else [value]
        tables += [each for each in inline if not (isinstance(each, str) and each.endswith(".json"))]
    names = frozenset(name for table in tables if isinstance(table, dict) for name in table)
    return ServerNames(names, all(isinstance(table, dict) for table in tables))


@query
def _as_in_tool_names(project: Project, plugin: Plugin) -> frozenset[str]:
    return frozenset(_NOT_IN_TOOL_NAMES.sub("_", name) for name in mcp_server_names(project, plugin).names)


def unscoped_servers(project: Project, plugin: Plugin, text: str) -> Iterator[tuple[Match[str], str]]:
    """Each `mcp__server` in `text` that names one of the plugin's own servers, with the prefix that its tools have."""
    for found in _SERVER.finditer(text):
        if found[1] in _as_in_tool_names(project, plugin):
            yield found, f"mcp__plugin_{_NOT_IN_TOOL_NAMES.sub('_', plugin.name)}_{found[1]}"


class ServerTable(NamedTuple):
    """An object that maps names to servers."""

    value: JsonValue
    key: ServerKey
    root: str | None
    """What `${CLAUDE_PLUGIN_ROOT}` stands for, if the plugin is here."""
    origin: Literal["file", "project", "manifest", "entry"]


@query
def server_tables(project: Project, plugin: Plugin) -> tuple[ServerTable, ...]:
    """Those in its server files and inline in its manifest; for a marketplace, inline in its entries.

    A `.mcp.json` at a plugin's root is that plugin's, even with a `.claude` folder beside it.
    """
    if plugin.kind == "project" and any(each.kind == "plugin" and each.root == plugin.base for each in project.plugins):
        return ()
    found = []
    for key in DEFAULT_FILES:
        for path in server_files(project, plugin, key):
            if (source := project.source(path)) and (data := json_data(source)) is not None:
                wrapped = key == "mcpServers" and isinstance(data, dict) and key in data
                value = JsonValue(source, (key,) if wrapped else ())
                in_plugin = plugin.kind == "plugin"
                found.append(ServerTable(value, key, *((plugin.root, "file") if in_plugin else (None, "project"))))
    for declaration in own_declarations(project, plugin):
        data = declaration.value.data
        for key in DEFAULT_FILES:
            for value in declaration.value.child(key).one_or_many() if isinstance(data, dict) and key in data else ():
                if isinstance(value.data, dict):
                    found.append(
                        ServerTable(value, key, declaration.root, "entry" if declaration.is_entry else "manifest")
                    )
    return tuple(found)
