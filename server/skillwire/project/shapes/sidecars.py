"""The actual files in the workspace that a plugin's components write."""

from itertools import islice

from skillwire.project.database import Project, query
from skillwire.project.files import PRUNED
from skillwire.project.model import MARKETPLACE, Plugin
from skillwire.project.shapes.outputs import FilePattern
from skillwire.project.shapes.schemas import data_document
from skillwire.scripts.file_access.model import fits, is_specific
from skillwire.syntax.json_tree import parse_json
from skillwire.syntax.nodes import Node, Problem
from skillwire.text import file_types, paths
from skillwire.text.source import Source

_UNKNOWN_LEVELS = 2
"""How deep a folder that is wholly a placeholder, such as `<output_dir>`, is searched."""
_MAX_FILES = 200
_MAX_LINES = 20_000


@query
def _bases(project: Project, plugin: Plugin) -> tuple[str, ...]:
    """The folders that could be the user's project when the plugin runs."""
    found = [plugin.base, *(listing.path.removesuffix("/" + MARKETPLACE) for listing in plugin.listings)]
    found += [base for base in _working_folders(project) if paths.is_within(plugin.root, base)]
    return tuple(dict.fromkeys((*found, *project.folders)))


@query
def _working_folders(project: Project) -> tuple[str, ...]:
    return tuple(plugin.base for plugin in project.plugins if plugin.kind in ("project", "marketplace"))


def _subfolders(project: Project, folders: list[str], pattern: str) -> list[str]:
    if "*" not in pattern:
        return [path for folder in folders if project.is_folder(path := paths.child(folder, pattern))]
    return [
        paths.child(folder, name)
        for folder in folders
        for name, kind in project.listing(folder).items()
        if kind == "folder" and name not in PRUNED and fits(pattern, name)
    ][: _MAX_FILES * 5]


@query
def sidecars(project: Project, plugin: Plugin, file: FilePattern) -> tuple[str, ...]:
    found = (path for base in _bases(project, plugin) for path in _found_from(project, base, file))
    return tuple(dict.fromkeys(found))[:_MAX_FILES]


@query
def _found_from(project: Project, base: str, file: FilePattern) -> tuple[str, ...]:
    """Follows the path one step at a time, so nothing is walked. Plugins with a base in common share the answer."""
    steps = file.folder.split("/") if file.folder else []
    if {"..", "~"} & {*steps} or not (is_specific(file.name) or any(step != "*" for step in steps)):
        return ()
    folders = level = [base]
    if steps[:1] == ["*"]:
        steps = steps[1:]
        for _ in range(_UNKNOWN_LEVELS):
            level = _subfolders(project, level, "*")
            folders = folders + level
    for step in steps:
        folders = _subfolders(project, folders, step)
    if "*" not in file.name:
        found = [path for folder in folders if project.is_file(path := paths.child(folder, file.name))]
    else:
        listed = ((folder, *entry) for folder in folders for entry in project.listing(folder).items())
        found = [paths.child(folder, name) for folder, name, kind in listed if kind == "file" and fits(file.name, name)]
    return tuple(dict.fromkeys(found))[:_MAX_FILES]


def records(source: Source) -> tuple[list[Node], Problem | None]:
    """The values of a sidecar that parse (one for each line of JSON Lines), and the first problem."""
    if source.path.endswith(file_types.JSON_LINES):
        lines = source.lines
        filled = (line for line in range(len(lines)) if lines.text(line).strip())
        documents = [parse_json(source, lines.start(line), lines.end(line)) for line in islice(filled, _MAX_LINES)]
    else:
        documents = [data_document(source)]
    problem = next((each.problem for each in documents if each.problem), None)
    return [root for each in documents if (root := each.valid_root)], problem
