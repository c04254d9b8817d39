"""A warning needs a fault on every way to its place, and advice that would help."""

import pytest

from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin


def found(rule, *arguments, **keywords):
    return diagnose(memory_tree(plugin(*arguments, **keywords)), rule)


def severities(rule, *arguments, **keywords):
    return [each.severity for each in found(rule, *arguments, **keywords)]


@pytest.mark.parametrize(("reason", "expected"), [('why=$(tideread) || why=""', "info"), ('why=""', "warning")])
def test_a_reason_that_is_only_sometimes_empty_is_a_note(reason, expected):
    body = f"""{reason}\njq -n --arg why "$why" '{{decision: "block", reason: $why}}'"""
    assert severities("lost-block-reason", "sh", body, "Stop", "") == [expected]


@pytest.mark.parametrize(("line", "expected"), [("ls tide", []), ('echo "The tide is out"', ["warning"])])
def test_computed_text_is_not_the_reason_where_stderr_can_have_one(line, expected):
    body = f'if [ -f a ]; then echo "The gate is shut" >&2; else {line}; fi\nexit 2'
    assert severities("lost-block-reason", "sh", body) == expected


@pytest.mark.parametrize(("flag", "expected"), [("--quiet", []), ("--exit-code", ["warning"])])
def test_quiet_git_prints_nothing(flag, expected):
    assert severities("lost-block-reason", "sh", f"if [ -f a ]; then git diff {flag}; exit 2; fi") == expected


@pytest.mark.parametrize(("test", "is_reported"), [("[ -f a ] &&", False), ("", True)])
def test_exit_1_beside_a_decision_that_can_work(test, is_reported):
    body = f"""
        {test} echo '{{"systemMessage": "Low tide"}}'
        echo '{{"decision": "block", "reason": "Blocked at low tide"}}'
        exit 1
    """
    assert bool(found("exit-code-does-not-block", "sh", body)) == is_reported


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('[ -f tide.toml ] || { echo "This is no tide project"; exit 1; }\ntidefmt', "info"),
        ('tidecheck >&2 || { echo "The tide is wrong"; exit 1; }', "warning"),
    ],
)
def test_giving_up_before_the_work_is_no_verdict(body, expected):
    assert severities("exit-code-does-not-block", "sh", body, "Stop", "") == [expected]


@pytest.mark.parametrize(
    ("rule", "fields", "event", "helps"),
    [
        ("wrong-hook-event-name", '"hookEventName": "Tide", "additionalContext": "Low"', "SessionEnd", False),
        ("wrong-hook-event-name", '"hookEventName": "Tide", "permissionDecision": "deny"', "PostToolUse", False),
        ("wrong-hook-event-name", '"hookEventName": "Tide", "additionalContext": "Low"', "PostToolUse", True),
        ("missing-hook-event-name", '"additionalContext": "Low"', "PreCompact", False),
        ("missing-hook-event-name", '"additionalContext": "Low"', "SessionStart", True),
        ("misplaced-output-field", '"hookEventName": "PreCompact", "systemMessage": "Low"', "PreCompact", False),
        ("misplaced-output-field", '"hookEventName": "Stop", "systemMessage": "Low"', "Stop", True),
    ],
)
def test_no_repair_is_offered_that_the_event_would_ignore(rule, fields, event, helps):
    (only,) = found(rule, "py", f'print(json.dumps({{"hookSpecificOutput": {{{fields}}}}}))', event, "")
    assert bool(only.finding.fixes) == helps
    assert (", so use an event" in only.finding.message or "another event" in only.finding.message) != helps


@pytest.mark.parametrize(("value", "expected"), [("None", []), ('"Low tide"', ["warning"])])
def test_an_empty_message_is_no_loss(value, expected):
    body = f'print(json.dumps({{"context": {value}}}))'
    assert severities("unknown-output-field", "py", body, "SessionStart", "") == expected


@pytest.mark.parametrize(("text", "expected"), [("shouldFlood: no level", "info"), ("You should moor", "warning")])
def test_a_name_in_a_log_line_is_no_caution(text, expected):
    body = f'open("tide", "w").write("x")\nprint("{text}", file=sys.stderr)'
    assert severities("unseen-message", "py", body) == [expected]


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        ('event.get("reason", "normal")', ["info"]),
        ('event.get("reason", "")', ["warning"]),
        ('event.get("event_type") or event.get("hook_event_name")', []),
        ('event.get("event_type", "none")', ["warning"]),
    ],
)
def test_a_field_that_the_script_can_do_without(read, expected):
    assert severities("unknown-input-field", "py", f'open("tide", "w").write({read})', "Stop", "") == expected


@pytest.mark.parametrize(
    ("events", "expected"), [("UserPromptSubmit PostToolUse", "info"), ("UserPromptSubmit", "warning")]
)
def test_a_field_beside_that_of_another_event(events, expected):
    body = 'if event.get("content") or event.get("tool_name"):\n    open("tide", "w").write("x")'
    assert severities("unknown-input-field", "py", body, events, "")[0] == expected


def test_the_transcript_is_not_its_path():
    (only,) = found("unknown-input-field", "py", 'print("tide" in event["transcript"])', "Stop", "")
    assert "read the file" in only.finding.message
    assert not only.finding.fixes


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ('fs.readFileSync(event.session_id + ".log", "utf8").length < 2', ["info"]),
        ("!Object.fromEntries(Object.entries(event)).stopHookActive", []),
        ('!event.last_assistant_message.includes("tide")', ["warning"]),
    ],
)
def test_a_stop_block_that_has_a_way_to_end(test, expected):
    body = f'if ({test}) console.log(JSON.stringify({{decision: "block", reason: "Moor first"}}));'
    assert severities("stop-hook-loop", "js", body, "Stop", "") == expected


@pytest.mark.parametrize(("bracket", "has_fix"), [(r"[^\x27\s]", False), (r"[^,\s]", True)])
def test_a_bracket_is_not_half_repaired(bracket, has_fix):
    (only,) = found("backslash-in-bracket", "sh", f"""echo "$input" | grep -qE 'key={bracket}' && exit 2""")
    assert bool(only.finding.fixes) == has_fix


@pytest.mark.parametrize(("language", "body", "expected"), [
    ("py", 'if "tide" in (event.get("user_prompt") or json.dumps(event)): print("Low")', "info"),
    ("py", 'if "tide" in str(event.get("user_prompt", event)): print("Low")', "info"),
    ("py", 'if "tide" in (event.get("user_prompt") or os.environ["TIDE"]): print("Low")', "info"),
    ("py", 'if "tide" in (event.get("user_prompt") or event.get("text") or "none"): print("Low")', "warning"),
    ("sh", 'p=$(jq -r .user_prompt <<<"$input")\n[ -z "$p" ] && p=$input\n[[ $p = *tide* ]] && echo Low', "info"),
    ("sh", 'p=$(jq -r .user_prompt <<<"$input")\n[ -n "$p" ] && p=$(tide "$p")\n[[ $p = *a* ]] && echo Low', "warning"),
    ("py", 'if event.get("harbour"): sys.exit(0)\nprint("Low")', "info"),
    ("py", 'if not event.get("harbour"): sys.exit(0)\nprint("Low")', "warning"),
])
def test_a_field_whose_absence_is_provided_for(language, body, expected):
    assert severities("unknown-input-field", language, body, "UserPromptSubmit", "") == [expected]


@pytest.mark.parametrize(("body", "expected"), [
    ('files="${CLAUDE_FILE_PATHS:-$(git diff --name-only)}"', "info"),
    ('files=$CLAUDE_FILE_PATHS\n[ -z "$files" ] && files=$(git diff --name-only)', "info"),
    ('files="${CLAUDE_FILE_PATHS:-$CLAUDE_FILE}"', "error"),
])
def test_a_variable_whose_absence_is_provided_for(body, expected):
    body += "\ntidefmt $files"
    assert severities("event-read-from-environment", "sh", body, "PostToolUse", prelude=False) == [expected]


@pytest.mark.parametrize(("test", "expected"), [("not command", "info"), ('"tide" not in command', "warning")])
def test_an_empty_field_is_no_verdict(test, expected):
    body = f'command = event["tool_input"].get("command")\nif {test}:\n    sys.exit("So geht es nicht")'
    assert severities("exit-code-does-not-block", "py", body) == [expected]


@pytest.mark.parametrize(("text", "key"), [(r"\033]9;Low tide\007", "terminalSequence"), ("Low tide", "systemMessage")])
def test_a_terminal_sequence_has_its_own_field(text, key):
    (only,) = found("unseen-message", "sh", f'printf "{text}"', "Stop", "")
    assert key in only.finding.message


def test_a_flag_that_is_false_is_no_empty_field():
    body = 'if event["stop_hook_active"]:\n    sys.exit(0)\nsys.exit("Moor first")'
    assert severities("exit-code-does-not-block", "py", body, "Stop", "") == ["warning"]
