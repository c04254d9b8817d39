"""The benchmark of an open project: the one call behind the command and the editor."""

from collections.abc import Sequence
from typing import Any

from skillwire.benchmark.evals.summary import evals_json
from skillwire.benchmark.handoffs import ChainRuns, handoffs_json, tally
from skillwire.benchmark.inputs import FORMAT_VERSION, InputProblem
from skillwire.benchmark.structure import structure, structure_json
from skillwire.project.components import components
from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.report.graph import graph_json
from skillwire.report.guarantees import guarantees_json
from skillwire.report.html import benchmark_html
from skillwire.text import paths
from skillwire.text.limits import LimitError
from skillwire.text.records import NamedTuple
from skillwire.workspace.chain_runs import found_runs, listed_runs
from skillwire.workspace.disk import DiskTree
from skillwire.workspace.eval_results import read_verdicts
from skillwire.workspace.loading import open_project


class Inputs(NamedTuple):
    """Paths are in the core's form."""

    references: Sequence[str] = ()
    chains: str | None = None
    transcripts: Sequence[str] = ()
    evals: Sequence[str] = ()
    all_files: bool = False
    unreadable: Sequence[tuple[str, str]] = ()
    """Folders that could not be searched for plugins, each with the cause."""


STRUCTURE_ONLY = Inputs()


def run_benchmark(
    project: Project, plugins: Sequence[Plugin], cwd: str, inputs: Inputs = STRUCTURE_ONLY
) -> dict[str, Any]:
    """The benchmark as JSON. Raises InputError for an input that cannot be used at all."""
    plugins = [plugin for plugin in plugins if plugin.kind != "marketplace"]
    problems = [InputProblem(path, None, reason) for path, reason in inputs.unreadable]
    if inputs.chains:
        observed = listed_runs(project, plugins, inputs.chains, inputs.transcripts, cwd, problems)
    else:
        observed = found_runs(project, plugins, inputs.transcripts, problems)
    rows = [
        _plugin_json(project, plugin, observed.get(plugin, ()), cwd, inputs.all_files, reference=False)
        for plugin in _with_components(project, plugins)
        if not any(paths.is_within(plugin.root, reference) for reference in inputs.references)
    ]
    for path in inputs.references:
        rows += _references(path, cwd, inputs.all_files)
    return {
        "version": FORMAT_VERSION,
        "plugins": rows,
        "evals": evals_json(read_verdicts(project, plugins, inputs.evals, problems)),
        "problems": [each._replace(path=paths.relative(each.path, cwd))._asdict() for each in dict.fromkeys(problems)],
    }


def as_html(project: Project, plugins: Sequence[Plugin], cwd: str, benchmark: dict[str, Any]) -> str:
    """The page for a benchmark of these plugins, with their handoff graph and their guarantees."""
    plugins = [plugin for plugin in plugins if plugin.kind != "marketplace"]
    return benchmark_html(benchmark, graph_json(project, plugins, cwd), guarantees_json(project, plugins, cwd))


def _with_components(project: Project, plugins: Sequence[Plugin]) -> Sequence[Plugin]:
    """A `.claude` folder that holds only settings is not something to score, unless there is nothing else."""
    return [plugin for plugin in plugins if plugin.kind != "project" or components(project, plugin)] or plugins


def _references(path: str, cwd: str, all_files: bool) -> list[dict[str, Any]]:
    project, discovery = open_project(DiskTree(), [path])
    plugins = _with_components(project, [plugin for plugin in discovery.selected if plugin.kind != "marketplace"])
    plugins = [plugin for plugin in plugins if paths.is_within(plugin.root, path)] or plugins
    if plugins:
        return [_plugin_json(project, plugin, (), cwd, all_files, reference=True) for plugin in plugins]
    reason = "it holds no plugin or skill" if project.kind(path) else "no such file or folder"
    plugin = Plugin(path, "plugin", paths.name(path))
    row = _plugin_json(project, plugin, (), cwd, all_files, reference=True)
    return [{**row, "structure": _unscored(next((cause for _, cause in discovery.unreadable), reason))}]


def _plugin_json(
    project: Project, plugin: Plugin, chains: Sequence[ChainRuns], cwd: str, all_files: bool, *, reference: bool
) -> dict[str, Any]:
    try:
        family = structure(project, plugin, all_files).family
        scores = structure_json(project, plugin, cwd, all_files=all_files, reference=reference)
    except LimitError as error:
        family, chains, scores = "advisory-only", (), _unscored(f"{paths.relative(error.path, cwd)}: {error.reason}")
    figures = tally(family, chains, any(file["schema"] for file in scores["files"]))
    handoffs = handoffs_json(project, plugin, chains, figures, cwd)
    return {
        "name": plugin.name,
        "path": paths.relative(plugin.root, cwd),
        "family": "reference" if reference else family,
        "structure": scores,
        "handoffs": {**handoffs, "verdict": None, "reason": None} if reference else handoffs,
    }


def _unscored(reason: str) -> dict[str, Any]:
    return {
        "n": 0,
        **dict.fromkeys(("min", "median", "max")),
        "verdict": "UNSCORED",
        "reason": reason,
        "hooks_only": {"median": None, "verdict": "UNSCORED"},
        "to_pass": [],
        "files": [],
    }
