"""The path patterns of the configuration."""

from fnmatch import fnmatchcase
from functools import lru_cache


def matches_path(pattern: str, relative: str) -> bool:
    """Whether the pattern names the path or a folder above it.

    `*`, `?` and `[…]` stay within one name, and `**` spans folders. A pattern without a `/` matches at any depth.
    """
    return names_left(pattern, relative) is not None


def names_left(pattern: str, relative: str) -> int | None:
    """How many of the path's names lie below the deepest place that the pattern names. None if it names none."""
    parts, literal = _parsed(pattern)
    if literal not in relative:
        return None
    names = relative.split("/")
    reached = {0}
    for part in parts:
        if part == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {index + 1 for index in reached if index < len(names) and fnmatchcase(names[index], part)}
        if not reached:
            return None
    return len(names) - max(reached)


@lru_cache(maxsize=1024)
def _parsed(pattern: str) -> tuple[tuple[str, ...], str]:
    """The pattern's names, and the longest text that every path which it matches must hold."""
    pattern = pattern.replace("\\", "/").rstrip("/")
    parts = [part for part in pattern.split("/") if part not in ("", ".")]
    literals = (piece for part in parts for piece in part.partition("[")[0].replace("?", "*").split("*"))
    literal = max(literals, key=len, default="")
    return ("**", *parts) if "/" not in pattern and parts else tuple(parts), literal


def literal_pattern(relative: str) -> str:
    """The pattern that names this path alone."""
    escaped = "".join(f"[{character}]" if character in "*?[" else character for character in relative)
    return escaped if "/" in escaped else f"./{escaped}"
