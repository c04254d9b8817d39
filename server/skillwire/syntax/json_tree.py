"""JSON with positions. `json.loads` decides what is valid; a tolerant reader builds the tree."""

import json
import re
from typing import Any, NoReturn

from skillwire.syntax.nodes import Document, Mapping, Node, Pair, Problem, Scalar, Sequence
from skillwire.text.limits import MAX_NESTING, MAX_NODES, LimitError
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_TOKEN = rx(r'"(?:[^"\\\r\n]++|\\.)*+"?|[{}\[\],:]|//[^\r\n]*|/\*.*?(?:\*/|\Z)|[^\s{}\[\],:"\ufeff]+', re.S)
_SURROGATE_PAIR = rx(r"(?i)\\ud[89ab]..\\ud[c-f]")
JSON_WORDS: dict[str, bool | None] = {"true": True, "false": False, "null": None}
_NUMBER = rx(r"-?\d{1,300}(\.\d+)?([eE][+-]?\d+)?")


@per_file
def json_file(source: Source) -> Document:
    return parse_json(source, 0, len(source.text))


@per_file
def json_data(source: Source) -> Any:
    """A file's value without positions, which is many times cheaper. None if it is not valid JSON."""
    try:
        return json.loads(source.text.removeprefix(BOM))
    except (ValueError, RecursionError):
        return None


def parse_json(source: Source, start: int, end: int) -> Document:
    """Parses part of a file. Problem kinds: `bom`, `comment`, `trailing-comma`, `empty` and `syntax`.

    A bare word such as `...` becomes a plain string, and a key with no value gets an empty null.
    """
    root = _Reader(source, start, end).root()
    return Document(root, _problem(source, start, end))


def string_span(source: Source, node: Scalar, start: int, end: int) -> Span:
    """Where the characters `start` to `end` of a quoted string's value stand in the file."""

    def walk(offset: int, count: int) -> int:
        text = source.text
        while count > 0 and offset < node.inner.end:
            if text[offset] == "\\" and node.style == '"':
                offset += 12 if _SURROGATE_PAIR.match(text, offset) else 6 if text.startswith("u", offset + 1) else 2
            else:
                offset += 2 if text[offset] == node.style == "'" else 1
            count -= 1
        return min(offset, node.inner.end)

    first = walk(node.inner.start, start)
    return source.span(first, walk(first, end - start))


def _refuse_constant(word: str) -> NoReturn:
    raise json.JSONDecodeError(f"`{word}` is not a JSON value", "", 0)


def _problem(source: Source, start: int, end: int) -> Problem | None:
    text = source.text[start:end]
    if text.startswith(BOM):
        return Problem(source.span(start, min(start + 2, end)), "the file starts with a byte order mark", "bom")
    try:
        json.loads(text, parse_constant=_refuse_constant, parse_int=str)
    except RecursionError:
        return Problem(source.span(start, start + 1), "the brackets are nested too deeply")
    except json.JSONDecodeError as error:
        return _explain(source, start, text, error)
    return None


def _explain(source: Source, start: int, text: str, error: json.JSONDecodeError) -> Problem:
    if not text.strip():
        return Problem(source.span(start, start), "it is empty", "empty")
    at, before = error.pos, text[: error.pos].rstrip()
    token = _TOKEN.match(text, at)
    if text.startswith(("//", "/*"), at) and token:
        return Problem(source.span(start + at, start + token.end()), "JSON has no comments", "comment")
    if "trailing comma" in error.msg or (before.endswith(",") and text.startswith(("}", "]"), at)):
        comma = start + (at if "trailing comma" in error.msg else len(before) - 1)
        return Problem(source.span(comma, comma + 1), "JSON allows no comma after the last entry", "trailing-comma")
    if at >= len(text):
        return Problem(source.span(start + max(len(before) - 1, 0), start + len(before)), "the text ends too early")
    message = error.msg.removesuffix(" at").removesuffix(" starting")
    return Problem(source.span(start + at, start + (token.end() if token else at)), message[0].lower() + message[1:])


class _Reader:
    def __init__(self, source: Source, start: int, end: int) -> None:
        self.path = source.path
        self.tokens = _TOKEN.finditer(source.text, start, end)
        self.word = ""
        self.start = self.end = self.previous_end = start
        self.count = 0
        self.advance()

    def advance(self) -> None:
        self.previous_end = self.end
        for match in self.tokens:
            if not match[0].startswith(("//", "/*")):
                self.word, (self.start, self.end) = match[0], match.span()
                return
        self.word = ""

    def root(self) -> Node | None:
        return self.value(0) if self.word else None

    def value(self, depth: int) -> Node:
        self.count += 1
        if depth > MAX_NESTING:
            raise LimitError(self.path, f"JSON nested deeper than the limit of {MAX_NESTING} levels")
        if self.count > MAX_NODES:
            raise LimitError(self.path, f"more JSON values than the limit of {MAX_NODES:,}")
        if self.word == "{":
            return self.mapping(depth + 1)
        if self.word == "[":
            return self.sequence(depth + 1)
        if self.word in ("", ",", "}", "]"):
            return Scalar(Span(self.path, self.previous_end, self.previous_end), None)
        return self.scalar()

    def scalar(self) -> Scalar:
        word, span = self.word, Span(self.path, self.start, self.end)
        self.advance()
        if word[0] == '"':
            try:
                return Scalar(span, json.loads(word) if "\\" in word else word[1:].removesuffix('"'), '"')
            except ValueError:
                return Scalar(span, word[1:].removesuffix('"'), '"')
        if word in JSON_WORDS:
            return Scalar(span, JSON_WORDS[word])
        if number := _NUMBER.fullmatch(word):
            return Scalar(span, float(word) if number.lastindex else int(word))
        return Scalar(span, word)

    def more(self) -> bool:
        """Moves to the next entry of a container, or past its end."""
        while self.word in (",", ":"):
            self.advance()
        if self.word in ("}", "]"):
            self.advance()
            return False
        if not self.word:
            self.previous_end = self.end
        return bool(self.word)

    def sequence(self, depth: int) -> Sequence:
        start, items = self.start, []
        self.advance()
        while self.more():
            items.append(self.value(depth))
        return Sequence(Span(self.path, start, self.previous_end), tuple(items))

    def mapping(self, depth: int) -> Mapping:
        start, pairs = self.start, []
        self.advance()
        while self.more():
            key = self.value(depth)
            if not isinstance(key, Scalar):
                continue
            if self.word == ":":
                self.advance()
                pairs.append(Pair(key, self.value(depth)))
            else:
                pairs.append(Pair(key, Scalar(key.span._replace(start=key.span.end), None)))
        return Mapping(Span(self.path, start, self.previous_end), tuple(pairs))
