r"""A hook that blocks is registered with `async`.

Claude Code does not wait for an async hook, so the action has gone ahead by the time that it objects. An exit 2 that
only reports a crash or a wrong usage is left alone, and so are an uncaught exception and a Stop hook that only adds
context. It is a warning if the hook blocks only in a mode that an environment variable turns on, or if the script is
also registered without `async`. It is a note if the script tells events apart, and another event that it can block
waits for it.

The fix is unsafe, since the hook begins to block.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\"", "async": true}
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
    first_line,
    is_verdict,
    reads_event_name,
    script_of,
    sharing,
    takes_effect,
)
from skillwire.rules.hook_scripts._replies import leaves
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.summary import Summary
from skillwire.text.edits import Edit


def _only_adds_context(summary: Summary) -> bool:
    names = {field.name for output in summary.outputs for field in leaves(output.datum)}
    return all(run.exit.code != 2 for run in summary.runs) and names == {"hookEventName", "additionalContext"}


@rule("async-hook-cannot-block", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script, flag = script_of(project, hook), hook.handler.pair("async")
    wakes_later = hook.rewakes
    if not hook.background or not script.summary.decision.denials or (wakes_later and hook.event != "PreToolUse"):
        return
    failures = [run for run in script.summary.runs if takes_effect(project, script, run)]
    chosen = (run for run in failures if run.exit.kind != "raise")
    if failures and not any(run.exit.code == 0 or is_verdict(project, script, run) for run in chosen):
        return
    if _only_adds_context(script.summary):
        return  # on Stop that keeps Claude going, but no block is meant
    if flag := hook.handler.pair("asyncRewake") if wakes_later else flag:
        may_arrive_later = wakes_later or hook.event.endswith("Stop")
        block = script.summary.decision.denials[0].span
        awaited = [each for each in sharing(project, hook, block.path) if not each.hook.background]
        blocks_others = any(each.facts["blocks"] and each.hook.event != hook.event for each in awaited)
        is_for_others = blocks_others and reads_event_name(project, script)
        is_doubtful = may_arrive_later or awaited or script.summary.decision.is_opt_in
        yield Finding(
            flag.key.span,
            f"With `{flag.name}` Claude Code does not wait for the script's block, so {script.goes_ahead}; turn it off",
            (Fix.unsafe(f"Set `{flag.name}` to false", Edit(flag.value.span, "false")),),
            (Related(first_line(project, block), "it blocks here"),),
            "info" if is_for_others else "warning" if is_doubtful else "error",
        )
