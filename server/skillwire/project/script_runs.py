"""The summary of what a hook, or a script that a component runs, does with all the files that it uses."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from skillwire.project.database import Project, query
from skillwire.project.hook_commands import hook_runs
from skillwire.project.hook_matchers import exact_names, is_tool_event
from skillwire.project.hooks import Hook
from skillwire.project.script_imports import resolve_import
from skillwire.project.variables import PLUGIN_ROOT, PROJECT_DIR, variable_folder
from skillwire.project.verdicts import UNKNOWN, Verdict, verdict
from skillwire.scripts.language import Language, language_of
from skillwire.scripts.located import shown, written_as
from skillwire.scripts.summary import Datum, Exit, Output, Run, Summary
from skillwire.text.source import Source

if TYPE_CHECKING:
    from skillwire.scripts.flow.code import Code

MAX_SCRIPT_LENGTH = 400_000


def plain(datum: Datum) -> Any:
    """A printed value as the verdict table takes it."""
    if datum.kind == "object":
        fields: dict[Any, Any] = {field.name: plain(field.value) for field in datum.fields}
        return {**fields, UNKNOWN: UNKNOWN} if datum.open else fields
    return datum.value if datum.kind == "constant" else UNKNOWN


def outcome(project: Project, hook: Hook, code: int, stdout: list[Output], stderr: str = "") -> Verdict:
    """What Claude Code makes of a hook's exit code and outputs, as if it waited for the hook."""
    is_one_object = len(stdout) == 1 and stdout[0].datum.kind == "object" and stdout[0].form == "json"
    text = "\n".join(
        "{?}" if each.form == "repr" else "{}" if each.form == "json" else shown(each.text) for each in stdout
    )
    return verdict(
        project.data,
        hook.event,
        code,
        plain(stdout[0].datum) if is_one_object else text,
        stderr,
        on_failure=hook.on_failure,
    )


def is_opaque(output: Output) -> bool:
    """Whether it may be a decision that cannot be read from the script."""
    if output.form == "json":
        nested = [output.datum, *(field.value for field in output.datum.fields if field.name == "hookSpecificOutput")]
        deciding = (field.value for datum in nested for field in datum.fields if field.name.endswith("ecision"))
        return any(datum.open or datum.kind == "unknown" for datum in (*nested, *deciding))
    return output.form in ("unknown", "foreign")


def run_outcome(project: Project, hook: Hook, run: Run) -> Verdict | None:
    """None where the run's exit code or a decision that it may print is not known."""
    stdout = run.on("stdout")
    if run.exit.code is None or (run.exit.code != 2 and any(map(is_opaque, stdout))):
        return None
    return outcome(project, hook, run.exit.code, stdout, "…" if run.on("stderr") else "")


def _readable(project: Project, path: str | None) -> Source | None:
    source = project.peek(path) if path else None
    return source if source and len(source.text) <= MAX_SCRIPT_LENGTH else None


def _resolver(project: Project, root: str) -> Callable[[Language, str, str], Source | None]:
    return lambda language, importer, name: _readable(project, resolve_import(project, language, importer, name, root))


def _entry(project: Project, hook: Hook) -> "tuple[Language, Code, list[str] | None] | None":
    """A command that only starts a script is followed from that script, and any other from its own text."""
    from skillwire.scripts.flow.code import Code

    node, runs = hook.command, hook_runs(project, hook)
    if node is None or not runs:
        return None
    for run in runs:
        if run.path and project.is_file(run.path) and run.language not in (None, "other"):
            project.source(run.path)  # it counts among the files that are checked
    first, text = runs[0], str(node.value)
    is_simple = len(runs) == 1 and not (hook.is_shell_form and any(mark in text for mark in "|&;<>\n=`("))
    if is_simple and first.launch.kind == "script":
        source = _readable(project, first.path)
        if not source or not first.language or first.language == "other":
            return None
        arguments = [word.text for word in first.launch.arguments]
        return first.language, Code(source), None if any("$" in each for each in arguments) else arguments

    def embedded(value: str, inner: Any) -> "Code":
        return Code.embedded(
            written_as(value, inner, hook.source.text), inner, lambda span: hook.source.text[span.start : span.end]
        )

    if hook.is_shell_form:
        return "shell", embedded(text, node.inner), []
    if first.launch.kind == "code" and first.language and first.language != "other":
        return first.language, embedded(first.launch.target.text, first.span), None
    return None


@query
def hook_summary(project: Project, hook: Hook) -> Summary:
    """Empty, and not `complete`, for a hook that runs nothing that can be read."""
    entry = _entry(project, hook)
    if entry is None:
        return Summary()
    from skillwire.scripts.flow.machine import Setting
    from skillwire.scripts.summarise import summarise

    def judge(output: Output | None, code: int) -> bool:
        return outcome(project, hook, code, [output] if output else []).blocks

    folders = {name: variable_folder(name, hook.plugin) for name in (PLUGIN_ROOT, PROJECT_DIR)}
    names = exact_names(hook.event, hook.matcher) if hook.matcher and is_tool_event(project, hook) else None
    tools = frozenset([*names, *(["Agent"] if "Task" in names else [])]) if names else None
    variables = {name: folder for name, folder in folders.items() if folder}
    setting = Setting(project.peek, _resolver(project, hook.plugin.base), hook.event, tools, variables)
    return summarise(setting, *entry, judge)


@query
def script_summary(project: Project, path: str, root: str) -> Summary:
    """Of a script that is run with any arguments. A failing exit counts as its block."""
    source = _readable(project, path)
    language = language_of(source) if source else None
    if not source or not language:
        return Summary()
    from skillwire.scripts.flow.code import Code
    from skillwire.scripts.flow.machine import Setting
    from skillwire.scripts.summarise import summarise

    setting = Setting(project.peek, _resolver(project, root))
    return summarise(setting, language, Code(source), None, lambda _, code: code != 0)


def exit_codes(project: Project, path: str, root: str) -> tuple[Exit, ...]:
    """Every way in which a script ends. Empty if it cannot be read."""
    return tuple(script_summary(project, path, root).exits)
