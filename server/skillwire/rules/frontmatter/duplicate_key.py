"""A frontmatter key is written twice.

Claude Code keeps the last value and says nothing about the first. Strict YAML readers reject the header.
It is a note where the first value would change nothing: it is empty, the last holds all of it, it is a label such as
a colour, or Claude Code does not act on the key. It is a warning for a key such as `model`, where only one of the two
could apply, and the last may be the one that was meant.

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
from skillwire.project.keys import Key, header_keys
from skillwire.rules.findings import Finding, Fix, Related, Severity
from skillwire.rules.frontmatter._header import (
    TEXT_KEYS,
    changes_behaviour,
    is_prose_key,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Pair
from skillwire.syntax.tool_lists import split_tools
from skillwire.syntax.tree_edits import remove_pair
from skillwire.text.edits import Edit
from skillwire.text.source import Source

_ADDING_UP = frozenset({"tools", "list", "mapping", "any"})


@rule("duplicate-key", "error", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, fields = file.source, frontmatter(file.source).fields
    for pair in fields.pairs:
        last = fields.pair(pair.name)
        if last is None or last is pair or is_prose_key(project, pair.name, ""):
            continue
        same = pair.value.plain() == last.value.plain()
        key = header_keys(project, file.component.kind).get(pair.name)
        is_lost = not same and pair.value.plain() not in (None, "") and not _is_kept(source, pair, last, key)
        severity: Severity = "info"
        if is_lost and key and changes_behaviour(project, file.component, pair.name):
            severity = "error" if key.type in _ADDING_UP or pair.name in TEXT_KEYS else "warning"
        effect = "so this value is lost" if is_lost else "which strict YAML readers reject"
        yield Finding(
            pair.key.span,
            f"`{pair.name}` is written twice, {effect}; keep one",
            (Fix("Remove this one", "safe" if same else "unsafe", partial(_removal, source, pair)),),
            (Related(last.key.span, "this one wins"),),
            severity,
        )


def _is_kept(source: Source, first: Pair, last: Pair, key: Key | None) -> bool:
    """Whether the last value holds all of the first."""
    if key and key.type in ("tools", "list"):
        old, new = ({(each.name, each.specifier) for each in split_tools(source, pair.value)} for pair in (first, last))
        return bool(old) and old <= new
    text = first.value.string
    return bool(text and first.name in TEXT_KEYS and text.rstrip(".") in (last.value.string or ""))


def _removal(source: Source, pair: Pair) -> list[Edit]:
    return [remove_pair(source, frontmatter(source).fields, pair)]
