"""YAML 1.2 with positions, built from libyaml's events."""

from collections.abc import Callable
from typing import Any

from skillwire.syntax.nodes import Document, Mapping, Node, Pair, Problem, Scalar, Sequence
from skillwire.text.limits import MAX_NESTING, MAX_NODES, LimitError
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.rewriting import Excerpt
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
}
_NUMBER = rx(
    r"([-+]?[0-9]{1,300})|(0x[0-9a-fA-F]{1,200}|0o[0-7]{1,300})"
    r"|[-+]?(?:\.[0-9]++|[0-9]++\.?[0-9]*+)(?:[eE][-+]?[0-9]+)?"
)
UNPRINTABLE = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
"""Characters that libyaml refuses or takes for line ends, and Claude Code takes for text. They are read as U+FFFD."""
_UNPRINTABLE = rx(f"[{UNPRINTABLE}]")
_TOO_DEEP = f"YAML nested deeper than the limit of {MAX_NESTING} levels"
_TAB_AFTER_DASH = rx(r"(?m)^( *+-)\t")
_CONTINUATION = rx(r"\n( *+)([^\s#])")


@per_file
def yaml_file(source: Source) -> Document:
    return parse_yaml(source, int(source.text.startswith(BOM)), len(source.text))


def parse_yaml(source: Source, start: int, end: int) -> Document:
    """Parses the first document in part of a file."""
    return parse_excerpt(Excerpt(source, start, end))


def parse_excerpt(excerpt: Excerpt, *, strict: bool = False) -> Document:
    """`strict` insists, as YAML 1.2 does, that a quoted or bracketed value goes on only in indented lines."""
    import yaml

    loader = yaml.CSafeLoader(_readable(excerpt.text))
    return _build(excerpt, loader.get_event, yaml.YAMLError, strict)


def second_opinion(excerpt: Excerpt) -> Document:
    """A strict parse by ruamel.yaml, which is forty times slower and accepts some YAML that libyaml refuses."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    events = YAML(typ="safe", pure=True).parse(_readable(excerpt.text))
    return _build(excerpt, lambda: next(events, None), (YAMLError, ValueError, OverflowError, AssertionError), True)


def _readable(text: str) -> str:
    """The text, at the same length, without what YAML allows and both parsers refuse."""
    return _UNPRINTABLE.sub("\ufffd", _TAB_AFTER_DASH.sub(r"\1 ", text) if "-\t" in text else text)


def plain_value(text: str) -> str | float | bool | None:
    """What an unquoted scalar stands for."""
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text) if text[0] in "0123456789+-." else None
    if not number:
        return text
    return int(text) if number[1] else int(text, 0) if number[2] else float(text)


class _InvalidError(Exception):
    def __init__(self, index: int, problem: str) -> None:
        self.index = index
        self.problem = problem


def _build(excerpt: Excerpt, next_event: Callable[[], Any], errors: Any, strict: bool) -> Document:
    try:
        return Document(_Builder(excerpt, next_event, strict).root())
    except _InvalidError as error:
        index, problem = error.index, error.problem
    except errors as error:
        if "nesting depth" in str(error):  # libyaml reads ahead, so it may meet its own limit before we meet ours
            raise LimitError(excerpt.source.path, _TOO_DEEP) from None
        mark = getattr(error, "problem_mark", None)
        index, problem = mark.index if mark else 0, str(getattr(error, "problem", None) or "it is not YAML")
    at = min(excerpt.original(index), max(excerpt.end - 1, excerpt.start))
    return Document(None, Problem(excerpt.source.line_span(at), problem))


class _Builder:
    def __init__(self, excerpt: Excerpt, next_event: Callable[[], Any], strict: bool) -> None:
        self.excerpt = excerpt
        self.path = excerpt.source.path
        self.next_event = next_event
        self.strict = strict
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.count = 0

    def root(self) -> Node | None:
        self.next_event()
        if type(self.next_event()).__name__ == "StreamEndEvent":
            return None
        root = self.node(self.next_event(), 0, -1)
        self.next_event()
        self.next_event()
        return root

    def node(self, event: Any, depth: int, indent: int) -> Node:
        """`indent` is the column of the block that holds the node, or -1 where it need not be checked."""
        kind, before = type(event).__name__, self.count
        self.count += 1
        if depth > MAX_NESTING:
            raise LimitError(self.path, _TOO_DEEP)
        node: Node
        if kind == "ScalarEvent":
            node = self.scalar(event, indent)
        elif kind == "AliasEvent":
            if event.anchor not in self.anchors:
                raise _InvalidError(event.start_mark.index, f"`*{event.anchor}` refers to no anchor")
            node, size = self.anchors[event.anchor]
            self.count += size
        else:
            node = self.collection(event, depth, indent)
        if self.count > MAX_NODES:
            raise LimitError(self.path, f"YAML that expands to more values than the limit of {MAX_NODES:,}")
        if event.anchor and kind != "AliasEvent":
            self.anchors[event.anchor] = node, self.count - before
        return node

    def scalar(self, event: Any, indent: int) -> Scalar:
        first, last, style = event.start_mark, event.end_mark, event.style or ""
        span = Span(self.path, self.excerpt.original(first.index), self.excerpt.original(last.index))
        if not style:
            return Scalar(span, event.value if event.tag == "tag:yaml.org,2002:str" else plain_value(event.value))
        if style in "\"'" and first.line != last.line:
            self.check_indent(first.index, last.index, indent, "")
        return Scalar(span, event.value, "" if span.start in self.excerpt.rewritten else style)

    def collection(self, event: Any, depth: int, indent: int) -> Node:
        flow, first = bool(event.flow_style), event.start_mark
        inner = -1 if flow else indent if event.anchor or event.tag else first.column
        children = []
        while not type(last := self.next_event()).__name__.endswith("EndEvent"):
            children.append(self.node(last, depth + 1, inner))
        start = self.excerpt.original(first.index)
        if flow:
            self.check_indent(first.index, last.end_mark.index, indent, "]}")
            span = Span(self.path, start, self.excerpt.original(last.end_mark.index))
        else:
            span = Span(self.path, start, max(start, *(child.span.end for child in children[-2:])))
        if type(event).__name__ == "SequenceStartEvent":
            return Sequence(span, tuple(children), flow)
        entries = zip(children[::2], children[1::2], strict=True)
        return Mapping(span, _merged([Pair(key, value) for key, value in entries if isinstance(key, Scalar)]), flow)

    def check_indent(self, start: int, end: int, indent: int, closers: str) -> None:
        if self.strict and indent >= 0:
            for line in _CONTINUATION.finditer(self.excerpt.text, start, end):
                if len(line[1]) + (line[2] in closers) <= indent:
                    raise _InvalidError(line.start(2), "this line continues a value, so it must be indented")


def _merged(pairs: list[Pair]) -> tuple[Pair, ...]:
    """Replaces each `<<` entry by those entries of its mappings that are not written out."""
    merges = [pair for pair in pairs if pair.key.value == "<<" and not pair.key.style]
    if not merges:
        return tuple(pairs)
    own = [pair for pair in pairs if pair.name != "<<"]
    inherited: dict[str, Pair] = {}
    for merge in merges:
        for mapping in merge.value.one_or_many():
            inherited = {pair.name: pair for pair in mapping.pairs} | inherited
    for pair in own:
        inherited.pop(pair.name, None)
    return (*inherited.values(), *own)
