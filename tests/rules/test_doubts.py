"""A finding that rests on a guess is a note. Its twin, where the evidence is firm, is at least a warning."""

import pytest

from tests.fixtures import diagnose, memory_tree

SKILL = "=== skills/ship/SKILL.md\n---\ndescription: Ships a release\n{}\n---\n{}\n"
GUARD = """=== hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "python3 ${CLAUDE_PLUGIN_ROOT}/guard.py"}]}]}}
=== guard.py
import json, os, sys
from pathlib import Path
"""
REPLY = 'print(json.dumps({"systemMessage": "Checked"}))'
NAMELESS = 'json.dumps({"hookSpecificOutput": {"permissionDecision": "deny"}})'
MANIFEST = '=== .claude-plugin/plugin.json\n{"name": "demo", "skills": "./skills/"}\n'

DOUBTS = {
    "dangling-reference": (
        SKILL.format("", "| Command | Purpose |\n|---|---|\n| `/demo:polish` | Tidies |"),
        SKILL.format("", "Then run `/demo:polish`."),
    ),
    "unknown-tool": (
        SKILL.format("allowed-tools: spawn_worker, wait_worker, list_agents", "Ship."),
        SKILL.format("allowed-tools: Read, list_agents", "Ship."),
    ),
    "missing-bundled-file": (
        SKILL.format("", "```sh\npytest tests/\npython scripts/train.py\n```\n=== skills/ship/scripts/load.py"),
        SKILL.format("", "```sh\npython scripts/train.py\n```\n=== skills/ship/scripts/load.py"),
    ),
    "broken-link": (
        "=== agents/README.md\nSee [the plan](../docs/plan.md).\n=== docs/other.md\n",
        "=== agents/planner.md\nSee [the plan](../docs/plan.md).\n=== docs/other.md\n",
    ),
    "exit-code-does-not-block": (
        f'{GUARD}if len(sys.stdin.read()) > 9000:\n    sys.exit("The payload is too long")\n',
        f'{GUARD}if "--force" in sys.stdin.read():\n    sys.exit("Blocked: no force pushes")\n',
    ),
    "misplaced-skill": (
        "=== .codex-plugin/plugin.json\n{}\n=== skills/ported/ship/SKILL.md\n",
        "=== skills/ported/ship/SKILL.md\n",
    ),
    "invalid-component-path": (
        f"{MANIFEST}=== skills/.gitkeep\n",
        f"{MANIFEST}=== skills/notes.txt\n",
    ),
    "missing-hook-event-name": (
        f"{GUARD}print({NAMELESS}, file=sys.stderr)\nsys.exit(2)\n",
        f"{GUARD}print({NAMELESS})\n",
    ),
    "json-on-stderr": (
        f"{GUARD}print({NAMELESS}, file=sys.stderr)\nsys.exit(2)\n",
        f"{GUARD}print({NAMELESS}, file=sys.stderr)\n",
    ),
    "text-around-json": (
        f'{GUARD}if os.environ.get("A"):\n    print("Checking")\nif os.environ.get("B"):\n    {REPLY}\n',
        f'{GUARD}print("Checking")\nif os.environ.get("B"):\n    {REPLY}\n',
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    doubtful, firm = ({each.severity for each in diagnose(memory_tree(text), rule)} for text in DOUBTS[rule])
    assert doubtful == {"info"}
    assert firm & {"warning", "error"}


def test_a_glob_that_blocks_when_empty_hides_nothing():
    code = """plans = sorted(Path("plans").glob("*.md"))
if not plans:
    sys.exit(2)
if "Goal" not in plans[0].read_text():
    sys.exit(2)
"""
    assert not diagnose(memory_tree(GUARD + code), "glob-hides-errors")


def test_data_that_a_script_may_keep_is_a_note():
    tree = memory_tree(SKILL.format("", "Read `${CLAUDE_PLUGIN_ROOT}/usage_data/week.json`."))
    assert [each.severity for each in diagnose(tree, "missing-bundled-file")] == ["info"]


def test_a_plugin_among_a_skills_templates_is_not_checked():
    manifest = '=== skills/ship/templates/new/.claude-plugin/plugin.json\n{"name": "new", "commands": "./commands/"}\n'
    assert not diagnose(memory_tree(SKILL.format("", "Ship.") + manifest), "invalid-component-path")
    elsewhere = manifest.replace("skills/ship/templates", "plugins")
    assert diagnose(memory_tree(SKILL.format("", "Ship.") + elsewhere), "invalid-component-path")


def test_skills_below_a_folder_called_agent_are_not_agents():
    tree = memory_tree("=== agent/skills/ship/SKILL.md\n---\nname: ship\ndescription: Ships a release\n---\n")
    assert not diagnose(tree, "misplaced-component")


def test_once_on_a_group_is_not_sent_where_it_is_ignored_too():
    group = '{"once": true, "hooks": [{"type": "command", "command": "true"}]}'
    tree = memory_tree(f'=== hooks/hooks.json\n{{"hooks": {{"SessionStart": [{group}]}}}}\n')
    [found] = diagnose(tree, "ignored-hook-field")
    assert found.finding.message.endswith("remove it")
