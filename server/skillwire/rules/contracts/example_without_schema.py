"""A file that another component reads is described only by an example or a list of fields.

That is enough to compare names and listed values. A JSON Schema also fixes types and required fields, so the real file
can be validated in full. The fixes infer one from the example, or draft the whole contract.

Flagged:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "n1", "risk": "low | high"}]}
    ```
    === skills/plan/SKILL.md
    Read `.tides/stations.json`.

Accepted:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"type": "object", "required": ["stations"], "properties": {"stations": {"type": "array"}}}
    ```
    === skills/plan/SKILL.md
    Read `.tides/stations.json`.
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.shapes.outputs import best_output, readers, stated_outputs, written_files
from skillwire.rules.contracts._fixes import draft_contract_fixes, schema_fixes
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.text import paths
from skillwire.text.wording import code


@rule("example-without-schema", "hint", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component = file.component
    for written in written_files(project, component):
        is_handed_over = any(each != component for each in readers(project, component.plugin, written))
        best = best_output(stated_outputs(project, component, written)) if is_handed_over else None
        if (
            best
            and best.documented
            and best.documented.origin in ("example", "fields")
            and best.span.path == component.path
        ):
            name = paths.name(file.source.text[best.span.start : best.span.end])
            yield Finding(
                best.span,
                f"{code(name)} has no JSON Schema, so its types and required fields go unchecked; infer one",
                (*schema_fixes(project, component), *draft_contract_fixes(project, component)),
            )
