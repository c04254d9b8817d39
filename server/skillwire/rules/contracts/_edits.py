"""Adding to a file's contract without rewriting what is there."""

import json
from collections.abc import Iterator
from typing import Any

from skillwire.facts.contracts import contract
from skillwire.project.database import Project
from skillwire.scripts.file_access.model import Mention
from skillwire.syntax.nodes import Mapping, Node, Pair, Scalar, Sequence
from skillwire.syntax.outline import outline
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_FLOW_PLAIN = rx(r"(?!(?i:true|false|null|yes|no|on|off|\.inf|\.nan)\Z|\.?\d)[\w.$/<][\w.$/<>* -]*(?<! )")
_BLOCK_PLAIN = rx(r"""[A-Za-z$.][\w.$/<>*{}" ,;=-]*[/ ][\w.$/<>*{}" ,;=-]*(?<! )""")
_LINE_WIDTH = 90


def contract_edits(source: Source, additions: dict[str, Any]) -> tuple[Edit, ...]:
    """The edits that merge plain data into the contract, which is created at the end of the body if need be.

    Lists are extended, an entry joins the one with the same `path`, and a value that is already there stays.
    There are no edits while the block does not parse.
    """
    found, text = contract(source), source.text
    if not is_extensible(source):
        return ()
    if found is None:
        gap = "" if text.endswith(("\n\n", "\n\r\n")) or not text else "\n" if text.endswith("\n") else "\n\n"
        heading = "" if outline(source).sections[-1].title.lower() == "handoff" else "## Handoff\n\n"
        return (insert(source.path, len(text), f"{gap}{heading}```yaml handoff\n{_block(additions, '')}\n```\n"),)
    if isinstance(found.root, Mapping):
        return tuple(_merge(source, found.root, additions))
    block = _block(additions, _indent(source, found.fence.start))
    return (insert(source.path, found.fence.content_end, block + "\n"),)


def is_extensible(source: Source) -> bool:
    """Whether `contract_edits` can add to the file."""
    found = contract(source)
    if found is None:
        fences = outline(source).fences
        return not fences or fences[-1].closed
    return not found.problem and found.fence.closed and (found.root is None or isinstance(found.root, Mapping))


def written_path(project: Project, mention: Mention) -> str:
    """A file's path as a contract should give it: as the Markdown has it, or as far as a script shows it."""
    source = project.peek(mention.span.path)
    if source and source.path.endswith(".md"):
        return source.text[mention.span.start : mention.span.end]
    return mention.path.replace("*", "<name>")


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return value if isinstance(value, str) and _FLOW_PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)


def _block(data: dict[Any, Any], indent: str) -> str:
    lines = []
    for key, value in data.items():
        head = f"{indent}{_flow(key)}:"
        if isinstance(value, dict) and value and (not indent or len(head + _flow(value)) > _LINE_WIDTH):
            lines += [head, _block(value, indent + "  ")]
        elif isinstance(value, list) and value and all(isinstance(item, dict) and item for item in value):
            lines += [head, *(_item(item, indent + "  ") for item in value)]
        else:
            lines.append(
                f"{head} {value if isinstance(value, str) and _BLOCK_PLAIN.fullmatch(value) else _flow(value)}"
            )
    return "\n".join(lines)


def _item(value: Any, indent: str) -> str:
    return f"{indent}- {_block(value, indent + '  ').lstrip() if isinstance(value, dict) else _flow(value)}"


def _indent(source: Source, offset: int) -> str:
    return " " * source.lines.position(offset)[1]


def _after(source: Source, node: Node, lines: str) -> Edit:
    """Adds lines below a block collection, and below any comment on its last line."""
    return insert(source.path, source.line_span(node.span.end - 1).end, "\n" + lines)


def _inside(source: Source, node: Node, last: int | None, entries: list[str]) -> Edit:
    """Adds to a flow collection whose last entry ends at `last`."""
    return insert(source.path, last or node.span.start + 1, ", " * (last is not None) + ", ".join(entries))


def _merge(source: Source, node: Mapping, additions: dict[Any, Any]) -> Iterator[Edit]:
    new = {}
    for key, value in additions.items():
        if pair := node.pair(str(key)):
            yield from _extend(source, pair, value)
        else:
            new[key] = value
    if new and node.flow:
        yield _inside(source, node, node.pairs[-1].span.end if node.pairs else None, [_flow(new)[1:-1]])
    elif new:
        yield _after(source, node, _block(new, _indent(source, node.span.start)))


def _extend(source: Source, pair: Pair, value: Any) -> Iterator[Edit]:
    node = pair.value
    if isinstance(node, Scalar) and node.value is None:
        yield Edit(pair.span._replace(start=pair.key.span.end), ": " + _flow(value))
    elif isinstance(node, Mapping) and isinstance(value, dict):
        yield from _merge(source, node, value)
    elif isinstance(value, list) or (pair.name in ("for", "from", "next") and isinstance(value, str)):
        new = []
        for item in value if isinstance(value, list) else [value]:
            path = item.get("path") if isinstance(item, dict) else item
            same = next((old for old in node.one_or_many() if path in (old.string, old.text("path"))), None)
            if same is None:
                new.append(item)
            elif isinstance(same, Mapping) and isinstance(item, dict):
                yield from _merge(source, same, item)
            elif isinstance(item, dict) and len(item) > 1:
                yield Edit(same.span, _flow(item))
        if new:
            yield from _append(source, node, new)


def _append(source: Source, node: Node, items: list[Any]) -> Iterator[Edit]:
    if isinstance(node, Sequence) and node.flow:
        yield _inside(source, node, node.items[-1].span.end if node.items else None, list(map(_flow, items)))
    elif isinstance(node, Sequence):
        line = source.lines.text(source.lines.line_of(node.items[0].span.start))
        indent = line[: len(line) - len(line.lstrip())]
        yield _after(source, node, "\n".join(_item(item, indent) for item in items))
    elif isinstance(node, Scalar):
        yield Edit(node.span, _flow([node.value, *items]))
