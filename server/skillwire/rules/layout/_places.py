"""What the layout rules share."""

from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.model import Plugin
from skillwire.rules.findings import Fix
from skillwire.syntax.frontmatter import frontmatter
from skillwire.text import paths
from skillwire.text.edits import Move
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_COPY = rx(r'\bcp (?:-\w++ )*+"?([^\s"]++)"? (\S++)')


@query
def loaded_paths(project: Project) -> frozenset[str]:
    """Every component's file, of any plugin: the entries of a marketplace may share one folder."""
    return frozenset(component.path for plugin in project.plugins for component in components(project, plugin))


def looks_like_component(project: Project, path: str) -> bool:
    source = project.peek(path) if path.lower().endswith(".md") else None
    return bool(source and frontmatter(source).intended.pair("description"))


def is_copied_out(project: Project, plugin: Plugin, place: str) -> bool:
    """Whether the README or an install script copies what is written as `place`, which is then stock for elsewhere."""
    scripts = (
        paths.child(folder, name)
        for folder in (plugin.base, paths.child(plugin.base, "scripts"))
        for name in project.listing(folder)
        if name == "README.md" or (name.startswith(("install", "setup")) and name.endswith(".sh"))
    )
    copies = (found for source in filter(None, map(project.peek, scripts)) for found in _COPY.findall(source.text))
    return any(f"/{old}".endswith(f"/{place}") and ".claude/" not in new for old, new in copies)


def top_of(project: Project, path: str) -> Span:
    source = project.source(path)
    return source.line_span(0) if source else Span(path, 0, 0)


def move(project: Project, root: str, path: str, to: str) -> tuple[Fix, ...]:
    """Unsafe, since links to the old place break and the component starts to load."""
    return () if project.kind(to) else (Fix.unsafe(f"Move to `{paths.relative(to, root)}`", Move(path, to)),)
