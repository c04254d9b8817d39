"""Every rule's own page is true."""

from pathlib import Path

import pytest

from skillwire.rules.pages import page
from skillwire.rules.registry import all_rules
from tests.fixtures import diagnose, memory_tree, settle
from tools.generate_docs import INDEX, index, pages

RULES = pytest.mark.parametrize("rule", all_rules().values(), ids=list(all_rules()))


@RULES
def test_flagged_example_is_flagged_and_its_fixes_settle(rule):
    tree = memory_tree(page(rule).flagged)
    assert diagnose(tree, rule.id)
    settle(tree, rule.id)


@RULES
def test_accepted_example_is_accepted(rule):
    assert diagnose(memory_tree(page(rule).accepted), rule.id) == []


@RULES
def test_file_is_named_after_its_rule(rule):
    assert rule.check.__module__.rpartition(".")[2] == rule.id.replace("-", "_")


def test_generated_pages_are_current():
    folder = Path(__file__).parents[2] / "docs" / "rules"
    stored = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}
    assert stored == pages(), "run: python -m tools.generate_docs"


def test_the_index_is_current():
    assert INDEX.read_text(encoding="utf-8") == index(), "run: python -m tools.generate_docs"
