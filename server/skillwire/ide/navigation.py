"""What is under a cursor, where it is defined, and where it is used."""

from collections.abc import Iterator

from skillwire.ide.artifacts import artifact_at, artifact_names, is_written_at
from skillwire.ide.documents import Document, document_at
from skillwire.ide.links import file_links
from skillwire.ide.names import Use, declaration, uses_in
from skillwire.ide.search import sources_with
from skillwire.project.components import component_at, component_name, declared_name
from skillwire.project.database import Project
from skillwire.project.handoffs.model import Access
from skillwire.project.model import Component
from skillwire.text import paths
from skillwire.text.spans import Span


def use_at(project: Project, document: Document, offset: int) -> Use | None:
    return next((use for use in uses_in(project, document) if use.span.covers(offset)), None)


def home(project: Project, component: Component) -> Span:
    return declaration(project, component) or Span(component.path, 0, 0)


def definitions(project: Project, path: str, offset: int) -> list[Span]:
    """From an artifact's read to its writes, and from a write to its reads."""
    document = document_at(project, path)
    if document is None:
        return []
    if use := use_at(project, document, offset):
        return [home(project, target) for target in use.targets]
    if found := artifact_at(project, document, offset):
        span, artifact = found
        return _places(artifact.readers if is_written_at(artifact, span) and artifact.readers else artifact.writers)
    return [Span(link.path, 0, 0) for link in file_links(project, document) if link.span.covers(offset)]


def _places(accesses: tuple[Access, ...]) -> list[Span]:
    return sorted({access.mention.span for access in accesses})


def usages(project: Project, path: str, offset: int, with_declaration: bool) -> list[Span]:
    """The uses of what is under the cursor or, where nothing is, of the file itself."""
    document = document_at(project, path)
    if document is None:
        return []
    if use := use_at(project, document, offset):
        targets = use.targets
    elif found := artifact_at(project, document, offset):
        artifact = found[1]
        named = list(artifact_names(project, document.plugin, artifact))
        unnamed = (
            span
            for span in _places(artifact.writers + artifact.readers)
            if not any(name.path == span.path and span.covers(name.start) for name in named)
        )
        return sorted(span for span in (*named, *unnamed) if with_declaration or not is_written_at(artifact, span))
    else:
        file = next((link.path for link in file_links(project, document) if link.span.covers(offset)), path)
        if (component := component_at(project, file)) is None:
            return sorted({*_links_to(project, document, file), *[Span(file, 0, 0)] * with_declaration})
        targets = (component,)
    spans = {use.span for target in targets for _, use in component_uses(project, target) if not use.is_declaration}
    spans.update(span for target in targets for span in _links_to(project, document, target.path))
    return sorted(spans | {home(project, target) for target in targets if with_declaration})


def documents_with(project: Project, word: str) -> Iterator[Document]:
    """Every file of the workspace's plugins that holds `word`, once."""
    seen = set()
    for plugin in sorted(project.plugins, key=lambda plugin: plugin.kind == "marketplace"):
        for source in sources_with(project, plugin, word):
            if (real := project.real_path(source.path)) not in seen:
                seen.add(real)
                yield document_at(project, source.path) or Document(source, plugin, None)


def spellings(project: Project, component: Component) -> set[str]:
    """The last part of each name that invokes it."""
    alias = declared_name(project, component) if component.kind == "skill" else None
    return {name.rpartition(":")[2] for name in (component_name(project, component), alias) if name}


def component_uses(project: Project, component: Component) -> Iterator[tuple[Document, Use]]:
    documents = {
        each.source.path: each for word in spellings(project, component) for each in documents_with(project, word)
    }
    for document in documents.values():
        yield from ((document, use) for use in uses_in(project, document) if component in use.targets)


def _links_to(project: Project, near: Document, file: str) -> Iterator[Span]:
    word = paths.name(paths.parent(file)) if file.endswith("/SKILL.md") else paths.name(file)
    for source in sources_with(project, near.plugin, word):
        document = document_at(project, source.path) or Document(source, near.plugin, None)
        yield from (link.span for link in file_links(project, document) if link.path == file)
