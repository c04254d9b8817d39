import asyncio
import shutil
from concurrent.futures import Future

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from tests.fixtures import write
from tests.lsp.editor import Editor

SKILL = "skills/ship/SKILL.md"
SOUND = "---\ndescription: Ships a release\n---\nSee [the steps](steps.md).\n"
TRAP = "---\ndescription: Ships a release\nargument-hint: [🚢 é] [b]\n---\nShip it.\n"
PLUGIN = f"=== {SKILL}\n{SOUND}=== skills/ship/steps.md\nSteps\n"


def grave(diagnostics):
    return [each for each in diagnostics if each.severity <= types.DiagnosticSeverity.Warning]


def has_link_finding(codes):
    return any("link" in code or "file" in code for code in codes)


async def test_unsaved_text_is_checked_and_cleared(editor):
    editor.write(PLUGIN)
    editor.open(SKILL)
    assert grave(await editor.diagnostics(SKILL)) == []
    editor.type(SKILL, TRAP)
    [found] = grave(await editor.diagnostics(SKILL))
    assert (found.source, found.code) == ("skillwire", "unquoted-value")
    editor.close(SKILL)
    assert await editor.diagnostics(SKILL) == []


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", 28), ("utf-16", 25), ("utf-32", 24)])
async def test_positions_use_the_encoding_of_the_editor_with_no_folder_open(tmp_path, encoding, end):
    async with Editor.start(encoding) as editor:
        editor.root = write(tmp_path, PLUGIN)
        editor.open(SKILL, TRAP)
        [found] = grave(await editor.diagnostics(SKILL))
        assert found.range == types.Range(types.Position(2, 15), types.Position(2, end))


async def test_deleting_and_creating_another_file_updates_this_one(editor):
    editor.write(PLUGIN)
    editor.open(SKILL)
    await editor.diagnostics(SKILL)
    (editor.root / "skills/ship/steps.md").rename(editor.root / "away.txt")
    editor.changed_on_disk("skills/ship/steps.md")
    assert len(grave(await editor.diagnostics(SKILL, has_link_finding))) == 1
    editor.open("skills/ship/steps.md", "Not saved yet\n")
    assert grave(await editor.diagnostics(SKILL, lambda codes: not has_link_finding(codes))) == []


async def test_a_deleted_folder_takes_its_findings_along(editor):
    editor.write(f"=== {SKILL}\n{TRAP}")
    await editor.diagnostics(SKILL, lambda codes: codes == ["unquoted-value"])
    shutil.rmtree(editor.root / "skills")
    editor.changed_on_disk("skills")
    assert await editor.diagnostics(SKILL, lambda codes: not codes) == []


async def test_unrelated_files_get_nothing(editor):
    editor.write(PLUGIN)
    for path, text in {"notes.md": TRAP, "data.json": "{oops"}.items():
        editor.open(path, text)
        assert await editor.diagnostics(path) == []


async def test_audit_publishes_every_folder_and_returns_the_json(tmp_path):
    folders = [write(tmp_path / name, f"=== {SKILL}\n{TRAP}") for name in ("one", "two")]
    async with Editor.start(workspace_folders=[types.WorkspaceFolder(f.as_uri(), f.name) for f in folders]) as editor:
        editor.root = tmp_path
        report = await editor.command("skillwire.audit")
        paths = [each["path"] for each in report["findings"] if each["rule"] == "unquoted-value"]
        assert paths == [SKILL, f"../two/{SKILL}"]
        for name in ("one", "two"):
            assert [each.code for each in await editor.diagnostics(f"{name}/{SKILL}")] == ["unquoted-value"]
        [progress] = editor.client.progress_reports.values()
        assert (progress[0].kind, progress[-1].kind) == ("begin", "end")


async def test_settings_apply_without_a_restart(editor):
    def configure(**settings):
        editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"skillwire": settings}))

    editor.write(PLUGIN)
    editor.open(SKILL, TRAP)
    await editor.diagnostics(SKILL, lambda codes: "unquoted-value" in codes)
    configure(ignore=["unquoted-value", "unqoted-value"], show="warning")
    assert await editor.diagnostics(SKILL, lambda codes: not codes) == []
    assert "did you mean `unquoted-value`" in editor.client.messages[-1].message
    configure()
    await editor.diagnostics(SKILL, lambda codes: "unquoted-value" in codes)


async def test_a_bad_configuration_is_shown_and_checking_goes_on(editor):
    editor.write(f"=== {SKILL}\n{TRAP}=== skillwire.toml\nignor = []\n")
    [found] = await editor.diagnostics("skillwire.toml")
    assert "did you mean `ignore`" in found.message
    await editor.diagnostics(SKILL, lambda codes: "unquoted-value" in codes)


async def test_an_unreadable_file_is_named(editor):
    editor.write(PLUGIN)
    (editor.root / SKILL).write_text(SOUND, encoding="utf-16")
    editor.changed_on_disk(SKILL)
    [found] = await editor.diagnostics(SKILL, lambda codes: "not-checked" in codes)
    assert "UTF-16" in found.message


async def test_a_malformed_request_costs_only_its_own_answer(editor):
    protocol, answer = editor.client.protocol, Future()
    protocol._request_futures["bad"] = answer
    protocol._send_data({"jsonrpc": "2.0", "id": "bad", "method": "textDocument/codeAction", "params": {"oops": 1}})
    with pytest.raises(JsonRpcInvalidParams):
        await asyncio.wait_for(asyncio.wrap_future(answer), 60)
    protocol._send_data({"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"oops": 1}})
    editor.write(PLUGIN)
    editor.open(SKILL, TRAP)
    assert len(grave(await editor.diagnostics(SKILL))) == 1


async def test_benchmark_and_graph_need_no_arguments(editor):
    editor.write(PLUGIN + "=== skills/plan/SKILL.md\n---\ndescription: Plans\n---\nThen invoke `demo:ship`.\n")
    assert [plugin["name"] for plugin in (await editor.command("skillwire.benchmark"))["plugins"]] == ["demo"]
    assert len((await editor.command("skillwire.graph"))["edges"]) == 1
    assert "<html" in await editor.command("skillwire.benchmark", {"format": "html"})
    assert "->" in await editor.command("skillwire.graph", {"format": "mermaid"})
