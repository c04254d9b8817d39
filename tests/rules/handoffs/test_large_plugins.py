import pytest

from tests.fixtures import diagnose, memory_tree

CROWD = "".join(f"=== skills/other-{number}/SKILL.md\nGo.\n" for number in range(10))


@pytest.mark.parametrize(("purpose", "reader", "crowd", "severity"), [
    ("", "Plan.", "", "warning"),
    ("", "Plan.", CROWD, "info"),
    (" for the next step", "Plan.", CROWD, "warning"),
    ("", "Read `.tides/zebra.json`.", CROWD, "warning"),
])
def test_a_nearby_name_alone_is_no_ground_for_a_warning_in_a_large_plugin(purpose, reader, crowd, severity):
    writer = f"Write `.tides/stations.json`{purpose}. Then run `demo:plan`."
    tree = memory_tree(f"=== skills/survey/SKILL.md\n{writer}\n=== skills/plan/SKILL.md\n{reader}\n{crowd}")
    found = [each for each in diagnose(tree) if "stations.json" in each.finding.message and not each.rule.startswith("step-")]
    assert [each.severity for each in found] == [severity]


@pytest.mark.parametrize(("most", "found"), [(3, 1), (2, 0)])
def test_a_file_that_too_many_write_has_no_known_shape(monkeypatch, most, found):
    monkeypatch.setattr("skillwire.project.shapes.demands._MAX_PRODUCERS", most)
    write = 'Write `.tides/stations.json`:\n```json\n{"name": "Oban", "height": 4}\n```\n'
    writers = "".join(f"=== skills/survey-{number}/SKILL.md\n{write}" for number in range(3))
    tree = memory_tree(f"{writers}=== skills/plan/SKILL.md\nRead `.tides/stations.json` and take its `heigth` field.\n")
    assert sum(each.rule == "unknown-field" for each in diagnose(tree)) == found
