"""A step of a chain does not fix the shape of its result.

The next step has nothing to check the result against, so field names and values drift from run to run. An example
block, a report template, a list of keys, a schema file that the body names, or a `schema` in the contract all count.
The fix is offered where the file holds an example to infer a schema from.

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
    Write the stations to `.tides/stations.json`:

    ```json
    {"stations": [{"id": "north", "risk": "high"}]}
    ```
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
from skillwire.rules.contracts._fixes import draft_contract_fixes, schema_fixes
from skillwire.rules.dimensions._missing import is_step
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component


@rule("step-without-schema", "info", on=each_component, when=is_step)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component = file.component
    if is_unmet(project, component, "schema"):
        name = component_name(project, component)
        yield Finding(
            title_span(file.source),
            f"`{name}` fixes no shape for its result, so the next step has nothing to check it against; "
            "show an example or name a schema",
            schema_fixes(project, component) or draft_contract_fixes(project, component),
        )
