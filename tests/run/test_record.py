import io
import json
import sys
from pathlib import Path

import pytest

from tests.benchmark.sessions import PLUGIN, benchmark, command
from tests.fixtures import write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for claude is a shell script")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write(tmp_path / "plugin", PLUGIN)
    write(tmp_path, f"""
        === chains.yaml
        version: 1
        chains:
          - {{id: T-1, plugin: demo, from: survey, to: plan, fixture: coast, prompts: [survey it, plan it]}}
        === coast/map.txt
        === claude (executable)
        #!/bin/sh
        exec "{sys.executable}" "{Path(__file__).with_name("fake_claude.py")}" "$@"
    """, bare=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FAKE_LOG", str(tmp_path / "log"))


def record(*options):
    return command("record", "plugin", "--chains", "chains.yaml", "--output", "runs", "--claude", "./claude", *options)


def launches():
    return [json.loads(line) for line in Path("log").read_text().splitlines()] if Path("log").exists() else []


def verdicts():
    chain = benchmark("plugin", "--chains", "chains.yaml", "--transcripts", "runs")["plugins"][0]["handoffs"]["chains"][0]
    return [run["verdict"] for run in chain["runs"]]


def test_each_run_is_one_conversation_in_a_fresh_copy_of_the_fixture():
    status, said = record("--yes", "--repeats", "2")
    assert (status, verdicts()) == (0, ["WORKED", "WORKED"])
    assert "makes 2 runs" in said
    assert "[2/2] T-1" in said
    assert [launch["files"] for launch in launches()] == [["map.txt"], ["map.txt"]]
    assert [file.name for file in Path("coast").iterdir()] == ["map.txt"]


@pytest.mark.parametrize(("answer", "status", "runs"), [("y\n", 0, 1), ("n\n", 2, 0), ("", 2, 0)])
def test_it_asks_before_spending(monkeypatch, answer, status, runs):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    assert (record()[0], len(launches())) == (status, runs)


def test_permissions_are_bypassed_only_when_asked():
    record("--yes", "--max-turns", "7")
    record("--yes", "--repeats", "2", "--dangerously-skip-permissions")
    first, second = (" ".join(launch["argv"]) for launch in launches())
    assert "--max-turns 7 --permission-mode acceptEdits" in first
    assert "--permission-mode bypassPermissions" in second


@pytest.mark.parametrize(("trouble", "message", "runs"), [
    ("rate", "the rate limit was reached", 1),
    ("plugin", "another plugin leaked into the run: intruder", 1),
    ("skill", "--expect-skills my-own", 1),
    ("crash", "Not logged in", 1),
    ("turns", "the turn limit was reached", 2),
    ("hang", "the time limit was reached", 2),
])
def test_trouble_is_unscored_and_the_same_command_resumes(monkeypatch, trouble, message, runs):
    monkeypatch.setenv("FAKE_TROUBLE", trouble)
    status, said = record("--yes", "--repeats", "2", "--timeout", "1" if trouble == "hang" else "60")
    assert (status, verdicts()) == (1, ["UNSCORED"] * runs)
    assert message in said
    monkeypatch.delenv("FAKE_TROUBLE")
    assert (record("--yes", "--repeats", "2")[0], verdicts()) == (0, ["WORKED", "WORKED"])


def test_finished_runs_are_not_made_again_nor_mixed_with_another_chain(capsys):
    record("--yes")
    assert (record()[0], len(launches())) == (0, 1)
    Path("chains.yaml").write_text(Path("chains.yaml").read_text().replace("plan it", "plan more"))
    assert record("--yes")[0] == 2
    assert "has changed since it was recorded" in capsys.readouterr().err


def test_an_interrupted_run_is_not_scored_and_is_made_again(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr("skillwire.run.record.objection", interrupt)
        assert (record("--yes")[0], verdicts()) == (130, [])
    assert (record("--yes")[0], verdicts()) == (0, ["WORKED"])
    assert [file.name for file in Path("runs/T-1").iterdir()] == ["run-1.jsonl"]


def test_a_missing_claude_is_a_clear_message(capsys):
    assert record("--yes", "--claude", "./absent")[0] == 2
    assert "was not found, so nothing was run and the chains stay UNSCORED" in capsys.readouterr().err
