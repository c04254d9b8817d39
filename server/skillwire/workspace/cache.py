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
from skillwire.text.source import Source, per_file
from skillwire.workspace import runtime_facts

_KEPT_SECONDS = 30 * 24 * 3600
_SUFFIX = ".audit"


def cache_folder() -> str:
    if chosen := os.environ.get("SKILLWIRE_CACHE_DIR"):
        return chosen
    default = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser(default)
    return os.path.join(base, "skillwire")


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


@per_file
def _content(source: Source) -> str:
    return _digest(source.text)


def _build() -> str:
    """Changes with skillwire's own code and data, with Python, and when a library is installed or removed."""
    stamps: list[object] = [sys.version]
    pending = [*skillwire.__path__, runtime_facts.FOLDER]
    while pending:
        for entry in os.scandir(pending.pop()):
            if entry.name.endswith((".py", ".json")):
                stamps.append((entry.path, entry.stat().st_mtime_ns, entry.stat().st_size))
            elif entry.name != "__pycache__" and entry.is_dir():
                pending.append(entry.path)
    stamps += [os.stat(path).st_mtime_ns for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]
    return _digest(repr(stamps))


class Cache:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._folder = cache_folder()
        self._build = _build()
        self._plugins = _digest(repr(project.plugins))
        self._is_tidy = False

    def _file(self, plugin: Plugin) -> str:
        name = _digest(repr((plugin.root, plugin.kind, plugin.name, sorted(self._project.targets))))
        return os.path.join(self._folder, name + _SUFFIX)

    def _signature(self, values: Iterable[object]) -> str:
        """One digest for the values of all the inputs."""
        plugins = self._project.layout.plugins
        parts = [
            _content(each) if type(each) is Source else self._plugins if each is plugins else each for each in values
        ]
        return _digest(repr(parts))

    def load(self, plugin: Plugin) -> Audit | None:
        try:
            with open(self._file(plugin), encoding="ascii") as file:
                checksum, _, text = file.read().partition("\n")
            if checksum != _digest(self._build + repr(plugin) + text):
                return None
            inputs, signature, findings, files, skipped, plugins = json.loads(text)
        except (OSError, ValueError):
            return None
        if self._signature(starmap(self._project.fetch, inputs)) != signature:
            return None
        located = (Located._make([*row[:11], tuple(map(Note._make, row[11])), *row[12:]]) for row in findings)
        reasons = tuple((path, reason) for path, reason in skipped)
        return Audit(tuple(located), tuple(files), reasons, (), tuple(map(Standing._make, plugins)))

    def store(self, plugin: Plugin, audit: Audit, inputs: dict[Input, Any]) -> None:
        entry = (
            list(inputs),
            self._signature(inputs.values()),
            audit.findings,
            audit.files,
            audit.skipped,
            audit.plugins,
        )
        text = json.dumps(entry, check_circular=False)
        with suppress(OSError):
            self._tidy()
            with open(self._file(plugin), "wb", buffering=0) as file:
                file.write(f"{_digest(self._build + repr(plugin) + text)}\n{text}".encode())

    def _tidy(self) -> None:
        """Once a run: makes the folder, and drops entries that have not been written for a month."""
        if not self._is_tidy:
            self._is_tidy = True
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            for entry in os.scandir(self._folder):
                if entry.name.endswith(_SUFFIX) and entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    os.unlink(entry.path)
