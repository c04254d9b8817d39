"""Opening a project."""

from collections.abc import Callable, Iterable
from functools import cache

from skillwire.project.database import Layout, Project
from skillwire.project.host import Tree
from skillwire.project.model import Plugin
from skillwire.text.records import NamedTuple
from skillwire.workspace.discovery import Discovery, discover
from skillwire.workspace.matcher import MATCHER
from skillwire.workspace.runtime_facts import runtime_facts


class Opened(NamedTuple):
    project: Project
    discovery: Discovery


def open_project(
    tree: Tree,
    starts: Iterable[str],
    targets: Iterable[str] = ("claude-code",),
    excluded: Callable[[str], bool] = lambda path: False,
) -> Opened:
    discovery = discover(tree, starts, excluded)
    project = Project(
        tree, layout(tree, discovery.plugins, discovery.folders), runtime_facts, MATCHER, frozenset(targets)
    )
    return Opened(project, discovery)


def layout(tree: Tree, plugins: tuple[Plugin, ...], folders: tuple[str, ...]) -> Layout:
    @cache
    def index() -> dict[str, tuple[Plugin, ...]]:
        from skillwire.project.components import holders

        return holders(Project(tree, Layout(plugins, folders, dict), runtime_facts, MATCHER))

    return Layout(plugins, folders, index)
