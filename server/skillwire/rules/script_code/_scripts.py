"""The scripts that these rules read. A component's script is parsed only if its text looks suspect."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from skillwire.facts.invocations import script_names
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.files import files_under
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Component, Plugin
from skillwire.project.script_imports import with_imports
from skillwire.project.script_runs import hook_summary, script_summary
from skillwire.scripts.located import Located
from skillwire.scripts.summary import Pattern, Summary
from skillwire.text import file_types, paths
from skillwire.text.edits import Edit
from skillwire.text.spans import Span


class Named(NamedTuple):
    """A script whose file name some components mention. Whether they run it costs more to tell."""

    path: str
    by: tuple[Component, ...]


Subject = Hook | Named
Screen = Callable[[str], object]


def each_script(project: Project, plugin: Plugin) -> Iterable[Subject]:
    """Every command hook, and every script that a component may run."""
    named: dict[str, list[Component]] = {}
    for component in components(project, plugin):
        for path in _named_by(project, component):
            named.setdefault(path, []).append(component)
    registered = (hook for hook in hooks(project, plugin) if hook.loads and hook.type == "command")
    return [*registered, *(Named(path, tuple(by)) for path, by in named.items())]


@query
def _scripts_in(project: Project, folder: str, with_skills: bool) -> tuple[str, ...]:
    skills = paths.child(folder, "skills/")
    found = (path for path in files_under(project, folder) if path.endswith(file_types.SCRIPTS))
    return tuple(path for path in found if with_skills or not path.startswith(skills))


@query
def _named_by(project: Project, component: Component) -> tuple[str, ...]:
    """A skill's own scripts, and those of the plugin whose names its text holds."""
    plugin, source = component.plugin, project.peek(component.path)
    own = _scripts_in(project, component.folder, True) if component.kind == "skill" else ()
    shared = _scripts_in(project, plugin.root, component.kind != "skill") if plugin.kind != "skills" else ()
    if not source or not (own or shared):
        return ()
    if len(shared) > 8:
        names = {name.pattern for name in script_names(source)}
        return (*own, *(path for path in shared if paths.name(path) in names))
    return (*own, *(path for path in shared if paths.name(path) in source.text))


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
