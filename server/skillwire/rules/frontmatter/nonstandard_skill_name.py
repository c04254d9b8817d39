"""A skill's `name` breaks the Agent Skills specification.

The name is required. It has at most 64 lower-case letters, digits and single hyphens, neither first nor last, and
equals the name of the skill's folder. Claude Code asks none of this; other hosts refuse the skill.

The fix writes the folder's name, if that is valid. Adding a missing name is safe; changing one is not.

Flagged:
    === skills/ship/SKILL.md
    ---
    name: Ship It
    description: Ships a release
    ---

Accepted:
    === skills/ship/SKILL.md
    ---
    name: ship
    description: Ships a release
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.frontmatter._header import (
    each_skill,
    shown,
    written,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.tree_edits import insert_pair, quoted, replace_scalar
from skillwire.text import paths


@rule("nonstandard-skill-name", "error", on=each_skill, target="agent-skills")
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, header = file.source, frontmatter(file.source)
    if header.dropped:
        return
    limit, folder = project.data("agent-skills")["limits"]["name"], paths.name(file.component.folder)
    usable, node = _fault(folder, limit) is None, header.fields.get("name")
    remedy = f"write `name: {folder}`" if usable else "rename the folder and the skill alike"
    if node is None or node.plain() in (None, ""):
        fixes: tuple[Fix, ...] = ()
        if usable and node is None and header.fields.pairs:
            fixes = (
                Fix.safe(f"Name it `{folder}`", insert_pair(source, header.fields, "name", quoted(folder), first=True)),
            )
        yield Finding(
            source.line_span(0), f"this skill has no `name`, so Agent Skills hosts refuse it; {remedy}", fixes
        )
        return
    name = node.string or written(source, node.span)
    if fault := _fault(name, limit) or (None if name == folder else f"differs from its folder's name, `{folder}`"):
        fixes = (Fix.unsafe(f"Change to `{folder}`", replace_scalar(node, folder)),) if usable else ()
        yield Finding(node.span, f"{shown(name)} {fault}, so Agent Skills hosts refuse the skill; {remedy}", fixes)


def _fault(name: str, limit: int) -> str | None:
    if len(name) > limit:
        return f"is longer than {limit} characters"
    if name != name.lower() or not name.replace("-", "").isalnum():
        return "holds more than lower-case letters, digits and hyphens"
    return "has a hyphen first, last or twice in a row" if "" in name.split("-") else None
