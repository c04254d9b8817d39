"""The fields and values of a reply.

Rules: invalid-output-value, misplaced-output-field, output-for-another-event, unknown-output-field.
"""

import json

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_quiet_once_replaced,
    assert_underlined_and_fixed,
)
from tests.builders import (
    BLOCK_TEMPLATE,
    CONTEXT,
    DENIALS,
    DENY_JSON,
    DENY_REPLY,
    FILLER,
    ON_POST,
    ON_STOP,
    REMARK,
    RISKY,
    denies,
    echo,
    findings,
    loud,
    post_hook,
    python_hook,
    script_findings,
    script_severities,
    serious,
    severities,
    specific_output,
)
from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin

PRINT_DENY = 'print(json.dumps({"decision": "deny", "reason": "No"}))'


def context_severities(event, fields, **beside):
    reply = {"hookSpecificOutput": {"hookEventName": event, **fields}, **beside}
    return severities("unknown-output-field", plugin("sh", f"echo '{json.dumps(reply)}'", event, "*"))


@pytest.mark.parametrize(("fixture", "rule"), [
    (plugin("py", 'print(json.dumps({"systemMessage": ["a"]}))'), "invalid-output-value"),
])
def test_other_spellings_of_a_fault(fixture, rule):
    assert [name for name, _ in serious(fixture)] == [rule]


@pytest.mark.parametrize(
    ("rule", "fields", "event", "helps"),
    [
        ("misplaced-output-field", '"hookEventName": "PreCompact", "systemMessage": "Low"', "PreCompact", False),
        ("misplaced-output-field", '"hookEventName": "Stop", "systemMessage": "Low"', "Stop", True),
    ],
)
def test_no_repair_is_offered_that_the_event_would_ignore(rule, fields, event, helps):
    (only,) = script_findings(rule, "py", f'print(json.dumps({{"hookSpecificOutput": {{{fields}}}}}))', event, "")
    assert bool(only.finding.fixes) == helps
    assert (", so use an event" in only.finding.message or "another event" in only.finding.message) != helps


@pytest.mark.parametrize(("value", "expected"), [("None", []), ('"Low tide"', ["warning"])])
def test_an_empty_message_is_no_loss(value, expected):
    body = f'print(json.dumps({{"context": {value}}}))'
    assert script_severities("unknown-output-field", "py", body, "SessionStart", "") == expected


@pytest.mark.parametrize(("event", "has_prompt"), [("PreToolUse", True), ("Stop", False)])
def test_the_advice_to_approve_says_that_it_skips_the_prompt(event, has_prompt):
    (only,) = findings("invalid-output-value", plugin("sh", """echo '{"decision": "allow"}'""", event))
    assert ("permission prompt" in only.finding.message) == has_prompt


def test_only_a_choice_in_the_editor_turns_consent_into_approval():
    (only,) = findings("invalid-output-value", plugin("sh", """echo '{"decision": "allow"}'"""))
    offered = [(fix.title, fix.safety) for fix in only.finding.fixes]
    assert offered == [("Remove `decision`", "unsafe"), ("Change to `approve`", "choice")]


@pytest.mark.parametrize(("word", "expected"), [("ask", "warning"), ("passthrough", "warning"), ("block", "error")])
def test_a_discarded_abstention_changes_no_outcome(word, expected):
    reply = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": word}}}
    assert loud("invalid-output-value", plugin("py", f"print(json.dumps({reply}))", "PermissionRequest")) == [expected]


@pytest.mark.parametrize(("older", "expected"), [("block", []), ("approve", ["warning"])])
def test_a_decision_that_is_repeated_where_it_works_is_a_note(older, expected):
    body = f'print(json.dumps({{"decision": "{older}", "permissionDecision": "deny"}}))'
    assert loud("misplaced-output-field", plugin("py", body)) == expected


@pytest.mark.parametrize(
    ("rule", "event", "body", "when_long"),
    [
        ("invalid-output-value", "PreToolUse", f'why = None\n{RISKY}why = "No"\n' + BLOCK_TEMPLATE % "why", "info"),
    ],
)
def test_a_long_script_needs_plainer_evidence(rule, event, body, when_long):
    assert severities(rule, plugin("py", body, event)) == ["warning"]
    assert severities(rule, plugin("py", FILLER + body, event)) == [when_long]


@pytest.mark.parametrize(("beside", "is_lost"), [({}, False), ({"continue": False}, True)])
def test_a_stop_reason_is_lost_only_where_the_hook_stops(beside, is_lost):
    reply = {**beside, "hookSpecificOutput": {"hookEventName": "Stop", "stopReason": "Out of budget"}}
    assert bool(findings("misplaced-output-field", plugin("sh", f"echo '{json.dumps(reply)}'", "Stop"))) == is_lost


@pytest.mark.parametrize(
    ("rule", "event", "body", "expected"),
    [
        ("output-for-another-event", "PreCompact", echo(specific_output("PreCompact", **CONTEXT)), "warning"),
        ("output-for-another-event", "Notification", echo(specific_output("Notification", **CONTEXT)), "error"),
        ("misplaced-output-field", "PostToolUse", echo(specific_output("PostToolUse", **CONTEXT, **REMARK)), "warning"),
        ("misplaced-output-field", "PostToolUse", echo(CONTEXT), "error"),
    ],
)
def test_the_severity_follows_what_is_lost(rule, event, body, expected):
    assert loud(rule, plugin("sh", body, event, "*")) == [expected]


@pytest.mark.parametrize("event", ["SessionStart", "UserPromptSubmit", "PostToolUse"])
@pytest.mark.parametrize("key", ["context", "extraContext", "systemPrompt", "instructions", "message"])
def test_context_under_another_name_is_lost(event, key):
    assert context_severities(event, {key: "Use tabs"}) == ["warning"]
    assert context_severities(event, {key: "Use tabs", "additionalContext": "Use tabs"}) == []


@pytest.mark.parametrize(
    ("fields", "beside"),
    [
        ({"context": ""}, {}),
        ({"context": {"branch": "main"}}, {}),
        ({"message": "Ready"}, {"systemMessage": "Ready"}),
        ({"message": "Ready", "elapsed": 3}, {}),
    ],
)
def test_a_record_of_the_hooks_work_is_not_context(fields, beside):
    assert context_severities("SessionStart", fields, **beside) == []


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ('event["tool_name"] in ("shell", "run_shell_command")', "info"),
        ('event["tool_name"] in ("Bash", "run_shell_command")', "error"),
        ('event["tool_name"] != "run_shell_command"', "error"),
        ('event["tool_name"] == "mcp__db__drop"', "error"),
        ('event["tool_name"].lower() in ("bash", "run_shell_command")', "error"),
        ('any(each["name"] == "write_file" for each in event.get("calls") or [{"name": event["tool_name"]}])', "info"),
    ],
)
def test_a_reply_for_the_tools_of_another_host_is_no_error(test, expected):
    assert severities("invalid-output-value", plugin("py", f"if {test}:\n    {PRINT_DENY}", matcher="*")) == [expected]


def test_a_script_may_answer_each_host_in_its_own_words():
    body = f'if event["tool_name"] == "shell":\n    {PRINT_DENY}\nelse:\n    print(json.dumps({DENY_REPLY}))'
    assert severities("invalid-output-value", plugin("py", body, matcher="*")) == []


def test_a_permission_decision_at_the_top_is_sent_to_its_place():
    body = 'print(json.dumps({"decision": {"behavior": "deny"}}))'
    (only,) = findings("invalid-output-value", plugin("py", body, "PermissionRequest"))
    assert only.finding.message.endswith("an object belongs inside `hookSpecificOutput`")


def test_a_script_for_every_event_draws_notes():
    group = '[{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/run.sh"}]}]'
    events = ", ".join(f'"{each}": {group}' for each in ("Stop", "SubagentStop", "PostToolUse", "Setup", "SessionEnd"))
    tree = memory_tree(f"""
        === hooks/hooks.json
        {{"hooks": {{{events}}}}}
        === run.sh
        echo '{{"decision": "block", "reason": "Not yet"}}'
    """)
    assert {each.severity for each in diagnose(tree, "output-for-another-event")} == {"info"}


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "invalid-output-value": [
        *denies("deny", "«Deny»", "ask"),
        ("py", 'print(json.dumps({"decision": "block", "«reason»": None}))', ("None", 'event.get("cwd")'), {}),
        ("sh", """echo '{"«systemMessage»": null, "decision": "block"}'""", ("null", '"null"'), {}),
        ("js", 'console.log(JSON.stringify({decision: "block", «reason»: null}));', ("null", "undefined"), {}),
    ],
    "misplaced-output-field": [
        *denies("permissionDecisionReason", "«reason»", "permissionDecisionReason"),
        ("py", 'print(json.dumps({"continue": True, "«additionalContext»": "x"}))', ("True,", 'True, "hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "x"},'), {}),
        ("sh", """jq -n '{«additionalContext»: "x"}'""", ("additionalContext", "systemMessage"), {}),
        ("js", 'console.log(JSON.stringify({hookSpecificOutput: {hookEventName: "Stop", «decision»: "block", reason: "x"}}));', ("console.log", "fs.writeFileSync.bind"), ON_STOP),
    ],
    "output-for-another-event": [
        (language, text.replace("PreToolUse", "PostToolUse").replace("permissionDecision", "«permissionDecision»", 1), ("deny", "allow"), ON_POST) for language, text in DENIALS.items()
    ],
    "unknown-output-field": [
        ("py", 'print(json.dumps({"«block»": True, "message": "no"}))', ('"block"', '"decision": "block", "block"'), {}),
        ("sh", """echo '{"«action»": "deny"}'""", ("deny", "allow"), {}),
        ("js", 'console.log(JSON.stringify({«systemMesage»: "x"}));', ("systemMesage", "systemMessage"), {}),
    ],
}
SCRIPT_CASES = [pytest.param(rule, *row, id=f"{rule}-{row[0]}-{index}") for rule, rows in SCRIPT_ROWS.items() for index, row in enumerate(rows)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(("rule", "language", "script", "sound", "options"), SCRIPT_CASES)
def test_the_fault_is_underlined_and_its_fix_clears_it(rule, language, script, sound, options, newline):
    assert_underlined_and_fixed(rule, language, script, options, newline)


@pytest.mark.parametrize(("rule", "language", "script", "sound", "options"), SCRIPT_CASES)
def test_the_sound_script_stays_quiet(rule, language, script, sound, options):
    assert_quiet_once_replaced(rule, language, script, sound, options)


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("invalid-output-value", plugin("py", f'if <> in event:\n    print(json.dumps({{"decision": "deny"}}))\nelse:\n    print(json.dumps({DENY_JSON}))'), '"cwd"', '"gemini_version"'),
    ("invalid-output-value", plugin("py", '<>\nprint(json.dumps({"systemMessage": note()}))\n=== hooks/notes.py\ndef note():\n    return "Due" if open("a").read() else None'), 'def note():\n    return "Due" if open("a").read() else None', "from notes import note"),
    ("misplaced-output-field", post_hook('"additionalContext": "<>"'), "Run the tests", ""),
    ("misplaced-output-field", plugin("py", 'if "rm" in event["tool_input"]["command"]:\n    sys.exit(<>)\nprint(json.dumps({"permissionDecision": "allow"}))'), "0", "2"),
    ("output-for-another-event", post_hook('"hookSpecificOutput": {"hookEventName": "PostToolUse", "permissionDecision": "<>", "additionalContext": "Hi"}'), "deny", "allow"),
    ("output-for-another-event", post_hook('<>"hookSpecificOutput": {"hookEventName": "PostToolUse", "permissionDecision": "deny"}'), "", '"decision": "block", "reason": "no", '),
    ("output-for-another-event", plugin("py", 'print(json.dumps({"systemMessage": "Saved"}))', "<>", "*"), "SessionEnd", "PreCompact"),
    ("unknown-output-field", plugin("py", 'print(json.dumps({"block": True}))\nsys.exit(<>)'), "0", "2"),
    ("unknown-output-field", post_hook('"message": "<>"') + 'open("log", "a").write("x")\n', "Warning: a key is exposed", "Saved"),
    ("unknown-output-field", post_hook('"blocked": <>'), "True", "[]"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


def test_an_ignored_allow_beside_a_refusal_that_fails_too_is_a_note():
    code = RISKY + 'print(json.dumps({"permissionDecision": "deny"}))\nelse:\n    print(json.dumps({"permissionDecision": "allow"}))'
    assert sorted(severities("misplaced-output-field", python_hook("PreToolUse", code))) == ["error", "info"]


@pytest.mark.parametrize(("event", "code"), [
    ("SessionStart", 'print(json.dumps({"reloadSkills": «True¦False»}))'),
    ("PreToolUse", 'print(json.dumps({"«permissionDecision¦suppressOutput»": False}))'),
    ("PreToolUse", 'print(json.dumps({"permissionDecision": "deny"}))\n«¦print("No", file=sys.stderr)»\nsys.exit(2)'),
])
def test_a_misplaced_field_whose_effect_comes_anyway_is_no_fault(event, code):
    assert_loud_only_where_lost("misplaced-output-field", python_hook(event, code))


def test_a_wrong_approval_after_a_failure_is_a_note():
    body = '''import json, sys
try:
    event = json.load(sys.stdin)
except ValueError:
    print(json.dumps({"decision": "«deny¦allow»"}))
'''
    assert_loud_only_where_lost("invalid-output-value", plugin("py", body, prelude=False))


def test_context_after_compaction_is_pointed_to_the_event_that_takes_it():
    reply = '{"hookSpecificOutput": {"hookEventName": "PostCompact", "additionalContext": "Mind the tide"}}'
    (found,) = findings("output-for-another-event", plugin("sh", f"echo '{reply}'", "PostCompact", "auto"))
    assert "SessionStart with the matcher `compact`" in found.finding.message


@pytest.mark.parametrize(("rule", "event", "reply", "advice"), [
    ("misplaced-output-field", "PreToolUse", specific_output("PreToolUse", decision="block"), '`"permissionDecision": "deny"`'),
    ("misplaced-output-field", "SessionStart", specific_output("SessionStart", **REMARK), "`additionalContext` for the model"),
    ("invalid-output-value", "PostToolUse", {"decision": "allow", "reason": "No linter"}, "put the reason in `systemMessage`"),
    ("missing-hook-event-name", "PreToolUse", {"hookSpecificOutput": {"message": "Mind"}}, "`additionalContext` for `message`"),
])
def test_the_advice_goes_all_the_way(rule, event, reply, advice):
    (found,) = diagnose(memory_tree(plugin("sh", echo(reply), event, "")), rule)
    assert advice in found.finding.message


@pytest.mark.parametrize(("rule", "reply"), [
    ("invalid-output-value", {"decision": "allow"}), ("unknown-output-field", {"ok": False, "error": "No such item"}),
])
def test_a_doubtful_reply_deep_in_a_long_script_is_a_note(rule, reply):
    library = f"=== hooks/parts.py\nimport json\n«¦{FILLER}»def run():\n    print(json.dumps({reply!r}))\n"
    assert_loud_only_where_lost(rule, plugin("py", f"import parts\nparts.run()\n{library}"))


def test_a_consent_for_want_of_input_is_a_note():
    body = 'command = event["tool_input"].get("command")\nif «"ls" in¦not» command:\n    print(json.dumps({"decision": "allow"}))\n    sys.exit(0)'
    assert_loud_only_where_lost("invalid-output-value", plugin("py", body))


def test_colour_codes_are_left_out_of_a_quoted_text():
    (found,) = diagnose(memory_tree(plugin("sh", f'echo -e "\\033[0;34mChecking\\033[0m"\n{echo(DENY_REPLY)}')), "text-around-json")
    assert found.finding.message.startswith("`Checking`")


def test_a_nameless_reply_of_made_up_fields_is_told_of_both():
    (found,) = diagnose(memory_tree(plugin("sh", echo({"hookSpecificOutput": {"verdict": "block"}}))), "missing-hook-event-name")
    assert found.finding.message.endswith("and use fields that PreToolUse reads")


def test_a_made_up_refusal_is_an_error_however_deep_it_lies():
    library = f'=== hooks/parts.py\nimport json\n{FILLER}def run():\n    print(json.dumps({{"block": True}}))\n'
    assert severities("unknown-output-field", plugin("py", f"import parts\nparts.run()\n{library}")) == ["error"]


def test_a_message_on_stop_is_not_made_context():
    found = diagnose(memory_tree(plugin("sh", echo({"hookSpecificOutput": {"message": "Done"}}), "Stop", "")))
    assert "a top-level `systemMessage` for `message`" in " ".join(each.finding.message for each in found)
    assert not any("write `additionalContext`" in each.finding.message for each in found)


def test_context_that_is_lost_with_a_consent_is_an_error_however_deep_it_lies():
    reply = {"decision": "allow", **specific_output("PostToolUse", **CONTEXT)}
    library = f"=== hooks/parts.py\nimport json\n{FILLER}def run():\n    print(json.dumps({reply!r}))\n"
    assert severities("invalid-output-value", plugin("py", f"import parts\nparts.run()\n{library}", "PostToolUse")) == ["error"]


def test_a_misplaced_reason_with_no_decision_is_a_note():
    fields = '«"decision": "block", ¦»"hookSpecificOutput": {"hookEventName": "PostToolUse", "reason": "no file"}'
    assert_loud_only_where_lost("misplaced-output-field", post_hook(fields))


def test_an_async_that_is_no_boolean_discards_nothing():
    assert_loud_only_where_lost("invalid-output-value", post_hook('"«continue¦async»": "no", "systemMessage": "Done"'))


def test_a_helper_that_keeps_the_type_of_its_argument_gives_no_wrong_type():
    script = """
        function walk(node) { if (Array.isArray(node)) return []; return «[node]¦node»; }
        console.log(JSON.stringify({hookSpecificOutput: {hookEventName: "PreToolUse", updatedInput: walk(event.tool_input)}}));
    """
    assert_loud_only_where_lost("invalid-output-value", plugin("js", script))
