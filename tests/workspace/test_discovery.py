import pytest

from skillwire.workspace.discovery import discover
from tests.fixtures import ROOT, memory_tree

TREE = memory_tree("""
    === .claude-plugin/marketplace.json
    {"plugins": [{"name": "listed", "source": "./plugins/plain"}, {"name": "far", "source": {"source": "github"}}]}
    === plugins/plain/commands/go.md
    === deep/er/full/.claude-plugin/plugin.json
    {"name": "full"}
    === deep/er/full/skills/a/SKILL.md
    === deep/er/full/tests/inner/.claude-plugin/plugin.json
    === app/.claude/settings.json
    {"hooks": "$CLAUDE_PROJECT_DIR/tools/guard.py"}
    === app/tools/guard.py
    === app/tools/other.py
    === library/skills/x/SKILL.md
    === library/skills/y/SKILL.md
    === loose/one/SKILL.md
    === node_modules/dependency/SKILL.md
""")


def selected(start):
    return [(plugin.kind, plugin.name) for plugin in discover(TREE, [ROOT + start]).selected]


def test_every_kind_is_found_at_any_depth():
    assert selected("") == [
        ("marketplace", "demo"), ("project", "app"), ("plugin", "full"), ("plugin", "inner"),
        ("skills", "library"), ("skills", "one"), ("plugin", "listed"),
    ]


@pytest.mark.parametrize(("start", "expected"), [
    ("/deep/er/full/skills/a/SKILL.md", [("plugin", "full")]),
    ("/deep/er/full/tests/inner", [("plugin", "inner")]),
    ("/plugins/plain/commands", [("plugin", "listed")]),
    ("/app/.claude", [("project", "app")]),
    ("/app/tools/guard.py", [("project", "app")]),
    ("/app/tools/other.py", []),
    ("/library/skills/x", [("skills", "library")]),
])
def test_a_path_is_seen_in_its_context(start, expected):
    assert selected(start) == expected


def test_test_data_is_searched_only_when_it_is_named():
    tree = memory_tree("""
        === tests/fixtures/broken/.claude-plugin/plugin.json
        === .claude-plugin/plugin.json
        {"name": "demo"}
        === .claude-plugin/hooks/hooks.json
        {"hooks": "${CLAUDE_PLUGIN_ROOT}/run.sh"}
    """)
    assert [plugin.name for plugin in discover(tree, [ROOT]).selected] == ["demo"]
    assert "broken" in [plugin.name for plugin in discover(tree, [ROOT + "/tests/fixtures"]).selected]
