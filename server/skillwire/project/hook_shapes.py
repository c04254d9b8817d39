"""Reads a table of hooks as Claude Code validates it: which handlers it holds, and which entries are malformed."""

from collections.abc import Iterator
from typing import Any, Literal

from skillwire.project.database import Project, query
from skillwire.project.hook_output import has_type
from skillwire.project.hook_tables import HookTable, hook_tables
from skillwire.project.stray_hooks import GuardSearch, is_blank
from skillwire.syntax.nodes import Mapping, Node, Pair, Scalar, Sequence
from skillwire.text.limits import MAX_COMMAND_LENGTH, MAX_HOOKS, too_many
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.remarks import is_remark

_URL = rx(r"[A-Za-z][A-Za-z0-9+.-]*:")
_NAME = rx(r"[\w:-]+")

MalformedKind = Literal[
    "no-wrapper", "second-wrapper", "not-a-table", "event-not-a-list", "group-not-an-object", "flat-handler",
    "no-handlers", "handlers-not-a-list", "matcher-not-a-string", "handler-not-an-object", "no-type",
    "missing-field", "bad-field", "stray-hooks", "no-event", "bad-description",
]  # fmt: skip


class Malformed(NamedTuple):
    kind: MalformedKind
    node: Node
    """The entry, or for a field its value."""
    event: str = ""
    field: str = ""
    spreads: bool = False
    """It takes the rest of its table with it. See `HookTable.can_unload_plugin` and `can_unload_agent`.

    That goes for a fault under a guard event, for `hooks` that is no object, and for a group or a guard event where
    none is read. A guard event that is `null` or `[]` never does.
    """
    owner: Node | None = None
    """The group or handler that has the field."""


class Entry(NamedTuple):
    event: Pair
    group: Node
    handler: Node
    well_formed: bool


class Reading(NamedTuple):
    entries: tuple[Entry, ...]
    malformed: tuple[Malformed, ...]


@query
def read_table(project: Project, table: HookTable) -> Reading:
    reader = _Reader(project.data("events"), table)
    reader.read()
    if max(len(reader.entries), len(reader.malformed)) > MAX_HOOKS:
        raise too_many(table.source.path, "hooks", MAX_HOOKS)
    if any(len(entry.handler.text("command") or "") > MAX_COMMAND_LENGTH for entry in reader.entries):
        raise too_many(table.source.path, "characters in a hook's command", MAX_COMMAND_LENGTH)
    return Reading(tuple(reader.entries), tuple(reader.malformed) if table.parses else ())


def event_pairs(table: HookTable) -> tuple[Pair, ...]:
    """The entries that are meant as events, also where the wrapper is doubled."""
    events = table.events
    inner = events.get("hooks") if events else None
    return inner.pairs if isinstance(inner, Mapping) else events.pairs if events else ()


def only_names_hooks(project: Project, table: HookTable) -> bool:
    """Whether a header lists bare names, or scripts that the plugin registers elsewhere, and so defines no hook."""
    if table.origin != "frontmatter" or not isinstance(table.events, Sequence):
        return False
    texts = [each.source.text for each in hook_tables(project, table.plugin) if each.origin != "frontmatter"]
    names = (item.string for item in table.events.items)
    return all(name and (_NAME.fullmatch(name) or any(name in text for text in texts)) for name in names)


class _Reader(GuardSearch):
    def __init__(self, facts: dict[str, Any], table: HookTable) -> None:
        super().__init__(facts["events"])
        self.facts = facts
        self.table = table
        self.entries: list[Entry] = []
        self.malformed: list[Malformed] = []

    def stray_keys(self) -> Iterator[Pair]:
        """The keys, beside `hooks` or in it, for whose content Claude Code refuses the table."""
        holder, events, origin = self.table.holder, self.table.events, self.table.origin
        inside = events.pairs if events and (origin != "frontmatter" or self.table.can_unload_agent) else ()
        beside = holder.pairs if holder and (origin == "file" or (origin == "settings" and events)) else ()
        is_entry = events and not self.has_events(events) and (events.text("type") or self.is_group(events))
        if is_entry and origin == "file":
            yield from (pair for pair in beside if pair.name == "hooks")
        else:
            yield from (pair for pair in inside if self.hides_guard(pair, groups=not pair.value.items))
        yield from (pair for pair in beside if pair.name != "hooks" and self.hides_guard(pair))

    def note(self, kind: MalformedKind, node: Node, event: str, field: str = "", owner: Node | None = None) -> None:
        self.malformed.append(Malformed(kind, node, event, field, self.guards(event), owner))

    def read(self) -> None:
        holder, events, origin = self.table.holder, self.table.events, self.table.origin
        strays = []
        if holder and origin in ("file", "settings"):
            strays = [pair for pair in holder.pairs if pair.name in self.facts["events"]]
            strays = [pair for pair in strays if not (events and is_blank(pair.value))]
            for pair in sorted(strays, key=lambda pair: not self.holds_guard(pair))[: None if events else 1]:
                self.malformed.append(Malformed("no-wrapper", pair.key, pair.name, spreads=self.holds_guard(pair)))
            if origin == "file" and not (events or strays or holder.get("modules")):
                self.malformed.append(Malformed("not-a-table", holder, spreads=any(map(self.may_guard, holder.items))))
        if events and not isinstance(events, Mapping):
            if self.table.can_unload_agent and (events.plain() or isinstance(events, Sequence)):
                self.malformed.append(Malformed("not-a-table", events, spreads=True))
            elif origin != "frontmatter" or events.plain():
                spreads = origin == "file" and events.plain() is not None
                self.malformed.append(Malformed("not-a-table", events, spreads=spreads))
        elif events and (wrapper := events.pair("hooks")) and isinstance(wrapper.value, Mapping):
            spreads = any(map(self.holds_guard, wrapper.value.pairs))
            self.malformed.append(Malformed("second-wrapper", wrapper.key, spreads=spreads))
        for pair in (*event_pairs(self.table), *strays):
            counts = events is not None and events.pair(pair.name) is pair and pair.name in self.facts["events"]
            known = len(self.malformed)
            if not isinstance(pair.value, Sequence):
                fault = Malformed("event-not-a-list", pair.value, pair.name, spreads=self.holds_guard(pair))
                self.malformed.append(fault)
            for group in pair.value.one_or_many() if pair.value.pairs else pair.value.items:
                self.group(pair, group, counts and isinstance(pair.value, Sequence))
            if not counts:
                del self.malformed[known:]
        if not any(fault.spreads for fault in self.malformed):
            hidden = [Malformed("stray-hooks", pair.key, pair.name, spreads=True) for pair in self.stray_keys()]
            others = [fault for fault in self.malformed if not (hidden and fault.kind == "not-a-table")]
            self.malformed = others + hidden
        if events and (origin == "inline" or self.table.can_unload_agent) and self.is_group(events):
            self.malformed = [Malformed("no-event", events, spreads=True)]
        elif not any(fault.spreads for fault in self.malformed):
            self.malformed += self.outer_faults()
        if self.table.is_in_an_entry:
            self.malformed = [fault._replace(spreads=True) for fault in self.malformed]

    def outer_faults(self) -> Iterator[Malformed]:
        holder, events, origin = self.table.holder, self.table.events, self.table.origin
        if events and origin != "frontmatter" and not self.has_events(events) and _has_only_words(events):
            yield Malformed("no-event", events)
        about = holder.get("description") if holder and origin == "file" else None
        if about and about.string is None and events and self.has_events(events):
            yield Malformed("bad-description", about, spreads=any(map(self.holds_guard, events.pairs)))

    def group(self, event: Pair, group: Node, counts: bool) -> None:
        known = len(self.malformed)
        handlers, matcher = group.get("hooks"), group.get("matcher")
        if not isinstance(group, Mapping):
            self.note("group-not-an-object", group, event.name)
        elif handlers is None and any(group.pair(key) for key in ("type", "command", "prompt", "url")):
            self.note("flat-handler", group, event.name)
            self.entries.append(Entry(event, group, group, False))
        elif handlers is None and group is not event.value:
            self.note("no-handlers", group, event.name)
        elif handlers is not None and not isinstance(handlers, Sequence):
            self.note("handlers-not-a-list", handlers, event.name)
        if matcher and matcher.string is None:
            self.note("matcher-not-a-string", matcher, event.name, "matcher", group)
        sound = counts and len(self.malformed) == known
        for handler in () if handlers is None else handlers.one_or_many() if handlers.pairs else handlers.items:
            faults = list(self.handler_faults(handler))
            for kind, node, field in faults:
                self.note(kind, node, event.name, field, handler)
            if isinstance(handler, Mapping):
                self.entries.append(Entry(event, group, handler, sound and not faults))

    def handler_faults(self, handler: Node) -> Iterator[tuple[MalformedKind, Node, str]]:
        declared = handler.get("type")
        if not isinstance(handler, Mapping):
            yield "handler-not-an-object", handler, ""
        elif declared is None:
            yield "no-type", handler, "type"
        elif declared.string not in self.facts["handler_types"]:
            yield "bad-field", declared, "type"
        else:
            for name in self.facts["handler_types"][declared.string]["required"]:
                if not handler.pair(name):
                    yield "missing-field", handler, name
            for name, field in self.facts["handler_fields"].items():
                if (node := handler.get(name)) and declared.string in field["types"] and not _fits(name, node, field):
                    yield "bad-field", node, name


def _has_only_words(events: Node) -> bool:
    """Whether it names a script or a command, with no list or object that could be an unknown event's."""
    pairs = [pair for pair in events.pairs if not is_remark(pair.name)]
    return any(pair.value.string for pair in pairs) and not any(
        pair.value.items or pair.value.pairs or pair.name == "hooks" for pair in pairs
    )


def _fits(name: str, node: Node, field: dict[str, Any]) -> bool:
    value: Any = node.value if isinstance(node, Scalar) else [] if isinstance(node, Sequence) else {}
    if not has_type(value, field["type"]) or value not in field.get("values", [value]):
        return False
    if name == "timeout":
        return bool(value > 0)
    if name == "url":
        return bool(_URL.match(value))
    return all(item.string is not None for item in node.items)
