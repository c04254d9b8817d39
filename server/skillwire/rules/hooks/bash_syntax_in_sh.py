"""A hook uses bash syntax, and is run by `/bin/sh`.

A command is always given to `/bin/sh`, even with `"shell": "bash"`. On macOS that is bash, so the hook works for its
author; on Debian and Ubuntu it is dash, which has no `[[`, `<<<`, `&>`, `source` or arrays. The same goes for a
script that is run with `sh`, says `#!/bin/sh`, or has no `#!` line. The fix runs it with bash, and is unsafe only
because bash must then be installed. It is a note in a project whose hooks start a script in a Windows home folder,
since Claude Code's documentation has Git Bash run them there.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "[[ -f .frozen ]] && exit 2; exit 0"}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "[ -f .frozen ] && exit 2; exit 0"}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.facts.home_paths import personal_home
from skillwire.project.database import Project, query
from skillwire.project.hook_commands import Run, hook_runs, hook_scripts, value_span
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.hooks._commands import edit_value
from skillwire.rules.hooks._mending import text_of
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.bashisms import first_bashism
from skillwire.syntax.shell import unclosed_quote
from skillwire.text import paths
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

_SH_SHEBANG = rx(r"#! ?(?:/usr)?/bin/(?:env +)?(?:da)?sh(?=\r?\n)")


@rule("bash-syntax-in-sh", "warning", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    for finding in _bashisms(project, hook):
        is_on_windows = hook.plugin.kind == "project" and _runs_on_windows(project, hook.plugin)
        yield finding._replace(severity="info") if is_on_windows else finding


@query
def _runs_on_windows(project: Project, plugin: Plugin) -> bool:
    """Whether one of its shared hooks starts a script in a Windows home folder."""
    shared = (hook for hook in hooks(project, plugin) if hook.is_shared)
    targets = (run.launch.target.text for hook in shared for run in hook_runs(project, hook))
    return any(text[1:2] == ":" and personal_home(text) for text in targets)


def _bashisms(project: Project, hook: Hook) -> Iterator[Finding]:
    node = hook.command
    if (
        node
        and hook.is_shell_form
        and (found := first_bashism(text := str(node.value)))
        and unclosed_quote(text) is None
    ):
        import shlex

        edits = edit_value(hook, node, (0, len(text.rstrip()), "bash -c " + shlex.quote(text.rstrip())))
        is_one_line = "\n" not in text_of(hook.source, node.span)
        yield _finding(
            value_span(hook.source, node, *found), text[found.start : found.end], edits if is_one_line else []
        )
    for run in hook_scripts(project, hook):
        source = project.peek(str(run.path)) if run.language == "shell" else None
        if source and (to_bash := _to_bash(hook, run, source)) is not None and (found := first_bashism(source.text)):
            finding = _finding(source.span(*found), source.text[found.start : found.end], to_bash)
            yield finding._replace(related=(Related(run.span, "run from here"),))


def _to_bash(hook: Hook, run: Run, script: Source) -> list[Edit] | None:
    """The edits that make bash run a script. None unless `sh` runs it now."""
    if run.launch.interpreter in ("sh", "dash"):
        word = run.command.words[0] if run.command else None
        if word and run.node and word.text == "sh":
            return edit_value(hook, run.node, (word.start, word.end, "bash"))
        return []
    if run.launch.interpreter or paths.suffix(script.path) in (".cmd", ".bat"):
        return None
    if shebang := _SH_SHEBANG.match(script.text):
        return [Edit(script.span(*shebang.span()), "#!/usr/bin/env bash")]
    return None if script.text.startswith("#!") else [insert(script.path, 0, "#!/usr/bin/env bash\n")]


def _finding(span: Span, text: str, edits: list[Edit]) -> Finding:
    return Finding(
        span,
        f"`{text[:40]}` is bash syntax, but `/bin/sh` runs this, so it goes wrong on Debian and Ubuntu; use bash",
        (Fix.unsafe("Run it with bash", *edits),) if edits else (),
    )
