"""Reads that name their producer, held against the very paths that it writes.

Elsewhere a path may leave out its beginning and a placeholder may be several folders. Here the reader says whose file
it wants, so a folder or a format that only one end knows is a difference.
"""

from collections.abc import Iterator

from skillwire.facts.file_names import FileName
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.accesses import handoff_names, is_bundled, stated_access
from skillwire.project.handoffs.claims import claimed_writers
from skillwire.project.handoffs.invocations import documents, invocations
from skillwire.project.handoffs.matching import named_by
from skillwire.project.handoffs.model import Access, Drift
from skillwire.project.model import Component, Plugin
from skillwire.project.texts import texts_with
from skillwire.scripts.file_access.model import READING, Mention, folders_agree, is_specific
from skillwire.text import paths
from skillwire.text.patterns import rx

_MOST_NAMES = 200
_HAS_BASE = rx(r"(?i)\b(?:relative to|director(?:y|ies)|dir|folder|workspace|worktree)\b")


@query
def _by_stem(project: Project, component: Component) -> dict[str, list[FileName]]:
    """The files that a component's own text names, by their name without its extension."""
    source, found = project.peek(component.path), dict[str, list[FileName]]()
    for name in handoff_names(source)[:_MOST_NAMES] if source else ():
        found.setdefault(name.pattern.rpartition(".")[0], []).append(name)
    return found


def _says(project: Project, component: Component, piece: str) -> bool:
    """Whether it is in the component's text, its documents or its scripts."""
    texts = (*documents(project, component, True), *(each.script for each in invocations(project, component)))
    return any(source is None or piece in source.text for source in map(project.peek, texts))


def _folders(mention: Mention) -> list[str]:
    return [part for part in mention.folder.split("/") if "*" not in part]


def _starts_at_the_top(project: Project, mention: Mention) -> bool:
    """Whether the path begins with a folder that is spelt out, and its sentence gives no other base."""
    source, first = project.peek(mention.span.path), mention.folder.partition("/")[0]
    if source is None or first in ("", "..", "~") or "*" in first:
        return False
    return not _HAS_BASE.search(source.text, mention.context.start, mention.context.end)


def _may_work_in(project: Project, component: Component, folder: str) -> bool:
    """An agent may be told its folder by whoever starts it."""
    spellings = (folder,) if folder.startswith(".") else (f"{folder}/", f"`{folder}`", f"cd {folder}")
    return component.kind == "agent" or any(_says(project, component, each) for each in spellings)


def _is_misplaced(project: Project, read: Access, write: Access) -> bool:
    """Whether one path begins with a folder that the other end never speaks of."""
    if not (_starts_at_the_top(project, read.mention) and _starts_at_the_top(project, write.mention)):
        return False
    lacking = [
        (far.component, _folders(near.mention)[0])
        for near, far in ((read, write), (write, read))
        if _folders(near.mention)[0] not in _folders(far.mention)
    ]
    return bool(lacking) and not any(end is None or _may_work_in(project, end, folder) for end, folder in lacking)


def _has_other_format(project: Project, read: Access, producer: Component) -> bool:
    """Whether the producer never speaks of the format that is read."""
    pattern = read.mention.pattern
    spellings = (pattern.rpartition("*")[2], *(lead + paths.suffix(pattern) for lead in "` "))
    return is_specific(pattern) and not any(_says(project, producer, each) for each in spellings)


def _is_written_by_another(project: Project, plugin: Plugin, wanted: Mention) -> bool:
    """Whether a script spells the path, or a component may write it."""
    if any(not each.path.endswith(".md") for each in texts_with(project, plugin, paths.longest_literal(wanted.path))):
        return True
    return any(
        stated_access(project, other, source, name).mention.role in ("write", "maybe")
        for other in components(project, plugin)
        for name in _by_stem(project, other).get(wanted.pattern.rpartition(".")[0], ())
        if (name.folder, name.pattern) == (wanted.folder, wanted.pattern) and (source := project.peek(other.path))
    )


def _missed_write(project: Project, read: Access, producer: Component, names: list[FileName]) -> Access | None:
    source = project.peek(producer.path)
    if source is None or len({(name.folder, name.pattern) for name in names if name.folder}) > 1:
        return None
    found = (stated_access(project, producer, source, name) for name in sorted(names, key=lambda each: not each.folder))
    write = next((each for each in found if each.is_stated and each.mention.role == "write"), None)
    if write is None or not read.component:
        return None
    if write.mention.pattern == read.mention.pattern:
        differs = _is_misplaced(project, read, write)
    else:
        is_beside = folders_agree(read.mention.folder, write.mention.folder)
        differs = is_beside and _has_other_format(project, read, producer)
    knows_both = any(
        name.pattern == write.mention.pattern
        and (name.folder == write.mention.folder or name.pattern != read.mention.pattern)
        for name in _by_stem(project, read.component).get(read.mention.pattern.rpartition(".")[0], ())
    )
    return (
        write
        if differs and not knows_both and not _is_written_by_another(project, read.component.plugin, read.mention)
        else None
    )


def _of_pair(project: Project, reader: Component, producer: Component) -> Iterator[Drift]:
    source, own = project.peek(reader.path), _by_stem(project, reader)
    for stem, theirs in _by_stem(project, producer).items():
        for name in own.get(stem, ()):
            if source is None or any((each.folder, each.pattern) == (name.folder, name.pattern) for each in theirs):
                continue
            read = stated_access(project, reader, source, name)
            is_sourced = read.mention.role in READING and claimed_writers(project, read) == (producer,)
            is_wanted = is_sourced and not is_bundled(project, reader, source, name)
            if is_wanted and (write := _missed_write(project, read, producer, theirs)):
                yield Drift(read, write, True)


@query
def _of_reader(project: Project, reader: Component) -> tuple[Drift, ...]:
    producers = sorted(named_by(project, reader)) if _by_stem(project, reader) else ()
    return tuple(drift for producer in producers for drift in _of_pair(project, reader, producer))


def sourced_drifts(project: Project, plugin: Plugin) -> Iterator[Drift]:
    for reader in components(project, plugin):
        yield from _of_reader(project, reader)
