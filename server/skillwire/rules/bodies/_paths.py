"""Which of the paths in a body lead nowhere. Each is reported once, by the rule for the way it is written."""

from collections.abc import Iterator

from skillwire.facts.command_lines import SHELL_FENCES
from skillwire.facts.links import BUNDLE_FOLDERS, PathReference, PathSyntax
from skillwire.facts.teaching import in_shown_markdown, is_denied, is_example, is_quoted, is_stand_in, teaches_authoring
from skillwire.project.absences import is_not_checked_out
from skillwire.project.components import components, declared_name
from skillwire.project.database import Project, query
from skillwire.project.files import files_in, namesakes
from skillwire.project.model import Component
from skillwire.project.resolve_paths import PathResolution, component_paths, resolve_path
from skillwire.rules.bodies._advice import Advice, advise
from skillwire.rules.bodies._certainty import is_certain
from skillwire.rules.bodies._layout import STOCK, is_in_project_skill
from skillwire.rules.bodies._wording import is_called_bundled, is_comment, is_created, is_ordered, may_be_called_bundled
from skillwire.rules.findings import Finding, Fix, Related, Severity
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import Sentence, sentence_around
from skillwire.text import paths
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest

_MAX_MENTIONS = 20
_USERS_FILE = rx(
    r"(?i)(?:\.\./)++claude\.md"
    r"|(?:\./)?(?:(?:readme|license|contributing|changelog|code_of_conduct|security|claude|agents|skill)(?:\.md)?"
    r"|package\.json|go\.(?:mod|sum)|(?:src|lib|app|tests?|packages|\.github)/.*)"
)
_GENERATED = rx(
    r"(?:^|/)(?:dist|build|target|node_modules|\.?venv|\.?cache|logs?|state|te?mp|out(?:put)?)"
    r"(?:/|\.(?:jsonl?|txt|db)$)|/\.env\b|\.local\.|\.log$|/\.[\w-]+\.json$"
    r"|(?:credentials?|secrets?|tokens?)\.\w+$"
)
_FILE_NAME = rx(r"\w\.[A-Za-z][A-Za-z0-9]{0,5}$")
_OPTIONAL = rx(
    r"(?i)\b(?:if|when|unless)\b.{0,60}\b(?:exists?|present|available|missing|absent)\b|\boptional|\bplanned\b|\bTODO\b"
    r"|\b(?:would|could|might) (?:be|hold|store|contain)\b"
    r"|[(（](?:TBD|(?:= ?)?future\)|coming soon|(?:to be|not yet|if|once) (?:added|written|created)"
    r"|待(?:创建|建立|补充|添加)|未作成)"
)
_OUTPUT_LINE = rx(r"\s*(?:\[[A-Z]+\] |[-*✓✔✗✅❌] $|[A-Z][a-z]+ing:? $)")
_PAGE_ADDRESS = rx(r"\b(?:src|href)=[\"']$")
_IN_MANY_FOLDERS = ("SKILL.md", "README.md", "CLAUDE.md", "AGENTS.md", "index.md")
_MAX_HOLDERS = 3
_MAX_LEVELS = 5
_WORD = rx(r"[\w-]+")


class BrokenPath(NamedTuple):
    reference: PathReference
    others: tuple[Span, ...]
    """Further mentions in the same file."""
    suggestion: str | None
    is_certain: bool
    """Whether there is evidence that a bundled file is meant. Without it the finding is a note."""
    advice: Advice


def path_finding(broken: BrokenPath, message: str, severity: Severity | None = None) -> Finding:
    reference, others, (advice, right) = broken.reference, broken.others, broken.advice
    severity = severity if broken.is_certain else "info"
    related = tuple(Related(span, "also here") for span in others)
    spans = (reference.span, *others)
    fixes = (Fix.unsafe(f"Change to `{right}`", *(Edit(span, right) for span in spans)),) if right else ()
    return Finding(reference.span, f"{message}; {advice}", fixes, related, severity)


def is_users_file(written: str) -> bool:
    return _USERS_FILE.fullmatch(written) is not None


def broken_paths(project: Project, component: Component, syntax: PathSyntax) -> list[BrokenPath]:
    return [broken for broken in _broken_paths(project, component) if broken.reference.syntax == syntax]


@query
def _broken_paths(project: Project, component: Component) -> tuple[BrokenPath, ...]:
    mentions: dict[str, list[PathReference]] = {}
    resolutions: dict[str, PathResolution] = {}
    for reference, resolution in component_paths(project, component):
        mentions.setdefault(reference.written, []).append(reference)
        if _may_be_broken(component, reference, resolution):
            resolutions.setdefault(reference.written, resolution)
        elif resolution.status == "unknowable" and _is_evidently_bundled(project, component, reference):
            as_a_link = resolve_path(project, component, component.path, reference.written, link=True)
            resolutions.setdefault(reference.written, as_a_link)
    source = project.source(component.path) if resolutions else None
    if source is None:
        return ()
    found = (_judge(project, component, source, mentions[written], each) for written, each in resolutions.items())
    return tuple(broken for broken in found if broken)


def _is_evidently_bundled(project: Project, component: Component, reference: PathReference) -> bool:
    """Where the whole folder is absent, the path may be the user's, unless its words or a like-named folder say not."""
    source = project.source(component.path) if _could_be_bundled(component, reference.written) else None
    if source is None:
        return False
    top, _, rest = reference.written.removeprefix("./").partition("/")
    is_slip = top == "reference" and project.is_file(paths.join(component.folder, f"references/{rest}"))
    span = reference.span
    return is_slip or (may_be_called_bundled(source, span) and is_called_bundled(sentence_around(source, span)))


def _may_be_broken(component: Component, reference: PathReference, resolution: PathResolution) -> bool:
    if resolution.status == "found":  # a skill's link that leads somewhere only from the plugin's root does not open
        from_root = resolution.base != component.folder and not reference.written.startswith("$")
        return (
            reference.syntax == "link" and from_root and (component.kind, component.plugin.kind) == ("skill", "plugin")
        )
    return resolution.status == "missing" or (resolution.status == "unknowable" and reference.syntax == "import")


def _judge(
    project: Project, component: Component, source: Source, mentions: list[PathReference], resolution: PathResolution
) -> BrokenPath | None:
    written = mentions[0].written
    plain = not written.startswith(("/", "~")) and (resolution.path or "$" not in written)
    if not plain or is_stand_in(written) or _GENERATED.search(written) or is_users_file(written):
        return None
    if not _FILE_NAME.search(written) and not (written.startswith("../") and mentions[0].syntax == "link"):
        return None
    could_be_bundled = _could_be_bundled(component, written) or is_in_project_skill(project, component, written)
    if not could_be_bundled and all(each.syntax == "named" for each in mentions):
        return None
    judged = [(each, sentence_around(source, each.span)) for each in mentions[:_MAX_MENTIONS]]
    if any(each.syntax == "named" and is_created(sentence) for each, sentence in judged):
        return None
    if resolution.path and is_not_checked_out(project, resolution.path):
        return None
    if written.startswith("../") and project.kind(paths.join(project.real_path(component.folder), written)):
        return None  # the system counts it from where a linked folder really lies
    suggestion = _suggestion(project, component, written, resolution)
    if suggestion and STOCK.search(suggestion) and written.startswith("scripts/"):
        return None  # the script is the user's copy of that template
    if suggestion and suggestion.endswith(".md") and written.endswith((".html", ".pdf")):
        return None  # it is made from that source
    for reference, sentence in sorted(judged, key=lambda pair: pair[0].syntax == "named"):
        if reference.syntax == "named" and not could_be_bundled:
            break
        if _is_meant(source, reference, sentence, bool(suggestion)) and _is_ours(
            project, component, reference, resolution, bool(suggestion)
        ):
            others = tuple(each.span for each in mentions if each != reference)
            certain = is_certain(project, component, source, judged, resolution, suggestion)
            return BrokenPath(reference, others, suggestion, certain, advise(project, component, reference, suggestion))
    return None


def _could_be_bundled(component: Component, written: str) -> bool:
    first = written.removeprefix("./").partition("/")[0]
    return written.startswith("$") or (component.kind == "skill" and first in (*BUNDLE_FOLDERS, "reference", ".."))


def _is_meant(source: Source, reference: PathReference, sentence: Sentence, has_suggestion: bool) -> bool:
    """Whether the text tells the model to use this very file."""
    if in_shown_markdown(source, reference.span.start) or is_denied(sentence):
        return False
    if _OPTIONAL.search(sentence.before + sentence.after):
        return False
    if reference.syntax == "link":
        if is_quoted(source, reference.span) or (
            teaches_authoring(source) and not has_suggestion and reference.written.startswith("docs/")
        ):
            return False
        return not (sentence.in_code_span or sentence.in_code_block or (is_example(sentence) and not has_suggestion))
    if sentence.before.endswith(("](", "`[")) or (reference.syntax == "import" and sentence.in_code_span):
        return False
    if sentence.before.rstrip("`*").endswith("[") and sentence.after.lstrip("`*").startswith("]("):
        return False  # it only labels a link, whose target is judged
    if reference.written.startswith("..") and _PAGE_ADDRESS.search(sentence.before):
        return False  # it is counted from the page that holds it
    if "scriptPath" in sentence.before:
        return has_suggestion or not teaches_authoring(source)
    fence = outline(source).fence_at(reference.span.start)
    if fence and fence.language and fence.language not in SHELL_FENCES:
        return False
    if is_comment(sentence) and reference.written.startswith("..") and not is_ordered(sentence):
        return False  # it is counted from the script that the comment is in
    if fence and not fence.language and _OUTPUT_LINE.match(sentence.before) and not reference.written.startswith("$"):
        return False
    shown = is_example(sentence) and not (fence and reference.written.startswith("$"))
    return (has_suggestion and not fence) or not (shown or teaches_authoring(source))


def _is_ours(
    project: Project,
    component: Component,
    reference: PathReference,
    resolution: PathResolution,
    has_suggestion: bool,
) -> bool:
    """Whether the file belongs with the component, and not in the project of whoever uses it."""
    plugin, written, path = component.plugin, reference.written, resolution.path
    if path is None:
        return has_suggestion
    inside = paths.is_within(path, plugin.base)
    if written.startswith("$"):
        return inside and not ("PROJECT_DIR" in written and reference.syntax == "named" and "/.claude/" not in path)
    if is_in_project_skill(project, component, written):
        return True
    if reference.syntax == "link" and component.kind == "skill":
        return inside or not _FILE_NAME.search(written) or path.endswith(".md")
    if reference.syntax == "link" or (reference.syntax == "import" and plugin.kind == "project"):
        return has_suggestion or (
            inside and "/" in written.removeprefix("./") and project.is_folder(paths.parent(path))
        )
    if written.startswith(".."):
        return has_suggestion
    if resolution.base != component.folder or component.kind != "skill":
        return has_suggestion and project.is_folder(paths.parent(path))
    if any(project.is_file(paths.join(folder, written)) for folder in _folders_above(project, plugin.root)):
        return False
    return not any(project.is_file(paths.join(other.folder, written)) for other in _siblings_named(project, component))


def _folders_above(project: Project, folder: str) -> Iterator[str]:
    """Those of the same repository, from any of which an author may count a path."""
    for _ in range(_MAX_LEVELS):
        if project.kind(paths.child(folder, ".git")):
            return
        folder = paths.parent(folder)
        yield folder


@query
def _siblings_named(project: Project, component: Component) -> tuple[Component, ...]:
    """The other skills whose names occur in the text, marked or not. A path may be meant as one of theirs.

    A name of one word may occur by chance, so for a skill of another plugin that plugin has to be named too.
    """
    source = project.source(component.path)
    words = set(_WORD.findall(" ".join(set(source.text.split())))) if source else set()
    named = [other for other in project.plugins if other.name in words]
    holders = [other for word in sorted(words) if "-" in word for other in project.holders(word)[:_MAX_HOLDERS]]
    found = list(components(project, component.plugin))
    for other in dict.fromkeys((*named, *holders)):
        if other.kind == "plugin" and other != component.plugin:
            found += (each for each in components(project, other) if other.name in words or "-" in each.location_name)
    skills = (each for each in found if each.kind == "skill" and each != component)
    return tuple(skill for skill in skills if not words.isdisjoint(_spoken_names(project, skill)))


def _spoken_names(project: Project, skill: Component) -> tuple[str, ...]:
    """A long name is often given without its family's prefix. A header's `name` of one word may occur by chance."""
    name, declared = skill.location_name, declared_name(project, skill) or ""
    return name, declared if "-" in declared else name, name.partition("-")[2] if name.count("-") > 1 else name


@query
def _beside(project: Project, folder: str) -> tuple[tuple[str, ...], dict[str, list[str]]]:
    """The names of the files in a folder that a path could be meant for, and the same by their stem."""
    names = tuple(name for name in files_in(project, folder) if name != "SKILL.md")
    by_stem: dict[str, list[str]] = {}
    for name in names:
        by_stem.setdefault(name.rpartition(".")[0], []).append(name)
    return names, by_stem


def _suggestion(project: Project, component: Component, written: str, resolution: PathResolution) -> str | None:
    """The one file nearby that has this name in another folder, or nearly this name in the same folder."""
    base = component.folder if resolution.status == "found" else resolution.base or component.folder
    if resolution.status == "found":
        return paths.relative(resolution.path or base, base)
    path = resolution.path or paths.join(base, written)
    name, folder = paths.name(path), paths.parent(path)
    beside, by_stem = _beside(project, folder)
    retyped = by_stem.get(name.rpartition(".")[0], [])
    close = nearest(name, beside) or (retyped[0] if len(retyped) == 1 else None)
    if close and close.removeprefix("un") == name.removeprefix("un"):
        close = None  # `pack.py` is no slip for `unpack.py`
    if close and [*filter(str.isdigit, close)] == [*filter(str.isdigit, name)]:
        return written[: written.rfind("/") + 1] + close
    wide = component.plugin.kind == "plugin" and (written.startswith(("$", "..")) or component.kind != "skill")
    scope = component.plugin.root if wide else component.folder
    tail = "/".join(path.split("/")[-2:]) if name in _IN_MANY_FOLDERS else name
    moved = [each for each in namesakes(project, scope, tail) if each != component.path]
    if len(moved) != 1 or resolution.path is None:
        return None
    variable = written[: written.find("/") + 1] if written.startswith("$") else ""
    return variable + paths.relative(moved[0], base).replace(" ", "%20")
