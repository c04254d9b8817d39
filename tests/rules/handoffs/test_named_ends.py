"""Handoffs in which one end names the other."""

import pytest

from tests.fixtures import diagnose, memory_tree, settle

DRIFT, CLAIM = "handoff-path-drift", "claimed-reader-never-reads"
SOURCE = ", which `survey` writes."


def plugin(survey, plan, rest=""):
    return memory_tree(f"=== skills/survey/SKILL.md\n{survey}\n=== skills/plan/SKILL.md\n{plan}\n{rest}")


def severities(rule, *texts):
    return [each.severity for each in diagnose(plugin(*texts), rule)]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("notes/coast/tides.md", "coast/tides.md"),
        ("coast/tides.md", "notes/coast/tides.md"),
        (".harbour/coast/tides.json", "coast/tides.json"),
        ("charts/<region>/tides.md", "notes/{region}/tides.md"),
        ("charts/$1/tides.json", ".harbour/$1/tides.json"),
        (".harbour/tides.json", ".harbour/tides.md"),
        (".harbour/tides.md", ".harbour/tides.yaml"),
        ("notes/tides-<region>.md", "notes/tides-<region>.txt"),
    ],
)
def test_a_path_is_held_against_its_named_producer(written, read):
    survey = f"Save the table to `{written}`."
    assert severities(DRIFT, survey, f"Read `{read}`{SOURCE}") == ["warning"]
    assert severities(DRIFT, survey, f"Read `{written}`{SOURCE}") == []
    settle(plugin(survey, f"Read `{read}`{SOURCE}"), DRIFT)


@pytest.mark.parametrize(
    "plan",
    [
        "Load `coast/tides.md` (from `/demo:survey`).",
        "Open `coast/tides.md`, built by the `survey` skill.",
        "Read `coast/tides.md`. If it is missing, run `/demo:survey` first.",
        "If `coast/tides.md` does not exist, tell the user to run `/demo:survey`.",
        "## Inputs\n\n- `coast/tides.md`, produced by `demo:survey`",
    ],
)
def test_ways_to_name_the_producer(plan):
    assert severities(DRIFT, "Write `notes/coast/tides.md`.", plan) == ["warning"]


@pytest.mark.parametrize(
    ("survey", "plan", "rest"),
    [
        ("Write `notes/coast/tides.md`.", f"All paths start in `notes/`. Read `coast/tides.md`{SOURCE}", ""),
        ("Write `notes/coast/tides.md`.", f"In the notes folder, read `coast/tides.md`{SOURCE}", ""),
        ("Write `notes/coast/tides.md`.", f"Run `cd notes`. Read `coast/tides.md`{SOURCE}", ""),
        ("Write `notes/coast/tides.md`.", "Plan.", f"=== agents/judge.md\nRead `coast/tides.md`{SOURCE}"),
        ("Write `notes/coast/tides.md`.", f"Read `tides.md`{SOURCE}", ""),
        ("Write `notes/coast/tides.md`.", f"Read `<base>/coast/tides.md`{SOURCE}", ""),
        ("Write `notes/coast/tides.md`.", "Read `coast/tides.md`. Later, run `survey`.", ""),
        ("Work in `notes/`. Write `coast/tides.md`.", f"Read `notes/coast/tides.md`{SOURCE}", ""),
        ("Write `notes/tides.json`, and the same as `.md`.", f"Read `notes/tides.md`{SOURCE}", ""),
        (
            "Write `notes/tides.json`.",
            f"Read `notes/tides.md`{SOURCE}",
            "=== commands/render.md\nWrite `notes/tides.md`.",
        ),
        ("Write `notes/tides.json`.", f"Read `notes/tides.md`{SOURCE}", "=== scripts/render.sh\nrender notes/tides.md"),
    ],
)
def test_a_path_that_may_be_the_same_is_left_alone(survey, plan, rest):
    assert severities(DRIFT, survey, plan, rest) == []


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("json.dump([], open('.harbour/gauge-list.json', 'w'))", ["warning"]),
        ("json.dump([], open('.harbour/stations.json', 'w'))", []),
        ("open('.harbour/gauge-list.json', 'w')\n=== scripts/more.sh\nmake stations.json", []),
        ("json.dump([], open('build/gauge-list.json', 'w'))", []),
        ("json.dump(json.load(open('.harbour/seen.json')), open('.harbour/seen.json', 'w'))", []),
    ],
)
def test_the_named_producer_may_write_by_script(code, expected):
    survey, script = "Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/scan.py`.", f"=== scripts/scan.py\nimport json\n{code}"
    assert severities(DRIFT, survey, f"Read `.harbour/stations.json`{SOURCE}", script) == expected


@pytest.mark.parametrize(
    ("claim", "is_one"),
    [
        (", which the `plan` skill consumes.", True),
        (" (which `/demo:plan` reads).", True),
        (", which `plan` depends on.", True),
        (". This file is read by `plan`.", True),
        (". It will be the input to `/demo:plan`.", True),
        (". The `plan` skill needs it.", True),
        (". `plan` relies on this file.", True),
        (", which `plan` never reads.", False),
        (" and print a summary, which `plan` reads.", False),
        (". It is not read by `plan`.", False),
        (". `plan` uses the tracker.", False),
    ],
)
def test_ways_to_name_the_reader(claim, is_one):
    survey = f"Write `out/tide-report.json`{claim}"
    assert severities(CLAIM, survey, "Plan the repairs.") == ["warning"] * is_one
    assert severities(CLAIM, survey, "Read `out/tide-report.json`.") == []
