"""Each plugin's audit, kept between runs.

An entry lists every input that the result rests on, with a digest of their content, and is used only while all of
them are the same. It is JSON behind a checksum, so one that is torn by a concurrent write, or wrong in any other
way, is a miss.
"""

import json
import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from itertools import starmap
from typing import Any

import skillwire
from skillwire.project.database import Holders, Input, Project
from skillwire.project.model import Plugin
from skillwire.report.audit_result import Audit, Located, Note, Standing
from skillwire.text import paths
from skillwire.text.source import Source
from skillwire.workspace import runtime_facts
from skillwire.workspace.disk import DiskTree

_KEPT_SECONDS = 30 * 24 * 3600
_SUFFIX = ".audit"
_HOLDERS = "holders"
_RELATED = Located._fields.index("related")


def cache_folder() -> str:
    if chosen := os.environ.get("SKILLWIRE_CACHE_DIR"):
        return chosen
    default = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser(default)
    return os.path.join(base, "skillwire")


def _without_waiting(path: str, flags: int) -> int:
    """A pipe or a link in an entry's place is a miss."""
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0), 0o600)


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def _build() -> str:
    """Changes with skillwire's own code and data, with Python, and when a library is installed or removed."""
    stamps: list[object] = [sys.version, *skillwire.__path__]
    pending = [*skillwire.__path__, runtime_facts.FOLDER]
    while pending:
        for entry in os.scandir(pending.pop()):
            if entry.name.endswith((".py", ".json")):
                status = entry.stat()
                stamps += (entry.name, status.st_mtime_ns, status.st_size)
            elif entry.name != "__pycache__" and entry.is_dir():
                pending.append(entry.path)
    stamps += [os.stat(path).st_mtime_ns for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]
    return _digest(repr(stamps))


def _grounds(root: str, inputs: dict[Input, Any]) -> tuple[list[str], list[Input]]:
    """The files that were read, and the other inputs. Below `root`, a folder's listing stands for its entries."""
    files: dict[str, None] = {}
    others: dict[Input, None] = {}
    inside = paths.child(root, "")
    for key, value in inputs.items():
        kind, path = key
        if type(value) is Source:
            files[path] = None
        elif kind == "kind" and path.startswith(inside):
            others["listing", paths.parent(path)] = None
        else:
            others[key] = None
    return list(files), list(others)


class Cache:
    def __init__(self, tree: DiskTree, project: Project) -> None:
        self._tree = tree
        self._project = project
        self._folder = cache_folder()
        self._build = _build()
        self._plugins = _digest(repr(project.plugins))
        self._is_tidy = False

    def load(self, plugin: Plugin) -> Audit | None:
        stored = self._read(self._name(plugin), ascii(plugin))
        if stored is None:
            return None
        findings, files, skipped, plugins = stored
        for row in findings:
            row[_RELATED] = tuple(map(Note._make, row[_RELATED])) if row[_RELATED] else ()
        located, reasons = tuple(map(Located._make, findings)), tuple(map(tuple, skipped))
        return Audit(located, tuple(files), reasons, (), tuple(map(Standing._make, plugins)))

    def store(self, plugin: Plugin, audit: Audit, inputs: dict[Input, Any]) -> None:
        result = audit.findings, audit.files, audit.skipped, audit.plugins
        self._write(self._name(plugin), ascii(plugin), result, plugin.root, inputs)

    def load_holders(self) -> Holders | None:
        """Entries rest on this index, so checking them would otherwise mean listing every plugin's components."""
        stored, plugins = self._read(self._plugins, _HOLDERS), self._project.layout.plugins
        return stored and {name: tuple(map(plugins.__getitem__, places)) for name, places in stored.items()}

    def store_holders(self, holders: Holders, inputs: dict[Input, Any]) -> None:
        places = {plugin: place for place, plugin in enumerate(self._project.layout.plugins)}
        result = {name: [*map(places.get, plugins)] for name, plugins in holders.items()}
        self._write(self._plugins, _HOLDERS, result, "/", inputs)

    def _name(self, plugin: Plugin) -> str:
        return _digest(repr((plugin.root, plugin.kind, plugin.name, sorted(self._project.targets))))

    def _checksum(self, subject: str, data: bytes) -> bytes:
        return sha256(f"{self._build}{subject}".encode() + data).hexdigest().encode()

    def _signature(self, files: Iterable[str], values: Iterable[object]) -> str:
        """One digest for the content of some files and the values of the other inputs."""
        plugins = self._project.layout.plugins
        others = [self._plugins if each is plugins else each for each in values]
        return _digest(repr((others, [*map(self._tree.digest, files)])))

    def _read(self, name: str, subject: str) -> Any:
        """An entry's result, if it is whole and all that it rests on is the same. Else None."""
        try:
            with open(f"{self._folder}/{name}{_SUFFIX}", "rb", buffering=0, opener=_without_waiting) as file:
                checksum, _, data = (file.readall() or b"").partition(b"\n")
            if checksum != self._checksum(subject, data):
                return None
            files, others, signature, result = json.loads(data.decode())
        except (OSError, ValueError):
            return None
        is_current = self._signature(files, starmap(self._project.fetch, others)) == signature
        return result if is_current and self._project.refused.isdisjoint(files) else None

    def _write(self, name: str, subject: str, result: object, root: str, inputs: dict[Input, Any]) -> None:
        files, others = _grounds(root, inputs)
        values = [inputs[key] if key in inputs else self._project.fetch(*key) for key in others]
        data = json.dumps((files, others, self._signature(files, values), result), check_circular=False).encode()
        with suppress(OSError):
            self._tidy()
            with open(f"{self._folder}/{name}{_SUFFIX}", "wb", buffering=0, opener=_without_waiting) as file:
                file.write(b"%s\n%s" % (self._checksum(subject, data), data))

    def _tidy(self) -> None:
        """Once a run: makes the folder, and drops entries that have not been written for a month."""
        if not self._is_tidy:
            self._is_tidy = True
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            for entry in os.scandir(self._folder):
                if entry.name.endswith(_SUFFIX) and entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    os.unlink(entry.path)
