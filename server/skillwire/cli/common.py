"""What every command shares."""

import json
import os
import sys
from collections.abc import Iterable

from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.text.records import NamedTuple
from skillwire.workspace.disk import DiskTree, core_path
from skillwire.workspace.loading import open_project

OK, FAILED, BAD_INPUT, CRASHED = range(4)


class UsageError(Exception):
    """Bad usage or bad input. The message names the cause, and the exit status is 2."""


class Target(NamedTuple):
    project: Project
    plugins: tuple[Plugin, ...]
    """Those that the paths select, marketplaces left out."""
    unreadable: tuple[tuple[str, str], ...]
    cwd: str
    """What printed paths are relative to."""


def existing_paths(arguments: Iterable[str]) -> list[str]:
    for argument in arguments:
        try:
            os.lstat(argument)
        except (OSError, ValueError) as error:
            cause = "permission denied" if isinstance(error, PermissionError) else "no such file or folder"
            raise UsageError(f"{argument}: {cause}") from None
    return [core_path(argument) for argument in arguments]


def open_target(*arguments: str) -> Target:
    """Opens the PATH arguments of a command."""
    project, discovery = open_project(DiskTree(), existing_paths(arguments))
    plugins = tuple(plugin for plugin in discovery.selected if plugin.kind != "marketplace")
    return Target(project, plugins, discovery.unreadable, core_path("."))


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def json_text(value: object, *, indented: bool) -> str:
    """In ASCII, and without the `##[` that a CI runner would obey."""
    return json.dumps(value, indent=2 if indented else None).replace("##[", "##\\u005b")


def print_json(value: object) -> None:
    print(json_text(value, indented=sys.stdout.isatty()))
