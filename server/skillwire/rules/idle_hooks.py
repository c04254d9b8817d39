"""A hook that never runs has one cause. Its other faults cost nothing until that is mended, so they are notes."""

from skillwire.project.database import Project
from skillwire.project.hook_matchers import never_runs
from skillwire.project.hooks import Hook
from skillwire.rules.findings import RANK, Diagnostic

_CAUSES = frozenset({
    "dead-hook-condition", "dead-matcher", "ignored-matcher", "unscoped-hook-name", "unsupported-hook-type",
})  # fmt: skip
"""The rules that say whether and when a hook runs."""


def is_idle(project: Project, subject: object) -> bool:
    return isinstance(subject, Hook) and never_runs(project, subject)


def while_idle(diagnostic: Diagnostic) -> Diagnostic:
    rule, severity, finding = diagnostic
    if RANK[severity] < RANK["warning"] or rule in _CAUSES:
        return diagnostic
    message = f"{finding.message} (only a note while the hook never runs)"
    return Diagnostic(rule, "info", finding._replace(message=message))
