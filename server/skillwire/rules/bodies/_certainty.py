"""The evidence that a path which leads nowhere was meant to lead to a bundled file."""

from skillwire.facts.links import BUNDLE_FOLDERS, PathReference
from skillwire.facts.teaching import in_shown_markdown, is_a_back_pointer, is_in_a_report, is_printed
from skillwire.project.absences import is_ignored
from skillwire.project.components import is_document
from skillwire.project.database import Project, query
from skillwire.project.files import repository_top
from skillwire.project.model import SKILL_FILE, Component
from skillwire.project.resolve import component_references
from skillwire.project.resolve_paths import PathResolution, component_paths
from skillwire.project.texts import texts_with
from skillwire.project.variables import PROJECT_DIR
from skillwire.rules.bodies._layout import (
    STOCK,
    is_in_project_skill,
    is_made_by_a_document,
    is_made_by_another,
    is_made_later,
    is_the_users_copy,
)
from skillwire.rules.bodies._wording import (
    counts_from_elsewhere,
    counts_from_its_top,
    enters_a_clone,
    follows_a_cd,
    follows_another_name,
    has_fallback,
    has_other_owner,
    has_scripts_copied,
    is_a_draft,
    is_called_bundled,
    is_commented_out,
    is_created,
    is_entry,
    is_for_a_page,
    is_in_other_script,
    is_injected,
    is_listed,
    is_not_for_the_model,
    is_ordered,
    is_spelt_out,
    is_title,
    lists_other_files,
    sends_there,
)
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import Sentence
from skillwire.text import paths
from skillwire.text.file_types import SCRIPTS
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_REFERENCES = ("references", "reference")
_PROJECT_COMMAND = rx(r"pytest (?:\./)?tests?/|(?:npm|pnpm|yarn) (?:run|test)\b|docker build\b.* \.\s")
_OF_SKILLS = rx(r"(?i)\b(?:for|in|of|from) (?:[\w-]+ ){0,2}skills\b")
_OF_THE_PAST = rx(r"(?i)\W*(?:change ?log\W*$|what changed|(?:version|revision) history|migrating from)")
_IN_A_WORK_FOLDER = rx(r"(?i)[$<{\[](?:project|output|work|target|repo)[\w -]{0,30}[>}\]]?/(\w++)/")
_IS_READ = rx(r"(?:templates?|references|assets|examples|scripts)/")
_RUN = 3
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


def is_certain(
    project: Project,
    component: Component,
    source: Source,
    mentions: list[tuple[PathReference, Sentence]],
    resolution: PathResolution,
    suggestion: str | None,
) -> bool:
    written, path = mentions[0][0].written, resolution.path
    named = [(each, sentence) for each, sentence in mentions if each.syntax == "named" and written[0] != "$"]
    if is_document(component.path) or any(has_other_owner(sentence) for _, sentence in named):
        return False
    if all(is_commented_out(source, each.span.start) or _is_history(source, each, words) for each, words in mentions):
        return False
    if len(named) == len(mentions) and all(is_printed(source, each.span.start) for each, _ in named):
        return False
    climbs = len(named) == len(mentions) and written.startswith("../")
    if climbs and (_is_quotation(project, component, named) or _climbs_from_elsewhere(source, named)):
        return False
    if written.startswith("../") and all(each.in_code_block and each.before.strip() == "@" for _, each in mentions):
        return False  # an import for some other file to hold, which it is counted from
    if all(is_a_back_pointer(sentence) and not is_ordered(sentence) for _, sentence in mentions):
        return False
    if written[0] != "$" and all(is_not_for_the_model(sentence) for _, sentence in mentions):
        return False
    if suggestion and len(named) == len(mentions) and _is_an_inner_skills(project, component, written, suggestion):
        return False
    if suggestion and _is_a_called_skills(project, component, mentions[0][0], suggestion):
        return False
    is_a_namesake = paths.name(suggestion or "") == paths.name(written) and not _IS_READ.search(written)
    if is_a_namesake and all(lists_other_files(source, each.span, sentence) for each, sentence in mentions):
        return False
    if counts_from_its_top(source) and _is_found_from_above(project, component, written):
        return False
    if len(named) == len(mentions) and _is_in_the_project(project, component, source, written, suggestion):
        return False
    if suggestion and _is_the_same_file(component, written, suggestion):
        return not (path and is_ignored(project, path))
    if path is None or is_made_later(project, component, path):
        return False
    if is_a_draft(source):
        return False
    if any(has_fallback(source, reference.span, sentence) for reference, sentence in mentions):
        return False
    if all(is_in_a_report(source, reference.span.start) for reference, _ in mentions):
        return False
    may_be_state = written.startswith("$") or component.kind != "skill"
    if may_be_state and not path.endswith(SCRIPTS) and is_made_by_another(project, component, path):
        return False
    if component.kind == "skill" and not path.endswith(SCRIPTS) and is_made_by_a_document(project, component, path):
        return False
    if written.startswith("$"):
        if PROJECT_DIR in written and "/.claude/" not in path:
            return False
        return any(_is_needed(project, source, reference, sentence, path) for reference, sentence in mentions)
    if any(in_shown_markdown(source, each.span.start) for each, _ in mentions):
        return False  # it belongs with the file that is shown
    if not written.startswith(_REFERENCES) and named and _is_written_out(project, component, source, path):
        return False
    return any(
        _is_named_as_bundled(project, component, source, reference, sentence)
        if reference.syntax == "named"
        else _is_linked_as_bundled(project, component, source, reference, sentence, path)
        for reference, sentence in mentions
    )


def _climbs_from_elsewhere(source: Source, mentions: list[tuple[PathReference, Sentence]]) -> bool:
    """Whether `../` is counted from a folder that a command has entered, or from a page that shows the picture."""
    is_shown = any(each.written.endswith(_PICTURES) and is_for_a_page(sentence) for each, sentence in mentions)
    return is_shown or all(follows_a_cd(source, each.span) for each, _ in mentions)


def _is_needed(project: Project, source: Source, reference: PathReference, sentence: Sentence, path: str) -> bool:
    """A variable in front shows where a file lies. It may still be one that is to be made there, or only spoken of."""
    if reference.syntax != "named" or is_ordered(sentence) or sentence.in_code_block or is_injected(sentence):
        return True
    if lists_other_files(source, reference.span, sentence):
        return False
    top = reference.written.partition("/")[2].lstrip("./").partition("/")[0]
    if top in BUNDLE_FOLDERS or path.endswith((".md", *SCRIPTS)):
        return True
    return project.is_folder(paths.parent(path)) or sends_there(sentence)


def _is_in_the_project(project: Project, component: Component, source: Source, written: str, near: str | None) -> bool:
    """Whether the user's project is given the file. One of nearly its name shows a slip instead."""
    if near is None:
        return is_the_users_copy(project, component, written)
    is_shipped = paths.name(near) == paths.name(written) and written.removeprefix("./").startswith("scripts/")
    return is_shipped and has_scripts_copied(source)


def _is_found_from_above(project: Project, component: Component, written: str) -> bool:
    top = repository_top(project, component.folder) or component.plugin.base
    folders = (folder for folder in paths.ancestors(component.folder) if paths.is_within(folder, top))
    return any(project.is_file(paths.join(folder, written)) for folder in folders)


def _is_history(source: Source, reference: PathReference, sentence: Sentence) -> bool:
    if sentence.in_code_block or is_ordered(sentence) or sends_there(sentence):
        return False
    section = outline(source).section_at(reference.span.start)
    return section.level > 1 and _OF_THE_PAST.match(section.title) is not None


def _is_quotation(project: Project, component: Component, mentions: list[tuple[PathReference, Sentence]]) -> bool:
    """Whether one of the component's files has this very path, and it leads to a file from there.

    A document's path may have been copied from it by mistake, so that one must be neither ordered nor listed. On the
    same terms, a script's path may be quoted from any script of the plugin.
    """
    written = mentions[0][0].written
    is_used = any(is_ordered(sentence) or is_entry(sentence) for _, sentence in mentions)
    holders = texts_with(project, component.plugin, written, SCRIPTS if is_used else (*SCRIPTS, ".md"))
    may_be_any = not is_used and written.endswith(SCRIPTS)
    own = (
        each.path
        for each in holders
        if paths.is_within(each.path, component.folder) or (may_be_any and each.path.endswith(SCRIPTS))
    )
    return any(project.is_file(paths.join(paths.parent(path), written)) for path in own)


def _counted_from(component: Component, written: str, right: str) -> str:
    """The folder from which the path as written leads to the right file."""
    return paths.join(component.folder, right.removesuffix(written.removeprefix("./")))


def _is_a_called_skills(project: Project, component: Component, link: PathReference, right: str) -> bool:
    """Whether the path is counted from a skill that the command or agent has already called on."""
    if component.kind == "skill" or link.written.startswith(("$", "..")):
        return False
    skill = _counted_from(component, link.written, right)
    return _first_calls(project, component).get(skill, link.span.start) < link.span.start


@query
def _first_calls(project: Project, component: Component) -> dict[str, int]:
    """For each skill that it names, by folder, where it first does."""
    found = ((each.resolution.component, each.reference) for each in reversed(component_references(project, component)))
    return {skill.folder: name.span.start for skill, name in found if skill and skill.kind == "skill"}


def _is_an_inner_skills(project: Project, component: Component, written: str, suggestion: str) -> bool:
    """Whether the path leads to the file from a skill that lies within this one, of which the text may be speaking."""
    inner = _counted_from(component, written, suggestion)
    is_below = inner != component.folder and paths.is_within(inner, component.folder)
    return is_below and project.is_file(paths.child(inner, SKILL_FILE))


def _is_written_out(project: Project, component: Component, source: Source, path: str) -> bool:
    """Whether the body holds the file's text, under any spelling of its path."""
    return any(
        reference.syntax == "named" and resolution.path == path and is_spelt_out(source, reference.span)
        for reference, resolution in component_paths(project, component)
    )


def _is_the_same_file(component: Component, written: str, suggestion: str) -> bool:
    """Whether a file nearby is so like the missing one that a slip or a move explains it."""
    (folder, _, name), (other_folder, _, other_name) = written.rpartition("/"), suggestion.rpartition("/")
    if name != other_name:
        if name.endswith(".js") and other_name.endswith(".ts"):
            return False  # it is compiled from that
        return paths.suffix(name) == paths.suffix(other_name) or name.endswith((*SCRIPTS, ".md"))
    if written.startswith(("$", "..")):
        if STOCK.search(suggestion) and not STOCK.search(written) and not name.endswith(SCRIPTS):
            return False
        return name.endswith((*SCRIPTS, ".md")) or paths.name(folder) == paths.name(other_folder)
    return component.kind == "skill"


def _is_linked_as_bundled(
    project: Project, component: Component, source: Source, link: PathReference, sentence: Sentence, path: str
) -> bool:
    plugin, written = component.plugin, link.written.removeprefix("./")
    if not paths.suffix(path) or path.endswith(_PICTURES):
        return False  # there is no text to lose
    if written.startswith("../"):
        label = written.lstrip("./")
        if label.startswith("docs/") and f"[{label}](" in sentence.before and not project.is_folder(paths.parent(path)):
            return False  # the label gives its place in the user's project
        return paths.is_within(path, plugin.base) or (
            plugin.kind == "plugin" and not _leaves_repository(project, path, plugin.base)
        )
    if component.kind != "skill":
        return plugin.kind == "project" or written.partition("/")[0] in BUNDLE_FOLDERS
    if link.syntax == "import" or written.partition("/")[0] in (*_REFERENCES, *BUNDLE_FOLDERS):
        return True
    is_foreign = "/" in written and not project.is_folder(paths.parent(path))
    if is_foreign and (not path.endswith(".md") or enters_a_clone(source)):
        return False  # code or data in a folder that the skill does not have is the user's, and a page the clone's
    if sends_there(sentence):
        return not is_foreign
    if is_created(sentence):
        return False
    is_own_label = path.endswith(".md") and paths.name(path) in sentence.before
    has_company = any(
        reference.syntax == "link" and status == "found" and paths.parent(found or "") == paths.parent(path)
        for reference, (status, found, _) in component_paths(project, component)
    )
    return has_company or (is_own_label and not lists_other_files(source, link.span, sentence))


def _leaves_repository(project: Project, path: str, start: str) -> bool:
    """What lies outside the repository around `start` cannot be known from it."""
    top = repository_top(project, start)
    return top is not None and not paths.is_within(path, top)


def _is_about_skills(source: Source, reference: PathReference) -> bool:
    """Whether the section's title makes it advice on skills at large, whose folders are named as this one's are."""
    section = outline(source).section_at(reference.span.start)
    return section.level > 1 and _OF_SKILLS.search(section.title) is not None


def _is_one_of_a_run(sentence: Sentence, folder: str) -> bool:
    """Whether a sentence strings several files of the folder together and sends the model to none, as with samples."""
    words = sentence.before + sentence.after
    return words.count(f"{folder}/") >= _RUN - 1 and "|" not in words and not sends_there(sentence)


def _is_named_as_bundled(
    project: Project, component: Component, source: Source, reference: PathReference, sentence: Sentence
) -> bool:
    span, written = reference.span, reference.written.removeprefix("./")
    top = written.partition("/")[0]
    if is_called_bundled(sentence):
        return True
    if _is_about_skills(source, reference):
        return False
    if is_in_project_skill(project, component, written):
        return is_ordered(sentence) or (sentence.in_code_block and is_listed(sentence) and written.endswith(SCRIPTS))
    if not is_ordered(sentence):
        if lists_other_files(source, span, sentence) or _is_one_of_a_run(sentence, top):
            return False
        if is_title(source, span) or follows_another_name(source, span, sentence):
            return False
        if not is_entry(sentence) and (sentence.in_code_block or top not in _REFERENCES):
            return False
        if top not in _REFERENCES and (sentence.before.rstrip("` ").endswith("→") or is_in_other_script(sentence)):
            return False  # it may be where something is to go
    folder = paths.parent(paths.join(component.folder, written))
    if component.plugin.kind == "project" and written.count("/") > 1 and not project.is_folder(folder):
        return False
    if component.plugin.kind != "project" and top in _work_folders(source) and not is_ordered(sentence):
        return False
    is_run = is_ordered(sentence) or (sentence.in_code_block and is_listed(sentence))
    is_pointed_to = is_entry(sentence) and not is_listed(sentence) and project.is_folder(folder)
    if top in _REFERENCES and (is_run or is_pointed_to) and not counts_from_elsewhere(source, False):
        return True
    if fence := outline(source).fence_at(span.start):
        start, end = max(fence.content_start, span.start - 300), min(fence.content_end, span.end + 300)
        if _PROJECT_COMMAND.search(source.text, start, end):
            return False
    if top == ".." or not project.is_folder(folder):
        return False
    plain, anchored = _ways_of_writing(project, component, source, top)
    return bool(plain) or (is_run and not anchored and not counts_from_elsewhere(source, True))


@per_file
def _work_folders(source: Source) -> frozenset[str]:
    """The folders that the text places in the user's project or among its output."""
    return frozenset(_IN_A_WORK_FOLDER.findall(source.text))


def _ways_of_writing(project: Project, component: Component, source: Source, top: str) -> tuple[int, int]:
    """How often the text names the files that the skill does have in this folder: as they are, and after a prefix."""
    text = source.text.replace(f"./{top}/", f" {top}/")
    own = [f"{top}/{name}" for name in project.listing(paths.child(component.folder, top)) if name[0] != "."]
    anchored = sum(text.count("/" + each) for each in own)
    return sum(map(text.count, own)) - anchored, anchored
