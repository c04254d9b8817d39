"""Schemas and their examples.

Rules: example-breaks-schema, invalid-schema.
"""

import subprocess
import sys

from tests.assertions import assert_loud_only_where_lost
from tests.builders import SHIP, SURVEY, TWIN, severity_set
from tests.fixtures import check, write


def test_each_fault_of_a_schema_in_a_fence():
    check("invalid-schema", """
        === skills/plan/SKILL.md
        ```json
        {"type": "object", "properties": {
          "a": {"type": "int"},
                        ^^^^^ warning: `int` is not `array`
          "b": {"pattern": "(x"},
                           ^^^^ does not compile
          "c": {"$ref": "#/$defs/c"},
                        ^^^^^^^^^^^ nothing in this schema lies at
          "d": {"required": true}
                            ^^^^ `true` is not of type `array`
        }}
        ```
    """, fixed={"skills/plan/SKILL.md": '"integer"'})


def test_older_dialects_and_sketches_pass():
    check("invalid-schema", """
        === skills/plan/a.schema.json
        {"$schema": "http://json-schema.org/draft-04/schema#", "minimum": 0, "exclusiveMinimum": true}
        === skills/plan/own-format.schema.json
        {"type": "report", "examples": {}}
        === skills/plan/b.schema.json
        {"type": "array", "items": [{"type": "string"}], "properties": {"type": {"type": "string"}}}
        === skills/plan/SKILL.md
        ```json
        {"type": "object", "properties": {...}}
        ```
    """)


def test_a_contract_makes_it_an_error():
    check("invalid-schema", """
        === skills/plan/SKILL.md
        ```yaml handoff
        produces:
          - {path: a.json, schema: {required: id}}
                                              ^^ error: `id` is not of type `array`
          - {path: b.json, schema: b.json}
        ```
        === skills/plan/b.json
        {"type": "object",}
                         ^ error: `b.json` does not parse
    """)


def test_example_is_held_to_its_contract():
    check("example-breaks-schema", """
        === skills/plan/SKILL.md
        Write `out/plan.json`:

        ```json
        {"days": "three", "risk": "low | high", "id": "<id>"}
                 ^^^^^^^ `three` is not of type `integer`
        ```

        This one is invalid:

        ```json
        {"days": "three", "risk": "none", "id": 1}
        ```

        ```yaml handoff
        produces:
          - path: out/plan.json
            schema: {properties: {days: {type: integer}, risk: {enum: [low, high]}, id: {type: integer}}}
        ```
    """)


def test_a_sound_schema_and_example_do_not_load_the_validator(tmp_path):
    write(tmp_path, """
        === skills/plan/SKILL.md
        ---
        description: Plans repairs
        ---
        ```json
        {"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}}
        ```
        ```json
        {"id": "n1"}
        ```
    """)
    command = [sys.executable, "-X", "importtime", "-m", "skillwire", "audit", "--no-cache", str(tmp_path)]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "skillwire.facts.shapes.screens" in imported
    assert " jsonschema" not in imported


def test_a_value_that_may_be_sketched_is_a_note():
    check("example-breaks-schema", """
        === skills/plan/SKILL.md
        ```json
        {"type": "object", "properties": {"id": {"type": "string", "pattern": "^T-[0-9]+$"}, "days": {"type": "integer"},
          "crew": {"type": "integer"}, "risk": {"enum": ["low", "high"]}}}
        ```
        ```json
        {"id": "T-NNN",
               ^^^^^^^ info
         "days": "how many",
                 ^^^^^^^^^^ info
         "crew": "4",
                 ^^^ warning
         "risk": "severe"}
                 ^^^^^^^^ warning
        ```
    """)


def test_an_excerpt_may_leave_out_its_definitions():
    check("invalid-schema", """
        === skills/plan/SKILL.md
        ```json
        {"type": "object", "properties": {"c": {"$ref": "#/$defs/c"}}}
                                                        ^^^^^^^^^^^ info
        ```
    """)


def test_a_value_named_after_its_key_is_a_placeholder():
    schema = '{"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object", "properties": {"role": {"enum": ["pilot", "cook"]}}}'
    body = f'Write `out/crew.json` to this schema:\n\n```json\n{schema}\n```\n\nFor example:\n\n```json\n{{"role": "«cook¦crew»-role"}}\n```\n'
    assert_loud_only_where_lost("example-breaks-schema", SURVEY + body)


def test_a_sketch_in_words_is_for_no_validator():
    fence = '```json\n{"type": "object", "properties": {"file": "string (path)", "line": «{"type": "number"}¦"number"»}}\n```\n'
    assert severity_set("invalid-schema", SHIP + TWIN.sub(r"\1", fence)) == {"warning"}
    assert severity_set("invalid-schema", SHIP + TWIN.sub(r"\2", fence)) == {"info"}
