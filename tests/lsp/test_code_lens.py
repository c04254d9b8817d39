from lsprotocol import types

SKILL = "skills/survey/SKILL.md"
BODY = "---\nname: survey\n---\nWrite `.tides/stations.json`. Return `{id, risk}`.\n"
PLUGIN = f"=== {SKILL}\n{BODY}=== skills/plan/SKILL.md\nPlan.\n=== skills/survey/notes.md\nNotes.\n"


async def titles(editor, path):
    lenses = await editor.client.text_document_code_lens_async(types.CodeLensParams(editor.document(path)))
    assert all(lens.range.start.line == 0 for lens in lenses)
    return [lens.command.title for lens in lenses]


async def test_the_lens_follows_unsaved_text(editor):
    editor.write(PLUGIN)
    editor.open(SKILL)
    assert await titles(editor, SKILL) == ["Handoff 2/4 · missing: next skill, exit code"]
    editor.type(SKILL, BODY + "\n```yaml handoff\nnext: [plan]\n```\n")
    assert await titles(editor, SKILL) == ["Handoff 3/4 · missing: exit code · declared only: next skill"]
    assert not editor.initialized.capabilities.code_lens_provider.resolve_provider


async def test_only_a_component_has_one(editor):
    editor.write(PLUGIN)
    assert await titles(editor, "skills/survey/notes.md") == []
