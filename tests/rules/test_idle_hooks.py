"""A hook that never runs is reported for its cause, and its other faults are notes."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree

GUARD = 'echo "Blocked: not here" >&2\nexit 1'
HANDLER = {"type": "command", "command": "bash ${CLAUDE_PLUGIN_ROOT}/guard.sh"}


def severities(event, *groups):
    table = json.dumps({"hooks": {event: list(groups)}})
    found = diagnose(memory_tree(f"=== hooks/hooks.json\n{table}\n=== guard.sh\n{GUARD}\n"))
    return [(each.rule, each.severity) for each in found]


def group(matcher, **fields):
    return {"matcher": matcher, "hooks": [{**HANDLER, **fields}]}


@pytest.mark.parametrize(
    ("event", "dead", "cause"),
    [
        ("PreToolUse", group("bash"), "dead-matcher"),
        ("PreToolUse", group("Bash(git push *)"), "dead-matcher"),
        ("PreToolUse", group("*Edit"), "dead-matcher"),
        ("SessionStart", group("sometimes"), "dead-matcher"),
        ("PreToolUse", group("Bash", **{"if": "Bash(a *)|Bash(b *)"}), "dead-hook-condition"),
        ("PreToolUse", group("Bash", **{"if": "Read(*.md)"}), "dead-hook-condition"),
        ("Stop", group("", **{"if": "Bash(a *)"}), "dead-hook-condition"),
        ("PreToolUse", group("Bash", timeout="5"), "malformed-hook"),
    ],
)
def test_only_the_cause_is_more_than_a_note(event, dead, cause):
    found = severities(event, dead)
    assert {rule for rule, severity in found if severity in ("error", "warning")} == {cause}
    assert ("unquoted-hook-path", "info") in found


@pytest.mark.parametrize(
    ("event", "live"),
    [
        ("PreToolUse", group("bash|Edit")),
        ("PreToolUse", group("mcp__db__query")),
        ("PreToolUse", group(".*_query")),
        ("PreToolUse", group("Task")),
        ("PreToolUse", group("Bash", **{"if": "Bash(a | b)"})),
        ("Notification", group("something_new")),
        ("SubagentStop", group("reviewer")),
        ("Stop", group("ignored")),
    ],
)
def test_a_hook_that_may_run_keeps_its_warnings(event, live):
    assert ("unquoted-hook-path", "warning") in severities(event, live)


def test_a_shared_script_is_judged_by_the_hook_that_runs():
    found = severities("PreToolUse", group("bash"), group("Edit"))
    assert [severity for rule, severity in found if rule == "exit-code-does-not-block"] == ["error"]
