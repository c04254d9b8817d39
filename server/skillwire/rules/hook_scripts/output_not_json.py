r"""A hook prints an object in a notation that is not JSON.

Python's `print(dict)` and Node's `console.log(object)` write their own notation, and a shell drops the inner quotes
of `echo "{"a": 1}"`. Claude Code cannot parse the result, and discards it.

The fix serialises the object, and is safe.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "The release is frozen",
    }})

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
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._hooks import excerpt, first_line, script_of, takes_effect
from skillwire.rules.hook_scripts._replies import consents, has_main_effect, has_reply_fields
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.patterns import rx

_REPLY_KEY = rx(r"hookSpecificOutput|[dD]ecision|systemMessage|additionalContext|continue")
_MAIN_EFFECT = rx(r"""(?:ecision|behavior)\W{1,6}(?:block|deny|ask)\b|additionalContext|updatedInput""")


@rule("output-not-json", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    for output in script.summary.outputs:
        is_reply = has_reply_fields(output.datum) or _REPLY_KEY.search(output.text)
        if output.stream == "stdout" and output.form == "repr" and is_reply:
            edits = () if output.text else output.statement.to_json
            what = (
                f"`{excerpt(output.text)}` is not valid JSON"
                if output.text
                else "This prints the object in the language's own notation, not as JSON"
            )
            survives = all(takes_effect(project, script, run) for run in script.runs_with(output))
            matters = has_main_effect(script, *output.datum.fields) or _MAIN_EFFECT.search(output.text)
            yield Finding(
                first_line(project, output.span),
                f"{what}, so Claude Code discards it; "
                f"{'check its quotes and commas' if output.text else 'serialise it'}",
                (Fix.safe("Print it as JSON", *edits),) if edits else (),
                script.related,
                "warning" if survives or not matters or output.incidental or consents(output.datum) else "error",
            )
