"""A step of a chain names no step to follow it.

The model stops here, or picks a successor by its description alone. Agents are left out, since they return to their
caller. So is the end of a chain: a file that says `next: []` in its contract, or that delivers to the user and
writes nothing that another step reads. Only the author can choose the successor, so `--fix` does not.

Flagged:
    === skills/survey/SKILL.md
    ---
    name: survey
    ---
    Write the stations to `.tides/stations.json`.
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
from skillwire.rules.contracts._fixes import next_fixes
from skillwire.rules.dimensions._missing import is_step
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component


@rule("step-without-next-skill", "info", on=each_component, when=is_step)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component = file.component
    if is_unmet(project, component, "next"):
        name = component_name(project, component)
        yield Finding(
            title_span(file.source),
            f"`{name}` names no next skill, so the chain stops here unless the model guesses one; "
            "name it, or write `next: []` in a contract",
            next_fixes(project, component),
        )
