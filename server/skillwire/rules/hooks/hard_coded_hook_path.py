r"""A hook's command holds a path that exists only on its author's machine.

Everyone else's hook fails. `settings.local.json`, which is not shared, is exempt, as is a path in one account's home
folder that the command tests first. It is a note in a marketplace that calls itself personal, and where another hook,
or the README of a plugin that no marketplace lists, puts the files there. Where the path ends in one of the plugin's
own files, an unsafe fix names that file from a variable.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 /Users/me/demo/hooks/guard.py"}
    ]}]}}
    === hooks/guard.py

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
"""

from collections.abc import Iterator

from skillwire.facts.home_paths import personal_home
from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_runs, value_span
from skillwire.project.hooks import Hook
from skillwire.project.installers import is_put_at_home
from skillwire.project.readmes import is_personal
from skillwire.rules.findings import Finding, Fix, merged
from skillwire.rules.hooks._commands import anchored, edit_value, tested_paths
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.launchers import language_of
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.shell import Word, split
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_INSTALLED = rx(r"(?:~|\$HOME|\$\{HOME\})/\.claude/(?!plugins/marketplaces/)")
_FOLDER = rx(r"\.claude/[\w-]++")


@rule("hard-coded-hook-path", "warning", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    if hook.command is None or not hook.is_shared:
        return
    mentions: dict[str, list[Finding]] = {}
    for node, word in _words(hook, hook.command):
        text = str(node.value)[word.start : word.end].strip("\"'")
        is_at_home = personal_home(text)
        if not is_at_home and not (hook.plugin.kind == "plugin" and _INSTALLED.match(text) and language_of(text, "")):
            continue
        if not is_at_home and "${CLAUDE_" in str(node.value) and "||" in str(node.value):
            continue  # a fallback, for an install by hand
        is_tested = word.text in tested_paths(hook_runs(project, hook))
        if is_at_home and is_tested:
            continue
        steps = text.replace("\\", "/").split("/")[2:][-20:]
        tails = (paths.join(hook.plugin.base, "/".join(steps[index:])) for index in range(len(steps)))
        right = next((anchored(hook, path) for path in tails if project.is_file(path)), None)
        if right or is_at_home:
            is_meant = is_personal(project, hook.plugin) if is_at_home else _is_set_up(project, hook, text)
            effect = "does nothing" if is_tested else "fails"
            edit = (word.start, word.end, f'"{right}"' if hook.is_shell_form else str(right))
            remedy = f"write `{right}`" if right else "start the path from a variable"
            if right and hook.plugin.kind == "project" and _is_in_users_folder(text):
                remedy += ", or start it with `$HOME` if this folder is installed as `~/.claude`"
            finding = Finding(
                value_span(hook.source, node, word.start, word.end),
                f"`{text[:80]}` exists only on one machine, so the hook {effect} elsewhere; {remedy}",
                (Fix.unsafe(f"Change to `{right}`", *edit_value(hook, node, edit)),) if right else (),
                severity="info" if is_meant else None,
            )
            mentions.setdefault(text, []).append(finding)
    yield from (merged(first, others) for first, *others in mentions.values())


def _is_in_users_folder(path: str) -> bool:
    return path.removeprefix(personal_home(path) or "").startswith(("/.claude/", "\\.claude\\"))


def _is_set_up(project: Project, hook: Hook, path: str) -> bool:
    """Whether every user gets the place in `.claude`: by the README of an unlisted plugin, or from another hook."""
    steps = path.partition("/.claude/")[2].split("/")
    folder = "/".join((".claude", *steps[: 2 if steps[0] in ("plugins", "skills") else 1]))
    if folder in _linked_folders(hook.source):
        return True
    return not hook.plugin.listings and is_put_at_home(project, hook.plugin, folder)


@per_file
def _linked_folders(source: Source) -> frozenset[str]:
    """The folders in `.claude` that are named by a command which makes links."""
    lines = (line for line in source.text.splitlines() if "ln -s" in line)
    return frozenset(folder for line in lines for folder in _FOLDER.findall(line))


def _words(hook: Hook, command: Scalar) -> Iterator[tuple[Scalar, Word]]:
    if hook.is_shell_form:
        yield from ((command, word) for each in split(str(command.value)) for word in each.all_words)
        return
    arguments = hook.handler.get("args")
    for node in (command, *(arguments.items if arguments else ())):
        if isinstance(node, Scalar) and node.string:
            yield node, Word(0, len(node.string), node.string)
