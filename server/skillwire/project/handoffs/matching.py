"""Whether two accesses are to the same file."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.model import Access
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve import component_references
from skillwire.scripts.file_access.model import Mention, fits, folders_agree, is_specific
from skillwire.scripts.file_access.name_index import NameIndex


@query
def named_by(project: Project, component: Component) -> frozenset[Component]:
    """The other components that a component's own file names."""
    found = (each.resolution.component for each in component_references(project, component))
    return frozenset(other for other in found if other and other != component)


def names_unread(project: Project, component: Component | None) -> bool:
    """Whether it names a component whose text cannot be read, and which may well be the other end of its handoff."""
    return component is not None and any(project.peek(each.path) is None for each in named_by(project, component))


def are_related(project: Project, a: Component, b: Component) -> bool:
    return a == b or b in named_by(project, a) or a in named_by(project, b)


@lru_cache(maxsize=4096)
def anchor(folder: str) -> str:
    """The innermost folder that is spelt out."""
    return next((part for part in reversed(folder.split("/")) if part.strip("*.~")), "")


def same_name(a: Mention, b: Mention) -> bool:
    if not (fits(a.pattern, b.pattern) or fits(b.pattern, a.pattern)):
        return False
    return (is_specific(a.pattern) and is_specific(b.pattern)) or anchor(a.folder) == anchor(b.folder) != ""


def same_file(a: Mention, b: Mention) -> bool:
    return same_name(a, b) and folders_agree(a.folder, b.folder)


def may_share(project: Project, a: Access, b: Access) -> bool:
    return sharing_with(project, a)(b)


def sharing_with(project: Project, *accesses: Access) -> Callable[[Access], bool]:
    """Tells whether another access of the same plugin may be to the file of one of these.

    Bare skills may merely lie side by side: one must name the other, or both the same hidden folder.
    """
    related: set[str] = set()
    for access in accesses:
        if not access.component or access.component.plugin.kind != "skills":
            return lambda other: True
        related.add(access.component.path)
        related.update(_relatives(project, access.component.plugin).get(access.component.path, ()))
    hidden = {access.mention.folder for access in accesses if access.mention.folder.startswith(".")}
    return lambda other: not other.component or other.component.path in related or other.mention.folder in hidden


@query
def _relatives(project: Project, plugin: Plugin) -> dict[str, set[str]]:
    """For the file of each component, those of the components that it names or is named by."""
    found: dict[str, set[str]] = {}
    for component in components(project, plugin):
        for other in named_by(project, component):
            found.setdefault(component.path, set()).add(other.path)
            found.setdefault(other.path, set()).add(component.path)
    return found


class AccessIndex:
    """Finds the accesses whose name could be a given one, without comparing every pair."""

    def __init__(self, accesses: Iterable[Access]) -> None:
        self._by_pattern: dict[str, list[Access]] = {}
        self._by_place: dict[tuple[str, str], list[Access]] = {}
        self._names = NameIndex()
        for access in accesses:
            pattern = access.mention.pattern
            self._names.add(pattern)
            self._by_pattern.setdefault(pattern, []).append(access)
            if folder := anchor(access.mention.folder):
                self._by_place.setdefault((pattern, folder), []).append(access)

    def like(self, mention: Mention, screen: Callable[[Access], bool] | None = None) -> Iterator[Access]:
        """Those of which `same_name` holds."""
        for group in self._groups(mention):
            yield from filter(screen, group)

    def patterns_like(self, mention: Mention) -> set[str]:
        return {group[0].mention.pattern for group in self._groups(mention)}

    def _groups(self, mention: Mention) -> Iterator[list[Access]]:
        is_named, folder = is_specific(mention.pattern), anchor(mention.folder)
        for pattern in (mention.pattern, *self._names.like(mention.pattern)) if is_named or folder else ():
            by_name = is_named and is_specific(pattern)
            if group := self._by_pattern.get(pattern) if by_name else self._by_place.get((pattern, folder)):
                yield group
