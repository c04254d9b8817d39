r"""A hook runs a script that does not exist.

Usually the hook then does nothing. Python, uv and dash exit with code 2 when they cannot open a script, and that code
blocks: every matching call is refused. Claude Code forgives it at a stop, and in a plugin's UserPromptSubmit hook. A
script that the command tests for first, or has a fallback for, is left alone. One in a build folder, or a program in
`bin/`, is only a warning, and one that git ignores, that lies in a submodule or that another hook builds is a note. The
fix, to the one file of a similar name, is unsafe. A skill that two plugins share draws a warning, and no fix, if only
one of them has the script at that path. For a shared hooks file, or two manifests of one name, that is a note: only one
of the roots may be installed. So is a path that fits the folder above a plugin with no manifest.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === scripts/guard.py

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
"""

from collections.abc import Iterator

from skillwire.project.absences import may_appear
from skillwire.project.copies import is_packaged
from skillwire.project.database import Project
from skillwire.project.files import PRUNED, files_in, namesakes
from skillwire.project.hook_commands import Run, hook_runs, value_span
from skillwire.project.hooks import Hook
from skillwire.project.model import Plugin
from skillwire.project.variables import expand_path
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hooks._commands import is_prepared, is_spare, retarget, start_failure, tested_paths
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.launchers import language_of
from skillwire.syntax.nodes import Scalar
from skillwire.text import paths
from skillwire.text.spelling import nearest

_BUILT = frozenset({"dist", "build", "out", "target", "vendor"})


@rule("missing-hook-script", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    runs, base = hook_runs(project, hook), hook.plugin.base
    tested = tested_paths(runs)
    for run in runs:
        if run.obstacle == "missing" and run.path and not (_is_tested(run, tested) or is_spare(runs, run)):
            shown = paths.relative(run.path, base)
            folders = set(shown.split("/")[:-1])
            if folders & PRUNED or _has_options_in_its_name(hook, shown):
                continue  # options in the name of a program are reported as that
            home = _other_home(project, hook, shown)
            right = None if home else _meant(project, hook, run.path)
            edits = retarget(hook, run, right) if right else []
            remedy = f"did you mean `{paths.relative(right, base)}`?" if right else "add it or correct the path"
            where = ""
            is_second_root = home is not None and (home.name == hook.plugin.name or not hook.component)
            if home and is_second_root:
                where = f" if the plugin is installed from `{paths.name(hook.plugin.root)}/`"
                remedy = f"install it from `{paths.name(home.root)}/`, or make the path work from both roots"
            elif home:
                where = f" in `{hook.plugin.name}`, which shares this hook with `{home.name}`"
                remedy = "make the path work from both roots"
            is_output = bool(folders & _BUILT) or ("bin" in folders and not language_of(run.path, ""))
            is_certain = run is runs[0] and not is_output and paths.is_within(run.path, hook.plugin.root)
            severity: Severity = "error" if is_certain and not home else "warning"
            is_built = bool(folders & _BUILT) or not language_of(run.path, "")
            if is_second_root or may_appear(project, run.path) or (is_built and is_prepared(project, hook, shown)):
                severity = "info"
            elif not home and _is_found_from_above(project, hook.plugin, shown):
                where, severity = f" if the plugin is installed from `{paths.name(hook.plugin.root)}/`", "info"
                remedy, edits = "put a manifest that names this file in the folder above", []
            yield Finding(
                run.span,
                f"`{shown}` does not exist{where}, so {start_failure(project, hook, run)}; {remedy}",
                (Fix.unsafe(f"Run `{paths.relative(str(right), base)}`", *edits),) if edits else (),
                severity=severity,
            )
        elif run.command and run.node and not run.obstacle:
            yield from _missing_arguments(project, hook, run, run.node, tested)


def _is_tested(run: Run, tested: set[str]) -> bool:
    """Whether the command looks for the script, or for the folder that holds it."""
    text = run.launch.target.text
    return text in tested or (
        "/" in (folder := text.rpartition("/")[0]) and not tested.isdisjoint((folder, folder + "/"))
    )


def _other_home(project: Project, hook: Hook, relative: str) -> Plugin | None:
    """A plugin that the hook's file also belongs to, and that does have the script."""
    homes = (each for each in project.plugins if paths.is_within(hook.source.path, each.root))
    others = (each for each in homes if each.kind == "plugin" and each != hook.plugin)
    return next((each for each in others if project.is_file(each.path(relative))), None)


def _missing_arguments(project: Project, hook: Hook, run: Run, node: Scalar, tested: set[str]) -> Iterator[Finding]:
    """A script handed to a wrapper, or a file handed to `cat`."""
    for word in run.launch.arguments:
        path = expand_path(word.text, hook.plugin) if word.expansions and word.text not in tested else None
        is_input = path and (run.launch.target.text == "cat" or (run.path and language_of(path, "")))
        if path and is_input and hook.plugin.kind == "plugin" and not (project.kind(path) or may_appear(project, path)):
            shown = paths.relative(path, hook.plugin.root)
            message = f"`{shown}` does not exist, so the hook cannot use it; add it or correct the path"
            yield Finding(value_span(hook.source, node, word.start, word.end), message, severity="warning")


def _meant(project: Project, hook: Hook, missing: str) -> str | None:
    folder, name = paths.parent(missing), paths.name(missing)
    if right := nearest(name, files_in(project, folder)):
        return paths.child(folder, right)
    moved = namesakes(project, hook.plugin.root, name)
    return moved[0] if len(moved) == 1 else None


def _is_found_from_above(project: Project, plugin: Plugin, place: str) -> bool:
    """With no manifest or listing the plugin's root is a guess, and the hook may be written for the folder above."""
    is_guessed = plugin.kind == "plugin" and not is_packaged(project, plugin)
    is_within = place.startswith(paths.name(plugin.root) + "/")
    return is_guessed and is_within and project.is_file(paths.join(paths.parent(plugin.root), place))


def _has_options_in_its_name(hook: Hook, place: str) -> bool:
    name = paths.name(place)
    return not hook.is_shell_form and " -" in name and bool(hook.command and str(hook.command.value).endswith(name))
