"""Exit codes that do not do what the script means.

Rules: exit-code-does-not-block, discarded-exit-code, exit-overrides-decision.
"""

import pytest

from tests.assertions import (
    assert_fault_and_lookalike,
    assert_guess_is_a_note,
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_quiet_once_replaced,
    assert_twins,
    assert_underlined_and_fixed,
)
from tests.builders import (
    BLOCKS,
    DENIALS,
    ECHO_REFUSAL,
    FILLER,
    JS_DENY,
    PY_BLOCK,
    PYTHON_GUARD,
    RISKY,
    SH_BLOCK,
    faults,
    findings,
    indented_hook,
    loud,
    python_guard,
    python_hook,
    script_findings,
    script_hook,
    script_severities,
    serious,
    severities,
)
from tests.fixtures import check, diagnose, memory_tree
from tests.hook_scripts import plugin, registration

REFUSE_AND_EXIT = 'print("Blocked: no", file=sys.stderr); sys.exit'
STOP_HOOK = """=== hooks/hooks.json
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "bash \\"${CLAUDE_PLUGIN_ROOT}/hooks/gate.sh\\""}]}]}}
=== hooks/gate.sh
if ! npm test; then
  echo "<>" >&2
  exit 1
fi
"""


def test_on_failure_makes_exit_1_block():
    assert not serious(plugin("sh", "echo Blocked >&2; exit 1", onFailure="block"))


@pytest.mark.parametrize("language", BLOCKS)
@pytest.mark.parametrize("after", [" || true", " | tee log", "; echo", " &"])
def test_what_follows_the_command_can_discard_its_exit(language, after):
    assert ("discarded-exit-code", "error") in serious(plugin(language, BLOCKS[language], after=after))


@pytest.mark.parametrize("after", [" || exit $?", " && true", "; exit $?"])
def test_an_exit_that_is_passed_on_is_fine(after):
    assert not serious(plugin("py", BLOCKS["py"], after=after))


def test_or_true_is_fine_after_a_json_deny_or_a_formatter():
    assert not serious(plugin("py", 'print(json.dumps({"decision": "block", "reason": "no"})); sys.exit(2)', after=" || true"))
    assert not serious(registration("npx prettier --write . || true", ["PostToolUse"]))


def test_a_wrapper_and_an_import_are_followed():
    check("exit-code-does-not-block", plugin("sh", """
        here="$(cd "$(dirname "$0")" && pwd)"
        exec "${PYTHON:-python3}" "$here/$1.py"
        === hooks/push.py
        from lib.reply import Reply
        Reply("Blocked").send()
        === lib/reply.py
        import sys
        class Reply:
            def __init__(self, why):
                self.why = why
            def send(self):
                print(self.why, file=sys.stderr)
                sys.exit(1)
                ^^^^^^^^^^^ error: Exit 1 does not block, so the tool call goes ahead
    """, after=" push", prelude=False), fixed={"lib/reply.py": "sys.exit(2)"})


@pytest.mark.parametrize(("test", "is_reported"), [("[ -f a ] &&", False), ("", True)])
def test_exit_1_beside_a_decision_that_can_work(test, is_reported):
    body = f"""
        {test} echo '{{"systemMessage": "Low tide"}}'
        echo '{{"decision": "block", "reason": "Blocked at low tide"}}'
        exit 1
    """
    assert bool(script_findings("exit-code-does-not-block", "sh", body)) == is_reported


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('[ -f tide.toml ] || { echo "This is no tide project"; exit 1; }\ntidefmt', "info"),
        ('tidecheck >&2 || { echo "The tide is wrong"; exit 1; }', "warning"),
    ],
)
def test_giving_up_before_the_work_is_no_verdict(body, expected):
    assert script_severities("exit-code-does-not-block", "sh", body, "Stop", "") == [expected]


@pytest.mark.parametrize(("test", "expected"), [("not command", "info"), ('"tide" not in command', "warning")])
def test_an_empty_field_is_no_verdict(test, expected):
    body = f'command = event["tool_input"].get("command")\nif {test}:\n    sys.exit("So geht es nicht")'
    assert script_severities("exit-code-does-not-block", "py", body) == [expected]


def test_a_flag_that_is_false_is_no_empty_field():
    body = 'if event["stop_hook_active"]:\n    sys.exit(0)\nsys.exit("Moor first")'
    assert script_severities("exit-code-does-not-block", "py", body, "Stop", "") == ["warning"]


def test_finding_nothing_to_check_is_no_verdict():
    body = """
        [ -d tides ] || { echo "No tide.csv files found" >&2; exit 1; }
        grep -q noon tides/today.csv || { echo "The table lacks noon" >&2; exit 1; }
    """
    assert loud("exit-code-does-not-block", plugin("sh", body, "PostToolUse", prelude=False)) == ["warning"]


@pytest.mark.parametrize(
    ("rule", "event", "body", "when_long"),
    [
        ("exit-code-does-not-block", "PreToolUse", RISKY + 'raise ValueError("Blocked: no")', "info"),
        (
            "exit-code-does-not-block",
            "PreToolUse",
            f'{RISKY}{REFUSE_AND_EXIT}(1)\nif "dd" in event["tool_input"]["command"]:\n    {REFUSE_AND_EXIT}(2)',
            "info",
        ),
    ],
)
def test_a_long_script_needs_plainer_evidence(rule, event, body, when_long):
    assert severities(rule, plugin("py", body, event)) == ["warning"]
    assert severities(rule, plugin("py", FILLER + body, event)) == [when_long]


def test_a_discarded_exit_1_is_not_blamed_for_a_later_exit_2():
    body = 'WORD=$(if [ -z "$input" ]; then exit 1; fi; echo ok) || BAD=1\n'
    body += 'if [ "$BAD" = 1 ]; then echo "Blocked: no" >&2; exit 2; fi'
    (only,) = findings("discarded-exit-code", plugin("sh", body, after=" || true"))
    assert only.finding.message.startswith("`|| true`")


@pytest.mark.parametrize(
    ("rule", "event", "body", "expected"),
    [
        ("exit-code-does-not-block", "Stop", f"[ -f a ] && exit 2\n{ECHO_REFUSAL}\nexit 1", "warning"),
    ],
)
def test_the_severity_follows_what_is_lost(rule, event, body, expected):
    assert loud(rule, plugin("sh", body, event, "*")) == [expected]


@pytest.mark.parametrize(("after", "severity"), [("echo $input >> log", "warning"), ("order=$?\necho $order >> log", "info")])
def test_an_exit_code_that_the_script_keeps_is_a_value(after, severity):
    code = f"python3 -c 'import sys; sys.exit(2)'\n{after}"
    assert severities("discarded-exit-code", plugin("sh", code)) == [severity]


@pytest.mark.parametrize(("words", "severity"), [("The tree is dirty", "warning"), ("No tides detected", "info")])
def test_a_search_that_comes_up_empty_does_not_mean_to_block(words, severity):
    code = f'if [ -f tides ]; then exit 0; fi\necho "{words}"\nexit 1'
    assert severities("exit-code-does-not-block", plugin("sh", code, prelude=False)) == [severity]


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "exit-code-does-not-block": [
        ("py", 'def main():\n    print("Blocked", file=sys.stderr)\n    return «1»\nsys.exit(main())', ("Blocked", "git is not installed"), {}),
        ("py", 'if "rm" in event["tool_input"]["command"]:\n    «sys.exit("Blocked: rm")»', ('"Blocked: rm"', "2"), {}),
        ("sh", 'deny() { echo "$1" >&2; «exit 1»; }\n[[ $input == *rm* ]] && deny "Not allowed"\nexit 0', ("Not allowed", "jq is required"), {}),
        ("js", 'console.error("Denied");\n«process.exit(1)»;', ("console", f"{JS_DENY}\nconsole"), {}),
    ],
    "discarded-exit-code": [
        ("py", f"try:\n    {PY_BLOCK}\n«except»:\n    pass", ("except", "except Exception"), {}),
        ("sh", f'check() {SH_BLOCK}\necho "$input" | «while read -r line; do check; done»\nexit 0', ("exit 0", "exit $?"), {}),
        ("js", "process.exitCode = 2;\n«process.exit(0)»;", ("exit(0)", "exit()"), {}),
    ],
    "exit-overrides-decision": [
        (language, f"{DENIALS[language].replace('deny', 'ask')}\n«{exit}»", ("ask", "deny"), {})
        for language, exit in (("py", "sys.exit(2)"), ("sh", "exit 2"), ("js", "process.exit(2)"))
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
    ("exit-code-does-not-block", plugin("sh", "prettier -w . >/dev/null || { echo '<>' >&2; exit 1; }", "PostToolUse"), "Rejected", "Prettier choked"),
    ("exit-code-does-not-block", plugin("py", 'try:\n    if not event["cwd"]:\n        raise ValueError("empty")\nexcept Exception as e:\n    print(f"<>: {e}", file=sys.stderr)\n    sys.exit(1)'), "Blocked", "Error"),
    ("discarded-exit-code", plugin("sh", '[ -f .a ] && { echo "<>" >&2; exit 2; }\nexit 0', after=" || true"), "The release is frozen", "usage: guard FILE"),
    ("exit-code-does-not-block", plugin("sh", '[ -f .a ] && { echo "Too old" >&2; exit 1; }\n<>\nexit 0'), "", 'echo "$input" | jq -r .cwd >> log'),
    ("discarded-exit-code", plugin("py", 'try:\n    open("a").read()\nexcept OSError:\n    print("<>", file=sys.stderr)\n    sys.exit(2)', after=" || true"), "Blocked for now", "Gave up"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# A guess, then its twin with firm evidence.
DOUBTS = {
    "exit-code-does-not-block": (
        f'{PYTHON_GUARD}if len(sys.stdin.read()) > 9000:\n    sys.exit("The payload is too long")\n',
        f'{PYTHON_GUARD}if "--force" in sys.stdin.read():\n    sys.exit("Blocked: no force pushes")\n',
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    assert_guess_is_a_note(rule, *DOUBTS[rule])


# Sound plugins that resemble faulty ones.
QUIET = {
    "unreadable input": ("exit-code-does-not-block", indented_hook(
        "PreToolUse", 'line=$(jq -e -r .tool_input.command) || exit 1\n[ "$line" = make ] && touch ran\nexit 0'
    )),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is the fault, and the second its lookalike.
PLAIN_FAULTS = {
    "exit-code-does-not-block": [(STOP_HOOK, "Tests fail. Fix them before you stop.", "npm is not installed")],
}


@pytest.mark.parametrize(("rule", "fixture", "fault", "lookalike"), [(rule, *each) for rule in PLAIN_FAULTS for each in PLAIN_FAULTS[rule]])
def test_a_plain_fault_warns_and_its_lookalike_does_not(rule, fixture, fault, lookalike):
    assert_fault_and_lookalike(rule, fixture, fault, lookalike)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("discarded-exit-code", python_guard('event["cwd"]', tail="« || true¦»")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


@pytest.mark.parametrize(
    ("comment", "said", "expected"),
    [
        ("Exit 1 is a warning.", "Tests are stale", "info"),
        ("This hook never blocks.", "Tests are stale", "info"),
        ("Warn-only.", "Tests are stale", "info"),
        ("Gibt exit 1 zurück, nie exit 2.", "Tests are stale", "info"),
        ("Exit 1 stops the call.", "Tests are stale", "warning"),
        ("Never blocks on a clean tree.", "Tests are stale", "warning"),
        ("Exit 1 is a warning.", "Blocked: tests are stale", "error"),
    ],
)
def test_a_script_that_says_it_only_warns_draws_a_note(comment, said, expected):
    tree = memory_tree(f"""
=== hooks/hooks.json
{{"hooks": {{"PreToolUse": [{{"hooks": [{{"type": "command", "command": "bash $CLAUDE_PLUGIN_ROOT/a.sh"}}]}}]}}}}
=== a.sh
# {comment}
if [ -f .stale ]; then echo "{said}" >&2; exit 1; fi
""")
    assert [each.severity for each in diagnose(tree, "exit-code-does-not-block")] == [expected]


@pytest.mark.parametrize("code", [
    f'«¦{FILLER}»print("The tide is out", file=sys.stderr)\nsys.exit(1)',
    'print(«"The tide is out"¦f"[tides] {trouble()}"», file=sys.stderr)\nsys.exit(1)',
])
def test_an_exit_without_a_word_of_blocking_needs_a_short_script_and_its_own_words(code):
    assert_loud_only_where_lost("exit-code-does-not-block", python_hook("Stop", code))


def test_a_silent_exit_after_a_test_of_the_event_needs_a_short_script():
    assert_loud_only_where_lost("exit-code-does-not-block", python_hook("PreToolUse", f"«¦{FILLER}»{RISKY}sys.exit(1)"))


@pytest.mark.parametrize("code", [
    'if ! OUT=$(npm test 2>&1); then echo "$OUT" >&2; exit 1; fi',
    'if [ "$(git branch --show-current)" = main ]; then echo "[Make a branch first]" >&2; exit 1; fi',
    '. "$(dirname "$0")/lib.sh"\n[ -f PLAN.md ] || die "Write the plan first"\n=== hooks/lib.sh\ndie() { echo "$1" >&2; exit 1; }',
])
def test_a_failed_check_or_a_helper_that_speaks_for_the_hook_is_a_warning(code):
    assert severities("exit-code-does-not-block", script_hook("sh", code, event="Stop")) == ["warning"]


def test_a_launcher_that_gives_up_is_no_verdict():
    body = 'if [ -f .stale ]; then echo "The tide is out" >&2; exit 1; fi\n«exit 0¦exec python3 "$@"»\n=== hooks/note.py\nprint()'
    files = plugin("sh", body, after=' "${CLAUDE_PLUGIN_ROOT}/hooks/note.py"', prelude=False)
    assert_loud_only_where_lost("exit-code-does-not-block", files)


def test_errexit_spares_a_here_document_that_is_tested():
    script = """set -e\npython3 - "$input" <<'PY'<>\nimport sys\nif "rm" in sys.argv[1]:\n    print("Denied", file=sys.stderr)\n    sys.exit(1)\nPY\nexit 0"""
    assert_fault_and_lookalike("exit-code-does-not-block", plugin("sh", script), "", " || exit 2")


def test_a_failed_health_check_is_no_verdict():
    assert_loud_only_where_lost("exit-code-does-not-block", plugin("sh", '[ -f up ] || { echo "«Blocked¦The health check is slow»" >&2; exit 1; }'))


def test_the_name_of_the_script_is_no_word_of_refusal():
    script = f'[ -f up ] || {{ echo "«Blocked by¦Error in» block-push.sh" >&2; exit 1; }}\n[ -f shut ] && {SH_BLOCK}\nexit 0'
    assert_loud_only_where_lost("exit-code-does-not-block", plugin("sh", script).replace("guard.sh", "block-push.sh"))
