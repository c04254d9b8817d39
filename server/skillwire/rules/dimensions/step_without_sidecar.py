"""A step of a chain neither reads nor writes a named state file.

What it hands over lives in the conversation alone, where a compaction or a new session loses it. Agents are left
out, since their reply is their handoff.

Flagged:
    === skills/survey/SKILL.md
    ---
    name: survey
    ---
    List the stations, then invoke the `plan` skill.
    === skills/plan/SKILL.md
    ---
    name: plan
    ---
    Read `.tides/stations.json` and return `{"station": "north", "repair": "dredge"}` to the user.

Accepted:
    === skills/survey/SKILL.md
    ---
    name: survey
    ---
    Write the stations to `.tides/stations.json`, then invoke the `plan` skill.
    === skills/plan/SKILL.md
    ---
    name: plan
    ---
    Read `.tides/stations.json` and return `{"station": "north", "repair": "dredge"}` to the user.
"""

from collections.abc import Iterator

from skillwire.facts.titles import title_span
from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.dimensions.needs import is_unmet
from skillwire.rules.contracts._fixes import draft_contract_fixes
from skillwire.rules.dimensions._missing import is_step
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component


@rule("step-without-sidecar", "info", on=each_component, when=is_step)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component = file.component
    if is_unmet(project, component, "sidecar"):
        name = component_name(project, component)
        yield Finding(
            title_span(file.source),
            f"`{name}` reads and writes no named file, so what it hands over lasts only as long as the conversation; "
            "save it to a fixed path",
            draft_contract_fixes(project, component),
        )
