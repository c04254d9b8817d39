"""A matcher is set on an event that has none.

The hook runs every time. Test the event's input in the script. Removing the matcher changes nothing, but drops what
you meant, so the fix is unsafe. A matcher that only means "always", such as `.+` or the event's name, is a note, and so
is one that the script tests as well.

Flagged:
    === hooks/hooks.json
    {"hooks": {"UserPromptSubmit": [{"matcher": "deploy", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"UserPromptSubmit": [{"hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_matchers import (
    matches_everything,
)
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._filters import is_tested_in_script
from skillwire.rules.hooks._subjects import each_group
from skillwire.rules.registry import rule
from skillwire.syntax.tree_edits import remove_pair
from skillwire.text.spelling import squash


@rule("ignored-matcher", "warning", on=each_group)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    facts, pair = event_facts(project.data, hook.event), hook.group.pair("matcher")
    if hook.loads and facts and pair and not facts["matcher"] and not matches_everything(hook.matcher):
        yield Finding(
            pair.value.span,
            f"{hook.event} ignores matchers, so the hook runs every time, not only for `{str(hook.matcher)[:80]}`; "
            + ("test the input in the script" if hook.type == "command" else "have the hook itself test the input"),
            (Fix.unsafe("Remove the matcher", remove_pair(hook.source, hook.group, pair)),),
            severity="info" if _means_always(hook) or is_tested_in_script(project, hook, str(hook.matcher)) else None,
        )


def _means_always(hook: Hook) -> bool:
    return squash(str(hook.matcher).strip("^$.*+()")) in ("", "all", "any", "always", squash(hook.event))
