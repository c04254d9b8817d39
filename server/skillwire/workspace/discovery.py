"""Finding the plugins, projects and bare skills at, below and around some paths."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from skillwire.project.files import PRUNED
from skillwire.project.host import EntryKind, Tree, Unreadable
from skillwire.project.marketplaces import local_source
from skillwire.project.model import MANIFEST, MARKETPLACE, MISCASED_SKILL_FILES, SKILL_FILE, Listing, Plugin
from skillwire.syntax.json_tree import json_data
from skillwire.text import paths
from skillwire.text.hosts import ADDS_A_PLUGIN
from skillwire.text.limits import MAX_FOLDER_DEPTH
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source

_META = ".claude-plugin"
_PROJECT = ".claude"
_TEST_DATA = frozenset({"fixtures", "__fixtures__", "test-fixtures", "test_fixtures", "testdata", "__tests__"})
_COMPONENT_FOLDERS = ("skills", "commands", "agents", "hooks")
_CATALOGUE = frozenset({"name", "owner", "plugins"})
_OF_A_CONFIGURATION = ("settings.json", "install.sh", "rules")
_INTO_PLACE = rx(r"(?m)\b(?:clone|cp|ln|mv|rsync|[Cc]opy|[Ss]ymlink) .{0,200}[ /`]\.claude(?![\w-]|/plugins)")
_AS_A_PLUGIN = rx(ADDS_A_PLUGIN)


class Discovery(NamedTuple):
    plugins: tuple[Plugin, ...]
    """All that are known, the rest of an enclosing marketplace included, so that names resolve."""
    selected: tuple[Plugin, ...]
    """Those that hold one of the paths or lie below one."""
    unreadable: tuple[tuple[str, str], ...]
    """Folders that could not be searched, each with the cause."""
    folders: tuple[str, ...]
    """The paths that are folders."""
    consulted: frozenset[str] = frozenset()
    """The files whose text had a say."""


def discover(tree: Tree, starts: Iterable[str], excluded: Callable[[str], bool] = lambda path: False) -> Discovery:
    search = _Search(tree, excluded)
    starts = list(starts)
    for start in starts:
        search.climb(start)
        search.descend(start, 0)
    for start in starts:
        search.adopt(start)
    plugins = tuple(sorted(search.plugins()))
    concerned = {plugin for start in starts for plugin in _concerned(plugins, start)}
    folders = tuple(start for start in starts if search.entries(start))
    unreadable = tuple(search.unreadable.items())
    return Discovery(plugins, tuple(sorted(concerned)), unreadable, folders, frozenset(search.consulted))


def _concerned(plugins: tuple[Plugin, ...], start: str) -> Iterator[Plugin]:
    """Those below `start`, and the innermost of those around it."""
    around = [plugin for plugin in plugins if plugin.kind != "marketplace" and paths.is_within(start, plugin.base)]
    innermost = max((len(plugin.base) for plugin in around), default=0)
    yield from (plugin for plugin in around if len(plugin.base) == innermost)
    for plugin in plugins:
        if plugin.kind == "marketplace":
            if paths.is_within(paths.child(plugin.root, MARKETPLACE), start):
                yield plugin
        elif paths.is_within(plugin.root, start) or any(listing.path == start for listing in plugin.listings):
            yield plugin


class _Search:
    def __init__(self, tree: Tree, excluded: Callable[[str], bool]) -> None:
        self.tree = tree
        self.excluded = excluded
        self.visited: set[str] = set()
        self.consulted: set[str] = set()
        self.unreadable: dict[str, str] = {}
        self.roots: set[str] = set()
        self.unnamed_roots: set[str] = set()
        self.marketplaces: set[str] = set()
        self.projects: set[str] = set()
        self.skills: set[str] = set()

    def entries(self, folder: str) -> Mapping[str, EntryKind]:
        found = self.tree.listing(folder)
        return {} if found is None or isinstance(found, Unreadable) else found

    def read(self, path: str) -> Source | Unreadable | None:
        self.consulted.add(path)
        return self.tree.read(path)

    def climb(self, start: str) -> None:
        """Looks at the folders above `start`, as far as the top of its repository."""
        folder = start
        while ".git" not in self.entries(folder) and folder != paths.parent(folder):
            folder = paths.parent(folder)
            self.note(folder, self.entries(folder))
            inside = paths.relative(start, folder)
            if self.entries(folder).get(_PROJECT) == "folder" and self.serves_project(folder, start, inside):
                self.projects.add(paths.child(folder, _PROJECT))

    def serves_project(self, folder: str, start: str, inside: str) -> bool:
        """Whether the file `start` is one that the `.claude` folder beside it uses, such as a hook script."""
        if self.entries(paths.parent(start)).get(paths.name(start)) != "file":
            return False
        settings = (self.read(f"{folder}/{_PROJECT}/{name}") for name in ("settings.json", "settings.local.json"))
        return inside == ".mcp.json" or any(isinstance(file, Source) and inside in file.text for file in settings)

    def descend(self, start: str, depth: int) -> None:
        """Real folders come before links, so that a file is reported under its own name where it has one."""
        pending, linked = [(start, self.tree.real_path(start), depth)], list[tuple[str, str, int]]()
        while pending or linked:
            folder, real, depth = pending.pop() if pending else linked.pop(0)
            if real in self.visited:
                continue
            self.visited.add(real)
            entries = self.tree.listing(folder)
            if isinstance(entries, Unreadable):
                self.unreadable[folder] = entries.reason
            elif depth > MAX_FOLDER_DEPTH:
                self.unreadable[folder] = f"folders nested deeper than the limit of {MAX_FOLDER_DEPTH} levels"
            elif entries:
                self.note(folder, entries)
                if "folder" not in entries.values() or (folder != start and self.holds_samples(folder)):
                    continue
                prefix, real_prefix = paths.child(folder, ""), paths.child(real, "")
                for name, kind in entries.items():
                    if kind == "folder" and name not in PRUNED and not self.excluded(path := prefix + name):
                        if (below := self.tree.real_path(path)) == real_prefix + name:
                            pending.append((path, below, depth + 1))
                        elif name == _PROJECT or SKILL_FILE in self.entries(path) or _META in self.entries(path):
                            linked.append((path, below, depth + 1))

    def holds_samples(self, folder: str) -> bool:
        """Test data is often broken on purpose, and a skill's templates are unfinished until they are copied."""
        name = paths.name(folder)
        return name in _TEST_DATA or (name == "templates" and paths.parent(folder) in self.skills)

    def note(self, folder: str, entries: Mapping[str, EntryKind]) -> None:
        own = paths.name(folder)
        if _META in entries:
            meta = self.entries(paths.child(folder, _META))
            is_part = own == "hooks" and "hooks.json" in entries  # of the plugin above
            if "plugin.json" in meta and not is_part:
                self.roots.add(folder)
            if "marketplace.json" in meta:
                self.marketplaces.add(folder)
        if own == _PROJECT:
            self.projects.add(folder)
        elif "hooks" in entries and own != _META and self.is_unnamed_plugin(folder, entries):
            self.unnamed_roots.add(folder)
        if entries.get(SKILL_FILE) in ("file", "other"):
            self.skills.add(folder)
        elif not entries.keys().isdisjoint(MISCASED_SKILL_FILES) and own not in _COMPONENT_FOLDERS:
            files = (paths.child(folder, name) for name in MISCASED_SKILL_FILES if name in entries)
            if any(self.has_header(path, "name", "description") for path in files):
                self.skills.add(folder)

    def has_header(self, path: str, *keys: str) -> bool:
        from skillwire.syntax.frontmatter import frontmatter  # a run that the cache answers reads no other header

        source = self.read(path)
        return isinstance(source, Source) and all(map(frontmatter(source).intended.pair, keys))

    def adopt(self, start: str) -> None:
        """A folder that was asked for needs no manifest, if it is laid out as a plugin or a marketplace."""
        entries, known = self.entries(start), self.roots | self.unnamed_roots | self.marketplaces
        if not entries or not (known | self.projects | self.skills).isdisjoint((start, *paths.ancestors(start))):
            return
        if "marketplace.json" in entries and self.data(paths.child(start, "marketplace.json")).keys() >= _CATALOGUE:
            self.marketplaces.add(start)
        elif not any(paths.is_within(root, start) for root in known) and self.has_plugin_parts(start, entries):
            self.unnamed_roots.add(start)

    def has_plugin_parts(self, folder: str, entries: Mapping[str, EntryKind]) -> bool:
        """Skills alone are bare skills, and a copy of someone's `.claude` folder is not a plugin."""
        if not entries.keys().isdisjoint(_OF_A_CONFIGURATION):
            return False
        if "plugin.json" in entries and "skills" in entries and "name" in self.data(paths.child(folder, "plugin.json")):
            return True
        if "hooks" in entries and "hooks.json" in self.entries(paths.child(folder, "hooks")):
            hooks = self.data(paths.child(folder, "hooks/hooks.json"))
            return not hooks or ("version" not in hooks and any(map(_is_event_like, (hooks, hooks.get("hooks")))))
        places = [paths.child(folder, name) for name in ("commands", "agents") if name in entries]
        files = (paths.child(place, name) for place in places for name in self.entries(place) if name.endswith(".md"))
        return any(self.has_header(path, "description") for path in files) and not self.is_copied_into_place(folder)

    def is_copied_into_place(self, folder: str) -> bool:
        """Whether its README puts it in a `.claude` folder, and has no word of installing it as a plugin."""
        readme = self.read(paths.child(folder, "README.md"))
        text = readme.text if isinstance(readme, Source) else ""
        return _INTO_PLACE.search(text) is not None and not _AS_A_PLUGIN.search(text)

    def is_unnamed_plugin(self, folder: str, entries: Mapping[str, EntryKind]) -> bool:
        """A manifest is optional. Without one, a hooks file that speaks of the plugin's root is the evidence."""
        if "hooks.json" not in self.entries(paths.child(folder, "hooks")):
            return False
        hooks = self.read(paths.child(folder, "hooks/hooks.json"))
        return isinstance(hooks, Source) and "CLAUDE_PLUGIN_ROOT" in hooks.text

    def data(self, path: str) -> dict[str, Any]:
        source = self.read(path)
        found = json_data(source) if isinstance(source, Source) else None
        return found if isinstance(found, dict) else {}

    def listed(self) -> Iterator[tuple[str, str, Listing]]:
        """The root, name and listing of each plugin that a marketplace holds in its own tree."""
        for root in sorted(self.marketplaces):
            path = paths.child(root, MARKETPLACE)
            data = self.data(path)
            entries = data.get("plugins")
            for position, entry in enumerate(entries if isinstance(entries, list) else ()):
                folder = local_source(root, data, entry)
                if folder and paths.is_within(folder, root) and self.entries(folder) and not self.excluded(folder):
                    name = entry.get("name")
                    yield folder, name if isinstance(name, str) else paths.name(folder), Listing(path, position)

    def plugins(self) -> Iterator[Plugin]:
        listings: dict[tuple[str, str], list[Listing]] = {}
        for root, name, listing in self.listed():
            if "plugin.json" in self.entries(paths.child(root, _META)):
                self.roots.add(root)
                name = ""
            listings.setdefault((root, name), []).append(listing)
        listed_roots = {root for root, _ in listings}
        unnamed = {root for root in self.unnamed_roots - listed_roots if not self.is_part_of_a_plugin(root)}
        for root in self.roots | unnamed:
            listings.setdefault((root, ""), [])
        for (root, name), found in listings.items():
            own = name or self.data(paths.child(root, MANIFEST)).get("name")
            yield Plugin(root, "plugin", own if isinstance(own, str) and own else paths.name(root), tuple(found))
        yield from (Plugin(root, "marketplace", paths.name(root)) for root in self.marketplaces)
        projects = {root for root in self.projects if self.is_project(root)}
        yield from (Plugin(root, "project", paths.name(paths.parent(root)) or _PROJECT) for root in projects)
        taken = projects | {root for root, _ in listings}
        bare = {self.group(folder) for folder in self.skills if taken.isdisjoint(paths.ancestors(folder))}
        yield from (Plugin(root, "skills", _group_name(root)) for root in bare)

    def is_part_of_a_plugin(self, folder: str) -> bool:
        """Whether a manifest above names all its components, so that `${CLAUDE_PLUGIN_ROOT}` there is that one's."""
        parts = self.entries(folder).keys() & _COMPONENT_FOLDERS
        for root in self.roots.intersection(paths.ancestors(paths.parent(folder))):
            manifest = self.data(paths.child(root, MANIFEST))
            if all(_names_a_path_in(manifest.get(part), root, paths.child(folder, part)) for part in parts):
                return True
        return False

    def is_project(self, root: str) -> bool:
        entries = self.entries(root)
        parts = (*_COMPONENT_FOLDERS, "settings.json", "settings.local.json", "hooks.json")
        return any(part in entries for part in parts) or ".mcp.json" in self.entries(paths.parent(root))

    def group(self, skill: str) -> str:
        """Skills that lie side by side in `skills/` or `skills/<topic>/` are checked together."""
        above = paths.parent(skill)
        together = "skills" in (paths.name(above), paths.name(paths.parent(above)))
        return above if together and SKILL_FILE not in self.entries(above) else skill


def _names_a_path_in(declared: object, root: str, folder: str) -> bool:
    written = declared if isinstance(declared, list) else [declared]
    return any(isinstance(each, str) and paths.is_within(paths.join(root, each), folder) for each in written)


def _is_event_like(table: object) -> bool:
    return isinstance(table, dict) and any(name[:1].isupper() for name in table)


def _group_name(root: str) -> str:
    return (paths.name(root) == "skills" and paths.name(paths.parent(root))) or paths.name(root)
