"""The scripts that the rules on code run on."""

from collections.abc import Iterable

from skillwire.facts.invocations import script_names
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.files import files_of_type
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Component, Plugin
from skillwire.text import file_types, paths
from skillwire.text.records import NamedTuple


class Named(NamedTuple):
    """A script whose file name some components mention. Whether they run it costs more to tell."""

    path: str
    by: tuple[Component, ...]


Subject = Hook | Named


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
    found = files_of_type(project, folder, file_types.SCRIPTS)
    return tuple(path for path in found if with_skills or not path.startswith(skills))


@query
def _by_name(project: Project, folder: str, with_skills: bool) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in _scripts_in(project, folder, with_skills):
        found.setdefault(paths.name(path), []).append(path)
    return found


@query
def _named_by(project: Project, component: Component) -> tuple[str, ...]:
    """A skill's own scripts, and those of the plugin whose names its text holds."""
    plugin, source = component.plugin, project.peek(component.path)
    own = _scripts_in(project, component.folder, True) if component.kind == "skill" else ()
    shared = _scripts_in(project, plugin.root, component.kind != "skill") if plugin.kind != "skills" else ()
    if not source or not (own or shared):
        return ()
    if len(shared) > 8:
        by_name = _by_name(project, plugin.root, component.kind != "skill")
        named = (path for name in {name.pattern for name in script_names(source)} for path in by_name.get(name, ()))
        return (*own, *sorted(named))
    return (*own, *(path for path in shared if paths.name(path) in source.text))
