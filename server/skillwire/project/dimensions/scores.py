"""A component's score."""

from skillwire.project.database import Project, query
from skillwire.project.dimensions.hook_gate import hook_gate
from skillwire.project.dimensions.model import Dimension, Evidence, Scores
from skillwire.project.dimensions.schema import stated_shape
from skillwire.project.dimensions.script_gate import script_gate
from skillwire.project.dimensions.sidecar import sidecar
from skillwire.project.dimensions.successor import successor
from skillwire.project.dimensions.templates import declared_shape, followed_shape
from skillwire.project.model import Component
from skillwire.text.source import Source


@query
def _point(project: Project, component: Component, field: str) -> Evidence | None:
    """One field of `Scores`. Each is worked out only when it is asked for."""
    source = project.source(component.path)
    return _SCORERS[field](project, component, source) if source else None


def _schema(project: Project, component: Component, source: Source) -> Evidence | None:
    shape = stated_shape(source) or followed_shape(project, component, source)
    return shape or declared_shape(project, component, source)


_SCORERS = {
    "schema": _schema,
    "next": successor,
    "sidecar": sidecar,
    "hook_gate": hook_gate,
    "script_gate": script_gate,
}


def scores(project: Project, component: Component) -> Scores:
    """A file that cannot be read earns nothing."""
    return Scores._make([_point(project, component, field) for field in Scores._fields])


def earns(project: Project, component: Component, dimension: Dimension) -> bool:
    if dimension == "exit":
        return bool(_point(project, component, "hook_gate") or _point(project, component, "script_gate"))
    return _point(project, component, dimension) is not None
