import os

import pytest
from lsprotocol import types

from tests.lsp.test_diagnostics import SKILL, TRAP, grave

HOOKS = """
=== hooks/hooks.json
{"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [{"type": "command", "command": "\\"${CLAUDE_PLUGIN_ROOT}/guard.sh\\""}]}]}}
"""


async def actions_of_first_finding(editor, path, text=None):
    editor.open(path, text)
    first = grave(await editor.diagnostics(path, bool))[0]
    return first.code, await editor.actions(path, first.range)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
async def test_quick_fix_quotes_the_hint(editor, newline):
    editor.write(f"=== {SKILL}\n{TRAP}")
    _, actions = await actions_of_first_finding(editor, SKILL, TRAP.replace("\n", newline))
    [preferred] = [action for action in actions.values() if action.is_preferred]
    editor.apply(preferred.edit)
    assert editor.text(SKILL) == TRAP.replace("[🚢 é] [b]", '"[🚢 é] [b]"').replace("\n", newline)
    assert grave(await editor.diagnostics(SKILL)) == []


async def test_fix_all_mends_every_safe_finding_and_leaves_the_server_on_the_real_text(editor):
    text = "---\ndescription: Use when: asked\nargument-hint: [a] [b]\n---\nGo.\n"
    editor.write(f"=== {SKILL}\n{text}")
    editor.open(SKILL)
    start = types.Range(types.Position(0, 0), types.Position(0, 0))
    [action] = (await editor.actions(SKILL, start, ["source.fixAll"])).values()
    assert len(grave(await editor.diagnostics(SKILL))) == 2
    editor.apply(action.edit)
    assert editor.text(SKILL) == '---\ndescription: "Use when: asked"\nargument-hint: "[a] [b]"\n---\nGo.\n'


@pytest.mark.parametrize("scope", ["line", "file", "plugin"])
@pytest.mark.parametrize("config", ["", "=== pyproject.toml\n[tool.skillwire]\nversion = 1\n"])
async def test_a_rule_can_be_turned_off(editor, scope, config):
    editor.write(f"=== {SKILL}\n{TRAP}=== skills/other/SKILL.md\n{TRAP}{config}")
    rule, actions = await actions_of_first_finding(editor, SKILL)
    editor.apply(actions[f"Turn off {rule} for this {scope}"].edit)
    await editor.diagnostics(SKILL, lambda codes: rule not in codes)
    await editor.diagnostics("skills/other/SKILL.md", lambda codes: (rule in codes) == (scope != "plugin"))
    assert (editor.text(SKILL) == TRAP) == (scope != "line")
    assert (editor.root / "skillwire.toml").exists() == (scope != "line" and not config)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no run bit")
async def test_the_run_bit_is_set_by_a_command(editor):
    editor.write(HOOKS + "=== guard.sh\n#!/bin/sh\nexit 0\n")
    editor.open("hooks/hooks.json")
    [found] = grave(await editor.diagnostics("hooks/hooks.json"))
    rule, actions = found.code, await editor.raw_actions("hooks/hooks.json", found.range)
    assert not any("this line" in action["title"] for action in actions)
    [command] = [action["command"] for action in actions if "command" in action]
    await editor.command(command["command"], *command["arguments"])
    await editor.diagnostics("hooks/hooks.json", lambda codes: rule not in codes)
    assert os.access(editor.root / "guard.sh", os.X_OK)
