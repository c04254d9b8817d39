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
