"""The artifact under a cursor, its fields, and everywhere that it is named."""

from collections.abc import Iterator

from skillwire.facts.file_names import file_names
from skillwire.facts.shapes.model import Shape
from skillwire.ide.documents import Document
from skillwire.ide.search import sources_with
from skillwire.project.database import Project
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.handoffs.model import Artifact
from skillwire.project.model import Plugin
from skillwire.project.shapes.outputs import FilePattern, best_output, outputs
from skillwire.scripts.file_access.model import folders_agree
from skillwire.text import paths
from skillwire.text.spans import Span


def all_artifacts(project: Project, plugin: Plugin) -> tuple[Artifact, ...]:
    return artifacts(project, plugin, True) if plugin.kind != "marketplace" else ()


def artifacts_named(project: Project, plugin: Plugin, folder: str, pattern: str) -> list[Artifact]:
    return [
        artifact
        for artifact in all_artifacts(project, plugin)
        if artifact.pattern == pattern and any(folders_agree(each.mention.folder, folder) for each in artifact.writers)
    ]


def artifact_at(project: Project, document: Document, offset: int) -> tuple[Span, Artifact] | None:
    source = document.source
    name = next((name for name in file_names(source) if name.start <= offset <= name.end), None)
    if name is None or name.is_script:
        return None
    span = source.span(name.end - len(name.name), name.end)
    for artifact in all_artifacts(project, document.plugin):
        if any(_overlap(access.mention.span, span) for access in (*artifact.writers, *artifact.readers)):
            return span, artifact
    named = artifacts_named(project, document.plugin, name.folder, name.pattern)
    return (span, named[0]) if len(named) == 1 else None


def _overlap(a: Span, b: Span) -> bool:
    return a.path == b.path and a.start < b.end and b.start < a.end


def is_written_at(artifact: Artifact, span: Span) -> bool:
    return any(_overlap(access.mention.span, span) for access in artifact.writers)


def artifact_fields(project: Project, artifact: Artifact) -> dict[str, Shape]:
    """By dotted path, from the most exact account that a producer gives."""
    file = FilePattern.mentioned(artifact.writers[0].mention)
    best = best_output(tuple(each for producer in artifact.producers for each in outputs(project, producer, file)))
    shape = best.documented.shape if best and best.documented else Shape()
    return {".".join(route): field.shape for route, field in shape.walk()}


def artifact_names(project: Project, plugin: Plugin, artifact: Artifact) -> Iterator[Span]:
    """The file's name wherever it certainly means this artifact, passing mentions included.

    Outside the files that use it, a document such as `plan.md` counts only with its folder.
    """
    used: dict[str, list[Span]] = {}
    for access in (*artifact.writers, *artifact.readers):
        used.setdefault(access.mention.span.path, []).append(access.mention.span)
    for source in sources_with(project, plugin, paths.longest_literal(artifact.pattern)):
        for name in file_names(source):
            if name.pattern == artifact.pattern:
                span = source.span(name.end - len(name.name), name.end)
                distinctive = artifact.structured or name.folder or source.path in used
                if any(_overlap(each, span) for each in used.get(source.path, ())) or (
                    distinctive and artifacts_named(project, plugin, name.folder, name.pattern) == [artifact]
                ):
                    yield span
