"""The files that a plugin writes, and whether each is consumed. When in doubt, a file is not called unconsumed."""

from skillwire.facts.calls import is_called, is_for_the_user
from skillwire.facts.file_names import names_within
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.accesses import accesses, components_named
from skillwire.project.handoffs.claims import false_claims
from skillwire.project.handoffs.documented import schema_place
from skillwire.project.handoffs.drift import drifts
from skillwire.project.handoffs.gathering import plugin_accesses
from skillwire.project.handoffs.joining import Joined, joined
from skillwire.project.handoffs.matching import anchor, named_by, names_unread, same_file
from skillwire.project.handoffs.model import Access, Artifact, Reason, Status
from skillwire.project.handoffs.names import is_deliverable, is_progress, is_scratch, last_word
from skillwire.project.handoffs.unfollowed import is_in_unfollowed_code
from skillwire.project.model import Component, Plugin
from skillwire.project.texts import texts_with
from skillwire.scripts.file_access.model import READING, is_specific
from skillwire.syntax.sentences import sentence_around
from skillwire.text import paths
from skillwire.text.patterns import rx

_SMALL_PLUGIN = 10
"""With more components than this, a sibling is named near a write by chance."""
_SHORT_CHAIN = 4
_SERIES = 3
_FOLLOWS = 600
_FOLLOWS_FIELDS = 3000
"""How many characters after a write a sibling's name reads as the next step."""
_AWAITED = rx(
    r"\b(?:next|later|following|downstream) (?:skill|step|stage|phase)s? (?:will )?"
    r"(?:reads?|uses?|needs?|consumes?|loads?|depends? on|rel(?:y|ies) on|starts? from) (?:it|this file)\b"
)


@query
def _passed_files(project: Project, plugin: Plugin, thorough: bool) -> tuple[tuple[str, str], ...]:
    """The last word and the folder of each structured file that the plugin's components do pass to one another."""
    firsts = (file.writers[0] for file in joined(project, plugin, thorough) if file.read_by_another)
    passed = (each.mention for each in firsts if each.mention.structured and each.is_stated)
    return tuple((last_word(each.pattern), anchor(each.folder)) for each in passed)


@query
def _has_kin(project: Project, plugin: Plugin, thorough: bool, word: str, folder: str) -> bool:
    """Whether two files that are passed on have this folder, or this last word in their name."""
    passed = _passed_files(project, plugin, thorough)
    return sum(each[0] == word != "" or each[1] == folder != "" for each in passed) > 1


def _is_awaited(project: Project, write: Access) -> bool:
    """Whether a sentence soon after the write says that the next step takes the file."""
    source, end = project.peek(write.mention.span.path), write.mention.span.end
    found = _AWAITED.search(source.text, end, end + _FOLLOWS) if source else None
    return bool(source and found and not names_within(source, source.span(end, found.start())))


def _is_handoff(project: Project, writer: Component, file: Joined, thorough: bool) -> bool:
    """Whether anything shows that the file is meant for a later step. A command in a manual shows nothing."""
    write, plugin = file.writers[0], writer.plugin
    if write.mention.span.path != writer.path or len(components(project, plugin)) < 2:
        return False
    end = write.mention.span.end
    following = bool(components_named(project, writer, write.mention.span._replace(start=end, end=end + _FOLLOWS)))
    if any("for-later" in each.mention.cues and "optional" not in each.mention.cues for each in file.writers):
        return following or plugin.kind != "skills"
    if plugin.kind != "skills" and _is_awaited(project, write):
        return True
    if writer.kind == "agent" or is_progress(write.mention.pattern):
        return False
    passed = _passed_files(project, plugin, thorough) if plugin.kind != "skills" else ()
    if passed and _has_kin(project, plugin, thorough, last_word(write.mention.pattern), anchor(write.mention.folder)):
        return True
    if write.mention.depth != "prose" or ("reported" in write.mention.cues and not following):
        return False
    if schema_place(project, file):
        is_private = write.mention.folder.startswith(".") and not write.mention.folder.startswith(".claude")
        return following or (plugin.kind == "plugin" and (is_private or bool(passed)))
    return plugin.kind == "plugin" and "listed" not in write.mention.cues and (following or len(passed) > 1)


def is_surely_a_handoff(project: Project, plugin: Plugin, artifact: Artifact) -> bool:
    """Most files that nothing reads are results or records, so something must show that a reader was expected."""
    write = artifact.writers[0]
    if write.component is None:
        return False
    if _is_one_of_a_series(project, plugin, write):
        return True
    if _is_named_elsewhere(project, plugin, artifact):
        return False
    writes = artifact.writers[:1] if is_deliverable(artifact.pattern) else artifact.writers
    stated = [each for each in writes if each.mention.cues.isdisjoint(("listed", "optional"))]
    if any("for-later" in each.mention.cues or _is_awaited(project, each) for each in stated):
        return True
    if write not in stated or "reported" in write.mention.cues:
        return False
    folder = anchor(write.mention.folder)
    is_placed = folder or not write.mention.folder  # two folders that are placeholders need not be one
    is_shared = folder == ".claude"  # every tool keeps files there
    if (
        is_placed
        and not is_shared
        and any(
            anchor(read.mention.folder) == folder and read.component in named_by(project, write.component)
            for read in _reads_of_nothing(project, plugin)
        )
    ):
        return True
    return len(components(project, plugin)) <= _SMALL_PLUGIN and _hands_on(project, write.component, artifact)


def _is_one_of_a_series(project: Project, plugin: Plugin, write: Access) -> bool:
    """Whether several files whose names end alike, in the same place, are passed on."""
    word, folder = last_word(write.mention.pattern), anchor(write.mention.folder)
    if plugin.kind != "plugin" or not word or not write.mention.pattern.endswith(f"{word}.json"):
        return False
    return _passed_files(project, plugin, False).count((word, folder)) >= _SERIES


def _is_named_elsewhere(project: Project, plugin: Plugin, artifact: Artifact) -> bool:
    """Whether a text or program that does not write the file speaks of it, and so may give it a use."""
    writing = {each.mention.span.path for each in artifact.writers}
    piece = paths.longest_literal(artifact.pattern)
    return any(each.path not in writing for each in texts_with(project, plugin, piece, (".md", ".py", ".js", ".ts")))


def _hands_on(project: Project, writer: Component, artifact: Artifact) -> bool:
    """Whether the model is sent to a sibling once it has written the file, or after the fields that it must hold."""
    span, schema = artifact.writers[0].mention.span, schema_place(project, artifact)
    source = project.peek(span.path)
    if source is None:
        return False
    end = len(source.text) if schema else span.end + _FOLLOWS
    if not _is_a_chain(project, writer.plugin):
        end = min(end, span.end + _FOLLOWS_FIELDS)
    named = components_named(project, writer, source.span(span.end, end))
    if schema and named and _is_a_chain(project, writer.plugin):
        return True
    sentences = (sentence_around(source, at) for _, at in named)
    return any(is_called(each) and not is_for_the_user(each) for each in sentences)


def _is_a_chain(project: Project, plugin: Plugin) -> bool:
    """Whether there are so few components that one which is named after a write is the next step."""
    return len(components(project, plugin)) <= _SHORT_CHAIN


@query
def _reads_of_nothing(project: Project, plugin: Plugin) -> tuple[Access, ...]:
    """Reads of a structured file that nothing in the plugin writes."""
    met = {read for file in joined(project, plugin, False) for read in file.readers}
    reads = (each for each in plugin_accesses(project, plugin, False) if each.is_firm and each.mention.structured)
    return tuple(each for each in reads if each.mention.role in READING and each not in met)


@query
def _reads_across(project: Project, other: Plugin, plugin: Plugin) -> tuple[Access, ...]:
    """The reads by those components of another plugin that name one of this plugin's."""
    texts = ((each, project.peek(each.path)) for each in components(project, other))
    naming = (each for each, source in texts if source and plugin.name in source.text)
    users = (each for each in naming if any(to.plugin == plugin for to in named_by(project, each)))
    found = (access for each in users for access in accesses(project, each))
    return tuple(access for access in found if access.mention.role in READING)


def _outside_readers(project: Project, plugin: Plugin, write: Access) -> tuple[Access, ...]:
    """This makes a result depend on the whole workspace, so the audit asks only before it warns."""
    if not write.is_stated or plugin.kind != "plugin":
        return ()
    others = (other for other in project.plugins if other != plugin and other.kind in ("plugin", "project"))
    reads = (read for other in others for read in _reads_across(project, other, plugin))
    return tuple(read for read in reads if same_file(read.mention, write.mention))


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
    if any(drift.write == write for drift in drifts(project, plugin, thorough)):
        return None
    if false_claims(project, file.writers, file.readers):
        return _unseen_reader(project, plugin, file)
    if "for-user" in cues and "for-later" not in cues:
        return "it is for the user"
    if not is_specific(write.mention.pattern):
        return "its path is handed on"
    if all("optional" in each.mention.cues for each in file.writers):
        return "it is written only on request"
    if "for-later" not in cues and is_deliverable(write.mention.pattern):
        return "its name or format suits a person or an outside tool"
    if is_scratch(write.mention.path):
        return "it is a scratch file"
    writing = {each.component for each in file.writers}
    unclear = [each for each in file.mentions if each.mention.cues.isdisjoint(("reported", "negated"))]
    if any(each.component not in writing for each in unclear):
        return "another text mentions it"
    if _is_handoff(project, write.component, file, thorough):
        return _unseen_reader(project, plugin, file)
    return "nothing shows that it is meant for a later step"


def _unseen_reader(project: Project, plugin: Plugin, file: Joined) -> Reason | None:
    """The last look before a warning, at code that was not followed and at whose folder the file is in."""
    mention = file.writers[0].mention
    if any(names_unread(project, each.component) for each in file.writers):
        return "a file that could not be checked may read it"
    if is_in_unfollowed_code(project, plugin, (*file.writers, *file.mentions)):
        return "a script may read it"
    owner, source = mention.folder.partition("/")[0][1:], project.peek(mention.span.path)
    if not mention.folder.startswith(".") or owner in (plugin.name, "claude"):
        return None
    is_a_command = source is not None and f"`{owner} " in source.text
    return "its path is handed on" if is_a_command or any(owner == other.name for other in project.plugins) else None


def _is_artifact(file: Joined) -> bool:
    """A name in an example is none, unless something outside the examples uses it too."""
    first = file.writers[0]
    if not first.mention.structured:
        return first.mention.depth == "declared" or any(each.component != first.component for each in file.readers)
    return any(each.is_stated or each.in_script for each in (*file.writers, *file.readers))


def _artifact(project: Project, plugin: Plugin, file: Joined, thorough: bool) -> Artifact:
    write = file.writers[0]
    consumed = Artifact(write.mention.name, write.mention.pattern, file.writers, file.readers, "consumed")
    if any(read.is_firm for read in file.readers):
        return consumed
    reason = _reason(project, plugin, file, thorough)
    if (reason is None or thorough) and (outside := _outside_readers(project, plugin, write)):
        return consumed._replace(readers=file.readers + outside)
    for_people = reason in ("it is for the user", "its name or format suits a person or an outside tool")
    status: Status = "unconsumed" if reason is None else "terminal" if for_people else "unknown"
    return consumed._replace(status=status, reason=reason)


@query
def artifacts(project: Project, plugin: Plugin, thorough: bool = False) -> tuple[Artifact, ...]:
    """Unless `thorough`, it may leave out files that only scripts and references name."""
    files = filter(_is_artifact, joined(project, plugin, thorough))
    return tuple(_artifact(project, plugin, file, thorough) for file in files)
