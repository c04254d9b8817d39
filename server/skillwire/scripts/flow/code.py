"""A text that a front end reads: a file, or a program written inside a string of another."""

from collections.abc import Callable

from skillwire.scripts.flow.values import Const
from skillwire.scripts.located import HOLE, Located
from skillwire.text.source import Source
from skillwire.text.spans import Span


class Code:
    """Positions in `source` become positions in the user's file through `span`."""

    __slots__ = ("_fallback", "_inside", "_read", "source")

    def __init__(self, source: Source) -> None:
        self.source = source
        self._inside: Located | None = None
        self._fallback = source.span(0, 0)
        self._read: Callable[[Span], str] | None = None

    @staticmethod
    def embedded(text: Located, at: Span, read: Callable[[Span], str]) -> "Code":
        """`at` stands for any place that cannot be traced. A computed part reads as the name `ǂ`."""
        code = Code(Source(at.path, text.text.replace(HOLE, "ǂ")))
        code._inside, code._fallback, code._read = text, at, read
        return code

    @property
    def is_file(self) -> bool:
        return self._inside is None

    def span(self, start: int, end: int) -> Span:
        if self._inside is None:
            return Span(self.source.path, start, end)
        return self._inside.span(start, end) or self._fallback

    def string(self, value: str, start: int, end: int) -> Const:
        """A string that is spelt between two offsets."""
        span = self.span(start, end)
        if self._read is None:
            return Const(value, span, self.source.text[start:end])
        return Const(value.replace("ǂ", HOLE), span, self._read(span))
