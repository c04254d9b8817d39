r"""A hook's script exits 2, and that code never reaches Claude Code.

`|| true` after the command, a pipe, a subshell, a later command or a bare `except:` replaces it, so the script seems
to block and does not. An exit 2 that reports a crash or a wrong usage is a note, as is one in a helper that says
nothing of blocking, or whose code the script around it keeps as a value with `$?`.

The fix is unsafe, since the hook begins to block.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\" || true"}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "--force" in event["tool_input"]["command"]:
        print("Blocked: force pushes are not allowed", file=sys.stderr)
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "--force" in event["tool_input"]["command"]:
        print("Blocked: force pushes are not allowed", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.hook_scripts._hooks import (
    BLOCKING,
    BROKEN_SETUP,
    excerpt,
    first_line,
    is_in_handler,
    script_of,
    takes_effect,
    words_before,
    written,
)
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.patterns import rx

_KEEPS_STATUS = rx(r'(?:=|\[ |\bcase |\btest )"?\$\?')


@rule("discarded-exit-code", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    if script.facts["exit_2"] not in ("block", "model") or not script.summary.complete:
        return
    has_block = any(takes_effect(project, script, run) for run in script.summary.runs)
    for by, lost in {each.by: each for each in reversed(script.summary.swallowed)}.items():
        is_own = by.path in (lost.exit.span.path, hook.source.path)
        if is_own or (lost.removal and not has_block):
            place, said = first_line(project, by), words_before(project, lost.exit.span)
            is_trouble = BROKEN_SETUP.search(said) or is_in_handler(project, lost.exit.span)
            is_value = by.path == lost.exit.span.path and _KEEPS_STATUS.search(written(project, place))
            is_meant = BLOCKING.search(said) or (is_own and not is_trouble and not is_value)
            is_guard = BLOCKING.search(said) or (not has_block and (script.summary.reads or not script.summary.acts))
            yield Finding(
                place,
                f"`{excerpt(written(project, place))}` takes the place of the script's exit 2, "
                f"so {script.goes_ahead}; let that code through",
                (Fix.unsafe("Let the exit code through", *lost.removal),) if lost.removal else (),
                (Related(lost.exit.span, "the exit that is lost"), *script.related),
                "info" if not is_meant else "error" if is_own and is_guard and script.facts["blocks"] else "warning",
            )
