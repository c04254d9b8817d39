"""Conversion of the UTF-8 offsets that native parsers report."""

from bisect import bisect_right
from collections.abc import Callable

from skillwire.text.patterns import rx

_REPLACED = rx(r"\?")


def char_offsets(text: str, base: int = 0) -> Callable[[int], int]:
    """A function from an offset in the UTF-8 form of `text` to an offset in `text`, plus `base`."""
    if text.isascii():
        return base.__add__
    ends, surplus = [0], [0]
    for match in _REPLACED.finditer(text.encode("ascii", "replace").decode()):  # far faster than a range of characters
        code = ord(text[match.start()])
        surplus.append(surplus[-1] + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000))
        ends.append(match.end() + surplus[-1])
    return lambda offset: base + offset - surplus[bisect_right(ends, offset) - 1]
