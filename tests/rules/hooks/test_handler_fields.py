"""The shape of a group and the fields of a handler.

Rules: malformed-hook, hook-timeout-in-milliseconds, ignored-hook-field, unsupported-hook-type.
"""

import json

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_marked_and_mended,
    assert_outcome,
    assert_twins,
)
from tests.builders import (
    GROUP,
    HANDLER,
    RUN_GUARD,
    command_hooks,
    findings,
    hook_group,
    hooks_file,
    hooks_file_findings,
    hooks_header,
    loud,
    one_finding,
    one_handler,
    only_hook_finding,
    raw_hook,
    severities,
)
from tests.fixtures import check, diagnose, memory_tree


@pytest.mark.parametrize(("rule", "fixture", "marked", "said", "fixed"), [
    ("malformed-hook", one_handler(timeout="5"), '"5"', "whole plugin fails to load", '"timeout": 5'),
    ("malformed-hook", one_handler(event="PostToolUse", async_="true"), '"true"', "it never runs", '"async": true'),
    ("malformed-hook", one_handler(["Edit", "Write"]), "[", "not a string", '"Edit|Write"'),
    ("malformed-hook", one_handler(None), "null", "not a string", '{\n        "hooks"'),
    ("malformed-hook", one_handler(type="shell"), '"shell"', "one of command", '"type": "command"'),
    ("malformed-hook", one_handler(onFailure="deny"), '"deny"', "one of continue, block", None),
    ("ignored-hook-field", one_handler(group={"timeout": 5}), '"timeout"', "ignored on a group", '{\n            "timeout": 5'),
    ("ignored-hook-field", one_handler(timout=5), '"timout"', "write `timeout`", '"timeout": 5'),
    ("ignored-hook-field", one_handler(env={"A": "1"}), '"env"', "set the variables in the script", None),
    ("hook-timeout-in-milliseconds", one_handler(timeout=1500), "1500", "25 minutes", '"timeout": 1.5'),
])
def test_fault_is_marked_once_and_mended(rule, fixture, marked, said, fixed):
    assert_marked_and_mended(rule, fixture, marked, said, fixed)


def test_missing_levels_are_added_with_the_file_s_indentation():
    check("malformed-hook", """
        === hooks/hooks.json
        {
          "Stop": [
          ^^^^^^ none of the hooks here load
            {
              "type": "command",
              "command": "true"
            }
          ]
        }
    """, fixed={"hooks/hooks.json": '    "Stop": [\n      {\n        "hooks": [{\n          "type": "command",'})


@pytest.mark.parametrize(("key", "expected"), [("$schema", []), ("description", []), ("run", ["error"])])
def test_a_hooks_file_of_remarks_loses_no_hook(key, expected):
    assert loud("malformed-hook", f'=== hooks/hooks.json\n{{"{key}": "tides"}}\n') == expected


@pytest.mark.parametrize(("name", "expected"), [("tides", []), ("archive", ["error"])])
def test_a_folder_called_archive_is_one_unless_that_is_the_name_of_the_plugin(name, expected):
    manifest = f'=== archive/.claude-plugin/plugin.json\n{{"name": "{name}"}}\n'
    assert loud("malformed-hook", manifest + "=== archive/hooks/hooks.json\n{\"run\": \"tides\"}\n") == expected


@pytest.mark.parametrize(
    ("rule", "path", "text", "expected"),
    [
        ("malformed-hook", "hooks/hooks.json", '{"hooks": {"Stop": [{"matcher": "*", "run": "lint"}]}}', "error"),
        ("malformed-hook", "hooks/hooks.json", '{"hooks": {"PreToolUse": [{"matcher": "*"}]}}', "error"),
    ],
)
def test_a_registration_is_an_error_only_if_something_does_not_run(rule, path, text, expected):
    assert loud(rule, f"=== {path}\n{text}\n") == [expected]


@pytest.mark.parametrize(
    ("item", "unloads"),
    [
        ({"event": "PreToolUse", "command": "moor"}, False),
        ({"hooks": [{"type": "command", "command": "moor"}]}, True),
        ({"PreToolUse": [{"hooks": [{"type": "command", "command": "moor"}]}]}, True),
    ],
)
def test_a_file_that_is_a_list_unloads_the_plugin_only_if_it_may_hold_a_guard(item, unloads):
    (only,) = diagnose(memory_tree(f"=== hooks/hooks.json\n{json.dumps([item])}\n"), "malformed-hook")
    assert (only.severity, "whole plugin" in only.finding.message) == ("error", unloads)


def test_an_event_that_holds_a_plain_object_is_one_fault():
    (found,) = diagnose(memory_tree(hooks_file(Stop={"do": "save"})), "malformed-hook")
    assert "is not a list" in found.finding.message


@pytest.mark.parametrize(("handler", "severity"), [({"type": "prompt", "prompt": "Safe?"}, "warning"), ({"type": "command", "command": RUN_GUARD}, "info")])
def test_a_field_on_a_group_is_lost_only_if_a_handler_would_read_it(handler, severity):
    assert severities("ignored-hook-field", hooks_file(PostToolUse=[{"continueOnBlock": True, "hooks": [handler]}])) == [severity]


@pytest.mark.parametrize(("hooks", "unloads"), [("./more.json", True), ("", True), (5, True), (True, True), ([], True), (None, False)])
def test_hooks_that_are_no_object_unload_the_plugin(hooks, unloads):
    assert ("the whole plugin fails to load" in only_hook_finding("malformed-hook", hooks).message) == unloads


@pytest.mark.parametrize(("content", "unloads"), [
    ([GROUP], True), ([{"PreToolUse": [GROUP]}], True), ([{"PreToolUse": "check-path"}], True),
    ([HANDLER], False), ([{"hooks": []}], False), ([{"PreToolUse": []}], False), ([{"Stop": [GROUP]}], False),
    ({"PreToolUse": [GROUP], "Stop": [GROUP]}, True), ({"PreToolUse": [], "Stop": [GROUP]}, False),
    ({"hooks": {"PreToolUse": {}}}, True), ({"hooks": {"PreToolUse": None}}, False),
    ({"hooks": {"hooks": {"PreToolUse": [GROUP]}}}, True), ({"hooks": {"hooks": {"PreToolUse": []}}}, False),
])
def test_only_what_may_be_a_guard_unloads_the_plugin(content, unloads):
    (found,) = hooks_file_findings("malformed-hook", content)
    assert ("the whole plugin fails to load" in found.finding.message) == unloads


@pytest.mark.parametrize(("content", "unloads"), [
    ([[GROUP]], True), ([{"hooks": HANDLER}], True), ({"mine": [GROUP]}, True), ({"hooks": GROUP}, True),
    ({"hooks": HANDLER}, True), ({"hooks": {"stop": GROUP}}, True), ({"hooks": {"Stop": {"PreToolUse": [GROUP]}}}, True),
    ({"hooks": {}, "off": GROUP}, True), ({"hooks": {}, "off": {"PreToolUse": [HANDLER]}}, True),
    ({"hooks": {}, "a": {"b": {"c": [GROUP]}}}, True), ({"hooks": {}, "a": {"b": {"c": {"d": [GROUP]}}}}, False),
    ({"hooks": {}, "off": {"Stop": [GROUP]}}, False), ({"hooks": {}, "off": [HANDLER]}, False),
    ({"hooks": {}, "off": {"PreToolUse": []}}, False), ({"hooks": {"stop": [GROUP]}}, False),
    ({"hooks": {}, "off": {**GROUP, "Stop": [GROUP]}}, False),
    ({"hooks": {"Stop": GROUP}}, False), ({"hooks": {"hooks": [GROUP], "Stop": [GROUP]}}, False),
])
def test_a_group_or_a_guard_where_none_is_read_unloads_the_plugin(content, unloads):
    assert sum("the whole plugin fails" in each.finding.message for each in hooks_file_findings("malformed-hook", content)) == unloads


def test_a_stray_group_costs_a_settings_file_its_hooks():
    content = json.dumps({"hooks": {"Stop": [GROUP]}, "off": [GROUP], "permissions": {"allow": ["Read"]}})
    (found,) = diagnose(memory_tree(f"=== .claude/settings.json\n{content}\n"), "malformed-hook")
    assert "`off` holds hooks" in found.finding.message
    assert "none of the hooks here load" in found.finding.message


@pytest.mark.parametrize("rule", ["hook-timeout-in-milliseconds"])
@pytest.mark.parametrize(("event", "severity"), [("Stop", "warning"), ("AfterAgent", "info")])
def test_a_risk_in_a_hook_that_does_not_load_is_a_note(rule, event, severity):
    handler = {"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/a.sh", "timeout": 5000}
    assert [each.severity for each in hooks_file_findings(rule, {"hooks": {event: [{"hooks": [handler]}]}}, "=== a.sh\n")] == [severity]


@pytest.mark.parametrize(("event", "fields", "other", "severity"), [
    ("Stop", {"timeout": 5000}, 5, "warning"), ("Stop", {"timeout": 3000}, 5000, "warning"), ("Stop", {"timeout": 3000}, 60, "info"),
    ("Stop", {"timeout": 18000}, 5000, "info"), ("Stop", {"timeout": 180000}, 5, "warning"),
    ("Stop", {"timeout": 345600}, 5, None), ("Stop", {"timeout": 432000}, 5, None), ("SessionEnd", {"timeout": 5000}, 5, "info"),
    ("Stop", {"timeout": 5000, "async": True}, 5, "info"), ("Stop", {"timeout": 5000, "asyncRewake": True}, 5, "warning"),
    ("Stop", {"timeout": 5000, "async": True, "asyncRewake": False}, 5, "info"),
])
def test_a_long_timeout_warns_only_where_it_is_a_slip_that_can_hang(event, fields, other, severity):
    hooks = {event: [{"hooks": [{**HANDLER, **fields}]}], "PreCompact": [{"hooks": [{**HANDLER, "timeout": other}]}]}
    found = [each for each in hooks_file_findings("hook-timeout-in-milliseconds", {"hooks": hooks}) if f"so {fields['timeout']} " in each.finding.message]
    assert [each.severity for each in found] == [severity] * bool(severity)


def test_once_on_a_group_is_not_sent_where_it_is_ignored_too():
    group = '{"once": true, "hooks": [{"type": "command", "command": "true"}]}'
    tree = memory_tree(f'=== hooks/hooks.json\n{{"hooks": {{"SessionStart": [{group}]}}}}\n')
    [found] = diagnose(tree, "ignored-hook-field")
    assert found.finding.message.endswith("remove it")


@pytest.mark.parametrize(("event", "condition", "advice"), [
    ("PreToolUse", "Bash(ls *)", "move it"),
    ("PreToolUse", "Bash(ls *)|Bash(pwd)", "one handler for each rule"),
    ("Stop", "Bash(ls *)", "never holds on Stop"),
])
def test_a_condition_is_moved_only_if_it_can_hold(event, condition, advice):
    finding = one_finding(command_hooks(event, "lint", **{"if": condition}), "ignored-hook-field").finding
    assert advice in finding.message
    assert bool(finding.fixes) == (advice == "move it")


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("malformed-hook", hooks_file(Stop=[{"matcher": "a", "<>": "lint"}]), "command", "comment"),
    ("ignored-hook-field", hooks_file(PreToolUse=[{**hook_group("Write|Edit"), "if": "Write || <>"}]), "Edit(*.py)", "Edit"),
    ("malformed-hook", hooks_header("skills/a/SKILL.md", "[<>]"), "{event: Stop, command: lint}", "Stop, tide-check"),
    ("malformed-hook", hooks_header("skills/a/SKILL.md", "[<>.sh]") + hooks_file(Stop=[hook_group()]), "other", "guard"),
    ("ignored-hook-field", hooks_file(SessionStart=[hook_group("<>", once=True)]), "compact", "startup"),
    ("ignored-hook-field", hooks_file(Stop=[hook_group(timeout_ms=5000, **{"<>": 5})]), "rank", "timeout"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("ignored-hook-field", raw_hook('"type": "command", "command": "true"«, "once": true¦»')),
    ("malformed-hook", raw_hook('"type": "prompt", "«command¦prompt»": "Is it sound?"')),
    ("malformed-hook", raw_hook('"type": "command", "«script¦command»": "true"')),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


def test_asking_a_command_to_continue_after_a_block_loses_nothing():
    assert severities("ignored-hook-field", one_handler(continueOnBlock=True)) == ["info"]


@pytest.mark.parametrize(("rule", "event", "group", "handler", "script"), [
    ("ignored-hook-field", "PreToolUse", {"if": "Bash(git push*)"}, {}, 'case "$c" in\n  "git «pull¦push»"*) exit 2 ;;\nesac'),
    ("ignored-hook-field", "PreToolUse", {"if": "Bash(git push:*)"}, {}, '«echo¦if [[ $c ==» "git push"«¦* ]]; then exit 2; fi»'),
    ("ignored-hook-field", "PreToolUse", {}, {"matcher": "Write"}, '[ "$tool" = «Edit¦Write» ] || exit 0'),
    ("ignored-hook-field", "PreToolUse", {"if": "Bash(git push*)"}, {}, 'if «! make; then echo¦grep -q» "git push"«¦; then :»; fi'),
    ("ignored-hook-field", "PreToolUse", {"if": "Bash(git *)"}, {}, 'if «git diff --quiet¦[[ $c == "git "* ]]»; then exit 2; fi'),
    ("ignored-matcher", "UserPromptSubmit", {"matcher": "^\\s*/ship\\s+"}, {}, 'echo "$p" | grep -qE "^ */«moor¦ship» " || exit 0'),
])
def test_an_ignored_filter_that_the_script_applies_is_a_note(rule, event, group, handler, script):
    groups = [{**group, **hook_group()}]
    groups[0]["hooks"][0].update(handler)
    assert_loud_only_where_lost(rule, hooks_file(**{event: groups}) + script)


def test_a_prompt_hook_has_no_script_to_test_its_input():
    files = hooks_file(UserPromptSubmit=[{"matcher": "ship", "hooks": [{"type": "prompt", "prompt": "Is it safe?"}]}])
    assert_outcome("ignored-matcher", files, "warning", "have the hook itself test")


def test_a_groups_condition_that_is_no_rule_is_not_to_be_moved():
    files = one_handler(group={"if": "tool_input.file_path matches py"})
    assert_outcome("ignored-hook-field", files, "warning", "such as `Edit(*.py)`")


@pytest.mark.parametrize(("lost", "kept"), [
    ("[]", "{}"),
    ("[lint, format]", "false"),
    ("{PreToolUse: [{type: command, command: lint}]}", "{Stop: [{type: command, command: lint}]}"),
    ("{hooks: [{type: command, command: lint}]}", "{pre: lint}"),
    ("{off: {PreToolUse: [lint]}}", "{PreToolUse: null}"),
])
def test_bad_hooks_cost_a_project_its_agent(lost, kept):
    def losses(hooks):
        found = findings("malformed-hook", hooks_header(".claude/agents/judge.md", hooks), bare=True)
        return [each.severity for each in found if "the agent does not load" in each.finding.message]

    assert (losses(lost), losses(kept)) == (["error"], [])


def test_once_is_idle_where_a_session_only_opens():
    assert_loud_only_where_lost("ignored-hook-field", one_handler("resume|<>", "SessionStart", once=True).replace("<>", "«compact¦startup»"))


def test_a_header_cannot_hook_the_start_of_a_session():
    header = hooks_header("skills/ship/SKILL.md", "{SessionStart: [{hooks: [{type: prompt, prompt: Hello}]}]}")
    assert one_finding(header, "unsupported-hook-type").finding.message.endswith("a header's never fires")


def test_milliseconds_are_right_in_a_hook_for_gemini():
    hooks = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "node «.¦${extensionPath}»/a.js", "timeout": 5000}]}]}}'
    assert_loud_only_where_lost("hook-timeout-in-milliseconds", f"=== hooks/hooks.json\n{hooks}")


def test_a_misspelt_matcher_that_would_match_everything_is_a_note():
    fixture = '=== hooks/hooks.json\n{"hooks": {"PreToolUse": [{"matchers": "«Bash¦*»", "hooks": [{"type": "command", "command": "true"}]}]}}\n'
    assert_loud_only_where_lost("ignored-hook-field", fixture)


def test_a_command_gets_every_variable_anyway():
    fields = '"type": "command", "command": "true", «"headers": {"a": "b"}¦"allowedEnvVars": ["TOKEN"]»'
    assert_loud_only_where_lost("ignored-hook-field", raw_hook(fields))
