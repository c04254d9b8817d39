"""The handoff graph as JSON."""

from collections.abc import Iterable
from typing import Any

from skillwire.project.components import component_name, qualified_name
from skillwire.project.database import Project
from skillwire.project.handoffs.documented import schema_place
from skillwire.project.handoffs.graph import handoff_graph
from skillwire.project.handoffs.model import Access, Artifact
from skillwire.project.handoffs.wiring import wiring
from skillwire.project.model import Component, Plugin
from skillwire.text import paths
from skillwire.text.spans import Span


def place_json(project: Project, span: Span, cwd: str) -> dict[str, Any]:
    source = project.peek(span.path)
    return {"path": paths.relative(span.path, cwd), "line": source.line_number(span.start) if source else 1}


def name_within(project: Project, component: Component, plugin: Plugin) -> str:
    """A component of another plugin carries that plugin's prefix."""
    return (component_name if component.plugin == plugin else qualified_name)(project, component)


def _files(accesses: tuple[Access, ...], cwd: str) -> list[str]:
    """The components, then the scripts and documents that act for them."""
    found = [access.component.path for access in accesses if access.component]
    found += [access.mention.span.path for access in accesses]
    return [paths.relative(path, cwd) for path in dict.fromkeys(found)]


def _artifact_json(project: Project, plugin: Plugin, artifact: Artifact, cwd: str) -> dict[str, Any]:
    return {
        "name": artifact.name,
        "plugin": plugin.name,
        "has_schema": schema_place(project, artifact) is not None,
        "producers": _files(artifact.writers, cwd),
        "consumers": _files(artifact.readers, cwd),
        "status": artifact.status,
        "reason": artifact.reason,
        **place_json(project, artifact.writers[0].mention.span, cwd),
    }


def graph_json(project: Project, plugins: Iterable[Plugin], cwd: str) -> dict[str, Any]:
    found: dict[str, Any] = {"version": 1, "components": [], "artifacts": [], "edges": []}
    for plugin in plugins:
        graph = handoff_graph(project, plugin)
        found["components"] += (
            {
                "name": component_name(project, each),
                "kind": each.kind,
                "plugin": plugin.name,
                "path": paths.relative(each.path, cwd),
            }
            for each in graph.components
        )
        found["artifacts"] += (_artifact_json(project, plugin, each, cwd) for each in graph.artifacts)
        found["edges"] += (
            {
                "from": name_within(project, edge.source, plugin),
                "to": name_within(project, edge.target, plugin),
                "artifact": edge.artifact,
                "depth": edge.depth,
                **place_json(project, edge.span, cwd),
                "plugin": plugin.name,
                "from_path": paths.relative(edge.source.path, cwd),
                "to_path": paths.relative(edge.target.path, cwd),
            }
            for edge in graph.edges
        )
    return found


def wiring_json(project: Project, producer: Component, consumer: Component, cwd: str) -> dict[str, Any]:
    """What passes between two components, with the lines that show it."""
    found = wiring(project, producer, consumer)
    evidence = []
    for span, message in found.evidence:
        source = project.peek(span.path)
        _, start, end = source.line_span(span.start) if source else span
        line = source.text[max(start, span.start - 200) : min(end, span.end + 200)].strip() if source else ""
        evidence.append({**place_json(project, span, cwd), "message": message, "text": line})
    return {
        "from": component_name(project, producer),
        "to": name_within(project, consumer, producer.plugin),
        "wiring": found.depth,
        "artifacts": list(found.artifacts),
        "evidence": evidence,
    }
