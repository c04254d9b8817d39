"""Findings whose weight or advice depends on how the files reach the user."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree


def found(fixture, rule, bare=False):
    (each,) = diagnose(memory_tree(fixture, bare), rule)
    return each


def table(event, command, **group):
    hooks = {event: [{**group, "hooks": [{"type": "command", "command": command}]}]}
    return f"=== hooks/hooks.json\n{json.dumps({'hooks': hooks})}\n"


@pytest.mark.parametrize(("path", "line", "severity"), [
    ("commands/setup.md", "Copy the bundled pilot and cook to `.claude/agents/`.", "info"),
    ("install.sh", 'cp -r "$HERE"/agents/*.md ~/.claude/agents/', "info"),
    ("install.sh", 'cp "$HERE/agents/cook.md" .claude/agents/', "warning"),
    ("install.sh", "cp -r .claude/agents/pilot.md backup/", "warning"),
    ("commands/setup.md", "Copy the template to `.claude/agents/`.", "warning"),
    ("tests/setup.sh", "cp agents/* .claude/agents/", "warning"),
])
def test_an_agent_that_set_up_copies_answers_to_its_bare_name(path, line, severity):
    fixture = f'=== agents/pilot.md\n=== skills/sail/SKILL.md\nCall the Agent tool with `subagent_type: "pilot"`.\n=== {path}\n{line}\n'
    assert found(fixture, "unprefixed-agent").severity == severity


@pytest.mark.parametrize(("line", "severity"), [
    ('cp "$each" "$PROJECT/.claude/bin/"', "info"),
    ("cp -R .claude/bin $1/.claude/bin", "info"),
    ("cp .claude/bin/* dist/.claude/bin/", "warning"),
    ('mkdir -p "$PROJECT/.claude/bin"', "warning"),
])
def test_a_script_that_set_up_copies_is_found_in_the_project(line, severity):
    fixture = table("Stop", 'sh "$CLAUDE_PROJECT_DIR/.claude/bin/log.sh"') + f"=== .claude/bin/log.sh\n=== install.sh\n{line}\n"
    fixture += '=== .claude-plugin/plugin.json\n{"name": "demo"}\n'
    assert found(fixture, "misanchored-hook-path").severity == severity


@pytest.mark.parametrize(("place", "severity"), [("private/moor", "info"), ("moor", "warning")])
def test_a_skill_that_is_run_by_its_path_is_not_refused(place, severity):
    fixture = (
        f"=== CLAUDE.md\nOn the word moor, follow ~/.claude/skills/{place}/SKILL.md.\n"
        "=== skills/private/moor/SKILL.md\n---\ndescription: Moors\ndisable-model-invocation: true\n---\n"
        "=== skills/private/sail/SKILL.md\n---\ndescription: Sails\n---\nInvoke the `moor` skill.\n"
    )
    assert found(fixture, "user-only-handoff", bare=True).severity == severity


def test_a_hook_that_two_plugins_share_is_not_mended_for_one_of_them():
    fixture = (
        '=== .claude-plugin/plugin.json\n{"name": "all", "skills": ["./core/skills/a"]}\n'
        '=== .claude-plugin/marketplace.json\n{"name": "m", "owner": {"name": "o"}, "plugins": ['
        '{"name": "all", "source": "./"}, {"name": "core", "source": "./core"}]}\n'
        '=== core/.claude-plugin/plugin.json\n{"name": "core"}\n=== core/log.sh\n=== core/skills/a/SKILL.md\n---\ndescription: Logs\n'
        "hooks: {Stop: [{hooks: [{type: command, command: 'sh ${CLAUDE_PLUGIN_ROOT}/log.sh'}]}]}\n---\n"
    )
    finding = found(fixture, "missing-hook-script").finding
    assert "in `all`, which shares this hook with `core`" in finding.message
    assert not finding.fixes


@pytest.mark.parametrize(("event", "condition", "advice"), [
    ("PreToolUse", "Bash(ls *)", "move it"),
    ("PreToolUse", "Bash(ls *)|Bash(pwd)", "one handler for each rule"),
    ("Stop", "Bash(ls *)", "never holds on Stop"),
])
def test_a_condition_is_moved_only_if_it_can_hold(event, condition, advice):
    finding = found(table(event, "lint", **{"if": condition}), "ignored-hook-field").finding
    assert advice in finding.message
    assert bool(finding.fixes) == (advice == "move it")


@pytest.mark.parametrize(("path", "severity"), [("commands/setup.md", "info"), ("install.sh", "warning")])
def test_an_installer_does_not_help_those_who_use_the_marketplace(path, severity):
    fixture = (
        '=== .claude-plugin/plugin.json\n{"name": "demo"}\n=== .claude-plugin/marketplace.json\n'
        '{"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "demo", "source": "./"}]}\n'
        '=== agents/pilot.md\n=== skills/sail/SKILL.md\nCall the Agent tool with `subagent_type: "pilot"`.\n'
        f"=== {path}\ncp agents/* .claude/agents/\n"
    )
    assert found(fixture, "unprefixed-agent").severity == severity
