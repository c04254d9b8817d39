"""The places in which a plugin registers hooks."""

from collections.abc import Iterator
from typing import Literal

from skillwire.project.components import components, declarations, declared_paths
from skillwire.project.database import Project, query
from skillwire.project.model import MANIFEST, MARKETPLACE, Component, Plugin
from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.syntax.json_tree import json_file
from skillwire.syntax.nodes import Mapping, Node
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source

HOOKS_FILE = "hooks/hooks.json"
SETTINGS_FILES = ("settings.json", "settings.local.json")

Origin = Literal["file", "inline", "settings", "frontmatter"]
"""`file` is hooks/hooks.json or one that the manifest names; `inline` is in a manifest or a marketplace entry."""


class HookTable(NamedTuple):
    """One mapping from events to hooks."""

    plugin: Plugin
    source: Source
    origin: Origin
    holder: Node | None
    """What has, or should have, the `hooks` key."""
    events: Node | None
    component: Component | None = None

    @property
    def parses(self) -> bool:
        if self.origin == "frontmatter":
            return True
        problem = json_file(self.source).problem
        return problem is None or (problem.kind == "bom" and self.origin == "settings")

    @property
    def can_unload_plugin(self) -> bool:
        """Whether a fault that spoils the table keeps the whole plugin from loading, skills included."""
        return self.origin in ("file", "inline")

    @property
    def is_in_an_entry(self) -> bool:
        """In a marketplace's, where any fault or unknown event stops the install."""
        return self.origin == "inline" and self.source.path.endswith(MARKETPLACE)

    @property
    def can_unload_agent(self) -> bool:
        """Whether such a fault keeps the agent whose header it is from loading."""
        return self.component is not None and self.component.kind == "agent" and self.is_read

    @property
    def is_read(self) -> bool:
        """Claude Code ignores the `hooks` of a plugin's agents and commands."""
        return not (self.component and self.component.kind != "skill" and self.plugin.kind == "plugin")


@query
def hook_tables(project: Project, plugin: Plugin) -> tuple[HookTable, ...]:
    in_headers = (_frontmatter_table(project, component) for component in components(project, plugin))
    return (*_json_tables(project, plugin), *filter(None, in_headers))


def hook_files(project: Project, plugin: Plugin) -> list[str]:
    """The JSON files that Claude Code looks in for a plugin's hooks, whether or not they exist."""
    if plugin.kind == "project":
        return [plugin.path(name) for name in SETTINGS_FILES]
    if plugin.kind == "plugin":
        named = declared_paths(project, plugin, "hooks")
        if named and plugin.listings:  # a path in a marketplace's entry is refused
            named = declared_paths(project, plugin._replace(listings=()), "hooks")
        return list(dict.fromkeys([plugin.path(HOOKS_FILE), *named]))
    return []


@query
def _json_tables(project: Project, plugin: Plugin) -> tuple[HookTable, ...]:
    origin: Origin = "settings" if plugin.kind == "project" else "file"
    tables = []
    for path in hook_files(project, plugin):
        source = project.source(path) if project.kind(path) in ("file", "other") else None
        if source and (origin == "file" or '"hooks"' in source.text or "ToolUse" in source.text):
            root = json_file(source).root
            tables.append(HookTable(plugin, source, origin, root, root.get("hooks") if root else None))
    if any("hooks" in data for data in declarations(project, plugin)):
        for source, holder in declaration_nodes(project, plugin):
            values = declared.one_or_many() if (declared := holder.get("hooks")) else ()
            tables += [HookTable(plugin, source, "inline", holder, each) for each in values if type(each) is Mapping]
    return tuple(tables)


def declaration_nodes(project: Project, plugin: Plugin) -> Iterator[tuple[Source, Node]]:
    """The plugin's manifest and its marketplace entries, with positions."""
    if (manifest := project.source(plugin.path(MANIFEST))) and (root := json_file(manifest).root):
        yield manifest, root
    for listing in plugin.listings:
        marketplace = project.peek(listing.path)
        if marketplace and (root := json_file(marketplace).root) and (entries := root.get("plugins")):
            yield from ((marketplace, entry) for entry in entries.items[listing.position : listing.position + 1])


@query
def _frontmatter_table(project: Project, component: Component) -> HookTable | None:
    source = project.source(component.path)
    if source is None or source.text.find("hooks", 0, body_start(source)) < 0:
        return None
    fields = frontmatter(source).fields
    events = fields.get("hooks")
    return HookTable(component.plugin, source, "frontmatter", fields, events, component) if events else None
