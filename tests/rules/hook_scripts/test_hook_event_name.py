"""The `hookEventName` of a reply.

Rules: missing-hook-event-name, wrong-hook-event-name.
"""

import json

import pytest

from tests.assertions import (
    assert_guess_is_a_note,
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_outcome,
    assert_quiet_once_replaced,
    assert_underlined_and_fixed,
)
from tests.builders import (
    CONTEXT,
    NAMELESS_REPLY,
    PYTHON_GUARD,
    denies,
    echo,
    faults,
    findings,
    hook_group,
    hooks_file,
    loud,
    post_hook,
    script_findings,
    serious,
    specific_output,
)
from tests.fixtures import ROOT, check, diagnose, memory_tree, settle
from tests.hook_scripts import plugin, registration

PRINT_NAMELESS = 'print(json.dumps({"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "no"}}))'


def test_the_event_name_is_inserted_on_a_line_of_its_own_and_the_fix_is_safe():
    (found,) = check("missing-hook-event-name", plugin("py", """
        print(json.dumps({
            'hookSpecificOutput': {
             ^^^^^^^^^^^^^^^^^^ error: `hookSpecificOutput` has no `hookEventName`
                'additionalContext': 'Tide is high',
            },
        }))
    """, "PostToolUse"), fixed={"hooks/guard.py": "{\n        'hookEventName': 'PostToolUse',\n        'additionalContext'"})
    assert found.finding.fixes[0].safety == "safe"
    assert found.finding.related[0].span.path == f"{ROOT}/hooks/hooks.json"


def test_with_two_events_the_author_chooses():
    (found,) = diagnose(memory_tree(plugin("py", PRINT_NAMELESS, "PreToolUse PostToolUse")), "missing-hook-event-name")
    assert [fix.safety for fix in found.finding.fixes] == ["choice", "choice"]


def test_an_inline_command_is_fixed_through_both_layers_of_quoting():
    tree = memory_tree(registration(r'''echo "{\"hookSpecificOutput\": {\"additionalContext\": \"é\"}}"'''))
    settle(tree, "missing-hook-event-name")
    assert r'{\\\"hookEventName\\\": \\\"PreToolUse\\\", \\\"additionalContext' in tree.read(f"{ROOT}/hooks/hooks.json").text


@pytest.mark.parametrize("ending", ["; sys.exit(2)", ""])
def test_a_block_that_survives_is_only_a_warning(ending):
    fields = {} if ending else {"onFailure": "block"}
    assert serious(plugin("py", PRINT_NAMELESS + ending, **fields)) == [("missing-hook-event-name", "warning")]


@pytest.mark.parametrize(
    ("rule", "fields", "event", "helps"),
    [
        ("wrong-hook-event-name", '"hookEventName": "Tide", "additionalContext": "Low"', "SessionEnd", False),
        ("wrong-hook-event-name", '"hookEventName": "Tide", "permissionDecision": "deny"', "PostToolUse", False),
        ("wrong-hook-event-name", '"hookEventName": "Tide", "additionalContext": "Low"', "PostToolUse", True),
        ("missing-hook-event-name", '"additionalContext": "Low"', "PreCompact", False),
        ("missing-hook-event-name", '"additionalContext": "Low"', "SessionStart", True),
    ],
)
def test_no_repair_is_offered_that_the_event_would_ignore(rule, fields, event, helps):
    (only,) = script_findings(rule, "py", f'print(json.dumps({{"hookSpecificOutput": {{{fields}}}}}))', event, "")
    assert bool(only.finding.fixes) == helps
    assert (", so use an event" in only.finding.message or "another event" in only.finding.message) != helps


@pytest.mark.parametrize(("remark", "expected"), [("Cowork cannot block", "warning"), ("A mere hint", "error")])
def test_a_reply_for_another_app_is_no_certain_loss(remark, expected):
    body = f"""
        if os.path.exists("tides.lock"):
            print(json.dumps({{"decision": "block", "reason": "Locked"}}))
        else:
            # {remark}
            print(json.dumps({{"hookSpecificOutput": {{"additionalContext": "Locked"}}}}))
    """
    assert loud("missing-hook-event-name", plugin("py", body)) == [expected]


@pytest.mark.parametrize(
    ("rule", "event", "body", "expected"),
    [
        ("wrong-hook-event-name", "SessionStart", "make log\n" + echo(specific_output("Stop", **CONTEXT)), "error"),
        ("wrong-hook-event-name", "SessionEnd", "rm -f tide.log\n" + echo(specific_output("Stop", **CONTEXT)), "warning"),
    ],
)
def test_the_severity_follows_what_is_lost(rule, event, body, expected):
    assert loud(rule, plugin("sh", body, event, "*")) == [expected]


def test_a_module_imported_through_the_name_of_the_plugins_folder_is_read():
    fixture = plugin("py", """
        from demo.core.replies import refusal
        print(json.dumps(refusal()))
        === core/replies.py
        def refusal():
            return {"hookSpecificOutput": {"permissionDecision": "deny"}}
    """)
    (only,) = findings("missing-hook-event-name", fixture)
    assert only.finding.span.path.endswith("core/replies.py")


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "missing-hook-event-name": [
        *denies("hookEventName", "«hookEventNmae»", "hookEventName"),
        ("py", 'out = {"permissionDecision": "deny"}\nprint(json.dumps({"«hookSpecificOutput»": out}))', ("print(", 'out["hookEventName"] = "PreToolUse"\nprint('), {}),
        ("py", 'print(json.dumps(dict(«hookSpecificOutput»=dict(permissionDecision="deny"))))', ("(permissionDecision", "(**event, permissionDecision"), {}),
        ("py", '''why = event["cwd"]\nprint(f'{{"«hookSpecificOutput»": {{"additionalContext": "{why}"}}}}')''', ('{{"add', '{{"hookEventName": "PreToolUse", "add'), {}),
        ("sh", """jq -n --arg r "$1" '{«hookSpecificOutput»: {permissionDecision: "deny", permissionDecisionReason: $r}}'""", ("{perm", '{hookEventName: "PreToolUse", perm'), {}),
        ("sh", r'''echo "{\"«hookSpecificOutput»\": {\"additionalContext\": \"$USER\"}}"''', (r'{\"add', r'{$name, \"add'), {}),
        ("sh", 'cat <<EOF\n{\n  "«hookSpecificOutput»": {\n    "additionalContext": "$(date)"\n  }\n}\nEOF', ("cat <<EOF", "cat > log <<EOF"), {}),
        ("sh", """echo '{'\necho '"«hookSpecificOutput»": {"additionalContext": "x"}'\necho '}'""", ('{"add', '{"hookEventName": "PreToolUse", "add'), {}),
        ("sh", """echo "$input" | python3 -c "\nimport json\nprint(json.dumps({'«hookSpecificOutput»': {'additionalContext': 'x'}}))\n\"""", ("{'add", "{'hookEventName': 'PreToolUse', 'add"), {}),
        ("sh", """python3 - <<'PY'\nimport json\nprint(json.dumps({"«hookSpecificOutput»": {"additionalContext": "x"}}))\nPY""", ("print(", "def unused(): print("), {}),
        ("js", 'const reply = (additionalContext) => ({ «hookSpecificOutput»: { additionalContext } });\nprocess.stdout.write(JSON.stringify(reply("x")));', ("{ additionalContext }", "{ ...event, additionalContext }"), {}),
        ("ts", 'async function main(): Promise<void> {\n  const out: Reply = { «hookSpecificOutput»: { permissionDecision: "deny" as const } };\n  console.log(JSON.stringify(out));\n}\nmain().catch(() => process.exit(0));', ("main().catch", "later(1).catch"), {}),
    ],
    "wrong-hook-event-name": denies("PreToolUse", "«PostToolUse»", "PreToolUse"),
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
    ("missing-hook-event-name", plugin("sh", "# Answers with hookSpecificOutput.\n<>"), "echo '{\"hookEventNme\": 1}' > reply", "HOOK_EVENT_NAME=Stop"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# A guess, then its twin with firm evidence.
DOUBTS = {
    "missing-hook-event-name": (
        f"{PYTHON_GUARD}print({NAMELESS_REPLY}, file=sys.stderr)\nsys.exit(2)\n",
        f"{PYTHON_GUARD}print({NAMELESS_REPLY})\n",
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    assert_guess_is_a_note(rule, *DOUBTS[rule])


def test_the_name_of_another_of_its_events_is_a_note_behind_a_test_of_its_fields():
    run = [hook_group(command='python3 "${CLAUDE_PLUGIN_ROOT}/run.py"')]
    reply = json.dumps(specific_output("PostToolUse", **CONTEXT))
    code = f'import json, sys\nevent = json.load(sys.stdin)\nif not event.get("«cwd¦tool_input»"):\n    sys.exit(0)\nprint(json.dumps({reply}))\n'
    assert_loud_only_where_lost("wrong-hook-event-name", f"{hooks_file(SessionStart=run, PostToolUse=run)}=== run.py\n{code}")


@pytest.mark.parametrize(("rule", "code"), [
    ("missing-hook-event-name", 'print(json.dumps({"hookSpecificOutput": {"additionalContext": "Tests fail"}}))'),
    ("wrong-hook-event-name", 'print(json.dumps({"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": "Tests fail"}}))'),
    ("text-around-json", 'print("Testing")\nprint(json.dumps({"systemMessage": "Tests fail"}))'),
])
def test_an_async_hook_is_read_loosely(rule, code):
    assert faults(rule, plugin("py", code, "PostToolUse"))
    assert faults(rule, plugin("py", code, "PostToolUse", asyncRewake=True))
    assert not faults(rule, plugin("py", code, "PostToolUse", **{"async": True}))


@pytest.mark.parametrize(("rule", "code"), [
    ("missing-hook-event-name", 'print(json.dumps({"hookSpecificOutput": {"permissionDecision": "deny"}}))'),
    ("text-around-json", 'print("Testing")\nprint(json.dumps({"systemMessage": "Tests fail"}, indent=2))'),
])
def test_an_async_hook_still_loses_a_refusal_or_an_object_of_several_lines(rule, code):
    assert faults(rule, plugin("py", code, **{"async": True}))


@pytest.mark.parametrize(("name", "severity", "lost"), [("PreToolUse", "warning", "all but the block"), ("After", "error", "the whole output")])
def test_another_events_name_spares_a_top_level_block(name, severity, lost):
    fields = f'"decision": "block", "reason": "No", "hookSpecificOutput": {{"hookEventName": "{name}"}}'
    assert_outcome("wrong-hook-event-name", post_hook(fields), severity, lost)
