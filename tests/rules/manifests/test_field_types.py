"""Values of the wrong type in plugin.json and in a server."""

import json

import pytest

from skillwire.workspace.memory import MemoryTree
from tests.fixtures import check, diagnose

MANIFEST = ".claude-plugin/plugin.json"
MONITOR = {"name": "log", "command": "tail -f log", "description": "Follows the log"}
OPTION = {"type": "string", "title": "Tone", "description": "How it writes"}
LOCAL = {"command": "db"}
REMOTE = {"type": "http", "url": "https://example.com/mcp"}


def faults(path, data):
    tree = MemoryTree()
    tree.write(f"/demo/{MANIFEST}", '{"name": "demo"}')
    tree.write(f"/demo/{path}", json.dumps(data))
    return [(each.severity, each.finding.message) for each in diagnose(tree) if each.severity in ("error", "warning")]


@pytest.mark.parametrize(("key", "bad", "good"), [
    ("settings", "./settings.json", {"agent": "lead"}),
    ("settings", [], {}),
    ("monitors", {}, [MONITOR]),
    ("monitors", "./monitors", "./monitors.json"),
    ("monitors", ["./monitors.json"], []),
    ("themes", "themes", ["./themes"]),
    ("types", ["tool"], "./index.d.ts"),
    ("experimental", {"monitors": [MONITOR | {"when": 5}]}, {"monitors": [MONITOR | {"when": "always"}]}),
    ("experimental", {"themes": {}}, {"other": {}}),
    ("experimental", {"evals": True}, True),
    ("commands", {"ship": {"path": "./ship.md"}}, {"ship": {"content": "Ship it", "note": 1}}),
    ("commands", {"ship": {"source": "./ship.md", "content": "Ship it"}}, {"ship": {"source": "./ship.md", "content": ""}}),
    ("commands", {"ship": {"content": "Ship it", "allowedTools": "Read"}}, {"ship": {"content": "Ship it", "allowedTools": ["Read"]}}),
    ("userConfig", {"tone": OPTION | {"default": None}}, {"tone": OPTION | {"default": 5}}),
    ("userConfig", {"tone": OPTION | {"options": "dry"}}, {"tone": OPTION | {"options": ["dry"], "default": "dry"}}),
    ("channels", [{"server": 5}], [{"server": "chat"}]),
    ("dependencies", [{"name": "base", "marketplace": None}], [{"name": "base", "version": 5}]),
])
def test_a_wrong_type_costs_the_plugin(key, bad, good):
    [(severity, message)] = faults(MANIFEST, {"name": "demo", key: bad})
    assert severity == "error"
    assert "the whole plugin fails to load" in message
    assert not faults(MANIFEST, {"name": "demo", key: good})


@pytest.mark.parametrize(("bad", "good"), [
    (LOCAL | {"timeout": 0}, LOCAL | {"timeout": 5000}),
    (REMOTE | {"timeout": 1.5}, REMOTE | {"timeout": 5000.0}),
    (REMOTE | {"alwaysLoad": 1}, REMOTE | {"alwaysLoad": False}),
    (REMOTE | {"oauth": False}, REMOTE | {"type": "ws", "oauth": False}),
    (REMOTE | {"oauth": {"scopes": ["read"]}}, REMOTE | {"oauth": {"scopes": "read", "other": 1}}),
    (REMOTE | {"tools": ["*"]}, LOCAL | {"tools": ["*"]}),
])
def test_a_wrong_type_costs_the_server(bad, good):
    [(severity, message)] = faults(".mcp.json", {"db": bad})
    assert severity == "error"
    assert "`db` does not start" in message
    assert not faults(".mcp.json", {"db": good})


def test_a_named_command_takes_an_object():
    check("invalid-manifest-field", """
        === .claude-plugin/plugin.json
        {"name": "demo", "commands": {"ship": "./ship.md"}}
                                              ^^^^^^^^^^^ `ship` is a string, so the whole plugin fails to load
        === ship.md
    """, fixed={MANIFEST: '{"ship": {"source": "./ship.md"}}'})


def test_quoted_values_of_a_server():
    check("invalid-server", """
        === .mcp.json
        {"a": {"command": "a", "timeout": "5000"},
                                          ^^^^^^ `timeout` is a string, so `a` does not start
         "b": {"command": "b", "alwaysLoad": "true"}}
                                             ^^^^^^ write `true`
    """, fixed={".mcp.json": '"timeout": 5000},\n "b": {"command": "b", "alwaysLoad": true}'})


def test_everyday_words_are_not_slips():
    assert not faults(MANIFEST, {"name": "demo", "type": "plugin", "theme": "dark", "monitor": True, "setting": "x"})
