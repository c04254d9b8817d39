"""The script that a contract's gate runs."""

from skillwire.facts.contracts import Name
from skillwire.syntax.launchers import unwrap
from skillwire.syntax.shell import split
from skillwire.text.source import Source


def gate_script(source: Source, run: Name) -> tuple[Name, bool] | None:
    """The path of the first script in a gate's command, and whether its exit code is the command's."""
    commands = split(run.text, 0, len(run.text), placeholders=True)
    for command in commands:
        launch = unwrap(command.words)
        if launch and launch.kind == "script":
            path = launch.target.text
            at = source.text.find(path, run.span.start, run.span.end)
            return Name(path, source.span(at, at + len(path)) if at >= 0 else run.span), len(commands) == 1
    return None
