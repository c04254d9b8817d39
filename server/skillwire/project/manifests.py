"""The places that declare a plugin: its plugin.json, and its entries in marketplaces."""

from skillwire.project.database import Project, query
from skillwire.project.marketplaces import local_source
from skillwire.project.model import MANIFEST, MARKETPLACE, Plugin
from skillwire.syntax.json_tree import json_data
from skillwire.syntax.json_values import JsonValue
from skillwire.text import paths
from skillwire.text.records import NamedTuple


class Declaration(NamedTuple):
    value: JsonValue
    root: str | None
    """The plugin's folder. None if it is fetched from elsewhere, or is missing."""

    @property
    def is_entry(self) -> bool:
        return bool(self.value.keys)


def manifest_file(project: Project, plugin: Plugin) -> JsonValue | None:
    """A plugin's plugin.json or a marketplace's marketplace.json, valid or not."""
    name = {"plugin": MANIFEST, "marketplace": MARKETPLACE}.get(plugin.kind)
    source = project.source(plugin.path(name)) if name else None
    return JsonValue(source) if source else None


@query
def own_declarations(project: Project, plugin: Plugin) -> tuple[Declaration, ...]:
    """A plugin's manifest, or each entry of a marketplace. None from a file that is not valid JSON."""
    file = manifest_file(project, plugin)
    if file is None or (data := json_data(file.source)) is None:
        return ()
    if plugin.kind == "plugin":
        return (Declaration(file, plugin.root),)
    entries = file.child("plugins")
    found = []
    for entry in entries.children() if isinstance(entries.data, list) else ():
        root = local_source(plugin.root, data, entry.data)
        is_here = root and paths.is_within(root, plugin.root) and project.is_folder(root)
        found.append(Declaration(entry, root if is_here else None))
    return tuple(found)
