import pytest

from skillwire.ide.documents import document_at
from skillwire.ide.hover import hover
from skillwire.ide.links import file_links
from skillwire.ide.navigation import definitions, usages
from skillwire.ide.symbols import document_symbols, workspace_symbols
from tests.ide.cursor import in_chain, place, shown


@pytest.mark.parametrize(("marked", "said"), [
    ("demo:pl‸an", ["Skill `demo:plan`", "Plans repairs", "/4**"]),
    ("name: sc‸out", ["Looks \\*around\\*"]),
    ("descr‸iption: Plans", ["The model chooses"]),
    ('"PreTool‸Use"', ["It can block the tool call", "`permissionDecision`"]),
    ('"Wri‸te"', ["`Write`"]),
    ('"ty‸pe"', ["kind of handler"]),
    ("hooks/gu‸ard.py\\", ["PreToolUse Write: guard.py", "Can block: **no**"]),
    ("Read `.tides/sta‸tions", ["Written by `demo:survey`", "Read by `demo:plan`", "`stations.risk` `low` or `high`"]),
])
def test_hover(marked, said):
    markdown = hover(*in_chain(marked)[1]).markdown
    assert all(words in markdown for words in said), markdown


def test_hover_says_why_an_unread_file_is_not_flagged():
    _, at = place("=== skills/a/SKILL.md\n=== skills/b/SKILL.md\nWrite `out/rep‸ort.json` and show it to the user.")
    assert "It is not flagged" in hover(*at).markdown


def test_ordinary_words_have_no_hover():
    assert hover(*in_chain("rank the sta‸tions")[1]) is None


@pytest.mark.parametrize(("marked", "found"), [
    ("demo:pl‸an", "skills/plan/SKILL.md:2:plan"),
    ("references/ter‸ms.md)", "skills/survey/references/terms.md:1:"),
    ("}/hooks/gu‸ard.py", "hooks/guard.py:1:"),
    ("Read `.tides/sta‸tions", "skills/survey/SKILL.md:5:"),
    ("Write `.tides/sta‸tions", "skills/plan/SKILL.md:5:"),
])
def test_definition(marked, found):
    tree, at = in_chain(marked)
    (only,) = shown(tree, definitions(*at))
    assert only.startswith(found)


def test_references_to_a_skill_a_script_and_an_artifact():
    tree, at = in_chain("name: pl‸an")
    assert shown(tree, usages(*at, True)) == ["skills/plan/SKILL.md:2:plan", "skills/survey/SKILL.md:11:demo:plan"]
    tree, at = in_chain("=== hooks/guard.py\n=== hooks/hooks.json\n‸")
    (registration,) = shown(tree, usages(at[0], "/demo/hooks/guard.py", 0, False))
    assert registration.startswith("hooks/hooks.json:2:")
    tree, at = in_chain("Write `.tides/sta‸tions")
    assert shown(tree, usages(*at, False)) == ["skills/plan/SKILL.md:5:stations.json"]


def test_a_manifest_links_to_what_it_lists():
    tree, (project, path, _) = place('=== extra/a/SKILL.md\n=== .claude-plugin/plugin.json\n{"skills": ["./extra/a", "./b"]}‸')
    ((span, target),) = file_links(project, document_at(project, path))
    assert (shown(tree, [span]), target) == ([".claude-plugin/plugin.json:1:./extra/a"], "/demo/extra/a/SKILL.md")


def test_symbols():
    _, (project, path, _) = place("=== skills/a/SKILL.md\n---\nname: a\n---\n# One‸\n## Two\n# Three\n")
    (skill,) = document_symbols(project, path)
    assert [(each.name, len(each.children)) for each in skill.children] == [("name", 0), ("One", 1), ("Three", 0)]
    project = in_chain("name: pl‸an")[1][0]
    (event,) = document_symbols(project, "/demo/hooks/hooks.json")
    assert (event.name, event.children[0].name, event.children[0].detail) == ("PreToolUse", "guard.py", "Write")
    assert [each.name for each in workspace_symbols(project, "stat")] == ["stations.json"]
    assert [each.name for each in workspace_symbols(project, "dsrv")] == ["demo:survey"]
