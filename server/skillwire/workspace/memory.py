"""Changes laid over a tree without touching it: how fixes are tried before anything is written."""

from collections.abc import Iterable, Mapping

from skillwire.project.host import EntryKind, Tree, Unreadable
from skillwire.text import paths
from skillwire.text.edits import Change, CreateFile, Edit, MakeExecutable, apply_edits
from skillwire.text.source import Source


class MemoryTree:
    """Files in memory, over `base` or over nothing."""

    def __init__(self, base: Tree | None = None) -> None:
        self.base = base
        self.files: dict[str, Source] = {}
        self.executable: set[str] = set()
        self.moves: list[tuple[str, str]] = []

    def write(self, path: str, text: str, executable: bool = False) -> None:
        self.files[path] = Source(path, text)
        if executable:
            self.executable.add(path)

    def origin(self, path: str) -> str | None:
        """Where in `base` the file now at `path` lies. None if what lay there has moved away."""
        for old, new in reversed(self.moves):
            if paths.is_within(path, new):
                path = old + path[len(new) :]
            elif paths.is_within(path, old):
                return None
        return path

    def apply(self, changes: Iterable[Change]) -> None:
        """Applies one compatible set of changes: edits first, moves last."""
        edits: dict[str, list[Edit]] = {}
        moves = []
        for change in changes:
            if isinstance(change, Edit):
                edits.setdefault(change.path, []).append(change)
            elif isinstance(change, CreateFile):
                if self.read(change.path) is None:
                    self.write(*change)
            elif isinstance(change, MakeExecutable):
                self.executable.add(change.path)
            else:
                moves.append(change)
        for path, found in edits.items():
            if isinstance(source := self.read(path), Source):
                self.write(path, apply_edits(source.text, found, source.newline))
        for old, new in moves:
            if paths.name(new) not in self._entries(paths.parent(new)):
                self._move(old, new)

    def _move(self, old: str, new: str) -> None:
        def moved(path: str) -> str:
            return new + path[len(old) :] if paths.is_within(path, old) else path

        self.files = {moved(path): Source(moved(path), source.text) for path, source in self.files.items()}
        self.executable = set(map(moved, self.executable))
        self.moves.append((old, new))

    def read(self, path: str) -> Source | Unreadable | None:
        if path in self.files:
            return self.files[path]
        origin = self.origin(path)
        found = self.base.read(origin) if self.base and origin else None
        if isinstance(found, Source) and origin != path:
            self.write(path, found.text)
            return self.files[path]
        return found

    def _entries(self, folder: str) -> Mapping[str, EntryKind]:
        found = self.listing(folder)
        return {} if found is None or isinstance(found, Unreadable) else found

    def listing(self, folder: str) -> Mapping[str, EntryKind] | Unreadable | None:
        origin = self.origin(folder)
        below = self.base.listing(origin) if self.base and origin else None
        if isinstance(below, Unreadable):
            return below
        entries = {name: kind for name, kind in (below or {}).items() if self.origin(paths.child(folder, name))}
        prefix = paths.child(folder, "")
        arrivals = [new for _, new in self.moves if self.base and self.origin(new)]
        for path in (*self.files, *arrivals):
            if path.startswith(prefix):
                name, slash, _ = path[len(prefix) :].partition("/")
                entries[name] = "folder" if slash or self.read(path) is None else "file"
        return dict(sorted(entries.items())) if entries or below is not None else None

    def is_executable(self, path: str) -> bool | None:
        origin = self.origin(path)
        return path in self.executable or (self.base.is_executable(origin) if self.base and origin else False)

    def real_path(self, path: str) -> str:
        return self.base.real_path(path) if self.base else path
