"""Transcripts and eval results whose values have the wrong types are bad input, never a crash."""

import json
import random
from pathlib import Path

import pytest

from tests.benchmark.sessions import PLUGIN, SURVEY, command, surveyed
from tests.fixtures import write

JUNK = [None, True, 0, -1.5, "", "/", "\ud800", "a\0b: {[", [], [None], {}, {"type": "text"}]


def mangled(value, chance):
    if chance.random() < 0.03:
        return chance.choice(JUNK)
    if isinstance(value, dict):
        return {key: mangled(each, chance) for key, each in value.items()}
    return [mangled(each, chance) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("style", ["text", "markdown", "html"])
def test_mangled_input_is_still_reported_on(tmp_path, style):
    session = surveyed().slash("demo:survey").write("a.yaml", "a: [b").bash("cd; cat <<E >\nE", SURVEY).agent("diver", final=SURVEY)
    session.ask("Edit", file_path="a.json", old_string="a", new_string="b").answer().skill("plan", "ks-2041").read("a.json")
    result = json.loads((Path(__file__).parent / "recorded/eval-result.json").read_text(encoding="utf-8"))
    chance, runs = random.Random(style), tmp_path / "runs"
    runs.mkdir()
    for number in range(150):
        rows = (mangled(json.loads(line), chance) for line in session.text().splitlines())
        (runs / f"{number}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        (runs / f"{number}.json").write_text(json.dumps({**result, "cases": mangled(result["cases"], chance)}))
    options = ("--transcripts", runs, "--evals", runs, "--format", style, "--output", tmp_path / "report")
    assert command("benchmark", write(tmp_path / "plugin", PLUGIN), *options)[0] == 0
    assert "ks-2041" in (tmp_path / "report").read_text(encoding="utf-8")
