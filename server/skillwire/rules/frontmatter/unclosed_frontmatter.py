"""A header has no closing `---`.

Claude Code then reads no field at all. The fix is unsafe: it guesses where the header ends.

A README, a template or a shared fragment draws only a note, as does a command that sets no known key. A command
that sets only labels, such as `argument-hint`, draws a warning.

Flagged:
    === skills/ship/SKILL.md
    ---
    description: Ships a release

    Tag the commit.

Accepted:
    === skills/ship/SKILL.md
    ---
    description: Ships a release
    ---

    Tag the commit.
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.frontmatter._header import (
    is_damaged,
    loss_severity,
    when_dropped,
    written,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.text.edits import Edit, insert


@rule("unclosed-frontmatter", "error", on=each_component, when=is_damaged)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, header = file.source, frontmatter(file.source)
    if header.status != "unclosed":
        return
    end = header.block.end
    following = source.line_span(end)
    if following.start == end and written(source, following).strip() in ("--", "...", "—", "–"):
        edit = Edit(following, "---")
    else:
        edit = insert(source.path, end, "---\n" if source.text[end - 1] == "\n" else "\n---\n")
    yield Finding(
        source.line_span(0),
        f"this header is never closed, so {when_dropped(file)}; end it with a `---` line",
        (Fix.unsafe("Close the header", edit),) if header.intended.pairs else (),
        severity=loss_severity(project, file),
    )
