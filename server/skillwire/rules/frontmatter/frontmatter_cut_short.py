"""A `---` or `...` inside a header ends it early.

Claude Code closes the header at the next `---` wherever it stands: in the middle of a value, in a block or in a
comment. Later keys are lost, so an agent can end up with every tool. It is a warning if there are none, or only labels
such as `color` or `version`. A `...` line between keys loses all of them.

The fix is unsafe: it changes the text.

Flagged:
    === agents/reviewer.md
    ---
    description: Reviews code --- and never edits it
    tools: Read
    ---

Accepted:
    === agents/reviewer.md
    ---
    description: Reviews code — and never edits it
    tools: Read
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.frontmatter._header import (
    changes_behaviour,
    is_damaged,
    loss_severity,
    shown,
    when_dropped,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_DASHES = rx(r"-{3,}")


def _dash_at(source: Source, offset: int) -> str:
    name = frontmatter(source).intended.get("name")
    return "-" if name and name.span.covers(offset) else "—"


@rule("frontmatter-cut-short", "error", on=each_component, when=is_damaged)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, header = file.source, frontmatter(file.source)
    if header.cut:
        lost = [pair.name for pair in header.intended.pairs if pair.key.span.start > header.cut.start]
        if header.dropped:
            effect = when_dropped(file)
        elif "tools" in lost and file.component.kind == "agent":
            effect = "`tools` is lost and the agent gets every tool"
        elif lost:
            effect = f"{shown(', '.join(lost))} {'is' if len(lost) == 1 else 'are'} lost"
        else:
            effect = "the rest of it becomes part of the body"
        matters = header.dropped or any(changes_behaviour(project, file.component, name) for name in lost)
        runs = _DASHES.finditer(source.text, header.cut.start, header.block.end)
        edits = [Edit(source.span(*run.span()), _dash_at(source, run.start())) for run in runs]
        dash = _dash_at(source, header.cut.start)
        remedy = f"write `{dash}`" + ", or move the text to the body" * (dash != "-")
        yield Finding(
            header.cut,
            f"Claude Code ends the header at this `---`, so {effect}; {remedy}",
            (Fix.unsafe(f"Change to `{dash}`", *edits),),
            severity=loss_severity(project, file) or (None if matters else "warning"),
        )
    elif header.problem and header.problem.kind == "document-end":
        line = source.lines.line_of(header.problem.span.start)
        removal = Edit(source.span(source.lines.start(line), source.lines.start(line + 1)), "")
        message = f"`...` ends the YAML document, so {when_dropped(file)}; remove the line"
        fix = Fix.unsafe("Remove the line", removal)
        yield Finding(header.problem.span, message, (fix,), severity=loss_severity(project, file))
