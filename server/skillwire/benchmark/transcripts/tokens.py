"""Whole tokens, and a fixed-size memory of the words that a text holds."""

from collections.abc import Iterator

from skillwire.text.patterns import rx

WORD = rx(r"[\w-]++(?:(?<=\d)\.(?=\d)[\w-]++)*+")
"""Where a value stands as a whole token, each of its words is a word of the text too."""
_UNBROKEN = rx(r"[\w.-]+")
_PIECE = 1 << 18
_MAX_SIEVE_BYTES = 1 << 25


def has_token(text: str, token: str) -> bool:
    """Whether `token` stands in `text` with no letter, digit, `_`, `-` or decimal point beside it."""
    at = text.find(token)
    while at >= 0:
        if not _joins(text, at - 1) and not _joins(text, at + len(token)):
            return True
        at = text.find(token, at + 1)
    return False


def _joins(text: str, at: int) -> bool:
    if not 0 <= at < len(text):
        return False
    if text[at] == ".":
        return at > 0 and text[at - 1].isdecimal() and text[at + 1 : at + 2].isdecimal()
    return text[at].isalnum() or text[at] in "_-"


def word_sets(text: str) -> Iterator[set[str]]:
    """The words of a text, a piece at a time."""
    start = 0
    while start < len(text):
        straddling = _UNBROKEN.match(text, start + _PIECE)
        end = straddling.end() if straddling else start + _PIECE
        yield set(WORD.findall(text, start, end))
        start = end


class Sieve:
    """A Bloom filter of words: it never forgets one, and seldom claims one that it was not given."""

    def __init__(self, text_size: int) -> None:
        self._bytes = bytearray(min(text_size // 4 + 64, _MAX_SIEVE_BYTES))

    def add(self, text: str) -> None:
        table, size = self._bytes, len(self._bytes)
        for words in word_sets(text):
            for code in map(hash, words):
                table[(code >> 6) % size] |= 1 << (code & 7) | 1 << (code >> 3 & 7)

    def may_hold(self, value: str) -> bool:
        """False if `value` is certainly not a whole token of any text that was added."""
        table = self._bytes
        for word in WORD.finditer(value):
            code = hash(word[0])
            bits = 1 << (code & 7) | 1 << (code >> 3 & 7)
            if table[(code >> 6) % len(table)] & bits != bits:
                return False
        return True
