import json
from pathlib import Path

import pytest

from tests.benchmark.sessions import PLUGIN, benchmark, command
from tests.fixtures import write

RESULT = Path(__file__).parent / "recorded/eval-result.json"


@pytest.fixture
def plugin(tmp_path):
    return write(tmp_path / "plugin", PLUGIN)


def row(verdict, **given):
    return {"skill": "plan", "case": "c", "assertion": "a", "run": 1, "grader": "judge", "verdict": verdict, **given}


def summed(plugin, *rows):
    (plugin.parent / "verdicts.jsonl").write_text("".join(json.dumps(each) + "\n" for each in rows))
    return benchmark(plugin, "--evals", plugin.parent / "verdicts.jsonl")


def test_a_real_result_with_both_arms(plugin):
    (found,) = benchmark(plugin, "--evals", RESULT)["evals"]
    assert (found["plugin"], found["cases"], found["cases_passed"]) == ("chain", 2, 1)
    assert (found["assertions"], found["assertions_passed"], found["not_applicable"]) == (4, 2, 4)
    assert (found["score_with"], found["score_without"], found["delta"]) == (0.5, 0, 0.5)
    assert (found["exact_verdicts"], found["judge_verdicts"]) == (4, 0)
    assert [(each["case"], each["failed"]) for each in found["consistent_failures"]] == [("LONG", 2)]
    assert {each["case"] for each in found["lost"]} == {"LIMITED"}


def test_skill_creators_latest_iteration(plugin, tmp_path):
    for path, passed in {
        "iteration-2/eval-0/with_skill/run-1": [False, False],
        "iteration-10/eval-0/with_skill/run-1": [True, True],
        "iteration-10/eval-0/with_skill/run-2": [True, False],
        "iteration-10/eval-0/without_skill/run-1": [False, False],
        "iteration-10/easy/with_skill": [True, None],
        "iteration-10/easy/without_skill": [True, None],
    }.items():
        folder = tmp_path / "plan-workspace" / path
        folder.mkdir(parents=True)
        expectations = [{"text": f"check {index}", "passed": each} for index, each in enumerate(passed)]
        (folder / "grading.json").write_text(json.dumps({"expectations": expectations}))
    (found,) = benchmark(plugin, "--evals", tmp_path / "plan-workspace")["evals"]
    assert (found["plugin"], found["skill"], found["cases"], found["cases_passed"]) == ("demo", "plan", 2, 1)
    assert (found["assertions"], found["not_applicable"], found["judge_verdicts"]) == (5, 1, 5)
    assert (found["score_with"], found["score_without"], found["delta"]) == (0.875, 0.5, 0.375)
    assert ([each["assertion"] for each in found["flaky_failures"]], found["consistent_failures"]) == (["check 1"], [])
    assert found["pass_without_plugin"] == ["easy"]


def test_skill_creators_benchmark_file(plugin, tmp_path):
    runs = [{"eval_id": 1, "configuration": "with_skill", "run_number": 1, "expectations": [{"text": "t", "passed": True}]}]
    (tmp_path / "benchmark.json").write_text(json.dumps({"metadata": {"skill_name": "plan"}, "runs": runs}))
    assert benchmark(plugin, "--evals", tmp_path / "benchmark.json")["evals"][0]["cases_passed"] == 1


@pytest.mark.parametrize(("changed", "verdict"), [(1, "PASS"), (2, "FAIL")])
def test_stability_allows_five_per_cent(plugin, changed, verdict):
    again = [row("FAIL" if run < changed else "PASS", run=run) for run in range(20)]
    (found,) = summed(plugin, *(row("PASS", run=run) for run in range(20)), *again)["evals"]
    assert (found["stability"]["verdict"], found["agreement"], found["assertions_passed"]) == (verdict, None, 20)


@pytest.mark.parametrize(("differing", "verdict"), [(1, "PASS"), (2, "FAIL")])
def test_agreement_needs_ninety_per_cent(plugin, differing, verdict):
    second = [row("FAIL" if run < differing else "PASS", run=run, grader="second") for run in range(10)]
    (found,) = summed(plugin, *(row("PASS", run=run) for run in range(10)), *second)["evals"]
    assert (found["agreement"]["verdict"], found["stability"]) == (verdict, None)


def test_every_known_wrong_answer_must_fail_and_none_is_scored(plugin):
    wrong = [row("FAIL", run="x", known_wrong=True), row("PASS", run="x", assertion="b", known_wrong=True)]
    (found,) = summed(plugin, row("PASS", grader="exact"), *wrong, row("PASS", run="y", known_wrong=True))["evals"]
    assert (found["known_wrong"]["verdict"], found["known_wrong"]["missed"]) == ("FAIL", [{"case": "c", "run": "y"}])
    assert (found["assertions"], found["exact_verdicts"]) == (1, 1)


def test_a_lost_run_is_set_apart_and_a_bad_row_is_named(plugin):
    lost = {"skill": "plan", "case": "c", "run": 2, "verdict": "ERROR", "note": "timeout"}
    report = summed(plugin, {"version": 1}, row("PASS"), row("FAIL", run=2), lost, row("maybe"))
    assert (report["evals"][0]["cases_passed"], report["evals"][0]["lost"][0]["reason"]) == (1, "timeout")
    assert [problem["line"] for problem in report["problems"]] == [5]


@pytest.mark.parametrize(("name", "text", "message"), [
    ("v.jsonl", '{"version": 2}', "unknown version 2"),
    ("r.json", '{"schemaVersion": 7, "cases": []}', "unknown version 7"),
    ("r.json", "{", "not valid JSON"),
    ("r.json", "[]", "not a result"),
])
def test_results_that_cannot_be_read_never_look_clean(plugin, tmp_path, capsys, name, text, message):
    (tmp_path / name).write_text(text)
    assert command("benchmark", plugin, "--evals", tmp_path / name, "--format", "json")[0] == 2
    assert message in capsys.readouterr().err
