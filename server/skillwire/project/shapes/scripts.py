"""The shapes in the scripts that a component runs."""

from skillwire.facts.shapes.model import Documented
from skillwire.facts.shapes.uses import ScriptShapes, Use
from skillwire.project.database import Project, query
from skillwire.project.script_imports import with_imports
from skillwire.scripts.language import language_of_path
from skillwire.scripts.parsing import PythonTree, parse_python, parse_sitter
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_MAX_FILES = 12
_JAVASCRIPT = ("javascript", "typescript")
_QUOTED_JSON = rx(r"""\.jsonl?["']""")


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
def loading_sources(project: Project, script: str, root: str) -> list[Source]:
    """The files that are followed for a script that loads JSON. Empty for any other."""
    if language_of_path(script) in _JAVASCRIPT:
        source = project.peek(script)
        return [source] if source and "JSON.parse" in source.text else []
    return python_sources(project, script, root) if mentions_text(project, script, "json.load", "load_") else []


def _trees(project: Project, script: str, root: str) -> list[PythonTree]:
    trees = [parse_python(source) for source in python_sources(project, script, root)]
    return [tree for tree in trees if tree] if trees and trees[0] else []


@query
def script_shapes(project: Project, script: str, root: str) -> ScriptShapes:
    """This parses the script and its imports, so look at their text first."""
    from skillwire.facts.shapes.python import python_shapes

    return python_shapes(trees) if (trees := _trees(project, script, root)) else ScriptShapes()


@query
def uses_in_script(project: Project, script: str, root: str) -> tuple[tuple[str, Use], ...]:
    """For Python, the `uses` of `script_shapes`, without the cost of the rest."""
    if (language := language_of_path(script)) and language in _JAVASCRIPT:
        from skillwire.facts.shapes.javascript_uses import javascript_uses

        source = project.peek(script)
        return javascript_uses(parse_sitter(source, language)) if source else ()
    from skillwire.facts.shapes.python import python_uses

    return python_uses(trees) if (trees := _trees(project, script, root)) else ()


@query
def written_by_script(project: Project, script: str, root: str, name: str) -> tuple[Documented, ...]:
    """The shapes that it writes to the JSON files of this name."""
    if not any(_QUOTED_JSON.search(source.text) for source in python_sources(project, script, root)):
        return ()
    from skillwire.facts.shapes.python import python_writes

    trees = _trees(project, script, root)
    return tuple(shape for _, shape in python_writes(trees, name)) if trees else ()
