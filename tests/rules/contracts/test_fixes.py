import subprocess
import sys

import pytest

from skillwire.facts.contracts import contract
from skillwire.rules.contracts._edits import contract_edits
from skillwire.rules.contracts._fixes import draft_contract_fixes, gate_fixes, next_fixes, schema_fixes
from skillwire.text.edits import apply_edits
from skillwire.text.source import Source
from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT, component, diagnose, memory_tree

CHAIN = """
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "n1", "depth": 3, "risk": "low | high"}]}
    ```

    Then invoke the `demo:plan` skill.
    === skills/plan/SKILL.md
    Read `.tides/stations.json` and sort the stations by `risk`.
    === skills/wipe/SKILL.md
    ---
    disable-model-invocation: true
    ---
    === agents/gauge.md
    ---
    name: gauge
    description: Reads the gauge
    tools: Read, Write
    ---
    Write `.tides/gauge.json` with the fields `height` and `trend`.
"""


def offered(builder, name, tree):
    project, _ = open_project(tree, [ROOT])
    return builder(project, component(project, name))


def applied(builder, name, tree):
    """The contract after the first fix, which must bring no error or warning."""
    before = {each.rule for each in diagnose(tree)}
    tree.apply(offered(builder, name, tree)[0].changes)
    assert [each for each in diagnose(tree) if each.severity in ("error", "warning") and each.rule not in before] == []
    return contract(tree.read(f"{ROOT}/skills/{name}/SKILL.md")).root.plain()


def test_draft_says_what_the_prose_does():
    tree = memory_tree(CHAIN)
    assert applied(draft_contract_fixes, "survey", tree) == {
        "produces": [{"path": ".tides/stations.json", "for": ["plan"]}], "next": ["demo:plan"],
    }
    assert applied(draft_contract_fixes, "plan", tree) == {
        "consumes": [{"path": ".tides/stations.json", "from": "survey", "fields": ["stations.risk"]}],
    }


def test_next_offers_each_sibling_that_the_model_may_start():
    tree = memory_tree(CHAIN)
    titles = [fix.title for fix in offered(next_fixes, "plan", tree)]
    assert titles == ["Hand on to `demo:survey`", "Hand on to `demo:gauge`", "Declare that the chain ends here"]
    assert applied(next_fixes, "plan", tree) == {"next": ["demo:survey"]}


def test_schema_is_inferred_from_the_example():
    station = applied(schema_fixes, "survey", memory_tree(CHAIN))["produces"][0]["schema"]["properties"]["stations"]["items"]
    assert station["required"] == ["id", "depth", "risk"]
    assert station["properties"] == {"id": {"type": "string"}, "depth": {"type": "number"}, "risk": {"enum": ["low", "high"]}}


def test_schema_is_inferred_from_a_file_that_a_run_left():
    tree = memory_tree('=== skills/a/SKILL.md\nWrite `out/a.json`.\n=== out/a.json\n{"n": 1}')
    assert applied(schema_fixes, "a", tree)["produces"][0]["schema"]["properties"] == {"n": {"type": "number"}}


@pytest.mark.parametrize(("data", "status"), [
    ('{"stations": [{"id": "s", "depth": 1.5, "risk": "high"}]}', 0),
    ('{"stations": [{"id": "s", "depth": 1.5, "risk": "High"}]}', 1),
    ('{"stations": [{"id": "s", "depth": true, "risk": "high"}]}', 1),
    ('{"stations": [{"id": "s"}]}', 1),
    ("", 1),
    (None, 2),
])
def test_the_scaffolded_gate_really_validates(tmp_path, data, status):
    tree = memory_tree(CHAIN)
    gate = applied(gate_fixes, "survey", tree)["gate"]
    assert gate["run"] == 'python3 "${CLAUDE_SKILL_DIR}/scripts/check_stations.py" .tides/stations.json'
    (tmp_path / "check.py").write_text(tree.read(f"{ROOT}/skills/survey/scripts/check_stations.py").text)
    if data is not None:
        (tmp_path / "a.json").write_text(data)
    result = subprocess.run([sys.executable, "-S", "check.py", "a.json"], cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, "Traceback" in result.stderr) == (status, False)


def test_nothing_is_offered_without_substance_or_a_shell():
    tree = memory_tree(CHAIN)
    assert [offered(builder, "wipe", tree) for builder in (draft_contract_fixes, schema_fixes, gate_fixes)] == [()] * 3
    assert offered(gate_fixes, "gauge", tree) == ()


@pytest.mark.parametrize("block", [
    "produces:\n  - path: a.json  # kept\n    for: x\n",
    "produces:\n- {path: a.json, for: [x]}  # kept\nnext:\n",
    "{produces: [{path: a.json, for: x}]}  # kept\n",
    "  produces:\n    - path: a.json\n      for:\n        - x  # kept\n  next: []\n",
])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_additions_merge_into_any_layout(block, newline):
    source = Source("/a.md", f"```yaml handoff\n{block}```\n".replace("\n", newline))
    wanted = {"produces": [{"path": "a.json", "for": ["x", "y"], "schema": {"type": "object"}}, {"path": "${X}/b.json"}], "next": ["p:z"]}
    text = apply_edits(source.text, contract_edits(source, wanted), newline)
    assert contract(Source("/a.md", text)).root.plain() == wanted
    assert "# kept" in text
