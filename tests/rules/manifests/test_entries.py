"""Hooks and servers in a marketplace's entry.

Rules: ignored-entry-field, malformed-hook, unknown-hook-event.
"""

import pytest

from tests.builders import GROUP, HANDLER, MANIFEST_PATH, json_tree, said, tea_shop
from tests.fixtures import diagnose

EVENTS = {"hooks": {"Stop": [GROUP]}}
SERVERS = {"db": {"command": "db"}}
PACKAGED = {f"tea/{MANIFEST_PATH}": {"name": "tea"}}


@pytest.mark.parametrize(("entry", "files", "expected"), [
    ({"hooks": "./own.json"}, {"tea/own.json": EVENTS}, ["error"]),
    ({"hooks": [EVENTS["hooks"]]}, PACKAGED, ["error"]),
    ({"hooks": ["./hooks/hooks.json"]}, {"tea/hooks/hooks.json": EVENTS}, ["warning"]),
    ({"hooks": "./own.json", "source": {"source": "github", "repo": "example/tea"}}, {}, ["warning"]),
    (EVENTS, PACKAGED, []),
    ({"hooks": "./own.json"}, {"tea/own.json": EVENTS["hooks"]}, ["error"]),
    ({"hooks": "./own.json"}, {"tea/own.json": EVENTS, "tea/hooks/hooks.json": {"hooks": {"Stop": [{"hooks": [HANDLER | {"timeout": 5}]}]}}}, ["warning"]),
    ({"hooks": "./own.json"}, {"tea/own.json": EVENTS, "tea/hooks/hooks.json": {"hooks": {"SessionEnd": [GROUP]}}}, ["error"]),
    ({"hooks": "./absent.json"}, PACKAGED, []),
    ({"hooks": [EVENTS["hooks"]]}, {f"tea/{MANIFEST_PATH}": {"name": "tea", **EVENTS}}, ["warning"]),
    ({"mcpServers": SERVERS, "strict": False}, PACKAGED, ["error"]),
    ({"mcpServers": "./db.json"}, {f"tea/{MANIFEST_PATH}": {"name": "tea", "mcpServers": SERVERS}, "tea/db.json": SERVERS}, []),
    ({"mcpServers": SERVERS}, PACKAGED, ["error"]),
    ({"mcpServers": "./db.json"}, PACKAGED | {"tea/db.json": SERVERS}, ["error"]),
    ({"mcpServers": SERVERS}, {"tea/README.md": ""}, []),
    ({"mcpServers": SERVERS}, PACKAGED | {"tea/.mcp.json": SERVERS}, []),
    ({"mcpServers": "./.mcp.json"}, PACKAGED | {"tea/.mcp.json": SERVERS}, []),
])
def test_what_an_entry_cannot_declare(entry, files, expected):
    assert [each.severity for each in diagnose(json_tree(tea_shop(**entry) | files), "ignored-entry-field")] == expected


@pytest.mark.parametrize(("rule", "hooks"), [("malformed-hook", {"Stop": [HANDLER]}), ("unknown-hook-event", {"description": "Guards", "Stop": [GROUP]}), ("unknown-hook-event", {"stop": [GROUP], "Stop": [GROUP]})])
def test_any_fault_in_its_hooks_stops_the_install(rule, hooks):
    assert said(rule, tea_shop(hooks=hooks) | PACKAGED).startswith("error")
    assert "cannot be installed" in said(rule, tea_shop(hooks=hooks) | PACKAGED)


def test_a_file_that_only_an_entry_names_cannot_unload_the_plugin():
    files = tea_shop(hooks="./hooks.json") | PACKAGED | {"tea/hooks.json": {"hooks": {"PreToolUse": [HANDLER]}}}
    assert [each.rule for each in diagnose(json_tree(files)) if each.severity == "error"] == ["ignored-entry-field"]


def test_a_faulty_hooks_path_in_an_entry_is_sent_to_the_manifest():
    files = tea_shop(hooks="guards.json") | {"tea/guards.json": {"hooks": {}}}
    assert "move `hooks` to plugin.json" in said("invalid-component-path", files)
