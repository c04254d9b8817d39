"""A marketplace entry declares hooks or MCP servers that Claude Code does not take from there.

An entry's `hooks` must be one object of events. A path or a list is refused, and the plugin is shown as partly loaded.
That is a warning where the plugin has the same hooks itself, or is not here to look at. An entry's
`mcpServers` count only if the plugin has no plugin.json; servers that the plugin declares too are not reported.

Flagged:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [
      {"name": "a", "source": "./a", "mcpServers": {"db": {"command": "db-mcp"}}}]}
    === a/.claude-plugin/plugin.json
    {"name": "a"}

Accepted:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [{"name": "a", "source": "./a"}]}
    === a/.claude-plugin/plugin.json
    {"name": "a", "mcpServers": {"db": {"command": "db-mcp"}}}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_tables import HOOKS_FILE, hook_files, hook_tables
from skillwire.project.manifests import own_declarations
from skillwire.project.model import MANIFEST, Plugin
from skillwire.project.servers import mcp_server_names, mcp_servers_in
from skillwire.rules.findings import Finding
from skillwire.rules.manifests._refusal import path_values, starts_at_root
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_marketplace
from skillwire.syntax.json_tree import json_data
from skillwire.syntax.json_values import JsonValue
from skillwire.text import paths


@rule("ignored-entry-field", "error", on=each_marketplace)
def check(project: Project, marketplace: Plugin) -> Iterator[Finding]:
    for entry, root in own_declarations(project, marketplace):
        hooks, servers = entry.child("hooks"), entry.child("mcpServers")
        if not (hooks.data or servers.data):
            continue
        alone = Plugin(root, "plugin", paths.name(root)) if root else None
        has_manifest = alone is not None and project.is_file(alone.path(MANIFEST))
        is_a_conflict = has_manifest and entry.child("strict").data is False
        if _is_well_formed_list(project, alone, hooks) and not is_a_conflict:
            is_lost = alone is not None and not all(
                _loads_anyway(project, alone, each.data) for each in hooks.one_or_many()
            )
            effect = "these hooks never run" if is_lost else "users see a load error"
            yield Finding(
                hooks.span,
                f"an entry's `hooks` may not be a path or a list, so {effect}; "
                f"remove it, and keep the hooks in the plugin's `{HOOKS_FILE}`",
                severity=None if is_lost else "warning",
            )
        if alone and has_manifest and any(_is_only_here(project, alone, each.data) for each in servers.one_or_many()):
            yield Finding(
                servers.span,
                "the plugin has a plugin.json, so this entry's `mcpServers` never start; move them to its `.mcp.json`",
            )


def _is_well_formed_list(project: Project, plugin: Plugin | None, hooks: JsonValue) -> bool:
    """Whether it is a list or a path, and has no path that `invalid-component-path` reports."""
    return bool(hooks.data and isinstance(hooks.data, str | list)) and all(
        starts_at_root("hooks", path) and (not plugin or project.is_file(paths.join(plugin.root, path)))
        for path in (each.data for each in path_values(hooks.parent, "hooks"))
    )


def _loads_anyway(project: Project, plugin: Plugin, declared: object) -> bool:
    """Whether the plugin itself loads that file, or has each of its handlers."""
    if isinstance(declared, str):
        path = paths.join(plugin.root, declared)
        if path in hook_files(project, plugin):
            return True
        data = json_data(source) if (source := project.peek(path)) else None
        declared = data.get("hooks") if isinstance(data, dict) else None
    own = [each for table in hook_tables(project, plugin) if table.events for each in _handlers(table.events.plain())]
    wanted = list(_handlers(declared))
    return bool(wanted) and all(each in own for each in wanted)


def _handlers(events: object) -> Iterator[tuple[object, ...]]:
    """Each one's event, matcher and what it runs."""
    for event, groups in events.items() if isinstance(events, dict) else ():
        for group in _objects(groups):
            for each in _objects(group.get("hooks")):
                yield event, group.get("matcher") or "", *map(each.get, ("command", "args", "prompt", "url"))


def _objects(items: object) -> list[dict[str, object]]:
    return [each for each in items if isinstance(each, dict)] if isinstance(items, list) else []


def _is_only_here(project: Project, plugin: Plugin, servers: object) -> bool:
    if isinstance(servers, str):
        servers = mcp_servers_in(project, paths.join(plugin.root, servers))
    own = mcp_server_names(project, plugin)
    return isinstance(servers, dict) and own.complete and not own.names.issuperset(servers)
