"""What rules run on. Each subject's findings are memoised apart, so prefer the smallest one that will do."""

from collections.abc import Iterable

from skillwire.project.components import components
from skillwire.project.database import Project
from skillwire.project.model import Component, Plugin
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source


class ComponentFile(NamedTuple):
    component: Component
    source: Source


def each_component(project: Project, plugin: Plugin) -> Iterable[ComponentFile]:
    """Every skill, command and agent that can be read."""
    for component in components(project, plugin):
        if source := project.source(component.path):
            yield ComponentFile(component, source)


def each_plugin(project: Project, plugin: Plugin) -> Iterable[Plugin]:
    """Every plugin, project folder and set of bare skills."""
    return () if plugin.kind == "marketplace" else (plugin,)


def each_unit(project: Project, plugin: Plugin) -> Iterable[Plugin]:
    """Every plugin, marketplace and project folder."""
    return () if plugin.kind == "skills" else (plugin,)


def each_marketplace(project: Project, plugin: Plugin) -> Iterable[Plugin]:
    return (plugin,) if plugin.kind == "marketplace" else ()
