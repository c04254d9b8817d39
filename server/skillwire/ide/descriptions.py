"""Markdown that describes a component or an artifact. Users' text stays text in it."""

from collections.abc import Iterable

from skillwire.facts.shapes.model import Shape
from skillwire.ide.artifacts import artifact_fields
from skillwire.project.components import fields, qualified_name
from skillwire.project.database import Project
from skillwire.project.dimensions.model import DIMENSIONS, LABELS
from skillwire.project.dimensions.scores import scores
from skillwire.project.handoffs.model import Access, Artifact
from skillwire.project.keys import is_model_invocable
from skillwire.project.model import Component, Plugin
from skillwire.report.markdown import escaped
from skillwire.report.terminal import printable
from skillwire.text import paths
from skillwire.text.wording import brief

_MAX_DESCRIPTION = 600
_MAX_FIELDS = 30


def plain(text: str) -> str:
    return escaped(" ".join(text.split()))


def code(text: str) -> str:
    return "`" + printable(text).replace("`", "'") + "`"


def summary(project: Project, component: Component) -> str:
    """Its name and its description."""
    description = fields(project, component).text("description") or ""
    cut = brief(description, _MAX_DESCRIPTION)
    return f"{component.kind.capitalize()} {code(qualified_name(project, component))}\n\n{plain(cut)}".rstrip()


def describe_component(project: Project, component: Component) -> str:
    parts = [summary(project, component)]
    if not is_model_invocable(project, component):
        parts.append("Only the user may invoke it.")
    if found := scores(project, component):
        missing = ", ".join(LABELS[dimension] for dimension in found.missing)
        parts.append(
            f"Handoff score **{found.total}/{len(DIMENSIONS)}**" + (f"; missing: {missing}" if missing else "")
        )
    return "\n\n".join(parts)


def describe_artifact(project: Project, plugin: Plugin, artifact: Artifact) -> str:
    parts = [f"Artifact {code(artifact.name)}", f"Written by {_actors(project, plugin, artifact.writers)}."]
    if artifact.readers:
        parts.append(f"Read by {_actors(project, plugin, artifact.readers)}.")
    elif artifact.status == "unconsumed":
        parts.append("No reader was found.")
    else:
        why = artifact.reason or "it may have a reader that cannot be seen from here"
        parts.append(f"No reader was found. It is not flagged: {plain(why.rstrip('.'))}.")
    found = artifact_fields(project, artifact)
    lines = [f"- {code(name)} {describe_shape(shape)}".rstrip() for name, shape in found.items()][:_MAX_FIELDS]
    if lines:
        parts += ["Fields:", "\n".join(lines + ["- …"] * (len(found) > _MAX_FIELDS))]
    elif artifact.structured:
        parts.append("Its shape is not documented.")
    return "\n\n".join(parts)


def describe_shape(shape: Shape) -> str:
    return " or ".join(code(value.text) for value in shape.values) or plain(shape.type or "")


def _actors(project: Project, plugin: Plugin, accesses: Iterable[Access]) -> str:
    """Each component or script once, with how it touches the file."""
    actors: dict[str, dict[str, None]] = {}
    for component, mention, _ in accesses:
        name = qualified_name(project, component) if component else paths.relative(mention.span.path, plugin.base)
        actors.setdefault(name, {})[mention.depth] = None
    return ", ".join(f"{code(name)} ({', '.join(depths)})" for name, depths in actors.items())
