"""Quotes, variables and shell syntax in a hook's command.

Rules: bash-syntax-in-sh, shell-syntax-in-exec-form, unclosed-hook-quote, unexpanded-hook-variable, unquoted-hook-path.
"""

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_marked_and_mended,
    assert_twins,
)
from tests.builders import GUARD_PATH, GUARD_SCRIPT, command_hook, hooks_file_findings, one_handler, raw_hook
from tests.hook_scripts import registration


@pytest.mark.parametrize(("rule", "fixture", "marked", "said", "fixed"), [
    ("unexpanded-hook-variable", one_handler(command='sh "$PLUGIN_DIR/hooks/guard.sh"'), r"\"$PLUGIN_DIR/hooks/guard.sh\"", "not a variable", GUARD_PATH),
    ("unexpanded-hook-variable", one_handler(command="notify ${user_config.url}"), "${user_config.url}", "OPTION_URL", None),
    ("unquoted-hook-path", one_handler(command=f"echo é😀; ls {GUARD_PATH}*"), "${CLAUDE_PLUGIN_ROOT}", "split", r"\"${CLAUDE_PLUGIN_ROOT}\"/hooks/guard*"),
    ("shell-syntax-in-exec-form", one_handler(command="python3", args=[f'"{GUARD_PATH}.py"']), f'"\\"{GUARD_PATH}.py\\""', "quotes", f' "{GUARD_PATH}.py"'),
    ("bash-syntax-in-sh", one_handler(command="jq . <<< 'a'", shell="bash"), "<<<", "bash syntax", "bash -c"),
    ("bash-syntax-in-sh", one_handler(command='"${CLAUDE_PLUGIN_ROOT}/hooks/bash.sh"'), "[[", "bash syntax", "bash.sh"),
])
def test_fault_is_marked_once_and_mended(rule, fixture, marked, said, fixed):
    assert_marked_and_mended(rule, fixture, marked, said, fixed)


@pytest.mark.parametrize("rule", ["unquoted-hook-path"])
@pytest.mark.parametrize(("event", "severity"), [("Stop", "warning"), ("AfterAgent", "info")])
def test_a_risk_in_a_hook_that_does_not_load_is_a_note(rule, event, severity):
    handler = {"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/a.sh", "timeout": 5000}
    assert [each.severity for each in hooks_file_findings(rule, {"hooks": {event: [{"hooks": [handler]}]}}, "=== a.sh\n")] == [severity]


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("unquoted-hook-path", registration("<> ${CLAUDE_PLUGIN_ROOT:=.}"), "lint", ":"),
    ("unexpanded-hook-variable", registration('[ -n "$<>" ] && sh "$PLUGIN_ROOT/guard.sh"') + GUARD_SCRIPT, "CI", "PLUGIN_ROOT"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("unexpanded-hook-variable", command_hook("«prettier --write {{file_path}}¦docker ps --format {{.ID}}»")),
    ("unexpanded-hook-variable", raw_hook('"type": "http", "url": "http://x", "headers": {"A": "«$TOKEN¦none»"}')),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


def test_settings_for_a_windows_machine_may_use_bash():
    handler = '{"type": "command", "command": "[[ $PWD == C:/Users/a/* ]] && node <>/tides.js"}'
    settings = f'=== .claude/settings.json\n{{"hooks": {{"Stop": [{{"hooks": [{handler}]}}]}}}}'
    assert_loud_only_with_evidence("bash-syntax-in-sh", settings, "/Users/ops7", "C:/Users/ops7")


@pytest.mark.parametrize("line", ['":" //; exec node "$0" "$@"', 'exec node "$0" "$@"', '"exec" node "$0"', 'exec npx tsx "$0"', 'exec "$NODE" "$0"'])
def test_a_script_that_hands_itself_to_another_program_is_not_shell_below_that(line):
    script = f"=== run (executable)\n#!/bin/sh\n«exec 9< \"$0\"¦{line}»\nfunction tidy() {{}}\n"
    assert_loud_only_where_lost("bash-syntax-in-sh", command_hook('"${CLAUDE_PLUGIN_ROOT}/run"') + script)
