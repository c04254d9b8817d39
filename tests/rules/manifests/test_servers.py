""".mcp.json and .lsp.json."""

from tests.fixtures import check


def test_mcp_shapes():
    check("invalid-server", """
        === .mcp.json
        {"a": {"command": "npx -y thing"},
                          ^^^^^^^^^^^^^^ no shell splits `command`
         "b": {"command": "b", "env": {"PORT": 80}},
                                               ^^ `PORT` is a number, so `b` does not start
         "c": {"type": "streamable-http", "url": "https://example.com/mcp", "note": 1},
         "d": {"command": "/opt/My Tools/d"}}
    """, fixed={".mcp.json": '"command": "npx", "args": ["-y", "thing"]'})


def test_wrappers():
    check("invalid-server", """
        === .claude-plugin/plugin.json
        {"name": "demo"}
        === .mcp.json
        {"servers": {"a": {"command": "a"}}}
         ^^^^^^^^^ is not `mcpServers`
        === .lsp.json
        {"lspServers": {"go": {"command": "gopls", "extensionToLanguage": {"go": "go"}}}}
         ^^^^^^^^^^^^ read as a server's name
        === app/.claude/settings.json
        {}
        === app/.mcp.json
        {"a": {"command": "a"}}
        ^ has no `mcpServers` key
    """, fixed={".lsp.json": '{"go": {"command": "gopls", "extensionToLanguage": {".go": "go"}}}\n'})


def test_an_inline_server_takes_the_plugin_with_it():
    check("invalid-server", """
        === .claude-plugin/plugin.json
        {"name": "demo", "lspServers": {"go": {"command": "gopls"}}}
                                        ^^^^ the whole plugin fails to load
    """)


def test_paths_that_break_on_install():
    check("broken-server-path", """
        === .mcp.json
        {"a": {"command": "node", "args": ["$CLAUDE_PLUGIN_ROOT/server.js"]},
                                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ passed on as typed
         "b": {"command": "node", "args": ["/Users/ops7/demo/server.js"]},
                                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: `/Users/ops7` exists only on one machine
         "c": {"command": "${CLAUDE_PLUGIN_ROOT}/../common/run"},
                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ outside the plugin
         "d": {"command": "${CLAUDE_PLUGIN_ROOT}/server.js"}}
                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ not executable
        === server.js
    """, fixed={".mcp.json": '"b": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/server.js"]}'})


def test_paths_that_are_counted_from_elsewhere_stay_quiet():
    check("broken-server-path", """
        === .claude-plugin/plugin.json
        {"name": "demo"}
        === .mcp.json
        {"a": {"command": "uv", "args": ["run", "--directory", "${CLAUDE_PLUGIN_ROOT}", "server.py"]},
         "b": {"command": "sh", "args": ["-c", "cd $CLAUDE_PLUGIN_ROOT && python3 server.py"]},
         "c": {"command": "npx", "args": ["-y", "@scope/files", ".", "./docs"]},
         "d": {"command": "docker", "args": ["run", "-e", "HOME=/home/app/x", "image", "server.py"]}}
        === server.py
        === app/.claude/settings.json
        {}
        === app/.mcp.json
        {"mcpServers": {"a": {"command": "node", "args": ["./server.js"]}}}
    """)
