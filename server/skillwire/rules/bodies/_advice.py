"""What to do about a path that leads nowhere, so that the result works once the plugin is installed."""

from collections.abc import Iterator
from itertools import islice

from skillwire.facts.links import PathReference
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.model import Component, Plugin
from skillwire.project.variables import PLUGIN_ROOT, SKILL_DIR
from skillwire.text import paths
from skillwire.text.limits import MAX_FOLDER_DEPTH
from skillwire.text.records import NamedTuple


class Advice(NamedTuple):
    text: str
    replacement: str | None = None


def advise(project: Project, component: Component, reference: PathReference, suggestion: str | None) -> Advice:
    written = reference.written
    is_relative = not written.startswith("$")
    is_import_beside = is_relative and reference.syntax == "import" and component.kind == "skill"
    suggestion = suggestion or (_in_sibling(project, component, written) if is_relative else None)
    if suggestion is None:
        if is_import_beside:
            return Advice(f"correct the path, and begin it with `${{{SKILL_DIR}}}/` if the file is the skill's")
        if not is_relative and not written.startswith("${"):
            return Advice("add the file or correct the path, and put the variable's name in braces")
        return Advice("add the file or correct the path")
    if not is_relative:
        for name in (PLUGIN_ROOT, SKILL_DIR):
            suggestion = suggestion.replace(f"${name}", f"${{{name}}}")
    elif project.kind(target := paths.join(component.folder, suggestion)):
        if not all(paths.is_within(target, each.root) for each in _shippers(project, component)):
            remedy = "copy it in" if project.is_file(target) else "name it without a link, or copy it in"
            return Advice(f"`{suggestion}` is not installed with the plugin, so {remedy}")
        if is_import_beside:
            suggestion = f"${{{SKILL_DIR}}}/{suggestion.removeprefix('./')}"
        elif reference.syntax == "import" and component.plugin.kind == "plugin":
            suggestion = f"${{{PLUGIN_ROOT}}}/{paths.relative(target, component.plugin.root)}"
    return Advice(f"did you mean `{suggestion}`?", suggestion)


def _shippers(project: Project, component: Component) -> Iterator[Plugin]:
    """The plugins that load the component's file: one that bundles others shares it with them."""
    if component.plugin.kind == "plugin":
        yield component.plugin
    for plugin in project.plugins:
        may_hold = (
            plugin.kind == "plugin" and plugin != component.plugin and paths.is_within(component.path, plugin.root)
        )
        if may_hold and any(each.path == component.path for each in components(project, plugin)):
            yield plugin


def _in_sibling(project: Project, component: Component, written: str) -> str | None:
    """The path of the file in the one other skill of the plugin that has it in that place."""
    if component.kind != "skill" or component.plugin.kind != "plugin" or written.startswith(".."):
        return None
    relative = paths.relative(paths.join(component.folder, written), component.folder)
    places = _places(project, component.plugin, relative) if relative.count("/") < MAX_FOLDER_DEPTH else []
    found = [*islice(filter(project.is_file, places), 2)]
    return paths.relative(found[0], component.folder).replace(" ", "%20") if len(found) == 1 else None


def _places(project: Project, plugin: Plugin, relative: str) -> list[str]:
    """Where the plugin's skills have something at this path."""
    if not relative:
        return [each.folder for each in components(project, plugin) if each.kind == "skill"]
    folder, _, name = relative.rpartition("/")
    return _entries(project, plugin, folder).get(name, [])


@query
def _entries(project: Project, plugin: Plugin, folder: str) -> dict[str, list[str]]:
    """What the skills hold in their folders of this path, by name."""
    found: dict[str, list[str]] = {}
    for place in filter(project.is_folder, _places(project, plugin, folder)):
        for name in project.listing(place):
            found.setdefault(name, []).append(paths.child(place, name))
    return found
