"""The observed axis: the runs of a plugin's chains, their ratio and its verdict."""

from collections.abc import Sequence
from typing import Any, Literal

from skillwire.benchmark.transcripts.runs import Run
from skillwire.facts.chain_files import Chain
from skillwire.project.chain_names import named
from skillwire.project.database import Project
from skillwire.project.family import Family
from skillwire.project.handoffs.wiring import wiring
from skillwire.project.model import Plugin
from skillwire.text import paths
from skillwire.text.records import NamedTuple

HandoffVerdict = Literal["PASS", "FAIL", "INCONCLUSIVE", "UNSCORED"]

THRESHOLDS: dict[Family, tuple[int, int]] = {"hook-enforced": (50, 25), "advisory-only": (75, 40)}
"""In per cent: a PASS at the first and above, a FAIL at the second and below."""
THIN_BELOW = 3


class ChainRuns(NamedTuple):
    chain: Chain
    runs: list[Run]


class Tally(NamedTuple):
    worked: int
    scored: int
    ratio: float | None
    verdict: HandoffVerdict
    thin: bool
    contract_unparsed: bool


def tally(family: Family, chains: Sequence[ChainRuns], has_schema: bool) -> Tally:
    """Controls are left out, and so are runs that are N/A or UNSCORED."""
    verdicts = [run.verdict for chain, runs in chains if not chain.control for run in runs]
    worked = verdicts.count("WORKED")
    scored = worked + verdicts.count("FAILED")
    if not scored:
        return Tally(0, 0, None, "UNSCORED", True, False)
    passing, failing = (limit * scored for limit in THRESHOLDS[family])
    verdict: HandoffVerdict = (
        "PASS" if worked * 100 >= passing else "FAIL" if worked * 100 <= failing else "INCONCLUSIVE"
    )
    return Tally(worked, scored, round(worked / scored, 2), verdict, scored < THIN_BELOW, has_schema and not worked)


def handoffs_json(
    project: Project, plugin: Plugin, chains: Sequence[ChainRuns], figures: Tally, cwd: str
) -> dict[str, Any]:
    ran = any(runs for _, runs in chains)
    reason = "no run was WORKED or FAILED" if ran else "no transcript holds a run of this plugin"
    return {
        **figures._asdict(),
        "reason": None if figures.scored else reason,
        "chains": [
            {
                "id": chain.id,
                "from": chain.producer,
                "to": chain.consumer,
                "control": chain.control,
                "wiring": _wiring(project, plugin, chain),
                "runs": [run._replace(transcript=paths.relative(run.transcript, cwd))._asdict() for run in runs],
            }
            for chain, runs in chains
        ],
    }


def _wiring(project: Project, plugin: Plugin, chain: Chain) -> str:
    producers, consumers = named(project, plugin, chain.producer), named(project, plugin, chain.consumer)
    depths = (wiring(project, producer, consumer).depth for producer in producers for consumer in consumers)
    return next((depth for depth in depths if depth != "none"), "none")
