"""Syntax trees of scripts, with positions in characters.

Trees are large, so only the latest are kept: enough that the hooks which import one package share its parse.
"""

import warnings
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import count, groupby
from typing import TYPE_CHECKING, Any

from skillwire.scripts.language import Language
from skillwire.syntax.shell import split
from skillwire.text.limits import MAX_PIPELINE, MAX_SHELL_READS, too_many
from skillwire.text.lines import BOM, LineIndex
from skillwire.text.offsets import char_offsets
from skillwire.text.source import Source
from skillwire.text.spans import Span

if TYPE_CHECKING:
    import ast

    from tree_sitter import Node

_KEPT = 64
_CHUNK = 1024


def _encodable(text: str) -> str:
    """The text, at the same length, without the lone surrogates that an editor can send and without a BOM."""
    return text if text.isascii() else text.encode(errors="replace").decode().replace(BOM, "\f", 1)


class PythonTree:
    __slots__ = ("_lines", "_wide", "module", "source")

    def __init__(self, source: Source, module: "ast.Module", text: str) -> None:
        self.source = source
        self.module = module
        self._lines = LineIndex(text)
        self._wide: dict[int, Callable[[int], int]] | None = None if text.isascii() else {}

    def offset(self, line: int, column: int) -> int:
        """From `ast`'s line number and byte column."""
        if self._wide is not None:
            if line not in self._wide:
                self._wide[line] = char_offsets(self._lines.text(line - 1))
            column = self._wide[line](column)
        return min(self._lines.start(line - 1) + column, len(self.source.text))

    def span(self, node: Any) -> Span:
        """Of a statement, an expression, a keyword or a handler."""
        start = self.offset(node.lineno, node.col_offset)
        return Span(self.source.path, start, max(self.offset(node.end_lineno, node.end_col_offset), start))


@lru_cache(maxsize=_KEPT)
def parse_python(source: Source) -> PythonTree | None:
    """None if this interpreter's grammar does not accept the file."""
    import ast

    text = _encodable(source.text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return PythonTree(source, ast.parse(text), text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


class SitterTree:
    """A tree-sitter tree. It always exists; `root.has_error` tells whether parts of it are guesses."""

    __slots__ = ("offset", "root", "source")

    def __init__(self, source: Source, root: "Node", text: str) -> None:
        self.source = source
        self.root = root
        self.offset = char_offsets(text)

    def span(self, node: "Node") -> Span:
        return Span(self.source.path, self.offset(node.start_byte), self.offset(node.end_byte))

    def text(self, node: "Node") -> str:
        return self.source.text[self.offset(node.start_byte) : self.offset(node.end_byte)]

    def field_text(self, node: "Node", *names: str) -> str:
        """The text of the first of these fields that the node has."""
        for name in names:
            if child := node.child_by_field_name(name):
                return self.text(child)
        return ""

    def walk(self, top: "Node | None" = None) -> "Iterator[Node]":
        """Every named node in source order, without recursion."""
        pending = [top or self.root]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.named_children)


def children_of(node: "Node | None") -> "list[Node]":
    """The named children that are not comments."""
    return [child for child in node.named_children if child.type != "comment"] if node else []


def _grammar(package: str) -> Any:
    """Only its compiled part, where that can be found: the rest imports `importlib.resources`, at 12 ms."""
    from importlib import import_module, machinery, util

    outer = util.find_spec(package)
    spec = outer and machinery.PathFinder.find_spec(f"{package}._binding", outer.submodule_search_locations)
    if not (spec and spec.loader):
        return import_module(package)
    module = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@cache
def _parser(language: Language) -> Any:
    import tree_sitter

    if language == "shell":
        grammar = _grammar("tree_sitter_bash").language()
    elif language == "typescript":
        grammar = _grammar("tree_sitter_typescript").language_typescript()
    else:
        grammar = _grammar("tree_sitter_javascript").language()
    return tree_sitter.Parser(tree_sitter.Language(grammar))


@lru_cache(maxsize=_KEPT)
def parse_sitter(source: Source, language: Language) -> SitterTree:
    """For shell, JavaScript and TypeScript."""
    text = _encodable(source.text)
    if language == "shell" and len(text) > 2 * MAX_PIPELINE:
        return SitterTree(source, _parse_long_shell(source.path, text), text)
    return SitterTree(source, _parser(language).parse(text.encode()).root_node, text)


def _has_long_pipeline(text: str) -> bool:
    if text.count("|") - 2 * text.count("||") < MAX_PIPELINE:
        return False
    runs = groupby(command.operator in ("|", "|&") for command in split(text))
    return any(is_piped and sum(run) >= MAX_PIPELINE for is_piped, run in runs)


def _parse_long_shell(path: str, text: str) -> "Node":
    """Refuses the two things on which the grammar takes quadratic time, since it cannot be stopped once it runs."""
    if any(_has_long_pipeline(text[:end]) for end in (len(text) // 25, len(text) // 5, len(text))):
        raise too_many(path, "commands in one pipeline", MAX_PIPELINE)
    data, reads = text.encode(), count()

    def read(offset: int, _: object) -> bytes:
        return data[offset : offset + _CHUNK] if next(reads) < MAX_SHELL_READS else b""

    root: Node = _parser("shell").parse(read).root_node
    if next(reads) > MAX_SHELL_READS:
        raise too_many(path, "steps to parse its here-documents", MAX_SHELL_READS)
    return root
