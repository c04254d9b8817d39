"""The handoff graph as a Mermaid flowchart."""

from collections.abc import Iterable, Iterator

from skillwire.project.database import Project
from skillwire.project.handoffs.graph import firmness, handoff_graph
from skillwire.project.handoffs.model import Access
from skillwire.project.model import Component, Plugin
from skillwire.report.graph import name_within
from skillwire.report.terminal import printable
from skillwire.text import paths


def _label(text: str) -> str:
    """Quoted, with whatever Mermaid or HTML could act on written as an entity."""
    return '"' + "".join(c if c.isalnum() or c in " ._-/" else f"#{ord(c)};" for c in printable(text)) + '"'


class _Chart:
    """The lines for one plugin. Users' names appear only in labels."""

    def __init__(self, project: Project, plugin: Plugin, prefix: str) -> None:
        self.project = project
        self.plugin = plugin
        self.prefix = prefix
        self.ids: dict[object, str] = {}
        self.nodes: list[str] = []

    def node(self, key: object, opening: str, text: str, closing: str) -> str:
        if key not in self.ids:
            self.ids[key] = f"{self.prefix}n{len(self.ids)}"
            self.nodes.append(f"{self.ids[key]}{opening}{_label(text)}{closing}")
        return self.ids[key]

    def component(self, component: Component) -> str:
        opening, closing = ("([", "])") if component.kind == "agent" else ("[", "]")
        return self.node(component, opening, name_within(self.project, component, self.plugin), closing)

    def party(self, access: Access) -> str:
        path = access.mention.span.path
        return self.component(access.component) if access.component else self.node(path, "[[", paths.name(path), "]]")

    def lines(self) -> Iterator[str]:
        graph, links = handoff_graph(self.project, self.plugin), []
        for component in graph.components:
            self.component(component)
        for index, artifact in enumerate(graph.artifacts):
            file = self.node(index, "[(", artifact.name, ")]" + ":::unconsumed" * (artifact.status == "unconsumed"))
            links += [f"{self.party(write)} --> {file}" for write in artifact.writers]
            depths: dict[str, str] = {}
            for read in sorted(artifact.readers, key=firmness):
                depths.setdefault(self.party(read), read.mention.depth if read.is_firm else "perhaps")
            links += [f"{file} -->|{depth}| {reader}" for reader, depth in depths.items()]
        named = (edge for edge in graph.edges if edge.artifact is None)
        links += [f"{self.component(edge.source)} -.-> {self.component(edge.target)}" for edge in named]
        yield f"  subgraph {self.prefix}[{_label(self.plugin.name)}]"
        yield from (f"    {line}" for line in (*self.nodes, *dict.fromkeys(links)))
        yield "  end"


def graph_mermaid(project: Project, plugins: Iterable[Plugin]) -> str:
    """Solid arrows carry files; a dotted one says only that a component names another."""
    lines = ["flowchart LR"]
    for index, plugin in enumerate(plugins):
        lines += _Chart(project, plugin, f"p{index}").lines()
    return "\n".join([*lines, "  classDef unconsumed stroke:#c62828,stroke-width:3px,stroke-dasharray:4"])
