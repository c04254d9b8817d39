"""The outline of a file, and a search over all that the workspace defines."""

from collections.abc import Iterator
from typing import Literal

from skillwire.facts.contracts import contract
from skillwire.ide.documents import Document, document_at
from skillwire.ide.navigation import home
from skillwire.project.components import components, qualified_name
from skillwire.project.database import Project
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.hook_commands import hook_scripts
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Node
from skillwire.syntax.outline import Section, outline
from skillwire.text import paths
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

SymbolKind = Literal["skill", "command", "agent", "key", "heading", "contract", "event", "hook", "artifact"]
MAX_RESULTS = 500


class Symbol(NamedTuple):
    name: str
    kind: SymbolKind
    span: Span
    focus: Span
    """The part of `span` that is selected on arrival."""
    detail: str = ""
    children: tuple["Symbol", ...] = ()


def document_symbols(project: Project, path: str) -> list[Symbol]:
    """A component with its keys, contract and headings, or the events of a hooks file with their handlers."""
    document = document_at(project, path)
    if document is None:
        return []
    source, component = document.source, document.component
    if component is None:
        return list(_events(project, document))
    children = [*_keys(frontmatter(source).fields), *_headings(source, outline(source).sections[1:])]
    if declared := contract(source):
        whole = source.span(declared.fence.start, max(declared.fence.end, declared.span.end))
        children.append(Symbol("handoff", "contract", whole, declared.span, "", tuple(_keys(declared.root))))
    name, whole = qualified_name(project, component), source.span(0, len(source.text))
    return [Symbol(name, component.kind, whole, home(project, component), component.kind, tuple(children))]


def _keys(mapping: Node | None) -> Iterator[Symbol]:
    return (Symbol(pair.name, "key", pair.span, pair.key.span) for pair in (mapping.pairs if mapping else ()))


def _headings(source: Source, sections: tuple[Section, ...]) -> Iterator[Symbol]:
    index = 0
    while index < len(sections):
        section, after = sections[index], index + 1
        while after < len(sections) and sections[after].level > section.level:
            after += 1
        inner = tuple(_headings(source, sections[index + 1 : after]))
        whole = source.span(section.start, sections[after - 1].end)
        yield Symbol(section.title, "heading", whole, source.line_span(section.start), "", inner)
        index = after


def _events(project: Project, document: Document) -> Iterator[Symbol]:
    by_event: dict[Span, list[Hook]] = {}
    for hook in hooks(project, document.plugin):
        if hook.source.path == document.source.path:
            by_event.setdefault(hook.event_key.span, []).append(hook)
    for key, found in by_event.items():
        whole = key._replace(end=max(key.end, *(hook.group.span.end for hook in found)))
        yield Symbol(found[0].event, "event", whole, key, "", tuple(_handler(project, hook) for hook in found))


def _handler(project: Project, hook: Hook) -> Symbol:
    script = next((run.path for run in hook_scripts(project, hook)), None)
    name = paths.name(script) if script else hook.type
    return Symbol(name, "hook", hook.handler.span, hook.span, hook.matcher or "")


def workspace_symbols(project: Project, query: str) -> list[Symbol]:
    """Components, hooks and artifacts whose names hold the query's letters in order. `detail` is the plugin."""
    wanted = query.lower().replace(" ", "")
    found = [
        symbol._replace(detail=plugin.name)
        for plugin in project.plugins
        if plugin.kind != "marketplace"
        for symbol in _defined(project, plugin)
        if _holds(symbol.name.lower(), wanted)
    ]
    return sorted(found, key=lambda symbol: (wanted not in symbol.name.lower(), symbol.name))[:MAX_RESULTS]


def _holds(name: str, letters: str) -> bool:
    rest = iter(name)
    return all(letter in rest for letter in letters)


def _defined(project: Project, plugin: Plugin) -> Iterator[Symbol]:
    for component in components(project, plugin):
        span = home(project, component)
        yield Symbol(qualified_name(project, component), component.kind, span, span)
    for hook in hooks(project, plugin):
        handler = _handler(project, hook)
        yield handler._replace(name=f"{hook.event} {handler.name}")
    for artifact in artifacts(project, plugin, False):
        span = artifact.writers[0].mention.span
        yield Symbol(artifact.name, "artifact", span, span)
