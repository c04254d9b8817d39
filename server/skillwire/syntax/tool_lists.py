"""Lists of tools, such as `Read, Bash(git add *) Grep`, split as Claude Code splits them."""

from typing import NamedTuple

from skillwire.syntax.nodes import Node
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

_ENTRY = rx(r"(?=[^\s,])([^\s,(]*+)(?:\(([^)]*+)\)?[^\s,]*+)?")


class ToolEntry(NamedTuple):
    name: str
    specifier: str | None
    """What stands in the brackets after the name."""
    span: Span
    """The whole entry."""

    @property
    def name_span(self) -> Span:
        return self.span._replace(end=min(self.span.start + len(self.name), self.span.end))


def split_tools(source: Source, node: Node | None) -> list[ToolEntry]:
    """The entries of a string or a list of strings. Commas and spaces part them, except inside brackets."""
    entries = []
    for item in node.one_or_many() if node else ():
        path, at, end = item.span
        for match in _ENTRY.finditer(item.string or ""):
            written = match[0]
            start = source.text.find(written, at, end)
            if start < 0:  # an escape or a folded line in the specifier
                written = match[1]
                start = source.text.find(written, at, end)
            at = end if start < 0 else start + len(written)
            entries.append(ToolEntry(match[1], match[2], item.span if start < 0 else Span(path, start, at)))
    return entries
