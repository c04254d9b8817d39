"""Lists of tools, such as `Read, Bash(git add *) Grep`, split as Claude Code splits them."""

from skillwire.syntax.nodes import Node, Scalar
from skillwire.syntax.tree_edits import remove_item
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

AGENT_LISTS = ("tools", "disallowedTools")
SKILL_LISTS = ("allowed-tools", "disallowed-tools", "disallowedTools")
TOOL_LISTS = frozenset({*AGENT_LISTS, *SKILL_LISTS})
"""The keys of a header that hold such a list."""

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


def remove_tool(source: Source, node: Node, entry: ToolEntry) -> Edit | None:
    """Takes one entry out of a list of several. None where that cannot be done in place."""
    text, (_, start, end) = source.text, entry.span
    item = next((item for item in node.one_or_many() if item.span.covers(start)), None)
    if not isinstance(item, Scalar) or not text.startswith(entry.name, start):
        return None
    if item.inner == entry.span:
        return remove_item(source, node, item) if len(node.items) > 1 else None
    before = text[item.inner.start : start]
    if kept := before.rstrip(", "):
        return None if kept.endswith("\n") else Edit(source.span(start - len(before) + len(kept), end), "")
    after = text[end : item.inner.end]
    return Edit(source.span(start, end + len(after) - len(after.lstrip(", "))), "")
