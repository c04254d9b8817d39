import pytest

from skillwire.benchmark.structure import figures, structure_json
from skillwire.project.dimensions.model import Evidence, Scores
from skillwire.text.limits import MAX_FILE_BYTES
from skillwire.text.spans import Span
from skillwire.workspace.disk import DiskTree, core_path
from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT, load, write

POINT = Evidence(Span("/demo/x.md", 0, 0), "")
CHAIN = """
=== skills/survey/SKILL.md
Write the stations to `.tides/stations.json`. Dispatch `tide-checker`.
Return `{id, risk}`.
=== agents/tide-checker.md
---
name: tide-checker
tools: Read
---
Look at the tides.
=== skills/alone/SKILL.md
Say hello.
"""
GUARD = """=== hooks/hooks.json
{"hooks": {"PreToolUse": [{"matcher": "Edit", "hooks": [{"type": "command", "command": "echo halted >&2; exit 2"}]}]}}
"""


def made(*rows):
    """Each row gives the letters of its points: schema, next, file, hook, gate script."""
    return [Scores(*(POINT if letter in row else None for letter in "snfhg")) for row in rows]


@pytest.mark.parametrize(("family", "rows", "median", "verdict"), [
    ("advisory-only", ("s", "snf"), 2, "PASS"),
    ("advisory-only", ("s", "sn"), 1.5, "FAIL"),
    ("hook-enforced", ("h", "snh", "snfg"), 3, "PASS"),
    ("hook-enforced", ("sh", "snh"), 2.5, "FAIL"),
    ("hook-enforced", ("snf", "snfh", "snfhg"), 4, "FAIL"),
    ("hook-enforced", (), None, "UNSCORED"),
])
def test_thresholds(family, rows, median, verdict):
    found = figures(family, made(*rows))
    assert (found.median, found.verdict) == (median, verdict)


def test_only_chained_files_count_unless_all_are_asked_for():
    project, plugin = load(CHAIN)
    found = structure_json(project, plugin, ROOT)
    assert [found[key] for key in ("n", "min", "median", "max", "verdict")] == [2, 0, 1.5, 3, "FAIL"]
    assert {file["name"]: file["chained"] for file in found["files"]} == {"survey": True, "tide-checker": True, "alone": False}
    assert structure_json(project, plugin, ROOT, all_files=True)["n"] == 3


def test_all_files_count_when_none_is_chained():
    assert structure_json(*load("=== skills/a/SKILL.md\nHello.\n=== skills/b/SKILL.md\nHello."), ROOT)["n"] == 2


def test_evidence_quotes_its_line():
    file = next(each for each in structure_json(*load(CHAIN), ROOT)["files"] if each["name"] == "survey")
    evidence = file["evidence"]["schema"]
    assert (evidence["path"], evidence["line"], evidence["text"]) == ("skills/survey/SKILL.md", 2, "Return `{id, risk}`.")


def test_a_script_gate_does_not_count_with_hooks_alone():
    found = structure_json(*load("""
        === check.sh
        [ -s "$1" ] || exit 1
        === skills/survey/SKILL.md
        Run `sh ${CLAUDE_PLUGIN_ROOT}/check.sh x` and stop on a non-zero exit. Return `{id, risk}`.
    """), ROOT)
    assert (found["verdict"], found["hooks_only"]) == ("PASS", {"median": 1, "verdict": "FAIL"})


def test_a_fail_says_what_is_in_the_way_and_what_is_by_design():
    found = structure_json(*load(CHAIN + GUARD), ROOT)["to_pass"]
    assert "Raise 1 file to that score: `tide-checker`" in found[0]["message"]
    assert [(each["by_design"], each["files"]) for each in found[-2:]] == [
        (False, ["skills/survey/SKILL.md"]),
        (True, ["agents/tide-checker.md"]),
    ]


def test_a_reference_has_figures_and_no_verdict():
    found = structure_json(*load(CHAIN), ROOT, reference=True)
    assert (found["median"], found["verdict"], found["hooks_only"]["verdict"], found["to_pass"]) == (1.5, None, None, [])


def test_an_unreadable_file_makes_it_unscored_and_not_zero(tmp_path):
    write(tmp_path, CHAIN)
    (tmp_path / "skills/alone/SKILL.md").write_bytes(b"x" * (MAX_FILE_BYTES + 1))
    project, discovery = open_project(DiskTree(), [core_path(str(tmp_path))])
    found = structure_json(project, discovery.selected[0], core_path(str(tmp_path)))
    assert (found["verdict"], found["median"], found["reason"]) == ("UNSCORED", None, "could not read skills/alone/SKILL.md")
