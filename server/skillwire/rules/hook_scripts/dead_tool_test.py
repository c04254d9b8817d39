r"""A hook compares `tool_name` with a name that Claude Code never sends.

Letter case counts, and an old name such as `Task` works in a matcher but arrives as `Agent`. A script that knows the
right name as well is left alone, and so is a test for a tool that the matcher leaves out. The fix is unsafe, since the
hook begins to take effect.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    if json.load(sys.stdin)["tool_name"] == "bash":
        print("The shell is off limits", file=sys.stderr)
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    if json.load(sys.stdin)["tool_name"] == "Bash":
        print("The shell is off limits", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_matchers import matches_tool
from skillwire.project.hooks import Hook
from skillwire.project.tools import tool_table
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._edits import replacing
from skillwire.rules.hook_scripts._hooks import script_of
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.spelling import squash


@rule("dead-tool-test", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script, table = script_of(project, hook), tool_table(project)
    summary = script.summary
    wrong = [each for each in summary.tool_tests if each.text not in table.tools]
    if not wrong or "tool_name" not in script.facts["input"]:
        return
    spellings = {squash(name): name for name in table.tools}
    known = {each.text for each in (*summary.tool_tests, *summary.constants)}
    for text, span in wrong:
        right = table.aliases.get(text) or spellings.get(squash(text))
        if right and right not in known and matches_tool(project, hook, right) is not False:
            edits = replacing(project, span, text, right)
            yield Finding(
                span,
                f"`tool_name` is never `{text}`, so this comparison never picks out that tool; write `{right}`",
                (Fix.unsafe(f"Change to `{right}`", *edits),) if edits else (),
                script.related,
            )
