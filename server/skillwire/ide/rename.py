"""Renaming a skill, command, agent or artifact. What is not certainly a use of it is left as it is."""

from collections.abc import Iterator

from skillwire.ide.artifacts import all_artifacts, artifact_at, artifact_names
from skillwire.ide.documents import Document, document_at, owner
from skillwire.ide.navigation import component_uses, documents_with, spellings, use_at
from skillwire.project.components import component_name, declared_name
from skillwire.project.database import Project
from skillwire.project.handoffs.model import Artifact
from skillwire.project.model import SKILL_FILE, Component, Plugin
from skillwire.project.resolve import name_index
from skillwire.project.resolve_paths import locate, resolve_path
from skillwire.project.resolve_workflows import workflow_names
from skillwire.project.shapes.outputs import FilePattern
from skillwire.project.shapes.sidecars import sidecars
from skillwire.scripts.file_access.model import fits
from skillwire.text import paths
from skillwire.text.edits import Edit, Move
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_NAME = rx(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_FILE_NAME = rx(r"[\w.][\w.-]{0,127}")
_PATH = rx(r"(?:\$\{\w++\}\"?|\$\w++\"?|[\w.~/:-])++")


class RenameRefusedError(Exception):
    """Its text tells the author why."""


def rename_range(project: Project, path: str, offset: int) -> Span | None:
    """The text that a rename here would replace. None where there is nothing to rename."""
    found = _target(project, path, offset)
    return found[0] if found else None


def rename(project: Project, path: str, offset: int, new_name: str) -> list[Edit | Move]:
    """Edits, by the paths that files have now, then moves."""
    if (found := _target(project, path, offset)) is None:
        return []
    _, plugin, target = found
    if isinstance(target, Component):
        return _rename_component(project, target, new_name.strip())
    return _rename_artifact(project, plugin, target, new_name.strip())


def _target(project: Project, path: str, offset: int) -> tuple[Span, Plugin, Component | Artifact] | None:
    document = document_at(project, path)
    if document and (use := use_at(project, document, offset)):
        if len(use.targets) > 1:
            raise RenameRefusedError("Several components have this name. Start from the `name` in the one you mean.")
        return _last_part(document, use.span), document.plugin, use.targets[0]
    if document and (found := artifact_at(project, document, offset)):
        span, artifact = found
        if "*" in artifact.pattern or document.source.text[span.start : span.end] != artifact.pattern:
            raise RenameRefusedError("Part of this file's name varies, so its uses cannot all be found.")
        return span, document.plugin, artifact
    return None


def _last_part(document: Document, span: Span) -> Span:
    return span._replace(start=max(document.source.text.rfind(":", span.start, span.end) + 1, span.start))


def _rename_component(project: Project, component: Component, new: str) -> list[Edit | Move]:
    if not _NAME.fullmatch(new):
        raise RenameRefusedError("A name has up to 64 letters, digits, hyphens and underscores.")
    if spellings(project, component) == {new}:
        return []
    group, colon, _ = component_name(project, component).rpartition(":")
    for name, holders in name_index(project, component.plugin).items():
        if name.lower() == (group + colon + new).lower() and (
            other := next((h for h in holders if h != component), None)
        ):
            raise RenameRefusedError(f"The {other.kind} `{name}` already has that name.")
    if new in workflow_names(project, component.plugin):
        raise RenameRefusedError(f"The workflow `{new}` already has that name.")
    edits = [
        Edit(_last_part(document, use.span), new)
        for document, use in component_uses(project, component)
        if len(use.targets) == 1
    ]
    move = _move(project, component, new)
    if move is None:
        if not declared_name(project, component):
            raise RenameRefusedError("This skill is named after the repository's folder. Give it a `name` first.")
        return [*sorted(edits)]
    _refuse_taken(project, move)
    return [*sorted({*edits, *_path_edits(project, move)}), move]


def _move(project: Project, component: Component, new: str) -> Move | None:
    """An agent whose file is named differently keeps its file, and a skill that is the whole repository its folder."""
    if component.kind == "skill":
        old, entry = component.folder, new
        if ".git" in project.listing(old) or (component.plugin.kind == "plugin" and old == component.plugin.root):
            return None
    else:
        old, entry = component.path, new + ".md"
        if paths.name(old).removesuffix(".md") not in spellings(project, component):
            return None
    return Move(old, paths.child(paths.parent(old), entry)) if paths.name(old) != entry else None


def _refuse_taken(project: Project, move: Move) -> None:
    found = locate(project, paths.parent(move.to), paths.name(move.to))
    if found.status != "missing" and found.path != move.path:
        raise RenameRefusedError(f"`{paths.name(found.path or move.to)}` already exists in that folder.")


def _path_edits(project: Project, move: Move) -> Iterator[Edit]:
    """Every path that leads to or through what is moved."""
    old = paths.name(move.path)
    for document in documents_with(project, old):
        for match in _PATH.finditer(document.source.text):
            parts = match[0].rstrip(".:").split("/")
            if old not in parts or (len(parts) == 1 and not old.endswith(".md")):
                continue
            for index in (index for index, part in enumerate(parts) if part == old):
                head = "/".join(parts[: index + 1])
                if _leads_to(project, document, head, move.path, parts[index + 1 :]):
                    end = match.start() + len(head)
                    yield Edit(document.source.span(end - len(old), end), paths.name(move.to))


def _leads_to(project: Project, document: Document, written: str, path: str, rest: list[str]) -> bool:
    """Whether `written`, which the names in `rest` follow, leads to `path`."""
    if "/" not in written and rest:  # `plan/notes.md` may as well be in the user's project
        beside = paths.parent(document.source.path) == paths.parent(path)
        return beside or (rest == [SKILL_FILE] and paths.is_within(path, document.plugin.root))
    found = resolve_path(project, owner(project, document), document.source.path, written)
    if found.status == "found":
        return found.path == path
    beside_manifest = paths.parent(paths.parent(document.source.path))
    if written.startswith("./") and "/.claude-plugin/" in document.source.path:
        return path in (paths.join(base, written) for base in (beside_manifest, *(p.root for p in project.plugins)))
    in_script = not document.is_markdown and written.startswith(("$", "..")) and "HOME" not in written
    recognised = written.endswith("/" + "/".join(path.split("/")[-2:])) or (
        rest == [SKILL_FILE] and written.count("/") == 1
    )
    return in_script and recognised and paths.is_within(path, document.plugin.base)


def _rename_artifact(project: Project, plugin: Plugin, artifact: Artifact, new: str) -> list[Edit | Move]:
    suffix = paths.suffix(artifact.pattern)
    if not _FILE_NAME.fullmatch(new) or paths.suffix(new) != suffix:
        raise RenameRefusedError(f"Give a file name without a folder that ends in `{suffix}`.")
    if new == artifact.pattern:
        return []
    if any(other.pattern.lower() == new.lower() for other in all_artifacts(project, plugin) if other != artifact):
        raise RenameRefusedError(f"The plugin already writes a file called `{new}`.")
    spans = sorted(artifact_names(project, plugin, artifact))
    for access in artifact.writers + artifact.readers:
        path, start, end = access.mention.span
        spelt_out = any(span.path == path and span.start < end and start < span.end for span in spans)
        if not spelt_out and access.mention.role != "maybe" and not fits(access.mention.pattern, new):
            source = project.peek(path)
            place = f"{paths.relative(path, plugin.base)}:{source.line_number(start) if source else 1}"
            raise RenameRefusedError(f"{place} uses this file without spelling out its name, and would lose it.")
    files = sidecars(project, plugin, FilePattern.mentioned(artifact.writers[0].mention))
    moves = [Move(file, paths.child(paths.parent(file), new)) for file in files]
    for move in moves:
        _refuse_taken(project, move)
    return [*(Edit(span, new) for span in spans), *moves]
