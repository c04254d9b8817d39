"""Whether a file has the model run a script that can fail, and treats the failure as blocking."""

from skillwire.facts.contracts import contract, is_contract
from skillwire.project.database import Project, query
from skillwire.project.dimensions import prose
from skillwire.project.dimensions.model import Evidence
from skillwire.project.handoffs.invocations import invocations_in
from skillwire.project.handoffs.model import Invocation
from skillwire.project.model import Component
from skillwire.project.resolve_paths import resolve_path
from skillwire.project.resolve_workflows import workflow_scripts
from skillwire.scripts.language import language_of_path
from skillwire.syntax.outline import outline
from skillwire.text import paths
from skillwire.text.english import CHECKING
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_BEFORE, _AFTER = 250, 900
_TELLTALES = ("exit", "zero", "reject", "refus", "raise", "halts", "aborts")
_FAILS = rx(
    r"non-?zero|\bexits?(?: with)?(?: code| status)?:? [`-]*[1-9]|\bexit (?:codes?|status)\b|\bexits:"
    r"|\b(?:if|when|until|unless|on)\b[^.]{0,50}\b(?:fails?|failure|errors?|passes|invalid)\b"
    r"|\bmust (?:pass|succeed|exit)"
    r"|\bfix (?:any|all|the|every) (?:\w+ )?(?:errors|failures|violations)"
)
_BLOCKS = rx(
    r"\b(?:stop|halt|abort|refus\w+|block\w*|fix|repair|correct|re-?run|again|supply|gate|guard|reject\w*|violated|verdict"
    r"|(?:do not|don't|never|cannot|must not) (?:\w+ )?(?:proceed|continue|advance|commit|ship|go on)"
    r"|must (?:pass|succeed|exit)|until)\b"
)
_REFUSES = rx(
    r"\b(?:script|validator|guard|gate|checker|check|cli|it|this|which|call|command|\w+\.(?:py|sh|js)`?)"
    r"(?: \w+){0,2}? (?:rejects?|refuses?|raises?|halts|aborts)\b"
    r"|\b(?:script|validator|guard|checker) (?:(?!\. ).){1,160} and (?:rejects|refuses)\b"
)
_TOLERATED = rx(
    r"not (?:fatal|blocking|an error)|non-?(?:fatal|blocking)|continue anyway|ignore (?:the|any|it)|degrade"
)
_CHECKS_FIRST = rx(r"\bvalidate\b[^.]{0,60}\bbefore\b")
_FAILING_EXIT = rx(r"\n[ \t]*+(?:sys\.exit\(|process\.exit\(|raise SystemExit\(|exit )(?:[1-9]|0 if \w+ else [1-9])")
_GIVES_UP = rx(r"\|\| (?:\{ [^\n]{0,300}; )?exit [1-9]")
_EXITS_WITH_MAIN = rx(r"(?:sys\.exit|raise SystemExit)\(main\(")
_MAIN_FAILS = rx(r"\ndef main\(.*+(?:\n(?:[ \t\r)].*+)?+)*?\n {4,12}return [1-9]\b")
_CHECKS = rx(f"{CHECKING}|guard")


def script_gate(project: Project, component: Component, source: Source) -> Evidence | None:
    calls = [
        call
        for call in invocations_in(project, component, source.path)
        if _is_script_run(project, component, source, call)
    ]
    for call in calls[: prose.MOST_PLACES]:
        if _is_blocking(source, call) and can_fail(project, component, call.script):
            return Evidence(call.span, f"it stops when `{paths.name(call.script)}` fails")
    if len({call.script for call in calls}) == 1 and _halts(source) and can_fail(project, component, calls[0].script):
        return Evidence(calls[0].span, f"it stops when `{paths.name(calls[0].script)}` fails")
    return _declared(project, component, source)


def _is_script_run(project: Project, component: Component, source: Source, call: Invocation) -> bool:
    """A workflow has no exit code, and a contract's gate is judged as a declaration."""
    fence = outline(source).fence_at(call.span.start)
    is_workflow = call.script in workflow_scripts(project, component.plugin)
    return not is_workflow and not (fence and is_contract(fence))


def _halts(source: Source) -> bool:
    """In a file that runs one script, such words are about that script wherever they stand."""
    places = prose.occurrences(source, "non-zero", "it refuses", "script refuses", "script rejects")
    sentences = (prose.words_before(source, at) + " " + prose.words_after(source, at) for at in places)
    return any(_BLOCKS.search(each) and not _TOLERATED.search(each) for each in sentences)


def _is_blocking(source: Source, call: Invocation) -> bool:
    found = outline(source)
    section = found.section_at(call.span.start)
    place = found.fence_at(call.span.start) or call.command
    start, end = max(call.command.start - _BEFORE, section.start), min(place.end + _AFTER, section.end)
    raw = source.text[max(start, end - 4 * _AFTER) : end].lower()
    is_check = _CHECKS.search(paths.name(call.script) + (call.subcommand or ""))
    if not is_check and not any(word in raw for word in _TELLTALES):
        return False
    text = prose.plain(raw)
    if _REFUSES.search(text) or (is_check and _CHECKS_FIRST.search(text)):
        return True
    for failure in _FAILS.finditer(text):
        around = text[max(failure.start() - 80, 0) : failure.end() + 240]
        is_explicit = "exit" in failure[0] or "zero" in failure[0]
        if (is_explicit or is_check) and _BLOCKS.search(around) and not _TOLERATED.search(around):
            return True
    return False


def can_fail(project: Project, component: Component, script: str) -> bool:
    return _can_fail(project, script, component.plugin.base)


def _plainly_fails(text: str) -> bool:
    if _FAILING_EXIT.search(text) or _GIVES_UP.search(text):
        return True
    return bool(_EXITS_WITH_MAIN.search(text) and _MAIN_FAILS.search(text))


@query
def _can_fail(project: Project, script: str, root: str) -> bool:
    """A plain failing exit settles it, and spares following the script. One that cannot be followed may fail."""
    source = project.peek(script)
    if source is None or not source.text.strip():
        return False
    if _plainly_fails(source.text):
        return True
    from skillwire.project.script_runs import exit_codes

    exits = exit_codes(project, script, root)
    return not exits or any(each.code != 0 for each in exits)


def _declared(project: Project, component: Component, source: Source) -> Evidence | None:
    found = contract(source)
    run = found.gate.run if found and found.gate else None
    for word in run.text.split() if run else ():
        script = resolve_path(project, component, component.path, word.replace('"', "").strip("'"))
        if run and script.path and language_of_path(script.path) and can_fail(project, component, script.path):
            return Evidence(run.span, f"its contract makes `{paths.name(script.path)}` a gate", declared=True)
    return None
