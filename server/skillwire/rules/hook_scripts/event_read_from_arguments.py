r"""A hook looks for the event in its first argument, and is started with none.

Claude Code adds no arguments to the command. The event comes as JSON on stdin, so the script fails or works on empty
text. One that also reads stdin is left alone.

The fix reads stdin. It is unsafe, since the hook begins to take effect.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.loads(sys.argv[1])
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
from skillwire.project.hook_commands import hook_runs
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._hooks import READS_STDIN, script_of
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx

_READERS = {
    "python": (rx(r"json\.loads\((sys\.argv\[1\])"), "sys.stdin.read()"),
    "javascript": (rx(r"JSON\.parse\((process\.argv\[2\])"), ""),
    "typescript": (rx(r"JSON\.parse\((process\.argv\[2\])"), ""),
    "shell": (
        rx(r"""(?im)^\w*(?:input|json|payload|command|cmd|file|path|tool|prompt)\w*="?(\$1|\$\{1(?::-)?\})"?\r?$"""),
        "",
    ),
}
_UNINDENTED_FUNCTION = rx(r"(?m)^\w+\(\) *\{\r?\n\w")


@rule("event-read-from-arguments", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    runs = hook_runs(project, hook)
    if len(runs) != 1 or runs[0].launch.arguments or runs[0].obstacle or runs[0].language not in _READERS:
        return
    source, script = project.peek(runs[0].path) if runs[0].path else None, script_of(project, hook)
    if source is None or script.summary.reads or script.summary.tests_stdin:
        return
    if READS_STDIN.search(source.text) or _UNINDENTED_FUNCTION.search(source.text):
        return
    if runs[0].language == "shell" and script.facts["input"].keys().isdisjoint(("tool_input", "prompt")):
        return  # with no path, command or prompt to pass, an argument is an option for a run by hand
    reader, right = _READERS[str(runs[0].language)]
    if found := reader.search(source.text):
        place = source.span(*found.span(1))
        yield Finding(
            place,
            f"The hook is started with no arguments, so `{found[1]}` holds nothing; read the event as JSON from stdin",
            (Fix.unsafe("Read stdin", Edit(place, right)),) if right else (),
            script.related,
        )
