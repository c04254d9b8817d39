"""The coarse shape of a Markdown body: its code fences and its sections.

One scan finds both. A full parse costs some twenty times more, so `markdown` parses a section only when asked.
"""

from bisect import bisect_right
from re import Match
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
    fences: list[Fence] = []
    sections: list[Section] = []
    section_start, level, title = start, 0, ""
    match = _FIRST_MARK.match(text, start) or _NEXT_MARK.search(text, start)
    while match:
        hashes, heading, indent, marker, info = match.groups()
        done = match.end()
        if hashes:
            at = match.start(1)
            sections.append(Section(section_start, at, level, title))
            section_start, level, title = at, len(hashes), heading.strip()
        elif marker[0] == "~" or "`" not in info:
            content = text.find("\n", done) + 1 or len(text)
            closing = _closing(text, content, marker, len(indent))
            done, content_end = (closing.end(4), closing.start(3)) if closing else (len(text), len(text))
            fences.append(Fence(match.start(4), done, content, content_end, marker, info.strip(), bool(closing)))
        match = _NEXT_MARK.search(text, done)
    return Outline(tuple(fences), (*sections, Section(section_start, len(text), level, title)))


def _closing(text: str, at: int, marker: str, indent: int) -> Match[str] | None:
    """The line that closes a fence. Only lines that hold its marker are looked at."""
    while (at := text.find(marker, at)) >= 0:
        match = _NEXT_MARK.match(text, text.rfind("\n", 0, at))
        if match and (match[4] or "").startswith(marker) and not match[5].strip() and len(match[3]) < indent + 4:
            return match
        at = text.find("\n", at) + 1 or len(text)
    return None
