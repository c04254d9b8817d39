"""A hook entry does not have the shape that Claude Code requires.

The shape is `hooks`, then an event, then a list of groups, each with an optional `matcher` and a list of `hooks`, each
with a `type`. A malformed entry is skipped. Under PreToolUse or PermissionRequest it does more harm: a plugin then
fails to load altogether, skills included, a project's agent too, and a settings file or a skill loses all its hooks.

A plugin also fails to load when the `hooks` of its hooks file is a list, a string or a number. So it does when a group
or one of those two events lies under some other key, even one that is meant to turn it off. Hooks
that stand under no event at all, as in `{"event": "Stop", "script": "stop.sh"}`, are a warning.

In a marketplace's entry, any fault stops the install. A project's agent also fails to load when its `hooks` is a list,
even an empty one, or a word.

A file that is empty or holds nothing but remarks is a note. So is such an entry, where it alone is skipped, and a
header that only lists the names of hooks.

Fixes that only add a missing level or convert a quoted number are safe. Those that guess a value are not.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "type": "command", "command": "check-path"}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}
"""

from collections.abc import Iterator
from typing import Any

from skillwire.project.database import Project
from skillwire.project.hook_output import type_phrase
from skillwire.project.hook_shapes import Malformed, only_names_hooks, read_table
from skillwire.project.hook_tables import HookTable, hook_files
from skillwire.project.model import MANIFEST
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hooks._hosts import is_for_another_host
from skillwire.rules.hooks._mending import move_pair, nest_pairs, text_of, wrap
from skillwire.rules.hooks._subjects import each_table
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Mapping, Node, Scalar, Sequence
from skillwire.syntax.tree_edits import insert_pair, quoted, remove_pair, replace_scalar
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.remarks import is_remark
from skillwire.text.source import Source
from skillwire.text.spelling import nearest

_PROBLEMS = {
    "no-wrapper": ("`{event}` stands outside `hooks`", 'put the events inside `"hooks": {{…}}`'),
    "second-wrapper": ("`hooks` is nested in `hooks`", "put the events directly in the outer one"),
    "not-a-table": ("this holds no `hooks` object of events", 'write `"hooks": {{"{first}": […]}}`'),
    "stray-hooks": (
        "`{event}` holds hooks in a place or shape that Claude Code refuses",
        'write each group as in `{{"hooks": {{"PreToolUse": [group]}}}}`, or take it out of this file',
    ),
    "no-event": ("no key here is a hook event", 'write each hook as in `{{"{first}": [{{"hooks": [handler]}}]}}`'),
    "bad-description": ("`description` is not a string", "write it as one, or remove it"),
    "event-not-a-list": ("`{event}` is not a list", "give it a list of groups"),
    "group-not-an-object": ("this group is not an object", 'write `{{"hooks": […]}}`'),
    "flat-handler": ("this handler is not inside a `hooks` list", 'wrap it in `"hooks": [{{…}}]`'),
    "no-handlers": ("this group has no `hooks` list", "add one"),
    "handlers-not-a-list": ("`hooks` is not a list", "wrap it in `[…]`"),
    "matcher-not-a-string": ("`matcher` is not a string", "write it as one, or remove it to match everything"),
    "handler-not-an-object": ("this handler is not an object", 'write `{{"type": "command", "command": …}}`'),
    "no-type": ("this handler has no `type`", 'add one, such as `"type": "command"`'),
    "missing-field": ("this handler has no `{field}`", "add it"),
    "bad-field": ("`{field}` is `{value}`", "write {wanted}"),
}
_TYPE_SIGNS = {"command": "command", "url": "http", "server": "mcp_tool", "prompt": "prompt"}
_CAPITALISED = rx(r"\b[A-Z][A-Za-z]++")
_FILE = rx(r"\w\.[a-z]{2,4}\Z")
_NUMBER = rx(r"[1-9][0-9]{0,8}")


@rule("malformed-hook", "error", on=each_table)
def check(project: Project, table: HookTable) -> Iterator[Finding]:
    fields, source = project.data("events")["handler_fields"], table.source
    faults = read_table(project, table).malformed
    first = _first_event(project, source) if faults else ""
    for fault in faults:
        problem, remedy = _PROBLEMS[fault.kind]
        span = fault.node.span
        span = span._replace(end=min(span.end, max(source.line_span(span.start).end, span.start)))
        message = f"{problem}, so {_loss(table, fault)}; {remedy}".format(
            event=fault.event,
            first=first,
            field=fault.field,
            value=text_of(source, span)[:60],
            wanted=_wanted(fault.field, fields[fault.field]) if fault.field in fields else "",
        )
        fix = _value_fix(table, fault, fields) or (_shape_fix(table, fault) if table.origin != "frontmatter" else None)
        if table.origin == "frontmatter" and fault.kind == "flat-handler":
            fix = _nest_in_yaml(source, fault.node)
        yield Finding(span, message, (fix,) if fix and fix.changes else (), severity=_severity(project, table, fault))


def _first_event(project: Project, source: Source) -> str:
    events = project.data("events")["events"]
    return next((name for name in _CAPITALISED.findall(source.text) if name in events), "PreToolUse")


def _severity(project: Project, table: HookTable, fault: Malformed) -> Severity:
    if not fault.spreads and (only_names_hooks(project, table) or _is_empty(fault)):
        return "info"
    if fault.kind == "no-event" and not fault.spreads:
        return "info" if _loses_nothing(project, table, fault.node) else "warning"
    if _is_placeholder(table, fault):
        return "warning" if fault.kind in ("no-wrapper", "not-a-table") else "info"
    return "error"


def _loses_nothing(project: Project, table: HookTable, events: Node) -> bool:
    """Whether it is for another host, or names only files or scripts that are registered elsewhere."""
    places = (*hook_files(project, table.plugin), table.plugin.path(MANIFEST))
    files = {path: each.text for path in places if path != table.source.path and (each := project.peek(path))}

    def is_registered(written: str) -> bool:
        ending = "/" + written.split()[-1].rpartition("}/")[2].lstrip("./")
        return any(path.endswith(ending) or ending in text for path, text in files.items())

    named = [text for each in events.pairs if _FILE.search(text := each.value.string or "")]
    return (bool(named) and all(map(is_registered, named))) or is_for_another_host(project, table, events)


def _is_placeholder(table: HookTable, fault: Malformed) -> bool:
    """Whether an entry that alone is skipped holds nothing to run."""
    node = table.holder if fault.kind == "no-wrapper" else fault.node
    if fault.spreads or fault.kind in ("bad-field", "bad-description", "matcher-not-a-string") or node is None:
        return False
    if node.pairs:
        own = [each for each in node.pairs if each.name != "matcher" and not is_remark(each.name)]
        return not any(each.value.plain() for each in own)
    return not node.plain() or (node.string or "").startswith(("//", "#"))


def _is_empty(fault: Malformed) -> bool:
    if fault.kind != "not-a-table" or fault.spreads:
        return False
    pairs = fault.node.pairs
    return all(is_remark(pair.name) for pair in pairs) if pairs else not fault.node.plain()


def _loss(table: HookTable, fault: Malformed) -> str:
    if table.is_in_an_entry:
        return "this plugin cannot be installed"
    if fault.spreads and table.can_unload_plugin:
        return "the whole plugin fails to load, skills included"
    if fault.spreads and table.can_unload_agent:
        return "the agent does not load"
    if table.origin == "file" and _is_empty(fault):
        return "Claude Code reports a load error"
    is_whole = fault.kind in ("not-a-table", "second-wrapper", "no-event", "bad-description") or table.events is None
    return "none of the hooks here load" if fault.spreads or is_whole else "it never runs"


def _wanted(name: str, field: dict[str, Any]) -> str:
    special = {"timeout": "a number of seconds above 0", "url": "a full URL"}
    if "values" in field:
        return "one of " + ", ".join(field["values"])
    return special.get(name) or ("a list of strings" if field["type"] == "array" else type_phrase(field["type"]))


def _implied_type(handler: Node) -> str | None:
    return next((name for key, name in _TYPE_SIGNS.items() if handler.pair(key)), None)


def _stands_for(name: str, missing: str, fields: dict[str, Any]) -> bool:
    is_synonym = missing in ("command", "prompt") and name in ("script", "run", "cmd", "exec", "command", "prompt")
    return is_synonym or (name not in fields and nearest(name, [missing]) is not None)


def _value_fix(table: HookTable, fault: Malformed, fields: dict[str, Any]) -> Fix | None:
    source, node, text = table.source, fault.node, fault.node.string or ""
    if fault.kind == "no-type" and (implied := _implied_type(node)):
        return Fix.safe(f"Add the type `{implied}`", insert_pair(source, node, "type", quoted(implied), first=True))
    if fault.kind == "missing-field":
        slips = [pair.key for pair in node.pairs if _stands_for(pair.name, fault.field, fields)]
        return Fix.unsafe(f"Rename to `{fault.field}`", *(replace_scalar(key, fault.field) for key in slips[:1]))
    owner = fault.owner
    if owner is None or not (pair := owner.pair(fault.field)):
        return None
    if isinstance(node, Scalar) and (node.value is None or (fault.field == "timeout" and node.value == 0)):
        return Fix.unsafe("Remove it", remove_pair(source, owner, pair))
    if fault.kind == "matcher-not-a-string":
        names = [each.string or "" for each in node.items or [pair.value for pair in node.pairs]]
        joined = "|".join(names)
        is_flow = isinstance(node, Mapping | Sequence) and node.flow
        edits = [Edit(node.span, quoted(joined))] if is_flow and names and all(names) else []
        return Fix("Write it as one string", "safe" if node.items else "unsafe", tuple(edits))
    field = fields[fault.field]
    if (field["type"] == "number" and _NUMBER.fullmatch(text)) or (
        field["type"] == "boolean" and text in ("true", "false")
    ):
        return Fix.safe("Remove the quotes", Edit(node.span, text))
    right = nearest(text, field.get("values", ()))
    right = right or (_implied_type(owner) if fault.field == "type" else None)
    return Fix.unsafe(f"Change to `{right}`", replace_scalar(node, right)) if right else None


def _shape_fix(table: HookTable, fault: Malformed) -> Fix | None:
    source, node, holder = table.source, fault.node, table.holder
    if fault.kind == "no-wrapper" and holder:
        stray = [pair for pair in holder.pairs if isinstance(pair.value, Sequence) and pair.name[:1].isupper()]
        if table.events is None and stray:
            return Fix.safe("Put the events inside `hooks`", *nest_pairs(source, holder, stray, '"hooks": {', "}"))
        moved = (
            move_pair(source, pair, holder, (table.events,)) for pair in stray if pair.key is node and table.events
        )
        return Fix.safe("Move it into `hooks`", *next(moved, []))
    if fault.kind == "second-wrapper" and table.events and (inner := table.events.get("hooks")):
        unwrapped = Edit(table.events.span, text_of(source, inner.span))
        return Fix("Remove the inner `hooks`", "safe" if len(table.events.pairs) == 1 else "unsafe", (unwrapped,))
    if fault.kind == "flat-handler":
        own = [pair for pair in node.pairs if pair.name != "matcher"]
        return Fix.safe("Wrap it in a `hooks` list", *nest_pairs(source, node, own, '"hooks": [{', "}]"))
    if fault.kind in ("event-not-a-list", "handlers-not-a-list") and (node.pairs or node.string):
        return Fix.safe("Wrap it in a list", *wrap(node.span, "[", "]"))
    if fault.kind in ("group-not-an-object", "handler-not-an-object") and node.string:
        return Fix.unsafe("Make it a command handler", *wrap(node.span, '{"type": "command", "command": ', "}"))
    return None


def _nest_in_yaml(source: Source, group: Node) -> Fix | None:
    own = group.pairs[group.pairs[0].name == "matcher" :]
    if not isinstance(group, Mapping) or group.flow or any(pair.name == "matcher" for pair in own):
        return None
    span = source.span(own[0].span.start, own[-1].span.end)
    lines = text_of(source, span).rstrip()
    indent = " " * source.lines.position(span.start)[1]
    nested = f"hooks:\n{indent}  - " + lines.replace("\n", "\n    ")
    return Fix.safe("Wrap it in a `hooks` list", Edit(span._replace(end=span.start + len(lines)), nested))
