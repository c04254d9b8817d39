"""The static axis: a plugin's scores on the four dimensions, and its verdict."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from skillwire.benchmark.obstacles import Obstacle, low_median, median, ungated
from skillwire.project.components import component_name, components
from skillwire.project.database import Project, query
from skillwire.project.dimensions.model import DIMENSIONS, Evidence, Scores
from skillwire.project.dimensions.scores import scores
from skillwire.project.family import Family, family
from skillwire.project.handoffs.graph import is_chained
from skillwire.project.model import Component, Plugin
from skillwire.text import paths
from skillwire.text.records import NamedTuple
from skillwire.text.wording import brief

Verdict = Literal["PASS", "FAIL", "UNSCORED"]

PASSING_MEDIAN: dict[Family, int] = {"hook-enforced": 3, "advisory-only": 2}
_QUOTE_LENGTH = 240


class Member(NamedTuple):
    component: Component
    chained: bool
    counted: bool
    """Whether the plugin's figures include it."""


class Figures(NamedTuple):
    n: int
    min: int | None
    median: float | None
    max: int | None
    verdict: Verdict


class Structure(NamedTuple):
    family: Family
    files: tuple[Member, ...]
    figures: Figures
    hooks_only: Figures
    reason: str | None
    """Why it is UNSCORED."""


def figures(kind: Family, counted: Sequence[Scores]) -> Figures:
    totals = sorted(each.total for each in counted)
    if not totals:
        return Figures(0, None, None, None, "UNSCORED")
    middle = median(totals)
    gated = kind == "advisory-only" or all(each.exit_routes for each in counted)
    verdict: Verdict = "PASS" if middle >= PASSING_MEDIAN[kind] and gated else "FAIL"
    return Figures(len(totals), totals[0], middle, totals[-1], verdict)


@query
def structure(project: Project, plugin: Plugin, all_files: bool) -> Structure:
    """The figures cover the chained files; or every file, with `all_files` or when none is chained."""
    members = components(project, plugin)
    chained = {each: is_chained(project, each) for each in members if project.source(each.path)}
    counts_all = all_files or not any(chained.values())
    files = tuple(Member(each, is_linked, counts_all or is_linked) for each, is_linked in chained.items())
    unread = [paths.relative(each.path, plugin.root) for each in members if each not in chained]
    reason = f"could not read {', '.join(unread)}" if unread else None if files else "it has no skill, command or agent"
    counted = [] if reason else [scores(project, file.component) for file in files if file.counted]
    kind = family(project, plugin)
    return Structure(kind, files, figures(kind, counted), figures(kind, [each.hooks_only for each in counted]), reason)


def structure_json(
    project: Project, plugin: Plugin, cwd: str, *, all_files: bool = False, reference: bool = False
) -> dict[str, Any]:
    """The `structure` part of a benchmark. A reference gets figures and no verdict, unless it is UNSCORED."""
    found = structure(project, plugin, all_files)

    def verdict(of: Figures) -> Verdict | None:
        return None if reference and of.verdict != "UNSCORED" else of.verdict

    return {
        **found.figures._asdict(),
        "verdict": verdict(found.figures),
        "reason": found.reason,
        "hooks_only": {"median": found.hooks_only.median, "verdict": verdict(found.hooks_only)},
        "to_pass": [
            {
                "message": each.message,
                "by_design": each.by_design,
                "files": [paths.relative(component.path, cwd) for component in each.components],
            }
            for each in _obstacles(project, found)
            if not reference
        ],
        "files": [_file_json(project, file, cwd) for file in found.files],
    }


def _obstacles(project: Project, found: Structure) -> Iterator[Obstacle]:
    if found.figures.verdict == "FAIL":
        counted = {file.component: scores(project, file.component) for file in found.files if file.counted}
        yield from low_median(project, counted, PASSING_MEDIAN[found.family])
        if found.family == "hook-enforced":
            yield from ungated(project, counted)


def _file_json(project: Project, file: Member, cwd: str) -> dict[str, Any]:
    found = scores(project, file.component)
    earned = {name: evidence for name in DIMENSIONS if (evidence := found.evidence(name))}
    return {
        "path": paths.relative(file.component.path, cwd),
        "name": component_name(project, file.component),
        "kind": file.component.kind,
        "chained": file.chained,
        "counted": file.counted,
        **{name: int(name in earned) for name in DIMENSIONS},
        "exit_route": list(found.exit_routes),
        "score": found.total,
        "declared_only": [name for name, evidence in earned.items() if evidence.declared],
        "evidence": {name: _evidence_json(project, evidence, cwd) for name, evidence in earned.items()},
    }


def _evidence_json(project: Project, evidence: Evidence, cwd: str) -> dict[str, Any]:
    path, start, _ = evidence.span
    source = project.peek(path)
    line = source.lines.line_of(start) if source else 0
    text = source.lines.text(line).strip() if source else ""
    return {
        "path": paths.relative(path, cwd),
        "line": line + 1,
        "reason": evidence.reason,
        "text": brief(text, _QUOTE_LENGTH),
    }
