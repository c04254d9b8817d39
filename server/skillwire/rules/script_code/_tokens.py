"""A regular expression as a row of tokens, in any dialect."""

from skillwire.scripts.summary import Pattern
from skillwire.text.limits import MAX_PATTERN_LENGTH
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

INLINE_FLAGS = rx(r"\(\?([imsx]+)\)")
_REST = r"|\\.|\(\?(?:[:=!>]|<[=!]|P?<\w+>)|[*+?][?+]?|\{\d*,?\d*\}\??|."
_TOKEN = rx(r"(?s)\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*+\]" + _REST)
_POSIX_TOKEN = rx(r"(?s)\[\^?\]?(?:\[:\w+:\]|[^\]])*+\]" + _REST)


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_bracket(self) -> bool:
        return self.text[0] == "[" and len(self.text) > 2

    @property
    def repeats(self) -> bool:
        return self.text[0] in "*+?" or (self.text[0] == "{" and len(self.text) > 1)


def tokens(pattern: Pattern) -> list[Token]:
    """No tokens for a pattern that is too long, or that may hold comments."""
    text = pattern.source.text
    if len(text) > MAX_PATTERN_LENGTH or "x" in pattern.flags or "(?x" in text:
        return []
    reader = _POSIX_TOKEN if pattern.dialect == "posix" else _TOKEN
    return [Token(match[0], *match.span()) for match in reader.finditer(text)]
