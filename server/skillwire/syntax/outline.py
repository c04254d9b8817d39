"""The coarse shape of a Markdown body: its code fences and its sections.

A full parse costs some twenty times more, so `markdown` parses a section only when asked.
"""

from bisect import bisect_right
from collections.abc import Iterator
from re import Match
from typing import NamedTuple

from skillwire.syntax.frontmatter import body_start
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_FIRST_HEADING = rx(r"#(#{0,5})[ \t]+([^\r\n]*)")
_NEXT_HEADING = rx(r"\n#(#{0,5})[ \t]+([^\r\n]*)")
_FENCE_LINE = rx(r"([ \t>]*+(?:[-*+] +|\d{1,9}[.)] +)?)(```+|~~~+)([^\r\n]*)")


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
    __slots__ = ("_sections", "_start", "_text", "fences")

    def __init__(self, text: str, start: int) -> None:
        self.fences = tuple(_fences(text, start))
        self._text, self._start = text, start
        self._sections: tuple[Section, ...] = ()

    @property
    def sections(self) -> tuple[Section, ...]:
        if not self._sections:
            self._sections = _sections(self._text, self._start, self.fences)
        return self._sections

    def fence_at(self, offset: int) -> Fence | None:
        index = bisect_right(self.fences, (offset + 1,)) - 1
        return self.fences[index] if index >= 0 and offset < self.fences[index].end else None

    def section_at(self, offset: int) -> Section:
        sections = self.sections
        return sections[max(bisect_right(sections, (offset + 1,)) - 1, 0)]

    def headings_above(self, offset: int) -> list[Section]:
        """The sections whose headings govern `offset`, innermost first."""
        found: list[Section] = []
        sections = self.sections
        for index in range(bisect_right(sections, (offset + 1,)) - 1, 0, -1):
            section = sections[index]
            if not found or section.level < found[-1].level:
                found.append(section)
                if section.level == 1:
                    break
        return found


@per_file
def outline(source: Source) -> Outline:
    return Outline(source.text, body_start(source) or int(source.text.startswith(BOM)))


def _sections(text: str, start: int, fences: tuple[Fence, ...]) -> tuple[Section, ...]:
    first = _FIRST_HEADING.match(text, start)
    headings, prose_start = [first] if first else [], start
    for fence in fences:
        headings += _NEXT_HEADING.finditer(text, prose_start, fence.start)
        prose_start = fence.end
    headings += _NEXT_HEADING.finditer(text, prose_start)
    sections, level, title = [], 0, ""
    for heading in headings:
        at = heading.start(1) - 1
        sections.append(Section(start, at, level, title))
        start, level, title = at, len(heading[1]) + 1, heading[2].strip()
    return (*sections, Section(start, len(text), level, title))


def _fences(text: str, start: int) -> Iterator[Fence]:
    found = _fence_lines(text, start, "```")
    lines = iter(sorted(found + _fence_lines(text, start, "~~~"), key=Match.start) if "~" in text else found)
    for opening in lines:
        indent, marker, info = opening.groups()
        if marker[0] == "`" and "`" in info:
            continue
        content = text.find("\n", opening.end()) + 1 or len(text)
        for line in lines:
            if line[2].startswith(marker) and not line[3].strip() and len(line[1]) < len(indent) + 4:
                yield Fence(opening.start(2), line.end(2), content, line.start(), marker, info.strip(), True)
                break
        else:
            yield Fence(opening.start(2), len(text), content, len(text), marker, info.strip(), False)


def _fence_lines(text: str, start: int, marker: str) -> list[Match[str]]:
    """The lines that could open or close a fence. Searching for the marker is much faster than trying each line."""
    found, at = [], start
    while (at := text.find(marker, at)) >= 0:
        line = _FENCE_LINE.match(text, text.rfind("\n", start, at) + 1 or start)
        if line and line.start(2) == at:
            found.append(line)
        at = text.find("\n", at) + 1 or len(text)
    return found
