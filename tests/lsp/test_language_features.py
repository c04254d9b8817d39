import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.ide.cursor import CHAIN

pytestmark = pytest.mark.asyncio(loop_scope="session")
SURVEY, PLAN, HOOKS = "skills/survey/SKILL.md", "skills/plan/SKILL.md", "hooks/hooks.json"


@pytest.fixture
def chain(editor):
    editor.write(CHAIN.replace("Then run", "😀 Then run"))
    return editor


def at(editor, path, needle, into=1):
    return {"text_document": editor.document(path), "position": editor.position(path, needle, into)}


def places(editor, locations):
    return [(editor.path(each.uri), editor.covered(editor.path(each.uri), each.range)) for each in locations]


async def test_completion_in_unsaved_text(chain):
    chain.open(PLAN, "é😀 Ask demo:sc")
    items = await chain.client.text_document_completion_async(types.CompletionParams(**at(chain, PLAN, ":sc", 3)))
    scout = next(item for item in items if item.label == "demo:scout")
    assert chain.covered(PLAN, scout.text_edit.range) == "demo:sc" and "Looks" in scout.documentation.value


async def test_a_snippet_in_a_file_that_is_not_saved_yet(chain):
    chain.open("agents/reviewer.md", "r")
    params = types.CompletionParams(**at(chain, "agents/reviewer.md", "r"))
    (item,) = await chain.client.text_document_completion_async(params)
    assert item.insert_text_format == types.InsertTextFormat.Snippet and "name: reviewer" in item.text_edit.new_text


async def test_hover(chain):
    found = await chain.client.text_document_hover_async(types.HoverParams(**at(chain, SURVEY, "demo:plan")))
    assert "Plans repairs" in found.contents.value and chain.covered(SURVEY, found.range) == "demo:plan"


async def test_definition_and_references(chain):
    found = await chain.client.text_document_definition_async(types.DefinitionParams(**at(chain, HOOKS, "guard.py")))
    assert places(chain, found) == [("hooks/guard.py", "")]
    params = types.ReferenceParams(types.ReferenceContext(False), **at(chain, PLAN, "plan"))
    assert places(chain, await chain.client.text_document_references_async(params)) == [(SURVEY, "demo:plan")]


async def test_rename_edits_open_and_closed_files_and_moves_the_folder(chain):
    chain.open(SURVEY)
    where = at(chain, SURVEY, "demo:plan")
    prepared = await chain.client.text_document_prepare_rename_async(types.PrepareRenameParams(**where))
    assert chain.covered(SURVEY, prepared) == "plan"
    chain.apply(await chain.client.text_document_rename_async(types.RenameParams(new_name="rank", **where)))
    assert "`demo:rank`" in chain.text(SURVEY) and "name: rank" in chain.text("skills/rank/SKILL.md")
    assert not (chain.root / "skills/plan").exists()


async def test_a_linked_file_is_edited_once(chain):
    (chain.root / "README.md").write_text("Use `demo:plan`.")
    (chain.root / "AGENTS.md").symlink_to("README.md")
    chain.changed_on_disk(".")
    chain.apply(await chain.client.text_document_rename_async(types.RenameParams(new_name="triage", **at(chain, PLAN, "plan"))))
    assert chain.text("README.md") == "Use `demo:triage`."


async def test_rename_refuses_a_clash_and_an_ordinary_word(chain):
    with pytest.raises(JsonRpcException, match="already has that name"):
        await chain.client.text_document_rename_async(types.RenameParams(new_name="survey", **at(chain, PLAN, "plan")))
    assert await chain.client.text_document_prepare_rename_async(types.PrepareRenameParams(**at(chain, PLAN, "rank"))) is None


async def test_symbols_and_links(chain):
    (skill,) = await chain.client.text_document_document_symbol_async(types.DocumentSymbolParams(chain.document(PLAN)))
    assert (skill.name, [each.name for each in skill.children]) == ("demo:plan", ["name", "description"])
    (found,) = await chain.client.workspace_symbol_async(types.WorkspaceSymbolParams("scout"))
    assert (found.name, chain.path(found.location.uri)) == ("demo:scout", "agents/scout.md")
    (link,) = await chain.client.text_document_document_link_async(types.DocumentLinkParams(chain.document(SURVEY)))
    assert (chain.covered(SURVEY, link.range), chain.path(link.target)) == ("references/terms.md", "skills/survey/references/terms.md")


async def test_an_unrelated_file_gets_nothing(editor):
    editor.open("notes.md", "# Notes\n\nRun /")
    assert not await editor.client.text_document_completion_async(types.CompletionParams(**at(editor, "notes.md", "/")))
    assert not await editor.client.text_document_document_symbol_async(types.DocumentSymbolParams(editor.document("notes.md")))
