import json

import pytest

from skillwire.project.hook_commands import can_start, hook_runs
from skillwire.project.hook_matchers import matches_tool
from skillwire.project.hooks import hooks
from tests.fixtures import load

RUN = {"type": "command", "command": "true"}


def registered(events, more="", path="hooks/hooks.json"):
    project, plugin = load(f"=== {path}\n{json.dumps({'hooks': events})}\n{more}")
    return project, hooks(project, plugin)


def only(matcher="Write", more="", path="hooks/hooks.json", **handler):
    project, (hook,) = registered({"PreToolUse": [{"matcher": matcher, "hooks": [RUN | handler]}]}, more, path)
    return project, hook


def test_every_place_is_read():
    project, plugin = load("""
        === .claude-plugin/plugin.json
        {"name": "demo", "hooks": ["./more.json", {"Stop": [{"hooks": [{"type": "command", "command": "c"}]}]}]}
        === hooks/hooks.json
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "a"}]}]}}
        === more.json
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "b"}]}]}}
        === skills/ship/SKILL.md
        ---
        hooks: {Stop: [{hooks: [{type: command, command: d}]}]}
        ---
        === agents/check.md
        ---
        hooks: {Stop: [{hooks: [{type: command, command: e}]}]}
        ---
    """)
    found = [(hook.command.value, hook.event, hook.loads) for hook in hooks(project, plugin)]
    assert found == [*((name, "Stop", True) for name in "abcd"), ("e", "SubagentStop", False)]


def test_marketplace_entry_registers_hooks():
    project, plugin = load("""
        === .claude-plugin/marketplace.json
        {"plugins": [{"name": "p", "source": "./p", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "a"}]}]}}]}
        === p/skills/ship/SKILL.md
    """)
    assert [hook.loads for hook in hooks(project, plugin)] == [True]


@pytest.mark.parametrize(("event", "survives"), [("PreToolUse", False), ("PermissionRequest", False), ("PostToolUse", True)])
def test_malformed_guard_takes_the_others_with_it(event, survives):
    _, found = registered({"Stop": [{"hooks": [RUN]}], event: [RUN]})
    assert [hook.loads for hook in found] == [survives, False]


def test_malformed_guard_in_a_skill_spoils_that_skill_alone():
    header = "=== skills/ship/SKILL.md\n---\nhooks: {PreToolUse: [x], Stop: [{hooks: [{type: command, command: a}]}]}\n---"
    _, found = registered({"Stop": [{"hooks": [RUN]}]}, header)
    assert [hook.loads for hook in found] == [True, False]


@pytest.mark.parametrize(("matcher", "condition", "tool", "expected"), [
    ("Edit | Write", None, "Write", True),
    ("Writ", None, "Write", False),
    ("^Writ", None, "Write", True),
    ("^Task$", None, "Agent", True),
    ("(?i)write", None, "Write", False),
    ("*", "Edit(*.txt)", "Write", False),
    ("*", "Write(*.txt)", "Write", True),
    ("mcp__db__*", "mcp__db", "mcp__db__save", True),
])
def test_matching(matcher, condition, tool, expected):
    project, hook = only(matcher, **({"if": condition} if condition else {}))
    assert matches_tool(project, hook, tool) is expected


@pytest.mark.parametrize(("handler", "obstacle"), [
    ({"command": 'python3 -u "${CLAUDE_PLUGIN_ROOT}"/g.py'}, None),
    ({"command": 'cd "$CLAUDE_PLUGIN_ROOT" && python3 g.py'}, None),
    ({"command": 'R="$CLAUDE_PLUGIN_ROOT"; python3 "$R/g.py"'}, None),
    ({"command": "bash -c 'uv run \"$CLAUDE_PLUGIN_ROOT/g.py\"'"}, None),
    ({"command": "python3", "args": ["${CLAUDE_PLUGIN_ROOT}/g.py"]}, None),
    ({"command": "python3", "args": ["$CLAUDE_PLUGIN_ROOT/g.py"]}, "unexpanded"),
    ({"command": "python3 '${CLAUDE_PLUGIN_ROOT}/g.py'"}, "unexpanded"),
    ({"command": "python3 g.py"}, "relative"),
    ({"command": '"${CLAUDE_PLUGIN_ROOT}/g.py"'}, "not-executable"),
])
def test_script_is_found_and_placed(handler, obstacle):
    project, hook = only(more="=== g.py", **handler)
    run = hook_runs(project, hook)[-1]
    assert (run.path, run.language, run.obstacle) == ("/demo/g.py", "python", obstacle)
    assert "g.py" in hook.source.text[run.span.start : run.span.end]
    assert can_start(project, hook) is (obstacle is None)


def test_plugin_root_is_the_skill_folder_outside_a_plugin():
    project, plugin = load("""
        === .claude/skills/ship/g.py
        === .claude/skills/ship/SKILL.md
        ---
        hooks:
          Stop:
            - hooks:
                - type: command
                  command: >
                    python3
                    "${CLAUDE_PLUGIN_ROOT}/g.py"
        ---
    """)
    (hook,) = hooks(project, plugin)
    (run,) = hook_runs(project, hook)
    assert (run.path, run.obstacle) == ("/demo/.claude/skills/ship/g.py", None)
    assert hook.source.text[run.span.start : run.span.end] == '"${CLAUDE_PLUGIN_ROOT}/g.py"'
