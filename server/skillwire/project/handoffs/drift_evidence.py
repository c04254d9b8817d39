"""Whether a drift is sure enough for a warning."""

import re

from skillwire.facts.file_names import file_names
from skillwire.facts.teaching import is_in_a_report, is_stand_in
from skillwire.project.database import Project
from skillwire.project.files import files_under
from skillwire.project.handoffs.claims import claimed_writers
from skillwire.project.handoffs.drift import are_of_related_steps, dangling_reads, is_in_place
from skillwire.project.handoffs.joining import Joined, joined
from skillwire.project.handoffs.matching import anchor, named_by, same_name
from skillwire.project.handoffs.model import Access, Drift
from skillwire.project.model import Plugin
from skillwire.project.texts import texts_with
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spelling import nearest

_NEARBY = 300
_OR_THE_LIKE = rx(r"[`*]*,? \(?or (?:an? |its |the )?(?:equivalent|similar|wherever|whatever)\b")
_ASSIGNED = rx(r"(?m)^[ \t]*+(?:(?:local|export|readonly) )?(\w++)=(\S{1,300}+)")
_AS_OUTPUT = rx(r"(?:> ?| -o |--out[\w-]{0,30}+[ =]|\b(?:mv|cp) (?:-\w++ )?\S{1,200}+ )\"?\$\{?(\w++)")
_TO_FOLDER = rx(r"""\s--(?:\w{1,20}+-)?out(?:put)?(?:-?dir)?[ =]["']?([\w./-]{1,200}+)""")


def is_surely_adrift(project: Project, plugin: Plugin, drift: Drift) -> bool:
    """Whether more than a likeness shows that the read was meant for this write, and that nothing else supplies it."""
    read, write, by_name = drift
    if _may_be_supplied(project, plugin, read) or _is_in_a_trial(plugin, read) or _is_in_a_report(project, read):
        return False
    if _is_a_scripts_own(project, read):
        return False
    if write.component in claimed_writers(project, read):
        return True
    if _is_only_listed(project, read, write) or _is_in_its_own_manual(read, write) or _follows_a_command(project, read):
        return False
    if is_stand_in(read.mention.name) or (_may_be_chance(drift) and not are_of_related_steps(project, read, write)):
        return False
    file = next(each for each in joined(project, plugin, False) if each.writers[0] == write)
    if file.is_taken_up or not write.mention.structured:
        return by_name and _is_lone_slip(project, plugin, read, file)
    if by_name:
        return True
    path = read.mention.span.path
    if not read.in_script and not (read.component and read.component.path == path):
        return False
    if _is_another_file(project, read, write):
        return False
    unmet = (each.mention for each in dangling_reads(project, plugin, False) if each.mention.span.path == path)
    is_alone = all(each.pattern == read.mention.pattern for each in unmet if each.structured)
    return is_alone and "argument" not in (read.mention.depth, write.mention.depth)


def _may_be_chance(drift: Drift) -> bool:
    """Whether two steps that know nothing of each other could well have come by these two paths."""
    read, write, by_name = drift
    is_bare_document = not (read.mention.structured or read.mention.folder)
    are_entries = "listed" in read.mention.cues & write.mention.cues
    is_the_users = read.mention.role == "maybe" and not read.in_script and write.in_script
    is_loose = is_bare_document or _is_namesake(read, write) or is_the_users
    return (
        is_loose
        or (are_entries and not same_name(read.mention, write.mention))
        or (by_name and _only_sounds_alike(read, write))
    )


def _is_another_file(project: Project, read: Access, write: Access) -> bool:
    """Whether the reader itself writes the other name, or its text elsewhere puts this one in a folder of its own."""
    if read.in_script or project.peek(read.mention.span.path) is None:
        return False
    if read.component == write.component:
        return True
    folders = set() if read.mention.folder else _folders_of(project, read)
    return bool(folders) and folders.isdisjoint(_folders_of(project, write))


def _folders_of(project: Project, access: Access) -> set[str]:
    """The folders that its text anywhere puts the name in."""
    source = project.peek(access.mention.span.path)
    names = file_names(source) if source else ()
    return {anchor(name.folder) for name in names if name.pattern == access.mention.pattern} - {""}


def _is_a_scripts_own(project: Project, read: Access) -> bool:
    """Whether a script has the name in a temporary folder, or as a later choice in a loop over names."""
    source = project.peek(read.mention.span.path) if read.in_script else None
    if source is None:
        return False
    span, name = read.mention.span, re.escape(read.mention.pattern)
    around = source.text[max(span.start - _NEARBY, 0) : span.end + _NEARBY]
    later_choice = rf"""\bfor \w+ in [(\[]["'][^\n]{{1,200}}["'], ["']{name}["']"""
    temporary = rf"""TemporaryDirectory\(\) as (\w+):[^\n]*+\n[^\n]*\b\1\b[^\n]*["']{name}["']"""
    return re.search(f"{later_choice}|{temporary}", around) is not None


def _is_only_listed(project: Project, read: Access, write: Access) -> bool:
    """Whether one end is an entry of an inventory, and no order to read or write."""
    if read.in_script:
        return "listed" in write.mention.cues and _is_in_a_document(write)
    cues = read.mention.cues
    is_described = "reported" in cues and _is_in_a_document(read)
    is_sent_for = write.component is not None and read.component in named_by(project, write.component)
    is_sought = "check" in cues and not (read.mention.structured or is_sent_for)
    return "listed" in cues and (is_described or is_sought)


def _is_in_a_document(access: Access) -> bool:
    """In one that a component links to, and not in its own instructions."""
    return access.component is not None and access.mention.span.path != access.component.path


def _is_in_its_own_manual(read: Access, write: Access) -> bool:
    """Whether the writer's own reference document speaks of the same name at home, or in another format."""
    ours, theirs = read.mention, write.mention
    formats = {paths.suffix(each.pattern).replace(".yml", ".yaml") for each in (ours, theirs)}
    is_apart = len(formats) > 1 or (ours.folder.startswith("~") and theirs.folder.startswith("."))
    return is_apart and not read.in_script and read.component == write.component and _is_in_a_document(read)


def _is_in_a_trial(plugin: Plugin, read: Access) -> bool:
    """Whether the reader is a script that tests the plugin, and so chooses its own paths."""
    place = paths.relative(read.mention.span.path, plugin.root)
    return read.in_script and place.startswith(("test/", "tests/", "eval/", "evals/"))


def _is_in_a_report(project: Project, read: Access) -> bool:
    source = None if read.in_script else project.peek(read.mention.span.path)
    return source is not None and is_in_a_report(source, read.mention.span.start)


def _only_sounds_alike(read: Access, write: Access) -> bool:
    """Whether a script has a similar name, but belongs to another skill or has a folder that the write lacks."""
    owner, path = read.component, read.mention.span.path
    is_anothers = owner and owner != write.component and owner.kind == "skill" and paths.is_within(path, owner.folder)
    is_anothers = is_anothers or (not owner and write.mention.depth == "argument" and _lies_outside(path, write))
    is_apart = is_anothers or (anchor(read.mention.folder) and not write.mention.folder)
    is_another_name = read.mention.pattern != write.mention.pattern
    return bool(read.in_script and is_apart) and is_another_name and not is_in_place(read, write)


def _lies_outside(path: str, write: Access) -> bool:
    """Whether the path is among the skills, but not in the one that writes."""
    writer = write.component
    if writer is None or writer.kind != "skill" or paths.is_within(path, writer.folder):
        return False
    return writer.plugin.kind == "skills" or paths.is_within(path, writer.plugin.path("skills"))


def _is_namesake(read: Access, write: Access) -> bool:
    """Whether prose has the same name in two folders, neither of which is a slip for the other or lies in it."""
    if not same_name(read.mention, write.mention) or read.in_script or write.in_script:
        return False
    ours, theirs = (each.mention.folder for each in (read, write))
    is_below = bool(ours and theirs) and (paths.is_within(ours, theirs) or paths.is_within(theirs, ours))
    return not is_below and not nearest(anchor(ours), [anchor(theirs)])


def _may_be_supplied(project: Project, plugin: Plugin, read: Access) -> bool:
    """Whether the file is bundled, is allowed to be absent, or is written under a variable or a longer name."""
    name, source = read.mention.pattern, project.peek(read.mention.span.path)
    if source and (_OR_THE_LIKE.match(source.text, read.mention.span.end) or name in _output_names(source)):
        return True
    if "optional" in read.mention.cues or any(paths.name(path) == name for path in files_under(project, plugin.root)):
        return True
    written = (file.writers[0].mention.pattern for file in joined(project, plugin, False))
    return not read.mention.folder and any(each[:1] == "*" and each[2:] == name for each in written)


def _follows_a_command(project: Project, read: Access) -> bool:
    """Whether an earlier command is told to put its results in the folder that is read."""
    span, folder = read.mention.span, read.mention.folder
    source = project.peek(span.path) if folder else None
    return source is not None and _output_folders(source).get(folder, span.start) < span.start


@per_file
def _output_folders(source: Source) -> dict[str, int]:
    """The folders that commands are given for their results, and where each first is."""
    matches = reversed(list(_TO_FOLDER.finditer(source.text)))
    return {match[1].removeprefix("./").rstrip("/"): match.start() for match in matches}


@per_file
def _output_names(source: Source) -> frozenset[str]:
    """The names that shell code keeps in a variable, and gives to a command as the place for its result."""
    outputs = set(_AS_OUTPUT.findall(source.text))
    values = (value for variable, value in _ASSIGNED.findall(source.text) if variable in outputs)
    return frozenset(paths.name(value.strip("\"'")) for value in values)


def _is_lone_slip(project: Project, plugin: Plugin, read: Access, file: Joined) -> bool:
    """Whether an order to read meets an order to write, and no other text knows the path that is read."""
    write = file.writers[0]
    if read.mention.role != "read" or not write.mention.cues.isdisjoint(("reported", "listed")):
        return False
    piece = paths.longest_literal(read.mention.path if same_name(read.mention, write.mention) else read.mention.pattern)
    reading = (
        {each.mention.span.path for each in dangling_reads(project, plugin, False)} if not file.is_taken_up else ()
    )
    others = (each.path for each in texts_with(project, plugin, piece) if each.path != write.mention.span.path)
    return all(path == read.mention.span.path or path in reading for path in others)
