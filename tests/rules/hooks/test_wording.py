"""A finding names the true loss, advice that fits, and the line that a reader would look for."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree


def only_finding(rule, hooks, files=""):
    (found,) = diagnose(memory_tree(f"=== hooks/hooks.json\n{json.dumps({'hooks': hooks})}\n{files}"), rule, ("claude-code",))
    return found.finding


@pytest.mark.parametrize(("hooks", "unloads"), [("./more.json", True), ("", True), (5, True), (True, True), ([], True), (None, False)])
def test_hooks_that_are_no_object_unload_the_plugin(hooks, unloads):
    assert ("the whole plugin fails to load" in only_finding("malformed-hook", hooks).message) == unloads


@pytest.mark.parametrize(("matcher", "advice"), [
    ("create_ticket", "`mcp__server__tool`"), ("create-ticket", "`mcp__server__tool`"), ("git push.*", "filter its arguments"),
])
def test_a_bare_tool_name_is_told_of_the_mcp_form(matcher, advice):
    hooks = {"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": "check-path"}]}]}
    assert advice in only_finding("dead-matcher", hooks).message


@pytest.mark.parametrize(("last", "shown"), [
    ("  ... and {len(items) - 5} more warnings", "Open items:"),
    ("+{len(items) - 5} more, please look", "Open items:"),
    ("Please close more of them", "Please close more"),
])
def test_a_lost_list_is_shown_by_its_first_line(last, shown):
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": 'python3 "${CLAUDE_PLUGIN_ROOT}/list.py"'}]}]}
    script = f'=== list.py\nitems = open("todo").readlines()\nif items:\n    print("Open items:")\n    if len(items) > 5:\n        print(f"{last}")\n'
    assert f"Nobody sees `{shown}" in only_finding("unseen-message", hooks, script).message


HANDLER = {"type": "command", "command": "check-path"}
GROUP = {"hooks": [HANDLER]}


def findings(rule, content, files=""):
    return diagnose(memory_tree(f"=== hooks/hooks.json\n{json.dumps(content)}\n{files}"), rule)


@pytest.mark.parametrize(("content", "unloads"), [
    ([GROUP], True), ([{"PreToolUse": [GROUP]}], True), ([{"PreToolUse": "check-path"}], True),
    ([HANDLER], False), ([{"hooks": []}], False), ([{"PreToolUse": []}], False), ([{"Stop": [GROUP]}], False),
    ({"PreToolUse": [GROUP], "Stop": [GROUP]}, True), ({"PreToolUse": [], "Stop": [GROUP]}, False),
    ({"hooks": {"PreToolUse": {}}}, True), ({"hooks": {"PreToolUse": None}}, False),
    ({"hooks": {"hooks": {"PreToolUse": [GROUP]}}}, True), ({"hooks": {"hooks": {"PreToolUse": []}}}, False),
])
def test_only_what_may_be_a_guard_unloads_the_plugin(content, unloads):
    (found,) = findings("malformed-hook", content)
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
    assert sum("the whole plugin fails" in each.finding.message for each in findings("malformed-hook", content)) == unloads


def test_a_stray_group_costs_a_settings_file_its_hooks():
    content = json.dumps({"hooks": {"Stop": [GROUP]}, "off": [GROUP], "permissions": {"allow": ["Read"]}})
    (found,) = diagnose(memory_tree(f"=== .claude/settings.json\n{content}\n"), "malformed-hook")
    assert "`off` holds hooks" in found.finding.message
    assert "none of the hooks here load" in found.finding.message


@pytest.mark.parametrize("rule", ["unquoted-hook-path", "hook-timeout-in-milliseconds"])
@pytest.mark.parametrize(("event", "severity"), [("Stop", "warning"), ("AfterAgent", "info")])
def test_a_risk_in_a_hook_that_does_not_load_is_a_note(rule, event, severity):
    handler = {"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/a.sh", "timeout": 5000}
    assert [each.severity for each in findings(rule, {"hooks": {event: [{"hooks": [handler]}]}}, "=== a.sh\n")] == [severity]


@pytest.mark.parametrize(("event", "severity"), [("Stop", "warning"), ("AfterAgent", "info")])
def test_a_relative_path_in_a_project_hook_that_does_not_load_is_a_note(event, severity):
    content = json.dumps({"hooks": {event: [{"hooks": [{"type": "command", "command": "sh .claude/a.sh"}]}]}})
    (found,) = diagnose(memory_tree(f"=== .claude/settings.json\n{content}\n=== .claude/a.sh\n"), "relative-hook-path")
    assert found.severity == severity


def test_a_hooks_file_that_works_from_one_of_two_roots_is_a_note():
    handler = {"type": "command", "command": 'sh "${CLAUDE_PLUGIN_ROOT}/inner/a.sh"'}
    fixture = (
        '=== .claude-plugin/plugin.json\n{"name": "demo", "hooks": "./inner/hooks/hooks.json"}\n'
        '=== inner/.claude-plugin/plugin.json\n{"name": "demo"}\n=== inner/a.sh\n'
        f"=== inner/hooks/hooks.json\n{json.dumps({'hooks': {'Stop': [{'hooks': [handler]}]}})}\n"
    )
    (found,) = diagnose(memory_tree(fixture), "missing-hook-script")
    assert found.severity == "info"
    assert "if the plugin is installed from `inner/`" in found.finding.message


@pytest.mark.parametrize(("content", "movable"), [({"hooks": {"Stop": [GROUP]}}, True), ({"Stop": [GROUP]}, False)])
def test_a_misplaced_file_is_moved_only_if_it_would_then_load(content, movable):
    (found,) = diagnose(memory_tree(f"=== hooks.json\n{json.dumps(content)}\n"), "misplaced-hooks-file")
    assert (bool(found.finding.fixes), "inside" in found.finding.message) == (movable, not movable)


@pytest.mark.parametrize(("event", "matcher", "severity"), [
    ("PreToolUse", "Edit|bash", "error"), ("PreToolUse", "Edit|Bash(rm *)", "error"), ("PostToolUse", "bash", "error"),
    ("PostToolUse", "Edit|bash", "warning"), ("PreToolUse", "Bash|git push", None), ("PreToolUse", "Bash|rm -rf .*", "warning"),
    ("PreToolUse", "Bash|Bash(rm *)", "info"),
])
def test_a_dead_alternative_is_an_error_only_if_a_tool_loses_its_guard(event, matcher, severity):
    found = findings("dead-matcher", {"hooks": {event: [{"matcher": matcher, **GROUP}]}})
    assert [each.severity for each in found] == [severity] * bool(severity)


def test_an_old_name_is_covered_in_a_plugin_that_does_not_load_yet():
    hooks = {"PreToolUse": [{"matcher": "MultiEdit", **GROUP}, {"matcher": "Edit", **GROUP}], "PermissionRequest": "ask"}
    assert [each.severity for each in findings("dead-matcher", {"hooks": hooks})] == ["info"]


@pytest.mark.parametrize(("event", "fields", "other", "severity"), [
    ("Stop", {"timeout": 5000}, 5, "warning"), ("Stop", {"timeout": 3000}, 5000, "warning"), ("Stop", {"timeout": 3000}, 60, "info"),
    ("Stop", {"timeout": 18000}, 5000, "info"), ("Stop", {"timeout": 180000}, 5, "warning"),
    ("Stop", {"timeout": 345600}, 5, None), ("Stop", {"timeout": 432000}, 5, None), ("SessionEnd", {"timeout": 5000}, 5, "info"),
    ("Stop", {"timeout": 5000, "async": True}, 5, "info"), ("Stop", {"timeout": 5000, "asyncRewake": True}, 5, "warning"),
])
def test_a_long_timeout_warns_only_where_it_is_a_slip_that_can_hang(event, fields, other, severity):
    hooks = {event: [{"hooks": [{**HANDLER, **fields}]}], "PreCompact": [{"hooks": [{**HANDLER, "timeout": other}]}]}
    found = [each for each in findings("hook-timeout-in-milliseconds", {"hooks": hooks}) if f"so {fields['timeout']} " in each.finding.message]
    assert [each.severity for each in found] == [severity] * bool(severity)


@pytest.mark.parametrize(("command", "effect"), [
    ("python3 <>", "blocks the tool call every time;"), ("node <>", "the hook fails and does nothing"),
    ("git diff --quiet && python3 <>", "blocks the tool call;"), ("node <>; lint", "the script does not run"),
    ("lint; node <>", "the script does not run"), ("python3 <> && lint || true", "the script does not run"),
    ("sh -c 'python3 <>' || true", "the script does not run"),
])
def test_one_step_that_fails_is_not_the_whole_hook(command, effect):
    handler = {**HANDLER, "command": command.replace("<>", '"${CLAUDE_PLUGIN_ROOT}/gone.py"')}
    assert effect in only_finding("missing-hook-script", {"PreToolUse": [{"hooks": [handler]}]}).message


@pytest.mark.parametrize(("entry", "is_group"), [(GROUP, True), ({"command": "check-path"}, False)])
def test_a_new_name_alone_is_advised_only_where_it_is_enough(entry, is_group):
    finding = only_finding("unknown-hook-event", {"preToolUse": [entry]})
    assert finding.message.endswith("write `PreToolUse`") == is_group
