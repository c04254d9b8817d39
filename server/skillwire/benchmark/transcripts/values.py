"""What is machine-parseable in a text, and the values that it holds."""

import json
import textwrap
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from skillwire.syntax.nodes import Node, Scalar
from skillwire.syntax.outline import outline
from skillwire.syntax.yaml_tree import parse_yaml
from skillwire.text.limits import LimitError
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source

MIN_VALUE_LENGTH = 4
_JSON_START = rx(r"(?m)^[{\[]")
_LINE_END = rx(r"[ \t\r]*+(?:\n|\Z)")
_ENTRY = rx(r"(?m)^[ \t]*+(\w[\w.-]*+):[ \t]++(\S[^\n]*+)\n?")
_DOCUMENT_BREAK = rx(r"(?m)^---[ \t\r]*$")
_NOT_VALUES = frozenset(word for each in ("true", "false", "null") for word in (each, each.title(), each.upper()))


class Value(NamedTuple):
    text: str
    key: str | None
    """The nearest key above it."""


def parseable_values(
    text: str, wanted: Callable[[str], bool], *, yaml: bool = False, fences_only: bool = False
) -> list[Value] | None:
    """The `wanted` values of whatever is machine-parseable in `text`. None if nothing is.

    Booleans, null and short values are never among them. `yaml` says that the text is a YAML file.
    """
    scanner = _Scanner(wanted)
    text = text.removeprefix(BOM)
    if yaml and scanner.yaml(text):
        return list(scanner.found)
    fences = outline(Source("", text)).fences if "```" in text or "~~~" in text else ()
    parseable, done = False, 0
    for fence in fences:
        if not fences_only:
            parseable |= scanner.plain(text[done : fence.start], whole=False)
        content = textwrap.dedent(text[fence.content_start : fence.content_end])
        parseable |= (fence.language in ("yaml", "yml") and scanner.yaml(content)) or scanner.plain(content)
        done = fence.end
    if not fences_only:
        parseable |= scanner.plain(text[done:], whole=not fences)
    return list(scanner.found) if parseable else None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)


class _Scanner:
    def __init__(self, wanted: Callable[[str], bool]) -> None:
        self.wanted = wanted
        self.found: dict[Value, None] = {}

    def keep(self, text: str, key: str | None, into: dict[Value, None]) -> None:
        if len(text) >= MIN_VALUE_LENGTH and self.wanted(text) and not text.isspace():
            into[Value(text, key)] = None

    def plain(self, text: str, *, whole: bool = True) -> bool:
        """Reads JSON that stands on lines of its own, and `key: value` lines."""
        text = text.strip()
        parseable, done, at = False, 0, 0
        while start := _JSON_START.search(text, at):
            valid, at = self.json(text, start.start(), None)
            if valid:
                self.entries(text, done, start.start())
                parseable, done = True, at
        if whole and not parseable and (only := _ENTRY.fullmatch(text)):
            self.entry(only[1], only[2])
            return True
        return self.entries(text, done, len(text)) or parseable

    def json(self, text: str, start: int, key: str | None) -> tuple[bool, int]:
        """Whether a JSON value runs from `start` to the end of a line, and where to look next.

        Values are sifted as each object closes, so no tree is built. The window grows only while the text is valid,
        because a failure costs time in proportion to it.
        """
        found: dict[Value, None] = {}

        def sift(pairs: Iterable[tuple[str | None, Any]]) -> None:
            for name, value in pairs:
                if type(value) is str:
                    self.keep(value, name, found)
                elif type(value) is list:
                    sift((name, item) for item in value)

        decoder = json.JSONDecoder(object_pairs_hook=sift, parse_int=str, parse_float=str, parse_constant=_refuse)
        reach = 2048 if start else len(text)
        while True:
            end = text.find("\n", start + reach) + 1 or len(text)
            try:
                root, length = decoder.raw_decode(text[start:end])
                if not _LINE_END.match(text, start + length):
                    return False, start + length
                sift([(key, root)])
            except json.JSONDecodeError as error:
                if start + error.pos < end or end == len(text):
                    return False, start + max(error.pos, 1)
                reach = (end - start) * 4
            except (ValueError, RecursionError):
                return False, end
            else:
                self.found |= found
                return True, start + length

    def entries(self, text: str, start: int, end: int) -> bool:
        parseable, previous = False, None
        for entry in _ENTRY.finditer(text, start, end):
            if previous and previous.end() == entry.start():
                parseable = True
                self.entry(previous[1], previous[2])
                self.entry(entry[1], entry[2])
            previous = entry
        return parseable

    def entry(self, key: str, written: str) -> None:
        value = written.strip()
        if value[0] in "[{" and (self.json(value, 0, key)[0] or self.yaml(value, key)):
            return
        if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
            self.keep(value[1:-1], key, self.found)
        elif value not in _NOT_VALUES:
            self.keep(value, key, self.found)

    def yaml(self, text: str, key: str | None = None) -> bool:
        parseable = False
        for document in _DOCUMENT_BREAK.split(text):
            try:
                root = parse_yaml(Source("", document), 0, len(document)).valid_root
            except LimitError:
                return False
            if root and not isinstance(root, Scalar):
                parseable = True
                self.node(document, root, key)
        return parseable

    def node(self, text: str, node: Node, key: str | None) -> None:
        if isinstance(node, Scalar) and node.value is not None and not isinstance(node.value, bool):
            spelt = text[node.span.start : node.span.end] if node.string is None else node.string
            self.keep(spelt.rstrip("\n") if node.style in ("|", ">") else spelt, key, self.found)
        for item in node.items:
            self.node(text, item, key)
        for pair in node.pairs:
            self.node(text, pair.value, pair.name)
