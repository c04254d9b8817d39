"""YAML 1.2 with positions, built from libyaml's events."""

from typing import Any

from skillwire.syntax.nodes import Document, Mapping, Node, Pair, Problem, Scalar, Sequence
from skillwire.text.limits import MAX_NESTING, MAX_NODES, LimitError
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
}
_NUMBER = rx(r"([-+]?\d{1,300})|[-+]?(?:\.\d+|\d+\.?\d*+)(?:[eE][-+]?\d+)?")


@per_file
def yaml_file(source: Source) -> Document:
    return parse_yaml(source, int(source.text.startswith(BOM)), len(source.text))


def parse_yaml(source: Source, start: int, end: int) -> Document:
    """Parses the first document in part of a file."""
    import yaml

    text = source.text[start:end]
    try:
        return Document(_Builder(source, start, yaml.CSafeLoader(text)).root())
    except yaml.MarkedYAMLError as error:
        at = start + (error.problem_mark.index if error.problem_mark else 0)
        return Document(None, Problem(source.line_span(min(at, end - 1)), str(error.problem)))
    except (yaml.YAMLError, UnicodeEncodeError):
        return Document(None, Problem(source.line_span(start), "it holds a character that YAML does not allow"))


def _resolve(text: str) -> str | float | bool | None:
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text) if text[0] in "0123456789+-." else None
    return text if not number else int(text) if number[1] else float(text)


class _Builder:
    def __init__(self, source: Source, base: int, loader: Any) -> None:
        self.source = source
        self.base = base
        self.next_event = loader.get_event
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.count = 0

    def root(self) -> Node | None:
        self.next_event()
        if type(self.next_event()).__name__ == "StreamEndEvent":
            return None
        root = self.node(self.next_event(), 0)
        self.next_event()
        self.next_event()
        return root

    def node(self, event: Any, depth: int) -> Node:
        kind, before = type(event).__name__, self.count
        span = self.source.span(self.base + event.start_mark.index, self.base + event.end_mark.index)
        self.count += 1
        if depth > MAX_NESTING:
            raise LimitError(span.path, f"YAML nested deeper than the limit of {MAX_NESTING} levels")
        if self.count > MAX_NODES:
            raise LimitError(span.path, f"YAML that expands to more values than the limit of {MAX_NODES:,}")
        node: Node
        if kind == "AliasEvent":
            node, size = self.anchors.get(event.anchor, (Scalar(span, None), 0))
            self.count += size
            return node
        if kind == "ScalarEvent":
            node = Scalar(span, event.value if event.style else _resolve(event.value), event.style or "")
        else:
            children = []
            while not type(last := self.next_event()).__name__.endswith("EndEvent"):
                children.append(self.node(last, depth + 1))
            flow = bool(event.flow_style)
            span = span._replace(end=self.base + last.end_mark.index if flow else children[-1].span.end)
            if kind == "SequenceStartEvent":
                node = Sequence(span, tuple(children), flow)
            else:
                entries = zip(children[::2], children[1::2], strict=True)
                node = Mapping(span, tuple(Pair(k, v) for k, v in entries if isinstance(k, Scalar)), flow)
        if event.anchor:
            self.anchors[event.anchor] = node, self.count - before
        return node
