"""Naming the input that a command could not read, so that its result is not taken for complete."""

import sys

from skillwire.cli.common import Target
from skillwire.project.components import components
from skillwire.project.hook_tables import hook_files
from skillwire.project.host import Unreadable
from skillwire.project.model import MANIFEST
from skillwire.report.terminal import printable
from skillwire.text import paths


def report_unread(target: Target) -> bool:
    """Prints each folder and needed file that could not be read. True if any."""
    project, unread = target.project, dict(target.unreadable)
    for path, reason in project.unread().items():
        if any(paths.is_within(path, plugin.base) for plugin in target.plugins):
            unread[path] = reason
    for plugin in target.plugins:
        files = (plugin.path(MANIFEST), *hook_files(project, plugin))
        for path in (*files, *(each.path for each in components(project, plugin))):
            if isinstance(found := project.fetch("source", path), Unreadable):
                unread[path] = found.reason
    for path, reason in unread.items():
        print(printable(f"skillwire: {paths.relative(path, target.cwd)}: {reason}"), file=sys.stderr)
    return bool(unread)
