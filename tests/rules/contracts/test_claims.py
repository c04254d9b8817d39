"""What a handoff contract claims.

Rules: example-without-schema, gate-exit-mismatch, malformed-contract, missing-contract-file, unknown-contract-name,
unmet-contract, user-only-next.
"""

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from skillwire.workspace.runtime_facts import runtime_facts
from tests.fixtures import check, diagnose, memory_tree

CONTRACT = """\
version: 1
consumes:
  - {path: .tides/stations.json, from: user, fields: [stations.id]}
produces:
  - path: .tides/plan-<region>.json
    schema: {type: object, properties: {é: {enum: [a, b]}}}
    for: user
gate:
  run: make check
  exit: {"0": continue, other: stop}
next: []
"""


def test_syntax_error_is_one_finding_and_the_other_keys_still_count():
    fixture = """
        === skills/survey/SKILL.md
        ```yaml handoff
        produces:
          - {path: a.json, schema: ${CLAUDE_SKILL_DIR}/a.json}
        next: [nowhere]
        ```
    """
    (fault,) = diagnose(memory_tree(fixture), "malformed-contract")
    assert "quote a value" in fault.finding.message
    assert len(diagnose(memory_tree(fixture), "unknown-contract-name")) == 1


def test_each_fault_of_format():
    check("malformed-contract", """
        === skills/survey/SKILL.md
        ```yaml handoff
        version: 2
                 ^ `version` can only be `1`
        consumes:
          - {paths: a.json}
             ^^^^^ write `path`
          - {from: user}
             ^^^^ needs `path`
        gate:
          run: make check
          exit: {0: go on, failed: stop}
                           ^^^^^^ is no exit code
        next:
        ^^^^ write `[]` for none
        ```
    """, fixed={"skills/survey/SKILL.md": "{path: a.json}"})


@pytest.mark.parametrize("change", [
    ("", ""), ("version: 1", "version: one"), ("next: []", "next: {}"), ("next: []", "next: [1]"), ("for:", "from:"),
    ("  run: make check\n", ""), ('"0"', '"256"'), ("[stations.id]", "stations.id"), ("stop", "[]"),
])
def test_the_rule_agrees_with_the_published_schema(change):
    text = CONTRACT.replace(*change)
    is_valid = Draft202012Validator(runtime_facts("handoff.schema")).is_valid(YAML(typ="safe").load(text))
    found = diagnose(memory_tree(f"=== skills/a/SKILL.md\n```yaml handoff\n{text}```"), "malformed-contract")
    assert len(found) == (0 if is_valid else 1)


def test_every_prefix_of_a_contract_draws_at_most_one_format_error():
    for end in range(len(CONTRACT)):
        tree = memory_tree(f"=== skills/a/SKILL.md (crlf)\n```yaml handoff\n{CONTRACT[:end]}\n```")
        assert sum(each.rule == "malformed-contract" for each in diagnose(tree)) <= 1


def test_names():
    check("unknown-contract-name", """
        === skills/plan/SKILL.md
        === skills/survey/SKILL.md
        ```yaml handoff
        next: [plan, /plan, demo:plan, elsewhere:plan, demo:paln]
                                                       ^^^^^^^^^ error: `demo` has no `paln`, so this handoff leads nowhere; write `demo:plan`
        ```
    """)


def test_a_reader_that_does_not_read_is_made_to():
    check("unmet-contract", """
        === skills/plan/SKILL.md
        Plan the repairs.
        === skills/survey/SKILL.md
        ```yaml handoff
        produces:
          - {path: .tides/stations.json, for: [plan]}
                                               ^^^^ error: `plan` does not read `.tides/stations.json`
        ```
    """, fixed={"skills/plan/SKILL.md": "consumes:\n  - path: .tides/stations.json\n    from: survey\n"})


def test_paths_that_drift_between_two_contracts_give_one_finding():
    check("unmet-contract", """
        === skills/survey/SKILL.md
        ```yaml handoff
        produces: [{path: .tides/stations.json, for: plan}]
        ```
        === skills/plan/SKILL.md
        ```yaml handoff
        consumes: [{path: out/stations.json, from: survey}]
                          ^^^^^^^^^^^^^^^^^ it writes `.tides/stations.json`
        ```
    """, fixed={"skills/plan/SKILL.md": 'path: ".tides/stations.json"'})


def test_documents_replies_and_outside_inputs_are_met():
    check("unmet-contract", """
        === agents/gauge.md
        ```yaml handoff
        produces: [{path: reply, for: plan}]
        ```
        === skills/survey/SKILL.md
        Write `notes/<day>.md`.
        === skills/plan/SKILL.md
        ```yaml handoff
        consumes:
          - {path: notes/<date>.md, from: survey}
          - {path: reply, from: gauge}
          - {path: budget.json, from: user}
          - {path: costs.json}
                   ^^^^^^^^^^ warning: nothing in the plugin writes `costs.json`
        ```
    """)


def test_missing_gate_script():
    check("missing-contract-file", """
        === scripts/check.py
        === skills/plan/SKILL.md
        ```yaml handoff
        gate:
          run: python3 "${CLAUDE_PLUGIN_ROOT}/scripts/chek.py" plan-<region>.json
                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ the gate fails on every run; write `check.py`
        ```
    """, fixed={"skills/plan/SKILL.md": 'scripts/check.py"'})


@pytest.mark.parametrize(("script", "table", "said"), [
    ("print('ok')", "{0: go, 1: stop}", "has no failing exit"),
    ("if len(sys.argv) < 2:\n    sys.exit(3)", "{0: go, 2: stop}", "never exits 2"),
    ("if len(sys.argv) < 2:\n    sys.exit(3)", "{0: go}", "also exits `3`"),
    ("if len(sys.argv) < 2:\n    sys.exit(3)", "{0: go, other: stop}", None),
    ("sys.exit(int(sys.argv[1]))", "{0: go, 7: stop}", None),
])
def test_exit_codes(script, table, said):
    found = diagnose(memory_tree(
        f"=== skills/a/check.py\nimport sys\n{script}\n=== skills/a/SKILL.md\n"
        f"```yaml handoff\ngate:\n  run: python3 ${{CLAUDE_SKILL_DIR}}/check.py\n  exit: {table}\n```"
    ), "gate-exit-mismatch")
    assert [said in each.finding.message for each in found] == ([True] if said else [])
