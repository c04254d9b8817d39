"""A shortcut for the commonest header: nothing but `key: value` lines. A property test holds it equal to libyaml."""

from skillwire.syntax.nodes import Mapping, Pair, Scalar
from skillwire.syntax.yaml_tree import UNPRINTABLE, plain_value
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

_TEXT = rf"[^\t\r\n{UNPRINTABLE}]"
_LINE = rx(rf"([A-Za-z][A-Za-z0-9_-]{{0,99}}+): ++({_TEXT}++)(?:\r?\n)++")
_INDICATORS = frozenset("-?:,[]{}#&*!|>%@`")


def flat_mapping(source: Source, start: int, end: int) -> Mapping | None:
    """None for anything but one-line plain values and quoted values without escapes."""
    path, text, match = source.path, source.text, _LINE.match
    pairs, at = [], start
    while at < end:
        line = match(text, at, end)
        if line is None:
            return None
        key, value, first = line[1], line[2].rstrip(" "), line.start(2)
        span, opening = Span(path, first, first + len(value)), value[0]
        if opening in "\"'":
            if value.find(opening, 1) != len(value) - 1 or "\\" in value:
                return None
            scalar = Scalar(span, value[1:-1], opening)
        elif opening in _INDICATORS or ": " in value or " #" in value or value[-1] == ":":
            return None
        else:
            scalar = Scalar(span, plain_value(value))
        pairs.append(Pair(Scalar(Span(path, at, at + len(key)), plain_value(key)), scalar))
        at = line.end()
    return Mapping(Span(path, start, pairs[-1].value.span.end), tuple(pairs), flow=False) if pairs else None
