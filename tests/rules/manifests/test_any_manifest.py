"""What holds across the rules of this folder: spans stay inside the file."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from skillwire.workspace.memory import MemoryTree
from tests.builders import MANIFEST_PATH, MARKETPLACE_PATH
from tests.fixtures import diagnose

TEXTS = st.sampled_from(["", ".", "./", "..", "../..", "./a", "/", "a b", "./*", "http", "${CLAUDE_PLUGIN_ROOT}/", "~/a.js", "\ud800"])
KEYS = st.sampled_from([
    "name", "plugins", "source", "metadata", "pluginRoot", "skills", "agents", "commands", "hooks", "mcpServers", "lspServers",
    "command", "args", "env", "type", "url", "version", "strict", "extensionToLanguage", "userConfig", "owner", "",
])
DATA = st.recursive(st.none() | st.booleans() | st.integers() | TEXTS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4), max_leaves=12)


@settings(max_examples=150, deadline=None)
@given(DATA)
def test_any_json_is_judged_with_spans_inside_its_file(data):
    tree = MemoryTree()
    entry = {"name": "a", "source": "./"} | data if isinstance(data, dict) else data
    files = {MANIFEST_PATH: data, MARKETPLACE_PATH: {"plugins": [entry, data]}, ".mcp.json": {"mcpServers": {"a": data}}, ".lsp.json": data}
    for path, content in files.items():
        tree.write(f"/demo/{path}", json.dumps(content))
    found = diagnose(tree)
    assert found
    assert all(each.finding.span.end <= len(tree.read(each.finding.span.path).text) for each in found)
