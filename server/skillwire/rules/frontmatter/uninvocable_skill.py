"""A skill is closed to both the model and the user.

`disable-model-invocation: true` leaves it to the user, and `user-invocable: false` leaves it to the model. With both,
nothing can start it, and an agent cannot preload it. That is also a way to shelve a skill, so it is a note.

Flagged:
    === skills/ship/SKILL.md
    ---
    description: Ships a release
    disable-model-invocation: true
    user-invocable: false
    ---

Accepted:
    === skills/ship/SKILL.md
    ---
    description: Ships a release
    disable-model-invocation: true
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.keys import boolean
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.frontmatter._header import has_further_keys
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.tree_edits import remove_pair


@rule("uninvocable-skill", "info", on=each_component, when=has_further_keys)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    fields = frontmatter(file.source).fields
    user, model = fields.pair("user-invocable"), fields.pair("disable-model-invocation")
    if user and model and file.component.kind != "agent" and boolean(user.value) is False and boolean(model.value):
        yield Finding(
            user.key.span,
            f"neither the user nor the model may start this {file.component.kind}; remove one of the two keys",
            tuple(
                Fix.choice(f"Remove `{pair.name}`", remove_pair(file.source, fields, pair)) for pair in (user, model)
            ),
            (Related(model.key.span, "this shuts out the model"),),
        )
