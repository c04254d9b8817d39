"""Whether a plugin's hooks can stop the model."""

from typing import Literal

from skillwire.project.database import Project, query
from skillwire.project.hooks import hooks
from skillwire.project.model import Plugin

Family = Literal["hook-enforced", "advisory-only"]


@query
def family(project: Project, plugin: Plugin) -> Family:
    """Hook-enforced if a PreToolUse command hook is not shown to be unable to deny."""
    for hook in hooks(project, plugin):
        if hook.event == "PreToolUse" and hook.type == "command":
            from skillwire.project.guards import guard

            if guard(project, hook).can_block.value is not False:
                return "hook-enforced"
    return "advisory-only"
