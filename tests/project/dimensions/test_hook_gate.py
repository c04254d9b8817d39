import json

import pytest

from skillwire.project.dimensions.scores import scores
from tests.fixtures import component, load

GUARD = """
import json, os, re, sys
event = json.load(sys.stdin)
tool, given = event["tool_name"], event["tool_input"]
if %s:
    print("Not yet.", file=sys.stderr)
    sys.exit(2)
"""
BY_NAME = 'tool == "Skill" and given["skill"] == "survey"', "Skill"
BY_DISPATCH = 'tool == "Agent" and given["subagent_type"] == "tide-checker"', "Agent"
ANY_EDIT = 'os.path.exists(".tides/halt")', "Edit|Write"
BY_PATH = 'given["file_path"].startswith(".tides/")', "Write"
BY_COMMAND = r're.search(r"\bgit\s+push\b", given["command"])', "Bash"


def is_gated(guard, body, tools=None, event="PreToolUse"):
    test, matcher = guard
    handler = {"type": "command", "command": 'python3 "${CLAUDE_PLUGIN_ROOT}/guard.py"'}
    file = f"agents/survey.md\n---\nname: survey\ntools: {tools}\n---" if tools else "skills/survey/SKILL.md"
    project, _ = load(
        f"=== hooks/hooks.json\n{json.dumps({'hooks': {event: [{'matcher': matcher, 'hooks': [handler]}]}})}\n"
        f"=== guard.py{GUARD % test}"
        "=== agents/tide-checker.md\n---\nname: tide-checker\ntools: Read\n---\n"
        f"=== {file}\n{body}\n"
    )
    return scores(project, component(project, "survey")).exit_routes == ("hook",)


@pytest.mark.parametrize(("guard", "gated", "free"), [
    (BY_DISPATCH, "Dispatch `tide-checker`.", "Never dispatch `tide-checker`."),
    (ANY_EDIT, "Apply the fix.", "Never edit the source. Write `report.json`."),
    (BY_PATH, "Write `.tides/state.json`.", "Apply the fix, then read `.tides/state.json`."),
    (BY_COMMAND, "Run `git push origin`.", "Run `git status`. Never run `git push`."),
])
def test_only_a_call_that_can_reach_a_denial_counts(guard, gated, free):
    assert is_gated(guard, gated)
    assert not is_gated(guard, free)


def test_a_guard_that_names_the_file_gates_it():
    assert is_gated(BY_NAME, "Look around.")


def test_an_agent_must_hold_the_tool():
    assert is_gated(ANY_EDIT, "Mend it.", tools="Read, Edit")
    assert not is_gated(ANY_EDIT, "Apply the fix.", tools="Read, Grep")


def test_a_hook_on_another_event_is_no_gate():
    assert not is_gated(ANY_EDIT, "Apply the fix.", event="PostToolUse")
