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
from skillwire.project.database import Input, Project
from skillwire.project.model import Plugin
from skillwire.report.audit_result import Audit, Located, Note, Standing
from skillwire.text import paths
from skillwire.text.source import Source
from skillwire.workspace import runtime_facts
from skillwire.workspace.disk import DiskTree

_KEPT_SECONDS = 30 * 24 * 3600
_SUFFIX = ".audit"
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


def _grounds(plugin: Plugin, inputs: dict[Input, Any]) -> tuple[list[str], list[Input]]:
    """The files that were read, and the other inputs. Within the plugin, a folder's listing stands for its entries."""
    files: dict[str, None] = {}
    others: dict[Input, None] = {}
    inside = paths.child(plugin.root, "")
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

    def _file(self, plugin: Plugin) -> str:
        name = _digest(repr((plugin.root, plugin.kind, plugin.name, sorted(self._project.targets))))
        return f"{self._folder}{os.sep}{name}{_SUFFIX}"

    def _checksum(self, plugin: Plugin, data: bytes) -> bytes:
        return sha256(f"{self._build}{plugin!a}".encode() + data).hexdigest().encode()

    def _signature(self, files: Iterable[str], values: Iterable[object]) -> str:
        """One digest for the content of some files and the values of the other inputs."""
        plugins = self._project.layout.plugins
        others = [self._plugins if each is plugins else each for each in values]
        return _digest(repr((others, [*map(self._tree.digest, files)])))

    def load(self, plugin: Plugin) -> Audit | None:
        try:
            with open(self._file(plugin), "rb", buffering=0, opener=_without_waiting) as file:
                checksum, _, data = file.readall().partition(b"\n")
            if checksum != self._checksum(plugin, data):
                return None
            read, inputs, signature, findings, files, skipped, plugins = json.loads(data.decode())
        except (OSError, ValueError):
            return None
        project = self._project
        if self._signature(read, starmap(project.fetch, inputs)) != signature or not project.refused.isdisjoint(read):
            return None
        for row in findings:
            row[_RELATED] = tuple(map(Note._make, row[_RELATED])) if row[_RELATED] else ()
        located, reasons = tuple(map(Located._make, findings)), tuple(map(tuple, skipped))
        return Audit(located, tuple(files), reasons, (), tuple(map(Standing._make, plugins)))

    def store(self, plugin: Plugin, audit: Audit, inputs: dict[Input, Any]) -> None:
        read, others = _grounds(plugin, inputs)
        values = [inputs[key] if key in inputs else self._project.fetch(*key) for key in others]
        entry = (read, others, self._signature(read, values), audit.findings, audit.files, audit.skipped, audit.plugins)
        data = json.dumps(entry, check_circular=False).encode()
        with suppress(OSError):
            self._tidy()
            with open(self._file(plugin), "wb", buffering=0, opener=_without_waiting) as file:
                file.write(b"%s\n%s" % (self._checksum(plugin, data), data))

    def _tidy(self) -> None:
        """Once a run: makes the folder, and drops entries that have not been written for a month."""
        if not self._is_tidy:
            self._is_tidy = True
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            for entry in os.scandir(self._folder):
                if entry.name.endswith(_SUFFIX) and entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    os.unlink(entry.path)
