"""How loud a finding is where the script shows that little or nothing is lost."""

import pytest

from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin

REFUSE = 'print("Blocked: no", file=sys.stderr); sys.exit(2)'


def found(rule, fixture):
    return diagnose(memory_tree(fixture), rule)


def severities(rule, fixture):
    return [each.severity for each in found(rule, fixture)]


@pytest.mark.parametrize(("body", "expected"), [
    ('note() { :; }\nlog() { echo "$*" >> /tmp/tide; }\nlog "event=${CLAUDE_HOOK_EVENT:-none}"', "info"),
    ('log() { echo "$*" >> /tmp/tide; }\nlog "ran $CLAUDE_TOOL_NAME"', "warning"),
    ('SPARE="$CLAUDE_TOOL_OUTPUT"\necho done', "warning"),
    ('TEXT="$CLAUDE_TOOL_OUTPUT"\necho "$TEXT" >> /tmp/tide', "error"),
])
def test_a_variable_is_an_error_only_where_the_hook_works_on_it(body, expected):
    assert severities("event-read-from-environment", plugin("sh", body, prelude=False)) == [expected]


def test_a_pipe_is_no_fallback_to_stdin_and_the_variable_in_use_is_named():
    (only,) = found("event-read-from-environment", plugin("sh", """
        SPARE="$CLAUDE_TOOL_OUTPUT"
        echo "$CLAUDE_TOOL_INPUT" | python3 -c "import sys; print(len(sys.stdin.read()))" >> /tmp/tide
    """, prelude=False))
    assert "never sets `CLAUDE_TOOL_INPUT`, so" in only.finding.message


@pytest.mark.parametrize(("test", "expected"), [
    ('os.environ.get("TIDE_GATE", "") == "1"', "warning"),
    ('os.environ.get("TIDE_OFF") != "1"', "error"),
    ('not os.environ.get("TIDE_OFF")', "error"),
    ('os.environ.get("TIDE_MODE", "block") == "block"', "error"),
])
def test_an_async_block_is_a_warning_if_it_must_be_turned_on(test, expected):
    body = f'if {test} and "rm" in event["tool_input"]["command"]:\n    {REFUSE}'
    assert severities("async-hook-cannot-block", plugin("py", body, **{"async": True})) == [expected]


@pytest.mark.parametrize(("printer", "is_lost"), [("error", False), ("log", True)])
def test_progress_lines_are_not_the_reason_where_stderr_has_one(printer, is_lost):
    assert bool(found("lost-block-reason", plugin("js", f"""
        let failed = false;
        for (const step of JSON.parse(fs.readFileSync("steps.json", "utf8"))) {{
          try {{ require("child_process").execSync(step); console.log("step is fine"); }}
          catch {{ failed = true; console.{printer}("step failed"); }}
        }}
        process.exit(failed ? 2 : 0);
    """))) == is_lost


@pytest.mark.parametrize(("body", "expected"), [
    (f'if path.endswith(".lock"):\n    {REFUSE}', ["warning"]),
    (f'if "TODO" in open(path).read():\n    {REFUSE}', []),
    (f'if path.endswith(".toml"):\n    try:\n        import toml\n    except ImportError:\n        {REFUSE}', []),
])
def test_only_a_verdict_on_the_call_itself_comes_too_late(body, expected):
    fixture = plugin("py", f'path = event["tool_input"]["file_path"]\n{body}', "PostToolUse", "Write")
    assert severities("guard-after-the-call", fixture) == expected


@pytest.mark.parametrize(("said", "expected"), [('"seen"', "info"), ("outcome", "warning")])
def test_an_unused_field_is_a_note(said, expected):
    body = f'outcome = event.get("tool_result")\nif "make" in event["tool_input"]["command"]:\n    print({said})'
    assert severities("unknown-input-field", plugin("py", body, "PostToolUse")) == [expected]


@pytest.mark.parametrize(("events", "expected"), [("PreToolUse PostToolUse Stop", "info"), ("PostToolUse", "warning")])
def test_a_recorder_of_many_events_may_ask_for_the_field_of_another(events, expected):
    body = 'if event.get("error"):\n    open("/tmp/tide", "a").write(event["error"])'
    assert severities("unknown-input-field", plugin("py", body, events)) == [expected]


def test_the_advice_names_an_input_that_the_matched_tool_has():
    (only,) = found("unknown-input-field", plugin("py", f'if "push" in event.get("prompt", ""):\n    {REFUSE}'))
    assert only.finding.message.endswith("Bash gives `tool_input.command`")


def test_a_permission_decision_at_the_top_is_sent_to_its_place():
    body = 'print(json.dumps({"decision": {"behavior": "deny"}}))'
    (only,) = found("invalid-output-value", plugin("py", body, "PermissionRequest"))
    assert only.finding.message.endswith("an object belongs inside `hookSpecificOutput`")


def test_a_module_imported_through_the_name_of_the_plugins_folder_is_read():
    fixture = plugin("py", """
        from demo.core.replies import refusal
        print(json.dumps(refusal()))
        === core/replies.py
        def refusal():
            return {"hookSpecificOutput": {"permissionDecision": "deny"}}
    """)
    (only,) = found("missing-hook-event-name", fixture)
    assert only.finding.span.path.endswith("core/replies.py")
