"""What the layout rules share."""

from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.rules.findings import Fix
from skillwire.syntax.frontmatter import frontmatter
from skillwire.text import paths
from skillwire.text.edits import Move
from skillwire.text.spans import Span


@query
def loaded_paths(project: Project) -> frozenset[str]:
    """Every component's file, of any plugin: the entries of a marketplace may share one folder."""
    return frozenset(component.path for plugin in project.plugins for component in components(project, plugin))


def looks_like_component(project: Project, path: str) -> bool:
    source = project.peek(path) if path.lower().endswith(".md") else None
    return bool(source and frontmatter(source).intended.pair("description"))


def top_of(project: Project, path: str) -> Span:
    source = project.source(path)
    return source.line_span(0) if source else Span(path, 0, 0)


def move(project: Project, root: str, path: str, to: str) -> tuple[Fix, ...]:
    """Unsafe, since links to the old place break and the component starts to load."""
    return () if project.kind(to) else (Fix.unsafe(f"Move to `{paths.relative(to, root)}`", Move(path, to)),)
