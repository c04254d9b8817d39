"""Strings that remember where in a file their characters were written, through any layers of quoting."""

from bisect import bisect_right
from functools import lru_cache

from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

HOLE = "\ue000"
"""Stands for a part of a string that is only known when the script runs."""

_ESCAPES = {"\n": "n", "\t": "t", "\r": "r", "\b": "b", "\f": "f"}
_LOOKAHEAD = 200


class Piece(NamedTuple):
    start: int
    text: str
    span: Span | None
    written: str
    """The file's text at `span`: `text` with its escapes."""


class Located(NamedTuple):
    text: str
    pieces: tuple[Piece, ...]

    def span(self, start: int, end: int) -> Span | None:
        """Where `text[start:end]` was written. None if it begins in a part that is computed."""
        first, last = self._piece(start), self._piece(max(end - 1, start))
        if first is None or first.span is None:
            return None
        path, base, limit = first.span
        begin = base + _offset(first, start)
        if last and last.span and last.span.path == path and last.span.start >= base:
            limit = last.span.start + _offset(last, end)
        return Span(path, begin, max(limit, begin))

    def _piece(self, offset: int) -> Piece | None:
        index = bisect_right(self.pieces, offset, key=lambda piece: piece.start) - 1
        return self.pieces[index] if index >= 0 else None


def written_as(text: str, span: Span, file_text: str) -> Located:
    return Located(text, (Piece(0, text, span, file_text[span.start : span.end]),))


def shown(text: str) -> str:
    return text.replace(HOLE, "…")


def _offset(piece: Piece, offset: int) -> int:
    index = min(offset - piece.start, len(piece.text))
    return index if piece.text == piece.written else _alignment(piece.text, piece.written)[index]


@lru_cache(maxsize=16)
def _alignment(text: str, written: str) -> range | list[int]:
    """For each character of `text`, and for its end, the offset in `written` at which its spelling starts."""
    if (at := written.find(text)) >= 0 and written[at - 1 : at] != "\\":
        return range(at, at + len(text) + 1)
    offsets, at = [], 0
    for index, character in enumerate(text):
        offsets.append(at)
        after = at
        while written.startswith("\\", after) and after - at < _LOOKAHEAD:
            after += 1
        if character == "\\":
            run = len(ahead := text[index : index + 16]) - len(ahead.lstrip("\\"))
            at += max((after - at) // run, 1) if after > at else 0
        elif written.startswith(character, after) or (
            after > at and written[after : after + 1] == _ESCAPES.get(character)
        ):
            at = after + 1
        elif after > at and written.startswith("u", after):
            at = min(after + (11 if character > "\uffff" else 5), len(written))
        elif (found := written.find(character, at, at + _LOOKAHEAD)) >= 0:
            offsets[-1], at = found, found + 1
    return [*offsets, at]
