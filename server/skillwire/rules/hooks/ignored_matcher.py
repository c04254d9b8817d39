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

import re
from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_sources
from skillwire.project.hook_matchers import (
    matches_everything,
)
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._subjects import each_group
from skillwire.rules.registry import rule
from skillwire.syntax.tree_edits import remove_pair
from skillwire.text.patterns import rx
from skillwire.text.spelling import squash

_FILE_TEST = rx(r"\[ (?:! )?-[a-z] ")
_TEST = rx(r"\s*+(?:(?:el)?if\b|case\b|\[)")


@rule("ignored-matcher", "warning", on=each_group)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    facts, pair = event_facts(project.data, hook.event), hook.group.pair("matcher")
    if hook.loads and facts and pair and not facts["matcher"] and not matches_everything(hook.matcher):
        yield Finding(
            pair.value.span,
            f"{hook.event} ignores matchers, so the hook runs every time, not only for `{str(hook.matcher)[:80]}`; "
            "test the input in the script",
            (Fix.unsafe("Remove the matcher", remove_pair(hook.source, hook.group, pair)),),
            severity="info" if _means_always(hook) or _is_repeated_in_script(project, hook) else None,
        )


def _is_repeated_in_script(project: Project, hook: Hook) -> bool:
    """Whether its script compares something with the matcher's own words."""
    words = str(hook.matcher).strip("^$.* ")
    whole = re.compile(rf"(?<![\w.-]){re.escape(words)}(?![\w.-])")
    lines = (line for source in hook_sources(project, hook) for line in source.text.splitlines() if words in line)
    return any(_TEST.match(line) and whole.search(line) and not _FILE_TEST.search(line) for line in lines)


def _means_always(hook: Hook) -> bool:
    return squash(str(hook.matcher).strip("^$.*+()")) in ("", "all", "any", "always", squash(hook.event))
