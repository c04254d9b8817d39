"""Scripts that expect the event among their arguments."""

from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_runs
from skillwire.rules.hook_scripts._hooks import READS_STDIN, Script
from skillwire.text.patterns import rx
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
    if runs[0].language == "shell" and script.facts["input"].keys().isdisjoint(("tool_input", "prompt")):
        return None  # with no path, command or prompt to pass, an argument is an option for a run by hand
    reader, right = _READERS[str(runs[0].language)]
    found = reader.search(source.text)
    return (source.span(*found.span(1)), right) if found else None
