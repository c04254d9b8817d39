"""Reads JSON that a script spells out in a string, computed parts and all."""

from skillwire.scripts.flow.values import Serialised, Value, located, parts_of
from skillwire.scripts.located import HOLE
from skillwire.scripts.summary import LIST, UNKNOWN, Datum, Field
from skillwire.syntax.json_tree import JSON_WORDS
from skillwire.text.limits import MAX_NESTING
from skillwire.text.patterns import rx

_TOKEN = rx(rf'\s*("(?:[^"\\]|\\.)*+"|[-\w.+{HOLE}]+|\S|\Z)')


class _NotJsonError(Exception):
    pass


def read_json(value: Value) -> tuple[Datum, int] | None:
    """The object with which the string begins, and the offset at which that ends."""
    reader = _Reader(value)
    try:
        return reader.value(0), reader.end
    except _NotJsonError:
        return None


class _Reader:
    def __init__(self, value: Value) -> None:
        self.source = located(value)
        self.parts = {piece.start: part for piece, part in zip(self.source.pieces, parts_of(value), strict=True)}
        self.start = self.end = 0

    def token(self) -> str:
        match = _TOKEN.match(self.source.text, self.end)
        assert match
        self.start, self.end = match.span(1)
        return match[1]

    def skip(self, token: str) -> bool:
        end = self.end
        if self.token() != token:
            self.end = end
        return self.end != end

    def value(self, depth: int) -> Datum:
        token = self.token()
        if depth > MAX_NESTING:
            raise _NotJsonError
        if token == "{":
            return self.object(depth)
        if token == "[":
            while not self.skip("]"):
                self.value(depth + 1)
                self.skip(",")
            return LIST
        if len(token) > 1 and token[0] == '"':
            span = self.source.span(self.start + 1, self.end - 1)
            if token == f'"{HOLE}"':
                return UNKNOWN
            return Datum("text" if HOLE in token else "constant", token[1:-1], span)
        if token in JSON_WORDS:
            return Datum("constant", JSON_WORDS[token], self.source.span(self.start, self.end))
        if HOLE in token or token.lstrip("-")[:1].isdigit():
            part = self.parts.get(self.start)
            return part.datum if isinstance(part, Serialised) else UNKNOWN
        raise _NotJsonError

    def object(self, depth: int) -> Datum:
        start, fields, is_open = self.start, [], False
        closed = self.skip("}")
        while not closed:
            key = self.token()
            if key != HOLE:
                key_span = self.source.span(self.start + 1, self.end - 1)
                if len(key) < 2 or key[0] != '"' or not self.skip(":"):
                    raise _NotJsonError
                fields.append(Field(key[1:-1], key_span, self.value(depth + 1)))
            spliced = self.skip(HOLE)
            is_open = is_open or spliced or HOLE in key
            closed = self.skip("}")
            if not (closed or self.skip(",") or spliced or key == HOLE):
                raise _NotJsonError
        span = self.source.span(start, self.end)
        return Datum("object", None, span, tuple(field for field in fields if HOLE not in field.name), is_open)
