"""Eval lists, eval cases and chain files.

Rules: duplicate-eval-id, eval-asserts-nothing, ignored-eval-key, impossible-grader, invalid-chain-file,
invalid-eval-case, invalid-eval-list, invalid-eval-pattern, missing-eval-file, unknown-chain-name, unknown-eval-skill,
unknown-eval-tool.
"""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from skillwire.rules.registry import all_rules
from tests.assertions import assert_loud_only_where_lost
from tests.builders import SHIP, ship_skill
from tests.fixtures import check, diagnose, memory_tree

OURS = {rule.id for rule in all_rules().values() if rule.category == "evals"}
SOUND = {
    "skills/ship/evals/evals.json": '{"skill_name": "ship", "evals": [{"id": 1, "prompt": "Ship", "files": [], "assertions": ["Tags"]}]}',
    "evals/a/case.yaml": """schema_version: "1.1"
name: a
execution: {prompt: Ship é😀, allowed_tools: [Skill, "Bash(git *)", Task, mcp__db__query]}
graders:
  - {name: fired, type: tool_used, tool: Skill, input_match: ship, min: 0, max: 0}
  - {name: order, type: tool_order, before: Write, after: {tool: Read, input_match: "(?<x>a)"}}
  - {name: field, type: regex, pattern: x, match: "count:2", target: {source: file, path: out.json}}""",
    "evals/b/prompt.md": "---\nruns: 2\nenv: {EVAL_MODE: x}\n---\nShip it.",
    "evals/b/graders/kind.md": "---\ntype: llm\n---\nIt is polite.",
    "evals/b/graders/README.md": "Notes.",
    "evals/b/fixtures/prompt.md": "Not a case.",
    "evals/results/old/prompt.md": "Not a case.",
    "chains.yaml": "version: 1\nchains:\n  - {id: 1, plugin: demo, from: ship, to: 'demo:ship', fixture: evals}",
}


def eval_findings(files):
    fixture = "".join(f"=== {path}\n{text}\n" for path, text in {"skills/ship/SKILL.md": "Ship.", **files}.items())
    return [(each.rule, each.severity) for each in diagnose(memory_tree(fixture)) if each.rule in OURS]


def eval_list(case, name="ship"):
    return ship_skill() + f'=== skills/ship/evals/evals.json\n{{"skill_name": "{name}", "evals": [{case}]}}\n'


def test_sound_files_stay_quiet():
    assert eval_findings(SOUND) == []


def test_other_harnesses_files_stay_quiet():
    assert eval_findings({
        "evals/x/prompt.md": "Do it.",
        "evals/y/case.yaml": "input: a\noutput: b",
        "evals/evals.json": '[{"query": "ship", "should_trigger": true}]',
        "chains.yaml": "chains: [{name: mainnet, id: 1}]",
    }) == []


@pytest.mark.parametrize("path", list(SOUND)[:4] + list(SOUND)[-1:])
def test_no_prefix_crashes_or_cascades(path):
    assert max(len(eval_findings({**SOUND, path: SOUND[path][:end]})) for end in range(0, len(SOUND[path]), 7)) <= 3


@pytest.mark.parametrize(("path", "old", "new", "rule", "severity"), [
    ("skills/ship/evals/evals.json", '"evals"', '"eval"', "invalid-eval-list", "warning"),
    ("skills/ship/evals/evals.json", '"prompt"', '"promt"', "invalid-eval-list", "warning"),
    ("skills/ship/evals/evals.json", '"Tags"]', '"Tags",]', "invalid-eval-list", "warning"),
    ("skills/ship/evals/evals.json", '"assertions"', '"asertions"', "ignored-eval-key", "warning"),
    ("skills/ship/evals/evals.json", '"files"', '"input_files"', "ignored-eval-key", "warning"),
    ("skills/ship/evals/evals.json", '"files"', '"category"', "ignored-eval-key", "info"),
    ("skills/ship/evals/evals.json", '"assertions": ["Tags"]', '"expected_output": "A tag"', "eval-asserts-nothing", "info"),
    ("skills/ship/evals/evals.json", "[]", '["evals.json"]', "missing-eval-file", "info"),
    ("evals/a/case.yaml", '"1.1"', "1.1", "invalid-eval-case", "error"),
    ("evals/a/case.yaml", "name: a\n", "", "invalid-eval-case", "error"),
    ("evals/a/case.yaml", "name: a\n", "name: a\nmax_turns: 3\n", "ignored-eval-key", "warning"),
    ("evals/a/case.yaml", "name: a\n", "name: a\ncontext: {add_dirs: [data]}\n", "missing-eval-file", "warning"),
    ("evals/a/case.yaml", "name: order", "name: fired", "invalid-eval-case", "error"),
    ("evals/a/case.yaml", "pattern: x", "patern: x", "invalid-eval-case", "error"),
    ("evals/a/case.yaml", "pattern: x", "pattern: (x", "invalid-eval-pattern", "error"),
    ("evals/a/case.yaml", "?<x>", "?P<x>", "invalid-eval-pattern", "error"),
    ("evals/a/case.yaml", "count:2", "twice", "invalid-eval-case", "error"),
    ("evals/a/case.yaml", "before: Write", "before: write", "unknown-eval-tool", "warning"),
    ("evals/a/case.yaml", "min: 0", "min: 2", "impossible-grader", "error"),
    ("evals/b/prompt.md", "runs: 2", "runs: 99", "invalid-eval-case", "error"),
    ("evals/b/prompt.md", "runs: 2", "nope: 1", "invalid-eval-case", "error"),
    ("evals/b/prompt.md", "runs: 2", "description: a: b", "invalid-eval-case", "error"),
    ("evals/b/prompt.md", "EVAL_MODE", "MODE", "invalid-eval-case", "error"),
    ("evals/b/prompt.md", "Ship it.", "", "invalid-eval-case", "error"),
    ("evals/b/graders/kind.md", "It is polite.", "", "invalid-eval-case", "error"),
    ("evals/b/graders/kind.md", "---\ntype: llm\n---\n", "", "invalid-eval-case", "warning"),
    ("chains.yaml", "version: 1", "version: 2", "invalid-chain-file", "warning"),
    ("chains.yaml", "plugin: demo", "plugin: other", "unknown-chain-name", "warning"),
    ("chains.yaml", "fixture: evals", "fixture: gone", "unknown-chain-name", "warning"),
])
def test_one_fault_gives_one_finding(path, old, new, rule, severity):
    assert old in SOUND[path]
    assert eval_findings({**SOUND, path: SOUND[path].replace(old, new)}) == [(rule, severity)]


def test_inline_flags_move_to_flags():
    check("invalid-eval-pattern", r"""
        === evals/a/case.yaml
        graders:
          - pattern: '(?i)\d tags'
                      ^^^^ error: JavaScript has no `(?i)`
            type: regex
          - {type: regex, pattern: "(?i)b", flags: m}
                                    ^^^^
          - type: tool_used
            input_match: (?i)ship
                         ^^^^^^^^
        === evals/a/graders/body.md (crlf)
        ---
        type: regex
        ---
        (?is)done
        ^^^^^
    """, fixed={
        "evals/a/case.yaml": """  - flags: i\n    pattern: '\\d tags'\n    type: regex\n  - {type: regex, pattern: "b", flags: mi}\n""",
        "evals/a/graders/body.md": "flags: is\r\ntype: regex\r\n---\r\ndone",
    })


def test_an_input_file_is_pointed_to():
    check("missing-eval-file", """
        === skills/ship/SKILL.md
        === skills/ship/evals/files/rows.csv
        === skills/ship/evals/evals.json
        {"evals": [{"files": ["Rows.csv"]}]}
                              ^^^^^^^^^^ write `evals/files/rows.csv`
    """, fixed={"skills/ship/evals/evals.json": '"evals/files/rows.csv"'})


def test_a_chain_file_beside_a_marketplace_is_checked():
    check("unknown-chain-name", """
        === .claude-plugin/marketplace.json
        {"name": "shop", "plugins": [{"name": "tides", "source": "./tides"}]}
        === tides/skills/survey/SKILL.md
        === chains.yaml
        version: 1
        chains: [{id: a, plugin: tides, from: survey, to: plan}]
                                                          ^^^^ `tides` has no skill, command or agent called `plan`
    """)


@pytest.mark.parametrize("name", ["chains", "verdicts", "inventory"])
def test_our_schemas_are_json_schemas(name):
    schema = json.loads((Path(__file__).parents[3] / f"schemas/{name}.schema.json").read_text(encoding="utf-8"))
    assert list(Draft202012Validator(Draft202012Validator.META_SCHEMA).iter_errors(schema)) == []


def test_a_chain_file_in_the_opened_folder_is_checked_once():
    check("unknown-chain-name", """
        === tides/.claude-plugin/plugin.json
        {"name": "tides"}
        === tides/skills/survey/SKILL.md
        === waves/.claude-plugin/plugin.json
        {"name": "waves"}
        === chains.yaml
        version: 1
        chains: [{id: a, plugin: tides, from: survey, to: plan}]
                                                          ^^^^
    """)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "eval-asserts-nothing": [eval_list('{"id": 1, "prompt": "Go"«¦, "checks": ["Tags"]»}')],
    "invalid-eval-list": [eval_list('{"id": 1, "query": "Go", "«expectations¦rubric»": ["Tags"]}')],
    "missing-eval-file": [eval_list('{"id": 1, "prompt": "Go", "files": ["«evals¦src»/a.py"]}')],
    "unknown-eval-skill": ["=== skills/release/SKILL.md\n" + eval_list("", each) for each in ("«release¦Ship»", "«release¦ship-it»")],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


def test_a_case_that_describes_its_output_beside_an_empty_list_is_a_draft():
    case = '{"id": 1, "prompt": "Ship", «¦"expected_output": "A tag", »"assertions": []}'
    assert_loud_only_where_lost("eval-asserts-nothing", f'{SHIP}=== skills/ship/evals/evals.json\n{{"evals": [{case}]}}\n')


def test_a_label_that_extends_a_skills_name_is_a_note():
    files = SHIP + '=== evals/evals.json\n{"skill_name": "«release¦ship-routing»", "evals": []}'
    assert_loud_only_where_lost("unknown-eval-skill", files)


def test_a_near_key_in_a_list_without_prompts_is_another_harnesses():
    cases = '{"skill_name": "ship", "evals": [{"id": 1, «"prompt": "Ship", ¦»"assertion": "tags"}]}'
    assert_loud_only_where_lost("ignored-eval-key", f"{SHIP}=== skills/ship/evals/evals.json\n{cases}\n")


def test_inputs_stand_for_files_unless_they_are_a_mapping():
    case = '{"id": 1, "prompt": "Ship it", "expectations": ["Tags"], "inputs": «["a.txt"]¦{"mode": "dry"}»}'
    assert_loud_only_where_lost("ignored-eval-key", f'{SHIP}=== skills/ship/evals/evals.json\n{{"evals": [{case}]}}')


def test_cases_with_a_list_of_prompts_are_for_another_harness():
    listed = '{"evals": [{"id": 1, «"promt": "Ship it"¦"prompts": [{"input": "Ship it"}]»}]}'
    assert_loud_only_where_lost("invalid-eval-list", f"=== skills/ship/SKILL.md\n=== skills/ship/evals/evals.json\n{listed}\n")


def test_a_remark_may_follow_a_listed_file():
    listed = '{"evals": [{"files": ["evals/«tides¦rows».csv (sorted by port)"]}]}'
    files = f"=== skills/ship/SKILL.md\n=== skills/ship/evals/rows.csv\n=== skills/ship/evals/evals.json\n{listed}"
    assert_loud_only_where_lost("missing-eval-file", files)
