"""Paragraphs, list items, links and code spans, parsed one section at a time.

Find candidates with a cheap search of the raw text, then ask `block_at` about those alone.
"""

from bisect import bisect_right
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from skillwire.syntax.outline import Section, outline
from skillwire.text.offsets import char_offsets
from skillwire.text.source import Source, per_file

BlockKind = Literal["heading", "paragraph", "item", "row", "code", "html"]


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
    import pyromark

    text = source.text[section.start : section.end]
    if not text.isascii():
        text = text.encode(errors="replace").decode()  # an editor can send a lone surrogate
    builder = _Builder(section.start, text)
    for event, place in pyromark.events_with_range(text, options=pyromark.Options.ENABLE_TABLES):
        builder.feed(event, place["start"], place["end"])
    return tuple(builder.blocks)


_LEAVES: dict[str, BlockKind] = {
    "Heading": "heading",
    "Paragraph": "paragraph",
    "TableHead": "row",
    "TableRow": "row",
    "CodeBlock": "code",
    "HtmlBlock": "html",
}
_CONTAINERS = frozenset({"List", "Item", "Table", "BlockQuote"})


class _Builder:
    def __init__(self, base: int, text: str) -> None:
        to_chars = char_offsets(text)
        self.at: Callable[[int], int] = base.__add__ if text.isascii() else lambda offset: base + to_chars(offset)
        self.blocks: list[Block] = []
        self.leads: list[Block | None] = [None]
        self.previous: Block | None = None
        self.quotes = 0
        self.item_opens = False
        self.kind: BlockKind | None = None
        self.start = self.end = 0
        self.code_spans: list[tuple[int, int]] = []
        self.links: list[Link] = []

    def feed(self, event: Any, start: int, end: int) -> None:
        if type(event) is not dict:
            return
        if tag := event.get("Start") or event.get("End"):
            opens = "Start" in event
            name = tag if type(tag) is str else next(iter(tag))
            if name in _LEAVES or name in _CONTAINERS:
                if self.kind:
                    self.flush(self.kind)
                if opens:
                    self.open(name, start, end)
                else:
                    self.close(name)
                return
            if opens and name in ("Link", "Image"):
                self.links.append(Link(self.at(start), self.at(end), tag[name]["dest_url"]))
        elif "Code" in event:
            self.code_spans.append((self.at(start), self.at(end)))
        if self.kind is None:  # a tight list item has text but no paragraph
            self.kind, self.start = "paragraph", start
        if end > self.end:
            self.end = end

    def open(self, name: str, start: int, end: int) -> None:
        if name in _LEAVES:
            self.kind, self.start, self.end = _LEAVES[name], start, end
        elif name == "BlockQuote":
            self.quotes += 1
        else:
            self.leads.append(self.leads[-1] if name == "Item" else self.previous or self.leads[-1])
            self.item_opens = name == "Item"
            self.previous = None

    def close(self, name: str) -> None:
        if name == "TableHead":
            self.leads[-1] = self.blocks[-1]
        elif name == "BlockQuote":
            self.quotes -= 1
        elif name in _CONTAINERS:
            self.leads.pop()
            self.previous, self.item_opens = None, False

    def flush(self, kind: BlockKind) -> None:
        kind = "item" if self.item_opens and kind == "paragraph" else kind
        lead = (self.previous if kind == "code" else None) or self.leads[-1]
        start, end = self.at(self.start), self.at(self.end)
        block = Block(start, end, kind, lead, self.quotes > 0, tuple(self.code_spans), tuple(self.links))
        self.blocks.append(block)
        if kind == "item":
            self.leads[-1] = block
        self.previous = block if kind in ("paragraph", "item") else None
        self.kind, self.item_opens, self.code_spans, self.links = None, False, [], []
