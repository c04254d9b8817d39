import pytest

from skillwire.rules.engine import check_plugin
from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT, check, diagnose, memory_tree

ORPHAN = """
    === skills/survey/SKILL.md
    Write `.tides/stations.json`, then run `plan`.
           ^^^^^^^^^^^^^^^^^^^^ warning: `stations.json` is written, but no reader was found
    === skills/plan/SKILL.md
    # Plan

    Plan the repairs.
"""


@pytest.mark.parametrize("choice", [0, -1])
def test_either_fix_settles_an_orphan(choice):
    (found,) = check("unconsumed-sidecar", ORPHAN)
    tree = memory_tree(ORPHAN)
    tree.apply(found.finding.fixes[choice].changes)
    assert not diagnose(tree, "unconsumed-sidecar")
    assert not [each for each in diagnose(tree) if each.rule.startswith("contract") and each.severity == "error"]


def test_an_edit_to_the_consumer_clears_the_producer():
    tree = memory_tree(ORPHAN)
    project, found = open_project(tree, [ROOT])

    def rules():
        return {each.rule for each in check_plugin(project, found.selected[0]).diagnostics}

    assert "unconsumed-sidecar" in rules()
    tree.write(path := f"{ROOT}/skills/plan/SKILL.md", "Read `.tides/stations.json`.")
    project.refresh([path])
    assert "unconsumed-sidecar" not in rules()


@pytest.mark.parametrize("text", [
    "Write `stations.json` for the user.",
    "Write `report.json`.",
    "Write `package.json`.",
    "Write `/tmp/stations.json`.",
    "Write a file, e.g. `stations.json`.",
    "```bash\nkubectl get pods > stations.json\n```\n",
])
def test_what_is_no_handoff_is_left_alone(text):
    check("unconsumed-sidecar", f"=== skills/survey/SKILL.md\n{text}\nThen run `plan`.\n=== skills/plan/SKILL.md\n")


def test_a_hook_is_a_reader():
    check("unconsumed-sidecar", """
        === skills/survey/SKILL.md
        Write `.tides/stations.json`, then run `plan`.
        === skills/plan/SKILL.md
        === hooks/hooks.json
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/hooks/stop.sh"}]}]}}
        === hooks/stop.sh
        jq .risk .tides/stations.json
    """)


def test_a_false_claim_is_one_finding():
    fixture = """
        === skills/survey/SKILL.md
        Write `stations.json`, which is read by `plan`.
               ^^^^^^^^^^^^^ is written for `plan`, which never reads it
        === skills/plan/SKILL.md
    """
    check("claimed-reader-never-reads", fixture)
    assert not diagnose(memory_tree(fixture), "unconsumed-sidecar")


@pytest.mark.parametrize("wrong", ["docs/new/outline.md", "docs/outlines.md", "docs/syllabus.md"])
def test_drift_is_mended_at_the_reader(wrong):
    check("handoff-path-drift", f"""
        === skills/outline/SKILL.md
        Write the outline to `docs/outline.md`.
        === skills/teach/SKILL.md
        Read `{wrong}`, which `outline` writes.
              {"^" * len(wrong)} nothing here writes `{wrong}`
    """, fixed={"skills/teach/SKILL.md": "Read `docs/outline.md`"})


def test_drift_in_a_script():
    check("handoff-path-drift", """
        === skills/survey/SKILL.md
        Write `stations.json`. Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/plan.py`.
        === scripts/plan.py
        open("sites.json")
             ^^^^^^^^^^^^ `survey` writes `stations.json`
    """, fixed={"scripts/plan.py": 'open("stations.json")'})


def test_a_fallback_to_an_old_place_is_no_drift():
    check("handoff-path-drift", """
        === skills/survey/SKILL.md
        Write `new/stations.json`, then run `plan`.
        === skills/plan/SKILL.md
        Read `new/stations.json`. Failing that, read `old/stations.json`.
    """)


def test_a_numbered_pipeline_is_an_orchestrator():
    check("orchestrator-redoes-step", """
        === skills/season/SKILL.md
        1. **survey**: invoke it first.
             ^^^^^^ `survey` is run again
        2. **plan**: order the repairs.
        === skills/survey/SKILL.md
        Write `.tides/stations.json`.
        === skills/plan/SKILL.md
    """)


def test_advice_on_what_to_run_next_is_no_orchestrator():
    check("orchestrator-redoes-step", """
        === skills/setup/SKILL.md
        ## Next steps
        1. Run `survey`.
        2. Run `plan`.
        === skills/survey/SKILL.md
        Write `.tides/stations.json`.
        === skills/plan/SKILL.md
    """)


def severities(rule, writer, reader="", rest=""):
    fixture = f"=== skills/survey/SKILL.md\n{writer}\n=== skills/plan/SKILL.md\n{reader}\n{rest}"
    return [each.severity for each in diagnose(memory_tree(fixture), rule)]


@pytest.mark.parametrize(("writer", "rest", "expected"), [
    ("Write `.tides/stations.json` for the planning step.", "", "warning"),
    ('Write `.tides/stations.json`:\n\n```json\n{"id": 1, "risk": 2}\n```\n\nRun the `plan` skill next.', "", "warning"),
    ("Write `.tides/stations.json`. The `plan` skill is a separate matter.", "", "info"),
    ("Write `.tides/stations.json`. Suggest that the user run `/demo:plan`.", "", "info"),
    ("Write `.tides/stations.json`, then run `plan`.", "=== docs/audit.md\n`stations.json` is the record.", "info"),
])
def test_an_orphan_is_a_warning_only_if_a_reader_was_expected(writer, rest, expected):
    assert severities("unconsumed-sidecar", writer, rest=rest) == [expected]


@pytest.mark.parametrize(("reader", "rest", "expected"), [
    ("Read `.tides/station.json`.", "", "warning"),
    ("Read `.tides/station.json`.", "=== commands/map.md\nRead `.tides/stations.json`.", "warning"),
    ("Read `.tides/station.json`.", "=== commands/map.md\nRead `.tides/stations.json`.\n=== docs/a.md\nOf station.json", "info"),
    ("Read `.tides/station.json`.", "=== templates/station.json\n{}", "info"),
    ("Optionally read `.tides/station.json`.", "", "info"),
])
def test_a_drift_is_a_warning_only_if_nothing_else_explains_the_read(reader, rest, expected):
    assert severities("handoff-path-drift", "Write `.tides/stations.json`, then run `plan`.", reader, rest) == [expected]


def test_a_script_with_several_inputs_of_the_users_draws_notes():
    writer = "Write `stations.json`. Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/plan.py`."
    script = '=== scripts/plan.py\nopen("sites.json")\n'
    assert severities("handoff-path-drift", writer, rest=script) == ["warning"]
    assert severities("handoff-path-drift", writer, rest=script + 'open("crews.json")') == ["info", "info"]


def test_a_claim_after_another_file_is_about_that_one():
    writer = "Write `stations.json`; the rules are in `rules.md`. `plan` reads it first."
    assert severities("claimed-reader-never-reads", writer) == []
