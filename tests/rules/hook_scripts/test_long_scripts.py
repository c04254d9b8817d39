"""Findings that rest on an absence or on intent, and the evidence that each needs."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin

FILLER = "".join(f"LIMIT_{number} = {number}\n" for number in range(200))
RISKY = 'if "rm" in event["tool_input"]["command"]:\n    '
REFUSE = 'print("Blocked: no", file=sys.stderr); sys.exit'
DENY = 'print(json.dumps({"decision": "block", "reason": %s}))'


def found(rule, fixture):
    return diagnose(memory_tree(fixture), rule)


def severities(rule, fixture):
    return [each.severity for each in found(rule, fixture)]


@pytest.mark.parametrize(
    ("rule", "event", "body", "when_long"),
    [
        ("stop-hook-loop", "Stop", 'open("log", "a").write("x")\n' + DENY % '"Go on"', "info"),
        ("unseen-message", "PostToolUse", 'print("Run the tests")', "info"),
        ("exit-code-does-not-block", "PreToolUse", RISKY + 'raise ValueError("Blocked: no")', "info"),
        (
            "exit-code-does-not-block",
            "PreToolUse",
            f'{RISKY}{REFUSE}(1)\nif "dd" in event["tool_input"]["command"]:\n    {REFUSE}(2)',
            "info",
        ),
        ("lost-block-reason", "PreToolUse", RISKY + DENY % '""', "info"),
        ("lost-block-reason", "PreToolUse", RISKY + 'print(json.dumps({"decision": "block"}))', "warning"),
        ("lost-block-reason", "PreToolUse", RISKY + 'print("Blocked: no"); sys.exit(2)', "warning"),
        ("invalid-output-value", "PreToolUse", f'why = None\n{RISKY}why = "No"\n' + DENY % "why", "info"),
        ("unknown-input-field", "Stop", 'if event.get("verdict") == "bad":\n    sys.exit(2)', "info"),
        ("unknown-input-field", "UserPromptSubmit", 'if "x" in event.get("user_prompt"):\n    print("Hi")', "warning"),
    ],
)
def test_a_long_script_needs_plainer_evidence(rule, event, body, when_long):
    assert severities(rule, plugin("py", body, event)) == ["warning"]
    assert severities(rule, plugin("py", FILLER + body, event)) == [when_long]


@pytest.mark.parametrize(("event", "expected"), [("Stop", "info"), ("PreToolUse", "warning")])
def test_text_beside_an_approval_matters_only_where_that_skips_a_prompt(event, expected):
    body = 'print("All done")\nprint(json.dumps({"decision": "approve"}))'
    assert severities("text-around-json", plugin("py", body, event)) == [expected]


@pytest.mark.parametrize(("beside", "is_lost"), [({}, False), ({"continue": False}, True)])
def test_a_stop_reason_is_lost_only_where_the_hook_stops(beside, is_lost):
    reply = {**beside, "hookSpecificOutput": {"hookEventName": "Stop", "stopReason": "Out of budget"}}
    assert bool(found("misplaced-output-field", plugin("sh", f"echo '{json.dumps(reply)}'", "Stop"))) == is_lost


def test_a_discarded_exit_1_is_not_blamed_for_a_later_exit_2():
    body = 'WORD=$(if [ -z "$input" ]; then exit 1; fi; echo ok) || BAD=1\n'
    body += 'if [ "$BAD" = 1 ]; then echo "Blocked: no" >&2; exit 2; fi'
    (only,) = found("discarded-exit-code", plugin("sh", body, after=" || true"))
    assert only.finding.message.startswith("`|| true`")


@pytest.mark.parametrize(
    ("inner", "advice"), [("exit_code", "fires PostToolUseFailure"), ("stdout", "`tool_response`")]
)
def test_a_rename_is_not_promised_to_give_an_exit_code(inner, advice):
    body = f'if event.get("tool_result", {{}}).get("{inner}"):\n    sys.exit(2)'
    (only,) = found("unknown-input-field", plugin("py", body, "PostToolUse"))
    assert only.finding.message.endswith(advice)


@pytest.mark.parametrize(("work", "expected"), [('Bun.spawnSync(["make", "index"]);', "info"), ("", "warning")])
def test_a_program_started_by_bun_is_work_of_the_hook(work, expected):
    body = f'{work}\nconsole.log("Index rebuilt");'
    assert severities("unseen-message", plugin("ts", body, "PostToolUse")) == [expected]


def test_a_message_is_quoted_without_a_default_that_it_may_never_hold():
    body = 'const name = event.tool_input.command || "none";\nconsole.log("Remember to test " + name);'
    (only,) = found("unseen-message", plugin("js", body, "PostToolUse"))
    assert "`Remember to test …`" in only.finding.message


def test_a_long_script_that_leaves_no_trace_cannot_count_its_rounds():
    assert severities("stop-hook-loop", plugin("py", FILLER + DENY % '"Go on"', "Stop")) == ["warning"]


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ('if "tired" in event.get("source", ""):\n    sys.exit(2)', "warning"),
        ('open("log", "a").write(event.get("source", ""))', "info"),
    ],
)
def test_another_events_field_matters_in_a_long_script_where_a_block_hangs_on_it(use, expected):
    assert severities("unknown-input-field", plugin("py", FILLER + use, "Stop")) == [expected]
