"""Which components the rules on paths have work in."""

from skillwire.project.database import Project
from skillwire.project.resolve_paths import component_paths
from skillwire.rules.subjects import ComponentFile


def names_a_path(project: Project, file: ComponentFile) -> bool:
    return bool(component_paths(project, file.component))
