"""A frontmatter key is written twice.

Claude Code keeps the last value and says nothing about the first.

Flagged:
    === skills/ship/SKILL.md
    ---
    description: Ships a release
    description: Use when asked to ship
    ---

Accepted:
    === skills/ship/SKILL.md
    ---
    description: Ships a release. Use when asked to ship
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter


@rule("duplicate-key", "error", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    fields = frontmatter(file.source).fields
    for pair in fields.pairs:
        last = fields.pair(pair.name)
        if last and last is not pair:
            yield Finding(
                pair.key.span,
                f"`{pair.name}` is written twice, so this value is lost; keep one",
                related=(Related(last.key.span, "this one wins"),),
            )
