"""The one resolver of the paths that a body names."""

from collections.abc import Iterator
from functools import lru_cache

from skillwire.facts.links import PathReference, path_references
from skillwire.project.database import Project, query
from skillwire.project.model import SKILL_FILE, Component
from skillwire.project.resolve import Status
from skillwire.project.variables import expand_path, leading_variable
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

MAX_DOCUMENTS = 40
MAX_LINK_DEPTH = 3

_MARKDOWN_ENDING = rx(r"\.(?i:md|m?%)")
_PLACEHOLDER = rx(r"[$`*?<>{}\[\]|\\\x00…]")


class PathResolution(NamedTuple):
    """What a path leads to.

    - `found`, `miscased`: `path` is the file or folder, as it is spelt on disk.
    - `ambiguous`: several entries match when letter case is ignored, and none exactly.
    - `missing`: nothing is at `path`, though it points into the plugin. A bare `scripts/x.py` does so if the plugin
      has a `scripts` folder, and a skill's `references/x.md` always does. Whether
      the author meant a file of the user's instead is for a rule to judge.
    - `unknowable`: it holds a placeholder, or may lie in the user's project.
    """

    status: Status
    path: str | None = None
    base: str | None = None
    """The folder that the written path is counted from."""


class ResolvedPath(NamedTuple):
    reference: PathReference
    resolution: PathResolution


_UNKNOWABLE = PathResolution("unknowable")


@query
def _folded(project: Project, folder: str) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for name in project.listing(folder):
        folded = name.lower()
        found[folded] = (*found[folded], name) if folded in found else (name,)
    return found


def locate(project: Project, base: str, relative: str) -> PathResolution:
    """Follows `relative` from `base` one name at a time, so that letter case counts on every kind of disk."""
    path, miscased = base, False
    for part in relative.split("/"):
        if part == "..":
            path = paths.parent(path)
        elif part and part != ".":
            spellings = _folded(project, path).get(part.lower(), ())
            if not spellings:
                return PathResolution("missing", paths.join(base, relative), base)
            if part not in spellings:
                if len(spellings) > 1:
                    return PathResolution("ambiguous", None, base)
                part, miscased = spellings[0], True
            path = paths.child(path, part)
    return PathResolution("miscased" if miscased else "found", path, base)


@query
def _bases(project: Project, component: Component, document: str) -> dict[str, dict[str, tuple[str, ...]]]:
    """The folders that a relative path is tried from, each with its entries."""
    folders = paths.parent(document), component.folder, component.plugin.root, component.plugin.base
    return {folder: _folded(project, folder) for folder in dict.fromkeys(folders)}


def resolve_path(
    project: Project, component: Component, document: str, written: str, link: bool = False
) -> PathResolution:
    """What `written` leads to from `document`, which is the component's own file or one that it links.

    A relative path is tried from the document's folder, the component's, then the plugin's root.
    """
    if written.startswith("$"):
        written = written.replace('"', "")
        variable, rest = leading_variable(written) or ("", "")
        base = expand_path(f"${variable}", component.plugin, component) if variable else None
        return locate(project, base, "." + rest) if base and not _has_placeholder(rest) else _UNKNOWABLE
    if link and "%" in written:
        written = _decoded(written)
    first, slash, folded = _opening(written)
    if first is None:
        return _UNKNOWABLE
    attempts = []
    for base, entries in _bases(project, component, document).items():
        if folded in entries or first == "..":
            attempts.append(attempt := locate(project, base, written))
            if attempt.status == "found":
                return attempt
    for attempt in attempts:
        if attempt.status != "missing":
            return attempt
    if link or (slash and first == "references" and component.kind == "skill" and not attempts):
        folder = paths.parent(document)
        return PathResolution("missing", paths.join(folder, written), folder)
    return attempts[0] if attempts and slash else _UNKNOWABLE


@lru_cache(maxsize=4096)
def _opening(written: str) -> tuple[str | None, str, str]:
    """A relative path's first name, the slash after it, and the name in lower case. None if it cannot be followed."""
    first, slash, _ = written.removeprefix("./").partition("/")
    return None if written.startswith(("/", "~")) or _has_placeholder(written) else first, slash, first.lower()


def _has_placeholder(written: str) -> bool:
    return "..." in written or _PLACEHOLDER.search(written) is not None


def _decoded(written: str) -> str:
    from urllib.parse import unquote

    return unquote(written)


@query
def paths_in(project: Project, component: Component, document: str) -> tuple[ResolvedPath, ...]:
    """The paths that `document` names, in file order."""
    source = project.peek(document)
    known: dict[tuple[str, bool], PathResolution] = {}
    found = []
    for reference in path_references(source) if source else ():
        key = reference.written, reference.syntax == "link"
        if key not in known:
            known[key] = resolve_path(project, component, document, *key)
        found.append(ResolvedPath(reference, known[key]))
    return tuple(found)


def component_paths(project: Project, component: Component) -> tuple[ResolvedPath, ...]:
    return paths_in(project, component, component.path)


@query
def _documents_named(project: Project, component: Component, document: str) -> tuple[str, ...]:
    source = project.peek(document) if document != component.path else None
    if source and not _MARKDOWN_ENDING.search(source.text) and "%2" not in source.text:
        return ()  # nothing else needs the paths of a linked document
    return tuple(dict.fromkeys(_reference_documents(project, component, document)))


def _reference_documents(project: Project, component: Component, document: str) -> Iterator[str]:
    plugin = component.plugin
    home = paths.parent(plugin.root) if plugin.root == component.folder and plugin.kind == "skills" else plugin.root
    for reference, (status, path, base) in paths_in(project, component, document):
        if path and status in ("found", "miscased") and path.endswith(".md") and paths.is_within(path, home):
            name, top = paths.name(path), paths.relative(path, plugin.root).partition("/")[0]
            by_chance = reference.written.lower() == name.lower() and reference.syntax != "link" and base == plugin.root
            if (
                name != SKILL_FILE
                and top not in ("agents", "commands")
                and not (by_chance and base != component.folder)
            ):
                yield path


@query
def linked_documents(project: Project, component: Component, depth: int = MAX_LINK_DEPTH) -> tuple[str, ...]:
    """The plugin's Markdown files that a component links, imports or names, and those that they do, nearest first.

    Other components' files are left out, as is a `README.md` named without a path, which is the user's.
    """
    found = {component.path: 0}
    pending = [component.path]
    for document in pending:
        for path in _documents_named(project, component, document) if found[document] < depth else ():
            if path not in found and len(found) <= MAX_DOCUMENTS and project.is_file(path):
                found[path] = found[document] + 1
                pending.append(path)
    return tuple(pending[1:])
