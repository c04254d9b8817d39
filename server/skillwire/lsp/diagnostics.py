"""Findings as the protocol's diagnostics."""

from lsprotocol import types

from skillwire.lsp.server import Server
from skillwire.report.terminal import printable
from skillwire.rules.findings import RANK, Diagnostic, Severity
from skillwire.text.spans import Span

_SEVERITIES: dict[Severity, types.DiagnosticSeverity] = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
    "hint": types.DiagnosticSeverity.Hint,
}
_MOST_PER_FILE = 500


def to_protocol(server: Server, diagnostic: Diagnostic) -> types.Diagnostic:
    finding = diagnostic.finding
    related = [
        types.DiagnosticRelatedInformation(server.location(span), printable(text)) for span, text in finding.related
    ]
    return types.Diagnostic(
        range=server.range(finding.span),
        message=printable(finding.message),
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.rule,
        source="skillwire",
        related_information=related or None,
    )


def shown(server: Server, path: str, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Notes appear in open files only. Of a flood, the gravest are kept."""
    lowest = RANK[server.session.settings.show]
    lowest = lowest if path in server.opened else max(lowest, RANK["warning"])
    kept = [each for each in diagnostics if RANK[each.severity] >= lowest]
    return kept if len(kept) <= _MOST_PER_FILE else sorted(kept, key=lambda each: -RANK[each.severity])[:_MOST_PER_FILE]


def file_diagnostics(server: Server, path: str, diagnostics: list[Diagnostic]) -> list[types.Diagnostic]:
    found = [to_protocol(server, each) for each in shown(server, path, diagnostics)]
    trouble = server.session.troubles.get(path)
    return [*found, _notice(server, path, *trouble)] if trouble else found


def _notice(server: Server, path: str, code: str, message: str) -> types.Diagnostic:
    start = server.range(Span(path, 0, 0))
    return types.Diagnostic(start, message, types.DiagnosticSeverity.Error, code, source="skillwire")
