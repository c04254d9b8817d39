"""Chain files: which pairs of components to judge, and the prompts that run them."""

from collections.abc import Iterator
from typing import Any

from skillwire.facts.own_schemas import Mismatch, mismatches
from skillwire.syntax.nodes import Node
from skillwire.syntax.yaml_tree import yaml_file
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source


class Chain(NamedTuple):
    id: str
    plugin: str
    producer: str
    consumer: str
    prompts: tuple[str, ...] = ()
    control: bool = False
    fixture: str | None = None
    """A folder, relative to the chain file."""
    line: int | None = None


def chain_nodes(source: Source) -> tuple[Node, ...]:
    root = yaml_file(source).valid_root
    listed = root.get("chains") if root else None
    return listed.items if listed else ()


def chain_file_faults(source: Source, schema: dict[str, Any]) -> Iterator[Mismatch]:
    """What is wrong with a chain file that parses."""
    root = yaml_file(source).valid_root
    if root is None:
        return
    version = root.get("version")
    if version and version.plain() != 1:
        problem = f"unknown version {version.plain()!r:.40}"
        yield Mismatch("invalid", version.span, version, problem, "this skillwire reads version 1")
        return
    yield from mismatches(root, schema, "the chain file")
    seen: set[str] = set()
    for node in filter(None, (chain.get("id") for chain in chain_nodes(source))):
        if (name := str(node.plain())).casefold() in seen:
            yield Mismatch("invalid", node.span, node, f"the id `{name:.60}` is used twice", "give each chain its own")
        seen.add(name.casefold())


def chains(source: Source) -> list[Chain]:
    """The chains of a file that has no faults."""
    found = ((node.plain(), source.line_number(node.span.start)) for node in chain_nodes(source))
    return [
        Chain(
            str(data["id"]),
            data["plugin"],
            data["from"],
            data["to"],
            tuple(data.get("prompts") or ()),
            data.get("control", False),
            data.get("fixture"),
            line,
        )
        for data, line in found
    ]
