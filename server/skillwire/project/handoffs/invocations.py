"""The documents that a component has the model read, and the scripts that it has the model run."""

from skillwire.facts.file_names import FileName, file_names
from skillwire.facts.invocations import script_calls, script_names
from skillwire.project.database import Project, query
from skillwire.project.files import files_under, namesakes
from skillwire.project.handoffs.model import Invocation
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve_paths import MAX_LINK_DEPTH, linked_documents, resolve_path
from skillwire.text import file_types, paths
from skillwire.text.source import Source

_INERT = (*file_types.DOCUMENTS, *file_types.STRUCTURED)
_FOR_PEOPLE = frozenset({"README.MD", "CHANGELOG.MD", "CONTRIBUTING.MD"})


def documents(project: Project, component: Component, linked: bool = True) -> tuple[str, ...]:
    """The component's own file, then the Markdown that it links."""
    if not linked:
        return (component.path,)
    found = linked_documents(project, component, MAX_LINK_DEPTH)
    return (component.path, *(path for path in found if paths.name(path).upper() not in _FOR_PEOPLE))


def home(component: Component) -> str:
    """The folder that holds the component's scripts."""
    return component.folder if component.plugin.kind == "skills" else component.plugin.root


def _script_at(project: Project, component: Component, document: str, name: FileName) -> str | None:
    """Falls back on the end of the path, as the model does with `<skill folder>/scripts/x.py`."""
    status, path, _ = resolve_path(project, component, document, name.written)
    if status == "found":
        return path if path and project.is_file(path) else None
    if not namesakes(project, home(component), name.pattern):
        return None
    tail = "/" + "/".join([*name.folder.rpartition("*")[2].split("/")[-1:], name.pattern]).lstrip("/")
    for folder in dict.fromkeys((component.folder if component.kind == "skill" else home(component), home(component))):
        found = [each for each in namesakes(project, folder, name.pattern) if each.endswith(tail)]
        if len(found) == 1:
            return found[0]
    return None


def _leaves_its_folder(source: Source) -> bool:
    return any(name.is_script and ".." in name.written for name in file_names(source))


@query
def invocations_in(project: Project, component: Component, document: str) -> tuple[Invocation, ...]:
    source = project.peek(document)
    if source is None or (_lacks_scripts(project, component.plugin) and not _leaves_its_folder(source)):
        return ()
    names = script_names(source)
    if not names:
        return ()
    spellings = {name.written: name for name in names}
    scripts = {written: _script_at(project, component, document, name) for written, name in spellings.items()}
    calls = script_calls(source, tuple(name for name in names if scripts[name.written]))
    return tuple(Invocation(script, *call[1:]) for call in calls if (script := scripts[call.written]))


def invocations(project: Project, component: Component, linked: bool = True) -> tuple[Invocation, ...]:
    """Where the component, or a document that it links, runs one of the plugin's scripts."""
    if not linked or _lacks_scripts(project, component.plugin):
        return invocations_in(project, component, component.path)
    found = (invocations_in(project, component, document) for document in documents(project, component))
    return tuple(invocation for each in found for invocation in each)


@query
def _lacks_scripts(project: Project, plugin: Plugin) -> bool:
    """Whether an installed plugin is all documents and data, which spares reading the pages that its files link."""
    return plugin.kind == "plugin" and all(path.endswith(_INERT) for path in files_under(project, plugin.root))
