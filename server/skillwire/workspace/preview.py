"""A file's findings at once, in a plugin so large that its handoff graph takes longer than a keystroke."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from skillwire.project.components import components
from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.rules.engine import check_locally, is_local
from skillwire.rules.findings import Diagnostic, Finding
from skillwire.rules.subjects import ComponentFile

LARGE_PLUGIN = 80
"""Components. Up to here a whole plugin is checked again within a few milliseconds."""


def preview(
    project: Project, plugin: Plugin, path: str, earlier: Iterable[Diagnostic], earlier_text: str
) -> list[Diagnostic] | None:
    """The local rules afresh, and the others' earlier findings moved along with the text.

    None if the plugin is small, or the file is not one of its components.
    """
    members = components(project, plugin)
    component = next((each for each in members if each.path == path), None) if len(members) > LARGE_PLUGIN else None
    source = project.source(path) if component else None
    if component is None or source is None:
        return None
    kept = _moved((each for each in earlier if not is_local(each.rule)), earlier_text, source.text)
    fresh = check_locally(project, ComponentFile(component, source)).diagnostics
    return [*(each for each in fresh if each.finding.span.path == path), *kept]


def _shared_start(old: str, new: str) -> int:
    return bisect_left(range(min(len(old), len(new))), True, key=lambda last: old[: last + 1] != new[: last + 1])


def _moved(diagnostics: Iterable[Diagnostic], old: str, new: str) -> Iterator[Diagnostic]:
    """Findings that the change touches are dropped, as are fixes and other places in the same file."""
    first = _shared_start(old, new)
    last = len(old) - _shared_start(old[first:][::-1], new[first:][::-1])
    for diagnostic in diagnostics:
        span, message, _, related, _ = diagnostic.finding
        if span.end <= first or span.start >= last:
            shift = 0 if span.end <= first else len(new) - len(old)
            elsewhere = tuple(each for each in related if each.span.path != span.path)
            moved = span._replace(start=span.start + shift, end=span.end + shift)
            yield diagnostic._replace(finding=Finding(moved, message, (), elsewhere))
