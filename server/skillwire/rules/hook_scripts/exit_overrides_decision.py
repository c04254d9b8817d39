r"""A hook answers `allow` or `ask`, and then exits 2.

Exit 2 blocks whatever was printed, so the call is refused and the user is never asked.

The fix is unsafe, since the call is no longer blocked.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "ask",
        "permissionDecisionReason": "The release is frozen",
    }}))
    sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "ask",
        "permissionDecisionReason": "The release is frozen",
    }}))
    sys.exit(0)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.hook_scripts._edits import replacing
from skillwire.rules.hook_scripts._hooks import first_line, script_of
from skillwire.rules.hook_scripts._replies import leaves
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule


@rule("exit-overrides-decision", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    for run in script.summary.runs if script.facts["exit_2"] == "block" else ():
        for output in run.outputs if run.exit.code == 2 else ():
            answers = (field.value.value for field in leaves(output.datum) if field.name.endswith("ecision"))
            answer = next((each for each in answers if each in ("allow", "approve", "ask", "defer")), None)
            if answer and all(each.exit.code == 2 for each in script.runs_with(output)):
                is_alone = all(output in each.outputs for each in script.summary.runs if each.exit == run.exit)
                edits = replacing(project, run.exit.literal, "2", "0") if is_alone and output.stream == "stdout" else ()
                yield Finding(
                    first_line(project, run.exit.span),
                    f"Exit 2 blocks whatever was printed, so `{answer}` becomes a refusal; "
                    "exit 0 with the JSON on stdout",
                    (Fix.unsafe("Exit 0", *edits),) if edits else (),
                    (Related(first_line(project, output.span), f"`{answer}` is printed here"), *script.related),
                )
