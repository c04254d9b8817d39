"""Which skills, commands and agents a plugin loads, and what they are called."""

from collections.abc import Iterator
from typing import Any

from skillwire.project.database import Project, query
from skillwire.project.files import files_under
from skillwire.project.model import MANIFEST, SKILL_FILE, Component, ComponentKind, Plugin
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.json_tree import json_data
from skillwire.syntax.nodes import Mapping
from skillwire.text import paths
from skillwire.text.spans import Span


@query
def declarations(project: Project, plugin: Plugin) -> tuple[dict[str, Any], ...]:
    """The plugin's manifest and its marketplace entries, as plain data."""
    if plugin.kind != "plugin":
        return ()
    manifest = project.source(plugin.path(MANIFEST))
    found = [json_data(manifest) if manifest else None]
    for listing in plugin.listings:
        marketplace = project.peek(listing.path)
        data = json_data(marketplace) if marketplace else None
        entries = data.get("plugins") if isinstance(data, dict) else None
        found += entries[listing.position : listing.position + 1] if isinstance(entries, list) else []
    return tuple(data for data in found if isinstance(data, dict))


def declared_paths(project: Project, plugin: Plugin, key: str) -> list[str]:
    """The paths inside the plugin that its manifest or marketplace entries give under `key`."""
    values = [data[key] for data in declarations(project, plugin) if key in data]
    if not values:
        return []
    texts = [text for value in values for text in (value if isinstance(value, list) else [value])]
    found = (plugin.path(text) for text in texts if isinstance(text, str))
    return [path for path in found if paths.is_within(path, plugin.root)]


@query
def components(project: Project, plugin: Plugin) -> tuple[Component, ...]:
    """Skills, then commands, then agents."""
    found = [] if plugin.kind == "marketplace" else list(_skills(project, plugin))
    if plugin.kind in ("plugin", "project"):
        found += [*_flat(project, plugin, "command"), *_flat(project, plugin, "agent")]
    return tuple({component.path: component for component in found}.values())


def _skills(project: Project, plugin: Plugin) -> Iterator[Component]:
    declared = declared_paths(project, plugin, "skills")
    at_marketplace_root = any(entry.root == plugin.root for entry in plugin.listings)
    default = plugin.path("skills")
    if plugin.kind == "skills":
        places = [plugin.root]
    elif declared and at_marketplace_root and not project.is_file(plugin.path(MANIFEST)):
        places = declared
    elif not declared and not project.is_folder(default) and project.is_file(plugin.path(SKILL_FILE)):
        places = [plugin.root] if plugin.kind == "plugin" else []
    else:
        places = [default, *declared]
    for place in places:
        entries = project.listing(place)
        if SKILL_FILE in entries and (place != default or plugin.kind != "project"):
            folders = [place]
        else:
            folders = [paths.child(place, name) for name, kind in entries.items() if kind == "folder"]
        for folder in folders:
            if project.kind(path := paths.child(folder, SKILL_FILE)) in ("file", "other"):
                yield Component(path, "skill", paths.name(folder), plugin)


def _flat(project: Project, plugin: Plugin, kind: ComponentKind) -> Iterator[Component]:
    key = kind + "s"
    values = [data[key] for data in declarations(project, plugin) if key in data]
    for table in values if kind == "command" else ():
        for name, command in table.items() if isinstance(table, dict) else ():
            path = command.get("source") if isinstance(command, dict) else None
            if isinstance(path, str) and paths.is_within(path := plugin.path(path), plugin.root) and project.kind(path):
                yield Component(path, kind, name, plugin)
    replaced = any(value == [] or isinstance(value, dict) for value in values)
    for place in declared_paths(project, plugin, key) or ([] if replaced else [plugin.path(key)]):
        folder = place if project.is_folder(place) else paths.parent(place)
        files = files_under(project, place) if folder == place else (place,) if project.kind(place) else ()
        skills = {paths.parent(path) for path in files if kind == "command" and paths.name(path) == SKILL_FILE}
        for path in files:
            if skills and not skills.isdisjoint(paths.ancestors(path)):  # a skill's folder is one command
                if paths.name(path) == SKILL_FILE:
                    name = (
                        paths.name(folder)
                        if paths.parent(path) == folder
                        else paths.relative(paths.parent(path), folder)
                    )
                    yield Component(path, kind, name.replace("/", ":"), plugin)
            elif path.endswith(".md"):
                yield Component(path, kind, paths.relative(path, folder)[:-3].replace("/", ":"), plugin)


def is_document(path: str) -> bool:
    """Whether a file is named like notes for people: `README.md`, `CONTRIBUTING.md`, `_template.md`."""
    stem = paths.name(path).partition(".")[0]
    return (stem.isupper() and stem != "SKILL") or stem.startswith("_") or stem.lower() in ("readme", "index")


@query
def holders(project: Project) -> dict[str, tuple[Plugin, ...]]:
    """Which plugins have a component in a place of each name. It reads folders and manifests, and no component."""
    index: dict[str, dict[Plugin, None]] = {}
    for plugin in project.plugins:
        for component in components(project, plugin) if plugin.kind != "project" else ():
            index.setdefault(component.location_name, {})[plugin] = None
    return {name: tuple(found) for name, found in index.items()}


def fields(project: Project, component: Component) -> Mapping:
    """The frontmatter as Claude Code reads it: empty if it is dropped or the file cannot be read."""
    source = project.source(component.path)
    return frontmatter(source).fields if source else Mapping(Span(component.path, 0, 0), ())


@query
def declared_name(project: Project, component: Component) -> str | None:
    return fields(project, component).text("name") or None


def component_name(project: Project, component: Component) -> str:
    """The name that Claude Code lists it under, without the plugin's prefix."""
    if component.kind == "agent":
        group, colon, stem = component.location_name.rpartition(":")
        prefix = group + colon if component.plugin.kind == "plugin" else ""
        return prefix + (declared_name(project, component) or stem)
    if component.plugin.kind == "plugin" and component.folder == component.plugin.root:
        return declared_name(project, component) or component.location_name
    return component.location_name


def qualified_name(project: Project, component: Component) -> str:
    """`plugin:name` for a plugin's component, else the name alone."""
    name = component_name(project, component)
    return f"{component.plugin.name}:{name}" if component.plugin.kind == "plugin" else name


@query
def _plugins_by_base(project: Project) -> dict[str, list[Plugin]]:
    index: dict[str, list[Plugin]] = {}
    for plugin in project.plugins:
        index.setdefault(plugin.base, []).append(plugin)
    return index


def plugins_holding(project: Project, path: str) -> list[Plugin]:
    """The plugins whose files `path` may be among, innermost first."""
    by_base = _plugins_by_base(project)
    holding = [plugin for folder in paths.ancestors(path) for plugin in by_base.get(folder, ())]
    return sorted(holding, key=lambda plugin: (-paths.is_within(path, plugin.root), -len(plugin.base)))


def component_at(project: Project, path: str) -> Component | None:
    """The component whose own file is `path`."""
    found = (component for plugin in plugins_holding(project, path) for component in components(project, plugin))
    return next((component for component in found if component.path == path), None)
