"""The smallest edits that change a JSON or YAML tree. Nothing else in the file is rewritten."""

import json

from skillwire.syntax.nodes import Mapping, Node, Pair, Scalar, Sequence
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

_PLAIN = rx(r"(?!(?i:true|false|null|yes|no|on|off)$)[A-Za-z_/][\w./ -]*(?<! )")
_BLANKS = rx(r"[ \t]*")


def quoted(text: str) -> str:
    """A string that JSON and YAML both read as `text`."""
    return json.dumps(text, ensure_ascii=False)


def replace_scalar(node: Node, value: str | float | bool | None) -> Edit:
    """Replaces a value or renames a key. A string keeps the old one's quotes, and gains them where it needs them."""
    if isinstance(value, str) and isinstance(node, Scalar):
        if node.style == "'":
            return Edit(node.span, "'" + value.replace("'", "''") + "'")
        if not node.style and not node.span.path.endswith(".json") and _PLAIN.fullmatch(value):
            return Edit(node.span, value)
    return Edit(node.span, json.dumps(value, ensure_ascii=False))


def indent_at(source: Source, offset: int) -> str:
    """The blanks that the line holding `offset` starts with."""
    blanks = _BLANKS.match(source.text, source.line_span(offset).start)
    return blanks[0] if blanks else ""


def remove_pair(source: Source, mapping: Node, pair: Pair) -> Edit:
    """Removes an entry of a mapping, with its comma or its lines."""
    index = next(index for index, each in enumerate(mapping.pairs) if each is pair)
    return _remove(source, mapping, [each.span for each in mapping.pairs], index)


def remove_item(source: Source, sequence: Node, item: Node) -> Edit:
    """Removes an element of a list, with its comma or its lines."""
    index = next(index for index, each in enumerate(sequence.items) if each is item)
    return _remove(source, sequence, [each.span for each in sequence.items], index)


def _remove(source: Source, parent: Node, spans: list[Span], index: int) -> Edit:
    _, start, end = spans[index]
    if isinstance(parent, Mapping | Sequence) and not parent.flow:
        lines = source.lines
        first, last = lines.start(lines.line_of(start)), lines.line_of(max(end - 1, start))
        shares_a_dash = isinstance(parent, Mapping) and source.text[first:start].strip()
        if not shares_a_dash:
            return Edit(source.span(first, lines.start(last + 1)), "")
    if index + 1 < len(spans):
        return Edit(source.span(start, spans[index + 1].start), "")
    return Edit(source.span(spans[index - 1].end if index else start, end), "")


def insert_pair(source: Source, mapping: Node, key: str, value: str, *, first: bool = False) -> Edit:
    """Adds an entry at the end of a mapping, or at its start. `value` is source text, such as `quoted("x")`."""
    flow = not isinstance(mapping, Mapping) or mapping.flow
    entry = f"{quoted(key) if flow else key}: {value}"
    if not mapping.pairs:
        return insert(source.path, mapping.span.start + 1, entry)
    neighbour = mapping.pairs[0 if first else -1].span
    lead = source.text[source.line_span(neighbour.start).start : neighbour.start]
    flow_gap = ", " if lead.strip() else ",\n" + lead
    gap = flow_gap if flow else "\n" + " " * len(lead)
    if first:
        return insert(source.path, neighbour.start, entry + gap)
    return insert(source.path, neighbour.end if flow else source.line_span(neighbour.end - 1).end, gap + entry)
