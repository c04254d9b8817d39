"""Paths as the core sees them: absolute, normalised and with `/`, also on Windows (`C:/work/x`)."""

import posixpath
from collections.abc import Iterator
from functools import lru_cache


@lru_cache(maxsize=1024)
def parent(path: str) -> str:
    """The folder above. A root is its own parent."""
    head = path.rpartition("/")[0]
    return head if "/" in head else head + "/"


def ancestors(path: str) -> Iterator[str]:
    """The path itself, then each folder above it."""
    yield path
    while path != (path := parent(path)):
        yield path


def name(path: str) -> str:
    return path.rpartition("/")[2]


def suffix(path: str) -> str:
    """The extension in lower case, with its dot, or an empty string."""
    dot = path.rfind(".")
    return path[dot:].lower() if dot > path.rfind("/") + 1 else ""


def child(folder: str, entry: str) -> str:
    """A faster `join` for a name or a clean relative path."""
    return folder + entry if folder.endswith("/") else f"{folder}/{entry}"


def join(folder: str, relative: str) -> str:
    """Resolves `relative`, which may hold `.` and `..`, against `folder`."""
    return posixpath.normpath(child(folder, relative))


def is_within(path: str, folder: str) -> bool:
    return path.startswith(folder) and (path == folder or path[len(folder)] == "/" or folder.endswith("/"))


def relative(path: str, folder: str) -> str:
    """`path` as seen from `folder`; unchanged if it is on another drive."""
    if path == folder:
        return "."
    prefix = child(folder, "")
    if path.startswith(prefix):
        return path[len(prefix) :]
    if parent(folder) == folder:
        return path
    rest = relative(path, parent(folder))
    return path if rest == path else posixpath.normpath("../" + rest)


def longest_literal(pattern: str) -> str:
    """The longest piece between a pattern's `*`s, which every text that spells such a path holds."""
    return max(pattern.split("*"), key=len)
