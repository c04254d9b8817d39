"""Replies that do not arrive as JSON on standard output.

Rules: json-on-stderr, output-not-json, redirected-hook-output, text-around-json.
"""

import json

import pytest

from tests.assertions import (
    assert_guess_is_a_note,
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_outcome,
    assert_quiet_once_replaced,
    assert_twins,
    assert_underlined_and_fixed,
)
from tests.builders import (
    BLOCK_TEMPLATE,
    DENY_JSON,
    JS_DENY,
    NAMELESS_REPLY,
    PY_DENY,
    PYTHON_GUARD,
    REMARK,
    SH_DENY,
    echo,
    faults,
    indented_hook,
    loud,
    python_guard,
    python_hook,
    script_hook,
    serious,
    severities,
)
from tests.hook_scripts import plugin

PRINT_REMARK = 'print(json.dumps({"systemMessage": "Checked"}))'


@pytest.mark.parametrize(("fixture", "rule"), [
    (plugin("sh", 'cat <<EOF\n{"decision": "block", "reason": "$why",}\nEOF'), "output-not-json"),
    (plugin("js", 'spawnSync("node", process.argv.slice(2), {stdio: "inherit"});\n=== hooks/real.js\nconsole.log({decision: "block"})', after=' "${CLAUDE_PLUGIN_ROOT}/hooks/real.js"'), "output-not-json"),
])
def test_other_spellings_of_a_fault(fixture, rule):
    assert [name for name, _ in serious(fixture)] == [rule]


@pytest.mark.parametrize(("event", "expected"), [("Stop", "info"), ("PreToolUse", "warning")])
def test_text_beside_an_approval_matters_only_where_that_skips_a_prompt(event, expected):
    body = 'print("All done")\nprint(json.dumps({"decision": "approve"}))'
    assert severities("text-around-json", plugin("py", body, event)) == [expected]


@pytest.mark.parametrize(
    ("rule", "event", "body", "expected"),
    [
        ("json-on-stderr", "Stop", echo(REMARK) + " >&2", "warning"),
        ("text-around-json", "Stop", "echo Checking\n" + echo(REMARK), "warning"),
        ("output-not-json", "Stop", 'echo "{systemMessage: done}"', "warning"),
    ],
)
def test_the_severity_follows_what_is_lost(rule, event, body, expected):
    assert loud(rule, plugin("sh", body, event, "*")) == [expected]


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "text-around-json": [
        ("py", f'«print("Checking")»\n{PY_DENY}', ('")\n', '", file=open("log", "a"))\n'), {}),
        ("sh", f"{SH_DENY}\n«echo done»", ("echo done", "x=$(echo done)"), {}),
        ("js", f'if (event.cwd.length > 9) {{ «console.log("long")»; }}\n{JS_DENY}', ("; }\n", "; process.exit(0); }\n"), {}),
    ],
    "json-on-stderr": [
        ("py", f"«{PY_DENY[:-1]}, file=sys.stderr)»", ("stderr", "stdout"), {}),
        ("sh", f"«{SH_DENY}» >&2", (">&2", "2>&1"), {}),
        ("js", f"«{JS_DENY[:-1].replace('log', 'error')}»", ("hookSpecificOutput", "debug"), {}),
    ],
    "output-not-json": [
        ("py", 'out = {"decision": "block"}\n«print(out)»', ("(out)", "(json.dumps(out))"), {}),
        ("sh", '«echo "{"decision": "block"}"»', ('"{"decision": "block"}"', """'{"decision": "block"}'"""), {}),
        ("js", '«console.log({decision: "block"})»', ("log", "error"), {}),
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
    ("redirected-hook-output", plugin("sh", '[ -f .a ] && { echo "<>" >&2; exit 2; }\nexit 0', after=" 2>/dev/null"), "The release is frozen", "usage: guard FILE"),
    ("text-around-json", plugin("py", f'<>print("Checking")\nprint(json.dumps({DENY_JSON}))'), "", 'if os.environ.get("DEBUG"): '),
    ("text-around-json", plugin("js", f'<>console.log("Checking");\nprocess.stdout.write(JSON.stringify({DENY_JSON}));'), "", "console.log = console.error;\n"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# A guess, then its twin with firm evidence.
DOUBTS = {
    "json-on-stderr": (
        f"{PYTHON_GUARD}print({NAMELESS_REPLY}, file=sys.stderr)\nsys.exit(2)\n",
        f"{PYTHON_GUARD}print({NAMELESS_REPLY}, file=sys.stderr)\n",
    ),
    "text-around-json": (
        f'{PYTHON_GUARD}if os.environ.get("A"):\n    print("Checking")\nif os.environ.get("B"):\n    {PRINT_REMARK}\n',
        f'{PYTHON_GUARD}print("Checking")\nif os.environ.get("B"):\n    {PRINT_REMARK}\n',
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    assert_guess_is_a_note(rule, *DOUBTS[rule])


# Sound plugins that resemble faulty ones.
QUIET = {
    "a hook that goes to the background": ("text-around-json", indented_hook(
        "SessionStart", """echo '{"async": true}'\nmake\necho '{"systemMessage": "Built"}'"""
    )),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("redirected-hook-output", python_guard('"rm" in str(event["tool_input"])', tail="« 2>&1¦»")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


def test_text_beside_json_is_a_note_where_all_is_shown_as_it_is():
    assert_loud_only_where_lost("text-around-json", python_hook("<>", f'print("Saved")\nprint(json.dumps({json.dumps(REMARK)}))').replace("<>", "«Stop¦PreCompact»"))


def test_text_beside_a_block_loses_it_even_where_all_is_shown():
    assert severities("text-around-json", python_hook("PreCompact", 'print("Saved")\n' + BLOCK_TEMPLATE % '"Wait"')) == ["error"]


def test_text_beside_a_reply_of_made_up_fields_is_a_note():
    reply = '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "«additionalContext¦badge»": "Tidy"}}'
    assert_loud_only_where_lost("text-around-json", plugin("sh", f"echo Checking\necho '{reply}'", "PostToolUse"))


def test_text_that_would_be_context_is_pointed_to_its_field():
    files = plugin("sh", '''echo "Three tasks are open"\necho '{"systemMessage": "Ready"}' ''', "SessionStart", "startup")
    assert_outcome("text-around-json", files, "warning", "put it in `additionalContext`")


def test_a_failure_logged_as_json_loses_nothing():
    reply = '{hookSpecificOutput: {hookEventName: "PreToolUse", «additionalContext¦error»: error.message}}'
    script = f"try {{ JSON.parse(event.tool_input.command); }} catch (error) {{ console.error(JSON.stringify({reply})); process.exit(1); }}"
    assert_loud_only_where_lost("json-on-stderr", plugin("js", script))


def test_the_body_of_a_function_that_did_not_parse_is_not_run():
    """The grammar fails on the `case` pattern. The second function makes it recover by dissolving the first."""
    library = """=== hooks/lib.sh
«echo loaded¦»
tidy() {
  if [ -z "$1" ]; then
    echo .
  fi
  case "$1" in
    *[!$' \\t\\n']*) ;;
  esac
}
# A check.
check() {
  return 0
  return 0
  return 0
  for word in $1; do
    if [ "$word" = a ] && [ "$2" = 1 ]; then
      found=0; break
    fi
  done
  true
}
"""
    deny = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "No"}}'
    hook = script_hook("sh", f""". "${{CLAUDE_PLUGIN_ROOT}}/hooks/lib.sh"\necho '{deny}'""")
    assert_loud_only_where_lost("text-around-json", hook + library)
