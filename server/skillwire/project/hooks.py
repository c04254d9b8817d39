"""Every hook handler that a plugin registers, and whether Claude Code loads it."""

from skillwire.project.components import declarations
from skillwire.project.database import Project, query
from skillwire.project.hook_shapes import Entry, read_table
from skillwire.project.hook_tables import HookTable, hook_tables
from skillwire.project.model import Component, Plugin
from skillwire.syntax.nodes import Node, Scalar
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

_FORGIVING = ("Stop", "SubagentStop", "TaskCompleted")


class Hook(NamedTuple):
    """One handler. It is hashable, and stays equal for as long as its file is unchanged."""

    table: HookTable
    event: str
    """As written, except that an agent's Stop is SubagentStop. It may be misspelt."""
    event_key: Scalar
    group: Node
    handler: Node
    loads: bool
    """False if it is malformed, of a type that its event refuses, or lost together with its file or plugin."""

    @property
    def plugin(self) -> Plugin:
        return self.table.plugin

    @property
    def source(self) -> Source:
        return self.table.source

    @property
    def component(self) -> Component | None:
        """The skill, command or agent in whose frontmatter it stands."""
        return self.table.component

    @property
    def type(self) -> str:
        return self.handler.text("type") or ("command" if self.handler.pair("command") else "")

    @property
    def matcher(self) -> str | None:
        return self.group.text("matcher")

    @property
    def condition(self) -> str | None:
        """The `if` rule."""
        return self.handler.text("if") or None

    @property
    def is_shared(self) -> bool:
        """False in the settings file that stays on one machine."""
        return not self.source.path.endswith("/settings.local.json")

    @property
    def background(self) -> bool:
        return self._has_flag("async") or self.rewakes

    def _has_flag(self, name: str) -> bool:
        flag = self.handler.get(name)
        return self.type == "command" and isinstance(flag, Scalar) and flag.value is True

    @property
    def rewakes(self) -> bool:
        """Whether it runs in the background, and exit 2 wakes the model."""
        return self._has_flag("asyncRewake")

    @property
    def is_read_loosely(self) -> bool:
        """Whether it is `async`: its output is then only searched for something to tell the model."""
        return self.background and not self.rewakes

    @property
    def forgives_missing_script(self) -> bool:
        """On some events Claude Code sees from stderr that the script is missing, and does not let that block."""
        is_forgiving = self.event in _FORGIVING or (self.event, self.plugin.kind) == ("UserPromptSubmit", "plugin")
        return is_forgiving and "2>" not in str(self.handler.text("command"))

    @property
    def on_failure(self) -> str | None:
        return self.handler.text("onFailure")

    @property
    def command(self) -> Scalar | None:
        """The `command` string of a command hook."""
        node = self.handler.get("command") if self.type == "command" else None
        return node if isinstance(node, Scalar) and node.string is not None else None

    @property
    def is_shell_form(self) -> bool:
        """Whether `sh -c` reads the command: it has no `args`, and is not for PowerShell."""
        return bool(self.command) and not self.handler.pair("args") and self.handler.text("shell") != "powershell"

    @property
    def span(self) -> Span:
        """The place that stands for the registration: its command, else its type."""
        return (self.command or self.handler.get("type") or self.handler).span


@query
def hooks(project: Project, plugin: Plugin) -> tuple[Hook, ...]:
    """In the order of their files, those that do not load included."""
    tables = hook_tables(project, plugin)
    if not tables:
        return ()
    spoilt = [table for table in tables if any(fault.spreads for fault in read_table(project, table).malformed)]
    plugin_loads = not any(table.can_unload_plugin for table in spoilt) and not _names_file_wrongly(project, plugin)
    found = []
    for table in tables:
        table_loads = plugin_loads and table.parses and table.is_read and table not in spoilt
        found += [_hook(project, table, entry, table_loads) for entry in read_table(project, table).entries]
    return tuple(found)


def hook_at(project: Project, plugin: Plugin, path: str, offset: int) -> Hook | None:
    """The handler under a cursor, else the first of the group under it."""
    here = [hook for hook in hooks(project, plugin) if hook.source.path == path and hook.group.span.covers(offset)]
    return next((hook for hook in here if hook.handler.span.covers(offset)), here[0] if here else None)


def _hook(project: Project, table: HookTable, entry: Entry, table_loads: bool) -> Hook:
    in_agent = table.component and table.component.kind == "agent"
    event = "SubagentStop" if in_agent and entry.event.name == "Stop" else entry.event.name
    loads = table_loads and entry.well_formed
    loads = loads and entry.handler.text("type") in project.data("events")["events"][event]["types"]
    return Hook(table, event, entry.event.key, entry.group, entry.handler, loads)


def _names_file_wrongly(project: Project, plugin: Plugin) -> bool:
    values = [data.get("hooks") for data in declarations(project, plugin)]
    entries = [entry for value in values for entry in (value if isinstance(value, list) else [value])]
    return any(isinstance(entry, str) and not entry.startswith("./") for entry in entries)
