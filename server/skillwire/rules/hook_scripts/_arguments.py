"""Scripts that expect the event among their arguments."""

from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_runs
from skillwire.project.script_runs import summary_with_arguments
from skillwire.rules.hook_scripts._hooks import BLOCKING, BROKEN_SETUP, READS_STDIN, Script
from skillwire.scripts.language import Language
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

_READERS = {
    "python": (rx(r"json\.loads\((sys\.argv\[1\])"), "sys.stdin.read()"),
    "javascript": (rx(r"JSON\.parse\((process\.argv\[2\])"), ""),
    "typescript": (rx(r"JSON\.parse\((process\.argv\[2\])"), ""),
    "shell": (
        rx(
            r"""(?im)^\w*(?:input|json|payload|command|cmd|file|path|tool|prompt)\w*="?(\$[1*@]|\$\{1(?::-)?\})"?\r?$"""
        ),
        "",
    ),
}
_IN_PYTHON = rx(r"(?m)^[^#\n]*?(sys\.argv\[(?:1:?|-1)\])")
_IN_JAVASCRIPT = rx(r"(?m)^(?:[^/\n]|/(?!/))*?(process\.argv(?:\[2\]|\.slice\(2\)))")
_ARGUMENT = {
    "python": _IN_PYTHON,
    "javascript": _IN_JAVASCRIPT,
    "typescript": _IN_JAVASCRIPT,
    "shell": rx(r"(?m)^(?![ \t]*+local\b)[^#'\n]*?(\$[1*@]|\$\{1(?::?-(?:\"\")?)?\})"),
}
_DEFAULT = rx(r"""\$\{1:?[-=](?!(?:"")?\})|argv\[[12]\].{0,200}(?:else|\|\||\?\?) *+(?!""|''|None\b)\S""")
_FLAG = rx(r"--?[\w-]++")
_UNINDENTED_FUNCTION = rx(r"(?m)^\w+\(\) *\{\r?\n\w")


def missing_argument(project: Project, script: Script) -> tuple[Span, str] | None:
    """Where it takes the event from an argument that it is not given, and what would read stdin there, if known."""
    runs = hook_runs(project, script.hook)
    if len(runs) != 1 or runs[0].launch.arguments or runs[0].obstacle or runs[0].language not in _READERS:
        return None
    source = project.peek(runs[0].path) if runs[0].path else None
    if source is None or script.summary.reads or script.summary.tests_stdin:
        return None
    if READS_STDIN.search(source.text) or _UNINDENTED_FUNCTION.search(source.text):
        return None
    language, has_subject = runs[0].language, not script.facts["input"].keys().isdisjoint(("tool_input", "prompt"))
    if language is None or language == "other" or (language == "shell" and not has_subject):
        return None  # with no path, command or prompt to pass, an argument is an option for a run by hand
    reader, right = _READERS[language]
    if found := reader.search(source.text):
        return source.span(*found.span(1)), right
    found = _ARGUMENT[language].search(source.text) if has_subject else None
    return (source.span(*found.span(1)), "") if found and _guards_argument(project, script, language, source) else None


def _guards_argument(project: Project, script: Script, language: Language, source: Source) -> bool:
    """Whether it objects to what an argument holds, and to nothing when it has none."""
    own = script.summary
    if not own.complete or _DEFAULT.search(source.text):
        return False
    given = summary_with_arguments(project, script.hook, language, source.path)
    is_idle = not (own.decision.denials or own.acts or any(run.on("stdout") for run in own.runs))
    return (is_idle or given.decision.judges_arguments) and any(
        not BROKEN_SETUP.search(denial.text)
        and not _is_option(denial.conditions)
        and (is_idle or BLOCKING.search(denial.text))
        for denial in given.decision.denials
    )


def _is_option(compared: tuple[str, ...]) -> bool:
    return bool(compared) and all(map(_FLAG.fullmatch, compared))
