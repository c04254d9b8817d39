"""One plugin's audit, before any configuration is applied."""

from typing import Any

from skillwire.benchmark.structure import structure
from skillwire.project.database import Input, Project, query, unread
from skillwire.project.model import Plugin
from skillwire.report.audit_result import Audit, Located, Note, Standing
from skillwire.rules.engine import Checked, Crash, Skipped, check_plugin, contained
from skillwire.rules.findings import Diagnostic
from skillwire.text.source import Source
from skillwire.text.spans import Span

_BEFORE, _WIDTH = 60, 160


@query
def _examine(project: Project, plugin: Plugin) -> tuple[Checked, tuple[Standing, ...], tuple[Skipped | Crash, ...]]:
    """All that an audit asks about a plugin, as one query, so that its inputs are known together."""

    def standing() -> list[Standing]:
        figures = structure(project, plugin, False).figures
        return [Standing(plugin.name, plugin.root, figures.median, figures.verdict)]

    failures: list[Skipped | Crash] = []
    checked = check_plugin(project, plugin)
    standings = [] if plugin.kind == "marketplace" else contained(f"the score of {plugin.root}", standing, failures)
    return checked, tuple(standings), (*checked.skipped, *checked.crashes, *failures)


def audit_plugin(project: Project, plugin: Plugin) -> tuple[Audit, dict[Input, Any]]:
    """The audit, and the inputs that it rests on."""
    checked, standings, failures = _examine(project, plugin)
    inputs = project.inputs_of(_examine, plugin)
    skipped = unread(inputs) | dict(failure for failure in failures if isinstance(failure, Skipped))
    files = {path for (kind, path), value in inputs.items() if kind == "source" and value is not None}
    files.update(diagnostic.finding.span.path for diagnostic in checked.diagnostics)
    audit = Audit(
        tuple(_locate(project, diagnostic) for diagnostic in checked.diagnostics),
        tuple(files - skipped.keys()),
        tuple(skipped.items()),
        tuple(failure for failure in failures if isinstance(failure, Crash)),
        standings,
    )
    return audit, inputs


def _source(project: Project, span: Span) -> Source:
    return project.peek(span.path) or Source(span.path, "")


def _locate(project: Project, diagnostic: Diagnostic) -> Located:
    span, message, fixes, related, _ = diagnostic.finding
    source = _source(project, span)
    lines = source.lines
    (line, column), (end_line, end_column) = lines.position(span.start), lines.position(span.end)
    cut = max(column - _BEFORE, 0) if column > _WIDTH - _BEFORE else 0
    start = lines.start(line) + cut
    excerpt = "…" * bool(cut) + source.text[start : min(start + _WIDTH, lines.end(line))]
    excerpt += "…" * (start + _WIDTH < lines.end(line))
    notes = []
    for other, text in related:
        other_line, other_column = _source(project, other).lines.position(other.start)
        notes.append(Note(other.path, other_line + 1, other_column + 1, text))
    fix = next((fix for fix in fixes if fix.safety != "choice"), fixes[0] if fixes else None)
    return Located(
        span.path,
        line + 1,
        column + 1,
        end_line + 1,
        end_column + 1,
        diagnostic.rule,
        diagnostic.severity,
        message,
        fix.title if fix else None,
        bool(fix and fix.safety == "safe"),
        bool(fix and fix.safety != "choice"),
        tuple(notes),
        excerpt,
        column - cut + bool(cut),
    )
