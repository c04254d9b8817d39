"""plugin.json and marketplace.json."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from skillwire.workspace.memory import MemoryTree
from tests.fixtures import check, diagnose

MANIFEST = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"


def test_commas_and_comments_go_and_strings_stay():
    check("invalid-manifest-json", """
        === .claude-plugin/plugin.json
        {
          // ours
          ^^^^^^^ the whole plugin fails to load
          "name": "demo",
          "homepage": "https://example.com/a,]",
        }
    """, fixed={MANIFEST: '{\n  "name": "demo",\n  "homepage": "https://example.com/a,]"\n}'})


def test_a_descriptive_field_is_tolerated_only_in_plugin_json():
    check("invalid-manifest-field", """
        === .claude-plugin/plugin.json
        {"name": "demo", "author": "Team"}
                                   ^^^^^^ warning: `author` is a string
        === .claude-plugin/marketplace.json
        {"name": "m", "owner": {"name": "Team"}, "plugins": [
          {"name": "demo", "source": "./", "keywords": "a, b"}]}
                                                       ^^^^^^ error: `keywords` is a string, so this plugin cannot be installed
    """, fixed={MANIFEST: '{"name": "Team"}', MARKETPLACE: '["a", "b"]'})


def test_component_paths():
    check("invalid-component-path", """
        === .claude-plugin/plugin.json
        {"name": "demo",
         "agents": "./team",
                   ^^^^^^^^ takes only `.md` files
         "skills": ["./extra/a/SKILL.md", ".", "./Extra"],
                    ^^^^^^^^^^^^^^^^^^^^ takes folders
                                               ^^^^^^^^^ case-sensitive
         "hooks": "hooks/more.json",
                  ^^^^^^^^^^^^^^^^^ the whole plugin fails to load
         "commands": "./gone"}
                     ^^^^^^^^ does not exist
        === team/a.md
        ---
        description: Reviews
        ---
        === team/README.md
        === extra/a/SKILL.md
        ---
        description: Ships
        ---
        === hooks/more.json
        {"hooks": {}}
    """, fixed={MANIFEST: '"agents": ["./team/a.md"],\n "skills": ["./extra/a", ".", "./extra"],\n "hooks": "./hooks/more.json"'})


def test_sources():
    check("invalid-plugin-source", """
        === .claude-plugin/marketplace.json
        {"name": "m", "owner": {"name": "Team"}, "metadata": {"pluginRoot": "./plugins"}, "plugins": [
          {"name": "a", "source": "a"},
          {"name": "b", "source": "../plugins/a"},
                                  ^^^^^^^^^^^^^^ not inside the marketplace
          {"name": "c", "source": "./a"},
                                  ^^^^^ write `./plugins/a`
          {"name": "d", "source": {"source": "git", "url": "https://example.com/d.git"}},
                                             ^^^^^ write `url`
          {"name": "e", "source": {"source": "github"}}]}
                        ^^^^^^^^ has no `repo`
        === plugins/a/.claude-plugin/plugin.json
        {"name": "a"}
    """)


def test_the_lower_version_is_raised():
    check("version-drift", """
        === .claude-plugin/marketplace.json
        {"name": "m", "owner": {"name": "Team"}, "plugins": [
          {"name": "a", "source": "./a", "version": "1.10.0"}]}
                                                    ^^^^^^^^ never offered 1.10.0
        === a/.claude-plugin/plugin.json
        {"name": "a", "version": "1.9.0"}
    """, fixed={f"a/{MANIFEST}": "1.10.0"})


KEYS = st.sampled_from([
    "name", "plugins", "source", "metadata", "pluginRoot", "skills", "agents", "commands", "hooks", "mcpServers", "lspServers",
    "command", "args", "env", "type", "url", "version", "strict", "extensionToLanguage", "userConfig", "owner", "",
])
TEXTS = st.sampled_from(["", ".", "./", "..", "../..", "./a", "/", "a b", "./*", "http", "${CLAUDE_PLUGIN_ROOT}/", "~/a.js", "\ud800"])
DATA = st.recursive(st.none() | st.booleans() | st.integers() | TEXTS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4), max_leaves=12)


@settings(max_examples=150, deadline=None)
@given(DATA)
def test_any_json_is_judged_with_spans_inside_its_file(data):
    tree = MemoryTree()
    entry = {"name": "a", "source": "./"} | data if isinstance(data, dict) else data
    files = {MANIFEST: data, MARKETPLACE: {"plugins": [entry, data]}, ".mcp.json": {"mcpServers": {"a": data}}, ".lsp.json": data}
    for path, content in files.items():
        tree.write(f"/demo/{path}", json.dumps(content))
    found = diagnose(tree)
    assert found
    assert all(each.finding.span.end <= len(tree.read(each.finding.span.path).text) for each in found)
