"""The handoff graph for a terminal."""

from collections.abc import Iterable, Iterator
from typing import Any

from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.handoffs.graph import firmness, handoff_graph
from skillwire.project.handoffs.model import Access, Artifact
from skillwire.project.model import Plugin
from skillwire.report.graph import name_within, place_json
from skillwire.report.terminal import paint, printable
from skillwire.text import paths
from skillwire.text.wording import counted

_STYLES = {"consumed": "green", "unconsumed": "yellow", "terminal": "cyan", "unknown": "dim"}
_WIRING = {
    "script": "a script opens the file",
    "argument": "a command is given the file",
    "dispatch": "a result is passed in the call",
    "prose": "only the text says to read the file",
    "presence": "only the file's presence is tested",
    "none": "nothing was found to pass between them",
}


def _parties(project: Project, plugin: Plugin, verb: str, accesses: Iterable[Access], cwd: str) -> Iterator[str]:
    """One line for each component or script, at the first of its accesses."""
    firsts: dict[str, Access] = {}
    for access in accesses:
        script = paths.name(access.mention.span.path)
        firsts.setdefault(name_within(project, access.component, plugin) if access.component else script, access)
    for name, access in firsts.items():
        place = place_json(project, access.mention.span, cwd)
        depth = access.mention.depth if access.is_firm else "perhaps"
        yield printable(f"    {verb} {name} ({depth})  {place['path']}:{place['line']}")


def _artifact_lines(project: Project, plugin: Plugin, artifact: Artifact, cwd: str, colour: bool) -> Iterator[str]:
    status = artifact.status + (f": {artifact.reason}" if artifact.reason else "")
    yield f"  {paint(printable(artifact.name), 'bold', colour)}  {paint(status, _STYLES[artifact.status], colour)}"
    yield from _parties(project, plugin, "written by", artifact.writers, cwd)
    yield from _parties(project, plugin, "read by   ", sorted(artifact.readers, key=firmness), cwd)


def _plugin_text(project: Project, plugin: Plugin, cwd: str, colour: bool) -> str:
    graph = handoff_graph(project, plugin)
    sizes = zip(map(len, graph), ("component", "artifact", "edge"), strict=True)
    lines = [f"{paint(printable(plugin.name), 'bold', colour)}: " + ", ".join(counted(*size) for size in sizes)]
    for artifact in graph.artifacts:
        lines += _artifact_lines(project, plugin, artifact, cwd, colour)
    named: dict[str, list[str]] = {}
    for edge in graph.edges:
        if edge.artifact is None:
            named.setdefault(component_name(project, edge.source), []).append(name_within(project, edge.target, plugin))
    lines += [printable(f"  {source} names {', '.join(targets)}") for source, targets in named.items()]
    return "\n".join(lines)


def graph_text(project: Project, plugins: Iterable[Plugin], cwd: str, colour: bool = False) -> str:
    return "\n\n".join(_plugin_text(project, plugin, cwd, colour) for plugin in plugins)


def wiring_text(pair: dict[str, Any], colour: bool = False) -> str:
    """Takes what `wiring_json` gives."""
    heading = paint(printable(f"{pair['from']} -> {pair['to']}"), "bold", colour)
    lines = [f"{heading}: {pair['wiring']} ({_WIRING[pair['wiring']]})"]
    for each in pair["evidence"]:
        lines.append(printable(f"  {each['path']}:{each['line']}: {each['message']}"))
        lines.append(paint(printable(f"      {each['text']}"), "dim", colour))
    return "\n".join(lines)
