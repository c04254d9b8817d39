"""Users' text inside Markdown."""

from skillwire.report.terminal import printable
from skillwire.text.patterns import rx

_MARKUP = rx(r"[\\`*_\[\]<>|&~#!$@]|(?<=:)/(?=/)|(?<=www)\.")
_CODE = rx(r"`([^`\\|]+)`")


def escaped(text: str) -> str:
    """Code spans are kept, since nothing in them is markup. All else is escaped."""
    pieces = _CODE.split(printable(text))
    if any(not between for between in pieces[2:-1:2]):  # spans that touch would pair their backticks differently
        pieces = [printable(text)]
    return "".join(f"`{piece}`" if index % 2 else _MARKUP.sub(r"\\\g<0>", piece) for index, piece in enumerate(pieces))
