"""A frontmatter key is written twice.

Claude Code keeps the last value and says nothing about the first. Strict YAML readers reject the header.
It is a note where the first value would change nothing: it is empty or equal to the last, it is a colour, or Claude
Code does not act on the key.

The fix removes the value that is lost. It is safe when the two are equal.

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
from functools import partial

from skillwire.project.database import Project
from skillwire.project.keys import header_keys
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.frontmatter._header import (
    is_prose_key,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Pair
from skillwire.syntax.tree_edits import remove_pair
from skillwire.text.edits import Edit
from skillwire.text.source import Source


@rule("duplicate-key", "error", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, fields = file.source, frontmatter(file.source).fields
    for pair in fields.pairs:
        last = fields.pair(pair.name)
        if last is None or last is pair or is_prose_key(project, pair.name, ""):
            continue
        same = pair.value.plain() == last.value.plain()
        key = header_keys(project, file.component.kind).get(pair.name)
        is_lost = not same and pair.value.plain() not in (None, "")
        matters = is_lost and key and key.type != "color" and (key.type != "any" or key.ignored_in_plugins)
        effect = "so this value is lost" if is_lost else "which strict YAML readers reject"
        yield Finding(
            pair.key.span,
            f"`{pair.name}` is written twice, {effect}; keep one",
            (Fix("Remove this one", "safe" if same else "unsafe", partial(_removal, source, pair)),),
            (Related(last.key.span, "this one wins"),),
            None if matters else "info",
        )


def _removal(source: Source, pair: Pair) -> list[Edit]:
    return [remove_pair(source, frontmatter(source).fields, pair)]
