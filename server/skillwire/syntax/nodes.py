"""The positioned tree that JSON and YAML both parse to.

Every node answers every accessor, so a caller can probe user data without checking its kind first.
"""

from collections.abc import Collection
from typing import Any

from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span


class Node:
    __slots__ = ("span",)
    span: Span

    @property
    def string(self) -> str | None:
        """The value, if this is a string."""
        return None

    @property
    def items(self) -> tuple["Node", ...]:
        """The elements, if this is a list."""
        return ()

    @property
    def pairs(self) -> tuple["Pair", ...]:
        """The entries as written, duplicates included, if this is a mapping."""
        return ()

    @property
    def pairs_in_force(self) -> Collection["Pair"]:
        """The entries without those that a later duplicate replaces."""
        return ()

    def pair(self, key: str) -> "Pair | None":
        """The entry for `key`. The last of duplicates wins."""
        return None

    def get(self, key: str) -> "Node | None":
        return None

    def text(self, key: str) -> str | None:
        """The value of `key`, if it is a string."""
        pair = self.pair(key)
        return pair.value.string if pair else None

    def one_or_many(self) -> tuple["Node", ...]:
        """The elements of a list, or else this node alone."""
        return (self,)

    def plain(self) -> Any:
        """The value in JSON types."""
        raise NotImplementedError


class Scalar(Node):
    """`span` includes any quotes. `style` is the opening quote, `|`, `>`, or empty for a plain value."""

    __slots__ = ("style", "value")

    def __init__(self, span: Span, value: str | float | bool | None, style: str = "") -> None:
        self.span = span
        self.value = value
        self.style = style

    @property
    def string(self) -> str | None:
        return self.value if isinstance(self.value, str) else None

    @property
    def inner(self) -> Span:
        """The span without quotes."""
        path, start, end = self.span
        return Span(path, start + 1, max(end - 1, start + 1)) if self.style in ('"', "'") else self.span

    def plain(self) -> Any:
        return self.value


class Pair(NamedTuple):
    key: Scalar
    value: Node

    @property
    def name(self) -> str:
        return str(self.key.value)

    @property
    def span(self) -> Span:
        return self.key.span._replace(end=max(self.value.span.end, self.key.span.end))


class Sequence(Node):
    __slots__ = ("_items", "flow")

    def __init__(self, span: Span, items: tuple[Node, ...], flow: bool = True) -> None:
        self.span = span
        self._items = items
        self.flow = flow

    @property
    def items(self) -> tuple[Node, ...]:
        return self._items

    def one_or_many(self) -> tuple[Node, ...]:
        return self._items

    def plain(self) -> Any:
        return [item.plain() for item in self._items]


class Mapping(Node):
    __slots__ = ("_by_key", "_pairs", "flow")

    def __init__(self, span: Span, pairs: tuple[Pair, ...], flow: bool = True) -> None:
        self.span = span
        self._pairs = pairs
        self._by_key = {str(pair.key.value): pair for pair in pairs}
        self.flow = flow

    @property
    def pairs(self) -> tuple[Pair, ...]:
        return self._pairs

    @property
    def pairs_in_force(self) -> Collection[Pair]:
        return self._by_key.values()

    def pair(self, key: str) -> Pair | None:
        return self._by_key.get(key)

    def get(self, key: str) -> Node | None:
        return self._by_key[key].value if key in self._by_key else None

    def has_any(self, keys: tuple[str, ...]) -> bool:
        return not self._by_key.keys().isdisjoint(keys)

    def plain(self) -> Any:
        return {key: pair.value.plain() for key, pair in self._by_key.items()}


class Problem(NamedTuple):
    """Why a text does not parse. `kind` lets a rule choose its wording and its fix."""

    span: Span
    message: str
    kind: str = "syntax"


class Document(NamedTuple):
    """`root` is as much as could be made out, even where there is a `problem`."""

    root: Node | None
    problem: Problem | None = None

    @property
    def valid_root(self) -> Node | None:
        return None if self.problem else self.root
