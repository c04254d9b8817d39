"""The user's tree on disk, with unsaved buffers laid over it."""

import errno
import os
import stat
from collections.abc import Iterable
from hashlib import sha256
from operator import attrgetter

from skillwire.project.host import EntryKind, Unreadable
from skillwire.text import paths
from skillwire.text.limits import MAX_FILE_BYTES
from skillwire.text.lines import BOM
from skillwire.text.source import Source

Stamp = tuple[int, int, int, int]
_ABSENT = (errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG)
_READ = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_TEXT_PER_NUL = 500
"""A script may hold a NUL in a pattern. UTF-16 and binary files have them far more thickly."""
_NAME = attrgetter("name")
_TOO_LARGE = Unreadable(f"larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")


def core_path(path: str | os.PathLike[str]) -> str:
    """A path of this system in the form that the core uses."""
    absolute = os.path.abspath(path).replace(os.sep, "/")
    return absolute[0].upper() + absolute[1:] if absolute[1:2] == ":" else absolute


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _stamp_of(path: str) -> Stamp | None:
    """Changes whenever the file does."""
    try:
        return _stamp(os.stat(path))
    except (OSError, ValueError):
        return None


def decode(path: str, data: bytes) -> Source | Unreadable:
    """Bytes that are not UTF-8 become lone surrogates, so that writing the text back restores them."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return Unreadable("saved as UTF-16; save it as UTF-8")
    if b"\0" in data:
        if path.endswith(".py"):
            return Unreadable("it holds NUL bytes, so Python refuses to run it; save it as UTF-8 text")
        if data.count(b"\0") * _TEXT_PER_NUL > len(data):
            return Unreadable("binary, or UTF-16 without a byte order mark: it holds NUL bytes")
    return Source(path, data.decode("utf-8", "surrogateescape"))


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _read(path: str, size: int) -> bytes:
    descriptor = os.open(path, _READ)
    try:
        data = os.read(descriptor, size + 1)
        while len(data) != size and len(data) <= MAX_FILE_BYTES and (more := os.read(descriptor, MAX_FILE_BYTES)):
            data += more
        return data
    finally:
        os.close(descriptor)


def _cause(error: OSError) -> Unreadable:
    return Unreadable(
        "a loop of symbolic links" if error.errno == errno.ELOOP else (error.strerror or str(error)).lower()
    )


class DiskTree:
    """Reads each file and folder once, until told that the disk has changed."""

    def __init__(self) -> None:
        self._sources: dict[str, Source | Unreadable | None] = {}
        self._listings: dict[str, dict[str, EntryKind] | Unreadable | None] = {}
        self._buffers: dict[str, Source] = {}
        self._shown_boms: set[str] = set()
        self._real: dict[str, str] = {}
        self._stamps: dict[str, Stamp | None] = {}
        self._digests: dict[str, str | None] = {}
        self._links: set[str] = set()

    def read(self, path: str) -> Source | Unreadable | None:
        if buffer := self._buffers.get(path):
            return _TOO_LARGE if len(buffer.text) > MAX_FILE_BYTES else buffer
        if path not in self._sources:
            self._sources[path] = self._load(path)
        return self._sources[path]

    def listing(self, folder: str) -> dict[str, EntryKind] | Unreadable | None:
        if folder not in self._listings:
            entries = self._scan(folder)
            self._listings[folder] = self._with_buffers(folder, entries) if self._buffers else entries
        return self._listings[folder]

    def digest(self, path: str) -> str | None:
        """Of the saved bytes that `read` last saw, or else of the present ones. None if there are none to be had."""
        if path not in self._digests:
            self._bytes(path)
        return self._digests[path]

    def is_executable(self, path: str) -> bool | None:
        try:
            return None if os.name == "nt" else bool(os.stat(path).st_mode & stat.S_IXUSR)
        except (OSError, ValueError):
            return None

    def real_path(self, path: str) -> str:
        real = self._real.get(path)
        if real is None:
            above, _, name = path.rpartition("/")
            if name and above in self._listings and path not in self._links:
                real = paths.child(self._real.get(above) or self.real_path(above), name)
            else:
                real = path if "\0" in path else core_path(os.path.realpath(path))
            self._real[path] = real
        return real

    def set_buffer(self, path: str, text: str | None) -> None:
        """Lays an editor's text over a file, or with None takes it off again."""
        known = self.read(path)
        if text is None:
            self._buffers.pop(path, None)
            self._shown_boms.discard(path)
            return
        saved = self._sources.get(path)
        if text.startswith(BOM):
            self._shown_boms.add(path)
        elif isinstance(saved, Source) and saved.text.startswith(BOM) and path not in self._shown_boms:
            text = BOM + text  # most editors hide the mark and write it back on saving
        self._buffers[path] = known if isinstance(known, Source) and known.text == text else Source(path, text)

    def shows_bom(self, path: str) -> bool:
        """Whether the editor holds the file's byte order mark in its buffer."""
        return path in self._shown_boms

    def rescan(self, changed: Iterable[str] | None = None) -> None:
        """Notices what has changed on disk at or below the given paths, or anywhere.

        The files in the folders above them are looked at too, since a `.gitignore` or a configuration file there may
        lie beyond what an editor watches. A file whose text is the same keeps its facts.
        """
        named = set(changed or ())
        below = ("",) if changed is None else tuple(paths.child(path, "") for path in named)
        stale = {folder for path in named for folder in paths.ancestors(path)}
        self._listings = {
            folder: entries
            for folder, entries in self._listings.items()
            if not (folder in stale or folder.startswith(below))
        }
        self._real.clear()
        for path, before in self._sources.items():
            is_near = path.startswith(below) or path.rpartition("/")[0] in stale
            if path in named or path in self._links or (is_near and self._is_stale(path)):
                after = self._load(path)
                if not (isinstance(before, Source) and isinstance(after, Source) and before.text == after.text):
                    self._sources[path] = after
        for path in self._buffers.keys() - self._shown_boms:  # a hidden mark comes and goes with the saved file
            self.set_buffer(path, self._buffers[path].text.removeprefix(BOM))

    def _is_stale(self, path: str) -> bool:
        return _stamp_of(path) != self._stamps.get(path)

    def retain(self, used: Iterable[str]) -> None:
        """Frees the text and the facts of every other file."""
        kept = {*used, *self._buffers}
        self._sources = {path: source for path, source in self._sources.items() if path in kept}
        self._stamps = {path: stamp for path, stamp in self._stamps.items() if path in kept}
        self._digests = {path: digest for path, digest in self._digests.items() if path in kept}

    def _load(self, path: str) -> Source | Unreadable | None:
        data = self._bytes(path)
        return decode(path, data) if isinstance(data, bytes) else data

    def _bytes(self, path: str) -> bytes | Unreadable | None:
        self._stamps[path] = self._digests[path] = None
        try:
            status = os.stat(path)
            self._stamps[path] = _stamp(status)
            if stat.S_ISDIR(status.st_mode):
                return None
            if not stat.S_ISREG(status.st_mode):
                return Unreadable("a pipe, socket or device, not a regular file")
            if status.st_size > MAX_FILE_BYTES:
                return _TOO_LARGE
            data = _read(path, status.st_size)
            self._digests[path] = sha256(data).hexdigest()
            return data
        except OSError as error:
            if error.errno not in _ABSENT:
                return _cause(error)
            return Unreadable("a symbolic link that leads nowhere") if os.path.islink(path) else None
        except ValueError:  # a NUL in a path that a plugin spelt
            return None

    def _scan(self, folder: str) -> dict[str, EntryKind] | Unreadable | None:
        found: dict[str, EntryKind] = {}
        try:
            with os.scandir(folder) as entries:
                for entry in sorted(entries, key=_NAME):
                    if entry.is_symlink():
                        self._links.add(paths.child(folder, entry.name))
                    try:
                        found[entry.name] = "file" if entry.is_file() else "folder" if entry.is_dir() else "other"
                    except OSError:
                        found[entry.name] = "other"
        except OSError as error:
            return None if error.errno in _ABSENT else _cause(error)
        except ValueError:
            return None
        return found

    def _with_buffers(
        self, folder: str, entries: dict[str, EntryKind] | Unreadable | None
    ) -> dict[str, EntryKind] | Unreadable | None:
        """Adds the files that so far exist only in the editor."""
        if isinstance(entries, Unreadable):
            return entries
        prefix = paths.child(folder, "")
        below = (path[len(prefix) :].partition("/") for path in self._buffers if path.startswith(prefix))
        unsaved: dict[str, EntryKind] = {name: "folder" if slash else "file" for name, slash, _ in below}
        return dict(sorted((unsaved | (entries or {})).items())) if unsaved else entries
