"""Two components answer to the same name, and only one of them is listed.

Agents are known by their `name`, whatever their files are called. Skills and commands share one set of names, so
`commands/ship.md` and `skills/ship/` collide: a plugin keeps the command, and a project the skill. A command that
only calls the skill of its own name therefore calls itself.

Flagged:
    === agents/reviewer.md
    ---
    name: reviewer
    description: Reviews code
    ---
    === agents/security.md
    ---
    name: reviewer
    description: Reviews code for security
    ---

Accepted:
    === agents/review.md
    ---
    name: review
    description: Reviews code
    ---
    === commands/review.md
    Dispatch the review agent.
"""

from collections.abc import Iterator

from skillwire.project.components import (
    component_name,
    components,
    declared_name,
    fields,
)
from skillwire.project.database import Project
from skillwire.project.model import Component, Plugin
from skillwire.rules.findings import Finding, Related
from skillwire.rules.layout._places import top_of
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.text import paths
from skillwire.text.spans import Span


@rule("duplicate-component-name", "error", on=each_plugin)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    seen: dict[tuple[bool, str], Component] = {}
    for component in components(project, plugin):
        name = component_name(project, component)
        first = seen.setdefault((component.kind == "agent", name), component)
        if first is component or project.real_path(first.path) == project.real_path(component.path):
            continue
        if (
            plugin.kind == "project"
            and component.kind == "agent"
            and not all(declared_name(project, each) for each in (first, component))
        ):
            continue
        other = paths.relative(first.path, plugin.base)
        effect = "only one of the two is listed"
        if (first.kind, component.kind) == ("skill", "command"):
            effect = f"the {'skill' if plugin.kind == 'plugin' else 'command'} never runs"
        yield Finding(
            _name_span(project, component),
            f"`{name}` is also the name of the {first.kind} `{other}`, so {effect}; rename one",
            related=(Related(_name_span(project, first), f"the other `{name}`"),),
            severity=None if component.kind == "agent" else "warning",
        )


def _name_span(project: Project, component: Component) -> Span:
    name = fields(project, component).get("name") if component.kind == "agent" else None
    return name.span if name else top_of(project, component.path)
