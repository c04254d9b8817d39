"""An error needs a block, context or handler that is lost."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin, registration

CONTEXT = {"additionalContext": "High water is at noon"}
REMARK = {"systemMessage": "Tides checked"}
REFUSAL = 'echo "Blocked: the harbour is shut" >&2'


def loud(rule, fixture):
    return [each.severity for each in diagnose(memory_tree(fixture), rule) if each.severity != "info"]


def echo(reply):
    return f"echo '{json.dumps(reply)}'"


def named(event, **fields):
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}


@pytest.mark.parametrize(
    ("rule", "event", "body", "expected"),
    [
        ("wrong-hook-event-name", "SessionStart", "make log\n" + echo(named("Stop", **CONTEXT)), "error"),
        ("wrong-hook-event-name", "SessionEnd", "rm -f tide.log\n" + echo(named("Stop", **CONTEXT)), "warning"),
        ("output-for-another-event", "PreCompact", echo(named("PreCompact", **CONTEXT)), "warning"),
        ("output-for-another-event", "Notification", echo(named("Notification", **CONTEXT)), "error"),
        ("misplaced-output-field", "PostToolUse", echo(named("PostToolUse", **CONTEXT, **REMARK)), "warning"),
        ("misplaced-output-field", "PostToolUse", echo(CONTEXT), "error"),
        ("json-on-stderr", "Stop", echo(REMARK) + " >&2", "warning"),
        ("text-around-json", "Stop", "echo Checking\n" + echo(REMARK), "warning"),
        ("output-not-json", "Stop", 'echo "{systemMessage: done}"', "warning"),
        ("exit-code-does-not-block", "Stop", f"[ -f a ] && exit 2\n{REFUSAL}\nexit 1", "warning"),
    ],
)
def test_the_severity_follows_what_is_lost(rule, event, body, expected):
    assert loud(rule, plugin("sh", body, event, "*")) == [expected]


def test_a_guard_that_waits_for_arguments_is_told_of_that_alone():
    body = f'command="$*"\nread -ra words <<< "$command"\nif [[ "$command" == sail* ]]; then\n{REFUSAL}\nexit 1\nfi'
    fixture = plugin("sh", body, prelude=False)
    assert loud("event-read-from-arguments", fixture) == ["warning"]
    assert loud("exit-code-does-not-block", fixture) == []


def test_an_async_script_that_is_also_awaited_keeps_its_block():
    handler = {"type": "command", "command": 'bash "${CLAUDE_PLUGIN_ROOT}/guard.sh"'}
    events = {"PreToolUse": [{"hooks": [handler]}], "UserPromptSubmit": [{"hooks": [{**handler, "async": True}]}]}
    fixture = f"=== hooks/hooks.json\n{json.dumps({'hooks': events})}\n=== guard.sh\n{REFUSAL}\nexit 2\n"
    assert loud("async-hook-cannot-block", fixture) == ["warning"]


def test_a_variable_that_only_fills_in_a_message_is_a_warning():
    fixture = registration('notify-send "Saved $CLAUDE_FILE_PATH"', ["PostToolUse"])
    assert loud("event-read-from-environment", fixture) == ["warning"]


def test_a_record_of_values_on_stderr_is_a_log_line():
    body = 'date > tide.txt\necho "tide: state=warning depth=3" >&2'
    assert loud("unseen-message", plugin("sh", body, "PostToolUse")) == []


def test_a_spare_source_for_a_sound_field_is_left_alone():
    body = """berth=$(echo "$input" | jq -r '.tool_input.berth // .tool_output.berth')\necho "$berth" > berth.txt"""
    assert loud("unknown-input-field", plugin("sh", body, "PostToolUse", "mcp__port__moor")) == []


@pytest.mark.parametrize(
    ("rule", "path", "text", "expected"),
    [
        ("malformed-hook", "hooks/hooks.json", '{"hooks": {"Stop": [{"matcher": "*", "run": "lint"}]}}', "error"),
        ("malformed-hook", "hooks/hooks.json", '{"hooks": {"PreToolUse": [{"matcher": "*"}]}}', "error"),
        ("invalid-hooks-json", "hooks/hooks.json", "// none yet", "warning"),
        ("misplaced-hooks-file", "hooks.json", '{"hooks": {"Stop": []}}', "warning"),
        ("duplicate-hook-key", "hooks/hooks.json", '{"hooks": {"Stop": [], "Stop": [{"hooks": []}]}}', "warning"),
    ],
)
def test_a_registration_is_an_error_only_if_something_does_not_run(rule, path, text, expected):
    assert loud(rule, f"=== {path}\n{text}\n") == [expected]


@pytest.mark.parametrize(
    ("item", "unloads"),
    [
        ({"event": "PreToolUse", "command": "moor"}, False),
        ({"hooks": [{"type": "command", "command": "moor"}]}, True),
        ({"PreToolUse": [{"hooks": [{"type": "command", "command": "moor"}]}]}, True),
    ],
)
def test_a_file_that_is_a_list_unloads_the_plugin_only_if_it_may_hold_a_guard(item, unloads):
    (only,) = diagnose(memory_tree(f"=== hooks/hooks.json\n{json.dumps([item])}\n"), "malformed-hook")
    assert (only.severity, "whole plugin" in only.finding.message) == ("error", unloads)
