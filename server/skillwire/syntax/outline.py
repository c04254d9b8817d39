"""The coarse shape of a Markdown body: its code fences and its sections.

One scan finds both. A full parse costs some twenty times more, so `markdown` parses a section only when asked.
"""

from bisect import bisect_right
from typing import NamedTuple

from skillwire.syntax.frontmatter import body_start
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_MARK = r"(?:(#{1,6})[ \t]+([^\r\n]*)|([ \t>]*+(?:[-*+] +|\d{1,9}[.)] +)?)(```+|~~~+)([^\r\n]*))"
_FIRST_MARK = rx(_MARK)
_NEXT_MARK = rx(r"\n(?=[ \t>]*+[-*+\d.) ]*+[`~#])" + _MARK)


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


class Outline(NamedTuple):
    fences: tuple[Fence, ...]
    sections: tuple[Section, ...]

    def fence_at(self, offset: int) -> Fence | None:
        index = bisect_right(self.fences, (offset + 1,)) - 1
        return self.fences[index] if index >= 0 and offset < self.fences[index].end else None

    def section_at(self, offset: int) -> Section:
        return self.sections[max(bisect_right(self.sections, (offset + 1,)) - 1, 0)]

    def headings_above(self, offset: int) -> list[Section]:
        """The sections whose headings govern `offset`, innermost first."""
        found: list[Section] = []
        for index in range(bisect_right(self.sections, (offset + 1,)) - 1, 0, -1):
            section = self.sections[index]
            if not found or section.level < found[-1].level:
                found.append(section)
                if section.level == 1:
                    break
        return found


@per_file
def outline(source: Source) -> Outline:
    text = source.text
    start = body_start(source) or int(text.startswith(BOM))
    first = _FIRST_MARK.match(text, start)
    fences: list[Fence] = []
    headings = [(start, 0, "")]
    opened: Fence | None = None
    opened_indent = 0
    for match in (*([first] if first else []), *_NEXT_MARK.finditer(text, start)):
        hashes, title, indent, marker, info = match.groups()
        if opened is None:
            if hashes:
                headings.append((match.start(1), len(hashes), title.strip()))
            elif marker[0] == "~" or "`" not in info:
                content = text.find("\n", match.end()) + 1 or len(text)
                opened = Fence(match.start(4), len(text), content, len(text), marker, info.strip(), False)
                opened_indent = len(indent)
        elif marker and marker.startswith(opened.marker) and not info.strip() and len(indent) < opened_indent + 4:
            fences.append(opened._replace(end=match.end(4), content_end=match.start(3), closed=True))
            opened = None
    if opened:
        fences.append(opened)
    ends = [*(heading[0] for heading in headings[1:]), len(text)]
    sections = (Section(at, end, level, title) for (at, level, title), end in zip(headings, ends, strict=True))
    return Outline(tuple(fences), tuple(sections))
