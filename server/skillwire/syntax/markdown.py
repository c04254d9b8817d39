"""Paragraphs, list items, links and code spans, parsed one section at a time.

Find candidates with a cheap search of the raw text, then ask `block_at` about those alone.
"""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Any, Literal

from skillwire.syntax.outline import Section, outline
from skillwire.text.offsets import char_offsets
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file

BlockKind = Literal["heading", "paragraph", "item", "row", "code", "html"]

_PIECE = 200_000
"""Characters parsed at once. The parser holds every event in memory, at up to a kilobyte for each character."""


class Link(NamedTuple):
    start: int
    end: int
    target: str


class Block(NamedTuple):
    """A run of text. An `item` is the first paragraph of a list item; `code` is fenced or indented."""

    start: int
    end: int
    kind: BlockKind
    lead: "Block | None"
    """What introduces it: the enclosing list item, a table's header row, or the paragraph before its list or fence."""
    quoted: bool
    code_spans: tuple[tuple[int, int], ...]
    """Inline code, backticks included."""
    links: tuple[Link, ...]

    def code_span_at(self, offset: int) -> tuple[int, int] | None:
        index = bisect_right(self.code_spans, (offset + 1,)) - 1
        return self.code_spans[index] if index >= 0 and offset < self.code_spans[index][1] else None


def block_at(source: Source, offset: int) -> Block | None:
    found = blocks(source, outline(source).section_at(offset))
    index = bisect_right(found, (offset + 1,)) - 1
    return found[index] if index >= 0 and offset < found[index].end else None


@per_file
def blocks(source: Source, section: Section) -> tuple[Block, ...]:
    """A section's blocks in order."""
    found: list[Block] = []
    start = section.start
    while start < section.end:
        end = section.end if section.end - start <= _PIECE else _cut(source, start)
        found += _parsed(source, start, end)
        start = end
    return tuple(found)


def _cut(source: Source, start: int) -> int:
    """Where a piece of a huge section ends: between paragraphs if it can, and never inside a fence."""
    places = (source.text.rfind(gap, start + _PIECE // 2, start + _PIECE) for gap in ("\n\n", "\n\r\n", "\n", " "))
    end = next((place + 1 for place in places if place >= 0), start + _PIECE)
    fence = outline(source).fence_at(end)
    return max(fence.end, end) if fence else end


def _parsed(source: Source, start: int, end: int) -> list[Block]:
    import pyromark

    text = source.text[start:end]
    if not text.isascii():
        text = text.encode(errors="replace").decode()  # an editor can send a lone surrogate
    builder = _Builder(start, text)
    builder.read(pyromark.events_with_range(text, options=pyromark.Options.ENABLE_TABLES))
    return builder.blocks


_LEAVES: dict[str, BlockKind] = {
    "Heading": "heading",
    "Paragraph": "paragraph",
    "TableHead": "row",
    "TableRow": "row",
    "CodeBlock": "code",
    "HtmlBlock": "html",
}
_CONTAINERS = frozenset({"List", "Item", "Table", "BlockQuote"})
_BLOCKS = _CONTAINERS.union(_LEAVES)


class _Builder:
    def __init__(self, base: int, text: str) -> None:
        self.at = char_offsets(text, base)
        self.blocks: list[Block] = []
        self.leads: list[Block | None] = [None]
        self.previous: Block | None = None
        self.quotes = 0
        self.item_opens = False
        self.code_spans: list[tuple[int, int]] = []
        self.links: list[Link] = []

    def read(self, events: Iterable[tuple[Any, Any]]) -> None:
        kind: BlockKind | None = None
        start = end = 0
        for event, place in events:
            if type(event) is not dict:
                continue
            step, tag = event.popitem()
            if step == "Start" or step == "End":
                name = tag if type(tag) is str else next(iter(tag))
                if name in _BLOCKS:
                    if kind:
                        self.add(kind, start, end)
                    kind = _LEAVES.get(name) if step == "Start" else None
                    if kind:
                        start, end = place["start"], place["end"]
                    elif name in _CONTAINERS:
                        (self.open if step == "Start" else self.close)(name)
                    elif name == "TableHead":
                        self.leads[-1] = self.blocks[-1]
                    continue
                if step == "Start" and name in ("Link", "Image"):
                    self.links.append(Link(self.at(place["start"]), self.at(place["end"]), tag[name]["dest_url"]))
            elif step == "Code":
                self.code_spans.append((self.at(place["start"]), self.at(place["end"])))
            if kind is None:  # a tight list item has text but no paragraph
                kind, start = "paragraph", place["start"]
            if place["end"] > end:
                end = place["end"]

    def open(self, name: str) -> None:
        if name == "BlockQuote":
            self.quotes += 1
        else:
            self.item_opens = name == "Item"
            self.leads.append(self.leads[-1] if self.item_opens else self.previous or self.leads[-1])
            self.previous = None

    def close(self, name: str) -> None:
        if name == "BlockQuote":
            self.quotes -= 1
        else:
            self.leads.pop()
            self.previous, self.item_opens = None, False

    def add(self, kind: BlockKind, start: int, end: int) -> None:
        kind = "item" if self.item_opens and kind == "paragraph" else kind
        lead = (self.previous if kind == "code" else None) or self.leads[-1]
        spans, links = tuple(self.code_spans), tuple(self.links)
        block = Block(self.at(start), self.at(end), kind, lead, self.quotes > 0, spans, links)
        self.blocks.append(block)
        if kind == "item":
            self.leads[-1] = block
        self.previous = block if kind in ("paragraph", "item") else None
        self.item_opens, self.code_spans, self.links = False, [], []
