"""The figures for each skill. Nothing is pooled across skills."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from skillwire.benchmark.evals.judges import judge_checks
from skillwire.benchmark.evals.model import Arm, Verdict

_Runs = dict[tuple[str, str], list[Verdict]]


def evals_json(verdicts: Iterable[Verdict]) -> list[dict[str, Any]]:
    groups: dict[tuple[str, str], list[Verdict]] = {}
    for verdict in verdicts:
        groups.setdefault((verdict.plugin or "", verdict.skill or ""), []).append(verdict)
    return [_skill_json(groups[key]) for key in sorted(groups)]


def _skill_json(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    lost = [each for each in verdicts if each.outcome == "ERROR"]
    lost_runs = {(each.case, each.arm, each.run) for each in lost if not each.assertion}
    first: dict[object, Verdict] = {}
    for each in verdicts:
        if each.outcome != "ERROR" and not each.known_wrong and (each.case, each.arm, each.run) not in lost_runs:
            first.setdefault((each.case, each.assertion, each.run, each.arm), each)
    cases, baseline = _cases(first.values(), "with"), _cases(first.values(), "without")
    scored = [each for runs in cases.values() for run in runs.values() for each in run]
    compared = [case for case in cases if case in baseline]
    failures = _failures(scored)
    return {
        "plugin": verdicts[0].plugin,
        "skill": verdicts[0].skill,
        "cases": len(cases),
        "cases_passed": sum(map(_always_passes, cases.values())),
        "assertions": len(scored),
        "assertions_passed": sum(each.outcome == "PASS" for each in scored),
        "not_applicable": sum(each.outcome == "N/A" and each.arm == "with" for each in first.values()),
        "score_with": _mean(map(_score, cases.values())),
        "score_without": _mean(map(_score, baseline.values())),
        "delta": _mean(_score(cases[case]) - _score(baseline[case]) for case in compared),
        "consistent_failures": [each for each in failures if each["failed"] == each["runs"]],
        "flaky_failures": [each for each in failures if each["failed"] < each["runs"]],
        "pass_without_plugin": [
            case for case in compared if _always_passes(cases[case]) and _always_passes(baseline[case])
        ],
        "exact_verdicts": sum(each.is_exact for each in scored),
        "judge_verdicts": sum(not each.is_exact for each in scored),
        "lost": [
            {
                "case": each.case,
                "arm": each.arm,
                "run": each.run[1],
                "assertion": each.assertion or None,
                "reason": each.note,
            }
            for each in lost
        ],
        **judge_checks(verdicts),
    }


def _cases(verdicts: Iterable[Verdict], arm: Arm) -> dict[str, _Runs]:
    cases: dict[str, _Runs] = {}
    for each in verdicts:
        if each.arm == arm and each.outcome != "N/A":
            cases.setdefault(each.case, {}).setdefault(each.run, []).append(each)
    return cases


def _always_passes(runs: _Runs) -> bool:
    return all(each.outcome == "PASS" for run in runs.values() for each in run)


def _score(runs: _Runs) -> float:
    """The mean over a case's runs of the share of their weight that passed."""
    return fmean(
        fmean([each.outcome == "PASS" for each in run], [each.weight for each in run]) for run in runs.values()
    )


def _mean(scores: Iterable[float]) -> float | None:
    found = list(scores)
    return round(fmean(found), 4) if found else None


def _failures(scored: Iterable[Verdict]) -> list[dict[str, Any]]:
    by_assertion: dict[tuple[str, str], list[Verdict]] = {}
    for each in scored:
        by_assertion.setdefault((each.case, each.assertion), []).append(each)
    return [
        {"case": case, "assertion": assertion, "failed": len(failed), "runs": len(runs), "evidence": failed[0].note}
        for (case, assertion), runs in by_assertion.items()
        if (failed := [each for each in runs if each.outcome == "FAIL"])
    ]
