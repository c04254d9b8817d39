"""The formats of `claude plugin eval`, of skill-creator, and our own JSONL of verdicts."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from skillwire.benchmark.evals.model import Arm, Outcome, Verdict
from skillwire.benchmark.inputs import mapping, mappings, require_version, string
from skillwire.benchmark.transcripts.tokens import has_token
from skillwire.text.wording import brief

_ARMS: dict[str, Arm] = {"with": "with", "without": "without"}
CONFIGURATIONS: dict[str, Arm] = {
    "with_skill": "with",
    "new_skill": "with",
    "without_skill": "without",
    "old_skill": "without",
}
_OUTCOMES: dict[str, Outcome] = {"PASS": "PASS", "FAIL": "FAIL", "N/A": "N/A", "NA": "N/A", "ERROR": "ERROR"}
_REQUIRED = ("skill", "case", "assertion", "run", "grader")


def _outcome(passed: object) -> Outcome:
    return "PASS" if passed is True else "FAIL" if passed is False else "N/A"


def plugin_eval(path: str, data: dict[str, Any], skills_of: Callable[[str], Collection[str]]) -> Iterator[Verdict]:
    """A result of `claude plugin eval --json`."""
    require_version(path, data.get("schemaVersion"))
    plugin = next((string(each.get("name")) for each in mappings(mapping(data.get("suite")).get("plugins"))), "")
    for case in mappings(data.get("cases")):
        graders = {string(grader.get("name")): grader for grader in mappings(case.get("graders"))}
        skill = _skill_under_test(case, skills_of(plugin))
        for name, arm in _ARMS.items():
            for number, run in enumerate(mappings(mapping(case.get("arms")).get(name)), 1):
                base = Verdict(
                    plugin or None, skill, string(case.get("name")), "", (path, str(number)), "", "ERROR", arm
                )
                yield from _plugin_eval_run(base, run, graders)


def _plugin_eval_run(base: Verdict, run: dict[str, Any], graders: dict[str, dict[str, Any]]) -> Iterator[Verdict]:
    error, results = string(run.get("error")), mappings(run.get("graders"))
    if not results or (error and "maximum number of turns" not in error):  # running out of turns is the skill's doing
        yield base._replace(note=brief(error) or "it was not graded")
        return
    if run.get("skippedPaidGraders"):
        yield base._replace(note="the cost ceiling stopped its judges")
        return
    for result in results:
        name, weight, note = string(result.get("name")), result.get("weight"), string(result.get("explanation"))
        outcome = "N/A" if result.get("scored") is False else _outcome(result.get("passed"))
        yield base._replace(
            assertion=name,
            grader=string(graders.get(name, {}).get("type")) or "llm",
            outcome="ERROR" if note.startswith("grader threw") else outcome,
            weight=weight if isinstance(weight, int | float) and 0 < weight < 1e9 else 1,
            note=brief(note),
        )


def _skill_under_test(case: dict[str, Any], skills: Collection[str]) -> str | None:
    """The one skill that the case's folder names, or else that it expects to be called."""
    configs = (mapping(grader.get("config")) for grader in mappings(case.get("graders")))
    expected = [
        string(each.get("input_match")) for each in configs if each.get("tool") == "Skill" and each.get("max") != 0
    ]
    for text in (string(case.get("dir")), " ".join(expected)):
        if len(found := [skill for skill in skills if has_token(text, skill)]) == 1:
            return found[0]
    return None


def graded_expectations(data: dict[str, Any]) -> list[dict[str, Any]] | None:
    """None if this is not a grading."""
    key = next((key for key in ("expectations", "assertion_results", "assertions") if key in data), None)
    return mappings(data[key]) if key else None


def grading(skill: str | None, case: str, arm: Arm, run: tuple[str, str], data: dict[str, Any]) -> Iterator[Verdict]:
    """One run as skill-creator's grader wrote it down."""
    base, expectations = Verdict(None, skill, case, "", run, "judge", "ERROR", arm), graded_expectations(data)
    if not expectations:
        yield base._replace(note="it was not graded")
    for each in expectations or ():
        text, evidence = string(each.get("text")) or string(each.get("name")), brief(string(each.get("evidence")))
        yield base._replace(assertion=text, outcome=_outcome(each.get("passed")), note=evidence)


def creator_benchmark(path: str, data: dict[str, Any]) -> Iterator[Verdict]:
    """skill-creator's `benchmark.json`, which gathers the gradings of one iteration."""
    skill = string(mapping(data.get("metadata")).get("skill_name")) or None
    for run in mappings(data.get("runs")):
        case = string(run.get("eval_name")) or f"eval-{run.get('eval_id')}"
        arm = CONFIGURATIONS.get(string(run.get("configuration")), "with")
        yield from grading(skill, case, arm, (path, str(run.get("run_number", 1))), run)


def verdict_row(path: str, row: dict[str, Any]) -> Verdict | None:
    """One line of the JSONL format; None for a line that only states the version. Raises ValueError."""
    require_version(path, row.get("version", 1))
    if row.keys() == {"version"}:
        return None
    written = row.get("verdict")
    outcome = _outcome(written) if isinstance(written, bool) else _OUTCOMES.get(string(written).upper())
    if outcome is None:
        raise ValueError("`verdict` must be PASS, FAIL, N/A or ERROR")
    required = ("skill", "case", "run") if outcome == "ERROR" else _REQUIRED
    if missing := [key for key in required if type(row.get(key)) not in (str, int)]:
        raise ValueError(f"`{missing[0]}` must be a string or a whole number")
    arm = _ARMS.get(string(row.get("arm", "with")))
    if arm is None:
        raise ValueError("`arm` must be `with` or `without`")
    skill, case, assertion, run, grader = (str(row.get(key) or "") if row.get(key) != 0 else "0" for key in _REQUIRED)
    plugin, note = string(row.get("plugin")) or None, brief(string(row.get("note")))
    return Verdict(
        plugin, skill, case, assertion, (path, run), grader, outcome, arm, 1, row.get("known_wrong") is True, note
    )
