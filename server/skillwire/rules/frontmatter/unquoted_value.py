"""A frontmatter value is not YAML until it is quoted.

`argument-hint: [path] [--flag]` opens a list and then goes on; `Use when: asked` opens a second mapping; a leading
`*`, `@` or backtick is reserved. Claude Code repairs such a header by quoting its values and trying again, so alone
this is a warning: strict hosts of Agent Skills drop the skill. The repair also quotes a `>` or `|`, which breaks the
block below it, and it gives up on some values in a file with CRLF line ends. Then every field is lost, and this is an
error, or a warning in a shared fragment or a command that sets only labels. Tabs used for indentation are repaired,
and fail, in the same way.

A lone `argument-hint: [path]` is valid YAML, but a list. It draws a hint.

The fix is safe: it writes the value that Claude Code reads today. On a broken tool list it is unsafe.

Flagged:
    === skills/compare/SKILL.md
    ---
    description: >
      Compares two files
    argument-hint: [old] [new]
    ---

Accepted:
    === skills/compare/SKILL.md
    ---
    description: >
      Compares two files
    argument-hint: "[old] [new]"
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.frontmatter._header import (
    loss_severity,
    quote,
    shown,
    spilled_pairs,
    when_dropped,
    written,
)
from skillwire.rules.frontmatter._mending import (
    beyond_repair,
    is_broken_list,
    kept_by_repair,
    mend,
    repairable,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter, header_entries
from skillwire.syntax.header_entries import Entry, after_repair
from skillwire.syntax.header_repair import repair
from skillwire.syntax.nodes import Sequence
from skillwire.text.source import Source


@rule("unquoted-value", "error", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component, source = file
    header = frontmatter(source)
    hint = header.fields.get("argument-hint")
    if isinstance(hint, Sequence) and hint.flow and _is_lone_placeholder(written(source, hint.span)):
        message = (
            f"{shown(written(source, hint.span))} is a YAML list, not text, and a second `[…]` breaks it; quote it"
        )
        yield Finding(hint.span, message, (Fix.safe("Quote the value", quote(source, hint.span)),), severity="hint")
    if header.status == "repaired":
        strict = component.kind == "skill" and "agent-skills" in project.targets
        hosts = "strict hosts drop the skill" if component.kind == "skill" else "strict YAML readers reject the header"
        effect = f"Claude Code repairs it, but {hosts}, and beside a `>` or `|` value every field would be lost"
        spilled = {pair.name for pair in spilled_pairs(project, source)}
        for entry in repairable(source):
            finding = _finding(source, entry, effect)
            if entry.name in spilled:
                finding = finding._replace(message=f"{finding.message}, or indent it if it is more of the description")
            yield finding._replace(severity=None if strict else "warning")
    elif header.status == "dead" and not header.cut and not beyond_repair(source):
        obstacle, related = _obstacle(source)
        for entry in repairable(source):
            finding = _finding(source, entry, f"Claude Code cannot repair it {obstacle}, so {when_dropped(file)}")
            elsewhere = tuple(each for each in related if each.span != finding.span)
            yield finding._replace(related=elsewhere, severity="warning" if loss_severity(project, file) else None)


def _is_lone_placeholder(text: str) -> bool:
    return text.startswith("[") and not text.startswith(('["', "['", "[]")) and "\n" not in text


def _finding(source: Source, entry: Entry, effect: str) -> Finding:
    edits = mend(source, entry)
    first = edits[0].span
    edits += kept_by_repair(source) if entry is repairable(source)[-1] else ()
    if first != entry.value:
        message = f"YAML allows no tab as indentation: {effect}; indent with spaces"
        return Finding(first, message, (Fix.safe("Indent with spaces", *edits),))
    value = shown(written(source, entry.value))
    if is_broken_list(source, entry):
        message = f"{value} is not a YAML list, so at best its brackets become part of the names; write them without"
        return Finding(entry.value, message, (Fix.unsafe("Write the names as one quoted string", *edits),))
    cause = _cause(written(source, entry.value))
    message = f"{value} is not valid YAML{cause}: {effect}; quote it"
    return Finding(entry.value, message, (Fix.safe("Quote the value", *edits),))


def _cause(value: str) -> str:
    return " (it holds `: `)" if value[:1].isalnum() and ": " in value else ""


def _obstacle(source: Source) -> tuple[str, list[Related]]:
    """Why the repair fails, and where."""
    for entry in header_entries(source):
        is_block = source.text.startswith(("|", ">"), entry.value.start)
        if not entry.problem and entry.end > entry.value.end and (is_block or after_repair(source, entry).problem):
            what = f"the multi-line value of `{entry.name}`"
            return f"beside {what}", [Related(entry.value, "the repair quotes this line, which breaks those below it")]
    _, start, end = frontmatter(source).block
    if refused := repair(source, start, end).refused:
        return "in this file with CRLF line ends", [Related(refused[0].span, "this value stops the repair")]
    return "here", []
