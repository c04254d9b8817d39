"""The words around a place in a body. Every look is bounded, so a huge line costs no more than a short one."""

import re
from collections.abc import Iterator
from itertools import islice

from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import ENDS_SENTENCE
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

REACH = 320
MOST_PLACES = 400
"""How many candidates of one kind are read in a file. A real file has far fewer."""

_OPENS_BLOCK = r"[ \t>]*+(?:\r?\n|[-*+|] |\d{1,3}[.)] |#{1,6} |```[^\n]*+)"
_BLOCK_BREAKS = rx(r"\n" + _OPENS_BLOCK)
_SENTENCE_BREAKS = rx(rf"[.!?\n](?:(?<=\n){_OPENS_BLOCK}|(?<!\n){ENDS_SENTENCE})")
_NEGATION = rx(
    r"\b(?:never|(?:do|does|must|should|will|may|can) ?not|(?:do|does|wo|ca)n.t|without|rather than|instead of|avoid)\b"
    r"(?:(?! [-\u2013\u2014]+ |[;:()]|, (?:and|but|then|just)\b| but | until | before ).)*$"
)


def plain(text: str) -> str:
    """On one line, in lower case, without emphasis."""
    return " ".join(text.lower().replace("*", "").split())


def words_before(source: Source, offset: int) -> str:
    """The sentence that holds `offset`, up to there, made plain."""
    body = body_start(source)
    window = source.text[max(offset - REACH, body if offset >= body else 0) : offset]
    return plain(_SENTENCE_BREAKS.split(window)[-1])


def words_after(source: Source, offset: int) -> str:
    """The rest of the sentence that holds `offset`, made plain."""
    return plain(_SENTENCE_BREAKS.split(source.text[offset : offset + REACH], 1)[0])


def block_end(source: Source, offset: int) -> int:
    """Where the paragraph or list item that holds `offset` ends."""
    limit = min(offset + 3 * REACH, len(source.text))
    found = _BLOCK_BREAKS.search(source.text, offset, limit)
    return found.start() if found else limit


def line_start(source: Source, offset: int) -> int:
    return max(source.text.rfind("\n", max(offset - REACH, 0), offset) + 1, offset - REACH, 0)


def lead_in(source: Source, offset: int) -> str:
    """The last sentence before the line that holds `offset`, made plain. Empty after a heading or a fence."""
    start = line_start(source, offset)
    floor = max(start - REACH, body_start(source))
    before = source.text[floor:start].rstrip()
    last = before.rpartition("\n")[2].lstrip()
    return "" if last.startswith(("#", "```")) else words_before(source, floor + len(before))


def is_negated(before: str) -> bool:
    """Whether the clause that ends with these plain words forbids what follows."""
    return bool(_NEGATION.search(before))


def occurrences(source: Source, *needles: str) -> Iterator[int]:
    """Where each needle stands in the body, outside fences."""
    text, found = source.text, outline(source)
    for needle in needles:
        at = text.find(needle, body_start(source)) if needle in found.prose else -1
        for _ in range(MOST_PLACES):
            if at < 0:
                break
            fence = found.fence_at(at)
            if not fence:
                yield at
            at = text.find(needle, fence.end if fence else at + len(needle))


def matches(source: Source, pattern: re.Pattern[str]) -> Iterator[int]:
    """Where the pattern matches in the body, outside fences."""
    found = outline(source)
    if not pattern.search(found.prose):
        return iter(())
    places = (match.start() for gap in found.gaps for match in pattern.finditer(source.text, *gap))
    return islice(places, MOST_PLACES)


def code_matches(source: Source, pattern: re.Pattern[str]) -> Iterator[int]:
    """The same as `matches` for a pattern that holds a backtick, of which many bodies have none."""
    return matches(source, pattern) if "`" in outline(source).prose else iter(())


def spot(source: Source, offset: int) -> Span:
    """The character at `offset`."""
    return source.span(offset, min(offset + 1, len(source.text)))
