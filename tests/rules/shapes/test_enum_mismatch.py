"""Values on which a writer and a reader disagree.

Rules: enum-mismatch, untold-values.
"""

import pytest

from tests.assertions import assert_fault_and_lookalike, assert_loud_only_where_lost
from tests.builders import PORT_FIELDS, TWIN, flagged, shape_severities, writer_and_reader
from tests.fixtures import check, diagnose

PORT_READER = f"=== skills/survey/SKILL.md\nWrite `.tides/ports.json`:{PORT_FIELDS}=== skills/plan/SKILL.md\nRead `.tides/ports.json`. "


@pytest.mark.parametrize("reader", [
    "Keep each entry of `findings` whose `severity` is `high` or `Medium`.",
    "Filter on `severity: Medium`.",
    'Keep findings where `severity == "Medium"`.',
    'Only handle findings with severity "Medium".',
    "Start with the `Medium` severity findings.",
    "Process `Medium` findings first.",
    "Keep findings whose severity is Medium.",
    "Skip those marked `Medium`.",
    "Keep the ones whose `severity` is Medium.",
    "Branch on `severity`:\n\n- `high`: upgrade now\n- `Medium`: plan it",
    "| `severity` | Action |\n|---|---|\n| `high` | now |\n| `Medium` | soon |",
    "\n```bash\njq '.findings[] | select(.severity == \"Medium\")' out/scan.json\n```",
])
def test_each_way_of_comparing(reader):
    reader = "Read `out/scan.json`.\n\n" + reader
    assert flagged(writer_and_reader(reader), "enum-mismatch") == ["Medium"]
    assert flagged(writer_and_reader(reader.replace("Medium", "medium")), "enum-mismatch") == []


@pytest.mark.parametrize("shape", [
    '\n\n```json\n{"id": 1, "severity": "low" | "medium"}\n```',
    '\n\n```json\n{"id": 1, "severity": "medium"}\n```',
    '\n\n```jsonc\n{\n"id": 1,\n"severity": "low" // low | medium\n}\n```',
    '\n\n```json\n{"id": 1, "severity": "..."}\n```\n\n`severity` is one of `low`, `medium`.',
    '\n\n```json\n{"type": "object", "properties": {"severity": {"enum": ["low", "medium"]}}}\n```',
    '\n\n```json\n{"id": 1, "severity": "one of: low, medium"}\n```',
    " with the fields `id` and `severity`. Use `low` or `medium` for `severity`.",
    "\n\n```yaml\nid: 1\nseverity: low | medium\n```",
    " with the fields `id` and `severity` (`low` or `medium`).",
    " with these fields:\n\n- `id`\n- `severity`: one of low, medium",
])
def test_each_way_of_listing_values(shape):
    tree = writer_and_reader("Read `out/scan.json`. Keep those whose `severity` is `Medium`.", "Write `out/scan.json`" + shape)
    assert flagged(tree, "enum-mismatch") == ["Medium"]


@pytest.mark.parametrize("reader", [
    "Medium findings can wait.",
    "Group by `severity` under the headings `High` and `Medium`.",
    "Keep those whose `severity` is `medium` or `Medium`.",
    "Keep those whose `severity` is `high` and `package` is `numpy`.",
    "The `severity` is important.",
    'When `severity` is `INVALID`, stop. Answer `{"severity": "INVALID"}`.',
])
def test_lookalikes_stay_quiet(reader):
    assert flagged(writer_and_reader("Read `out/scan.json`. " + reader), "enum-mismatch") == []


def test_foreign_value_needs_a_complete_list():
    reader = "Read `out/scan.json`. Keep those whose `severity` is `critical`."
    assert flagged(writer_and_reader(reader), "enum-mismatch") == ["critical"]
    assert flagged(writer_and_reader(reader, 'Write `out/scan.json`:\n\n```json\n{"severity": "low"}\n```'), "enum-mismatch") == []


def test_prose_that_a_validator_will_refuse():
    check("enum-mismatch", """
        === agents/rater.md
        Give a `risk` of `low` or `High`.
                          ^^^ `low` will be refused, since the reader takes only `Low` or `High` for `risk`; write `Low`
        === skills/survey/SKILL.md
        Dispatch the `rater` agent, then run `python3 ${CLAUDE_SKILL_DIR}/check.py`.
        === skills/survey/check.py
        import json, sys
        RISKS = ("Low", "High")
        if json.load(sys.stdin)["risk"] not in RISKS:
            sys.exit(1)
    """, fixed={"agents/rater.md": "`Low` or `High`"})


def test_two_contracts_that_disagree():
    check("enum-mismatch", """
        === skills/scan/SKILL.md
        ```yaml handoff
        produces:
          - {path: a.json, schema: {properties: {risk: {enum: [low, high, extreme]}}}}
                                                                          ^^^^^^^ error: `extreme` will be refused
        ```
        === skills/plan/SKILL.md
        ```yaml handoff
        consumes:
          - {path: a.json, from: scan, schema: {properties: {risk: {enum: [low, High]}}}}
                                                                                ^^^^ error: `risk` in `a.json` holds `high`, never `High`
        ```
    """, fixed={"skills/plan/SKILL.md": "[low, high]"})


@pytest.mark.parametrize(("reader", "rest", "expected"), [
    ("Keep those whose `severity` is `Medium`.", "", "warning"),
    ("Filter on `severity: Medium`.", "", "warning"),
    ("| `severity` | Action |\n|---|---|\n| `Medium` | soon |", "", "warning"),
    ("Keep those whose `severity` is `Medium`.", '=== agents/rate.md\nAnswer `{"severity": "Medium"}`.', "info"),
    ("Skip those marked `Medium`.", "", "warning"),
    ("Skip those in the `Medium` pile.", "", "info"),
])
def test_a_value_that_may_be_of_other_data_is_a_note(reader, rest, expected):
    assert shape_severities(writer_and_reader("Read `out/scan.json`.\n\n" + reader, rest=rest), "enum-mismatch") == [expected]


# The first filling of `<>` is the fault, and the second its lookalike.
PLAIN_FAULTS = {
    "enum-mismatch": [(PORT_READER + "Skip the ports <> `LOW`.", "marked", "in zone")],
}


@pytest.mark.parametrize(("rule", "fixture", "fault", "lookalike"), [(rule, *each) for rule in PLAIN_FAULTS for each in PLAIN_FAULTS[rule]])
def test_a_plain_fault_warns_and_its_lookalike_does_not(rule, fixture, fault, lookalike):
    assert_fault_and_lookalike(rule, fixture, fault, lookalike)


def test_other_words_on_a_line_with_the_right_value_are_left_alone():
    writer = 'Write `.tides/stations.json`:\n\n```json\n{"stations": [{"id": "n1", "risk": "low | high"}]}\n```'
    reader = "Read `.tides/stations.json`. Where `risk` is `«low¦high»`, warn the harbour master before anything else is done, as for those marked `High`."
    assert_loud_only_where_lost("enum-mismatch", f"=== skills/survey/SKILL.md\n{writer}\n=== skills/plan/SKILL.md\n{reader}\n")


def test_the_words_after_a_key_in_code_are_no_value():
    reader = "Read `out/scan.json`. Keep each `severity:«¦`» «urgent`¦as it is in `notes`»."
    assert [len(diagnose(writer_and_reader(TWIN.sub(side, reader)), "enum-mismatch")) for side in (r"\1", r"\2")] == [1, 0]


def test_a_label_with_a_capital_gives_the_value_elsewhere():
    writer = 'Write `.tides/stations.json`:\n\n```json\n{"stations": [{"id": "n1", "risk": "low | high"}]}\n```'
    reader = "**«Mood¦Risk»:** LOW | HIGH\n\nRead `.tides/stations.json`. Keep those whose `risk` is `HIGH`."
    assert_loud_only_where_lost("enum-mismatch", f"=== skills/survey/SKILL.md\n{writer}\n=== skills/plan/SKILL.md\n{reader}\n")
