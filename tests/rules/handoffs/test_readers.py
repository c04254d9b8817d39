"""Files that are handed on and not read.

Rules: claimed-reader-never-reads, unconsumed-sidecar, presence-only-handoff.
"""

import pytest

from skillwire.rules.engine import check_plugin
from skillwire.workspace.loading import open_project
from tests.assertions import (
    assert_fault_and_lookalike,
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_twins,
)
from tests.builders import (
    DEMO,
    PLAN,
    PLAN_AND_SURVEY,
    PORT_FIELDS,
    SHIP_WITH_INTRO,
    SURVEY,
    faults,
    handoff_severities,
    severities,
    tidy_skill,
)
from tests.fixtures import ROOT, check, diagnose, memory_tree

ORPHAN = """
    === skills/survey/SKILL.md
    Write `.tides/stations.json`, then run `plan`.
           ^^^^^^^^^^^^^^^^^^^^ warning: `stations.json` is written, but no reader was found
    === skills/plan/SKILL.md
    # Plan

    Plan the repairs.
"""
CROWD = "".join(f"=== skills/other-{number}/SKILL.md\nGo.\n" for number in range(10))
CLAIM = "claimed-reader-never-reads"
SURVEY_THEN_PLAN = "=== skills/plan/SKILL.md\nPlan the repairs.\n=== skills/survey/SKILL.md\n<>Write `.tides/stations.json`, then run `plan`.\n"
WRITES_STATIONS = 'Write `.tides/stations.json`:\n\n```json\n{"id": 1, "name": "a", "risk": 2}\n```\n\n'
CREW = "".join(f"=== skills/{name}/SKILL.md\nWork.\n" for name in ("plan", "rig", "moor", "sail"))
BYSTANDERS = "".join(f"=== skills/{name}/SKILL.md\nWait.\n" for name in ("north", "south", "east"))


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


@pytest.mark.parametrize(
    "text",
    [
        "Write `stations.json` for the user.",
        "Write `report.json`.",
        "Write `package.json`.",
        "Write `/tmp/stations.json`.",
        "Write a file, e.g. `stations.json`.",
        "```bash\nkubectl get pods > stations.json\n```\n",
    ],
)
def test_what_is_no_handoff_is_left_alone(text):
    check("unconsumed-sidecar", f"=== skills/survey/SKILL.md\n{text}\nThen run `plan`.\n=== skills/plan/SKILL.md\n")


def test_a_hook_is_a_reader():
    check(
        "unconsumed-sidecar",
        """
        === skills/survey/SKILL.md
        Write `.tides/stations.json`, then run `plan`.
        === skills/plan/SKILL.md
        === hooks/hooks.json
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/hooks/stop.sh"}]}]}}
        === hooks/stop.sh
        jq .risk .tides/stations.json
    """,
    )


def test_a_false_claim_is_one_finding():
    fixture = """
        === skills/survey/SKILL.md
        Write `stations.json`, which is read by `plan`.
               ^^^^^^^^^^^^^ is written for `plan`, which never reads it
        === skills/plan/SKILL.md
    """
    check("claimed-reader-never-reads", fixture)
    assert not diagnose(memory_tree(fixture), "unconsumed-sidecar")


@pytest.mark.parametrize(
    ("writer", "rest", "expected"),
    [
        ("Write `.tides/stations.json` for the planning step.", "", "warning"),
        (
            'Write `.tides/stations.json`:\n\n```json\n{"id": 1, "risk": 2}\n```\n\nRun the `plan` skill next.',
            "",
            "warning",
        ),
        ("Write `.tides/stations.json`. The `plan` skill is a separate matter.", "", "info"),
        ("Write `.tides/stations.json`. Suggest that the user run `/demo:plan`.", "", "info"),
        ("Write `.tides/stations.json`, then run `plan`.", "=== docs/audit.md\n`stations.json` is the record.", "info"),
    ],
)
def test_an_orphan_is_a_warning_only_if_a_reader_was_expected(writer, rest, expected):
    assert handoff_severities("unconsumed-sidecar", writer, rest=rest) == [expected]


def test_a_claim_after_another_file_is_about_that_one():
    writer = "Write `stations.json`; the rules are in `rules.md`. `plan` reads it first."
    assert handoff_severities("claimed-reader-never-reads", writer) == []


@pytest.mark.parametrize(
    ("purpose", "reader", "crowd", "severity"),
    [
        ("", "Plan.", "", "warning"),
        ("", "Plan.", CROWD, "info"),
        (" for the next step", "Plan.", CROWD, "warning"),
        ("", "Read `.tides/zebra.json`.", CROWD, "warning"),
    ],
)
def test_a_nearby_name_alone_is_no_ground_for_a_warning_in_a_large_plugin(purpose, reader, crowd, severity):
    writer = f"Write `.tides/stations.json`{purpose}. Then run `demo:plan`."
    tree = memory_tree(f"=== skills/survey/SKILL.md\n{writer}\n=== skills/plan/SKILL.md\n{reader}\n{crowd}")
    found = [
        each for each in diagnose(tree) if "stations.json" in each.finding.message and not each.rule.startswith("step-")
    ]
    assert [each.severity for each in found] == [severity]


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
    assert handoff_severities(CLAIM, survey, "Plan the repairs.") == ["warning"] * is_one
    assert handoff_severities(CLAIM, survey, "Read `out/tide-report.json`.") == []


@pytest.mark.parametrize(("first", "is_loud"), [(" for the next step", True), ("", False)])
def test_a_file_that_suits_a_tool_needs_its_purpose_at_the_first_write(first, is_loud):
    fixture = f"{PLAN}{SURVEY}Write `gauge/policy.yaml`{first}.\n\nWrite the sidecar `gauge/policy.yaml`."
    assert ("warning" in severities("unconsumed-sidecar", fixture)) == is_loud


def test_files_in_the_shared_folder_are_no_neighbours():
    def sidecars(folder):
        fixture = DEMO + "".join(f"=== skills/chore-{n}/SKILL.md\nWork.\n" for n in range(9))
        fixture += f"=== skills/plan/SKILL.md\nRead `{folder}/crew.json`.\n"
        fixture += f"=== skills/survey/SKILL.md\nWrite `{folder}/stations.json`. Then run `demo:plan`.\n"
        return {each.severity for each in diagnose(memory_tree(fixture), "unconsumed-sidecar")}

    assert "warning" in sidecars(".tides")
    assert "warning" not in sidecars(".claude")


# Sound plugins that resemble faulty ones.
QUIET = {
    "a reader in a program that no body names": (
        "claimed-reader-never-reads",
        """
        === src/load.ts
        export const stations = () => readJson(join(root, "stations.json"));
        === skills/survey/SKILL.md
        Write `.tides/stations.json`, which is consumed by `plan`.
        === skills/plan/SKILL.md
        Run `tides plan`.
    """,
    ),
    "a file in the folder of another plugin": (
        "unconsumed-sidecar",
        """
        === core/.claude-plugin/plugin.json
        {"name": "core"}
        === extra/.claude-plugin/plugin.json
        {"name": "extra"}
        === extra/skills/finish/SKILL.md
        === extra/skills/start/SKILL.md
        Write `.core/resume.json` for the next step, then run `finish`.
    """,
    ),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("unconsumed-sidecar", SURVEY_THEN_PLAN, "", "## Configuration\n\n"),
    (
        "unconsumed-sidecar",
        SURVEY_THEN_PLAN,
        "",
        "1. Check for `.tides/stations.json`\n   - **If present**: read it\n2. ",
    ),
    (
        "unconsumed-sidecar",
        CREW + SHIP_WITH_INTRO + WRITES_STATIONS + "<>Then run the `demo:plan` skill.",
        "",
        "Coil each rope.\n\n" * 200,
    ),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# The first filling of `<>` is the fault, and the second its lookalike.
PLAIN_FAULTS = {
    "unconsumed-sidecar": [
        (
            f"<>{PLAN_AND_SURVEY}Write `ports.json`:{PORT_FIELDS}The `plan` skill turns this into a schedule.",
            "",
            BYSTANDERS,
        ),
        (f"{PLAN_AND_SURVEY}Write `ports.json`:{PORT_FIELDS}<>", "The next step depends on this file.", "That is all."),
        (
            f"{PLAN_AND_SURVEY}<> `ports.json` so that the planning step can start from it:{PORT_FIELDS}",
            "Write",
            "You can write",
        ),
    ],
    "claimed-reader-never-reads": [
        (f"{PLAN_AND_SURVEY}Write `ports.json` <> `demo:plan`.", "for use by", "and forget")
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "fault", "lookalike"), [(rule, *each) for rule in PLAIN_FAULTS for each in PLAIN_FAULTS[rule]]
)
def test_a_plain_fault_warns_and_its_lookalike_does_not(rule, fixture, fault, lookalike):
    assert_fault_and_lookalike(rule, fixture, fault, lookalike)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    (
        "claimed-reader-never-reads",
        tidy_skill(
            'Write the results to `out/scan.json` for the `plan` skill:\n\n```json\n{"items": [], "total": 1}\n```'
        )
        + tidy_skill("«List the work¦Read `out/scan.json`».", name="plan"),
    ),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


@pytest.mark.parametrize(
    ("command", "is_read"),
    [("tidectl load < plan.json", True), ("bin/tidectl load plan.json", True), ("tidectl load < other.json", False)],
)
def test_a_command_of_any_program_may_take_the_file(command, is_read):
    fixture = f"""
        === skills/survey/SKILL.md
        Save `plan.json` for the next step, with `{command}` last.
        === skills/repair/SKILL.md
        Repair the stations.
        """
    found = diagnose(memory_tree(fixture), "unconsumed-sidecar")
    assert any("`plan.json`" in each.finding.message for each in found) != is_read


def test_a_file_that_the_same_code_goes_on_with_is_its_own():
    code = "```\nSteps:\ntides create -f rule.json for the next step\n«¦tides apply -f rule.json\n»```\n"
    files = f"=== skills/plan/SKILL.md\nPlan.\n=== skills/survey/SKILL.md\n{code}\nThen run `/demo:plan`."
    assert_loud_only_where_lost("unconsumed-sidecar", files)


def test_a_file_that_a_script_speaks_of_may_be_gathered_by_it():
    files = "=== skills/survey/SKILL.md\nWrite `.tides/stations.json` for the planning step, then run `plan`.\n=== skills/plan/SKILL.md\nPlan.\n"
    assert_loud_only_where_lost("unconsumed-sidecar", files + '=== scripts/merge.py\n"""Merges «the parts¦stations.json and the rest»."""\n')


@pytest.mark.parametrize("rest", ["«¦, run `node lib/sift.js` on them».", ".«¦ Give it { ...contents of stations.json... }.»"])
def test_a_file_that_its_writer_goes_on_with_is_a_note(rest):
    assert_loud_only_where_lost("unconsumed-sidecar", f"{DEMO}{SURVEY}Write `.tides/stations.json`{rest} Then run `plan`.\n{PLAN}Plan.\n")


def test_a_file_saved_as_metadata_is_a_record():
    writer = "## Save «stations¦metadata»\n\nWrite `.tides/stations.json`, then run `plan`.\n"
    assert_loud_only_where_lost("unconsumed-sidecar", f"=== skills/plan/SKILL.md\nPlan.\n=== skills/survey/SKILL.md\n{writer}")


def test_a_later_name_with_a_slot_may_be_the_file():
    writer = "Write `.tides/survey-north.json`, then run `plan`.\n\n```\nINPUT: <DIR>/«chart¦survey»-<side>.json\n```\n"
    assert_loud_only_where_lost("unconsumed-sidecar", f"{DEMO}{SURVEY}{writer}{PLAN}Plan.\n")


def test_a_later_write_with_a_slot_is_no_reader():
    writer = "Write `.tides/survey-north.json`, then run `plan`.\n\n«Write¦Read» `<DIR>/survey-<side>.json` last.\n"
    assert_loud_only_where_lost("unconsumed-sidecar", f"{DEMO}{SURVEY}{writer}{PLAN}Plan.\n")
