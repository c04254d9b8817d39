"""Matchers and `if` conditions.

Rules: dead-hook-condition, dead-matcher, ignored-matcher, unscoped-hook-name.
"""

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_marked_and_mended,
    assert_twins,
)
from tests.builders import (
    GROUP,
    RUN_GUARD,
    SECOND_MANIFEST,
    command_hook,
    findings,
    hook_group,
    hooks_file,
    hooks_file_findings,
    one_finding,
    one_handler,
    only_hook_finding,
    script_hook,
    severities,
)
from tests.fixtures import check
from tests.hook_scripts import registration


@pytest.mark.parametrize(("rule", "fixture", "marked", "said", "fixed"), [
    ("dead-matcher", one_handler("Write|edit"), "edit", "that part never matches", '"Write|Edit"'),
    ("dead-matcher", one_handler("MultiEdit"), "MultiEdit", "no longer a tool", '"Edit"'),
    ("dead-matcher", one_handler("Bash, mcp__memory"), "mcp__memory", "whole name", '"Bash|mcp__memory__.*"'),
    ("dead-matcher", one_handler("(?i)^(edit|write)$"), "(?i)^(edit|write)$", "not a valid JavaScript", '"^(Edit|Write)$"'),
    ("dead-matcher", one_handler("^write$"), "^write$", "letter case", '"^Write$"'),
    ("dead-matcher", one_handler("Edit|Write(.env)"), "Write(.env)", "name alone", None),
    ("dead-matcher", one_handler('tool == "Write"'), r"tool == \"Write\"", "name alone", None),
    ("dead-matcher", one_handler(r".*\.py$"), r".*\\.py$", "name alone", None),
    ("dead-matcher", one_handler("Bash(git push*)"), "Bash(git push*)", "permission rule", '"if": "Bash(git push*)"'),
    ("dead-matcher", one_handler("start", "SessionStart"), "start", "not a value that SessionStart sends", '"startup"'),
    ("unscoped-hook-name", one_handler("mcp__db__save"), "mcp__db", "prefix", '"mcp__plugin_demo_db__save"'),
    ("unscoped-hook-name", one_handler("reviewer", "SubagentStop"), '"reviewer"', "the agent", '"^demo:reviewer$"'),
    ("dead-hook-condition", one_handler(if_="write(*.py)"), '"write(*.py)"', "not a tool", '"Write(*.py)"'),
    ("dead-hook-condition", one_handler(if_="Write(*.a), Write(*.b)"), '"Write(*.a), Write(*.b)"', "one rule", '"if": "Write(*.b)"'),
    ("dead-hook-condition", one_handler(if_="Write(*.{a,b})"), '"Write(*.{a,b})"', "alternatives", None),
    ("dead-hook-condition", one_handler(if_="path == 'a'"), "\"path == 'a'\"", "not a permission rule", None),
])
def test_fault_is_marked_once_and_mended(rule, fixture, marked, said, fixed):
    assert_marked_and_mended(rule, fixture, marked, said, fixed)


@pytest.mark.parametrize(("matcher", "severity"), [("SlashCommand", "warning"), ("skill", "error")])
def test_a_retired_tool_makes_no_call_that_a_hook_could_miss(matcher, severity):
    assert severities("dead-matcher", registration("lint", matcher=matcher)) == [severity]


@pytest.mark.parametrize(("matcher", "advice"), [
    ("create_ticket", "`mcp__server__tool`"), ("create-ticket", "`mcp__server__tool`"), ("git push.*", "filter its arguments"),
])
def test_a_bare_tool_name_is_told_of_the_mcp_form(matcher, advice):
    hooks = {"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": "check-path"}]}]}
    assert advice in only_hook_finding("dead-matcher", hooks).message


@pytest.mark.parametrize(("event", "matcher", "severity"), [
    ("PreToolUse", "Edit|bash", "error"), ("PreToolUse", "Edit|Bash(rm *)", "error"), ("PostToolUse", "bash", "error"),
    ("PostToolUse", "Edit|bash", "warning"), ("PreToolUse", "Bash|git push", None), ("PreToolUse", "Bash|rm -rf .*", "warning"),
    ("PreToolUse", "Bash|Bash(rm *)", "info"),
])
def test_a_dead_alternative_is_an_error_only_if_a_tool_loses_its_guard(event, matcher, severity):
    found = hooks_file_findings("dead-matcher", {"hooks": {event: [{"matcher": matcher, **GROUP}]}})
    assert [each.severity for each in found] == [severity] * bool(severity)


def test_an_old_name_is_covered_in_a_plugin_that_does_not_load_yet():
    hooks = {"PreToolUse": [{"matcher": "MultiEdit", **GROUP}, {"matcher": "Edit", **GROUP}], "PermissionRequest": "ask"}
    assert [each.severity for each in hooks_file_findings("dead-matcher", {"hooks": hooks})] == ["info"]


def test_an_expression_with_or_is_one_finding():
    check("dead-matcher", """
        === hooks/hooks.json
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}], "matcher":
        "tool == Edit || tool == Write"}]}}
         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ runs every time
    """)  # fmt: skip


def test_a_dot_in_the_name_of_a_servers_tool():
    check("dead-matcher", r"""
        === hooks/hooks.json
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}], "matcher":
        "mcp__db__rows\\.get"}]}}
         ^^^^^^^^^^^^^^^^^^^ write `mcp__db__rows_get`
    """)  # fmt: skip


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("dead-matcher", hooks_file(PreToolUse=[hook_group("MultiEdit"), hook_group("<>")]), "Read", "Edit"),
    ("dead-matcher", hooks_file(PreToolUse=[hook_group("apply_patch"), hook_group("Edit", "<>")]), "lint", RUN_GUARD.replace('"', '\\"')),
    ("dead-matcher", hooks_file(PreToolUse=[hook_group("apply_patch")]) + SECOND_MANIFEST, "notes", "codex-plugin"),
    ("dead-hook-condition", hooks_file(PreToolUse=[hook_group(**{"if": "MultiEdit(*.py)"}), hook_group(**{"if": "<>(*.py)"})]), "Read", "Edit"),
    ("ignored-matcher", hooks_file(Stop=[hook_group("<>")]), "deploy", "^.+$"),
    ("unscoped-hook-name", hooks_file(SubagentStop=[hook_group("pilot"), hook_group("demo:<>")]) + "=== agents/pilot.md\n", "cook", "pilot"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("dead-matcher", command_hook("true", matcher="Edit«;¦|»Write")),
    ("dead-matcher", command_hook("true", matcher=r"Edit«\\¦»|Write")),
    ("dead-matcher", command_hook("true", matcher="«mcp_github_¦mcp__github__».*")),
    ("dead-matcher", command_hook("true", event="Notification", matcher="«permission¦a_newer_kind»")),
    ("dead-matcher", command_hook("true", event="FileChanged", matcher="«*¦».env")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


def test_an_ignored_matcher_that_the_script_repeats_is_a_note():
    fixture = script_hook("sh", '«echo /rename¦if grep -q /rename; then echo Renamed; fi»', event="UserPromptSubmit", matcher="^/rename ")
    assert_loud_only_where_lost("ignored-matcher", fixture)


@pytest.mark.parametrize("test", ["[ -d test ]", "grep -q pytest"])
def test_the_matchers_word_in_another_test_repeats_nothing(test):
    fixture = script_hook("sh", f"if {test}; then echo Run them; fi", event="UserPromptSubmit", matcher="test")
    assert severities("ignored-matcher", fixture) == ["warning"]


def test_a_hook_that_does_not_load_is_not_said_to_run_every_time():
    handler = '«"hooks": [{"type": "command", "command": "check"}]¦"type": "command", "command": "check"»'
    files = f'=== hooks/hooks.json\n{{"hooks": {{"Stop": [{{"matcher": "deploy", {handler}}}]}}}}\n'
    assert_loud_only_where_lost("ignored-matcher", files)


def test_a_pattern_may_cover_the_prefixed_name_too():
    assert_loud_only_where_lost("unscoped-hook-name", one_handler("mcp__db__.*|mcp__plugin_.*_MID__.*").replace("MID", "«cache¦db»"))


def test_a_choice_of_words_that_the_script_spells_otherwise_is_a_note():
    code = 'import re\nSTEPS = re.compile(r"^/(«tidy¦plan»|survey)\\s+(.+)")'
    files = script_hook("py", code, event="UserPromptSubmit", matcher="^/(plan|survey) ")
    assert_loud_only_where_lost("ignored-matcher", files)


def test_a_dead_value_beside_a_live_twin_loses_nothing():
    groups = [hook_group("init", "<>"), hook_group("init-only", "prepare")]
    assert_loud_only_where_lost("dead-matcher", hooks_file(Setup=groups).replace("<>", "«other¦prepare»"))


def test_a_twin_does_not_cover_a_second_value():
    groups = [hook_group("startup"), hook_group("startup resume")]
    assert severities("dead-matcher", hooks_file(SessionStart=groups)) == ["error"]


def test_an_event_given_as_a_matcher_is_told_its_place():
    (found,) = findings("dead-matcher", hooks_file(PreToolUse=[hook_group("SessionStart")]))
    assert found.finding.message.endswith("register the hook under `SessionStart`")


def test_the_advice_for_several_permission_rules_keeps_each_tool():
    assert "write `Write|Bash|Edit` and" in one_finding(one_handler("Write(**/*.md)|Bash|Edit(**/*.md)"), "dead-matcher").finding.message


def test_a_word_between_boundaries_that_the_script_tests_too():
    fixture = script_hook("sh", "if ! grep -q '«ship¦deploy»'; then exit 0; fi", event="UserPromptSubmit", matcher=r"\\bdeploy\\b")
    assert_loud_only_where_lost("ignored-matcher", fixture)


def test_the_advice_for_several_rules_keeps_each_tool():
    (found,) = findings("dead-matcher", one_handler("Bash(git push*) | mcp__my-hub__.*|git pull|Write(*.md)"))
    assert "write `Bash|mcp__my-hub__.*|Write`" in found.finding.message


@pytest.mark.parametrize(
    ("matcher", "right"), [("mcp__db_", "mcp__db_.*"), ("mcp__db__", "mcp__db__.*"), ("mcp__db", "mcp__db__.*")]
)
def test_a_prefix_of_a_servers_name_is_completed_as_a_prefix(matcher, right):
    (found,) = findings("dead-matcher", one_handler(matcher))
    assert f"write `{right}`" in found.finding.message
