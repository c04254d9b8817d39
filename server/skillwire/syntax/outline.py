"""The coarse shape of a Markdown body: its code fences and its sections.

A full parse costs some twenty times more, so `markdown` parses a section only when asked.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from operator import itemgetter, methodcaller
from re import Match, Pattern

from skillwire.syntax.frontmatter import body_start
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file

_HEADING_TAIL = r"(#{0,5})[ \t]+([^\r\n]*)"
_FIRST_HEADING = rx("#" + _HEADING_TAIL)
_NEXT_HEADING = rx(r"#(?<=\n#)" + _HEADING_TAIL)
_LONGEST_TITLE = 1000
"""A title is searched once for each mention in its section."""
_TICKS = rx(r"(````*+)([^\r\n]*+)[^\n]*+\n?")
_TILDES = rx(r"(~~~~*+)([^\r\n]*+)[^\n]*+\n?")
_LINES = methodcaller("count", "\n")
_INDENT = rx(r"[ \t>]*+(?:[-*+] +|\d{1,9}[.)] +)?")


class Fence(NamedTuple):
    start: int
    """Where the opening marker begins."""
    end: int
    content_start: int
    content_end: int
    marker: str
    info: str
    """All that follows the opening marker, such as `yaml handoff`."""
    closed: bool

    @property
    def language(self) -> str:
        return self.info.partition(" ")[0].lower()


class Section(NamedTuple):
    """From one `#` heading to the next of any level. Text before the first heading has level 0."""

    start: int
    end: int
    level: int
    title: str


class Outline:
    def __init__(self, text: str, start: int) -> None:
        self.fences = tuple(_fences(text, start))
        self._text, self._start = text, start
        self._made: dict[int, Section] = {}
        self._fence_starts = [fence.start for fence in self.fences]
        self._fence_ends = [fence.end for fence in self.fences]
        self.gaps = list(zip((start, *self._fence_ends), (*self._fence_starts, len(text)), strict=True))
        """The stretches of the body that lie outside fences."""

    @cached_property
    def prose(self) -> str:
        """The text of `gaps`, run together. It is often half the body, and so a cheaper screen."""
        text = self._text
        return "\0".join([text[start:end] for start, end in self.gaps])

    @cached_property
    def _headings(self) -> list[Match[str]]:
        text, finditer = self._text, _NEXT_HEADING.finditer
        first = _FIRST_HEADING.match(text, self._start)
        found = [first] if first else []
        for start, end in self.gaps:
            found += finditer(text, start + 1, end)
        return found

    @cached_property
    def _starts(self) -> list[int]:
        """Where each section starts, and then where the last one ends."""
        return [self._start, *map(Match.start, self._headings), len(self._text)]

    @cached_property
    def titles(self) -> str:
        """Every heading in lower case, one to a line, as a screen."""
        return "\n".join(map(itemgetter(2), self._headings)).lower()

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        return tuple(map(self._section, range(len(self._starts) - 1)))

    def _section(self, index: int) -> Section:
        if section := self._made.get(index):
            return section
        starts = self._starts
        marks, title = self._headings[index - 1].groups() if index else ("", "")
        title = title[:_LONGEST_TITLE].strip()
        section = self._made[index] = Section(starts[index], starts[index + 1], len(marks) + (index > 0), title)
        return section

    def _index_at(self, offset: int) -> int:
        starts = self._starts
        return bisect_right(starts, offset, 1, len(starts) - 1) - 1

    def fence_at(self, offset: int) -> Fence | None:
        index = bisect_right(self._fence_ends, offset)
        return self.fences[index] if index < len(self.fences) and self._fence_starts[index] <= offset else None

    def section_at(self, offset: int) -> Section:
        return self._section(self._index_at(offset))

    def sections_over(self, start: int, end: int) -> Iterator[Section]:
        """Those that hold some of the text from `start` to `end`."""
        return map(self._section, range(self._index_at(start), self._index_at(end - 1) + 1))

    def sections_titled(self, words: Iterable[str]) -> list[Section]:
        """Those whose heading, in lower case, holds one of the words."""
        titles, found = self.titles, set[int]()
        for word in words:
            if word in titles:
                found.update(accumulate(map(_LINES, titles.split(word)[:-1])))
        return [self._section(line + 1) for line in sorted(found)]

    def headings_above(self, offset: int) -> list[Section]:
        """The sections whose headings govern `offset`, innermost first."""
        found: list[Section] = []
        headings, depth = self._headings, 6
        for index in range(self._index_at(offset), 0, -1):
            if len(marks := headings[index - 1][1]) < depth:
                found.append(self._section(index))
                if not (depth := len(marks)):
                    break
        return found


@per_file
def outline(source: Source) -> Outline:
    return Outline(source.text, body_start(source) or int(source.text.startswith(BOM)))


def _fences(text: str, start: int) -> Iterator[Fence]:
    if "`" not in text and "~" not in text:
        return
    found = _marker_lines(text, start, _TICKS)
    lines = iter(sorted(found + _marker_lines(text, start, _TILDES)) if "~" in text and "~~~" in text else found)
    for at, indent, opening in lines:
        marker, info = opening.groups()
        if "`" in info and marker[0] == "`":
            continue
        info = info.strip()
        for end, its_indent, line in lines:
            if its_indent < indent + 4 and line[1].startswith(marker) and not line[2].strip():
                yield Fence(at, line.end(1), opening.end(), end - its_indent, marker, info, True)
                break
        else:
            yield Fence(at, len(text), opening.end(), len(text), marker, info, False)


def _marker_lines(text: str, start: int, marker: Pattern[str]) -> list[tuple[int, int, Match[str]]]:
    """Each marker that could open or close a fence: its offset, its column, and the match to the end of its line."""
    found = []
    for match in marker.finditer(text, start):
        at = match.start()
        if at == start or text[at - 1] == "\n":
            found.append((at, 0, match))
        elif _INDENT.fullmatch(text, line := text.rfind("\n", start, at) + 1 or start, at):
            found.append((at, at - line, match))
    return found
