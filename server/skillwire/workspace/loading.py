"""Opening a project."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from skillwire.project.database import Project
from skillwire.project.host import Tree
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
    return Opened(
        Project(tree, discovery.plugins, runtime_facts, MATCHER, frozenset(targets), discovery.folders), discovery
    )
