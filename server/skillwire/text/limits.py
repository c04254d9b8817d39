"""How much input is read. Each limit is far above real use; past it a file is refused by name. See `docs/limits.md`."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")

MAX_FILE_BYTES = 4 * 1024 * 1024
MAX_LINE_BYTES = 24 * 1024 * 1024
"""One line of a transcript or of an eval result, which have no limit on their size."""
MAX_NESTING = 100
MAX_NODES = 200_000
"""Values in one JSON or YAML document, with aliases expanded."""
MAX_FOLDER_DEPTH = 64
MAX_FINDINGS = 10_000
"""Of one rule in one file. Those up to the limit are reported."""
MAX_FILE_NAMES = 20_000
"""Mentions of data files, documents and scripts in one Markdown file."""
MAX_REFERENCES = 50_000
"""Mentions of skills, commands and agents in one Markdown file. Its links and paths have the same limit."""
MAX_HEADER_KEYS = 20_000
"""Of a header that is read line by line, as one with a fault is."""
MAX_HOOKS = 1_000
"""Handlers in one file."""
MAX_COMMAND_LENGTH = 65_536
"""Of a hook's command."""
MAX_PIPELINE = 1_000
"""Commands in one shell pipeline. The grammar needs time and memory by the square of their number."""
MAX_SHELL_READS = 100_000
"""Times that the shell grammar asks for text. In a here-document it reads a line again for each `$` on it."""

MAX_SCRIPT_LENGTH = 400_000
"""A longer script is a bundle. Like a compiled program it is not refused: what it does is undecided."""
MAX_PATTERN_LENGTH = 4096
"""A longer regular expression is not judged."""


class LimitError(Exception):
    """A file is past a limit. `Project` then treats it as unreadable, so it is named and the rest is checked."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason


def too_many(path: str, things: str, limit: int) -> LimitError:
    return LimitError(path, f"more {things} than the limit of {limit:,}")


def at_most(limit: int, items: Iterable[_Item], path: str, things: str) -> list[_Item]:
    """All the items. If they are too many, the file is refused before the rest are sought."""
    found = list(islice(items, limit + 1))
    if len(found) > limit:
        raise too_many(path, things, limit)
    return found
