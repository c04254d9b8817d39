"""A plugin's workflow scripts, which share the `/plugin:name` namespace with its skills."""

from skillwire.project.components import declared_paths
from skillwire.project.database import Project, query
from skillwire.project.files import files_under
from skillwire.project.model import Plugin
from skillwire.text import paths
from skillwire.text.patterns import rx

_META_NAME = rx(r"""\bname["']?[ \t]*:[ \t]*["'`]([\w:-]+)["'`]""")


@query
def workflow_scripts(project: Project, plugin: Plugin) -> tuple[str, ...]:
    if plugin.kind not in ("plugin", "project"):
        return ()
    places = (plugin.path("workflows"), *declared_paths(project, plugin, "workflows"))
    found = (path for place in places for path in (files_under(project, place) or (place,)))
    return tuple(dict.fromkeys(path for path in found if path.endswith((".js", ".mjs")) and project.is_file(path)))


@query
def workflow_names(project: Project, plugin: Plugin) -> frozenset[str]:
    """Each script's `meta.name`, and its file's stem."""
    names = set()
    for path in workflow_scripts(project, plugin):
        source = project.peek(path)
        match = source and _META_NAME.search(source.text, max(source.text.find("const meta"), 0))
        names |= {paths.name(path).rpartition(".")[0], *([match[1]] if match else [])}
    return frozenset(names)
