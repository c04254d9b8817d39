"""Calls that programs written against the first release make."""

import re

from skillwire.facts.file_names import FileName
from skillwire.facts.shapes.uses import ScriptShapes
from skillwire.project import copies, family, guards, hook_output, verdicts
from skillwire.project.dimensions.prose import matches
from skillwire.project.handoffs.model import Drift
from skillwire.project.shapes.scripts import script_shapes
from skillwire.syntax.outline import Fence
from skillwire.syntax.sentences import SENTENCE_END
from skillwire.text.source import Source
from skillwire.workspace.cache import Cache, cache_folder
from skillwire.workspace.plugin_audit import audit_plugin
from tests.fixtures import load

SKILL = "skills/ship/SKILL.md\n---\nname: ship\ndescription: Ships\n---\n"


def test_moved_names_are_still_in_their_modules():
    assert (guards.family, guards.Family) == (family.family, family.Family)
    for name in ("EVENT_NAME", "Fault", "FaultKind", "Key", "has_type", "output_faults", "type_phrase"):
        assert getattr(verdicts, name) is getattr(hook_output, name)


def test_records_take_their_fields():
    assert FileName(0, 4, "a.py", "", "a.py").is_script
    assert Fence(0, 9, 4, 6, "```", "YAML handoff", True).language == "yaml"
    assert not Drift(None, None).by_name


def test_prose():
    assert re.split(SENTENCE_END, "One. Two") == ["One", "Two"]
    assert next(matches(Source("/a.md", "one two"), re.compile("two"))) == 4


def test_copies():
    for folder, expected in ((".codex/", True), ("", False)):
        project, plugin = load(f"=== {folder}{SKILL}", bare=True)
        assert copies.is_for_another_host(plugin) is copies.may_not_load(project, plugin) is expected


def test_script_shapes():
    project, plugin = load('=== save.py\nimport json\njson.dump({"id": 1}, open("out.json", "w"))\n')
    shapes = script_shapes(project, plugin.path("save.py"), plugin.root)
    assert isinstance(shapes, ScriptShapes)
    assert [name for name, _ in shapes.written] == ["out.json"]


def test_a_cache_needs_only_a_project_and_stores_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("SKILLWIRE_CACHE_DIR", str(tmp_path))
    project, plugin = load(f"=== {SKILL}")
    audit, inputs = audit_plugin(project, plugin)
    Cache(project).store(plugin, audit, inputs)
    assert cache_folder() == str(tmp_path)
    assert Cache(project).load(plugin) == audit
    assert Cache(load(f"=== {SKILL}Edited.\n")[0]).load(plugin) is None
