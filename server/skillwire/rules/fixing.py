"""Choosing fixes that can be applied together."""

from collections.abc import Iterable

from skillwire.rules.findings import Diagnostic, Fix
from skillwire.text import paths
from skillwire.text.edits import Change, Edit, MakeExecutable, Move

MAX_PASSES = 10


def automatic_fix(diagnostic: Diagnostic, unsafe: bool) -> Fix | None:
    allowed = ("safe", "unsafe") if unsafe else ("safe",)
    return next((fix for fix in diagnostic.finding.fixes if fix.safety in allowed), None)


def compatible_changes(diagnostics: Iterable[Diagnostic], unsafe: bool) -> tuple[list[Change], list[Diagnostic]]:
    """One pass of fixes and the findings that they mend. A fix that collides with an earlier one waits a pass."""
    chosen: dict[str, list[Change]] = {}
    moves: list[Move] = []
    mended = []
    for diagnostic in diagnostics:
        fix = automatic_fix(diagnostic, unsafe)
        if fix is None:
            continue
        changes = [change for change in fix.changes if change not in chosen.get(change.path, ())]
        if not any(_collides(change, chosen, moves) for change in changes):
            mended.append(diagnostic)
            for change in changes:
                chosen.setdefault(change.path, []).append(change)
                moves += [change] if isinstance(change, Move) else []
    return [change for changes in chosen.values() for change in changes], mended


def _collides(change: Change, chosen: dict[str, list[Change]], moves: list[Move]) -> bool:
    touched = (change.path, change.to) if isinstance(change, Move) else (change.path,)
    if any(paths.is_within(path, end) for move in moves for end in move for path in touched):
        return True
    if isinstance(change, Move):
        return any(paths.is_within(path, end) for path in chosen for end in touched)
    others = [other for other in chosen.get(change.path, ()) if not isinstance(other, MakeExecutable)]
    if not isinstance(change, Edit):
        return bool(others) and not isinstance(change, MakeExecutable)
    _, start, end = change.span
    return any(not isinstance(other, Edit) or (start <= other.span.end and other.span.start <= end) for other in others)
