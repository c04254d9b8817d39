"""The scripts that these rules read. A component's script is parsed only if its text looks suspect."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from skillwire.project.components import components
from skillwire.project.database import Project
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin
from skillwire.project.script_imports import with_imports
from skillwire.project.script_runs import hook_summary, script_summary
from skillwire.scripts.located import Located
from skillwire.scripts.summary import Pattern, Summary
from skillwire.text.edits import Edit
from skillwire.text.spans import Span


class Invoked(NamedTuple):
    path: str
    root: str


Subject = Hook | Invoked
Screen = Callable[[str], object]


def each_script(project: Project, plugin: Plugin) -> Iterable[Subject]:
    """Every command hook, and every script that a component runs."""
    paths = {call.script: None for each in components(project, plugin) for call in invocations(project, each)}
    registered = (hook for hook in hooks(project, plugin) if hook.loads and hook.type == "command")
    return [*registered, *(Invoked(path, plugin.base) for path in paths)]


def summaries(project: Project, subject: Subject, screen: Screen) -> Iterator[Summary]:
    """The subject's summary, unless `screen` passes over the text of each of its files."""
    if isinstance(subject, Hook):
        yield hook_summary(project, subject)
    elif any((source := project.peek(path)) and screen(source.text) for path in with_imports(project, *subject)):
        yield script_summary(project, *subject)


def patterns_in(project: Project, subject: Subject, screen: Screen) -> Iterator[Pattern]:
    return (pattern for summary in summaries(project, subject, screen) for pattern in summary.patterns)


def rewriting(project: Project, source: Located, start: int, end: int, text: str) -> tuple[Edit, ...]:
    """Replaces part of a string. A backslash in `text` is written as the first one in that part is."""
    span: Span | None = source.span(start, end)
    file = project.peek(span.path) if span else None
    if not span or not file:
        return ()
    old, written = source.text[start:end], file.text[span.start : span.end]
    if written.replace("\\", "") != old.replace("\\", ""):
        return ()
    return (Edit(span, text.replace("\\", "\\" * (written.count("\\") // max(old.count("\\"), 1) or 1))),)
