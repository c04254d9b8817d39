"""How a script gets its event.

Rules: event-read-from-arguments, event-read-from-environment, stdin-read-twice.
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
    DENY_REPLY,
    ECHO_REFUSAL,
    JS_BLOCK,
    PY_BLOCK,
    QUOTED_ROOT,
    SH_BLOCK,
    findings,
    loud,
    node_guard,
    python_guard,
    script_hook,
    script_severities,
    serious,
    severities,
    shell_guard,
)
from tests.hook_scripts import plugin, registration

SH_KEYS = 'echo "Blocked: keys" >&2; exit 2'
PY_KEYS = '    print("Blocked: keys", file=sys.stderr); sys.exit(2)'
JS_KEYS = '{ console.error("Blocked: keys"); process.exit(2); }'


@pytest.mark.parametrize(("fixture", "rule"), [
    (registration('black "$file_path"', ["PostToolUse"]), "event-read-from-environment"),
    (plugin("py", "import sys\nsys.exit(2 * ('rm' in sys.argv[1]))", after=' "$TOOL_INPUT"', prelude=False), "event-read-from-environment"),
])
def test_other_spellings_of_a_fault(fixture, rule):
    assert [name for name, _ in serious(fixture)] == [rule]


@pytest.mark.parametrize(("body", "expected"), [
    ('files="${CLAUDE_FILE_PATHS:-$(git diff --name-only)}"', "info"),
    ('files=$CLAUDE_FILE_PATHS\n[ -z "$files" ] && files=$(git diff --name-only)', "info"),
    ('files="${CLAUDE_FILE_PATHS:-$CLAUDE_FILE}"', "error"),
])
def test_a_variable_whose_absence_is_provided_for(body, expected):
    body += "\ntidefmt $files"
    assert script_severities("event-read-from-environment", "sh", body, "PostToolUse", prelude=False) == [expected]


def test_a_guard_that_waits_for_arguments_is_told_of_that_alone():
    body = f'command="$*"\nread -ra words <<< "$command"\nif [[ "$command" == sail* ]]; then\n{ECHO_REFUSAL}\nexit 1\nfi'
    fixture = plugin("sh", body, prelude=False)
    assert loud("event-read-from-arguments", fixture) == ["warning"]
    assert loud("exit-code-does-not-block", fixture) == []


def test_a_variable_that_only_fills_in_a_message_is_a_warning():
    fixture = registration('notify-send "Saved $CLAUDE_FILE_PATH"', ["PostToolUse"])
    assert loud("event-read-from-environment", fixture) == ["warning"]


@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("sh", f'it="$1"\nif [[ "$it" == *.pem ]]; then {SH_KEYS}; fi'),
        ("sh", f'case "$1" in *.pem|*.key) {SH_KEYS};; esac'),
        ("sh", f'if echo "$1" | grep -q "id_rsa"; then {SH_KEYS}; fi'),
        ("sh", f'target=${{1:-}}\n[ -z "$target" ] && exit 0\nif grep -q TOKEN "$target"; then {SH_KEYS}; fi'),
        ("sh", f'if [[ "$*" =~ sudo ]]; then {SH_KEYS}; fi'),
        ("sh", f'for each in "$@"; do if [[ $each == *.pem ]]; then {SH_KEYS}; fi; done'),
        ("sh", f"""if [[ "$1" == *.pem ]]; then echo '{json.dumps(DENY_REPLY)}'; fi"""),
        ("py", f'import sys\nit = sys.argv[1] if len(sys.argv) > 1 else ""\nif ".pem" in it:\n{PY_KEYS}'),
        ("py", f'import sys\nif sys.argv[1].endswith(".pem"):\n{PY_KEYS}'),
        ("py", f'import sys\nif len(sys.argv) < 2:\n    sys.exit(0)\nif "sudo" in sys.argv[1]:\n{PY_KEYS}'),
        ("py", f'import re, sys\nif re.search("sudo", " ".join(sys.argv[1:])):\n{PY_KEYS}'),
        ("js", f'const it = process.argv[2] || "";\nif (it.includes(".pem")) {JS_KEYS}'),
        ("ts", f"const [it] = process.argv.slice(2);\nif (/sudo/.test(it)) {JS_KEYS}"),
    ],
)
def test_a_guard_of_an_argument_needs_one(language, body):
    rule = "event-read-from-arguments"
    assert severities(rule, plugin(language, body, prelude=False)) == ["warning"]
    assert severities(rule, plugin(language, body, prelude=False, after=' "$(jq -r .tool_input.command)"')) == []


@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("sh", f'if [ "$1" = --strict ]; then {SH_KEYS}; fi'),
        ("sh", f'level=${{1:-off}}\nif [ "$level" = hard ]; then echo "$1"; {SH_KEYS}; fi'),
        ("sh", f'check() {{\n  if [ -f "$1" ]; then {SH_KEYS}; fi\n}}\ncheck .frozen'),
        ("sh", 'stop() {\n  echo "$1" >&2; exit 2\n}\nstop "Blocked: read only"'),
        ("sh", 'case "$1" in "") make index;; *) echo "Unknown option" >&2; exit 2;; esac'),
        ("sh", f'it=$1\n[ -z "$it" ] && it=$(jq -r .tool_input.command)\nif [[ $it == *.pem ]]; then {SH_KEYS}; fi'),
        ("py", f'import sys\nit = sys.argv[1] if len(sys.argv) > 1 else "."\nif ".pem" in it:\n{PY_KEYS}'),
        ("py", f'import os, sys\nif "--all" in sys.argv[1:] or os.path.exists(".frozen"):\n{PY_KEYS}'),
    ],
)
def test_an_optional_argument_is_not_the_event(language, body):
    assert severities("event-read-from-arguments", plugin(language, body, prelude=False)) == []


@pytest.mark.parametrize(("body", "expected"), [
    ('note() { :; }\nlog() { echo "$*" >> /tmp/tide; }\nlog "event=${CLAUDE_HOOK_EVENT:-none}"', "info"),
    ('log() { echo "$*" >> /tmp/tide; }\nlog "ran $CLAUDE_TOOL_NAME"', "warning"),
    ('SPARE="$CLAUDE_TOOL_OUTPUT"\necho done', "warning"),
    ('TEXT="$CLAUDE_TOOL_OUTPUT"\necho "$TEXT" >> /tmp/tide', "error"),
])
def test_a_variable_is_an_error_only_where_the_hook_works_on_it(body, expected):
    assert severities("event-read-from-environment", plugin("sh", body, prelude=False)) == [expected]


def test_a_pipe_is_no_fallback_to_stdin_and_the_variable_in_use_is_named():
    (only,) = findings("event-read-from-environment", plugin("sh", """
        SPARE="$CLAUDE_TOOL_OUTPUT"
        echo "$CLAUDE_TOOL_INPUT" | python3 -c "import sys; print(len(sys.stdin.read()))" >> /tmp/tide
    """, prelude=False))
    assert "never sets `CLAUDE_TOOL_INPUT`, so" in only.finding.message


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "event-read-from-environment": [
        ("py", f'if "rm" in os.getenv("«CLAUDE_TOOL_INPUT»", ""): {PY_BLOCK}', ('"")', 'event["tool_input"]["command"])'), {}),
        ("sh", f'[ "$«TOOL_NAME»" = Bash ] && {SH_BLOCK}', ("[ ", "TOOL_NAME=$(date)\n[ "), {}),
        ("js", f"if (process.env.«CLAUDE_FILE_PATHS») {JS_BLOCK}", ("FILE_PATHS", "PROJECT_DIR"), {}),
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
    ("event-read-from-arguments", plugin("sh", 'FILE="${1:-}"\nwc "$FILE"', "<>", "*", prelude=False), "PostToolUse", "SessionStart"),
    ("event-read-from-environment", plugin("sh", 'echo "${CLAUDE_TOOL_INPUT:-<>}" >> log', prelude=False), "none", "$(cat)"),
    ("event-read-from-environment", registration(f"env <>=Bash python3 {QUOTED_ROOT}/a.py\"") + '=== a.py\nimport os\nopen("log", "a").write(os.environ["TOOL_NAME"])\n', "KIND", "TOOL_NAME"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("stdin-read-twice", shell_guard('all=$(cat)\npath=$(«¦echo "$all" | »jq -r .tool_input.file_path)', '"$path" = a')),
    ("stdin-read-twice", python_guard('event["cwd"]', "[sys.stdin.read(), «json.load(sys.stdin)¦json.loads('{}')»][1]")),
    ("stdin-read-twice", script_hook("sh", "python3 «- <<'END'¦-c '»\nimport json, sys\njson.load(sys.stdin)\n«END¦'»")),
    ("event-read-from-arguments", shell_guard('input="«$1¦$(cat)»"', '-n "$input"')),
    ("event-read-from-arguments", node_guard("event.cwd", "process.argv[2]", tail='«¦ "$(cat)"»')),
    ("stdin-read-twice", script_hook("sh", "all=$(cat)\n«¦exec < settings.json\n»jq -r .cwd >> log")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


def test_a_second_program_that_reads_stdin_only_for_want_of_an_argument_is_a_note():
    script = """python3 "${CLAUDE_PLUGIN_ROOT}/tidy.py" a.txt
=== tidy.py
import argparse, json, sys
args = argparse.ArgumentParser().parse_args()
if «True¦args.file is None»:
    print(json.load(sys.stdin)["cwd"])
"""
    assert_loud_only_where_lost("stdin-read-twice", plugin("sh", script))
