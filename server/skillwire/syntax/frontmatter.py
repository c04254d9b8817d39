"""The YAML header of a Markdown file."""

from typing import NamedTuple

from skillwire.syntax.nodes import Mapping
from skillwire.syntax.yaml_tree import parse_yaml
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_BLOCK = rx(r"\ufeff?---[ \t]*\r?\n((?s:.*?))---[ \t]*\r?\n?")


class Frontmatter(NamedTuple):
    fields: Mapping
    """What Claude Code reads. Empty when there is no header or the header is dropped."""


@per_file
def body_start(source: Source) -> int:
    """The offset at which the Markdown begins."""
    block = _BLOCK.match(source.text)
    return block.end() if block else 0


@per_file
def frontmatter(source: Source) -> Frontmatter:
    block = _BLOCK.match(source.text)
    root = parse_yaml(source, *block.span(1)).valid_root if block else None
    return Frontmatter(root if isinstance(root, Mapping) else Mapping(source.span(0, 0), ()))
