"""Joins a plugin's writes to its reads. A write needs firm evidence, while any plausible read will do."""

from collections.abc import Iterable

from skillwire.project.database import Project, query
from skillwire.project.handoffs.gathering import plugin_accesses
from skillwire.project.handoffs.matching import AccessIndex, anchor, same_file, sharing_with
from skillwire.project.handoffs.model import Access
from skillwire.project.model import Component, Plugin
from skillwire.scripts.file_access.model import folders_agree, is_specific
from skillwire.text.records import NamedTuple
from skillwire.text.spelling import squash

_MOST_FILES = 300
"""Far more than any plugin writes. The rest are left out, so that the work stays linear."""


class Joined(NamedTuple):
    """All that is done with one file that is written."""

    writers: tuple[Access, ...]
    """The first is the one to point at: stated in Markdown, if any is."""
    readers: tuple[Access, ...]
    mentions: tuple[Access, ...]
    """Those with no clear role."""

    @property
    def read_by_another(self) -> bool:
        writing = {access.component for access in self.writers}
        return any(access.component not in writing for access in self.readers)

    @property
    def is_taken_up(self) -> bool:
        """Whether anything reads this very name, apart from the texts that write it."""
        texts, pattern = {access.mention.span.path for access in self.writers}, self.writers[0].mention.pattern
        named = (read for read in self.readers if read.mention.pattern == pattern or read.mention.depth != "prose")
        return any(read.mention.span.path not in texts for read in named)


def _grouped(project: Project, writes: Iterable[Access]) -> list[list[Access]]:
    by_pattern: dict[str, list[list[Access]]] = {}
    count = 0
    for write in sorted(writes, key=lambda each: (not anchor(each.mention.folder), not each.is_stated)):
        mention = write.mention
        if is_specific(mention.pattern) or anchor(mention.folder):
            groups = by_pattern.setdefault(mention.pattern, [])
            if group := _group_for(project, write, groups) if groups else None:
                group.append(write)
            elif (count := count + 1) <= _MOST_FILES:
                groups.append([write])
    return [group for groups in by_pattern.values() for group in groups]


def _group_for(project: Project, write: Access, groups: list[list[Access]]) -> list[Access] | None:
    may_share = sharing_with(project, write)
    return next((group for group in groups if may_share(group[0]) and same_file(group[0].mention, write.mention)), None)


class _Wildcards:
    """What the wildcards in prose stand for. Each is worked out once, however many files it fits."""

    def __init__(self, project: Project, reads: list[Access], writes: list[Access]) -> None:
        self._project = project
        self._writes = AccessIndex(writes)
        by_component: dict[Component | None, list[Access]] = {}
        for read in reads:
            if read.via:
                by_component.setdefault(read.component, []).append(read)
        self._opened = {component: AccessIndex(each) for component, each in by_component.items()}
        self._lists: dict[object, set[str]] = {}

    def overclaims(self, read: Access, write: Access) -> bool:
        """Whether a wildcard in prose stands for a list that leaves this file out."""
        mention = read.mention
        if "*" not in mention.pattern or "*" in write.mention.pattern or mention.depth != "prose":
            return False
        key = read.component, mention.span.path, mention.pattern, anchor(mention.folder)
        if key not in self._lists:
            self._lists[key] = self._listed(read)
        return len(self._lists[key]) > 1 and write.mention.pattern not in self._lists[key]

    def _listed(self, read: Access) -> set[str]:
        """The names in the component's script, or else the fillings that its text spells out."""
        scripts = self._opened.get(read.component)
        opened = scripts.patterns_like(read.mention) if scripts else set()
        if len(opened) > 1:
            return set() if any("*" in each for each in opened) else opened
        source = self._project.peek(read.mention.span.path)
        head, _, tail = read.mention.pattern.partition("*")
        if source is None or "*" in tail:
            return set()
        text, others = squash(source.text), self._writes.patterns_like(read.mention)
        return {other for other in others if squash(other.removeprefix(head).removesuffix(tail)) in text}


def _is_own_check(read: Access, writers: list[Access]) -> bool:
    """Validating a file that one has just written consumes nothing."""
    return "check" in read.mention.cues and all(write.component == read.component for write in writers)


@query
def joined(project: Project, plugin: Plugin, thorough: bool) -> tuple[Joined, ...]:
    accesses = plugin_accesses(project, plugin, thorough)
    all_writes = [access for access in accesses if access.mention.role == "write"]
    if not all_writes:
        return ()
    rest = [access for access in accesses if access.mention.role != "write"]
    others, wildcards = AccessIndex(rest), _Wildcards(project, rest, all_writes)
    found = []
    for writers in _grouped(project, all_writes):
        first = writers[0]
        same = [
            access
            for access in others.like(first.mention, sharing_with(project, *writers[:8]))
            if folders_agree(first.mention.folder, access.mention.folder) and not wildcards.overclaims(access, first)
        ]
        readers = tuple(each for each in same if each.mention.role != "mention" and not _is_own_check(each, writers))
        writers.sort(
            key=lambda each: (not each.is_stated, each.mention.depth != "prose", "reported" in each.mention.cues)
        )
        found.append(Joined(tuple(writers), readers, tuple(each for each in same if each.mention.role == "mention")))
    return tuple(found)
