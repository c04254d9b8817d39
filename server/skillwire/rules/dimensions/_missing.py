"""Whose missing dimensions are reported one by one."""

from skillwire.project.database import Project
from skillwire.project.handoffs.graph import is_chained
from skillwire.rules.subjects import ComponentFile


def is_step(project: Project, file: ComponentFile) -> bool:
    return is_chained(project, file.component)
