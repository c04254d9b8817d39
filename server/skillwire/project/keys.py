"""The frontmatter keys of each kind of component, and how Claude Code reads their values."""

from functools import cache

from skillwire.project.components import components, fields
from skillwire.project.database import Project, query
from skillwire.project.host import RuntimeFacts
from skillwire.project.model import Component, ComponentKind
from skillwire.syntax.nodes import Node, Scalar
from skillwire.text.records import NamedTuple

_BOOLEANS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


class Key(NamedTuple):
    type: str
    """`string`, `boolean`, `list`, `tools`, `mapping`, `count`, `choice`, `model`, `effort`, `color` or `any`."""
    doc: str
    values: tuple[str, ...]
    alias_of: str | None
    """Set on a spelling that works but is not the one to offer."""
    ignored_in_plugins: bool


def header_keys(project: Project, kind: ComponentKind) -> dict[str, Key]:
    """A command takes the keys of a skill."""
    return _keys(project.data, "agent" if kind == "agent" else "skill")


@cache
def _keys(data: RuntimeFacts, kind: str) -> dict[str, Key]:
    return {
        name: Key(
            key["type"], key["doc"], tuple(key.get("values", ())), key.get("alias_of"), "ignored_in_plugins" in key
        )
        for name, key in data("frontmatter")[kind].items()
    }


def boolean(node: Node | None) -> bool | None:
    """None for a value that is no spelling of true or false."""
    return spelt_boolean(str(node.value)) if isinstance(node, Scalar) else None


def spelt_boolean(text: str) -> bool | None:
    return _BOOLEANS.get(text.strip().lower())


@query
def is_model_invocable(project: Project, component: Component) -> bool:
    """Whether the model may start it by name: false only under an effective `disable-model-invocation`."""
    return component.kind == "agent" or not boolean(fields(project, component).get("disable-model-invocation"))


def is_refused(project: Project, component: Component) -> bool:
    """Whether the model's call of its name fails. In place of a plugin's user-only command it gets a namesake skill."""
    if is_model_invocable(project, component):
        return False
    skills = (each for each in components(project, component.plugin) if each.kind == "skill")
    return not any(
        each.location_name == component.location_name and is_model_invocable(project, each) for each in skills
    )
