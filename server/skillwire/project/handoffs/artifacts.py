"""Joins a plugin's writes to its reads. A write needs firm evidence, while any plausible read will do."""

from collections.abc import Iterable

from skillwire.project.database import Project, query
from skillwire.project.handoffs.gathering import plugin_accesses
from skillwire.project.handoffs.matching import AccessIndex, anchor, may_share, same_file
from skillwire.project.handoffs.model import Access, Artifact
from skillwire.project.model import Plugin
from skillwire.scripts.file_access.model import folders_agree, is_specific


def _grouped(project: Project, writes: Iterable[Access]) -> list[list[Access]]:
    by_pattern: dict[str, list[list[Access]]] = {}
    for write in writes:
        mention = write.mention
        if is_specific(mention.pattern) or anchor(mention.folder):
            groups = by_pattern.setdefault(mention.pattern, [])
            fitting = (g for g in groups if same_file(g[0].mention, mention) and may_share(project, g[0], write))
            if group := next(fitting, None):
                group.append(write)
            else:
                groups.append([write])
    return [group for groups in by_pattern.values() for group in groups]


@query
def artifacts(project: Project, plugin: Plugin, thorough: bool = False) -> tuple[Artifact, ...]:
    """Unless `thorough`, it may leave out files that only a bare skill's scripts and references name."""
    accesses = plugin_accesses(project, plugin, thorough)
    index = AccessIndex(access for access in accesses if access.mention.role in ("read", "maybe", "presence"))
    found = []
    for writers in _grouped(project, (access for access in accesses if access.mention.role == "write")):
        first = writers[0]
        readers = tuple(
            access
            for access in index.like(first.mention)
            if folders_agree(first.mention.folder, access.mention.folder) and may_share(project, first, access)
        )
        if first.mention.structured or any(access.component != first.component for access in readers):
            found.append(
                Artifact(
                    first.mention.name,
                    first.mention.pattern,
                    tuple(writers),
                    readers,
                    "consumed" if readers else "unknown",
                )
            )
    return tuple(found)
