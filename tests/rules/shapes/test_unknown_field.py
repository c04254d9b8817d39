"""Fields that a reader asks for and the writer does not give."""

import pytest

from tests.assertions import assert_loud_only_where_lost
from tests.builders import PLAN, PORT_FIELDS, SURVEY, flagged, shape_severities, writer_and_reader
from tests.fixtures import check, diagnose, memory_tree, settle


@pytest.mark.parametrize(("most", "found"), [(3, 1), (2, 0)])
def test_a_file_that_too_many_write_has_no_known_shape(monkeypatch, most, found):
    monkeypatch.setattr("skillwire.project.shapes.demands._MAX_PRODUCERS", most)
    write = 'Write `.tides/stations.json`:\n```json\n{"name": "Oban", "height": 4}\n```\n'
    writers = "".join(f"=== skills/survey-{number}/SKILL.md\n{write}" for number in range(3))
    tree = memory_tree(f"{writers}=== skills/plan/SKILL.md\nRead `.tides/stations.json` and take its `heigth` field.\n")
    assert sum(each.rule == "unknown-field" for each in diagnose(tree)) == found


@pytest.mark.parametrize(
    "reader",
    [
        "1. Read `out/scan.json`.\n2. For each entry kept, list its `package` and `current` fields.",
        "Load `out/scan.json` and sort the findings by `current`.",
        "Open `out/scan.json`. Report each finding's `current`.",
        "Read `out/scan.json`. Show `findings[].current` to the user.",
        "Read `out/scan.json`.\n\n## Report\n\nMake a table of `package`, `severity` and\n`current`.",
        "Read the `current` field from `out/scan.json`.",
        "Take `current` from `out/scan.json`.",
        "Parse `out/scan.json`. Skip entries whose `current` is empty.",
        "Read `out/scan.json`. The `current` of every finding decides the order.",
        "Read `out/scan.json`. For each finding, use `current` to pick the target.",
        "Read `out/scan.json`. Skip findings where `current` is `true`.",
        "Read `out/scan.json`. Keep findings with `current: true`.",
        "Read `out/scan.json`. Each finding has:\n\n- `package`: the name\n- `current`: the version",
        'Read `out/scan.json`, which looks like this:\n\n```json\n{"findings": [{"package": "a", "current": "1"}]}\n```',
        "```bash\njq -r '.findings[] | .current' out/scan.json\n```",
        "Read `out/scan.json`.\n\nFor each finding, write a line with its `package` and `current`.",
        "## Inputs\n\n- `out/scan.json`\n\n## Steps\n\n1. Order the findings by their `current` field.",
        "Read `out/scan.json`, then create a ticket for each finding using its `current` field.",
        "Read `out/scan.json`. If `current` is greater than 3, warn.",
        "Read `out/scan.json`. Use `finding.current` for the title.",
        "List the `current` field of each finding in `out/scan.json`.",
        "Read `out/scan.json`. Report the `total` and the `current` count.",
    ],
)
def test_each_way_of_asking_for_a_missing_field(reader):
    assert flagged(writer_and_reader(reader)) == ["current"]
    assert shape_severities(writer_and_reader(reader)) == ["warning"]
    assert flagged(writer_and_reader(reader.replace("current", "installed"))) == []


@pytest.mark.parametrize(
    "writer",
    [
        "Save `out/scan.json` with the fields `package`, `installed` and `severity`.",
        "Write `out/scan.json` with these keys:\n\n- `package`: its name\n- `installed`: its version",
        "Write `out/scan.json`.\n\n| Field | Meaning |\n|---|---|\n| `package` | name |\n| `installed` | version |",
        'Write `out/scan.json` as `{"package": "a", "installed": "1"}`.',
        'Write `out/scan.json`:\n\n```json\n{"type": "object", "properties": {"package": {}, "installed": {}}}\n```',
        '```bash\ncat > out/scan.json <<EOF\n{"package": "a", "installed": "1"}\nEOF\n```',
        '```json\n{"package": "a", "installed": "1"}\n```\n\nSave this to `out/scan.json`.',
        'Write the result to `out/scan.json`.\n\n## Output format\n\n```json\n{"package": "a", "installed": "1"}\n```',
        '1. Write `out/scan.json`.\n2. Tell the user.\n\nThe file has this shape:\n\n```json\n{"package": "a", "installed": "1"}\n```',
        'Write `out/scan.json` as `scan.schema.json` says.\n=== skills/scan/scan.schema.json\n{"type": "object", "properties": {"package": {}}}',
        'Write `out/scan.json` as [the format](format.md) says.\n=== skills/scan/format.md\n```json\n{"package": "a"}\n```',
        "Run `python3 ${CLAUDE_SKILL_DIR}/scan.py`.\n=== skills/scan/scan.py\nimport json\njson.dump({'package': 'a'}, open('out/scan.json', 'w'))",
    ],
)
def test_each_way_of_giving_a_shape(writer):
    assert flagged(writer_and_reader("Read `out/scan.json` and list its `package` and `current`.", writer)) == [
        "current"
    ]


@pytest.mark.parametrize(
    "reader",
    [
        "Read `out/scan.json`. Run `pip` for each `package`.",
        "Read `out/scan.json`. Add a `target` field to each finding.",
        "Read `out/scan.json`. Compute a `score` for each. Then sort the findings by `score`.",
        "Read `out/scan.json`. Set each finding's `target`, and save `findings.md`.",
        "The user may pass `verbose`. Read `out/scan.json`. If `verbose` is true, say more.",
        "Read `out/scan.json`. Use its `notes` field if present.",
        "Read `out/scan.json`. Then read `other.json` and take its `owner` field.",
        "Read `out/scan.json`. Keep those whose `severity` is `high` or `medium`.",
        "Read `out/scan.json`.\n\n## Publishing\n\nThe API answers with a `token` field.",
        "Read `out/scan.json`. Run `gh pr view` and check its `state` field.",
        "Read `out/scan.json`. Look each `package` up on the registry and take its `homepage` field.",
        "Read `out/scan.json`. Write `out/plan.json` with the fields `package` and `target`.",
        "```bash\njq '.findings[].note // empty' out/scan.json\n```",
    ],
)
def test_lookalikes_stay_quiet(reader):
    assert flagged(writer_and_reader(reader)) == []


@pytest.mark.parametrize(
    "writer",
    [
        'Write `out/scan.json`:\n\n```json\n{"package": "a", ...}\n```',
        "Write `out/scan.json` with fields including `package` and `installed`.",
        'Write `out/scan.json`:\n\n```json\n{"package": "a"}\n```\n\nAlso set `current` where it is known.',
        "Write `out/scan.json`.",
        'Write `out/scan.json`:\n\n```json\n{"package": "a"}\n```\n=== templates/scan.json\n{"current": ""}',
        'Update `out/scan.json`:\n\n```json\n{"package": "a"}\n```',
    ],
)
def test_an_open_shape_stays_quiet(writer):
    assert flagged(writer_and_reader("Read `out/scan.json` and list its `package` and `current`.", writer)) == []


def test_near_name_is_corrected():
    check(
        "unknown-field",
        """
        === agents/gauge.md
        Return:

        ```json
        {"height_cm": 412, "trend": "rising"}
        ```
        === skills/warn/SKILL.md
        Dispatch the `gauge` agent and report its `trend` and `heightCm`.
                                                               ^^^^^^^^ warning: the reply of `gauge` has no field `heightCm`, so this reads nothing; write `height_cm`
    """,
        fixed={"skills/warn/SKILL.md": "and `height_cm`."},
    )


def test_the_only_unused_field_is_guessed():
    tree = writer_and_reader("Read `out/scan.json`. List each one's `package`, `severity` and `current`.")
    settle(tree, "unknown-field")
    assert "`severity` and `installed`" in tree.read("/demo/skills/plan/SKILL.md").text


def test_script_that_loads_the_file():
    script = "=== skills/plan/plan.py\nimport json\nwith open('out/scan.json') as f:\n    data = json.load(f)\nfor row in data['findings']:\n    print(row['current'], row.get('note', ''))"
    assert flagged(writer_and_reader("Run `python3 ${CLAUDE_SKILL_DIR}/plan.py`.", rest=script)) == ["current"]


def test_shell_script_that_queries_the_file():
    script = "=== skills/plan/plan.sh\njq -r '.findings[].current' out/scan.json"
    assert flagged(writer_and_reader("Run `bash ${CLAUDE_SKILL_DIR}/plan.sh`.", rest=script)) == ["current"]


def test_contract_field_is_held_to_its_level():
    check(
        "unknown-field",
        """
        === skills/scan/SKILL.md
        ```yaml handoff
        produces:
          - path: out/scan.json
            schema: {type: object, properties: {rows: {type: array, items: {$ref: "#/$defs/row"}}}, $defs: {row: {properties: {risk: {}}}}}
        ```
        === skills/plan/SKILL.md
        ```yaml handoff
        consumes:
          - {path: out/scan.json, from: scan, fields: [rows.risk, rows.rsik, risk]}
                                                                       ^^^^ error: `scan.json` has no field `rsik`
                                                                             ^^^^ no field `risk` at this level
        ```
    """,
        fixed={"skills/plan/SKILL.md": "[rows.risk, rows.risk, risk]"},
    )


def test_workflow_reads_what_its_schema_lacks():
    check(
        "unknown-field",
        """
        === workflows/tide.js
        const SHAPE = { type: 'object', properties: { height: { type: 'number' } } }
        const reading = await agent('Measure it', { schema: SHAPE })
        log(reading.height, reading.heigth)
                                    ^^^^^^ write `height`
    """,
    )


@pytest.mark.parametrize(
    ("reader", "rest"),
    [
        (
            "Read `out/scan.json` and list its `package` and `current`.",
            '=== agents/pin.md\n```json\n{"current": 1}\n```',
        ),
        ("Read `out/scan.json` and list its `package` and `current`.", "=== docs/pins.md\n- `current`: the pin"),
        ("Launch the fixer with `total`, `current` (the failing `out/scan.json`).", ""),
        ("Read `pins.json`, then `out/scan.json`.\n\n## Order\n\nOrder the findings by their `current` field.", ""),
    ],
)
def test_a_name_that_may_be_of_other_data_is_a_note(reader, rest):
    assert shape_severities(writer_and_reader(reader, rest=rest)) == ["info"]


@pytest.mark.parametrize(
    ("lead", "is_read"),
    [("For each station, record:", False), ("Compute these:", False), ("Take from each record:", True)],
)
def test_a_list_of_what_the_reader_makes_is_not_read(lead, is_read):
    fixture = f"""
        === skills/survey/SKILL.md
        Write `.tides/stations.json`:

        ```json
        {{"stations": [{{"id": "n1", "depth": 3}}]}}
        ```
        === skills/plan/SKILL.md
        Read `.tides/stations.json`. {lead}

        - `id`, `depth`, `urgency`
        """
    assert bool(diagnose(memory_tree(fixture), "unknown-field")) == is_read


def test_a_name_that_the_step_builds_is_its_own():
    writer = '=== skills/survey/SKILL.md\nWrite `.tides/stations.json`:\n\n```json\n{"stations": [{"id": "n1", "flood_risk": 3}]}\n```\n'
    reader = "=== skills/plan/SKILL.md\nRead `.tides/stations.json`.\n\n- «Take¦Build» `depths` from all entries in `stations`"
    assert_loud_only_where_lost("unknown-field", writer + reader)


def test_a_file_that_is_known_only_by_its_ending_may_be_any():
    path = "`.tides/«stations¦<name>».json`"
    writer = f'=== skills/survey/SKILL.md\nWrite {path}:\n\n```json\n{{"stations": [{{"id": "n1", "flood_risk": 3}}]}}\n```\n'
    assert_loud_only_where_lost("unknown-field", f"{writer}=== skills/plan/SKILL.md\nRead {path} and take the `depth` field of each entry in `stations`.")


@pytest.mark.parametrize(("names", "count"), [("`depth`", 2), ("`depth`,\n`width`", 0)])
def test_a_wrapped_sentence_with_three_unknown_names_is_about_other_data(names, count):
    reader = f"Read `out/scan.json` and show each `package`, {names} and\n`height`."
    assert len(diagnose(writer_and_reader(reader), "unknown-field")) == count


def test_a_field_that_is_listed_beside_the_file_is_of_other_data():
    reader = "Work out the order from each ticket's field `urgency` «in¦and» `.tides/ports.json`, which you read first."
    assert_loud_only_where_lost("unknown-field", f"{SURVEY}Write `.tides/ports.json`:{PORT_FIELDS}{PLAN}{reader}\n")
