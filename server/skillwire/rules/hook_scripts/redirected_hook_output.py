r"""A hook's command redirects the stream on which its script answers.

With `2>/dev/null` or `2>&1`, a block by exit 2 loses its reason. With `>/dev/null`, a JSON decision is lost
altogether. The fix removes the redirection; it is unsafe, since other output then shows too.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\" 2>/dev/null"}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "--force" in event["tool_input"]["command"]:
        print("Force pushes are not allowed", file=sys.stderr)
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
        print("Force pushes are not allowed", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_runs, value_span
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._hooks import is_verdict, script_of
from skillwire.rules.hook_scripts._replies import has_reply_fields
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx

_AT_THE_END = rx(r" (2>&1|2> ?/dev/null|1?> ?/dev/null(?: 2>&1)?)$")


@rule("redirected-hook-output", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    found = _AT_THE_END.search(str(hook.command.value)) if hook.command and hook.is_shell_form else None
    runs = hook_runs(project, hook) if found and not hook.background else ()
    if not found or not hook.command or len(runs) != 1 or not runs[0].path or runs[0].obstacle:
        return
    script = script_of(project, hook)
    if found[1].startswith("2"):
        is_lost = script.facts["exit_2"] in ("block", "model") and any(
            run.exit.code == 2
            and is_verdict(project, script, run)
            and not any(each.form == "json" for each in run.outputs)
            for run in script.summary.runs
        )
        effect = "Claude gets no reason for a block"
    else:
        is_lost, effect = (
            any(map(has_reply_fields, script.summary.objects)),
            "Claude Code never reads the script's reply",
        )
    if is_lost:
        yield Finding(
            value_span(hook.source, hook.command, *found.span(1)),
            f"With `{found[1]}`, {effect}; remove it",
            (Fix.unsafe("Remove it", Edit(value_span(hook.source, hook.command, *found.span()), "")),),
        )
