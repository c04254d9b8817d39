"""The verdict on one run of a chain."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from skillwire.benchmark.transcripts.events import Transcript
from skillwire.benchmark.transcripts.evidence import Handoff, gather
from skillwire.benchmark.transcripts.timeline import Refusal, Step, Timeline
from skillwire.project.chain_names import named
from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.hooks import hooks
from skillwire.project.model import Component, Plugin
from skillwire.text.records import NamedTuple

RunVerdict = Literal["WORKED", "FAILED", "N/A", "UNSCORED"]


class Run(NamedTuple):
    transcript: str
    verdict: RunVerdict
    route: Literal["value", "file"] | None
    evidence: str
    """What proves a handoff, or else the reason for the verdict."""


def _component(project: Project, plugin: Plugin, step: Step) -> Component | None:
    return next((each for each in named(project, plugin, step.name) if (each.kind == "agent") == step.is_agent), None)


def chain_run(project: Project, plugin: Plugin, transcript: Transcript, timeline: Timeline, ends: Sequence[str]) -> Run:
    """Pairs the first `to` step that follows a `from` step with the latest `from` before it."""
    producers, consumers = (named(project, plugin, name) for name in ends)
    latest = first = None
    for step in timeline.steps:
        component = _component(project, plugin, step)
        if latest and component in consumers:
            return _judge(project, transcript, timeline, [(plugin, latest, step)])[0]
        if component in producers:
            latest, first = step, first or step
    name, missing = (ends[1], consumers) if first else (ends[0], producers)
    for refusal in timeline.refusals:
        in_time = first is None or refusal.step.position > first.position
        if in_time and _component(project, plugin, refusal.step) in missing:
            whose = "own" if _is_own(project, plugin, refusal) else "another"
            return Run(transcript.path, "UNSCORED", None, f"`{name}` was denied by {whose} hook: {refusal.reason}")
    reason = f"`{name}` never ran" + (f" after `{ends[0]}`" if first else "")
    cut = timeline.cut_short()
    return Run(transcript.path, "UNSCORED", None, f"cut short: {cut}; {reason}" if cut else reason)


def consecutive_runs(
    project: Project, plugins: Sequence[Plugin], transcript: Transcript, timeline: Timeline
) -> Iterator[tuple[Plugin, tuple[str, str], Run]]:
    """A run for each pair of a plugin's components that follow each other, at the first place where they do."""
    pairs: dict[tuple[Plugin, tuple[str, str]], tuple[Plugin, Step, Step]] = {}
    refused: dict[tuple[Plugin, tuple[str, str]], Run] = {}
    refusals = {refusal.step: refusal for refusal in timeline.refusals}
    attempts = sorted([*timeline.steps, *refusals], key=lambda step: step.position)
    for plugin in plugins:
        found = ((step, _component(project, plugin, step)) for step in attempts)
        own = {step: component_name(project, component) for step, component in found if component}
        for before, after in pairwise(step for step in own if step not in refusals):
            pairs.setdefault((plugin, (own[before], own[after])), (plugin, before, after))
        for before, after in pairwise(own):
            if after in refusals and before not in refusals and _is_own(project, plugin, refusals[after]):
                reason = f"`{own[after]}` was denied by own hook: {refusals[after].reason}"
                refused[plugin, (own[before], own[after])] = Run(transcript.path, "UNSCORED", None, reason)
    runs = dict(zip(pairs, _judge(project, transcript, timeline, list(pairs.values())), strict=True))
    yield from ((plugin, ends, run) for (plugin, ends), run in (refused | runs).items())


def _is_own(project: Project, plugin: Plugin, refusal: Refusal) -> bool:
    if refusal.plugin:
        return refusal.plugin == plugin.name
    return any(
        hook.event in ("PreToolUse", "UserPromptExpansion", "UserPromptSubmit") for hook in hooks(project, plugin)
    )


def _judge(
    project: Project, transcript: Transcript, timeline: Timeline, pairs: Sequence[tuple[Plugin, Step, Step]]
) -> list[Run]:
    handoffs = []
    for plugin, producer, consumer in pairs:
        component = _component(project, plugin, consumer)
        source = project.peek(component.path) if component else None
        handoffs.append(Handoff(plugin, producer, consumer, source.text if source else ""))
    cut = {handoff: timeline.cut_short(handoff.producer, handoff.consumer) for handoff in handoffs}
    gather(project, transcript, timeline, [handoff for handoff in handoffs if not cut[handoff]])
    return [_run(transcript.path, handoff, cut[handoff]) for handoff in handoffs]


def _run(path: str, handoff: Handoff, cut: str | None) -> Run:
    if cut:
        return Run(path, "UNSCORED", None, f"cut short: {cut}")
    if "value" in handoff.proof:
        return Run(path, "WORKED", "value", handoff.proof["value"])
    if "file" in handoff.proof:
        return Run(path, "WORKED", "file", handoff.proof["file"])
    if handoff.output:
        reason = f"there was output in {handoff.output}, but the next step used no value and opened no file of it"
        return Run(path, "FAILED", None, f"{reason} ({handoff.discounted})" if handoff.discounted else reason)
    return Run(path, "N/A", None, "the first step put out nothing machine-parseable")
