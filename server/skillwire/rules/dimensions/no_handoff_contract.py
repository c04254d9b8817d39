"""A stand-alone file lacks some of the four dimensions of a handoff.

That is fine for as long as nothing builds on its result, so it gets this one hint instead of a note for each
dimension. The fix drafts a contract from what the file already says, where it says enough.

Flagged:
    === skills/survey/SKILL.md
    ---
    name: survey
    ---
    List the stations along the coast.

Accepted:
    === agents/surveyor.md
    ---
    name: surveyor
    ---
    List the stations along the coast. Return `{"stations": [{"id": "north"}]}`.
"""

from collections.abc import Iterator

from skillwire.facts.titles import title_span
from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.dimensions.model import Dimension
from skillwire.project.dimensions.needs import is_unmet
from skillwire.project.handoffs.graph import is_chained
from skillwire.rules.contracts._fixes import draft_contract_fixes
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component

_CHEAPEST_FIRST: tuple[Dimension, ...] = ("next", "sidecar", "schema", "exit")


@rule("no-handoff-contract", "hint", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component = file.component
    if not is_chained(project, component) and any(is_unmet(project, component, each) for each in _CHEAPEST_FIRST):
        yield Finding(
            title_span(file.source),
            f"`{component_name(project, component)}` stands alone; if another step is to build on its result, "
            "it needs a schema, a next skill, a sidecar and an exit code",
            draft_contract_fixes(project, component),
        )
