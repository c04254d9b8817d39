"""Messages that reach nobody.

Rules: lost-block-reason, unseen-message.
"""

import json

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_outcome,
    assert_quiet_once_replaced,
    assert_twins,
    assert_underlined_and_fixed,
)
from tests.builders import (
    BLOCK_TEMPLATE,
    FILLER,
    ON_POST,
    RISKY,
    SH_BLOCK,
    command_hooks,
    faults,
    findings,
    indented_hook,
    loud,
    only_hook_finding,
    post_hook,
    python_hook,
    script_findings,
    script_hook,
    script_severities,
    serious,
    severities,
    specific_output,
)
from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin


def reply_hook(text, **place):
    return script_hook("sh", f"jq -e .stop_hook_active >/dev/null && exit 0\necho '{text}'", **place)


@pytest.mark.parametrize(("fixture", "rule"), [
    (plugin("py", 'print(json.dumps({"reason": "Fix the lint errors"}))', "PostToolUse"), "unseen-message"),
])
def test_other_spellings_of_a_fault(fixture, rule):
    assert [name for name, _ in serious(fixture)] == [rule]


@pytest.mark.parametrize(("reason", "expected"), [('why=$(tideread) || why=""', "info"), ('why=""', "warning")])
def test_a_reason_that_is_only_sometimes_empty_is_a_note(reason, expected):
    body = f"""{reason}\njq -n --arg why "$why" '{{decision: "block", reason: $why}}'"""
    assert script_severities("lost-block-reason", "sh", body, "Stop", "") == [expected]


@pytest.mark.parametrize(("line", "expected"), [("ls tide", []), ('echo "The tide is out"', ["warning"])])
def test_computed_text_is_not_the_reason_where_stderr_can_have_one(line, expected):
    body = f'if [ -f a ]; then echo "The gate is shut" >&2; else {line}; fi\nexit 2'
    assert script_severities("lost-block-reason", "sh", body) == expected


@pytest.mark.parametrize(("flag", "expected"), [("--quiet", []), ("--exit-code", ["warning"])])
def test_quiet_git_prints_nothing(flag, expected):
    assert script_severities("lost-block-reason", "sh", f"if [ -f a ]; then git diff {flag}; exit 2; fi") == expected


@pytest.mark.parametrize(("text", "expected"), [("shouldFlood: no level", "info"), ("You should moor", "warning")])
def test_a_name_in_a_log_line_is_no_caution(text, expected):
    body = f'open("tide", "w").write("x")\nprint("{text}", file=sys.stderr)'
    assert script_severities("unseen-message", "py", body) == [expected]


@pytest.mark.parametrize(("text", "key"), [(r"\033]9;Low tide\007", "terminalSequence"), ("Low tide", "systemMessage")])
def test_a_terminal_sequence_has_its_own_field(text, key):
    (only,) = script_findings("unseen-message", "sh", f'printf "{text}"', "Stop", "")
    assert key in only.finding.message


@pytest.mark.parametrize(("matcher", "expected"), [("Bash(make:*)", []), ("Bash", ["warning"])])
def test_a_hook_that_never_fires_loses_no_message(matcher, expected):
    assert loud("unseen-message", plugin("sh", 'echo "Remember the tide table"', "PostToolUse", matcher)) == expected


@pytest.mark.parametrize(("said", "expected"), [("Tide table passed", []), ("High water is at noon", ["warning"])])
def test_the_all_clear_of_a_check_that_fails_aloud_is_a_note(said, expected):
    body = f"""
        main() {{
          if [ -f tides.csv ]; then echo "{said}"; return 0; else echo "Check failed" >&2; return 1; fi
        }}
        main
    """
    assert loud("unseen-message", plugin("sh", body)) == expected


@pytest.mark.parametrize(
    ("rule", "event", "body", "when_long"),
    [
        ("unseen-message", "PostToolUse", 'print("Run the tests")', "info"),
        ("lost-block-reason", "PreToolUse", RISKY + BLOCK_TEMPLATE % '""', "info"),
        ("lost-block-reason", "PreToolUse", RISKY + 'print(json.dumps({"decision": "block"}))', "warning"),
        ("lost-block-reason", "PreToolUse", RISKY + 'print("Blocked: no"); sys.exit(2)', "warning"),
    ],
)
def test_a_long_script_needs_plainer_evidence(rule, event, body, when_long):
    assert severities(rule, plugin("py", body, event)) == ["warning"]
    assert severities(rule, plugin("py", FILLER + body, event)) == [when_long]


@pytest.mark.parametrize(("work", "expected"), [('Bun.spawnSync(["make", "index"]);', "info"), ("", "warning")])
def test_a_program_started_by_bun_is_work_of_the_hook(work, expected):
    body = f'{work}\nconsole.log("Index rebuilt");'
    assert severities("unseen-message", plugin("ts", body, "PostToolUse")) == [expected]


def test_a_message_is_quoted_without_a_default_that_it_may_never_hold():
    body = 'const name = event.tool_input.command || "none";\nconsole.log("Remember to test " + name);'
    (only,) = findings("unseen-message", plugin("js", body, "PostToolUse"))
    assert "`Remember to test …`" in only.finding.message


def test_a_record_of_values_on_stderr_is_a_log_line():
    body = 'date > tide.txt\necho "tide: state=warning depth=3" >&2'
    assert loud("unseen-message", plugin("sh", body, "PostToolUse")) == []


@pytest.mark.parametrize(("printer", "is_lost"), [("error", False), ("log", True)])
def test_progress_lines_are_not_the_reason_where_stderr_has_one(printer, is_lost):
    assert bool(findings("lost-block-reason", plugin("js", f"""
        let failed = false;
        for (const step of JSON.parse(fs.readFileSync("steps.json", "utf8"))) {{
          try {{ require("child_process").execSync(step); console.log("step is fine"); }}
          catch {{ failed = true; console.{printer}("step failed"); }}
        }}
        process.exit(failed ? 2 : 0);
    """))) == is_lost


def test_what_a_compaction_hook_prints_is_seen():
    assert not diagnose(memory_tree(plugin("py", 'print("Keep the plan")', "PreCompact", "*")), "unseen-message")


def test_text_that_another_event_delivers_is_a_note_that_names_the_event():
    assert severities("unseen-message", plugin("sh", 'echo "Mind the tide"', "CwdChanged", "*")) == ["warning"]
    (found,) = diagnose(memory_tree(plugin("sh", 'echo "Mind the tide"', "SessionStart CwdChanged", "*")), "unseen-message")
    assert found.severity == "info"
    assert "on CwdChanged" in found.finding.message


@pytest.mark.parametrize(("job", "severity"), [("", "warning"), ('open("log", "a").write("x")', "info")])
def test_continue_with_a_reason_is_consent_from_a_stop_hook_that_has_another_job(job, severity):
    code = f'{job}\nprint(json.dumps({{"continue": True, "reason": "Tides"}}))'
    assert severities("unseen-message", plugin("py", code, "Stop", "*")) == [severity]


def test_text_for_one_event_is_not_delivered_by_another():
    code = 'if event["hook_event_name"] == "PostToolUse":\n    print("Mind the tide")'
    assert severities("unseen-message", plugin("py", code, "SessionStart PostToolUse", "*")) == ["warning"]


@pytest.mark.parametrize(("last", "shown"), [
    ("  ... and {len(items) - 5} more warnings", "Open items:"),
    ("+{len(items) - 5} more, please look", "Open items:"),
    ("Please close more of them", "Please close more"),
])
def test_a_lost_list_is_shown_by_its_first_line(last, shown):
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": 'python3 "${CLAUDE_PLUGIN_ROOT}/list.py"'}]}]}
    script = f'=== list.py\nitems = open("todo").readlines()\nif items:\n    print("Open items:")\n    if len(items) > 5:\n        print(f"{last}")\n'
    assert f"Nobody sees `{shown}" in only_hook_finding("unseen-message", hooks, script).message


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "unseen-message": [
        ("py", '«print("Run the tests", file=sys.stderr)»', ("stderr)", "stderr); sys.exit(2)"), ON_POST),
        ("sh", '«echo "Remember the tests"»', ('tests"', 'tests" >> notes'), ON_POST),
        ("js", '«console.log("Run the tests")»', ("console", "if (process.env.VERBOSE) console"), ON_POST),
    ],
    "lost-block-reason": [
        ("sh", f'''[[ $input == *"rm -rf"* ]] && {SH_BLOCK}\ncase $input in *"dd "*) {SH_BLOCK} ;; esac\n«echo "no"»; exit 2''', ('"no"', '"no" >&2'), {}),
        ("py", 'def deny(why):\n    «print(why)»\n    return 2\nsys.exit(deny("no") if event["tool_input"]["command"] else 0)', ("print(why)", "sys.stderr.write(why)"), {}),
        ("sh", '«echo "no"»\nexit 2', ("echo", "exec >&2\necho"), {}),
        ("js", '«console.log("no")»;\nprocess.exitCode = 2;', ("log", "warn"), {}),
        ("py", 'print(json.dumps({"«decision»": "block", "systemMessage": "no"}))', ("systemMessage", "reason"), {}),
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
    ("unseen-message", plugin("sh", '<>echo "The modes are in order"', "PostToolUse"), "", "chmod 644 notes.md\n"),
    ("unseen-message", plugin("sh", '[ -n "$TIDE" ] || echo "Warning: <>" >&2', "PostToolUse"), "the tide is out", "TIDE is not set"),
    ("unseen-message", plugin("sh", 'echo "<> empty" >&2', "PostToolUse"), "[tides] Reminder:", "[tides:reminder]"),
    ("unseen-message", plugin("sh", 'echo "Warning: the tide is out"<>', "PostToolUse"), "", " | tee -a tides.log"),
    ("unseen-message", post_hook('<>"reason": "Nothing to do"'), "", '"continue": True, '),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# Sound plugins that resemble faulty ones.
QUIET = {
    "a tagged log line": ("unseen-message", indented_hook("PostToolUse", 'echo "[tidy:info] nothing to do" >&2')),
    "a launcher that passes on a block": ("lost-block-reason", """
        === hooks/hooks.json
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "node ${CLAUDE_PLUGIN_ROOT}/run.js"}]}]}}
        === run.js
        const result = require("child_process").spawnSync("checker", [], {stdio: "inherit"});
        process.exit(result.status === 2 ? 2 : 0);
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("lost-block-reason", reply_hook('{"decision": "block", "«message¦reason»": "Test first"}', event="Stop", matcher="")),
    ("unseen-message", reply_hook('{«"continue": true¦"decision": "block"», "reason": "Go on"}', event="Stop", matcher="")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


@pytest.mark.parametrize(
    ("event", "printed", "ending"),
    [
        ("Stop", "Please save your notes", "for the model unless `stop_hook_active` is true"),
        ("PostToolUse", '{"feedback": "Please save"}', "`hookSpecificOutput.additionalContext` for the model"),
        ("TaskCompleted", '{"feedback": "Please save"}', "`systemMessage` for the user"),
        ("PostCompact", '{"feedback": "Please save"}', "plain text, which the user is shown"),
        ("SessionEnd", '{"feedback": "Please save"}', "write it to a file if it is needed"),
        ("PermissionRequest", '{"block": true}', '{"behavior": "deny"}` in `hookSpecificOutput`'),
    ],
)
def test_advice_names_only_what_the_event_reads(event, printed, ending):
    tree = memory_tree(f"""
=== hooks/hooks.json
{{"hooks": {{"{event}": [{{"hooks": [{{"type": "command", "command": "bash $CLAUDE_PLUGIN_ROOT/a.sh"}}]}}]}}}}
=== a.sh
echo '{printed}'
""")
    [found] = [each for each in diagnose(tree) if each.rule in ("unseen-message", "unknown-output-field")]
    assert found.finding.message.endswith(ending)


@pytest.mark.parametrize(("event", "reader"), [("PreToolUse", "Claude is shown"), ("UserPromptSubmit", "the user is shown")])
def test_a_lost_reason_names_who_would_read_it(event, reader):
    fixture = python_hook(event, 'if event["cwd"]:\n    print("Blocked: not here")\n    sys.exit(2)')
    assert_outcome("lost-block-reason", fixture, "warning", reader)


def test_a_question_that_exit_2_overrides_lacks_no_reason():
    reply = json.dumps(specific_output("PreToolUse", permissionDecision="ask", permissionDecisionReason="Sure?"))
    fixture = python_hook("PreToolUse", f"print(json.dumps({reply}))\nsys.exit(2)")
    assert [rule for rule, _ in serious(fixture)] == ["exit-overrides-decision"]


def test_a_hook_that_wakes_the_model_may_give_its_reason_on_stdout():
    code = 'print("New messages")\nsys.exit(2)'
    assert faults("lost-block-reason", plugin("py", code, "PostToolUse"))
    assert faults("lost-block-reason", plugin("py", code, "PostToolUse", **{"async": True}))
    assert not findings("lost-block-reason", plugin("py", code, "PostToolUse", asyncRewake=True))


def test_context_beside_a_block_may_be_its_reason():
    context = '«¦, "hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Tests fail"}»'
    assert_loud_only_where_lost("lost-block-reason", post_hook(f'"decision": "block"{context}'))


def test_an_async_hook_is_not_told_to_address_the_user():
    files = plugin("py", 'print("Warning: the tests fail", file=sys.stderr)', "SessionStart", "", **{"async": True})
    assert_outcome("unseen-message", files, "warning", "an async hook shows the user nothing")


@pytest.mark.parametrize("event", ["SessionStart", "UserPromptSubmit"])
@pytest.mark.parametrize(("code", "flag", "severity"), [
    ('echo "Remember to run the tests"', "async", "warning"),
    ('echo "This project uses pnpm"', "async", "warning"),
    ('touch seen\necho "WARNING: never push to main"', "async", "warning"),
    ('echo "Sync complete"', "async", "info"),
    ('echo "Coding standards: always use pnpm"', "async", "warning"),
    ('echo "Always run the tests before you say done"', "async", "warning"),
    ('git pull -q >/dev/null 2>&1\necho "Synced"\nexit 0', "async", "info"),
    ('echo "Installing dependencies, please wait"\nnpm ci >/dev/null\nexit 0', "async", "info"),
    ('echo "[sync] Fetching"\ngit pull -q >/dev/null\necho Done', "async", "info"),
    ('echo "Building the index"\nmake index >/dev/null\nexit 0', "async", "info"),
    ('echo "Warning: could not refresh the index"\nmake index >/dev/null\nexit 0', "async", "info"),
    ("""echo '{"systemMessage": "Remember to run the tests"}'""", "async", None),
    ('echo "Remember to run the tests"', "asyncRewake", None),
])
def test_plain_text_from_an_async_hook_is_lost(event, code, flag, severity):
    assert_outcome("unseen-message", plugin("sh", code, event, "", **{flag: True}), severity, "turn `async` off")


def test_a_bell_is_sent_as_a_terminal_sequence():
    (found,) = findings("unseen-message", command_hooks("Stop", "echo -e '\\a'"))
    assert "terminalSequence" in found.finding.message
