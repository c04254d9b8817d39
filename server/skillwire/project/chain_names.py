"""The names that chain files and transcripts give to a plugin's components."""

from skillwire.project.database import Project
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve import name_index


def named(project: Project, plugin: Plugin, name: str) -> tuple[Component, ...]:
    """The plugin's own components that go by exactly `name`, with or without its prefix."""
    index, name = name_index(project, plugin), name.removeprefix("/")
    return index.get(name.removeprefix(plugin.name + ":")) or index.get(name, ())
