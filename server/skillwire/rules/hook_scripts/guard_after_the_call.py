r"""A hook that refuses a tool call is registered for PostToolUse, when the call has already run.

Claude is told off, and the damage stays. It is reported where the script judges only the command or the path, and
says that the call is blocked. A check of the result or of the written file is what PostToolUse is for, and stays quiet.
So does a report of the hook's own failure.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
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
from skillwire.rules.findings import Finding, Related
from skillwire.rules.hook_scripts._hooks import first_line, mentions, script_of, sharing
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.patterns import rx

_REFUSES = rx(r"(?i)^\W*(?:blocked|denied|refus(?:ed|ing))\b")
_READS_FILE = rx(r"\b(?:open|readFileSync)\((?:file_?)?(?:[pP]ath|file)\b|[pP]ath\)?\.read_text\(")
_PICKS_INPUT = rx(r'"command\\?"|file_path|tool_input')
_KNOWN_BEFOREHAND = frozenset({"tool_name", "tool_input", "command", "file_path", "cwd"})


@rule("guard-after-the-call", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    if hook.event != "PostToolUse":
        return
    script = script_of(project, hook)
    summary = script.summary
    if summary.acts or not summary.complete or any(read.path[-1] not in _KNOWN_BEFOREHAND for read in summary.reads):
        return
    if not summary.reads and not mentions(project, script, _PICKS_INPUT):
        return  # it searches the whole event, which holds the result
    has_path = any(read.path[-1] == "file_path" for read in summary.reads)
    if has_path and mentions(project, script, _READS_FILE):
        return
    refusals = (run for run in summary.runs if run.exit.code == 2 and run.judges_input and not run.after_error)
    run = next((run for run in refusals if any(_REFUSES.search(each.text) for each in run.on("stderr"))), None)
    if run and all(other.hook.event != "PreToolUse" for other in sharing(project, hook, run.exit.span.path)):
        yield Finding(
            first_line(project, run.exit.span),
            "On PostToolUse the call has already run, so this refusal stops nothing; register the hook for PreToolUse",
            related=(Related(hook.event_key.span, "registered here"),),
        )
