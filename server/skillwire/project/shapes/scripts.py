"""The shapes in the Python scripts that a component runs."""

from skillwire.facts.shapes.uses import ScriptShapes
from skillwire.project.database import Project, query
from skillwire.project.script_imports import with_imports
from skillwire.scripts.parsing import parse_python
from skillwire.text.source import Source

_MAX_FILES = 12


@query
def python_sources(project: Project, script: str, root: str) -> list[Source]:
    """A Python script and what it imports. Empty for any other language."""
    found = with_imports(project, script, root)[:_MAX_FILES] if script.endswith(".py") else ()
    return [source for path in found if (source := project.peek(path))]


@query
def mentions_text(project: Project, script: str, *pieces: str) -> bool:
    """A screen that resolves no import."""
    source = project.peek(script) if script.endswith(".py") else None
    return source is not None and any(piece in source.text for piece in pieces)


@query
def script_shapes(project: Project, script: str, root: str) -> ScriptShapes:
    """This parses the script and its imports, so look at their text first."""
    from skillwire.facts.shapes.python import python_shapes

    trees = [parse_python(source) for source in python_sources(project, script, root)]
    return python_shapes([tree for tree in trees if tree]) if trees and trees[0] else ScriptShapes()
