"""A shortcut for the commonest headers, which spares loading libyaml. A property test holds the two equal."""

from skillwire.syntax.nodes import Mapping, Node, Pair, Scalar, Sequence
from skillwire.syntax.yaml_tree import UNPRINTABLE, plain_value
from skillwire.text.limits import MAX_NODES
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

_TEXT = rf"[^\t\r\n{UNPRINTABLE}]"
_KEY = r"[A-Za-z][A-Za-z0-9_-]{0,99}+"
_ENTRY = rx(rf"({_KEY}): *+((?<= ){_TEXT}++|)\r?\n((?:  {_TEXT}++\r?\n)*+)(?:\r?\n)*+")
_ITEM = rx(r"  - ++([^\r\n]++)\r?\n")
_INNER_ENTRY = rx(rf"  ({_KEY}): ++([^\r\n]++)\r?\n")
_WORDS = rx(r"""(\w[\w./-]*+(?: [\w./-]++)*+|"[^"\\\r\n]*+")(?:,|(?=[ \r\n]*+\]))[ \r\n]*+""")
_BRACKET = rx(r"[ \r\n]*+(\[)[ \r\n]*+")
_INDICATORS = frozenset("-?:,[]{}#&*!|>%@`")
_BLOCK_MARKS = frozenset({">", ">-", "|", "|-"})


def flat_mapping(source: Source, start: int, end: int) -> Mapping | None:
    """None unless each value is one line without escapes, a list or mapping of such, or a block indented by two."""
    if end - start > MAX_NODES:  # it could be past a limit, which only the full parser tells
        return None
    path, text, match = source.path, source.text, _ENTRY.match
    pairs, at = [], start
    while at < end:
        entry = match(text, at, end)
        if entry is None:
            return None
        key, line, below = entry.groups()
        value: Node | None
        if bracket := _BRACKET.match(text, *entry.span(2 if line else 3)):
            value = _bracketed(source, bracket.start(1), entry.end(3))
        elif not below:
            value = _scalar(path, entry.start(2), line)
        elif line in _BLOCK_MARKS and "\n   " not in "\n" + below:
            content = (" " if line[0] == ">" else "\n").join(each[2:] for each in below.splitlines())
            value = Scalar(Span(path, entry.start(2), entry.end()), content + "\n" * (len(line) == 1), line[0])
        else:
            value = None if line else _items(source, *entry.span(3)) or _inner(source, *entry.span(3))
        if value is None:
            return None
        pairs.append(Pair(Scalar(Span(path, at, at + len(key)), plain_value(key)), value))
        at = entry.end()
    return Mapping(Span(path, start, pairs[-1].value.span.end), tuple(pairs), flow=False) if pairs else None


def _scalar(path: str, start: int, line: str) -> Scalar | None:
    value = line.rstrip(" ")
    span, opening = Span(path, start, start + len(value)), value[:1]
    if opening in ('"', "'"):
        is_simple = value.find(opening, 1) == len(value) - 1 and "\\" not in value
        return Scalar(span, value[1:-1], opening) if is_simple else None
    if not value or opening in _INDICATORS or ": " in value or " #" in value or value[-1] == ":":
        return None
    return Scalar(span, plain_value(value))


def _bracketed(source: Source, start: int, end: int) -> Sequence | None:
    opening = _BRACKET.match(source.text, start, end)
    items, at = [], opening.end() if opening else start
    while (words := _WORDS.match(source.text, at, end)) and (item := _scalar(source.path, at, words[1])):
        items.append(item)
        at = words.end()
    is_closed = source.text[at:end] in ("]\n", "]\r\n")
    return Sequence(source.span(start, at + 1), tuple(items)) if is_closed else None


def _inner(source: Source, start: int, end: int) -> Mapping | None:
    pairs, at = [], start
    while at < end:
        line = _INNER_ENTRY.match(source.text, at, end)
        value = _scalar(source.path, line.start(2), line[2]) if line else None
        if line is None or value is None:
            return None
        pairs.append(Pair(Scalar(source.span(*line.span(1)), plain_value(line[1])), value))
        at = line.end()
    return Mapping(source.span(start + 2, pairs[-1].value.span.end), tuple(pairs), flow=False)


def _items(source: Source, start: int, end: int) -> Sequence | None:
    items, at = [], start
    while at < end:
        line = _ITEM.match(source.text, at, end)
        item = _scalar(source.path, line.start(1), line[1]) if line else None
        if line is None or item is None:
            return None
        items.append(item)
        at = line.end()
    return Sequence(source.span(start + 2, items[-1].span.end), tuple(items), flow=False)
