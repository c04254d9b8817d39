"""The audit as GitHub Actions annotations."""

from skillwire.report.audit_result import Audit
from skillwire.report.audit_text import summary
from skillwire.report.terminal import printable
from skillwire.rules.findings import RANK, Severity
from skillwire.text import paths

_COMMANDS: dict[Severity, str] = {"error": "error", "warning": "warning", "info": "notice", "hint": "notice"}


def _data(text: str) -> str:
    return printable(text).replace("%", "%25")


def _annotation(command: str, message: str, **properties: object) -> str:
    escaped = (
        f"{key}={_data(str(value)).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items()
    )
    return f"::{command} {','.join(escaped)}::{_data(message)}"


def audit_github(audit: Audit, cwd: str, show: Severity) -> str:
    shown = [found for found in audit.findings if RANK[found.severity] >= RANK[show]]
    lines = []
    for found in shown:
        place: dict[str, object] = {"file": paths.relative(found.path, cwd), "line": found.line}
        place["endLine"] = found.end_line
        if found.end_line == found.line:  # GitHub refuses columns on a range of several lines
            place |= {"col": found.column, "endColumn": found.end_column}
        lines.append(_annotation(_COMMANDS[found.severity], found.message, **place, title=f"skillwire {found.rule}"))
    for path, reason in audit.skipped:
        lines.append(_annotation("error", f"not checked: {reason}", file=paths.relative(path, cwd), title="skillwire"))
    return "\n".join([*lines, *summary(audit, shown, len(audit.findings) - len(shown))])
