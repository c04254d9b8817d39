""".mcp.json and .lsp.json.

Rules: broken-server-path, invalid-server, unexpanded-server-variable.
"""

import json

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_outcome, assert_twins
from tests.builders import (
    DEMO,
    MANIFEST_PATH,
    PLUGIN_ROOT,
    findings,
    json_faults,
    manifest,
    personal_shop,
    raw_manifest,
    said,
    server,
    tea_manifest,
    tea_shop,
)
from tests.fixtures import check, diagnose, memory_tree

LOCAL = {"command": "db"}
REMOTE = {"type": "http", "url": "https://example.com/mcp"}
BARE_SERVERS = '=== .claude/settings.json\n{}\n=== .mcp.json\n{"parts": {"command": "parts"}}\n'
PROGRAM = "=== run.js\n=== lib/parts.js\n"


def servers(table):
    return f"{manifest()}=== .mcp.json\n{json.dumps({'mcpServers': table})}\n"


def bundled_server(fields):
    return f'=== .mcp.json\n{{"mcpServers": {{"db": {{{fields}}}}}}}\n=== server.js\n'


@pytest.mark.parametrize(("bad", "good"), [
    (LOCAL | {"timeout": 0}, LOCAL | {"timeout": 5000}),
    (REMOTE | {"timeout": 1.5}, REMOTE | {"timeout": 5000.0}),
    (REMOTE | {"alwaysLoad": 1}, REMOTE | {"alwaysLoad": False}),
    (REMOTE | {"oauth": False}, REMOTE | {"type": "ws", "oauth": False}),
    (REMOTE | {"oauth": {"scopes": ["read"]}}, REMOTE | {"oauth": {"scopes": "read", "other": 1}}),
    (REMOTE | {"tools": ["*"]}, LOCAL | {"tools": ["*"]}),
])
def test_a_wrong_type_costs_the_server(bad, good):
    [(severity, message)] = json_faults(".mcp.json", {"db": bad})
    assert severity == "error"
    assert "`db` does not start" in message
    assert not json_faults(".mcp.json", {"db": good})


def test_quoted_values_of_a_server():
    check("invalid-server", """
        === .mcp.json
        {"a": {"command": "a", "timeout": "5000"},
                                          ^^^^^^ `timeout` is a string, so `a` does not start
         "b": {"command": "b", "alwaysLoad": "true"}}
                                             ^^^^^^ write `true`
    """, fixed={".mcp.json": '"timeout": 5000},\n "b": {"command": "b", "alwaysLoad": true}'})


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


@pytest.mark.parametrize(("server", "words"), [
    ({"env": {"LOG": "/Users/marta/tea.log"}}, "this path is wrong"),
    ({"args": ["/Users/marta/tea.js"]}, "the server fails"),
    ({"args": ["./leaves.csv"]}, "plugin; for the plugin's own"),
    ({"args": ["./pot.js"]}, "plugin; ship it"),
])
def test_a_server_is_said_to_fail_only_for_what_it_runs(server, words):
    files = {".mcp.json": {"mcpServers": {"pot": {"command": "node", **server}}}, "leaves.csv": "a"}
    assert words in said("broken-server-path", files)


def test_a_server_starts_beside_a_stray_wrapper():
    servers = {"pot": {"command": "pot"}, "more": {"cup": {"command": "cup"}}}
    assert "under it do not start" in said("invalid-server", {".mcp.json": {"mcpServers": servers}})


@pytest.mark.parametrize(("server", "severity", "advice"), [
    ({"serverUrl": "https://tea.example"}, "error", 'write `url`, and add `"type": "http"`'),
    ({"type": "http", "httpUrl": "https://tea.example"}, "error", "write `url`"),
    ({"docs": "https://tea.example"}, "error", "add it"),
    ({"disabled": True}, "info", "add it"),
])
def test_a_server_without_a_command_is_told_what_it_lacks(server, severity, advice):
    message = said("invalid-server", {".mcp.json": {"mcpServers": {"tea": server}}})
    assert message.startswith(severity)
    assert message.endswith(advice)


def test_a_remark_among_the_servers_of_a_project_is_no_server():
    files = '=== .claude/settings.json\n{}\n=== .mcp.json\n{"mcpServers": {"_note": "Ours", "tea": "Ours"}}\n'
    (found,) = diagnose(memory_tree(files, bare=True), "invalid-server")
    assert "`tea`" in found.finding.message


@pytest.mark.parametrize(("fields", "advice"), [
    ({}, "remove this wrapper, and give each server `extensionToLanguage`"),
    ({"extensionToLanguage": {".go": "go"}}, "remove this wrapper"),
])
def test_a_wrapper_is_not_all_that_is_wrong(fields, advice):
    assert said("invalid-server", {".lsp.json": {"lspServers": {"go": {"command": "gopls", **fields}}}}).endswith(advice)


@pytest.mark.parametrize(("path", "is_listed", "severity"), [
    ("../common/run.js", True, "error"),
    ("../common", True, "warning"),
    ("../../../../marketplaces/shop/common/run.js", True, "info"),
    ("../common/run.js", False, "info"),
    ("../gone/run.js", False, "warning"),
])
def test_a_server_outside_the_plugin(path, is_listed, severity):
    server = {"brew": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/" + path]}}
    files = {f"tea/{MANIFEST_PATH}": {"name": "tea"}, "tea/.mcp.json": server, "common/run.js": ""}
    assert said("broken-server-path", files | (tea_shop() if is_listed else {})).startswith(severity)


@pytest.mark.parametrize(("server", "advice"), [
    ({"url": "https://example.com/events", "transport": "sse"}, '`"type": "sse"`'),
    ({"url": "https://example.com/sse?key=1"}, '`"type": "sse"`'),
    ({"serverUrl": "https://example.com/sse"}, '`"type": "sse"`'),
    ({"url": "https://example.com/events"}, '`"type": "http"`'),
    ({"type": "local", "command": ["boil", "-v"]}, "the program and its `args`"),
    ({"type": "local", "command": "boil"}, "write `stdio`"),
])
def test_advice_for_a_server_in_the_form_of_another_host(server, advice):
    assert said("invalid-server", tea_manifest() | {".mcp.json": {"kettle": server}}).endswith(advice)


@pytest.mark.parametrize(("rule", "files", "severity"), [
    ("invalid-server", BARE_SERVERS, "error"),
    ("invalid-server", BARE_SERVERS + DEMO, None),
])
def test_the_severity_follows_the_evidence(rule, files, severity):
    assert [each.severity for each in findings(rule, files)] == ([severity] if severity else [])


@pytest.mark.parametrize(("remark", "severity"), [("Placeholder for later", "info"), ("Keeps a todo list", "warning")])
def test_a_server_marked_as_unwritten_is_a_note(remark, severity):
    check("broken-server-path", f"""
        === .mcp.json
        {{"mcpServers": {{"a": {{"_note": "{remark}", "command": "node", "args": [
        "${{CLAUDE_PLUGIN_ROOT}}/a.js"
        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ {severity}: `a.js` is not in the plugin
        ]}}}}}}
    """)


@pytest.mark.parametrize(("extra", "effect"), [({}, "as typed"), ({"userConfig": {}}, "never starts")])
def test_an_undeclared_option_stops_the_server_if_the_manifest_has_options(extra, effect):
    manifest = {"name": "demo", "mcpServers": {"db": {"command": "db", "env": {"KEY": "${user_config.key}"}}}} | extra
    tree = memory_tree(f"=== .claude-plugin/plugin.json\n{json.dumps(manifest)}\n")
    (found,) = diagnose(tree, "unexpanded-server-variable")
    assert effect in found.finding.message


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "invalid-server": [
        (servers({"parts": "npx parts"}), "error", "write an object"),
        (servers({"description": "Ours", "_spare": {"parts": {"command": "parts"}}}), None, ""),
        (servers({"parts": {}}), "info", ""),
        (servers([]), "info", ""),
        (servers({"ours": {"parts": {"command": "parts"}}}), "error", "remove this wrapper"),
        (servers({"parts": {"transport": {"type": "stdio", "command": "parts"}}}), "error", "move its fields up"),
        (servers({"parts": {"serverUrl": "https://example.com", "auth": {"type": "oauth"}}}), "error", "write `url`"),
        (servers({"parts": {"type": "http", "command": "parts"}}), "error", "write `stdio`"),
        (servers({"parts": {"type": "stdio", "url": "https://example.com"}}), "error", "write `http`"),
        (servers({"parts": {"command": ["npx", "parts"]}}), "error", "split `command`"),
        (manifest(mcpServers={"description": "Ours"}), "error", "the whole plugin"),
    ],
    "broken-server-path": [
        (servers({"parts": {"command": "node", "args": ["lib/parts.js"]}}) + PROGRAM, "error", "the server fails"),
        (
            servers({"parts": {"command": "${CLAUDE_PLUGIN_ROOT}/node_modules/.bin/tsx", "args": ["lib/parts.js"]}})
            + PROGRAM,
            "error",
            "",
        ),
        (
            servers({"parts": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/run.js", "lib/parts.js"]}}) + PROGRAM,
            "info",
            "unless",
        ),
        (
            servers({"parts": {"command": "bash", "args": ["-euc", "node $CLAUDE_PLUGIN_ROOT/run.js"]}}) + PROGRAM,
            None,
            "",
        ),
        (
            servers({"parts": {"command": "node", "args": ["$CLAUDE_PLUGIN_ROOT/run.js"]}}) + PROGRAM,
            "error",
            "as typed",
        ),
        (servers({"parts": {"command": "parts", "env": {"BASE": "$CLAUDE_PLUGIN_ROOT"}}}), "warning", "as typed"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("unexpanded-server-variable", bundled_server('"command": "db", "env": {"KEY": "«${env:KEY}¦${KEY:-}»"}')),
    ("unexpanded-server-variable", bundled_server('"command": "db", "env": {"KEY": "«${user_config.key}¦pa$WORD»"}')),
    ("unexpanded-server-variable", bundled_server(f'"command": "node", "args": ["«${{PLUGIN_DIR}}¦{PLUGIN_ROOT}»/server.js"]')),
    ("unexpanded-server-variable", bundled_server('"command": "sh", "args": [«¦"-c", »"$START"]')),
    ("unexpanded-server-variable", bundled_server('"type": "http", "url": "http://x", "headers": {"A": "Bearer «$T1¦${T1}»"}')),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "broken-server-path": [
        server('"command": "${CLAUDE_PLUGIN_ROOT}/out/db"') + "=== .gitignore\n«logs¦out»/\n",
        server('"command": "./db.sh"') + "=== db.sh\n" + raw_manifest('"mcpServers": {"«web¦db»": {"command": "x"}}'),
        server('"command": "uv", "args": ["«--directory¦serve»", "./data"]') + "=== data/rows.csv\n",
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


@pytest.mark.parametrize(("file", "remedy"), [("db.js", "move it into the plugin"), ("gone.js", "or correct the path")])
def test_only_a_server_that_exists_is_to_be_moved_in(file, remedy):
    server = {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/../" + file]}
    manifest = json.dumps({"name": "kit", "mcpServers": {"db": server}})
    [found] = diagnose(memory_tree(f"=== kit/.claude-plugin/plugin.json\n{manifest}\n=== db.js\n"), "broken-server-path")
    assert found.finding.message.endswith(remedy)


def test_a_windows_program_is_not_mended_by_a_run_bit():
    fixture = DEMO + server('"command": "${CLAUDE_PLUGIN_ROOT}/bin/db.cmd"') + "=== bin/db.cmd\n@echo off\n"
    assert_outcome("broken-server-path", fixture, "warning", "only on Windows")


def test_a_home_folder_is_a_note_in_a_personal_marketplace():
    files = server('"command": "/Users/ops7/bin/db"').replace("=== ", "=== tea/")
    assert_loud_only_where_lost("broken-server-path", personal_shop() + files)


def test_a_server_that_is_turned_off_need_not_be_there():
    files = server('"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/db.js"], "disabled": «false¦true»')
    assert_loud_only_where_lost("broken-server-path", files)
