"""The summary of what a hook, or a script that a component runs, does with all the files that it uses."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from skillwire.project.database import Project, query
from skillwire.project.hook_commands import hook_runs, hook_scripts
from skillwire.project.hook_matchers import exact_names, is_tool_event
from skillwire.project.hook_output import UNKNOWN, event_facts
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin
from skillwire.project.script_imports import resolve_import
from skillwire.project.variables import PLUGIN_ROOT, PROJECT_DIR, expand_path, variable_folder
from skillwire.project.verdicts import Verdict, verdict
from skillwire.scripts.language import Language, language_of
from skillwire.scripts.located import shown, written_as
from skillwire.scripts.summary import Constant, Datum, Exit, Output, Run, Summary
from skillwire.text.limits import MAX_SCRIPT_LENGTH
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

_Arguments = tuple[str, ...] | None
"""None where they can be anything."""

if TYPE_CHECKING:
    from skillwire.scripts.flow.code import Code

    _Entry = tuple[Language, Code, _Arguments]

_TELLING_FIELDS = frozenset({"tool_name", "tool_input", "tool_response", "stop_hook_active", "prompt"})
_HANDS_OVER = rx(r"""["']inherit["']|runpy\.run_path|os\.exec[lv]""")
_EVENT_VARIABLE = rx(
    r"(?:CLAUDE_(?:CODE_)?)?(?:HOOK_)?(?:TOOL_(?:INPUT|NAME|OUTPUT|RESULT|RESPONSE|ARG|PARAM|FILE|COMMAND|CONTENT)\w*"
    r"|USER_PROMPT|STDIN_JSON|HOOK_(?:INPUT|DATA|EVENT_NAME))"
    r"|CLAUDE_(?:FILE(?:_PATHS?|S)?|COMMAND|BASH_COMMAND|PROMPT|HOOK_EVENT)"
)
_INLINE_VARIABLES = frozenset({"FILE", "FILE_PATH", "FILE_PATHS", "FILEPATH", "PROMPT", "COMMAND"})
"""Plain names that a script's caller may have set, but a hook's own command cannot expect."""


class _Occasion(NamedTuple):
    """All that a hook's registration, apart from its command, changes in what its script does."""

    plugin: Plugin
    event: str
    tools: frozenset[str] | None
    on_failure: str | None


def plain(datum: Datum) -> Any:
    """A printed value as the verdict table takes it."""
    if datum.kind == "object":
        fields: dict[Any, Any] = {field.name: plain(field.value) for field in datum.fields}
        return {**fields, UNKNOWN: UNKNOWN} if datum.open else fields
    return datum.value if datum.kind == "constant" else UNKNOWN


def outcome(project: Project, hook: Hook | _Occasion, code: int, stdout: list[Output], stderr: str = "") -> Verdict:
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


def can_loop(project: Project, hook: Hook | _Occasion) -> bool:
    """Whether its event is one at which a block sends the model back to work."""
    facts = event_facts(project.data, hook.event)
    return facts is not None and "stop_hook_active" in facts["input"]


def holds_back(project: Project, hook: Hook | _Occasion, found: Verdict) -> bool:
    """Whether the action is stopped. Added context keeps a turn from ending, as a block does."""
    return found.blocks or bool(found.context and can_loop(project, hook))


def event_variables(summary: Summary) -> list[Constant]:
    """The variables that a script reads in the belief that they hold the event. Claude Code sets none of them."""
    return [
        each
        for each in summary.variables
        if _EVENT_VARIABLE.fullmatch(each.text)
        or (each.text.upper() in _INLINE_VARIABLES and each.span.path not in summary.files)
    ]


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


def _entry(project: Project, hook: Hook) -> "_Entry | None":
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
    arguments = tuple(expand_path(word.text, hook.plugin) or word.text for word in first.launch.arguments)
    is_computed = any("$" in each for each in arguments)
    if is_simple and first.launch.kind == "script" and not (is_computed and hook.is_shell_form):
        source = _readable(project, first.path)
        if not source or not first.language or first.language == "other":
            return None
        return first.language, Code(source), None if is_computed else arguments

    def embedded(value: str, inner: Span) -> "Code":
        return Code.embedded(
            written_as(value, inner, hook.source.text), inner, lambda span: hook.source.text[span.start : span.end]
        )

    if hook.is_shell_form:
        return "shell", embedded(text, node.inner), ()
    if first.launch.kind == "code" and first.language and first.language != "other":
        return first.language, embedded(first.launch.target.text, first.span), None
    return None


def _launched(project: Project, language: Language, code: "Code", arguments: _Arguments) -> "_Entry | None":
    """The script that a launcher in Python or JavaScript is given, and starts with its own streams."""
    from skillwire.scripts.flow.code import Code

    if language == "shell" or not arguments or not _HANDS_OVER.search(code.source.text):
        return None
    source = _readable(project, arguments[0]) if arguments[0].count("/") > 1 and project.is_file(arguments[0]) else None
    inner = language_of(source) if source else None
    return (inner, Code(source), arguments[1:]) if source and inner else None


def _start(hook: Hook) -> object:
    """All that a summary depends on. Hooks often differ only in their `if`."""
    arguments = hook.handler.get("args")
    words = repr(arguments.plain()) if arguments else None
    return hook.table, hook.event, hook.matcher, hook.on_failure, hook.handler.text("command"), words


@query
def _first_hooks(project: Project, plugin: Plugin) -> dict[object, Hook]:
    return {_start(hook): hook for hook in reversed(hooks(project, plugin))}


@query
def hook_summary(project: Project, hook: Hook) -> Summary:
    """Empty, and not `complete`, for a hook that runs nothing that can be read."""
    twin = _first_hooks(project, hook.plugin).get(_start(hook), hook)
    if twin != hook and hook_scripts(project, hook):
        return hook_summary(project, twin)
    entry = _entry(project, hook)
    if entry is None:
        return Summary()
    occasion = _occasion(project, hook)
    language, code, arguments = entry
    if code.is_file:
        return _file_summary(project, occasion, language, code.source.path, arguments)
    return _summary(project, occasion, entry)


def summary_with_arguments(project: Project, hook: Hook, language: Language, path: str) -> Summary:
    """What a hook's script would do if it were given arguments."""
    return _file_summary(project, _occasion(project, hook), language, path, None)


def _occasion(project: Project, hook: Hook) -> _Occasion:
    names = exact_names(hook.event, hook.matcher) if hook.matcher and is_tool_event(project, hook.event) else None
    tools = frozenset([*names, *(["Agent"] if "Task" in names else [])]) if names else None
    return _Occasion(hook.plugin, hook.event, tools, hook.on_failure)


@query
def _file_summary(
    project: Project, occasion: _Occasion, language: Language, path: str, arguments: _Arguments
) -> Summary:
    """Shared by all that register a script alike, and kept while the file that registers it is edited."""
    from skillwire.scripts.flow.code import Code

    source = _readable(project, path)
    return _summary(project, occasion, (language, Code(source), arguments)) if source else Summary()


def _summary(project: Project, occasion: _Occasion, entry: "_Entry") -> Summary:
    from skillwire.scripts.flow.machine import Setting
    from skillwire.scripts.summarise import summarise

    def judge(output: Output | None, code: int) -> bool:
        return holds_back(project, occasion, outcome(project, occasion, code, [output] if output else []))

    plugin, event, tools, _ = occasion
    folders = {name: variable_folder(name, plugin) for name in (PLUGIN_ROOT, PROJECT_DIR)}
    variables = {name: folder for name, folder in folders.items() if folder}
    facts = event_facts(project.data, event)
    absent = _TELLING_FIELDS - facts["input"].keys() if facts else ()
    setting = Setting(project.peek, _resolver(project, plugin.base), event, tools, variables, frozenset(absent))
    if launched := _launched(project, *entry):
        summary = summarise(setting, *launched, judge)
        return summary._replace(complete=False, launched=True, files=(entry[1].source.path, *summary.files))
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
