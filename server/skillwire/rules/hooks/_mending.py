"""Edits that put one level of JSON around something, or take one away."""

from skillwire.syntax.nodes import Node, Pair
from skillwire.syntax.tree_edits import indent_at, insert_pair, remove_pair
from skillwire.text.edits import Edit, insert
from skillwire.text.source import Source
from skillwire.text.spans import Span


def text_of(source: Source, span: Span) -> str:
    return source.text[span.start : span.end]


def wrap(span: Span, before: str, after: str) -> list[Edit]:
    return [insert(span.path, span.start, before), insert(span.path, span.end, after)]


def nest_pairs(source: Source, mapping: Node, pairs: list[Pair], before: str, after: str) -> list[Edit]:
    """Encloses some entries of a mapping, if they stand together, indenting them where each has its own line."""
    span = source.span(pairs[0].span.start, pairs[-1].span.end)
    if sum(span.start <= pair.span.start < span.end for pair in mapping.pairs) != len(pairs):
        return []
    indent = indent_at(source, span.start)
    if source.line_span(span.start).start + len(indent) != span.start:
        return wrap(span, before, after)
    step = indent.removeprefix(indent_at(source, mapping.span.start)) or "  "
    inner = text_of(source, span).replace("\n", "\n" + step)
    return [Edit(span, f"{before}\n{indent}{step}{inner}\n{indent}{after}")]


def move_pair(source: Source, pair: Pair, origin: Node, destinations: tuple[Node, ...]) -> list[Edit]:
    """Moves an entry into other mappings, none of which has it yet."""
    if not destinations or any(not each.pairs or each.pair(pair.name) for each in destinations):
        return []
    value = text_of(source, pair.value.span)
    if "\n" in value and not source.path.endswith(".json"):
        return []
    added = [insert_pair(source, each, pair.name, value, first=True) for each in destinations]
    return [remove_pair(source, origin, pair), *added]
