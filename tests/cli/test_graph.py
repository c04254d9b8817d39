import json

import pytest
import yaml

from skillwire.cli.main import main
from tests.fixtures import write


@pytest.fixture
def graph(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, """
        === README.md
        Say "survey the north coast" to start `survey`.

        Then `/demo:plan next spring`, and `/demo:report`.
        === skills/survey/SKILL.md
        Write `.tides/stations-<id>.json`.
        === skills/plan/SKILL.md
        Read `.tides/stations-<id>.json`.
        === skills/report/SKILL.md
    """))

    def run(*arguments, status=0):
        assert main(["graph", *arguments]) == status
        return "".join(capsys.readouterr())

    return run


def test_json(graph):
    found = json.loads(graph("--format", "json"))
    (artifact,), (edge,) = found["artifacts"], found["edges"]
    assert (artifact["status"], artifact["consumers"]) == ("consumed", ["skills/plan/SKILL.md"])
    assert (edge["from"], edge["to"], edge["depth"], edge["line"]) == ("survey", "plan", "prose", 1)


def test_text_and_mermaid(graph):
    assert "written by survey (prose)  skills/survey/SKILL.md:1" in graph()
    assert '[("stations-#60;id#62;.json")]' in graph("--format", "mermaid")


def test_a_pair(graph):
    assert "skills/plan/SKILL.md:1: plan reads" in graph("--from", "survey", "--to", "demo:plan")
    assert "which report does not read" in graph("--from", "survey", "--to", "report")
    assert "did you mean `survey`" in graph("--from", "survy", "--to", "plan", status=2)
    assert "go together" in graph("--from", "survey", status=2)


def test_chains_take_prompts_from_the_readme_and_include_pairs_with_no_edge(graph):
    chains = yaml.safe_load(graph("--format", "chains"))["chains"]
    assert [(each["from"], each["to"], each["prompts"]) for each in chains] == [
        ("survey", "plan", ["survey the north coast", "/demo:plan next spring"]),
        ("plan", "report", ["/demo:plan next spring", "/demo:report"]),
    ]
