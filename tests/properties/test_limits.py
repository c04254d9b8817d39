"""A file past a limit is named with that limit, and every other file is still checked."""

import json

import pytest

from skillwire.text import limits
from skillwire.workspace.loading import open_project
from skillwire.workspace.plugin_audit import audit_plugin
from tests.fixtures import ROOT
from tests.properties.samples import SAMPLES, analyse, faults, tree_of, with_text

SKILL, HOOKS, SCRIPT = "skills/large/SKILL.md", "hooks/hooks.json", "hooks/large.sh"
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))


def registered(*commands):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": each} for each in commands]}]}})


def audit(files):
    project, found = open_project(tree_of(SAMPLES["broken"] | {path: (text, True) for path, text in files.items()}), [ROOT])
    result, _ = audit_plugin(project, found.selected[0])
    assert not result.crashes, result.crashes[0][1]
    return result


def in_other_skills(result):
    return {each[:6] for each in result.findings if "/skills/" in each.path and not each.path.endswith(SKILL)}


CASES = {
    "nested header": (SKILL, f"---\na: {'[' * 200}{']' * 200}\n---\n", limits.MAX_NESTING),
    "header nested past libyaml's own limit": (SKILL, f"---\na: {'[' * 5000}\n---\n", limits.MAX_NESTING),
    "aliases": (SKILL, f"---\n{ALIASES}---\n", limits.MAX_NODES),
    "nested contract": (SKILL, f"```yaml handoff\nnext: {'[' * 200}\n```\n", limits.MAX_NESTING),
    "file names": (SKILL, "Write a.json. " * (limits.MAX_FILE_NAMES + 1), limits.MAX_FILE_NAMES),
    "names": (SKILL, "Run /demo:a now. " * (limits.MAX_REFERENCES + 1), limits.MAX_REFERENCES),
    "links": (SKILL, "[a](b.png) " * (limits.MAX_REFERENCES + 1), limits.MAX_REFERENCES),
    "home paths": (SKILL, "/home/ann/a " * (limits.MAX_REFERENCES + 1), limits.MAX_REFERENCES),
    "header keys": (SKILL, "---\n" + "a: b: [\n" * (limits.MAX_HEADER_KEYS + 1) + "---\n", limits.MAX_HEADER_KEYS),
    "list in a header": (SKILL, f"---\na: [{'b,' * limits.MAX_NODES}]\n---\n", limits.MAX_NODES),
    "nested JSON": (HOOKS, "[" * 100_000, limits.MAX_NESTING),
    "hooks": (HOOKS, registered(*["true"] * (limits.MAX_HOOKS + 1)), limits.MAX_HOOKS),
    "command": (HOOKS, registered("a" * (limits.MAX_COMMAND_LENGTH + 1)), limits.MAX_COMMAND_LENGTH),
    "pipeline in a command": (HOOKS, registered("cat | " * 5000), limits.MAX_PIPELINE),
    "pipeline": (SCRIPT, "cat | " * 5000, limits.MAX_PIPELINE),
    "here-documents": (SCRIPT, "cat <<E " * 20_000, limits.MAX_SHELL_READS),
}


@pytest.mark.parametrize("case", CASES)
def test_the_file_is_refused_and_the_rest_is_checked(case):
    path, text, limit = CASES[case]
    others = {HOOKS: registered(f'bash "${{CLAUDE_PLUGIN_ROOT}}/{SCRIPT}"'), SCRIPT: "", SKILL: ""}
    result = audit(others | {path: text})
    ((skipped, reason),) = result.skipped
    assert skipped == f"{ROOT}/{path}"
    assert f"limit of {limit:,}" in reason
    assert in_other_skills(result) == in_other_skills(audit(others)) != set()


def test_a_flood_of_findings_is_cut_and_named(monkeypatch):
    monkeypatch.setattr("skillwire.rules.engine.MAX_FINDINGS", 5)
    result = audit({SKILL: "---\n" + "name: large\n" * 20 + "---\n"})
    assert result.skipped == ((f"{ROOT}/{SKILL}", "more duplicate-key findings than the limit of 5"),)
    assert sum(each.rule == "duplicate-key" for each in result.findings) == 5


def test_a_matcher_may_name_any_number_of_tools():
    matcher = "|".join(f"Tool{number}" for number in range(400))
    table = {"hooks": {"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": "exit 2"}]}]}}
    assert not audit({HOOKS: json.dumps(table)}).skipped


@pytest.mark.parametrize(("length", "is_judged"), [(10, True), (100_000, False)])
def test_a_huge_schema_is_not_validated(length, is_judged):
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "type": "objekt", "description": "a" * length}
    result = audit({"schemas/large.schema.json": json.dumps(schema)})
    assert (any(each.rule == "invalid-schema" for each in result.findings), result.skipped) == (is_judged, ())


@pytest.mark.parametrize("sample", ["sound", "unconsumed-sidecar-accepted", "unmet-contract-accepted"])
def test_no_other_file_is_blamed_for_what_a_refused_skill_may_do(sample):
    for path in (each for each in SAMPLES[sample] if each.endswith("SKILL.md")):
        assert set(faults(analyse(with_text(sample, path, CASES["nested header"][1])))) <= set(faults(analyse(tree_of(SAMPLES[sample]))))
