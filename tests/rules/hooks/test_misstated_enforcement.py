"""Prose that promises what no hook enforces."""

from tests.builders import hook_findings, one_handler
from tests.fixtures import memory_tree


def test_advisory_claim_beside_a_blocking_hook():
    readme = "=== README.md\nThis plugin is purely advisory.\n"
    assert [each.rule for each in hook_findings(memory_tree(one_handler(command="exit 2") + readme))] == ["misstated-enforcement"]
    assert not hook_findings(memory_tree(one_handler(command="exit 0") + readme))
    assert not hook_findings(memory_tree("=== README.md\nNone of these rules are enforced by a hook."))
