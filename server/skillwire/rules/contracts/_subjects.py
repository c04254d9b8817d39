"""What the rules about contracts run on."""

from collections.abc import Iterable, Iterator

from skillwire.facts.contracts import Contract, Name, contract
from skillwire.project.components import components
from skillwire.project.database import Project
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve import Resolution, resolve_name
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source


class ContractFile(NamedTuple):
    component: Component
    source: Source

    @property
    def contract(self) -> Contract:
        found = contract(self.source)
        assert found is not None
        return found


def each_contract(project: Project, plugin: Plugin) -> Iterable[ContractFile]:
    """Every skill, command and agent that has a `yaml handoff` block."""
    for component in components(project, plugin):
        if (source := project.source(component.path)) and contract(source):
            yield ContractFile(component, source)


def resolve_peer(project: Project, component: Component, name: Name) -> Resolution:
    return resolve_name(project, component.plugin, name.text.removeprefix("/"))


def peers(project: Project, component: Component, names: Iterable[Name]) -> Iterator[tuple[Name, Component]]:
    return ((name, found) for name in names if (found := resolve_peer(project, component, name).component))
