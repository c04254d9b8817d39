"""`next-skill` names a skill that does not exist.

The key may be spelt `next_skill`, and may stand under `metadata`. A next step that is named in the body is checked by
`dangling-reference`. The fix is a guess, so it is unsafe.

Flagged:
    === skills/plan-upgrades/SKILL.md
    === skills/audit/SKILL.md
    ---
    description: Audits dependencies
    metadata:
      next-skill: demo:plan-upgrade
    ---

Accepted:
    === skills/plan-upgrades/SKILL.md
    === skills/audit/SKILL.md
    ---
    description: Audits dependencies
    metadata:
      next-skill: plan-upgrades
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.resolve import component_references, resolve_name
from skillwire.rules.findings import Finding
from skillwire.rules.references._names import has_name_in_header, unresolved_in_header
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component

_ENDS_OF_CHAIN = frozenset({"none", "user", "end", "done"})


@rule("missing-next-skill", "warning", on=each_component, when=has_name_in_header)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    plugin = file.component.plugin
    for resolved in component_references(project, file.component):
        name = resolved.reference.name
        if resolved.reference.syntax != "next" or name.lower() in _ENDS_OF_CHAIN:
            continue
        if not resolve_name(project, plugin, name, "agent").component and (
            finding := unresolved_in_header(project, plugin, resolved, "the chain stops at this step")
        ):
            yield finding
