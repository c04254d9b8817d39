r"""A hook prints its JSON reply to stderr.

Claude Code looks for JSON only on stdout. With exit 0 the reply is lost. With exit 2 the action is still blocked, but
the model is shown the raw JSON as the reason, so that is a note. So is a report of the script's own failure that has no
field which Claude Code would read.

The fix is unsafe, since the reply begins to take effect.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "The release is frozen",
    }}), file=sys.stderr)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "The release is frozen",
    }}))
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_output import SPECIFIC
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._hooks import Script, first_line, script_of, takes_effect
from skillwire.rules.hook_scripts._replies import consents, has_main_effect, has_reply_fields
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.summary import Datum


@rule("json-on-stderr", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    for output in script.summary.outputs:
        if output.stream != "stderr" or output.form != "json" or not has_reply_fields(output.datum):
            continue
        runs = [run for run in script.runs_with(output) if not any(each.form != "text" for each in run.on("stdout"))]
        if not runs or (output.incidental and not any(run.after_error for run in runs)):
            continue
        survives = all(takes_effect(project, script, run) for run in runs)
        is_a_log = all(run.after_error and run.exit.code for run in runs) and _asks_for_nothing(script, output.datum)
        effect = "it is shown as raw text and not obeyed" if survives else "it is lost"
        is_lost = has_main_effect(script, *output.datum.fields) and not consents(output.datum)
        is_sure = not output.incidental and not script.summary.launched
        edits = output.statement.to_stdout
        yield Finding(
            first_line(project, output.span),
            f"Claude Code reads no JSON from stderr, so {effect}; print it to stdout",
            (Fix.unsafe("Print it to stdout", *edits),) if edits else (),
            script.related,
            "info" if survives or is_a_log else "error" if is_lost and is_sure else "warning",
        )


def _asks_for_nothing(script: Script, datum: Datum) -> bool:
    specific = datum.field(SPECIFIC)
    if specific is None or not specific.value.fields or len(datum.fields) > 1:
        return False
    return not any(field.name in script.facts["output"] for field in specific.value.fields)
