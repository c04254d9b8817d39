"""An event does not accept this type of handler.

SessionStart and Setup take only `command` and `mcp_tool` handlers, and the events at which no decision is due take
no `prompt` or `agent` handler. The hook fails each time. Where a prompt was meant as context for the model, an
unsafe fix prints it from a command.

Flagged:
    === hooks/hooks.json
    {"hooks": {"SessionStart": [{"hooks": [
      {"type": "prompt", "prompt": "Use British spelling."}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"SessionStart": [{"hooks": [
      {"type": "command", "command": "echo 'Use British spelling.'"}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.tree_edits import replace_scalar


@rule("unsupported-hook-type", "error", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    facts, declared = event_facts(project.data, hook.event), hook.handler.get("type")
    if (
        not (facts and declared)
        or hook.type in facts["types"]
        or hook.type not in project.data("events")["handler_types"]
    ):
        return
    prompt, fixes = hook.handler.pair("prompt"), []
    if facts.get("plain_text") and prompt and (text := prompt.value.string) and hook.source.path.endswith(".json"):
        import shlex

        edits = [replace_scalar(declared, "command"), replace_scalar(prompt.key, "command")]
        edits.append(replace_scalar(prompt.value, "printf %s " + shlex.quote(text)))
        fixes.append(Fix.unsafe("Print the text from a command", *edits))
    message = f"{hook.event} does not run `{hook.type}` hooks, so this one does nothing; use a `command` hook"
    if hook.event == "SessionStart" and hook.component:
        message += " in a hooks or settings file, since a header's never fires"
    yield Finding(declared.span, message, tuple(fixes))
