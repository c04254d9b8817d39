"""A header taken apart line by line, so that a fault in one entry does not hide the others."""

from skillwire.syntax.flat_yaml import flat_mapping
from skillwire.syntax.header_repair import repair
from skillwire.syntax.nodes import Document, Mapping, Pair, Problem, Scalar
from skillwire.syntax.yaml_tree import parse_excerpt
from skillwire.text.limits import MAX_HEADER_KEYS, at_most
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.rewriting import Excerpt
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_KEY = rx(r"""(?m)^([\w$][^\s:]*+|"[^\s:"]++"|'[^\s:']++') *+:(?:[ \t]++|(?=\r?$))([^\r\n]*+)""")


class Entry(NamedTuple):
    """An unindented `key:` line and every line up to the next."""

    key: Scalar
    value: Span
    """The rest of the key's line, without blanks at either end."""
    end: int
    """Where its last line that is not blank ends."""
    written: Document
    """The entry parsed alone."""

    @property
    def name(self) -> str:
        return str(self.key.value)

    @property
    def problem(self) -> Problem | None:
        return self.written.problem


@per_file
def entries(source: Source, block: Span) -> tuple[Entry, ...]:
    keys = at_most(MAX_HEADER_KEYS, _KEY.finditer(source.text, block.start, block.end), source.path, "header keys")
    found = []
    for key, limit in zip(keys, [*(key.start() for key in keys[1:]), block.end], strict=False):
        start = key.start()
        flat = flat_mapping(source, start, limit)
        written = Document(flat) if flat else parse_excerpt(Excerpt(source, start, limit), strict=True)
        value = source.span(key.start(2), key.start(2) + len(key[2].rstrip()))
        end = max(start + len(source.text[start:limit].rstrip()), value.end)
        found.append(Entry(Scalar(source.span(*key.span(1)), key[1].strip("\"'")), value, end, written))
    return tuple(found)


def after_repair(source: Source, entry: Entry) -> Document:
    """The entry parsed alone, after the changes that Claude Code makes to a header that is not YAML."""
    start, end = entry.key.span.start, source.line_span(entry.end).end
    edits = repair(source, start, end).edits
    return parse_excerpt(Excerpt(source, start, end, edits), strict=True) if edits else entry.written


def recovered_fields(source: Source, block: Span) -> Mapping:
    """Each entry's value as YAML if it can be read alone, and else as the text that stands there."""
    pairs = []
    for entry in entries(source, block):
        root = entry.written.root or after_repair(source, entry).root
        if root and root.pairs:
            pairs.append(root.pairs[0])
        else:
            span = source.span(entry.value.start, entry.end)
            pairs.append(Pair(entry.key, Scalar(span, " ".join(source.text[span.start : span.end].split()))))
    return Mapping(block, tuple(pairs), flow=False)
