"""What to do about a path that leads nowhere, so that the result works once the plugin is installed."""

from skillwire.facts.links import PathReference
from skillwire.project.components import components
from skillwire.project.database import Project
from skillwire.project.model import Component
from skillwire.project.variables import PLUGIN_ROOT, SKILL_DIR
from skillwire.text import paths
from skillwire.text.records import NamedTuple


class Advice(NamedTuple):
    text: str
    replacement: str | None = None


def advise(project: Project, component: Component, reference: PathReference, suggestion: str | None) -> Advice:
    written, plugin = reference.written, component.plugin
    is_relative = not written.startswith("$")
    is_import_beside = is_relative and reference.syntax == "import" and component.kind == "skill"
    suggestion = suggestion or (_in_sibling(project, component, written) if is_relative else None)
    if suggestion is None:
        if is_import_beside:
            return Advice(f"correct the path, and begin it with `${{{SKILL_DIR}}}/` if the file is the skill's")
        return Advice("add the file or correct the path")
    if not is_relative:
        for name in (PLUGIN_ROOT, SKILL_DIR):
            suggestion = suggestion.replace(f"${name}", f"${{{name}}}")
    elif project.is_file(target := paths.join(component.folder, suggestion)):
        if plugin.kind == "plugin" and not paths.is_within(target, plugin.root):
            return Advice(f"`{suggestion}` is not installed with the plugin, so copy it in")
        if is_import_beside:
            suggestion = f"${{{SKILL_DIR}}}/{suggestion.removeprefix('./')}"
    return Advice(f"did you mean `{suggestion}`?", suggestion)


def _in_sibling(project: Project, component: Component, written: str) -> str | None:
    """The path of the file in the one other skill of the plugin that has it in that place."""
    if component.kind != "skill" or component.plugin.kind != "plugin" or written.startswith(".."):
        return None
    skills = (each for each in components(project, component.plugin) if each.kind == "skill")
    found = [path for each in skills if project.is_file(path := paths.join(each.folder, written))]
    return paths.relative(found[0], component.folder).replace(" ", "%20") if len(found) == 1 else None
