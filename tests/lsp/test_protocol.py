"""The wire, with no client library in between."""

import io
import json
import re
import subprocess
import sys
from itertools import chain, repeat

import pytest
from lsprotocol import types

from skillwire.lsp.main import create_server
from skillwire.lsp.uris import to_path, to_uri
from tests.lsp.editor import Editor, capabilities

INITIALIZE = {"id": "start", "method": "initialize", "params": {"processId": None, "rootUri": None, "capabilities": {}}}
SYMBOLS = {"method": "workspace/symbol", "params": {"query": ""}}
BROKEN_RULE = """
from skillwire.rules import registry
from skillwire.rules.subjects import each_component
registry.rule("duplicate-key", "error", on=each_component)(lambda project, file: 1 / 0)
"""


def talk(*messages, prelude="", headers=()):
    """Returns the exit status, the answers and the log."""
    bodies = [each if isinstance(each, bytes) else json.dumps({"jsonrpc": "2.0", **each}).encode() for each in messages]
    headers = chain(headers, repeat(b"Content-Length: %d\r\n\r\n"))
    stream = b"".join(next(headers).replace(b"%d", b"%d" % len(body)) + body for body in bodies)
    command = [sys.executable, "-c", prelude + "from skillwire.cli.main import run; run()", "lsp"]
    done = subprocess.run(command, input=stream, capture_output=True, timeout=60)
    sent = map(json.loads, re.split(rb"Content-Length.*\r\n.*\r\n\r\n", done.stdout)[1:])
    return done.returncode, [each for each in sent if "method" not in each], done.stderr.decode()


def test_every_request_is_answered_whatever_its_state():
    status, answers, log = talk(
        {"id": "early", **SYMBOLS}, INITIALIZE, INITIALIZE | {"id": "twice"}, b"{not json", b"\xff\xff\xff", b"[]",
        b'{"id": "bare", "method": "shutdown"}', {"id": "unknown", "method": "nothing"}, {"id": "fine", **SYMBOLS},
        {"id": "end", "method": "shutdown"}, {"id": "late", **SYMBOLS}, {"method": "exit"},
    )
    assert [(each["id"], each.get("error", {}).get("code")) for each in answers] == [
        ("early", -32002), ("start", None), ("twice", -32600), (None, -32700), (None, -32700), (None, -32600),
        ("bare", -32600), ("unknown", -32601), ("fine", None), ("end", None), ("late", -32600),
    ]
    assert status == 0
    assert "JSONDecodeError" in log


@pytest.mark.parametrize("nested", [{"jsonrpc": "2.0"}, {"jsonrpc": 1, "id": [], "error": 2}, {"jsonrpc": "2.0", "id": 7, "method": "initialize"}])
def test_params_that_look_like_a_message_are_only_data(nested):
    start = INITIALIZE | {"params": INITIALIZE["params"] | {"initializationOptions": {"other": nested}}}
    _, answers, _ = talk(start, {"id": 1, **SYMBOLS, "params": {"query": "", **nested}})
    assert [(each["id"], "result" in each) for each in answers] == [("start", True), (1, True)]


def test_a_faulty_header_costs_at_most_its_own_message():
    faulty = [b"Content-Length: many\r\n\r\n", b"\r\n", b"Content-Length: 9\r\n\r\n", b"Content-Length: 99999999999999999999\r\n\r\n"]
    unusual = [b"content-length:%d\n\n", b"Content-Length: %d\r\nContent-Type: a\r\n\r\n"]
    headers = [*unusual, *(each for pair in zip(faulty, unusual * 2, strict=True) for each in pair)]
    _, answers, log = talk(INITIALIZE, *({"id": number, **SYMBOLS} for number in range(1, 10)), headers=headers)
    assert [each["id"] for each in answers if "result" in each] == ["start", 1, 3, 5, 7, 9]
    assert "Content-Length" in log


@pytest.mark.parametrize("last", [[{"method": "exit"}], []], ids=["exit", "end of input"])
def test_leaving_without_a_shutdown_is_a_failure(last):
    assert talk(INITIALIZE, *last)[0] == 1


def test_a_rule_that_throws_costs_its_own_result_and_is_logged(tmp_path):
    document = {"uri": (tmp_path / "SKILL.md").as_uri()}
    opened = document | {"languageId": "markdown", "version": 1, "text": "---\nargument-hint: [a] [b]\n---\n"}
    place = {"line": 1, "character": 16}
    asked = {"textDocument": document, "range": {"start": place, "end": place}, "context": {"diagnostics": []}}
    _, answers, log = talk(
        INITIALIZE,
        {"method": "textDocument/didOpen", "params": {"textDocument": opened}},
        {"id": 1, "method": "textDocument/codeAction", "params": asked},
        prelude=BROKEN_RULE,
    )
    assert answers[1]["result"]
    assert "ZeroDivisionError" in log


@pytest.mark.parametrize("shown", ["", "\ufeff"], ids=["hidden", "in the buffer"])
async def test_a_byte_order_mark_is_a_column_only_where_the_editor_holds_it(editor, shown):
    editor.write("=== skills/a/SKILL.md\n\ufeff[a](gone.md)")
    editor.open("skills/a/SKILL.md", shown + "[a](gone.md)\n")
    found = await editor.diagnostics("skills/a/SKILL.md")
    assert [each.range.start.character for each in found if "gone.md" in each.message] == [4 + len(shown)]


async def test_a_hidden_mark_gets_no_idle_fix_and_goes_when_the_file_is_saved_without_it(editor):
    editor.write('=== hooks/hooks.json\n\ufeff{"hooks": {}}')
    editor.open("hooks/hooks.json", '{"hooks": {}}\n')
    (found,) = await editor.diagnostics("hooks/hooks.json")
    assert all(title.startswith("Turn off") for title in await editor.actions("hooks/hooks.json", found.range))
    editor.write('=== hooks/hooks.json\n{"hooks": {}}')
    assert await editor.diagnostics("hooks/hooks.json", until=lambda codes: not codes) == []


async def test_an_editor_that_shows_no_markdown_gets_plain_text(tmp_path):
    plain = capabilities()
    plain.text_document.hover.content_format = [types.MarkupKind.PlainText]
    async with Editor.start(capabilities=plain) as editor:
        editor.switch(tmp_path)
        editor.open("SKILL.md", "---\nname: a\n---\n")
        found = await editor.client.text_document_hover_async(types.HoverParams(editor.document("SKILL.md"), types.Position(1, 1)))
    assert found.contents.kind == types.MarkupKind.PlainText


@pytest.mark.parametrize(("uri", "path"), [
    ("file:///c%3A/Users/A%20B/%C3%A9%23.md", "C:/Users/A B/é#.md"),
    ("file:///C:/", "C:/"),
    ("file:///d:", "D:/"),
    ("file:///C:\\work\\a.md", "C:/work/a.md"),
    ("file://server/share/a.md", "//server/share/a.md"),
])
def test_windows_uris(uri, path):
    assert to_path(uri, windows=True) == to_path(to_uri(path), windows=True) == path


@pytest.mark.parametrize("uri", ["untitled:1", "file://[", ""])
def test_other_uris_name_no_file(uri):
    assert to_path(uri) is None


async def test_handled_edits_leave_nothing_behind(tmp_path):
    server = create_server()
    server.protocol.set_writer(io.BytesIO())
    document = {"uri": (tmp_path / "SKILL.md").as_uri(), "version": 1}
    opened = {"method": "textDocument/didOpen", "params": {"textDocument": document | {"languageId": "markdown", "text": ""}}}
    edit = {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": [{"text": "a"}]}}
    for message in (INITIALIZE, opened, *[edit] * 20, {"id": 1, "method": "shutdown"}):
        server.protocol.handle_message(server.protocol.structure_message({"jsonrpc": "2.0", **message}))
    assert server.session.open_files
    assert server.protocol._request_futures == {}
