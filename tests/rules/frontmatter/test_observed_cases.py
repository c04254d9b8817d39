"""Small plugins whose fate was observed in Claude Code or described in a bug report. The labels are model-labelled."""

import json
from pathlib import Path

import pytest

from skillwire.workspace.memory import MemoryTree
from tests.fixtures import ROOT, diagnose, settle

CASES = json.loads((Path(__file__).parent / "observed_cases.json").read_text(encoding="utf-8"))
FAULTY = [case for case in CASES if case["expect"]]
SOUND = [case for case in CASES if not case["expect"]]


def tree_of(files):
    tree = MemoryTree()
    for path, text in files.items():
        if text is not None:
            tree.write(f"{ROOT}/{path}", text)
    return tree


def shown(tree, severities=("error", "warning")):
    return [each for each in diagnose(tree) if each.severity in severities]


@pytest.mark.parametrize("case", FAULTY, ids=[case["id"] for case in FAULTY])
def test_fault_is_found_in_its_place_and_its_fixes_settle(case):
    tree = tree_of(case["files"])
    spans = [each.finding.span for each in shown(tree)]
    places = {(span.path, tree.read(span.path).line_number(span.start)) for span in spans}
    expected = {(f"{ROOT}/{place['path']}", line) for place in case["expect"] for line in range(place["lines"][0], place["lines"][1] + 1)}
    assert places & expected
    settle(tree)
    if "fixed" in case:
        assert shown(tree_of(case["files"] | case["fixed"])) == []


@pytest.mark.parametrize("case", SOUND, ids=[case["id"] for case in SOUND])
def test_sound_input_is_left_alone(case):
    assert shown(tree_of(case["files"]), ("error",) if "tolerate" in case else ("error", "warning")) == []
