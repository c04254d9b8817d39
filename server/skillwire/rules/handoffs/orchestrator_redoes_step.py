"""An orchestrator always runs a skill that also stands alone, and cannot load what that skill found earlier.

A user who has just run the step on its own pays for it twice, and may get a different answer the second time. Have the
step store its result, and the orchestrator look for that first.

An orchestrator is a skill or command that runs two or more sibling skills. Only a step with a result worth keeping is
reported: one that writes a structured file, gives JSON, or runs one of the plugin's scripts.

Flagged:
    === skills/season/SKILL.md
    1. Invoke `survey`.
    2. Invoke `plan`.
    === skills/survey/SKILL.md
    Write `.tides/stations.json`.
    === skills/plan/SKILL.md
    Read `.tides/stations.json` and advise the user.

Accepted:
    === skills/season/SKILL.md
    1. Read `.tides/stations.json`. If it is missing, invoke `survey`.
    2. Invoke `plan`.
    === skills/survey/SKILL.md
    Write `.tides/stations.json`.
    === skills/plan/SKILL.md
    Read `.tides/stations.json` and advise the user.
"""

from collections.abc import Iterator
from typing import Literal

from skillwire.facts.mentions import sentence_at
from skillwire.project.components import component_name, components, fields
from skillwire.project.database import Project, query
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.handoffs.matching import named_by
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve import component_references
from skillwire.rules.findings import Finding, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

_ORDER = rx(
    r"(?i)(?:^|[,:;.)]\s+|\b(?:then|and|first|always|must|otherwise)\s+)[*\s]*"
    r"(?:invoke|run|dispatch|call|execute)\b(?:(?! -- )[^;—])*$"
)
_FOR_THE_USER = rx(r"(?i)next|related|see also|example|usage|complet")
_NUMBERED = rx(r"\s*\d+\.\s+[*`/]*$")
_RUN_AFTER = rx(r"(?i)\b(?:invoke|run|dispatch)\b")
_CONDITIONAL = rx(r"(?i)\b(?:if|unless|when|not|never|skip|user|suggest|recommend|instead|or)\b")
_LOOKS_BACK = rx(r"(?i)\b(?:already|re-?us(?:e|ing)|cached|(?:prior|earlier|previous) run)\b")
_BEFORE = 200


def _mention_kind(source: Source, span: Span) -> Literal["ordered", "listed"] | None:
    """Whether the text has the model run the named skill whatever went before, or opens a numbered step with it."""
    text = source.text
    if span.start < body_start(source) or outline(source).fence_at(span.start):
        return None
    if _FOR_THE_USER.search(outline(source).section_at(span.start).title):
        return None
    start, end = sentence_at(source, span.start, span.end)
    if _CONDITIONAL.search(text, start, span.start) or _LOOKS_BACK.search(text, max(span.start - _BEFORE, 0), end):
        return None
    if _ORDER.search(text[start : span.start]):
        return "ordered"
    if _NUMBERED.fullmatch(text, source.line_span(span.start).start, span.start):
        return "ordered" if _RUN_AFTER.search(text, span.end, end) else "listed"
    return None


@query
def _steps(project: Project, component: Component) -> tuple[tuple[Component, Span], ...]:
    skills = {each for each in named_by(project, component) if each.kind != "agent" and each.plugin == component.plugin}
    source = project.peek(component.path)
    if component.kind == "agent" or len(skills) < 2 or source is None:
        return ()
    found: dict[Component, Span] = {}
    kinds = set()
    for reference, resolution in component_references(project, component):
        step = resolution.component
        if step and step in skills and step not in found and (kind := _mention_kind(source, reference.span)):
            found[step] = reference.span
            kinds.add(kind)
    return tuple(found.items()) if len(found) > 1 and "ordered" in kinds else ()


@query
def _result(project: Project, step: Component) -> Span | None:
    """Where a skill that the user can run shows that it has a result worth keeping."""
    source, invocable = project.peek(step.path), fields(project, step).get("user-invocable")
    if source is None or (invocable and invocable.plain() is False):
        return None
    own = (each for each in artifacts(project, step.plugin, False) if each.structured and each.producers == (step,))
    places = [artifact.writers[0].place for artifact in own]
    places += [source.line_span(fence.start) for fence in outline(source).fences if fence.language == "json"]
    places += [each.span for each in invocations(project, step, False)]
    return places[0] if places else None


@rule("orchestrator-redoes-step", "info", on=each_plugin)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for component in components(project, plugin):
        for step, span in _steps(project, component):
            found = artifacts(project, plugin, False)
            can_load = any(step in each.producers and component in each.consumers for each in found)
            if not can_load and (result := _result(project, step)):
                name = component_name(project, step)
                yield Finding(
                    span,
                    f"`{name}` is run again even if the user has just run it, since nothing here loads its result; "
                    "look for a stored result first",
                    related=(Related(result, f"`{name}` makes its result here"),),
                )
