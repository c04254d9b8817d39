"""Whether the judges behind some verdicts can be trusted."""

from collections.abc import Sequence
from typing import Any

from skillwire.benchmark.evals.model import Verdict

MAX_CHANGE_PERCENT = 5
MIN_AGREEMENT_PERCENT = 90


def judge_checks(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """Stability, agreement and known-wrong answers. Each is None where the verdicts hold nothing to measure it by."""
    by_judge: dict[object, dict[str, list[str]]] = {}
    for each in verdicts:
        if not each.is_exact and each.outcome != "ERROR":
            judged = each.case, each.assertion, each.run, each.arm, each.known_wrong
            by_judge.setdefault(judged, {}).setdefault(each.grader, []).append(each.outcome)
    repeats = [len(set(said)) > 1 for judges in by_judge.values() for said in judges.values() if len(said) > 1]
    seconds = [len({said[0] for said in judges.values()}) == 1 for judges in by_judge.values() if len(judges) > 1]
    stable = sum(repeats) * 100 <= MAX_CHANGE_PERCENT * len(repeats)
    agreeing = sum(seconds) * 100 >= MIN_AGREEMENT_PERCENT * len(seconds)
    return {
        "stability": _check("changed", repeats, stable),
        "agreement": _check("agreed", seconds, agreeing),
        "known_wrong": _wrong_answers(verdicts),
    }


def _check(name: str, trials: list[bool], passes: bool) -> dict[str, Any] | None:
    if not trials:
        return None
    count = sum(trials)
    return {
        name: count,
        "total": len(trials),
        "share": round(count / len(trials), 4),
        "verdict": "PASS" if passes else "FAIL",
    }


def _wrong_answers(verdicts: Sequence[Verdict]) -> dict[str, Any] | None:
    """A wrong answer is caught if the verdict that counts fails at least one of its assertions."""
    answers: dict[tuple[str, tuple[str, str]], dict[str, str]] = {}
    for each in verdicts:
        if each.known_wrong and each.outcome != "ERROR":
            answers.setdefault((each.case, each.run), {}).setdefault(each.assertion, each.outcome)
    caught = {answer: "FAIL" in outcomes.values() for answer, outcomes in answers.items()}
    check = _check("failed", list(caught.values()), all(caught.values()))
    missed = [{"case": case, "run": run[1]} for (case, run), failed in caught.items() if not failed]
    return check and {**check, "missed": missed}
