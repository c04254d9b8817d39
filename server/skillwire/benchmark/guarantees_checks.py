"""The two rungs that hold only if the model starts them: a script that it is told to run, and a workflow."""

from collections.abc import Iterable

from skillwire.benchmark.guarantees_cover import Cover, Stated, stems
from skillwire.facts.promises import Action
from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.resolve_workflows import workflow_scripts
from skillwire.project.script_imports import with_imports
from skillwire.text import paths
from skillwire.text.english import NOT
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_REFUSAL = rx(
    r"""(?:throw new \w+\(|raise [\w.]+\(|sys\.exit\(|\b(?:die|fail)[ (]|\becho (?=[^\n]{0,300}>&2))"""
    r"""\s*((?:f?(?:"[^"\n]{0,400}"|'[^'\n]{0,400}'|`[^`]{0,400}`)[\s+]*){1,6})"""
)
_HOLE = rx(r"\$?\{[^{}]*\}|\bf(?=[\"'])|[\"'`]\s*\+?")
_FORBIDS = rx(rf"(?i)\b(?:{NOT}|cannot|refus\w+|forbid\w*|outside|escapes?|read-only|blocked)\b")
_OUT_OF_BOUNDS = rx(r"(?i)\b(?:outside|escap\w+)\b")
_SHARED_WORDS = 3


@per_file
def _refusals(source: Source) -> tuple[Cover, ...]:
    """The messages with which a script gives up."""
    found = ((match.span(), " ".join(_HOLE.sub("", match[1]).split())) for match in _REFUSAL.finditer(source.text))
    return tuple(Cover(source.span(*place), text) for place, text in found if _FORBIDS.search(text))


def _refusal_of(project: Project, files: Iterable[str], stated: Stated, action: Action) -> Cover | None:
    """A refusal that names what the promise names, or puts it in the same words."""
    promise = stated.promise.text
    about = stems(promise)
    for refusal in (each for path in files if (source := project.peek(path)) for each in _refusals(source)):
        shared = about & stems(refusal.text)
        is_confined = "writ" in shared and _OUT_OF_BOUNDS.search(promise) and _OUT_OF_BOUNDS.search(refusal.text)
        is_named = action.kind != "use" and action.names and all(name in refusal.text for name in action.names)
        if is_confined or is_named or len(shared) >= max(_SHARED_WORDS, len(about) / 2):
            return refusal
    return None


def workflow_check(project: Project, stated: Stated, action: Action) -> Cover | None:
    """A guard in a workflow that the component starts, or that dispatches it."""
    component = stated.component
    own, name = project.source(component.path), component_name(project, component)
    related = (
        path
        for path in workflow_scripts(project, component.plugin)
        if (own and paths.name(path).rpartition(".")[0] in own.text)
        or (component.kind == "agent" and (script := project.peek(path)) and name in script.text)
    )
    return _refusal_of(project, related, stated, action)


def script_check(project: Project, stated: Stated, action: Action) -> Cover | None:
    """A guard in a script that the component tells the model to run."""
    scripts = dict.fromkeys(each.script for each in invocations(project, stated.component))
    files = (path for script in scripts for path in with_imports(project, script, stated.component.plugin.base))
    return _refusal_of(project, files, stated, action)
