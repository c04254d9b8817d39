"""Offsets to and from the protocol's positions, in whichever encoding the editor chose."""

from lsprotocol import types

from skillwire.text.source import Source

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


def _units(text: str, encoding: str) -> int:
    if encoding not in _CODECS or text.isascii():
        return len(text)
    codec, size = _CODECS[encoding]
    return len(text.encode(codec, "replace")) // size


def to_position(source: Source, offset: int, encoding: str) -> types.Position:
    line, column = source.lines.position(offset)
    start = source.lines.start(line)
    return types.Position(line, _units(source.text[start : start + column], encoding))


def to_offset(source: Source, position: types.Position, encoding: str) -> int:
    """A position past the end of its line means that end; one inside a character means its start."""
    text = source.lines.text(position.line)[: position.character]
    if encoding in _CODECS and not text.isascii():
        codec, size = _CODECS[encoding]
        text = text.encode(codec, "replace")[: position.character * size].decode(codec, "ignore")
    return source.lines.start(position.line) + len(text)
