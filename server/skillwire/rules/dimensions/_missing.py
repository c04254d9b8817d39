"""What the rules on missing dimensions share."""

from skillwire.project.database import Project
from skillwire.project.dimensions.model import Dimension
from skillwire.project.dimensions.needs import is_unmet
from skillwire.project.handoffs.graph import is_chained
from skillwire.project.model import Component


def lacks(project: Project, component: Component, dimension: Dimension) -> bool:
    """Whether a chained file lacks a dimension that it has a use for."""
    return is_chained(project, component) and is_unmet(project, component, dimension)
