"""A component's score."""

from skillwire.project.database import Project, query
from skillwire.project.dimensions.model import Scores
from skillwire.project.dimensions.schema import stated_shape
from skillwire.project.model import Component


@query
def scores(project: Project, component: Component) -> Scores | None:
    """None if the file cannot be read."""
    source = project.source(component.path)
    return Scores(stated_shape(source), None, None, None, None) if source else None
