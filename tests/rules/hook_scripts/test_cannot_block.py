"""Hooks that try to block where, or in a way that, nothing is blocked.

Rules: async-hook-cannot-block, continue-false-does-not-block, event-cannot-block, guard-after-the-call,
prompt-hook-as-enforcement.
"""

import json

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_quiet_once_replaced,
    assert_twins,
    assert_underlined_and_fixed,
)
from tests.builders import (
    BLOCKS,
    CONTEXT,
    ECHO_REFUSAL,
    ON_START,
    REFUSE,
    faults,
    hook_group,
    hooks_file,
    indented_hook,
    loud,
    python_hook,
    script_findings,
    serious,
    severities,
    shell_guard,
    specific_output,
)
from tests.hook_scripts import plugin


@pytest.mark.parametrize("language", BLOCKS)
def test_async_cannot_block_but_may_log(language):
    assert serious(plugin(language, BLOCKS[language], **{"async": True})) == [("async-hook-cannot-block", "error")]
    assert not serious(plugin(language, "", **{"async": True}))


def test_an_async_script_that_is_also_awaited_keeps_its_block():
    handler = {"type": "command", "command": 'bash "${CLAUDE_PLUGIN_ROOT}/guard.sh"'}
    events = {"PreToolUse": [{"hooks": [handler]}], "UserPromptSubmit": [{"hooks": [{**handler, "async": True}]}]}
    fixture = f"=== hooks/hooks.json\n{json.dumps({'hooks': events})}\n=== guard.sh\n{ECHO_REFUSAL}\nexit 2\n"
    assert loud("async-hook-cannot-block", fixture) == ["warning"]


@pytest.mark.parametrize(("test", "expected"), [
    ('os.environ.get("TIDE_GATE", "") == "1"', "warning"),
    ('os.environ.get("TIDE_OFF") != "1"', "error"),
    ('not os.environ.get("TIDE_OFF")', "error"),
    ('os.environ.get("TIDE_MODE", "block") == "block"', "error"),
])
def test_an_async_block_is_a_warning_if_it_must_be_turned_on(test, expected):
    body = f'if {test} and "rm" in event["tool_input"]["command"]:\n    {REFUSE}'
    assert severities("async-hook-cannot-block", plugin("py", body, **{"async": True})) == [expected]


@pytest.mark.parametrize(("body", "expected"), [
    (f'if path.endswith(".lock"):\n    {REFUSE}', ["warning"]),
    (f'if "TODO" in open(path).read():\n    {REFUSE}', []),
    (f'if path.endswith(".toml"):\n    try:\n        import toml\n    except ImportError:\n        {REFUSE}', []),
])
def test_only_a_verdict_on_the_call_itself_comes_too_late(body, expected):
    fixture = plugin("py", f'path = event["tool_input"]["file_path"]\n{body}', "PostToolUse", "Write")
    assert severities("guard-after-the-call", fixture) == expected


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "continue-false-does-not-block": [
        ("py", 'print(json.dumps({"«continue»": False}))', ("}))", "})); sys.exit(2)"), {}),
        ("sh", """echo '{"«continue»": false}'""", ("false", "true"), {}),
        ("js", "console.log(JSON.stringify({«continue»: false}));", ("false", 'false, decision: "block"'), {}),
    ],
    "event-cannot-block": [
        ("py", "«sys.exit(2)»", ("2", "0"), ON_START), ("sh", "«exit 2»", ("2", "1"), ON_START), ("js", "«process.exit(2)»", ("2", "0"), ON_START),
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
    ("event-cannot-block", plugin("sh", "[ -f .env ] && exit 0\necho '<>' >&2\nexit 2", "SessionStart", "*"), "Blocked: no settings", "Copy the settings first"),
    ("async-hook-cannot-block", plugin("sh", '[ -f .a ] && { echo "<>" >&2; exit 2; }\nexit 0', **{"async": True}), "The release is frozen", "usage: guard FILE"),
    (
        "event-cannot-block",
        python_hook("SessionStart", 'print("<>", file=sys.stderr)\nsys.exit(2)'),
        "Work on a branch",
        "Two themes clash. Disable one of them.",
    ),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# Sound plugins that resemble faulty ones.
QUIET = {
    "a missing tool at the start": ("event-cannot-block", indented_hook(
        "SessionStart", 'if [ ! -f tool.sh ]; then echo "Missing tool.sh" >&2; exit 2; fi'
    )),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    (
        "guard-after-the-call",
        shell_guard("path=$(jq -r .«tool_input.file_path¦tool_response.type»)", '"$path" = a', event="PostToolUse").replace(
            "Not allowed", "Blocked"
        ),
    ),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


def test_context_from_a_background_stop_hook_is_no_block():
    replies = json.dumps({"decision": "block", "reason": "Go on"}), json.dumps(specific_output("Stop", **CONTEXT))
    hooks = hooks_file(Stop=[hook_group(**{"async": True})])
    assert_loud_only_where_lost("async-hook-cannot-block", hooks + "echo '«{}¦{}»'\n".format(*replies))


def test_a_search_of_the_whole_event_may_be_meant_for_the_result():
    body = 'text=$(cat«| grep -o \'"command":"[^"]*"\'¦»)\nif echo "$text" | grep -q secret; then echo "Blocked" >&2; exit 2; fi'
    assert_loud_only_where_lost("guard-after-the-call", plugin("sh", body, "PostToolUse", prelude=False))


def test_a_script_that_tells_events_apart_may_block_only_where_it_is_awaited():
    files = hooks_file(PreToolUse=[hook_group(**{"async": True})], OTHER=[hook_group()])
    script = 'event=$(jq -r .hook_event_name)\nif decide "$event"; then echo Blocked >&2; exit 2; fi'
    assert_loud_only_where_lost("async-hook-cannot-block", files.replace("OTHER", "«SessionStart¦Stop»") + script)


@pytest.mark.parametrize(("words", "is_a_message"), [("The call was logged", True), ("Blocked", False)])
def test_exit_2_that_only_carries_words_is_told_how_to_show_them(words, is_a_message):
    [found] = script_findings("event-cannot-block", "sh", f'echo "{words}" >&2; exit 2', "StopFailure")
    assert ("only a message" in found.finding.message) == is_a_message


@pytest.mark.parametrize(("ending", "is_found"), [('raise ValueError("Odd")', False), ("sys.exit(2)", True)])
def test_an_uncaught_exception_is_no_block_to_wait_for(ending, is_found):
    files = plugin("py", f'if event["name"] == "main":\n    {ending}', "WorktreeCreate", "", **{"async": True})
    assert bool(severities("async-hook-cannot-block", files)) == is_found
