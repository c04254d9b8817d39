"""One version of one file, and the facts derived from it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, cast

from skillwire.text.lines import LineIndex
from skillwire.text.spans import Span

_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")
_NOT_YET: Any = object()


class Source:
    """A file's text. The workspace hands out the same object for as long as the text stays the same."""

    __slots__ = ("_lines", "derived", "path", "text")

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.derived: dict[object, Any] = {}
        self._lines: LineIndex | None = None

    def __repr__(self) -> str:
        return f"Source({self.path!r})"

    @property
    def lines(self) -> LineIndex:
        if self._lines is None:
            self._lines = LineIndex(self.text)
        return self._lines

    @property
    def newline(self) -> str:
        """The line end that text inserted into this file should use."""
        first = self.text.find("\n")
        return "\r\n" if first > 0 and self.text[first - 1] == "\r" else "\n"

    def span(self, start: int, end: int) -> Span:
        return Span(self.path, start, end)

    def line_span(self, offset: int) -> Span:
        """The line that holds `offset`, without its terminator."""
        line = self.lines.line_of(offset)
        return Span(self.path, self.lines.start(line), self.lines.end(line))

    def line_number(self, offset: int) -> int:
        """The line that holds `offset`, from 1."""
        return self.lines.line_of(offset) + 1


def per_file(extract: Callable[[Source, *_Args], _Result]) -> Callable[[Source, *_Args], _Result]:
    """Computes `extract(source, *args)` once per version of a file. The arguments must be hashable."""

    alone = cast("Callable[[Source], _Result]", extract)

    def cached_alone(source: Source, /) -> _Result:
        result: _Result = source.derived.get(extract, _NOT_YET)
        if result is _NOT_YET:
            result = source.derived[extract] = alone(source)
        return result

    def cached(source: Source, /, *args: *_Args) -> _Result:
        key = extract, args
        result: _Result = source.derived.get(key, _NOT_YET)
        if result is _NOT_YET:
            result = source.derived[key] = extract(source, *args)
        return result

    # A function without `*args` is called in half the time.
    return wraps(extract)(cast("Any", cached_alone) if extract.__code__.co_argcount == 1 else cached)
