"""Words and edits that the rules about a hook's command share."""

from skillwire.project.database import Project
from skillwire.project.hook_commands import Run, can_start, hook_runs, hook_sources, value_span
from skillwire.project.hooks import Hook, hooks
from skillwire.project.variables import PLUGIN_ROOT, PROJECT_DIR
from skillwire.project.verdicts import verdict
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.tree_edits import quoted, replace_scalar
from skillwire.text import paths
from skillwire.text.edits import Edit, apply_edits
from skillwire.text.spans import Span

STARTING_EVENTS = ("SessionStart", "Setup")
_TESTS = ("[", "[[", "test", "type")
_EXIT_2_WITHOUT_SCRIPT = ("python", "sh", "dash", "uv")


def consequence(project: Project, hook: Hook, exit_code: int) -> str:
    """What follows when the command always ends with this code."""
    blocked = _blocked(project, hook, exit_code)
    return f"the hook fails in a way that blocks {blocked} every time" if blocked else "the hook fails and does nothing"


def _blocked(project: Project, hook: Hook, exit_code: int) -> str | None:
    result = verdict(project.data, hook.event, exit_code, background=hook.background, on_failure=hook.on_failure)
    return project.data("events")["events"][hook.event]["blocks"] if result.blocks else None


def start_failure(project: Project, hook: Hook, run: Run) -> str:
    """What follows when a script is not found. Python, uv and dash report that with the exit code that blocks."""
    exits_2 = run.launch.interpreter in _EXIT_2_WITHOUT_SCRIPT and not hook.forgives_missing_script
    return step_failure(project, hook, run, 2 if exits_2 else 127)


def step_failure(project: Project, hook: Hook, run: Run, exit_code: int) -> str:
    """What follows when a script cannot start. The hook's other steps may still run, or hide the exit code."""
    runs = hook_runs(project, hook)
    at = runs.index(run)
    shells = [each for each in runs[:at] if (each.launch.kind, each.launch.language) == ("code", "shell")]
    decides = all(each.command is None or each.command.operator in ("", "&&") for each in (*shells, *runs[at:]))
    if decides and at == len(shells):
        return consequence(project, hook, exit_code)
    blocked = _blocked(project, hook, exit_code) if decides else None
    return f"the hook fails in a way that blocks {blocked}" if blocked else "the script does not run"


def tested_paths(runs: tuple[Run, ...]) -> set[str]:
    """The words that the command checks for, and so does not take for granted."""
    return {word.text for run in runs if run.launch.target.text in _TESTS for word in run.launch.arguments}


def is_spare(runs: tuple[Run, ...], run: Run) -> bool:
    """Whether a script that does start is its alternative: across a `||`, or by the same name."""
    at, name = runs.index(run), paths.name(run.launch.target.text)
    for index, other in enumerate(runs):
        if other.path and not other.obstacle and index != at:
            first = runs[min(index, at)].command
            if paths.name(other.path) == name or (abs(index - at) == 1 and first and first.operator == "||"):
                return True
    return False


def is_prepared(project: Project, hook: Hook, *words: str) -> bool:
    """Whether another of the plugin's hooks, which runs when a session starts, has all these words in it."""
    for other in hooks(project, hook.plugin):
        if other.event in STARTING_EVENTS and other != hook and can_start(project, other):
            texts = (other.handler.text("command") or "", *(source.text for source in hook_sources(project, other)))
            if any(all(word in text for word in words) for text in texts):
                return True
    return False


def edit_value(hook: Hook, node: Scalar, *replacements: tuple[int, int, str]) -> list[Edit]:
    """Replaces ranges of a string's value, escaping the new text as the string's style requires."""
    if not node.style:
        value = apply_edits(str(node.value), [Edit(Span("", start, end), text) for start, end, text in replacements])
        return [replace_scalar(node if "\n" in value else Scalar(node.span, value, "'"), value)]
    return [
        Edit(value_span(hook.source, node, start, end), _escaped(text, node.style)) for start, end, text in replacements
    ]


def _escaped(text: str, style: str) -> str:
    return quoted(text)[1:-1] if style == '"' else text.replace("'", "''") if style == "'" else text


def anchored(hook: Hook, path: str) -> str | None:
    """A spelling of one of the author's files that holds wherever the hook runs."""
    plugin, component = hook.plugin, hook.component
    if plugin.kind == "plugin":
        variable, folder = PLUGIN_ROOT, plugin.root
    elif plugin.kind == "project":
        variable, folder = PROJECT_DIR, plugin.base
    else:
        variable, folder = PLUGIN_ROOT, component.folder if component else plugin.root
    return f"${{{variable}}}/{paths.relative(path, folder)}" if paths.is_within(path, folder) else None


def retarget(hook: Hook, run: Run, path: str) -> list[Edit]:
    """Makes a run name another file. No edits where that takes more than replacing its word."""
    text, word = anchored(hook, path), run.launch.target
    if text is None or run.node is None:
        return []
    return edit_value(hook, run.node, (word.start, word.end, f'"{text}"' if run.command else text))
