"""The results of running a plugin's hooks."""

from typing import Literal

from skillwire.project.hooks import Hook
from skillwire.project.model import Plugin
from skillwire.project.verdicts import Verdict
from skillwire.text.records import NamedTuple

Status = Literal["pass", "fail", "skipped"]
CaseKind = Literal["sample", "malformed", "case"]
"""A well-formed event of our making, input that is not an event, or one of the author's cases."""


class HookRun(NamedTuple):
    hook: Hook
    exit_code: int | None
    stdout: str
    stderr: str
    verdict: Verdict
    breakdown: str | None
    """Why it could not start, or had to be stopped."""


class CaseResult(NamedTuple):
    name: str
    kind: CaseKind
    event: str
    status: Status
    cause: str | None = None
    """Why it failed, or was skipped."""
    hook: Hook | None = None
    """The hook under test. None for an author's case, which runs every hook that fires."""
    verdict: Verdict | None = None
    runs: tuple[HookRun, ...] = ()


class PluginResults(NamedTuple):
    plugin: Plugin
    cases: tuple[CaseResult, ...]


class Totals(NamedTuple):
    ran: int
    passed: int
    failed: int
    skipped: int

    @property
    def ok(self) -> bool:
        """Running nothing is not a pass."""
        return self.ran > 0 and not self.failed


def totals(results: list[PluginResults]) -> Totals:
    cases = [case for plugin in results for case in plugin.cases]
    statuses: list[str] = [case.status for case in cases]
    return Totals(sum(bool(case.runs) for case in cases), *map(statuses.count, ("pass", "fail", "skipped")))
