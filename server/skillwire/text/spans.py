"""Places in files."""

from skillwire.text.records import NamedTuple


class Span(NamedTuple):
    """The characters `start` to `end` of a file's text, which keeps its BOM and its line ends."""

    path: str
    start: int
    end: int

    def covers(self, offset: int) -> bool:
        """Whether a cursor at `offset` is inside the span or at either end of it."""
        return self.start <= offset <= self.end
