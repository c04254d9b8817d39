"""The files that a plugin writes, and whether each is consumed. When in doubt, a file is not called unconsumed."""

from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.accesses import accesses
from skillwire.project.handoffs.claims import false_claims
from skillwire.project.handoffs.drift import dangling_reads, drifts
from skillwire.project.handoffs.joining import Joined, joined
from skillwire.project.handoffs.matching import may_share, named_by, same_file
from skillwire.project.handoffs.model import Access, Artifact, Reason, Status
from skillwire.project.handoffs.names import is_deliverable, is_progress, is_scratch
from skillwire.project.model import Component, Plugin
from skillwire.scripts.file_access.model import folders_agree, is_specific
from skillwire.text import paths


@query
def _linked(project: Project, plugin: Plugin) -> frozenset[Component]:
    """The components that name a sibling, or that one names."""
    pairs = ((each, other) for each in components(project, plugin) for other in named_by(project, each))
    return frozenset(end for pair in pairs if pair[1].plugin == plugin for end in pair)


def _hands_over_files(project: Project, plugin: Plugin, thorough: bool) -> bool:
    """Whether the plugin's components are in the habit of passing structured files to one another."""
    files = (file for file in joined(project, plugin, thorough) if file.writers[0].mention.structured)
    return sum(file.writers[0].is_stated and file.read_by_another for file in files) > 1


def stray_reads(project: Project, plugin: Plugin, write: Access, thorough: bool) -> list[Access]:
    """Reads of another file of this format and folder, which nothing writes: perhaps this one, renamed."""
    suffix = paths.suffix(write.mention.pattern)
    return [
        read
        for read in dangling_reads(project, plugin, thorough)
        if read.mention.pattern.endswith(suffix)
        and (read.component != write.component or not read.is_stated)
        and (read.mention.role != "maybe" or plugin.kind != "skills")
        and folders_agree(read.mention.folder, write.mention.folder)
        and may_share(project, read, write)
    ]


@query
def _reads_across(project: Project, other: Plugin, plugin: Plugin) -> tuple[Access, ...]:
    """The reads by those components of another plugin that name one of this plugin's."""
    users = (each for each in components(project, other) if any(to.plugin == plugin for to in named_by(project, each)))
    found = (access for each in users for access in accesses(project, each))
    return tuple(access for access in found if access.mention.role in ("read", "presence", "maybe"))


def _with_outside_readers(project: Project, plugin: Plugin, file: Joined) -> Joined:
    write = file.writers[0]
    if file.readers or not write.is_stated or plugin.kind != "plugin":
        return file
    others = (other for other in project.plugins if other != plugin and other.kind in ("plugin", "project"))
    reads = (read for other in others for read in _reads_across(project, other, plugin))
    return file._replace(readers=tuple(read for read in reads if same_file(read.mention, write.mention)))


def _reason(project: Project, plugin: Plugin, file: Joined, thorough: bool) -> Reason | None:
    """Why a file that has no firm reader may be sound all the same."""
    write = file.writers[0]
    cues = {cue for each in file.writers for cue in each.mention.cues}
    if file.readers:
        return "a script may read it"
    if any(each.mention.depth == "declared" and "for-user" in each.mention.cues for each in file.writers):
        return "it is for the user"
    if not write.is_stated or write.component is None:
        return "only a script names it"
    if false_claims(project, file.writers, file.readers) or any(
        drift.write == write for drift in drifts(project, plugin, thorough)
    ):
        return None
    if "for-user" in cues and "for-later" not in cues:
        return "it is for the user"
    if not is_specific(write.mention.pattern):
        return "its path is handed on"
    if "for-later" not in cues and is_deliverable(write.mention.pattern):
        return "its name or format suits a person or an outside tool"
    if all("optional" in each.mention.cues for each in file.writers):
        return "it is written only on request"
    if stray_reads(project, plugin, write, thorough):
        return None
    if is_scratch(write.mention.path):
        return "it is a scratch file"
    writing = {each.component for each in file.writers}
    unclear = (each for each in file.mentions if each.mention.cues.isdisjoint(("reported", "negated")))
    if any(each.component not in writing for each in unclear):
        return "another text mentions it"
    if "for-later" in cues and plugin.kind != "skills" and len(components(project, plugin)) > 1:
        return None
    if is_progress(write.mention.pattern):
        return "it records its writer's own progress"
    is_linked = write.component in _linked(project, plugin)
    if plugin.kind == "skills":
        is_handoff = is_linked and "for-later" in cues
    else:
        is_handoff = is_linked or _hands_over_files(project, plugin, thorough)
    return None if is_handoff else "nothing shows that it is meant for a later step"


def _is_artifact(file: Joined) -> bool:
    """A name in an example is none, unless something outside the examples uses it too."""
    first = file.writers[0]
    if not first.mention.structured:
        return first.mention.depth == "declared" or any(each.component != first.component for each in file.readers)
    return any(each.is_stated or each.in_script for each in (*file.writers, *file.readers))


@query
def artifacts(project: Project, plugin: Plugin, thorough: bool = False) -> tuple[Artifact, ...]:
    """Unless `thorough`, it may leave out files that only a bare skill's scripts and references name."""
    found = []
    for inside in filter(_is_artifact, joined(project, plugin, thorough)):
        file = _with_outside_readers(project, plugin, inside)
        status: Status = "consumed"
        reason = None
        if not any(read.is_firm for read in file.readers):
            reason = _reason(project, plugin, file, thorough)
            for_people = reason in ("it is for the user", "its name or format suits a person or an outside tool")
            status = "unconsumed" if reason is None else "terminal" if for_people else "unknown"
        mention = file.writers[0].mention
        found.append(Artifact(mention.name, mention.pattern, file.writers, file.readers, status, reason))
    return tuple(found)
