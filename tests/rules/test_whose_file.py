"""Pairs of plugins that differ only in what shows a file, a key or a sentence to be meant for something else."""

import pytest

from tests.fixtures import diagnose, memory_tree

MANIFEST = '=== .claude-plugin/plugin.json\n{"name": "demo"}\n'
SHOP = """=== .claude-plugin/marketplace.json
{"name": "shop", "owner": {"name": "Team"}, "plugins": [{"name": "kit", "source": "./kit"}]}
"""
KIT = '=== kit/.claude-plugin/plugin.json\n{"name": "kit"}\n'
SKILL = "\n---\nname: ship\ndescription: Ships\n---\n"
BARE_SERVERS = '=== .claude/settings.json\n{}\n=== .mcp.json\n{"parts": {"command": "parts"}}\n'
STRAY_SERVERS = '=== .claude/settings.json\n{}\n=== .claude/.mcp.json\n{"mcpServers": {"parts": {"command": "parts"}}}\n'
STALE = '=== .claude-plugin/plugin.json\n{"name": "demo", "skills": ["./skills/ship.md"]}\n'
LOOSE = f"=== skills/ship.md{SKILL}"


def agent(header, body=""):
    return f"=== agents/judge.md\n---\ndescription: Judges\n{header}\n---\n{body}\n"


def findings(rule, files):
    return diagnose(memory_tree(files), rule)


@pytest.mark.parametrize(("rule", "files", "severity"), [
    ("invalid-server", BARE_SERVERS, "error"),
    ("invalid-server", BARE_SERVERS + MANIFEST, None),
    ("invalid-component-path", STALE, "error"),
    ("invalid-component-path", f"{STALE}=== skills/ship/SKILL.md{SKILL}", "warning"),
    ("invalid-component-path", STALE + SHOP + KIT, "info"),
    ("invalid-component-path", f"{STALE}{SHOP}{KIT}=== skills/dock/SKILL.md{SKILL}", "error"),
    ("invalid-plugin-source", SHOP + "=== README.md\n/plugin marketplace add team/shop\n", "error"),
    ("invalid-plugin-source", SHOP + "=== README.md\n/plugin marketplace add https://example.com/shop.json\n", "info"),
    ("misplaced-component", STRAY_SERVERS, "warning"),
    ("misplaced-component", STRAY_SERVERS + "=== README.md\ncp kit/.claude/.mcp.json .\n", "info"),
    ("misplaced-component", '=== .claude/settings.json\n{"mcpServers": {"parts": {"command": "parts"}}}', "error"),
    ("misplaced-component", '=== .claude/settings.json\n{"mcpServers": {"wanted": ["parts"]}}', "info"),
    ("misplaced-skill", LOOSE + "=== README.md\ncp skills/*.md ~/.claude/skills/\n", "error"),
    ("misplaced-skill", LOOSE + '=== scripts/install.sh\ncp skills/*.md "$1/notes"\n', "info"),
    ("misspelt-key", agent("permission_mode: plan"), "warning"),
    ("misspelt-key", agent("mcp_servers: [parts]"), "info"),
    ("read-only-agent-can-write", agent("tools: Write", "You are read-only."), "warning"),
    ("read-only-agent-can-write", agent("tools: Write", "You are read-only. If so, write verdicts to disk."), "info"),
    ("read-only-agent-can-write", agent("tools: Edit", "Make this:\n\n---\nname: spy\n---\nYou are read-only."), None),
])
def test_the_severity_follows_the_evidence(rule, files, severity):
    assert [each.severity for each in findings(rule, files)] == ([severity] if severity else [])


def test_a_servers_tool_is_no_slip_for_the_built_in_one_that_it_ends_in():
    [found] = findings("unknown-tool", agent("tools: Bash, db_task_get, db_open, db_close"))
    assert found.severity == "warning"
    assert "mcp__server__tool" in found.finding.message


def test_a_bare_file_name_is_led_to_its_folder():
    files = '=== .claude-plugin/plugin.json\n{"name": "demo", "agents": ["judge.md"]}\n' + agent("")
    [found] = findings("invalid-component-path", files)
    assert found.finding.message.endswith("write `./agents/judge.md`")
