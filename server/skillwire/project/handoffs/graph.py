"""The graph of one plugin."""

from collections.abc import Iterator

from skillwire.facts.contracts import contract
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.handoffs.model import Access, Artifact, Edge, Graph
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve import component_references, resolve_name
from skillwire.scripts.file_access.model import DEPTHS

_CALLS = frozenset({"subagent_type", "skill_call", "fork", "preload"})


def firmness(access: Access) -> int:
    """Sorts the firmest read first."""
    return DEPTHS.index(access.mention.depth)


def handovers(artifact: Artifact, *, once_per_writer: bool = False) -> Iterator[tuple[Access, Access]]:
    """For each pair of components that the file passes between, the write and the firmest read.

    A component that has written the file before it reads it, reads its own copy. So does one that shares the write.
    """
    written: dict[Component | None, list[Access]] = {}
    for write in artifact.writers:
        written.setdefault(write.component, []).append(write)
    waiting = dict(written)
    done: set[Component | None] = {None}
    for read in sorted((each for each in artifact.readers if each.is_firm), key=firmness):
        own = written.get(read.component, [])
        if read.component in done or any(_precedes(write, read) for write in own):
            continue
        done.add(read.component)
        shared = {write.mention for write in own}
        for component, writes in list(waiting.items()):
            if component and (theirs := next((each for each in writes if each.mention not in shared), None)):
                yield theirs, read
                if once_per_writer:
                    del waiting[component]


def _precedes(write: Access, read: Access) -> bool:
    return write.mention.depth != "declared" and write.place.path == read.place.path and write.place < read.place


@query
def reference_edges(project: Project, component: Component) -> tuple[Edge, ...]:
    """One edge to each component that this one names."""
    edges: dict[Component, Edge] = {}
    for reference, resolution in component_references(project, component):
        target = resolution.component
        if target and target != component:
            edge = Edge(component, target, None, "dispatch" if reference.syntax in _CALLS else "prose", reference.span)
            if target not in edges or (edge.depth, edges[target].depth) == ("dispatch", "prose"):
                edges[target] = edge
    source = project.peek(component.path)
    if declared := contract(source) if source else None:
        for name in (*declared.next, *(peer for entry in declared.produces for peer in entry.peers)):
            target = resolve_name(project, component.plugin, name.text).component
            if target and target != component:
                edges.setdefault(target, Edge(component, target, None, "declared", name.span))
    return tuple(edges.values())


@query
def handoff_graph(project: Project, plugin: Plugin) -> Graph:
    """With an edge for each writer and reader of a file, which may be very many: an audit does without it."""
    members, found = components(project, plugin), artifacts(project, plugin, True)
    edges = [
        Edge(write.component, read.component, artifact.name, read.mention.depth, read.place)
        for artifact in found
        for write, read in handovers(artifact)
        if write.component and read.component
    ]
    edges += [edge for component in members for edge in reference_edges(project, component)]
    return Graph(members, found, tuple(edges))


@query
def _chained(project: Project, plugin: Plugin) -> frozenset[Component]:
    edges = (edge for component in components(project, plugin) for edge in reference_edges(project, component))
    found = {end for edge in edges for end in (edge.source, edge.target)}
    return frozenset(found.union(*(each.producers + each.consumers for each in artifacts(project, plugin, False))))


@query
def feeding(project: Project, plugin: Plugin) -> frozenset[Component]:
    """The components that write a file which another reads."""
    pairs = (pair for each in artifacts(project, plugin, False) for pair in handovers(each, once_per_writer=True))
    return frozenset(write.component for write, _ in pairs if write.component)


@query
def is_chained(project: Project, component: Component) -> bool:
    """Whether the component is an end of an edge, or touches an artifact."""
    return component in _chained(project, component.plugin)
