"""Conversion between offsets and lines."""

import re
from bisect import bisect_right
from itertools import accumulate, count
from operator import add

_LINE_END = re.compile(r"\r\n?|\n")
BOM = "\ufeff"


class LineIndex:
    """Lines end where editors end them, so not at a form feed or U+2028. A BOM takes up no column.

    The text is scanned only as far as is asked, since most findings are in a file's header.
    """

    __slots__ = ("_scanned", "_starts", "_text")

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [int(text.startswith(BOM))]
        self._scanned = 0

    def _scan_past(self, offset: int) -> None:
        text, start = self._text, self._scanned
        end = self._scanned = text.find("\n", max(offset, 2 * start)) + 1 or len(text)
        piece = text[start:end]
        if "\r" in piece:
            self._starts += map(re.Match.end, _LINE_END.finditer(text, start, end))
        else:  # the same, several times faster
            self._starts += map(add, accumulate(map(len, piece.split("\n")[:-1])), count(start + 1))

    def __len__(self) -> int:
        if self._scanned < len(self._text):
            self._scan_past(len(self._text))
        return len(self._starts)

    def line_of(self, offset: int) -> int:
        """The line that holds `offset`, from 0."""
        if offset >= self._scanned:
            self._scan_past(offset)
        return max(bisect_right(self._starts, offset) - 1, 0)

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 0."""
        line = self.line_of(offset)
        return line, max(min(offset, len(self._text)) - self._starts[line], 0)

    def start(self, line: int) -> int:
        return self._starts[line] if line < len(self._starts) or line < len(self) else len(self._text)

    def end(self, line: int) -> int:
        """The offset just before the line's terminator."""
        if line + 1 >= len(self._starts) and line + 1 >= len(self):
            return len(self._text)
        following = self._starts[line + 1]
        return following - (2 if self._text.endswith("\r\n", 0, following) else 1)

    def text(self, line: int) -> str:
        return self._text[self.start(line) : self.end(line)]
