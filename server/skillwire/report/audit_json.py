"""The audit as JSON."""

from functools import cache
from typing import Any

from skillwire.report.audit_result import Audit
from skillwire.text import paths


def audit_json(audit: Audit, cwd: str) -> dict[str, Any]:
    shown = cache(lambda path: paths.relative(path, cwd))
    findings = [
        {
            "rule": found.rule,
            "severity": found.severity,
            "path": shown(found.path),
            "line": found.line,
            "column": found.column,
            "end_line": found.end_line,
            "end_column": found.end_column,
            "message": found.message,
            "fix": found.fix and {"title": found.fix, "safe": found.fix_is_safe},
            "related": [
                {"path": shown(note.path), "line": note.line, "message": note.message} for note in found.related
            ],
        }
        for found in audit.findings
    ]
    return {
        "version": 1,
        "files": len(audit.files),
        "plugins": len(audit.plugins),
        "skipped": [{"path": shown(path), "reason": reason} for path, reason in audit.skipped],
        "crashes": [where for where, _ in audit.crashes],
        "baselined": audit.baselined,
        "fixed": audit.fixed,
        "findings": findings,
    }
