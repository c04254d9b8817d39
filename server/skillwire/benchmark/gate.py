"""What makes `benchmark --check` fail."""

from collections.abc import Iterator
from typing import Any

JUDGE_CHECKS = ("stability", "agreement", "known_wrong")


def failures(benchmark: dict[str, Any]) -> Iterator[str]:
    """Each FAIL, and each input that could not be scored. An axis that was given no input is neither."""
    for plugin in benchmark["plugins"]:
        name, structure, handoffs = plugin["name"], plugin["structure"], plugin["handoffs"]
        if structure["verdict"] in ("FAIL", "UNSCORED"):
            yield f"{name}: structure is {structure['verdict']}"
        if handoffs["verdict"] == "FAIL":
            yield f"{name}: handoffs are FAIL"
        for chain in handoffs["chains"]:
            if any(run["verdict"] == "UNSCORED" for run in chain["runs"]):
                yield f"{name}: chain {chain['id']} has a run that is UNSCORED"
    for skill in benchmark["evals"]:
        name = skill["skill"] or skill["plugin"] or "evals"
        for check in JUDGE_CHECKS:
            if skill[check] and skill[check]["verdict"] == "FAIL":
                yield f"{name}: the {check.replace('_', '-')} check is FAIL"
        if skill["lost"]:
            yield f"{name}: eval runs were lost"
    for path in dict.fromkeys(problem["path"] for problem in benchmark["problems"]):
        yield f"{path} could not be scored in full"
