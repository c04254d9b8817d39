"""Offsets to and from the protocol's positions, in whichever encoding the editor chose."""

from lsprotocol import types

from skillwire.text.source import Source

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


def _units(text: str, encoding: str) -> int:
    if encoding not in _CODECS or text.isascii():
        return len(text)
    codec, size = _CODECS[encoding]
    return len(text.encode(codec, "replace")) // size


def _line_start(source: Source, line: int, shows_bom: bool) -> int:
    """Most editors hide a byte order mark. One that holds it in its buffer counts it as a column."""
    return 0 if shows_bom and line == 0 else source.lines.start(line)


def to_position(source: Source, offset: int, encoding: str, shows_bom: bool = False) -> types.Position:
    line = source.lines.line_of(offset)
    return types.Position(line, _units(source.text[_line_start(source, line, shows_bom) : offset], encoding))


def to_offset(source: Source, position: types.Position, encoding: str, shows_bom: bool = False) -> int:
    """A position past the end of its line means that end; one inside a character means its start."""
    start = _line_start(source, position.line, shows_bom)
    text = source.text[start : source.lines.end(position.line)][: position.character]
    if encoding in _CODECS and not text.isascii():
        codec, size = _CODECS[encoding]
        text = text.encode(codec, "replace")[: position.character * size].decode(codec, "ignore")
    return start + len(text)
