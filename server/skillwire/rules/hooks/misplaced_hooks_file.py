"""Hooks are defined where Claude Code does not look for them.

A plugin's hooks load from `hooks/hooks.json`, from the files that its manifest names, and from its skills' frontmatter,
but not from its commands'. A project's load from `.claude/settings.json`. Beside a working hooks file, a second one is
taken to be for another host. A file that another plugin loads is left alone, and one that a marketplace's entry names
is left to `ignored-entry-field`. In a plugin that is packaged for another host it is a note, and so is a
`settings.json` that may be meant for copying. Moving the file is unsafe, since its hooks then run. It is not offered
for a file whose events have no `hooks` object around them. A file with no handler, or whose scripts are to be copied to
`.claude/hooks`, is a warning.

A command's `hooks` is an error if it holds a handler, a note if it only lists names, and otherwise a warning.

Flagged:
    === hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.project.components import declared_paths, plugins_holding
from skillwire.project.copies import serves_other_hosts
from skillwire.project.database import Project
from skillwire.project.hook_shapes import only_names_hooks, read_table
from skillwire.project.hook_tables import HOOKS_FILE, HookTable, hook_tables
from skillwire.project.model import Plugin
from skillwire.project.variables import PLUGIN_ROOT
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.syntax.json_tree import json_file
from skillwire.text import paths
from skillwire.text.edits import Move
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest

_IN_A_PLUGIN = (
    "hooks.json", "hook.json", ".hooks.json", "settings.json", ".claude-plugin/hooks.json",
    ".claude-plugin/hooks/hooks.json",
)  # fmt: skip
_MEANT_FOR_CLAUDE = ("claude-hooks.json", "hooks-claude.json", "hooks.claude.json", "claude.json")
_HANDLER = rx(r'"(?:type|command|prompt|url)"')
_IN_A_PROJECT = ("hooks.json", "hooks/hooks.json")


@rule("misplaced-hooks-file", "error", on=each_plugin)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    tables = hook_tables(project, plugin)
    for table in tables:
        if table.component and table.component.kind == "command" and not table.is_read:
            yield from _in_a_command(project, table)
    if plugin.kind == "skills" or any(table.origin != "frontmatter" for table in tables):
        return
    home = HOOKS_FILE if plugin.kind == "plugin" else "settings.json"
    for path in _candidates(project, plugin):
        is_stray = project.is_file(path) and path not in declared_paths(project, plugin, "hooks")
        source = project.peek(path) if is_stray else None
        if source and (span := _first_event(project, source)) and not _is_anothers(project, plugin, path):
            root = json_file(source).root
            is_wrapped = bool(root and root.pair("hooks"))
            movable = is_wrapped and not project.kind(plugin.path(home)) and paths.name(path) != "settings.json"
            yield Finding(
                span,
                f"Claude Code does not read hooks from `{paths.relative(path, plugin.root)}`, so these never run; "
                f"move them to `{home}`" + ("" if is_wrapped else ', inside `"hooks": {…}`'),
                (Fix.unsafe(f"Move to `{home}`", Move(path, plugin.path(home))),) if movable else (),
                severity=_severity(project, plugin, source),
            )


def _is_anothers(project: Project, plugin: Plugin, path: str) -> bool:
    """Whether it is the hooks file of another plugin: by that one's manifest, or through a link."""
    path = project.real_path(path)
    around = (each for each in plugins_holding(project, path) if each != plugin and each.kind == "plugin")
    return any(project.real_path(table.source.path) == path for each in around for table in hook_tables(project, each))


def _in_a_command(project: Project, table: HookTable) -> Iterator[Finding]:
    pair = table.holder.pair("hooks") if table.holder else None
    if pair is None or not pair.value.plain():
        return
    severity: Severity
    if read_table(project, table).entries:
        effect, severity = "these never run; make it a skill", "error"
    else:
        effect = f"this key does nothing; define hooks in `{HOOKS_FILE}`"
        severity = "info" if only_names_hooks(project, table) else "warning"
    yield Finding(pair.key.span, f"a plugin's command cannot register hooks, so {effect}", severity=severity)


def _candidates(project: Project, plugin: Plugin) -> list[str]:
    if plugin.kind == "project":
        return (
            []
            if any(each.root == plugin.root for each in project.plugins if each != plugin)
            else [*map(plugin.path, _IN_A_PROJECT)]
        )
    folders = [plugin.path(name) for name in project.listing(plugin.root) if name.lower() in ("hooks", "hook")]
    inside = [paths.child(folder, name) for folder in folders for name in project.listing(folder)]
    near = [
        path
        for path in inside
        if paths.suffix(path) in (".json", ".jsonc")
        and (nearest(paths.name(path), ["hooks.json"]) or paths.name(path) in _MEANT_FOR_CLAUDE)
    ]
    return [*map(plugin.path, _IN_A_PLUGIN), *near]


def _severity(project: Project, plugin: Plugin, source: Source) -> Severity:
    if plugin.kind != "plugin":
        return "warning"
    if paths.name(source.path) == "settings.json":  # a repository of settings is often installed by copying
        return "warning" if PLUGIN_ROOT in source.text else "info"
    if not serves_other_hosts(project, plugin):
        is_for_copying = ".claude/hooks/" in source.text and PLUGIN_ROOT not in source.text
        return "error" if _HANDLER.search(source.text) and not is_for_copying else "warning"
    return "warning" if "claude" in paths.relative(source.path, plugin.root) else "info"


def _first_event(project: Project, source: Source) -> Span | None:
    root = json_file(source).root
    events = root and (root.get("hooks") or root)
    known = project.data("events")["events"]
    return next((pair.key.span for pair in events.pairs if pair.name in known), None) if events else None
