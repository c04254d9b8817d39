"""What the manifest rules share."""

from skillwire.project.database import Project
from skillwire.project.manifests import Declaration
from skillwire.project.model import Plugin
from skillwire.project.servers import ServerTable, server_tables
from skillwire.rules.findings import Fix, Safety
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text import paths


def when_refused(declaration: Declaration) -> str:
    return "this plugin cannot be installed" if declaration.is_entry else "the whole plugin fails to load"


def servers_in_force(project: Project, plugin: Plugin, table: ServerTable) -> list[JsonValue]:
    """Without those in a file that a later declaration of the same name replaces, as one kept for another host."""
    tables = server_tables(project, plugin) if table.origin == "file" else (table,)
    later = (each.value.data for each in tables[tables.index(table) + 1 :] if each.key == table.key)
    replaced = {name for data in later if isinstance(data, dict) for name in data}
    return [server for server in table.value.children() if server.name not in replaced]


def from_root(path: str, root: str) -> str:
    """The path as a manifest writes it, which for the root itself is `./`."""
    return "./" if path == root else "./" + paths.relative(path, root)


def change_to(value: JsonValue, text: str, safety: Safety) -> tuple[Fix, ...]:
    return (Fix(f"Change to `{text}`", safety, (replace_scalar(value.node, text),)),)
