"""Reads a chain file, and judges the transcripts that belong to each chain."""

import os
from collections.abc import Sequence

from skillwire.benchmark.handoffs import ChainRuns
from skillwire.benchmark.inputs import InputError, InputProblem
from skillwire.benchmark.transcripts.runs import chain_run, consecutive_runs
from skillwire.benchmark.transcripts.timeline import Timeline
from skillwire.facts.chain_files import Chain, chain_file_faults, chains
from skillwire.project.chain_names import named
from skillwire.project.database import Project
from skillwire.project.host import Unreadable
from skillwire.project.model import Plugin
from skillwire.syntax.yaml_tree import yaml_file
from skillwire.text import paths
from skillwire.workspace.disk import DiskTree
from skillwire.workspace.transcripts import open_transcript, runs_in, transcripts_at

Observed = dict[Plugin, list[ChainRuns]]


def read_chains(project: Project, path: str, cwd: str) -> list[Chain]:
    source, shown = DiskTree().read(path), paths.relative(path, cwd)
    if source is None or isinstance(source, Unreadable):
        raise InputError(f"{shown}: {source.reason if source else 'not a file'}")
    root, problem = yaml_file(source)
    if problem:
        raise InputError(f"{shown}:{source.line_number(problem.span.start)}: not valid YAML: {problem.message}")
    if root is None:
        raise InputError(f"{shown}: the chain file is empty")
    for fault in chain_file_faults(source, project.data("chains.schema")):
        raise InputError(f"{shown}:{source.line_number(fault.span.start)}: {fault.problem}; {fault.remedy}")
    return chains(source)


def chain_plugin(project: Project, plugins: Sequence[Plugin], chain: Chain) -> Plugin | None:
    """The plugin that a chain names. Of several with that name, one that has its steps."""
    same_name = [plugin for plugin in plugins if plugin.name == chain.plugin]
    return max(same_name, key=lambda plugin: bool(named(project, plugin, chain.producer)), default=None)


def listed_runs(
    project: Project,
    plugins: Sequence[Plugin],
    chain_file: str,
    places: Sequence[str],
    cwd: str,
    problems: list[InputProblem],
) -> Observed:
    """Takes a chain's runs from `<place>/<id>/`. A place with no such folder in it is tried for every chain."""
    listed, observed = read_chains(project, chain_file, cwd), Observed()
    ids = {chain.id for chain in listed}
    for chain in listed:
        plugin = chain_plugin(project, plugins, chain)
        if plugin is None:
            if not chain_plugin(project, project.plugins, chain):
                problems.append(InputProblem(chain_file, chain.line, f"no plugin here is called `{chain.plugin}`"))
            continue
        ends = chain.producer, chain.consumer
        for name in ends:
            if not named(project, plugin, name):
                reason = f"`{plugin.name}` has no skill, command or agent called `{name}`"
                problems.append(InputProblem(chain_file, chain.line, reason))
        runs = []
        for path, prompts in dict(each for place in places for each in _files_for(chain, ids, place)).items():
            transcript = open_transcript(path, chain.prompts + prompts)
            timeline = Timeline(transcript)
            problems += timeline.problems
            runs.append(chain_run(project, plugin, transcript, timeline, ends))
        if places and not runs:
            problems.append(InputProblem(chain_file, chain.line, f"chain `{chain.id}` has no transcript"))
        observed.setdefault(plugin, []).append(ChainRuns(chain, runs))
    return observed


def _files_for(chain: Chain, ids: set[str], place: str) -> list[tuple[str, tuple[str, ...]]]:
    is_folder = os.path.isdir(place)
    if is_folder and any(os.path.isdir(paths.child(place, name)) for name in ids):
        return [(path, ()) for path in runs_in(paths.child(place, chain.id))]
    owner = paths.name(place if is_folder else paths.parent(place))
    if owner in ids and owner != chain.id:
        return []
    if is_folder:
        return [(path, ()) for path in runs_in(place)]
    return [(transcript.path, transcript.prompts) for transcript in transcripts_at(place)]


def found_runs(
    project: Project, plugins: Sequence[Plugin], places: Sequence[str], problems: list[InputProblem]
) -> Observed:
    """Makes a chain of each consecutive pair of a plugin's steps."""
    found: dict[Plugin, dict[tuple[str, str], ChainRuns]] = {}
    seen: set[str] = set()
    for place in places:
        transcripts = transcripts_at(place)
        if not transcripts:
            problems.append(InputProblem(place, None, "it holds no `*.jsonl` transcript"))
        for transcript in (each for each in transcripts if each.path not in seen):
            seen.add(transcript.path)
            timeline = Timeline(transcript)
            problems += timeline.problems
            runs = list(consecutive_runs(project, plugins, transcript, timeline))
            for plugin, ends, run in runs:
                chain = Chain(" -> ".join(ends), plugin.name, *ends)
                found.setdefault(plugin, {}).setdefault(ends, ChainRuns(chain, [])).runs.append(run)
            if not runs and not timeline.problems and (cut := timeline.cut_short()):
                problems.append(InputProblem(transcript.path, None, f"cut short before any handoff: {cut}"))
    if places and not found and not problems:
        problems.append(InputProblem(places[0], None, "no transcript shows two steps of one plugin"))
    return {plugin: [pairs[ends] for ends in sorted(pairs)] for plugin, pairs in found.items()}
