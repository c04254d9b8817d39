"""Rule: duplicate-server."""

import json

import pytest

from tests.builders import bare_messages, manifest, one_finding, severities

REMOTE = {"type": "http", "url": "https://example.com/mcp"}
LOCAL = {"command": "db", "args": ["serve"]}


def servers(**named):
    return f"=== .mcp.json\n{json.dumps({'mcpServers': named})}\n"


@pytest.mark.parametrize(("first", "second", "expected"), [
    (REMOTE, REMOTE | {"headers": {"X-Team": "home"}}, ["warning"]),
    (REMOTE, {"type": "sse", "url": "https://example.com/mcp/"}, ["warning"]),
    (LOCAL | {"cwd": "a"}, LOCAL | {"cwd": "b", "env": {}}, ["warning"]),
    (REMOTE, REMOTE, ["info"]),
    (REMOTE, REMOTE | {"url": "https://example.com/mcp?team=home"}, []),
    (LOCAL, LOCAL | {"env": {"DB": "other"}}, []),
    (REMOTE | {"timeout": 0}, REMOTE, []),
    (REMOTE | {"url": ""}, REMOTE | {"url": "", "headers": {}}, []),
    ("remark", "remark", []),
])
def test_the_second_of_two_alike_is_dropped(first, second, expected):
    assert severities("duplicate-server", servers(work=first, home=second)) == expected


def test_a_file_comes_before_the_manifest():
    found = one_finding(manifest(mcpServers={"home": REMOTE}) + servers(work=REMOTE), "duplicate-server")
    assert found.finding.message.startswith("`home` has the same `url` as `work`")


def test_a_namesake_only_replaces():
    assert not severities("duplicate-server", manifest(mcpServers={"work": REMOTE}) + servers(work=REMOTE))


def test_a_project_keeps_both():
    project = "=== .claude/settings.json\n{}\n" + servers(work=REMOTE, home=REMOTE | {"headers": {}})
    assert not bare_messages("duplicate-server", project)


def test_twins_in_one_of_several_files():
    files = servers(work=REMOTE, home=REMOTE | {"headers": {}}).replace(".mcp.json", "a.json") + "=== b.json\n{}\n"
    assert severities("duplicate-server", manifest(mcpServers=["./a.json", "./b.json"]) + files) == ["warning"]
