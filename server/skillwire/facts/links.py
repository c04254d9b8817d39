"""Where a Markdown body names a file: links, `@` imports, and paths in prose or code."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.text.limits import MAX_REFERENCES, at_most
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

PathSyntax = Literal["link", "import", "named"]


class PathReference(NamedTuple):
    span: Span
    """The path alone: no `@`, brackets or `#fragment`."""
    written: str
    syntax: PathSyntax
    """A link or an import inside a code fence is only `named`."""


BUNDLE_FOLDERS = ("references", "scripts", "assets", "templates", "examples", "resources", "workflows")

_LOCAL = r"(?![A-Za-z][\w+.-]{0,30}:|//)"
_TARGET = rf"<{_LOCAL}([^<>#?\r\n]{{1,300}}+)[^<>\r\n]{{0,200}}+>|{_LOCAL}([^\s()<>#?]{{1,300}}+)(?=[#?)]| [\"'])"
_LINK = rx(rf"\](?:\( ?(?:{_TARGET})|: )")
"""With no group, it has found what may be a definition."""
_DEFINITION = rx(rf"\n\[[^\]\[^\n]{{1,100}}+\]: +{_LOCAL}([^\s<>#?]{{1,300}}+)(?=#|[ \t]*(?:[\r\n\"]|$))")
_IMPORT = rx(r"@(?<!\S@)((?:\$\{\w+\}|[\w.~/-]){1,300}+)")
_TAIL = rx(r"(?:[\w./@+~-]|\$?\{[^\s{}]{0,60}\}|<[^\s<>]{1,60}>|\$\w|\*(?=[\w./])|(?<=[/_-])[*\[]){0,300}+")
_HEAD_BACKWARDS = rx(
    r"(?:[\w./@+~$%\\-]|\}[^\s{}]{0,60}\{|>[^\s<>]{1,60}<|\][^\s\[\]]{1,60}\[|(?<=/):|(?<=[./_-])\*){0,300}+"
)
_VARIABLE_MARKER = rx(r"CLAUDE_(?=(?:PLUGIN_ROOT|SKILL_DIR)\}?\"?/)")
_MARKERS = (
    rx(r"\.md\b"),
    rx("/(?<=s/)(?:" + "|".join(f"(?<={folder}/)" for folder in BUNDLE_FOLDERS) + ")"),
)
_VARIABLE = rx(r"\$\{?CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)\}?\"?")
_TICKED = rx(r"`(?=[\w/-]{0,200}+\.)([\w./-]{1,200}+)`(?<![/.]`)")
_HAS_EXTENSION = rx(r"\.(?<=\w\.)[A-Za-z]\w{0,7}$")


@per_file
def path_references(source: Source) -> tuple[PathReference, ...]:
    """In file order. Addresses with a scheme are left out."""
    found: list[PathReference] = []
    body = body_start(source)
    written = chain(_ticked(source, body), _imports(source, body), _links(source, body))
    marked = at_most(MAX_REFERENCES, written, source.path, "links and paths")
    unmarked = at_most(MAX_REFERENCES, _unmarked(source, body, {end for _, end, _ in marked}), source.path, "paths")
    places = {start: (end, syntax) for start, end, syntax in (*unmarked, *marked)}
    done = 0
    for start, (end, syntax) in sorted(places.items()):
        if start >= done:
            fenced = syntax != "named" and outline(source).fence_at(start)
            found.append(PathReference(source.span(start, end), source.text[start:end], "named" if fenced else syntax))
            done = end
    return tuple(found)


def _links(source: Source, body: int) -> Iterator[tuple[int, int, PathSyntax]]:
    may_define = False
    for match in _LINK.finditer(source.text, body) if "]" in source.text else ():
        if match.lastindex:
            yield *match.span(match.lastindex), "link"
        else:
            may_define = True
    if may_define:
        for match in _DEFINITION.finditer(source.text, body):
            if _HAS_EXTENSION.search(match[1]):
                yield *match.span(1), "link"


def _imports(source: Source, body: int) -> Iterator[tuple[int, int, PathSyntax]]:
    if "@" in source.text:
        for match in _IMPORT.finditer(source.text, max(body, source.text.find("@"))):
            written = match[1].rstrip(".")
            if _HAS_EXTENSION.search(written) and not source.text.startswith(("(", "*", "<", "{", "$"), match.end()):
                yield match.start(1), match.start(1) + len(written), "import"


def _ticked(source: Source, body: int) -> Iterator[tuple[int, int, PathSyntax]]:
    for match in _TICKED.finditer(source.text, body, source.text.rfind("`") + 1):
        if _HAS_EXTENSION.search(match[1]):
            yield *match.span(1), "named"


def _unmarked(source: Source, body: int, known_ends: set[int]) -> Iterator[tuple[int, int, PathSyntax]]:
    """Each whole path, placeholders and all, around a part that only a path has."""
    text = source.text
    for marker in (_VARIABLE_MARKER, *_MARKERS) if "CLAUDE_" in text else _MARKERS:
        done = body
        for match in marker.finditer(text, body):
            at = match.start() - (match[0] == "/")  # a search for the slash is faster than for the `s` before it
            if at < done or match.end() in known_ends:
                continue
            variable = _VARIABLE.search(text, max(at - 2, 0), at + 21) if match[0] == "CLAUDE_" else None
            tail = _TAIL.match(text, variable.end() if variable else at)
            done = tail.start() + len(tail[0].rstrip(".")) if tail else at
            if done > at and done not in known_ends:
                known_ends.add(done)
                start = variable.start() if variable else _path_start(text, at)
                if "://" not in text[start:done]:
                    yield start + text.startswith("@", start), done, "named"


def _path_start(text: str, offset: int) -> int:
    head = _HEAD_BACKWARDS.match(text[max(offset - 300, 0) : offset + 1][::-1], 1)
    return offset + 1 - (head.end() if head else 1)
