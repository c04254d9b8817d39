"""Plain JSON data that can say where it stands. Positions are worked out only when a finding needs one."""

from typing import Any

from skillwire.syntax.json_tree import json_data, json_file
from skillwire.syntax.nodes import Node, Pair, Scalar
from skillwire.text.limits import MAX_NODES
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span


class JsonValue(NamedTuple):
    """The value that `keys` lead to in a valid JSON file. Its data is None if there is none."""

    source: Source
    keys: tuple[str | int, ...] = ()

    @property
    def data(self) -> Any:
        found = json_data(self.source)
        for key in self.keys:
            if isinstance(key, int):
                found = found[key] if isinstance(found, list) and key < len(found) else None
            else:
                found = found.get(key) if isinstance(found, dict) else None
        return found

    def child(self, key: str | int) -> "JsonValue":
        return JsonValue(self.source, (*self.keys, key))

    @property
    def parent(self) -> "JsonValue":
        return JsonValue(self.source, self.keys[:-1])

    def children(self) -> list["JsonValue"]:
        """The elements of a list or the values of an object."""
        data = self.data
        keys = range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ()
        if 2 * len(keys) > MAX_NODES:
            json_file(self.source)  # a file past the limit is refused before its values are judged
        return [self.child(key) for key in keys]

    def one_or_many(self) -> list["JsonValue"]:
        return self.children() if isinstance(self.data, list) else [self]

    @property
    def name(self) -> str:
        """The nearest key above it."""
        return next((key for key in reversed(self.keys) if isinstance(key, str)), "")

    @property
    def node(self) -> Node:
        """Its node, or that of the nearest value above it that exists."""
        found = json_file(self.source).root or Scalar(self.source.span(0, 0), None)
        for key in self.keys:
            below = found.get(key) if isinstance(key, str) else next(iter(found.items[key : key + 1]), None)
            if below is None:
                break
            found = below
        return found

    @property
    def pair(self) -> Pair | None:
        key = self.keys[-1] if self.keys else None
        return self.parent.node.pair(key) if isinstance(key, str) else None

    @property
    def span(self) -> Span:
        """A scalar's own span. For a list or an object, its key or else its opening bracket."""
        node = self.node
        if isinstance(node, Scalar):
            return node.span
        return pair.key.span if (pair := self.pair) else node.span._replace(end=node.span.start + 1)
