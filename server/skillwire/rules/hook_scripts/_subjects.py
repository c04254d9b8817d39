"""The hooks that these rules run on."""

from collections.abc import Iterable

from skillwire.project.database import Project
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin


def each_command_hook(project: Project, plugin: Plugin) -> Iterable[Hook]:
    """The command hooks that load, on events whose input and output are known."""
    found = hooks(project, plugin)
    return [hook for hook in found if hook.loads and hook.type == "command" and event_facts(project.data, hook.event)]


def each_judging_hook(project: Project, plugin: Plugin) -> Iterable[Hook]:
    return [hook for hook in hooks(project, plugin) if hook.loads and hook.type in ("prompt", "agent")]
