"""Each plugin's audit, kept between runs.

An entry lists every input that the result rests on, with a digest of their content, and is used only while all of
them are the same.
"""

import os
import sys
from collections.abc import Iterable
from itertools import starmap
from typing import Any

import skillwire
from skillwire.project.database import Holders, Input, Project
from skillwire.project.model import Plugin
from skillwire.report.audit_result import Audit, Located, Note, Standing
from skillwire.text import paths
from skillwire.text.source import Source
from skillwire.workspace import runtime_facts
from skillwire.workspace.cache_file import CacheFile, cache_folder, digest
from skillwire.workspace.disk import DiskTree

__all__ = ["Cache", "cache_folder"]

_HOLDERS = "holders"
_RELATED = Located._fields.index("related")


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
    return digest(repr(stamps))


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
    def __init__(self, project: Project, tree: DiskTree | None = None) -> None:
        """Given the project's own `tree`, it checks an entry without decoding the files."""
        self._digest_file = tree.digest if tree else self._digest_text
        self._project = project
        plugins, folders, _ = project.layout
        self._subjects = {plugin: repr(plugin) for plugin in plugins}
        self._digests: dict[int, tuple[object, str]] = {}
        self._file = CacheFile(repr((folders or plugins[:1], sorted(project.targets))), _build())

    def load(self, plugin: Plugin) -> Audit | None:
        stored = self._read(self._subjects[plugin])
        if stored is None:
            return None
        findings, files, skipped, plugins = stored
        for row in findings:
            row[_RELATED] = tuple(map(Note._make, row[_RELATED])) if row[_RELATED] else ()
        located, reasons = tuple(map(Located._make, findings)), tuple(map(tuple, skipped))
        return Audit(located, tuple(files), reasons, (), tuple(map(Standing._make, plugins)))

    def store(self, plugin: Plugin, audit: Audit, inputs: dict[Input, Any]) -> None:
        self.add(plugin, audit, inputs)
        self.save()

    def add(self, plugin: Plugin, audit: Audit, inputs: dict[Input, Any]) -> None:
        """The entry reaches the disk at the next `save`."""
        result = audit.findings, audit.files, audit.skipped, audit.plugins
        self._write(self._subjects[plugin], result, plugin.root, inputs)

    def load_holders(self) -> Holders | None:
        """Entries rest on this index, so checking them would otherwise mean listing every plugin's components."""
        stored, plugins = self._read(_HOLDERS), self._project.layout.plugins
        return stored and {name: tuple(map(plugins.__getitem__, places)) for name, places in stored.items()}

    def add_holders(self, holders: Holders, inputs: dict[Input, Any]) -> None:
        places = {plugin: place for place, plugin in enumerate(self._project.layout.plugins)}
        result = {name: [*map(places.get, plugins)] for name, plugins in holders.items()}
        self._write(_HOLDERS, result, "/", inputs)

    def save(self) -> None:
        self._file.save([_HOLDERS, *self._subjects.values()])

    def _digest_text(self, path: str) -> str | None:
        source = self._project.fetch("peek", path)
        return digest(source.text) if type(source) is Source else None

    def _signature(self, files: Iterable[str], values: Iterable[object]) -> str:
        """One digest for the content of some files and the values of the other inputs."""
        others = [self._shared(each) if type(each) is tuple else each for each in values]
        return digest(repr((others, [*map(self._digest_file, files)])))

    def _shared(self, value: tuple[object, ...]) -> str:
        """The digest of a list that many entries rest on. The list is kept, so that its id stays its own."""
        if id(value) not in self._digests:
            self._digests[id(value)] = value, digest(repr(value))
        return self._digests[id(value)][1]

    def _read(self, subject: str) -> Any:
        """An entry's result, if all that it rests on is the same. Else None."""
        entry = self._file.get(subject)
        if entry is None:
            return None
        files, others, signature, result = entry
        is_current = self._signature(files, starmap(self._project.fetch, others)) == signature
        return result if is_current and self._project.refused.isdisjoint(files) else None

    def _write(self, subject: str, result: object, root: str, inputs: dict[Input, Any]) -> None:
        files, others = _grounds(root, inputs)
        values = [inputs[key] if key in inputs else self._project.fetch(*key) for key in others]
        self._file.put(subject, (files, others, self._signature(files, values), result))
