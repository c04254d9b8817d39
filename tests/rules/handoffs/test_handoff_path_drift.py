"""A writer and a reader that disagree on a path."""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_loud_only_with_evidence
from tests.builders import (
    DEMO,
    MARKETPLACE_PATH,
    PLAN,
    PORT_FIELDS,
    SURVEY,
    faults,
    handoff_severities,
    json_tree,
    severities,
    survey_and_plan,
)
from tests.fixtures import check, diagnose, memory_tree, settle

DRIFT = "handoff-path-drift"
FROM_SURVEY = ", which `survey` writes."
SURVEY_WRITES = "=== skills/survey/SKILL.md\nWrite the stations to `.tides/stations.json`, then run `plan`.\n"


@pytest.mark.parametrize("wrong", ["docs/new/outline.md", "docs/outlines.md", "docs/syllabus.md"])
def test_drift_is_mended_at_the_reader(wrong):
    check(
        "handoff-path-drift",
        f"""
        === skills/outline/SKILL.md
        Write the outline to `docs/outline.md`.
        === skills/teach/SKILL.md
        Read `{wrong}`, which `outline` writes.
              {"^" * len(wrong)} nothing here writes `{wrong}`
    """,
        fixed={"skills/teach/SKILL.md": "Read `docs/outline.md`"},
    )


def test_drift_in_a_script():
    check(
        "handoff-path-drift",
        """
        === skills/survey/SKILL.md
        Write `stations.json`. Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/plan.py`.
        === scripts/plan.py
        open("sites.json")
             ^^^^^^^^^^^^ `survey` writes `stations.json`
    """,
        fixed={"scripts/plan.py": 'open("stations.json")'},
    )


def test_a_fallback_to_an_old_place_is_no_drift():
    check(
        "handoff-path-drift",
        """
        === skills/survey/SKILL.md
        Write `new/stations.json`, then run `plan`.
        === skills/plan/SKILL.md
        Read `new/stations.json`. Failing that, read `old/stations.json`.
    """,
    )


@pytest.mark.parametrize(
    ("reader", "rest", "expected"),
    [
        ("Read `.tides/station.json`.", "", "warning"),
        ("Read `.tides/station.json`.", "=== commands/map.md\nRead `.tides/stations.json`.", "warning"),
        (
            "Read `.tides/station.json`.",
            "=== commands/map.md\nRead `.tides/stations.json`.\n=== docs/a.md\nOf station.json",
            "info",
        ),
        ("Read `.tides/station.json`.", "=== templates/station.json\n{}", "info"),
        ("Optionally read `.tides/station.json`.", "", "info"),
    ],
)
def test_a_drift_is_a_warning_only_if_nothing_else_explains_the_read(reader, rest, expected):
    assert handoff_severities("handoff-path-drift", "Write `.tides/stations.json`, then run `plan`.", reader, rest) == [
        expected
    ]


def test_a_script_with_several_inputs_of_the_users_draws_notes():
    writer = "Write `stations.json`. Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/plan.py`."
    script = '=== scripts/plan.py\nopen("sites.json")\n'
    assert handoff_severities("handoff-path-drift", writer, rest=script) == ["warning"]
    assert handoff_severities("handoff-path-drift", writer, rest=script + 'open("crews.json")') == ["info", "info"]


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
    assert handoff_severities(DRIFT, survey, f"Read `{read}`{FROM_SURVEY}") == ["warning"]
    assert handoff_severities(DRIFT, survey, f"Read `{written}`{FROM_SURVEY}") == []
    settle(survey_and_plan(survey, f"Read `{read}`{FROM_SURVEY}"), DRIFT)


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
    assert handoff_severities(DRIFT, "Write `notes/coast/tides.md`.", plan) == ["warning"]


@pytest.mark.parametrize(
    ("survey", "plan", "rest"),
    [
        ("Write `notes/coast/tides.md`.", f"All paths start in `notes/`. Read `coast/tides.md`{FROM_SURVEY}", ""),
        ("Write `notes/coast/tides.md`.", f"In the notes folder, read `coast/tides.md`{FROM_SURVEY}", ""),
        ("Write `notes/coast/tides.md`.", f"Run `cd notes`. Read `coast/tides.md`{FROM_SURVEY}", ""),
        ("Write `notes/coast/tides.md`.", "Plan.", f"=== agents/judge.md\nRead `coast/tides.md`{FROM_SURVEY}"),
        ("Write `notes/coast/tides.md`.", f"Read `tides.md`{FROM_SURVEY}", ""),
        ("Write `notes/coast/tides.md`.", f"Read `<base>/coast/tides.md`{FROM_SURVEY}", ""),
        ("Write `notes/coast/tides.md`.", "Read `coast/tides.md`. Later, run `survey`.", ""),
        ("Work in `notes/`. Write `coast/tides.md`.", f"Read `notes/coast/tides.md`{FROM_SURVEY}", ""),
        ("Write `notes/tides.json`, and the same as `.md`.", f"Read `notes/tides.md`{FROM_SURVEY}", ""),
        (
            "Write `notes/tides.json`.",
            f"Read `notes/tides.md`{FROM_SURVEY}",
            "=== commands/render.md\nWrite `notes/tides.md`.",
        ),
        (
            "Write `notes/tides.json`.",
            f"Read `notes/tides.md`{FROM_SURVEY}",
            "=== scripts/render.sh\nrender notes/tides.md",
        ),
    ],
)
def test_a_path_that_may_be_the_same_is_left_alone(survey, plan, rest):
    assert handoff_severities(DRIFT, survey, plan, rest) == []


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
    assert handoff_severities(DRIFT, survey, f"Read `.harbour/stations.json`{FROM_SURVEY}", script) == expected


@pytest.mark.parametrize(
    ("path", "expected"), [("@.tides/stations.json", []), ("@.tides/old/stations.json", ["warning"])]
)
def test_an_attached_file_is_the_same_file(path, expected):
    fixture = f"{SURVEY}Write `.tides/stations.json`, then run `plan`.\n{PLAN}Read {path} first."
    assert severities("handoff-path-drift", fixture) == expected


@pytest.mark.parametrize(
    ("reader", "expected"), [("", "warning"), ("See [ideas](ideas.md).\n=== skills/plan/ideas.md\n", "info")]
)
def test_unlike_names_drift_only_in_a_components_own_text(reader, expected):
    writer = f"{SURVEY}Write `.tides/depths.json`. Write `.tides/stations.json`, then run `plan`.\n"
    fixture = f"{writer}{PLAN}{reader}Read `.tides/depths.json`. Read `.tides/harbours.json`."
    assert severities("handoff-path-drift", fixture) == [expected]


# Sound plugins that resemble faulty ones.
QUIET = {
    "a report that another program writes": (
        "handoff-path-drift",
        """
        === scripts/scan.sh
        scanner --report-path "$1/findings.json"
        === scripts/merge.sh
        jq . "$1/findings.json"
        === skills/scan/SKILL.md
        Run `bash ${CLAUDE_PLUGIN_ROOT}/scripts/scan.sh .scan`. Write the totals to `.scan/totals.json`.
        Run `bash ${CLAUDE_PLUGIN_ROOT}/scripts/merge.sh .scan`.
    """,
    ),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    (
        "handoff-path-drift",
        "=== skills/survey/SKILL.md\nWrite the notes to `harbour.md`, then run `plan`.\n=== skills/plan/SKILL.md\nFollow <>\n",
        "coast/sub-harbour.md",
        "the layout (coast/sub-harbour.md)",
    ),
    (
        "handoff-path-drift",
        SURVEY_WRITES + "=== skills/plan/SKILL.md\nRead `.tides/survey/stations.json`<>.",
        "",
        " (or similar)",
    ),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


@pytest.mark.parametrize(
    ("sentence", "is_met"),
    [
        ("Write `.tides/checked/stations.json`.", True),
        ("Read `.tides/checked/stations.json`.", False),
        ("Write `.tides/old/stations.json`.", False),
        ("Write `stations.json`.", False),
    ],
)
def test_another_plugin_of_the_marketplace_may_write_the_file(sentence, is_met):
    fixture = f"""
        === .claude-plugin/marketplace.json
        {{"name": "sea", "plugins": [{{"name": "tides", "source": "./tides"}}, {{"name": "qa", "source": "./qa"}}]}}
        === tides/skills/survey/SKILL.md
        Write the stations to `.tides/stations.json`, then run `plan`.
        === tides/skills/plan/SKILL.md
        Read `.tides/checked/stations.json`.
        === qa/skills/inspect/SKILL.md
        {sentence}
        """
    assert bool(diagnose(memory_tree(fixture), "handoff-path-drift")) != is_met


@pytest.mark.parametrize(("writer", "reader"), [
    ("Write `out/scan-result.json`.", 'Read `out/scan-results.json`.\n```bash\nFOUND="$HERE/scan-results.json"\nscan «--in¦--out» "$FOUND"\n```'),
    ("Write `work/notes/«tides¦T-nnn».md`, then run `/demo:plan`.", "Read `work/tasks/«tides¦T-nnn».md`."),
])
def test_a_path_that_may_well_exist_is_a_note(writer, reader):
    assert_loud_only_where_lost("handoff-path-drift", f"{DEMO}{SURVEY}{writer}\n{PLAN}{reader}\n")


def test_a_namesake_in_another_folder_needs_steps_that_know_of_each_other():
    writer = "Write the stations to `survey/stations.json`«, then run `/demo:plan`¦»."
    assert_loud_only_where_lost("handoff-path-drift", f"{DEMO}{SURVEY}{writer}\n{PLAN}Read `plan/stations.json`.\n")
    files = f"{DEMO}{SURVEY}Write the stations to `survey/stations.json`.\n{PLAN}Read `«surveys¦plan»/stations.json`.\n"
    assert_loud_only_where_lost("handoff-path-drift", files)


@pytest.mark.parametrize(("verb", "is_met"), [("Write", True), ("Read", False)])
def test_a_plugin_in_the_same_folder_may_write_the_file(verb, is_met):
    entries = [
        {"name": "tides", "source": "./all", "strict": False, "commands": ["./a/survey.md", "./a/plan.md"]},
        {"name": "qa", "source": "./all", "strict": False, "commands": ["./b/inspect.md"]},
    ]
    tree = json_tree({
        MARKETPLACE_PATH: {"name": "sea", "plugins": entries},
        "all/a/survey.md": "Write the stations to `.tides/stations.json`, then run `/tides:plan`.",
        "all/a/plan.md": "Read `.tides/checked/stations.json`.",
        "all/b/inspect.md": f"{verb} `.tides/checked/stations.json`.",
    })
    assert bool(diagnose(tree, "handoff-path-drift")) != is_met


def test_a_script_that_tests_the_plugin_chooses_its_own_paths():
    script = 'import json\nprint(json.load(open(".tides/survey/stations.json")))\n'
    files = f"{SURVEY}Write the stations to `.tides/stations.json`.\n{PLAN}Run `python3 ${{CLAUDE_PLUGIN_ROOT}}/«tools¦eval»/go.py`.\n"
    assert_loud_only_where_lost("handoff-path-drift", f"{DEMO}{files}=== «tools¦eval»/go.py\n{script}")


def test_a_sample_of_output_reads_nothing():
    reader = "```\n«¦✓ Found 2 ports\n✓ Found 3 buoys\n»Read .tides/survey/stations.json\n```"
    assert_loud_only_where_lost("handoff-path-drift", f"{DEMO}{SURVEY}Write the stations to `.tides/stations.json`, then run `plan`.\n{PLAN}{reader}")


@pytest.mark.parametrize(("writer", "reader"), [
    ("Write `docs/tides.md`«, then run `plan`¦».", "After `survey`, check for these:\n- `docs/TIDES.md` - the tides"),
    ("Write `.tides/status.json`, then run `plan`.", "Read [the notes](notes.md).\n=== skills/plan/notes.md\n«Read¦An operator reads» these files:\n- `.tides/stats.json` — the totals"),
])
def test_an_entry_of_an_inventory_is_no_sure_read(writer, reader):
    assert_loud_only_where_lost("handoff-path-drift", f"{DEMO}{SURVEY}{writer}\n{PLAN}{reader}\n")


def test_a_scripts_name_that_ends_twice_alike_is_not_trusted():
    script = '=== skills/plan/plan.py\nimport json\njson.load(open(".tides/stations«-2¦.json».json"))\n'
    files = f"{DEMO}{SURVEY}Write `.tides/stations.json`, then run `plan`.\n{PLAN}Run `python3 ${{CLAUDE_SKILL_DIR}}/plan.py`.\n{script}"
    assert_loud_only_where_lost("handoff-path-drift", files)


def test_a_similar_name_in_an_unrelated_script_is_a_note():
    script = '=== skills/plan/go.py\nimport json\njson.load(open("station.json"))\n'
    writer = "Write the stations to `stations.json`.<>"
    for link, severity in (("", "info"), (" Then run the `plan` skill.", "warning")):
        assert handoff_severities("handoff-path-drift", writer.replace("<>", link), "Run `python3 ${CLAUDE_SKILL_DIR}/go.py`.", script) == [severity]


def test_a_similar_name_in_a_folder_that_the_write_lacks_is_a_note():
    script = '=== scripts/go.py\nimport json\njson.load(open("<>station.json"))\n'
    for folder, severity in ((".state/", "info"), ("", "warning")):
        texts = ("Write the stations to `stations.json`.", "Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/go.py`.")
        assert handoff_severities("handoff-path-drift", *texts, script.replace("<>", folder)) == [severity]


def test_the_same_name_at_home_in_the_writers_own_manual_is_a_note():
    fixture = """=== skills/survey/SKILL.md
Write the stations to `.tides/local/stations.json`. Follow [the guide](references/guide.md).
=== skills/survey/references/guide.md
Read `«.tides¦~/.tides»/cache/stations.json`.
"""
    assert_loud_only_where_lost("handoff-path-drift", fixture)


@pytest.mark.parametrize("code", [
    'for name in («"ports_list.json", "old.txt"¦"old.txt", "ports_list.json"»):\n    json.load(open(os.path.join(".tides", name)))',
    'with «Folder¦tempfile.TemporaryDirectory»() as top:\n    json.load(open(os.path.join(top, ".tides", "ports_list.json")))',
])
def test_a_name_of_the_scripts_own_is_a_note(code):
    plan = f"{PLAN}Run `python3 ${{CLAUDE_SKILL_DIR}}/plan.py`.\n=== skills/plan/plan.py\nimport json, os, tempfile\n{code}\n"
    assert_loud_only_where_lost("handoff-path-drift", f"{SURVEY}Write `.tides/ports.json`:{PORT_FIELDS}{plan}")


def test_an_output_label_below_a_list_of_inputs_is_no_input():
    plan = f"{PLAN}> **Input:**\n> - `.tides/notes.md`\n> «- ¦**Output:** »`.tides/ports_list.json`\n"
    assert_loud_only_where_lost("handoff-path-drift", f"{SURVEY}Write `.tides/ports.json`:{PORT_FIELDS}{plan}")


@pytest.mark.parametrize("flag", ["in-ports", "out-schema"])
def test_a_flag_that_starts_with_out_names_a_result(flag):
    plan = f"{PLAN}```bash\npython3 tool.py --«{flag}¦out-ports» .tides/ports_list.json\n```\n"
    assert_loud_only_where_lost(DRIFT, f"{SURVEY}Write `.tides/ports.json`:{PORT_FIELDS}{plan}")


def test_a_file_in_a_commands_output_folder_may_be_supplied():
    plan = f"{PLAN}```bash\nfetcher --«cache¦copy-output» work/tides/\n```\n\nRead `work/tides/stations.json`.\n"
    assert_loud_only_where_lost(DRIFT, SURVEY_WRITES + plan)


def test_a_command_that_runs_after_the_read_does_not_supply_it():
    command, read = "```bash\nfetcher --output work/tides/\n```\n\n", "Read `work/tides/stations.json`.\n\n"
    assert_loud_only_where_lost(DRIFT, f"{SURVEY_WRITES}{PLAN}«{read}{command}¦{command}{read}»")


def test_similar_entries_of_two_strangers_lists_are_a_note():
    survey = f"{SURVEY}## Writes\n\n- `.tides/ports.json`\n\n«Then run `plan`.¦»\n"
    assert_loud_only_where_lost(DRIFT, f"{DEMO}{survey}{PLAN}## Reads\n\n- `.tides/inland_ports.json`\n")


def test_a_wildcard_in_an_unlike_folder_is_a_namesake():
    survey = f"{SURVEY}Write `.tides/results/harbour_north.json`.« Then run `plan`.¦»\n"
    assert_loud_only_where_lost(DRIFT, f"{DEMO}{survey}{PLAN}Read `.tides/queue/harbour_*.json`.\n")


def test_an_argument_like_the_result_of_a_strangers_script_is_a_note():
    script = '=== skills/survey/make.py\nimport json\njson.dump({}, open("data/port.json", "w"))\n'
    survey = f"{SURVEY}Run `python3 ${{CLAUDE_SKILL_DIR}}/make.py`.« Then run `plan`.¦»\n{script}"
    assert_loud_only_where_lost(DRIFT, f"{DEMO}=== scripts/tool.py\npass\n{survey}{PLAN}```bash\npython3 scripts/tool.py --data data/ports.json\n```\n")


def test_an_unlike_name_with_a_folder_of_its_own_is_a_note():
    survey = f"{SURVEY}Write `ports.json` and `depths.json`, then run `plan`.\n"
    plan = f"{PLAN}«¦The logger keeps `.tides/runs/gauge.json`.»\n\nRead `ports.json` and `gauge.json`.\n"
    assert_loud_only_where_lost(DRIFT, DEMO + survey + plan)


def test_an_unlike_name_in_the_writers_own_text_is_a_note():
    manual = "=== skills/survey/references/steps.md\nWrite `ports.json` and `depths.json`.\n"
    read = "Read `ports.json` and `gauge.json`.\n"
    files = f"{DEMO}=== scripts/tool.py\npass\n{manual}{SURVEY}Follow [the steps](references/steps.md), then run `plan`.\n«{PLAN}{read}¦{read}{PLAN}Plan.\n»"
    assert_loud_only_where_lost(DRIFT, files)
