"""No command takes unread input for sound, or lets a plugin's text steer a terminal or a CI runner."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from skillwire.cli.main import main

EXAMPLES = Path(__file__).parents[2] / "examples"
COMMANDS = ["audit", "graph", "guarantees", "test-hooks", "benchmark", "inventory"]
FORMATS = ["audit json", "audit sarif", "graph mermaid", "graph chains", "guarantees markdown", "benchmark markdown", "benchmark json"]
STEERING = "::error::\x1b[2J\r\n::error::x ##[error]y \x9b\u202e"
OBEYED = re.compile(r"(?m)[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|^\s*::|##\[")


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(EXAMPLES / "sound", tmp_path / "sound")
    (folder / "hooks/hooks.json").write_text('{"hooks": {}}')
    return folder


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("path", "text", "cause"), [
    ("skills/plan/SKILL.md", "\0", "binary"),
    ("skills/plan/SKILL.md", "---\nhooks: " + "[" * 300 + "\n---\n", "limit of 100"),
    ("hooks/hooks.json", "\0", "binary"),
    (".claude-plugin/plugin.json", "\0", "binary"),
], ids=["skill", "nested", "hooks", "manifest"])
def test_an_unread_file_is_named(plugin, capsys, command, path, text, cause):
    (plugin / path).write_text(text)
    assert main([command, "sound"]) == 2
    assert re.search(f"sound/{path}.*{cause}", "".join(capsys.readouterr()))


@pytest.mark.parametrize("command", [*COMMANDS, "record --chains chains.yaml --output runs"])
def test_a_missing_path_is_bad_usage(plugin, capsys, command):
    assert main([*command.split(), "gone"]) == 2
    assert capsys.readouterr().err == "skillwire: gone: no such file or folder\n"


@pytest.mark.parametrize("command", [*COMMANDS, *FORMATS])
def test_a_plugin_cannot_steer_the_output(plugin, capsys, command):
    hook = {"type": "command", "command": "printf '\\033[2J\\n::error::x\\n' >&2; exit 2 # \x1b"}
    (plugin / ".claude-plugin/plugin.json").write_text(json.dumps({"name": STEERING}))
    (plugin / "hooks/hooks.json").write_text(json.dumps({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [hook]}], STEERING: []}}))
    (plugin / "skills" / STEERING).mkdir()
    header = f"---\nname: {json.dumps(STEERING)}\nmodel: {json.dumps(STEERING)}\n---\n"
    (plugin / "skills" / STEERING / "SKILL.md").write_text(f"{header}NEVER edit \x1b[2J ##[error]y. Write `audit.json`. Run /plan.\n", "utf-8")
    name, *form = command.split()
    assert main([name, "sound", *(["--format", *form] if form else [])]) in (0, 1)
    output = "".join(capsys.readouterr())
    assert "error" in output
    assert not OBEYED.search(output)


def test_a_runner_is_told_not_to_obey_a_diff(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "broken", tmp_path / STEERING)
    assert main(["audit", "--diff"]) == 1
    first, *lines, last = capsys.readouterr().out.splitlines()
    assert last == f"::{first.removeprefix('::stop-commands::')}::"
    assert not OBEYED.search("\n".join(lines))


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(("line", "status", "said"), [
    ('"$@" audit sound >/dev/full', 2, "skillwire: the output could not be written: No space left on device\n"),
    ('"$@" graph sound >/dev/full', 2, "skillwire: the output could not be written: No space left on device\n"),
    ('"$@" audit sound >&- 2>&-', 0, ""),
    ('mkdir gone; cd gone; rmdir ../gone; "$@" audit', 2, "skillwire: the working folder is gone; change to one that exists\n"),
], ids=["full disk", "full disk in another command", "closed streams", "deleted folder"])
def test_a_fault_of_the_surroundings_is_not_called_a_bug(plugin, line, status, said):
    done = subprocess.run(["sh", "-c", line, "sh", sys.executable, "-m", "skillwire"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (status, said)
