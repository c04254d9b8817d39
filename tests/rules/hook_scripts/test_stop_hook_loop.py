"""Stop hooks that never let go."""

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_quiet_once_replaced,
    assert_underlined_and_fixed,
)
from tests.builders import BLOCK_TEMPLATE, FILLER, ON_STOP, python_hook, script_severities, severities
from tests.hook_scripts import plugin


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
    assert script_severities("stop-hook-loop", "js", body, "Stop", "") == expected


@pytest.mark.parametrize(
    ("rule", "event", "body", "when_long"),
    [
        ("stop-hook-loop", "Stop", 'open("log", "a").write("x")\n' + BLOCK_TEMPLATE % '"Go on"', "info"),
    ],
)
def test_a_long_script_needs_plainer_evidence(rule, event, body, when_long):
    assert severities(rule, plugin("py", body, event)) == ["warning"]
    assert severities(rule, plugin("py", FILLER + body, event)) == [when_long]


def test_a_long_script_that_leaves_no_trace_cannot_count_its_rounds():
    assert severities("stop-hook-loop", plugin("py", FILLER + BLOCK_TEMPLATE % '"Go on"', "Stop")) == ["warning"]


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "stop-hook-loop": [
        ("py", 'print("Go on", file=sys.stderr)\n«sys.exit(2)»', ("print", 'if os.path.exists("seen"): sys.exit()\nopen("seen", "w")\nprint'), ON_STOP),
        ("sh", "npm test >&2 || «exit 2»", ("npm", """grep -q '"stop_hook_active":true' <<< "$input" && exit\nnpm"""), ON_STOP),
        ("js", 'console.log(JSON.stringify({«decision»: "block", reason: "x"}));', ("console", "if (event.stop_hook_active !== true) console"), ON_STOP),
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
    ("stop-hook-loop", plugin("sh", "<>{ echo 'Go on' >&2; exit 2; }", "Stop"), "", "npm test >&2 || "),
    ("stop-hook-loop", plugin("sh", "[ -f notes.md ] <> { echo 'Go on' >&2; exit 2; }\nexit 0", "Stop"), "&&", "||"),
    ("stop-hook-loop", plugin("sh", "command -v jq >/dev/null || exit 0\n<>{ echo 'Go on' >&2; exit 2; }", "Stop"), "", "make >&2 || "),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


def test_a_block_that_awaits_a_file_is_a_note():
    code = 'if event["cwd"] == "/":\n    sys.exit(0)\n«¦def ready(path):\n    return path.is_file()\n»' + BLOCK_TEMPLATE % '"Go on"'
    assert_loud_only_where_lost("stop-hook-loop", python_hook("Stop", code))


def test_a_test_for_the_transcript_awaits_nothing():
    code = 'import os\nif not os.path.exists(event["transcript_path"]):\n    sys.exit(0)\n' + BLOCK_TEMPLATE % '"Go on"'
    assert severities("stop-hook-loop", python_hook("Stop", code)) == ["warning"]


def test_a_script_that_remembers_its_block_is_a_note():
    code = 'NAME = "lint" in event["last_assistant_message"]\nif not NAME:\n    print(json.dumps({"decision": "block", "reason": "Run the linter"}))'
    assert_loud_only_where_lost("stop-hook-loop", python_hook("Stop", code.replace("NAME", "«linted¦already_warned»")))
