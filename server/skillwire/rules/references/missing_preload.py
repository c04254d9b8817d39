"""An agent's `skills` list names a skill that does not exist.

Claude Code starts the agent without it and says nothing. The user's setup may supply a bare name, so that is a note
unless it is like the name of one of the plugin's own skills. One that only shares words with such a name is a note too
in a project, and in a plugin that declares dependencies, has the name in its README, or has three or more such names.
So is a skill that may yet be fetched or built, or that is there but not loaded; that is a warning if it lies in
`skills/` under the very name. The fix is a guess, so it is unsafe.

Flagged:
    === skills/style-guide/SKILL.md
    === agents/editor.md
    ---
    description: Edits drafts
    skills: [style-guid]
    ---

Accepted:
    === skills/style-guide/SKILL.md
    === agents/editor.md
    ---
    description: Edits drafts
    skills: [style-guide, other-plugin:spelling]
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.resolve import component_references
from skillwire.rules.findings import Finding
from skillwire.rules.references._names import has_name_in_header, unresolved_in_header
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component


@rule("missing-preload", "error", on=each_component, when=has_name_in_header)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    for resolved in component_references(project, file.component) if file.component.kind == "agent" else ():
        if resolved.reference.syntax == "preload" and (
            finding := unresolved_in_header(project, file.component.plugin, resolved, "the agent starts without it")
        ):
            yield finding
