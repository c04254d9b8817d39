"""A contract's schema file or gate script is not there.

Without the schema nothing is validated. Without the script the gate fails on every run, whatever the data. A relative
schema path is looked for beside the file, then at the plugin's root. A relative script path is counted from the user's
project when the gate runs, so it is left alone unless it points into the plugin.

Flagged:
    === skills/plan/plan.schema.json
    {"type": "object"}
    === skills/plan/SKILL.md
    ```yaml handoff
    produces:
      - path: .tides/plan.json
        schema: ${CLAUDE_SKILL_DIR}/plans.schema.json
        for: user
    ```

Accepted:
    === skills/plan/plan.schema.json
    {"type": "object"}
    === skills/plan/SKILL.md
    ```yaml handoff
    produces:
      - path: .tides/plan.json
        schema: ${CLAUDE_SKILL_DIR}/plan.schema.json
        for: user
    ```
"""

from collections.abc import Iterator

from skillwire.facts.contracts import Name
from skillwire.project.database import Project
from skillwire.project.files import files_in
from skillwire.project.model import Component
from skillwire.project.resolve_paths import resolve_path
from skillwire.rules.contracts._gates import gate_script
from skillwire.rules.contracts._subjects import ContractFile, each_contract
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.shapes._wording import replacements
from skillwire.text import paths
from skillwire.text.spelling import nearest
from skillwire.text.wording import code


@rule("missing-contract-file", "error", on=each_contract)
def check(project: Project, file: ContractFile) -> Iterator[Finding]:
    contract = file.contract
    for entry in (*contract.consumes, *contract.produces):
        if name := entry.schema_file:
            is_relative = not name.text.startswith(("/", "~", "$")) and not {":", "<", "*"} & {*name.text}
            yield from _missing(project, file.component, name, is_relative, "nothing is validated")
    if contract.gate and contract.gate.run and (script := gate_script(file.source, contract.gate.run)):
        yield from _missing(project, file.component, script[0], False, "the gate fails on every run")


def _missing(project: Project, component: Component, name: Name, must_ship: bool, effect: str) -> Iterator[Finding]:
    status, path, _ = resolve_path(project, component, component.path, name.text)
    if (status == "found" and project.is_file(path or "")) or (status == "unknowable" and not must_ship):
        return
    path = path or paths.join(component.folder, name.text)
    last = paths.name(name.text)
    meant = nearest(last, files_in(project, paths.parent(path)))
    meant = meant if meant != last and name.span.end - name.span.start == len(name.text) else None
    remedy = f"write {code(meant)}" if meant else "add it, or correct the path"
    fixes = replacements(name.span._replace(start=name.span.end - len(last)), meant)
    yield Finding(name.span, f"there is no file {code(last)} at this path, so {effect}; {remedy}", fixes)
