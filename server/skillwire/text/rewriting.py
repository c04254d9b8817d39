"""Part of a file, changed for a parser, with the way back to the file's own offsets."""

from bisect import bisect_right
from collections.abc import Iterable

from skillwire.text.edits import Edit
from skillwire.text.source import Source


class Excerpt:
    """The characters `start` to `end` of a source after `edits`, which are in order and do not overlap."""

    __slots__ = ("_breaks", "_shifts", "end", "rewritten", "source", "start", "text")

    def __init__(self, source: Source, start: int, end: int, edits: Iterable[Edit] = ()) -> None:
        self.source = source
        self.start = start
        self.end = end
        self.rewritten: set[int] = set()
        """Where in the file each edit begins."""
        self._breaks, self._shifts = [0], [start]
        pieces, done = [], start
        for (_, first, last), text, _ in edits:
            pieces += [source.text[done:first], text]
            self._breaks.append(first - self._shifts[-1] + len(text))
            self._shifts.append(last - self._breaks[-1])
            self.rewritten.add(first)
            done = last
        self.text = "".join([*pieces, source.text[done:end]])

    def original(self, offset: int) -> int:
        """The file's offset for one in `text`. Exact everywhere but inside an edit."""
        return min(offset + self._shifts[bisect_right(self._breaks, offset) - 1], self.end)
