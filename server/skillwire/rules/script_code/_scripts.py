"""The scripts that these rules read. A component's script is parsed only if its text looks suspect."""

from collections.abc import Callable, Iterator

from skillwire.project.database import Project
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.hooks import Hook
from skillwire.project.script_imports import with_imports
from skillwire.project.script_runs import hook_summary, script_summary
from skillwire.rules.script_code._subjects import Subject
from skillwire.scripts.located import Located
from skillwire.scripts.summary import Pattern, Summary
from skillwire.text.edits import Edit
from skillwire.text.spans import Span

Screen = Callable[[str], object]


def summaries(project: Project, subject: Subject, screen: Screen) -> Iterator[Summary]:
    """The subject's summary, unless `screen` passes over its text or nothing runs it."""
    if isinstance(subject, Hook):
        yield hook_summary(project, subject)
    elif (source := project.peek(subject.path)) and screen(source.text):
        root = subject.by[0].plugin.base
        run = {call.script: None for component in subject.by for call in invocations(project, component)}
        users = (script for script in run if subject.path in with_imports(project, script, root))
        if user := subject.path if subject.path in run else next(users, None):
            yield script_summary(project, user, root)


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
