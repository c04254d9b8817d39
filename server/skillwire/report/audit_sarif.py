"""The audit as SARIF 2.1.0."""

from typing import Any
from urllib.parse import quote

from skillwire import __version__
from skillwire.report.audit_result import Audit, Located
from skillwire.rules.findings import RANK, Severity
from skillwire.rules.pages import page, page_markdown
from skillwire.rules.registry import Rule, rule_named
from skillwire.text import paths

_LEVELS: dict[Severity, str] = {"error": "error", "warning": "warning", "info": "note", "hint": "note"}


def audit_sarif(audit: Audit, cwd: str, show: Severity) -> dict[str, Any]:
    shown = [found for found in audit.findings if RANK[found.severity] >= RANK[show]]
    names = sorted({found.rule for found in shown})
    problems = [
        {"level": "error", "message": _message(f"not checked: {reason}"), "locations": [_location(path, cwd)]}
        for path, reason in audit.skipped
    ] + [{"level": "error", "message": _message(f"skillwire crashed in {where}")} for where, _ in audit.crashes]
    driver = {"name": "skillwire", "version": __version__, "rules": [_rule(rule_named(name)) for name in names]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not problems, "toolExecutionNotifications": problems}],
        "results": [_result(found, names.index(found.rule), cwd) for found in shown],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, `[text](target)` is a link."""
    return {"text": text.replace("[", "\\[").replace("]", "\\]") if "](" in text else text}


def _rule(rule: Rule) -> dict[str, Any]:
    found = page(rule)
    return {
        "id": rule.id,
        "shortDescription": {"text": found.summary},
        "help": {"text": found.prose or found.summary, "markdown": page_markdown(rule)},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _location(path: str, cwd: str, **region: int) -> dict[str, Any]:
    uri = quote(paths.relative(path, cwd), errors="surrogateescape")
    return {"physicalLocation": {"artifactLocation": {"uri": uri}} | ({"region": region} if region else {})}


def _result(found: Located, index: int, cwd: str) -> dict[str, Any]:
    region = {"startLine": found.line, "startColumn": found.column}
    return {
        "ruleId": found.rule,
        "ruleIndex": index,
        "level": _LEVELS[found.severity],
        "message": _message(found.message),
        "locations": [_location(found.path, cwd, **region, endLine=found.end_line, endColumn=found.end_column)],
        "relatedLocations": [
            {"id": number, "message": _message(note.message)}
            | _location(note.path, cwd, startLine=note.line, startColumn=note.column)
            for number, note in enumerate(found.related)
        ],
    }
