"""The plugins in `examples/` are what the tutorial says they are."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"


def skillwire(*arguments):
    command = [sys.executable, "-m", "skillwire", *arguments, "--format", "json"]
    return json.loads(subprocess.run(command, cwd=EXAMPLES, capture_output=True, text=True).stdout)


def test_the_broken_plugin_shows_its_five_faults():
    findings = skillwire("audit", "broken", "--no-cache")["findings"]
    assert [(each["path"], each["line"]) for each in findings if each["severity"] in ("error", "warning")] == [
        ("broken/hooks/guard.py", 14),
        ("broken/skills/audit/SKILL.md", 6),
        ("broken/skills/plan/SKILL.md", 8),
        ("broken/skills/plan/SKILL.md", 9),
        ("broken/skills/plan/SKILL.md", 10),
    ]


def test_the_first_three_steps_of_the_tutorial_mend_it(tmp_path):
    plugin = shutil.copytree(EXAMPLES / "broken", tmp_path / "upgrades")
    subprocess.run([sys.executable, "-m", "skillwire", "audit", plugin, "--fix", "--no-cache"], capture_output=True)
    for skill, old, new in (
        ("plan", "`High`", "`high`"),
        ("plan", "`latest_version`", "`latest`"),
        ("apply", "Work out which packages are outdated.", "Read `.upgrades/plan.json`."),
    ):
        file = plugin / "skills" / skill / "SKILL.md"
        file.write_text(file.read_text().replace(old, new))
    findings = skillwire("audit", str(plugin), "--no-cache")["findings"]
    assert {each["severity"] for each in findings} == {"info", "hint"}


def test_the_sound_plugin_draws_no_finding():
    assert skillwire("audit", "sound", "--no-cache")["findings"] == []


def test_the_sound_plugin_passes_the_structure_benchmark():
    (plugin,) = skillwire("benchmark", "sound")["plugins"]
    assert (plugin["family"], plugin["structure"]["verdict"]) == ("hook-enforced", "PASS")


@pytest.mark.parametrize(("outcome", "status"), [("undone", 0), ("Undone", 1)])
def test_the_sound_gate_validates(tmp_path, outcome, status):
    (tmp_path / "result.json").write_text(json.dumps({"upgrades": [{"package": "a", "outcome": outcome}]}))
    command = [sys.executable, EXAMPLES / "sound/scripts/check.py", tmp_path / "result.json"]
    assert subprocess.run(command, capture_output=True).returncode == status


@pytest.mark.parametrize(("name", "denies"), [("broken", False), ("sound", True)])
def test_only_the_sound_guard_denies(name, denies):
    (plugin,) = skillwire("guarantees", name)["plugins"]
    assert plugin["hooks"][0]["deny_contract"] is denies
    tested = subprocess.run([sys.executable, "-m", "skillwire", "test-hooks", EXAMPLES / name], capture_output=True)
    assert tested.returncode == (0 if denies else 1)


def test_files_that_a_run_left_in_the_plugin_folder_are_still_handoffs(tmp_path):
    plugin = shutil.copytree(EXAMPLES / "broken", tmp_path / "upgrades")
    for file in plugin.glob("skills/*/SKILL.md"):
        file.write_text(file.read_text().replace(".upgrades/", "out/"))
    (plugin / "out").mkdir()
    for name in ("audit.json", "plan.json"):
        (plugin / "out" / name).write_text("{}")
    statuses = {each["name"]: each["status"] for each in skillwire("graph", str(plugin))["artifacts"]}
    assert statuses == {"audit.json": "consumed", "plan.json": "unconsumed"}
