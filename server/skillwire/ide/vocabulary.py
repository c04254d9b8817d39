"""What may be written in a slot of the frontmatter, of a hook registration or of a contract.

Completion offers these words, and hover explains them.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from skillwire.facts.contracts import REPLY, USER, contract
from skillwire.facts.references import Wanted
from skillwire.ide.artifacts import all_artifacts, artifact_fields, artifacts_named
from skillwire.ide.descriptions import code, describe_artifact, describe_shape, summary
from skillwire.ide.documents import Document, Region
from skillwire.project.components import component_name, components, qualified_name
from skillwire.project.database import Project
from skillwire.project.keys import header_keys
from skillwire.project.model import Plugin
from skillwire.project.resolve import of_kind
from skillwire.project.servers import mcp_server_names
from skillwire.project.tools import tool_table
from skillwire.scripts.file_access.model import split_path
from skillwire.syntax.slots import Slot
from skillwire.text.records import NamedTuple

Kind = Literal["key", "value", "tool", "event", "component", "file", "folder", "field", "variable", "snippet"]


class Word(NamedTuple):
    text: str
    kind: Kind
    doc: str
    """Markdown."""
    offered: bool = True
    """False for a word that hover explains but nobody should write."""


def words_for(project: Project, document: Document, region: Region, slot: Slot) -> list[Word]:
    if region == "contract":
        return list(_in_contract(project, document, slot))
    if slot.route[:1] == ("hooks",):
        return list(_in_hooks(project, document.plugin, slot))
    if region == "hooks":
        is_top = slot.is_key and not slot.route
        return [Word("hooks", "key", "The events, each with the hooks that run on it.")] if is_top else []
    return list(_in_header(project, document, slot))


def component_words(project: Project, plugin: Plugin, wanted: Wanted, qualified: bool) -> Iterator[Word]:
    for component in of_kind(components(project, plugin), wanted):
        name = (qualified_name if qualified else component_name)(project, component)
        yield Word(name, "component", summary(project, component))


def agent_words(project: Project, plugin: Plugin) -> Iterator[Word]:
    """Agent types, as they must be written to be dispatched."""
    yield from component_words(project, plugin, "agent", True)
    for name, agent in project.data("built_in")["agents"].items():
        yield Word(name, "component", f"Built-in agent. {agent['doc']}")


def artifact_words(project: Project, plugin: Plugin) -> Iterator[Word]:
    for artifact in all_artifacts(project, plugin):
        folder = max((each.mention.folder for each in artifact.writers if "*" not in each.mention.folder), default="")
        path = f"{folder}/{artifact.name}" if folder else artifact.name
        yield Word(path, "file", describe_artifact(project, plugin, artifact))


def field_words(project: Project, plugin: Plugin, folder: str, pattern: str) -> Iterator[Word]:
    for artifact in artifacts_named(project, plugin, folder, pattern):
        for name, shape in artifact_fields(project, artifact).items():
            yield Word(name, "field", f"Field of {code(artifact.name)}. {describe_shape(shape)}".rstrip())


def _tools(project: Project, plugin: Plugin, mcp_suffix: str, for_agent: bool = False) -> Iterator[Word]:
    table = tool_table(project)
    for name, tool in table.tools.items():
        closed = " A subagent never has it." if tool.closed_to_subagents else ""
        yield Word(name, "tool", tool.doc + closed, not (closed and for_agent))
    for old, new in table.aliases.items():
        yield Word(old, "tool", f"An older name of `{new}`, which still works.", False)
    for old, new in table.retired.items():
        yield Word(old, "tool", f"No longer a tool. `{new}` does its job.", False)
    prefix = f"plugin_{plugin.name}_" if plugin.kind == "plugin" else ""
    for server in sorted(mcp_server_names(project, plugin).names):
        yield Word(f"mcp__{prefix}{server}{mcp_suffix}", "tool", f"Every tool of the MCP server {code(server)}.")


def _values(values: Iterable[str], kind: str, doc: str) -> Iterator[Word]:
    return (Word(value, "value", doc) for value in (("true", "false") if kind == "boolean" else values))


def _in_header(project: Project, document: Document, slot: Slot) -> Iterator[Word]:
    plugin, kind = document.plugin, document.component.kind if document.component else "skill"
    keys = header_keys(project, kind)
    if not slot.route:
        for name, each in keys.items():
            ignored = each.ignored_in_plugins and plugin.kind == "plugin"
            doc = each.doc + "\n\nClaude Code ignores it in a plugin's agent." * ignored
            yield Word(name, "key", doc, not (each.alias_of or ignored))
    elif slot.route[-1] in ("next-skill", "next_skill") or slot.route == ("skills",):
        yield from component_words(project, plugin, "skill", False)
    elif slot.route == ("agent",):
        yield from agent_words(project, plugin)
    elif len(slot.route) == 1 and (key := keys.get(slot.route[0])):
        is_tools = key.type == "tools"
        yield from _tools(project, plugin, "", kind == "agent") if is_tools else _values(key.values, key.type, key.doc)


def _in_hooks(project: Project, plugin: Plugin, slot: Slot) -> Iterator[Word]:
    facts = project.data("events")
    if len(slot.route) == 1:
        if slot.is_key:
            yield from (Word(name, "event", _event_doc(event)) for name, event in facts["events"].items())
        return
    event, rest = facts["events"].get(slot.route[1], {}), slot.route[2:]
    fields = facts["handler_fields"]
    if slot.is_key and not rest:
        for name, field in facts["group_fields"].items():
            yield Word(name, "key", field["doc"], name != "matcher" or bool(event.get("matcher")))
    elif rest == ("matcher",):
        yield from _matchers(project, plugin, event.get("matcher") or {})
    elif slot.is_key and rest == ("hooks",):
        chosen = slot.earlier.get("type")
        for name, field in fields.items():
            yield Word(name, "key", field["doc"], chosen not in facts["handler_types"] or chosen in field["types"])
    elif rest == ("hooks", "type"):
        for name, handler in facts["handler_types"].items():
            yield Word(name, "value", handler["doc"], name in event.get("types", (name,)))
    elif rest == ("hooks", "if"):
        yield from _tools(project, plugin, "")
    elif len(rest) == 2 and rest[0] == "hooks" and (field := fields.get(rest[1])):
        yield from _values(field.get("values", ()), field["type"], field["doc"])


def _matchers(project: Project, plugin: Plugin, matcher: dict[str, Any]) -> Iterator[Word]:
    if matcher.get("field") == "tool_name":
        return _tools(project, plugin, "__.*")
    if matcher.get("field") == "agent_type":
        return agent_words(project, plugin)
    if matcher.get("field") == "command_name":
        return component_words(project, plugin, "skill", True)
    return _values(matcher.get("values", ()), "string", f"Runs the hooks only when `{matcher.get('field')}` is this.")


def _event_doc(event: dict[str, Any]) -> str:
    if event.get("undocumented"):
        return str(event["doc"])
    matcher = event.get("matcher")
    lines = [
        f"The matcher is compared with `{matcher['field']}`." if matcher else "A matcher is ignored.",
        f"It can block {event['blocks']}." if event.get("blocks") else "It cannot block.",
        {
            "block": "Exit code 2 blocks.",
            "model": "Exit code 2 passes stderr to the model.",
            "user": "Exit code 2 shows stderr to the user.",
        }.get(event.get("exit_2", ""), "Exit code 2 has no effect."),
        f"Handler types: {', '.join(event['types'])}.",
    ]
    for title, key in (("Its own input", "input"), ("`hookSpecificOutput` takes `hookEventName` and", "output")):
        if event.get(key):
            lines.append(f"{title}: {', '.join(map(code, event[key]))}.")
    return f"{event['doc']}\n\n" + "\n".join(f"- {line}" for line in lines)


def _in_contract(project: Project, document: Document, slot: Slot) -> Iterator[Word]:
    schema, plugin, route = project.data("handoff.schema"), document.plugin, slot.route
    definitions = {"consumes": "consumed", "produces": "produced", "gate": "gate"}
    if slot.is_key and (not route or (len(route) == 1 and route[0] in definitions)):
        holder = schema["$defs"][definitions[route[0]]] if route else schema
        yield from (Word(name, "key", each["description"]) for name, each in holder["properties"].items())
    elif route[-1:] in (("next",), ("from",), ("for",)):
        yield from component_words(project, plugin, "any", False)
        yield Word(USER, "value", "The user, and no other component.", route != ("next",))
    elif route[1:] == ("path",) or route in (("consumes",), ("produces",)):
        yield from artifact_words(project, plugin)
        yield Word(REPLY, "value", "The component's final message, and not a file.")
    elif route[1:] == ("fields",):
        declared = contract(document.source)
        around = (
            entry.path.text for entry in (declared.consumes if declared else ()) if entry.node.span.covers(slot.start)
        )
        yield from field_words(project, plugin, *split_path(slot.earlier.get("path") or next(around, "")))
