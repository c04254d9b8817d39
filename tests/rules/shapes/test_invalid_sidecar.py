"""Files that a run left, held against their schema."""

import json

import pytest

from tests.assertions import assert_loud_only_where_lost
from tests.builders import PORT_FIELDS, SURVEY
from tests.fixtures import check, diagnose, memory_tree


def against(schema, data, name="plan.json", rest=""):
    """The offending texts of a sidecar."""
    tree = memory_tree(
        f"=== skills/plan/SKILL.md\n```yaml handoff\nproduces:\n  - {{path: out/<run>/{name}, schema: s.json}}\n```\n"
        f"=== skills/plan/s.json\n{json.dumps(schema)}\n=== out/7/{name}\n{data}\n{rest}"
    )
    return [tree.read(span.path).text[span.start : span.end] for _, _, (span, *_) in diagnose(tree, "invalid-sidecar")]


def test_findings_lie_on_the_offending_values():
    check("invalid-sidecar", """
        === skills/plan/SKILL.md
        ```yaml handoff
        produces:
          - path: .tides/plan-<region>.json
            schema:
              required: [region, days]
              additionalProperties: false
              properties: {region: {enum: [north, south]}, days: {type: integer}, cost: {minimum: 0}}
        ```
        === .tides/plan-north.json
        {"region": "North", "cost": -1, "note": ""}
        ^ error: this object lacks the required field `days`
                   ^^^^^^^ `North` is not `north` or `south`
                                    ^^ `-1` is below the minimum of `0`
                                        ^^^^^^ `note` is not among the fields
        === .tides/other.json
        {"region": 1}
    """, fixed={".tides/plan-north.json": '"north"'})


def test_json_lines_and_yaml():
    schema = {"properties": {"n": {"type": "integer"}}}
    assert against(schema, '{"n": 1}\n\n{"n": "two"}', "log.jsonl") == ['"two"']
    assert against(schema, "n: two", "plan.yaml") == ["two"]


def test_a_file_that_does_not_parse_gets_one_finding():
    assert against({"required": ["a", "b"]}, '{"a": 1,}') == [","]


def test_local_reference_is_followed_and_a_remote_one_allows_anything():
    schema = {"properties": {"a": {"$ref": "part.json#/$defs/a"}, "b": {"$ref": "https://example.invalid/b.json#/x"}}}
    part = '=== skills/plan/part.json\n{"$defs": {"a": {"type": "string"}}}'
    assert against(schema, '{"b": 2, "a": 1}', rest=part) == ["1"]


@pytest.mark.parametrize("schema", [
    {"$ref": "#"},
    {"$defs": {**{f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}, "d40": {}}, "$ref": "#/$defs/d0"},
    {"additionalProperties": {"$schema": "http://json-schema.org/draft-07/schema#", "pattern": "^(a+)+$"}},
    {"patternProperties": {"^(a+)+$": False}, "additionalProperties": False, "unevaluatedProperties": False},
    {"type": "nonsense"},
])
def test_an_unusable_schema_ends_without_a_verdict(schema):
    text = "a" * 60 + "!"
    assert against(schema, json.dumps({text: text})) == []


def test_patterns_are_applied():
    schema = {"patternProperties": {"^x": {"pattern": "^\\d+$"}}, "additionalProperties": False}
    assert against(schema, '{"x1": "12", "x2": "no", "y": ""}') == ['"no"', '"y"']


def test_values_are_taken_from_an_imported_validator():
    check("invalid-sidecar", """
        === skills/audit/SKILL.md
        Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/audit.py`, which writes `analysis/summary.json`.
        === scripts/rules.py
        LEVELS = {"Low", "Medium"}

        def validate(row, *, strict):
            missing = [name for name in ("level", "title") if name not in row]
            if missing:
                raise ValueError(missing)
            if row["level"] not in LEVELS:
                raise ValueError(row)
            if strict == "yes" and row["title"] != "fixed":
                raise ValueError(row)
        === scripts/audit.py
        import json, sys
        from rules import validate

        kept = []
        for row in json.load(sys.stdin):
            try:
                validate(row, strict="no")
            except ValueError:
                continue
            kept.append(row)
        with open("analysis/summary.json", "w") as file:
            json.dump({"rows": kept}, file)
        === analysis/summary.json
        {"rows": [{"level": "medium", "title": "any", "more": 1}, {"level": "Low"}]}
                            ^^^^^^^^ warning: `medium` is not `Low` or `Medium`
                                                                  ^ lacks the required field `title`
    """, fixed={"analysis/summary.json": '"Medium"'})


def test_an_example_does_not_bind_what_it_merely_shows():
    check("invalid-sidecar", """
        === skills/survey/SKILL.md
        Write `out/stations.json`:

        ```json
        {"id": "n1", "risk": "low", "depth": 3}
        ```
        === out/stations.json
        {"id": 7, "risk": "high"}
    """)


def test_a_sidecar_is_found_in_the_open_folder_around_the_plugin():
    check("invalid-sidecar", """
        === tools/tides/.claude-plugin/plugin.json
        {"name": "tides"}
        === tools/tides/skills/survey/SKILL.md
        Write `<output>/stations.json`:

        ```json
        {"id": "n1", "risk": "low | high"}
        ```
        === runs/first/stations.json
        {"id": "n1", "risk": "none"}
                             ^^^^^^ `none` is not `low` or `high`
    """)


def test_a_value_unlike_any_that_prose_lists_is_a_note():
    files = f'{SURVEY}Write `.tides/ports.json`:{PORT_FIELDS}=== .tides/ports.json\n{{"ports": [{{"id": "n1", "risk": "«High¦sealed»"}}]}}\n'
    assert_loud_only_where_lost("invalid-sidecar", files)
