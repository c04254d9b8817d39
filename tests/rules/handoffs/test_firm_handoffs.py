"""What it takes for a finding about a handoff to be a warning."""

import pytest

from tests.fixtures import diagnose, memory_tree

SURVEY = "=== skills/survey/SKILL.md\n"
PLAN = "=== skills/plan/SKILL.md\n"


def severities(rule, fixture):
    return [each.severity for each in diagnose(memory_tree(fixture), rule)]


@pytest.mark.parametrize(("path", "expected"), [("@.tides/stations.json", []), ("@.tides/old/stations.json", ["warning"])])
def test_an_attached_file_is_the_same_file(path, expected):
    fixture = f"{SURVEY}Write `.tides/stations.json`, then run `plan`.\n{PLAN}Read {path} first."
    assert severities("handoff-path-drift", fixture) == expected


@pytest.mark.parametrize(("reader", "expected"), [("", "warning"), ("See [ideas](ideas.md).\n=== skills/plan/ideas.md\n", "info")])
def test_unlike_names_drift_only_in_a_components_own_text(reader, expected):
    writer = f"{SURVEY}Write `.tides/depths.json`. Write `.tides/stations.json`, then run `plan`.\n"
    fixture = f"{writer}{PLAN}{reader}Read `.tides/depths.json`. Read `.tides/harbours.json`."
    assert severities("handoff-path-drift", fixture) == [expected]


@pytest.mark.parametrize(("first", "is_loud"), [(" for the next step", True), ("", False)])
def test_a_file_that_suits_a_tool_needs_its_purpose_at_the_first_write(first, is_loud):
    fixture = f"{PLAN}{SURVEY}Write `gauge/policy.yaml`{first}.\n\nWrite the sidecar `gauge/policy.yaml`."
    assert ("warning" in severities("unconsumed-sidecar", fixture)) == is_loud
