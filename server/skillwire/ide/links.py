"""The paths in a file that lead to other files."""

from collections.abc import Iterator

from skillwire.ide.documents import Document, owner
from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_scripts
from skillwire.project.hooks import hooks
from skillwire.project.model import MANIFEST, SKILL_FILE
from skillwire.project.resolve_paths import locate, paths_in, resolve_path
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_IN_JSON = rx(r'(?:(?<=")\./|\$\{CLAUDE_PLUGIN_ROOT\}/)[\w./@+-]*+')


class FileLink(NamedTuple):
    span: Span
    path: str
    """A file. A skill's folder stands for its SKILL.md, and a plugin's for its manifest."""


def file_links(project: Project, document: Document) -> list[FileLink]:
    """In file order: links, imports, bundled files, hook scripts, and the paths of a manifest."""
    links: list[FileLink] = []
    for span, path in sorted((*_scripts(project, document), *_written(project, document))):
        files = (path, paths.child(path, SKILL_FILE), paths.child(path, MANIFEST))
        file = next((file for file in files if project.is_file(file)), None)
        if file and not (links and span.start < links[-1].span.end):
            links.append(FileLink(span, file))
    return links


def _scripts(project: Project, document: Document) -> Iterator[FileLink]:
    for hook in hooks(project, document.plugin):
        if hook.source.path == document.source.path:
            yield from (FileLink(run.span, run.path) for run in hook_scripts(project, hook) if run.path)


def _written(project: Project, document: Document) -> Iterator[FileLink]:
    source, component = document.source, owner(project, document)
    if document.is_markdown:
        for reference, resolution in paths_in(project, component, source.path):
            is_bare = reference.syntax == "named" and "/" not in reference.written
            by_chance = is_bare and resolution.base not in (paths.parent(source.path), component.folder)
            if resolution.path and resolution.status in ("found", "miscased") and not by_chance:
                yield FileLink(reference.span, resolution.path)
    elif source.path.endswith(".json"):
        folder = paths.parent(source.path)
        for match in _IN_JSON.finditer(source.text):
            if match[0].startswith("$"):
                found = resolve_path(project, component, source.path, match[0])
            elif paths.name(folder) == ".claude-plugin":
                found = locate(project, paths.parent(folder), match[0])
            else:
                continue
            if found.path and found.status == "found":
                yield FileLink(source.span(*match.span()), found.path)
