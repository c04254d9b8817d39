"""What the pure core needs from outside."""

from collections.abc import Mapping
from typing import Any, Literal, Protocol

from skillwire.text.records import NamedTuple
from skillwire.text.source import Source

EntryKind = Literal["file", "folder", "other"]
"""Links are followed. A pipe, a device and a link that leads nowhere are `other`."""


class Unreadable(NamedTuple):
    reason: str
    is_past_limit: bool = False
    """It was read, and a parser refused it."""


class Tree(Protocol):
    """The user's files."""

    def read(self, path: str) -> Source | Unreadable | None:
        """None if there is no such file."""

    def listing(self, folder: str) -> Mapping[str, EntryKind] | Unreadable | None:
        """A folder's entries in name order. None if there is no such folder."""

    def is_executable(self, path: str) -> bool | None:
        """None where the disk has no run bit."""

    def real_path(self, path: str) -> str:
        """The path with every link resolved."""


class Matcher(Protocol):
    def search(self, pattern: str, text: str, flags: str = "") -> bool | None:
        """Tests a user's JavaScript pattern. None if it does not compile, or had to be stopped."""


class RuntimeFacts(Protocol):
    def __call__(self, name: str) -> Any:
        """The parsed content of `schemas/<name>.json`."""

    def __hash__(self) -> int:
        """Tables built from the facts are cached on this."""
