"""The Claude Code plugin, run as Claude Code runs it: its registered command, with the event on standard input."""

import json
import subprocess
import sys

import pytest

from tests.programs import REPOSITORY

ROOT = REPOSITORY / "editors/claude-code"


@pytest.fixture
def written(tmp_path):
    (handler,) = json.loads((ROOT / "hooks/hooks.json").read_text())["hooks"]["PostToolUse"][0]["hooks"]
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").symlink_to(sys.executable)

    def run(file, environment, session="one"):
        event = {"session_id": session, "cwd": str(tmp_path.resolve()), "tool_input": {"file_path": str(file)}}
        environment = environment | {
            "CLAUDE_PLUGIN_ROOT": str(ROOT),
            "CLAUDE_PLUGIN_DATA": str(tmp_path / "data"),
            "PATH": f"{tmp_path / 'bin'}:{environment['PATH']}",
        }
        done = subprocess.run(handler["command"], shell=True, input=json.dumps(event), env=environment, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout) if done.stdout else None

    return run


def test_the_model_hears_of_the_error_in_what_it_wrote(written, plugin, with_skillwire):
    output = written(plugin / "skills/audit/SKILL.md", with_skillwire)["hookSpecificOutput"]
    _, finding = output["additionalContext"].splitlines()
    assert output["hookEventName"] == "PostToolUse"
    assert finding.startswith("upgrades/skills/audit/SKILL.md:6:16: error: `[package] [--major]`")


def test_a_script_that_a_project_registers_is_checked(written, plugin, with_skillwire, tmp_path):
    hooks = (plugin / "hooks/hooks.json").read_text().replace("CLAUDE_PLUGIN_ROOT}/hooks", "CLAUDE_PROJECT_DIR}")
    (tmp_path / ".claude").mkdir()
    (tmp_path / ".claude/settings.json").write_text(hooks)
    script = (plugin / "hooks/guard.py").rename(tmp_path / "guard.py")
    assert "[missing-hook-event-name]" in written(script, with_skillwire)["hookSpecificOutput"]["additionalContext"]


def test_notes_are_held_back(written, plugin, with_skillwire):
    assert written(plugin / "skills/apply/SKILL.md", with_skillwire) is None


def test_a_flood_is_cut_short(written, plugin, with_skillwire):
    with (file := plugin / "skills/apply/SKILL.md").open("a") as skill:
        skill.writelines(f"\nRead [part {number}](references/part-{number}.md).\n" for number in range(25))
    lines = written(file, with_skillwire)["hookSpecificOutput"]["additionalContext"].splitlines()
    assert (len(lines), lines[-1]) == (22, "and 5 more")


def test_a_missing_program_is_named_once_in_a_session(written, plugin, without_skillwire):
    file = plugin / "skills/audit/SKILL.md"
    assert "`skillwire` is not on PATH" in written(file, without_skillwire)["systemMessage"]
    assert written(file, without_skillwire) is None
    assert written(file, without_skillwire, session="two")


def test_ordinary_code_is_left_alone(written, without_skillwire, tmp_path):
    (tmp_path / "main.py").write_text("print(1)\n")
    assert written(tmp_path / "main.py", without_skillwire) is None


def test_a_bad_configuration_goes_to_the_user(written, plugin, with_skillwire):
    (plugin / "skillwire.toml").write_text("ignore = [")
    assert "skillwire.toml" in written(plugin / "skills/audit/SKILL.md", with_skillwire)["systemMessage"]


def test_the_plugin_and_its_marketplace_pass_the_audit():
    command = [sys.executable, "-m", "skillwire", "audit", "--format", "json", ROOT, REPOSITORY / ".claude-plugin"]
    audit = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (audit["files"], audit["findings"]) == (4, [])
