"""Steps that lack one of the four dimensions.

Rules: no-handoff-contract, step-without-gate, step-without-next-skill, step-without-schema, step-without-sidecar.
"""

import pytest

from skillwire.rules.registry import all_rules
from tests.fixtures import check, diagnose, memory_tree

WRITER = "=== skills/survey/SKILL.md\n---\nname: survey\n---\nWrite the stations to `.tides/stations.json`.\n"
PLAN_READER = "=== skills/plan/SKILL.md\nRead `.tides/stations.json`.\n"
GATE_HOOK = """=== hooks/hooks.json
{"hooks": {"PreToolUse": [{"matcher": "Edit", "hooks": [{"type": "command", "command": "echo halted >&2; exit 2"}]}]}}
"""


def dimension_findings(tree, path):
    mine = (each for each in diagnose(tree) if all_rules()[each.rule].category == "dimensions")
    return {each.rule.removeprefix("step-without-"): each for each in mine if each.finding.span.path == f"/demo/{path}"}


def notes(fixture, path):
    return sorted(dimension_findings(memory_tree(fixture), path))


def test_the_note_stands_on_the_name():
    check("step-without-next-skill", """
        === skills/survey/SKILL.md
        ---
        name: survey
              ^^^^^^ info: `survey` names no next skill
        ---
        Write the stations to `.tides/stations.json`, and tell the user.
        === skills/plan/SKILL.md
        Read `.tides/stations.json` and present the plan to the user.
    """)


def test_a_gate_is_asked_only_of_a_hook_enforced_plugin():
    assert notes(WRITER + PLAN_READER, "skills/survey/SKILL.md") == ["next-skill", "schema"]
    assert notes(WRITER + PLAN_READER + GATE_HOOK, "skills/survey/SKILL.md") == ["gate", "next-skill", "schema"]


def test_a_dispatched_agent_needs_no_next_skill_or_sidecar():
    fixture = "=== skills/survey/SKILL.md\nDispatch `tide-checker`.\n=== agents/tide-checker.md\nLook.\n"
    assert notes(fixture, "agents/tide-checker.md") == ["schema"]
    assert notes(fixture, "skills/survey/SKILL.md") == ["schema", "sidecar"]


@pytest.mark.parametrize(("ending", "expected"), [
    ("", ["next-skill", "schema"]),
    ("If it is empty, tell the user.", ["next-skill", "schema"]),
    ("Show the plan to the user.", ["schema"]),
    ("```yaml handoff\nnext: []\n```", ["schema"]),
])
def test_the_end_of_a_chain_needs_no_successor(ending, expected):
    assert notes(WRITER + PLAN_READER + ending, "skills/plan/SKILL.md") == expected


def test_a_stand_alone_file_gets_one_hint():
    (hint,) = dimension_findings(memory_tree("=== skills/hello/SKILL.md\nSay hello.\n" + GATE_HOOK), "skills/hello/SKILL.md").values()
    assert (hint.rule, hint.severity) == ("no-handoff-contract", "hint")
    assert hint.finding.message.endswith("a schema, a next skill, a sidecar and an exit code")


@pytest.mark.parametrize(("name", "example"), [("next-skill", ""), ("gate", '\n```json\n{"id": "north"}\n```\n')])
def test_the_fix_clears_the_note(name, example):
    tree = memory_tree(WRITER + example + PLAN_READER + GATE_HOOK)
    tree.apply(dimension_findings(tree, "skills/survey/SKILL.md")[name].finding.fixes[0].changes)
    assert name not in dimension_findings(tree, "skills/survey/SKILL.md")
