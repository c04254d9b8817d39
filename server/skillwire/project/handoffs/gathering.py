"""Every access in a plugin that can bear on a handoff."""

from collections import Counter
from collections.abc import Iterator

from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.accesses import (
    handoff_names,
    is_bundled,
    script_accesses,
    stated_access,
    stated_accesses,
)
from skillwire.project.handoffs.model import Access
from skillwire.project.model import Component, Plugin
from skillwire.scripts.file_access.model import is_structured


@query
def document_patterns(project: Project, component: Component) -> frozenset[str]:
    """The documents that the component's own file names."""
    source = project.peek(component.path)
    names = handoff_names(source) if source else ()
    return frozenset(name.pattern for name in names if not is_structured(name.pattern))


@query
def document_accesses(project: Project, component: Component, patterns: frozenset[str]) -> tuple[Access, ...]:
    source = project.peek(component.path)
    if source is None:
        return ()
    names = (name for name in handoff_names(source) if name.pattern in patterns)
    return tuple(
        stated_access(project, component, source, name)
        for name in names
        if not is_bundled(project, component, source, name)
    )


def _shared_documents(project: Project, plugin: Plugin) -> Iterator[Access]:
    """A document is a handoff only if two components name it, which spares reading most sentences."""
    named = {component: document_patterns(project, component) for component in components(project, plugin)}
    counts = Counter(pattern for patterns in named.values() for pattern in patterns)
    for component, patterns in named.items():
        if shared := frozenset(pattern for pattern in patterns if counts[pattern] > 1):
            yield from document_accesses(project, component, shared)


@query
def plugin_accesses(project: Project, plugin: Plugin, thorough: bool) -> tuple[Access, ...]:
    """Unless `thorough`, a bare skill's scripts and references are read only if its own file writes a data file."""
    found = list(_shared_documents(project, plugin))
    for component in components(project, plugin):
        own = stated_accesses(project, component, False)
        if thorough or plugin.kind != "skills" or any(access.mention.role == "write" for access in own):
            found += [*stated_accesses(project, component, True), *script_accesses(project, component)]
        else:
            found += own
    return tuple(found)
