"""What the rules that compare a reader with a writer run on."""

from collections.abc import Iterable

from skillwire.project.components import components
from skillwire.project.database import Project
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve_workflows import workflow_scripts
from skillwire.project.shapes.demands import Demand, demands, workflow_demands

Reader = Component | str
"""A component, or the path of a workflow script."""


def each_reader(project: Project, plugin: Plugin) -> Iterable[Reader]:
    return (*components(project, plugin), *workflow_scripts(project, plugin))


def demands_of(project: Project, reader: Reader) -> Iterable[Demand]:
    if isinstance(reader, Component):
        return demands(project, reader)
    source = project.peek(reader)
    return workflow_demands(source) if source else ()
