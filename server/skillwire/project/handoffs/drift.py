"""Reads that no write meets, and the writes that they were meant for."""

from skillwire.project.database import Project, query
from skillwire.project.handoffs.claims import claimed_writers
from skillwire.project.handoffs.gathering import plugin_accesses
from skillwire.project.handoffs.joining import Joined, joined
from skillwire.project.handoffs.matching import AccessIndex, are_related, may_share, same_name
from skillwire.project.handoffs.model import Access, Drift
from skillwire.project.handoffs.names import are_twins
from skillwire.project.model import Plugin
from skillwire.scripts.file_access.model import folders_agree, is_specific
from skillwire.text import paths


@query
def dangling_reads(project: Project, plugin: Plugin, thorough: bool) -> tuple[Access, ...]:
    """Firm reads of files that nothing in the plugin writes. Most are the user's own files."""
    if not joined(project, plugin, thorough):
        return ()
    accesses = plugin_accesses(project, plugin, thorough)
    writes = AccessIndex(access for access in accesses if access.mention.role == "write")
    return tuple(
        read
        for read in accesses
        if read.is_firm
        and read.mention.role in ("read", "presence", "maybe")
        and read.mention.depth != "declared"
        and (read.is_stated or read.in_script)
        and is_specific(read.mention.pattern)
        and not any(folders_agree(read.mention.folder, write.mention.folder) for write in writes.like(read.mention))
    )


def _was_meant(project: Project, read: Access, file: Joined) -> bool:
    write = file.writers[0]
    reads_both = any(each.mention.span.path == read.mention.span.path for each in file.readers)
    if reads_both or not may_share(project, read, write):
        return False
    related = bool(read.component and write.component and are_related(project, read.component, write.component))
    in_one_text = read.mention.span.path == write.mention.span.path
    if in_one_text or not (related or write.mention.structured):
        return False
    if same_name(read.mention, write.mention):
        return related or not file.readers
    return (
        not file.read_by_another
        and folders_agree(read.mention.folder, write.mention.folder)
        and are_twins(read.mention.pattern, write.mention.pattern)
    )


def _only_output(project: Project, read: Access, files: list[Joined]) -> list[Joined]:
    """What the component that a read names as its source leaves unread, in the same format."""
    sources, suffix = claimed_writers(project, read), paths.suffix(read.mention.pattern)
    return [
        file
        for file in (files if sources else ())
        if file.writers[0].component in sources
        and not file.read_by_another
        and paths.suffix(file.writers[0].mention.pattern) == suffix
    ]


@query
def drifts(project: Project, plugin: Plugin, thorough: bool) -> tuple[Drift, ...]:
    """A drift is claimed only where one write alone fits."""
    files = [
        file
        for file in joined(project, plugin, thorough)
        if (file.writers[0].is_stated or file.writers[0].via) and file.writers[0].mention.depth != "declared"
    ]
    found: dict[object, Drift] = {}
    for read in dangling_reads(project, plugin, thorough) if files else ():
        fitting = [file for file in files if _was_meant(project, read, file)] or _only_output(project, read, files)
        if len(fitting) == 1 and (read.is_stated or fitting[0].writers[0].is_stated):
            found.setdefault(read.mention.span, Drift(read, fitting[0].writers[0]))
    return tuple(found.values())
