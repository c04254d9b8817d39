"""What the hook rules run on. A file that does not parse has one finding, so nothing in it is a subject."""

from collections.abc import Iterable

from skillwire.project.database import Project
from skillwire.project.hook_tables import HookTable, hook_tables
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin


def each_table(project: Project, plugin: Plugin) -> Iterable[HookTable]:
    return [table for table in hook_tables(project, plugin) if table.parses and table.is_read]


def each_hook(project: Project, plugin: Plugin) -> Iterable[Hook]:
    return [hook for hook in hooks(project, plugin) if hook.table.parses and hook.table.is_read]


def siblings(project: Project, hook: Hook) -> list[Hook]:
    """The other hooks for the same event, from the same place, that load if this one does."""
    found = (each for each in hooks(project, hook.plugin) if each.loads or not hook.loads)
    return [each for each in found if each != hook and (each.table, each.event) == (hook.table, hook.event)]


def each_group(project: Project, plugin: Plugin) -> Iterable[Hook]:
    """One hook for each matcher group."""
    return {hook.group: hook for hook in each_hook(project, plugin)}.values()
