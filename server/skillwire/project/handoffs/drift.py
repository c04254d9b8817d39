"""Reads that no write meets, and the writes that they were meant for."""

from collections.abc import Mapping
from itertools import islice

from skillwire.facts.teaching import is_stand_in
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.accesses import handoff_names, stated_access
from skillwire.project.handoffs.claims import claimed_writers
from skillwire.project.handoffs.gathering import plugin_accesses
from skillwire.project.handoffs.joining import Joined, joined
from skillwire.project.handoffs.matching import (
    AccessIndex,
    anchor,
    are_related,
    may_share,
    same_file,
    same_name,
)
from skillwire.project.handoffs.model import Access, Drift
from skillwire.project.handoffs.names import are_twins, is_deliverable
from skillwire.project.handoffs.sourced import sourced_drifts
from skillwire.project.marketplaces import is_released_with
from skillwire.project.model import Plugin
from skillwire.project.texts import texts_with
from skillwire.scripts.file_access.model import READING, folders_agree, is_specific
from skillwire.text import paths
from skillwire.text.patterns import rx

_MOST_PAIRS = 10_000
_MOST_PLACES = 30
_FEW_NAMES = 6
"""With more unmet names than this, some read and some unread file lie side by side by chance."""
_JUST_BEFORE = 1500
_SHOWS_FORM = rx(r"(?i)\b(?:structure|layout|pattern|convention|naming|scheme)s?:? \(?`?\Z")


@query
def dangling_reads(project: Project, plugin: Plugin, thorough: bool) -> tuple[Access, ...]:
    """Firm reads of files that nothing in the plugin writes. Most are the user's own files."""
    if not joined(project, plugin, thorough):
        return ()
    accesses = plugin_accesses(project, plugin, thorough)
    writes = AccessIndex(access for access in accesses if access.mention.role == "write")
    reads = (
        read
        for read in accesses
        if read.is_firm
        and read.mention.role in READING
        and read.mention.depth != "declared"
        and (read.is_stated or read.in_script)
        and is_specific(read.mention.pattern)
        and not _is_misjoined(read)
    )
    passed_on = AccessIndex(access for access in accesses if access.in_script and access.mention.role == "maybe")
    return tuple(read for read in reads if not _is_met(read, writes) and not _may_be_made(read, passed_on))


def _is_misjoined(read: Access) -> bool:
    """A name that ends twice alike shows that one of a script's variables was taken for another."""
    name = read.mention.pattern
    return read.in_script and "." in name and name.endswith(paths.suffix(name) * 2)


def _is_placeholder(project: Project, read: Access) -> bool:
    """Whether the path only shows how files are named, as in "follow the layout (area/topic.md)"."""
    source, start = project.peek(read.mention.span.path), read.mention.span.start
    if source is None or read.in_script or read.mention.structured:
        return False
    return _SHOWS_FORM.search(source.text, max(start - 30, 0), start) is not None


def _may_be_made(read: Access, passed_on: AccessIndex) -> bool:
    """Whether another script gives this very name to a program, which may well write it."""
    others = islice(passed_on.like(read.mention), _MOST_PLACES)
    return any(
        each.mention.pattern == read.mention.pattern and each.mention.span.path != read.mention.span.path
        for each in others
    )


def _is_met(read: Access, writes: AccessIndex) -> bool:
    """A name that is written in a great many places is taken to be written in this one too."""
    alike = enumerate(writes.like(read.mention))
    return any(n >= _MOST_PLACES or folders_agree(read.mention.folder, write.mention.folder) for n, write in alike)


def _could_be(project: Project, read: Access, file: Joined) -> bool:
    """A text that knows both paths means two files."""
    write, path = file.writers[0], read.mention.span.path
    if any(
        each.mention.span.path == path and each.mention.pattern == write.mention.pattern
        for each in (*file.writers, *file.readers)
    ):
        return False
    is_scratch = write.in_script and {each.mention.span.path for each in file.readers} == {write.mention.span.path}
    if is_scratch and read.mention.pattern != write.mention.pattern:
        return False
    return may_share(project, read, write) and (write.mention.structured or are_of_related_steps(project, read, write))


def are_of_related_steps(project: Project, a: Access, b: Access) -> bool:
    return bool(a.component and b.component and are_related(project, a.component, b.component))


def is_in_place(read: Access, write: Access) -> bool:
    """Whether both name a folder, and the same one."""
    return anchor(read.mention.folder) == anchor(write.mention.folder) != ""


def _is_renamed(project: Project, read: Access, write: Access) -> bool:
    """Whether the read has another name in the same place, and one that the writer's text does not know."""
    source = project.peek(write.mention.span.path)
    known = source is None or paths.longest_literal(read.mention.pattern) in source.text
    return not known and folders_agree(read.mention.folder, write.mention.folder)


def _moved(project: Project, read: Access, file: Joined) -> bool:
    write = file.writers[0]
    return same_name(read.mention, write.mention) and (are_of_related_steps(project, read, write) or not file.readers)


def _twinned(project: Project, read: Access, file: Joined) -> bool:
    """Short names are often alike by chance, so something else must tie the two ends together."""
    write = file.writers[0]
    if not are_twins(read.mention.pattern, write.mention.pattern) or not _is_renamed(project, read, write):
        return False
    in_place = is_in_place(read, write)
    if not write.mention.structured:
        return not file.is_taken_up and (in_place or "listed" not in read.mention.cues)
    if read.in_script or in_place:
        return True
    if read.mention.depth == "argument" and read.component and read.place.path != read.component.path:
        return False
    if read.component == write.component:
        return read.mention.depth == write.mention.depth == "prose"
    return are_of_related_steps(project, read, write) or (read.mention.depth == "prose" and not file.is_taken_up)


def _left_over(project: Project, read: Access, file: Joined) -> bool:
    """Whether the file is one that its writer leaves unread, of the format that the read wants."""
    write = file.writers[0]
    same_format = paths.suffix(write.mention.pattern) == paths.suffix(read.mention.pattern)
    if read.mention.pattern.startswith("."):
        return False  # a hidden file is some tool's own
    return same_format and not file.is_taken_up and _is_renamed(project, read, write)


def _from_its_source(project: Project, read: Access, file: Joined) -> bool:
    write = file.writers[0]
    if write.component not in claimed_writers(project, read) or not _left_over(project, read, file):
        return False
    return write.is_stated or _is_scripts_output(project, read, file)


def _is_scripts_output(project: Project, read: Access, file: Joined) -> bool:
    """Whether a script leaves the file where the reader looks, and nothing on its side knows the name that is read."""
    write = file.writers[0]
    if file.readers or not write.component or not is_in_place(read, write):
        return False
    knowing = texts_with(project, write.component.plugin, paths.longest_literal(read.mention.pattern))
    return all(each.path.endswith(".md") and each.path != write.component.path for each in knowing)


@query
def _files_met(project: Project, plugin: Plugin, thorough: bool) -> Mapping[str, tuple[Access, ...]]:
    """For each text or script, the writes of the structured files that it does find."""
    found: dict[str, dict[Access, None]] = {}
    for file in joined(project, plugin, thorough):
        write = file.writers[0]
        for read in file.readers if write.is_stated and write.mention.structured else ():
            if read.mention.pattern == write.mention.pattern and read.mention.span.path != write.mention.span.path:
                found.setdefault(read.mention.span.path, {})[write] = None
    return {path: tuple(writes) for path, writes in found.items()}


def _completes_set(project: Project, read: Access, file: Joined, met: tuple[Access, ...]) -> bool:
    """Whether the reader finds the rest of a set of files, and this one alone is left behind."""
    write = file.writers[0]
    if not write.is_stated or not write.mention.structured or "optional" in write.mention.cues:
        return False
    if not _left_over(project, read, file):
        return False
    if "*" in read.mention.pattern and "*" not in write.mention.pattern:
        return False
    is_in_a_manual = (
        read.mention.role == "maybe"
        and write.mention.depth == "argument"
        and read.component
        and read.component.plugin.kind == "skills"
    )
    if is_in_a_manual or is_deliverable(read.mention.pattern):
        return False
    folder = anchor(write.mention.folder)
    same_writer = sum(each.mention.span.path == write.mention.span.path for each in met)
    same_folder = sum(anchor(each.mention.folder) == folder != "" for each in met)
    in_place = anchor(read.mention.folder) == folder
    return in_place and (same_writer > 0 or same_folder > 1)


def _feeds_script(project: Project, read: Access, file: Joined) -> bool:
    """Whether a file that nothing reads is written just before the script that wants another is run."""
    run = read.via
    if (
        run is None
        or read.mention.role != "read"
        or not file.writers[0].is_stated
        or not _left_over(project, read, file)
    ):
        return False
    if read.mention.pattern.count("*") != file.writers[0].mention.pattern.count("*"):
        return False
    orders = (each.mention for each in file.writers if each.is_stated and "reported" not in each.mention.cues)
    places = (each.span for each in orders if each.depth == "prose")
    return any(place.path == run.path and 0 < run.start - place.end < _JUST_BEFORE for place in places)


def _fitting(
    project: Project, read: Access, files: list[Joined], met: tuple[Access, ...], by_position: bool
) -> list[Joined]:
    """The firmest likeness decides. Only `by_position` can files of unlike names fit with no word of their source."""
    for likeness in (_moved, _twinned, _from_its_source, _feeds_script):
        if likeness is _feeds_script and not by_position:
            return []
        if found := [file for file in files if likeness(project, read, file) and _could_be(project, read, file)]:
            return found
    found = [
        file for file in files if met and _completes_set(project, read, file, met) and _could_be(project, read, file)
    ]
    return [file for file in found if file.readers] or [
        file for file in found if not is_deliverable(file.writers[0].mention.pattern)
    ]


def _is_written_next_door(project: Project, plugin: Plugin, drift: Drift) -> bool:
    """Whether another plugin of the marketplace writes the very path that is read. A bare name is alike by chance."""
    wanted, folder = drift.read.mention, anchor(drift.read.mention.folder)
    if not folder or not plugin.listings or drift.write.component in claimed_writers(project, drift.read):
        return False
    piece = paths.longest_literal(wanted.pattern)
    others = (other for other in project.plugins if other != plugin and is_released_with(plugin, other))
    found = (each.mention for other in others for each in _writes(project, other, piece, other.root != plugin.root))
    return any(same_file(each, wanted) and anchor(each.folder) == folder for each in found)


@query
def _writes(project: Project, plugin: Plugin, piece: str, has_own_folder: bool) -> tuple[Access, ...]:
    """The writes of a plugin that knows this piece of a name, with the documents that only one component names.

    Plugins that share a folder would all seem to know it, so there only the components' own words count.
    """
    if has_own_folder and not any(texts_with(project, plugin, piece)):
        return ()
    found = list(plugin_accesses(project, plugin, True)) if has_own_folder else []
    for component in components(project, plugin):
        if (source := project.peek(component.path)) and piece in source.text:
            names = (name for name in handoff_names(source) if piece in name.pattern)
            found += (stated_access(project, component, source, name) for name in names)
    return tuple(each for each in found if each.mention.role == "write" and (each.is_stated or each.in_script))


@query
def drifts(project: Project, plugin: Plugin, thorough: bool) -> tuple[Drift, ...]:
    """A drift is claimed only where one write alone fits, and once for each text that reads."""
    files = [
        file
        for file in joined(project, plugin, thorough)
        if (file.writers[0].is_stated or file.writers[0].via) and file.writers[0].mention.depth != "declared"
    ]
    found: dict[object, Drift] = {}
    reads = dangling_reads(project, plugin, thorough)[: _MOST_PAIRS // len(files)] if files else ()
    are_few = len({read.mention.pattern for read in reads if read.mention.structured}) <= _FEW_NAMES
    for read in reads:
        if _is_placeholder(project, read):
            continue
        met = _files_met(project, plugin, thorough).get(read.mention.span.path, ())
        fitting = _fitting(project, read, files, met, are_few and not is_stand_in(read.mention.name))
        if len(fitting) == 1 and (read.is_stated or fitting[0].writers[0].is_stated):
            by_name = _moved(project, read, fitting[0]) or _twinned(project, read, fitting[0])
            found.setdefault((read.mention.span.path, read.mention.path), Drift(read, fitting[0].writers[0], by_name))
    found = {key: drift for key, drift in found.items() if not _is_written_next_door(project, plugin, drift)}
    for drift in sourced_drifts(project, plugin):
        found.setdefault((drift.read.mention.span.path, drift.read.mention.path), drift)
    return tuple(found.values())
