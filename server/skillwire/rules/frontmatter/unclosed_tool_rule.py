"""A rule in a tool list has no closing bracket.

It matches no call, and takes the entries after it along. The fix closes the bracket at the next comma; it is unsafe,
since it can grant a tool.

Flagged:
    === commands/status.md
    ---
    description: Shows the state of the repository
    allowed-tools: Bash(git status *, Read
    ---

Accepted:
    === commands/status.md
    ---
    description: Shows the state of the repository
    allowed-tools: Bash(git status *), Read
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.frontmatter._header import has_further_keys, shown
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.tool_lists import TOOL_LISTS
from skillwire.text.edits import insert


@rule("unclosed-tool-rule", "warning", on=each_component, when=has_further_keys)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source = file.source
    for pair in frontmatter(source).fields.pairs:
        items = pair.value.one_or_many() if pair.name in TOOL_LISTS else ()
        listed = "".join(item.string or "" for item in items)
        if listed.rfind("(") <= listed.rfind(")"):
            continue
        scalars = [item for item in items if isinstance(item, Scalar) and "(" in (item.string or "")]
        _, start, end = scalars[-1].inner
        opening = source.text.rfind("(", start, end)
        if opening >= 0 and not source.text.startswith(" #", end):  # a value cut by a comment is reported as such
            rest = source.text[opening:end].partition(",")[0].rstrip()
            yield Finding(
                source.span(opening, opening + len(rest)),
                f"{shown(rest)} is never closed, so the rule matches nothing; add `)`",
                (Fix.unsafe("Close the bracket", insert(source.path, opening + len(rest), ")")),),
            )
