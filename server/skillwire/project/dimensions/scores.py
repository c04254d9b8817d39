"""A component's score."""

from skillwire.project.database import Project, query
from skillwire.project.dimensions.hook_gate import hook_gate
from skillwire.project.dimensions.model import Scores
from skillwire.project.dimensions.schema import stated_shape
from skillwire.project.dimensions.script_gate import script_gate
from skillwire.project.dimensions.sidecar import sidecar
from skillwire.project.dimensions.successor import successor
from skillwire.project.dimensions.templates import declared_shape, followed_shape
from skillwire.project.model import Component


@query
def scores(project: Project, component: Component) -> Scores | None:
    """None if the file cannot be read."""
    source = project.source(component.path)
    if source is None:
        return None
    return Scores(
        schema=stated_shape(source)
        or followed_shape(project, component, source)
        or declared_shape(project, component, source),
        next=successor(project, component, source),
        sidecar=sidecar(project, component, source),
        hook_gate=hook_gate(project, component, source),
        script_gate=script_gate(project, component, source),
    )
