"""The file that holds one workspace's cache.

Each entry is a line of JSON behind a checksum, so one that is torn by a concurrent write, or wrong in any other way, is
a miss. They share a file since creating one costs more than filling it.
"""

import json
import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from typing import Any

_KEPT_SECONDS = 30 * 24 * 3600
_SUFFIX = ".audit"
_WIDTH = 32


def cache_folder() -> str:
    if chosen := os.environ.get("SKILLWIRE_CACHE_DIR"):
        return chosen
    default = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser(default)
    return os.path.join(base, "skillwire")


def _without_waiting(path: str, flags: int) -> int:
    """A pipe or a link in the file's place is a miss."""
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0), 0o600)


def digest(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:_WIDTH]


class CacheFile:
    def __init__(self, name: str, build: str) -> None:
        """Entries that another build wrote are misses."""
        self._path = os.path.join(cache_folder(), digest(name) + _SUFFIX)
        self._salt = digest(name + build).encode()
        self._lines: dict[bytes, bytes] = {}
        self._is_changed = False
        with suppress(OSError), open(self._path, "rb", opener=_without_waiting) as file:
            self._lines = {line[:_WIDTH]: line for line in (file.read() or b"").split(b"\n")}

    def _line(self, key: bytes, data: bytes) -> bytes:
        return b"%s %s %s" % (key, sha256(self._salt + key + data).hexdigest()[:_WIDTH].encode(), data)

    def get(self, subject: str) -> Any:
        """None for a miss."""
        key = digest(subject).encode()
        line = self._lines.get(key, b"")
        data = line[2 * _WIDTH + 2 :]
        with suppress(ValueError):
            return json.loads(data.decode()) if data and line == self._line(key, data) else None
        return None

    def put(self, subject: str, value: object) -> None:
        key = digest(subject).encode()
        self._lines[key] = self._line(key, json.dumps(value, check_circular=False, separators=(",", ":")).encode())
        self._is_changed = True

    def save(self, subjects: Iterable[str]) -> None:
        """If anything was put, writes the entries of these subjects, and drops files not written for a month."""
        if not self._is_changed:
            return
        lines = filter(None, (self._lines.get(digest(subject).encode()) for subject in subjects))
        folder = os.path.dirname(self._path)
        with suppress(OSError):
            os.makedirs(folder, mode=0o700, exist_ok=True)
            with open(self._path, "wb", opener=_without_waiting) as file:
                file.write(b"\n".join(lines))
            for entry in os.scandir(folder):
                if entry.name.endswith(_SUFFIX) and entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    os.unlink(entry.path)
