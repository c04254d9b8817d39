"""An MCP or language server is declared in a shape that Claude Code refuses.

A bad MCP server is skipped. One bad language server takes every other in its file with it, and unknown keys count
as bad there. Inline in plugin.json, either stops the whole plugin. A server with a `url` needs a `type`. A project's
.mcp.json needs the `mcpServers` wrapper, a plugin's may have it, and .lsp.json must not have one. Among the MCP servers
of a file, a key that starts with `_`, `$`, `#` or `//` is taken for a remark, as is one such as `description` that
holds no server. A server that is empty or marked as switched off draws a note, and so does an empty list of them.

The fixes are unsafe: each is the likeliest reading.

Flagged:
    === .mcp.json
    {"mcpServers": {"parts": {"url": "https://parts.example.com/mcp"}}}

Accepted:
    === .mcp.json
    {"mcpServers": {"parts": {"type": "http", "url": "https://parts.example.com/mcp"}}}
"""

from collections.abc import Iterable, Iterator
from typing import Any

from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.project.servers import ServerTable, server_tables
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.json_fields import FieldFault, field_faults, rename_key, unknown_choice
from skillwire.rules.manifests._subjects import change_to, servers_in_force
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_unit
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import insert_pair, quoted, remove_pair
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.remarks import ABOUT_THE_FILE, REMARK_MARKS
from skillwire.text.spelling import nearest, squash
from skillwire.text.wording import listed

_EXAMPLE_TRANSPORTS = ["stdio", "http", "sse", "ws"]
_SPLIT = "split `command` into the program and its `args`"
_OTHER_HOSTS = {"local": "stdio", "remote": "http"}
_ABOUT_THE_FILE = ABOUT_THE_FILE | {"inputs", "metadata"}
_PARTS_OF_A_SERVER = frozenset({"transport", "config", "connection", "env", "headers", "auth", "oauth"})
_COMMAND_LINE = rx(r"[\w.-]++ ++\S")


@rule("invalid-server", "error", on=each_unit, when=server_tables)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for table in server_tables(project, plugin):
        if wrapper := _wrapper_fault(table):
            if table.key == "lspServers" and (lacking := _lacking_below(project.data("servers")["lsp"], table.value)):
                wrapper = wrapper._replace(remedy=f"{wrapper.remedy}, and give each server {listed(lacking)}")
            finding = _finding(wrapper, _effect(table, _lost_to_wrapper(table)))
            yield finding if table.value.data else finding._replace(severity="info")
            continue
        for server in servers_in_force(project, plugin, table):
            if table.key == "mcpServers":
                yield from _mcp(project.data("servers"), table, server)
            else:
                yield from _lsp(project.data("servers")["lsp"], server, _effect(table, "no server in this file starts"))


def _mcp(facts: dict[str, Any], table: ServerTable, server: JsonValue) -> Iterator[Finding]:
    if _is_remark(table, server):
        return
    is_off = _is_switched_off(table, server)
    effect = _effect(table, f"`{server.name}` does not start")
    for finding in (*(_finding(fault, effect) for fault in _mcp_faults(facts, server)), *_command_line(server)):
        yield finding._replace(severity="info") if is_off else finding


def _is_lenient(table: ServerTable) -> bool:
    """Whether a bad entry costs nothing but itself."""
    return table.key == "mcpServers" and table.origin in ("file", "project")


def _is_remark(table: ServerTable, entry: JsonValue) -> bool:
    is_about_file = entry.name in _ABOUT_THE_FILE and not _is_server(entry.data)
    return _is_lenient(table) and (is_about_file or entry.name.startswith(REMARK_MARKS))


def _is_switched_off(table: ServerTable, entry: JsonValue) -> bool:
    is_marked = entry.child("disabled").data is True or entry.child("enabled").data is False
    return _is_lenient(table) and (is_marked or not entry.data or "disabled" in entry.name.lower())


def _is_wrapper(table: ServerTable, entry: JsonValue) -> bool:
    data = entry.data
    if not isinstance(data, dict) or _is_server(data) or _is_remark(table, entry) or _is_switched_off(table, entry):
        return False
    return any(_is_server(below) and name not in _PARTS_OF_A_SERVER for name, below in data.items())


def _lacking_below(table: dict[str, Any], file: JsonValue) -> list[str]:
    """The required fields that a server under a wrapper lacks."""
    wrapper = next((child for child in file.children() if not _is_server(child.data)), None)
    servers = [each.data for each in wrapper.children() if _is_server(each.data)] if wrapper else []
    return [name for name in table["required"] if any(name not in server for server in servers)]


def _effect(table: ServerTable, in_file: str) -> str:
    inline = {"manifest": "the whole plugin fails to load", "entry": "this plugin cannot be installed"}
    return inline.get(table.origin, in_file)


def _lost_to_wrapper(table: ServerTable) -> str:
    """A plugin's well-formed MCP servers start beside a stray wrapper, and so do a project's inside `mcpServers`."""
    data = table.value.data
    is_read = table.key == "mcpServers" and (table.origin != "project" or table.value.keys)
    others_start = is_read and isinstance(data, dict) and any(map(_is_server, data.values()))
    return "the servers under it do not start" if others_start else "no server in this file starts"


def _finding(fault: FieldFault, effect: str) -> Finding:
    return Finding(fault.span, f"{fault.what}, so {effect}; {fault.remedy}", fault.fixes)


def _is_server(data: Any) -> bool:
    return isinstance(data, dict) and any(isinstance(data.get(key), str | list) for key in ("command", "url", "type"))


def _wrapper_fault(table: ServerTable) -> FieldFault | None:
    value, data = table.value, table.value.data
    if not isinstance(data, dict):
        return FieldFault(value.span, "the servers are not an object", "write each under its name")
    if _is_server(data):
        return FieldFault(value.span, "this server has no name", "put it under one")
    is_bare_mcp_file = table.key == "mcpServers" and not value.keys
    for child in value.children():
        if _is_wrapper(table, child):
            if is_bare_mcp_file:
                return FieldFault(
                    child.span, f"`{child.name}` is not `mcpServers`", "rename it", rename_key(child, "mcpServers")
                )
            inner = value.source.text[child.node.span.start : child.node.span.end]
            fixes = (Fix.unsafe("Remove the wrapper", Edit(value.node.span, inner)),) if len(data) == 1 else ()
            return FieldFault(child.span, f"`{child.name}` is read as a server's name", "remove this wrapper", fixes)
    if is_bare_mcp_file and table.origin == "project" and any(map(_is_server, data.values())):
        span = value.node.span
        wrap = Edit(span, f'{{"mcpServers": {value.source.text[span.start : span.end]}}}')
        return FieldFault(
            value.span,
            "a project's .mcp.json has no `mcpServers` key",
            "wrap the servers in one",
            (Fix.unsafe("Add the wrapper", wrap),),
        )
    return None


def _mcp_faults(facts: dict[str, Any], server: JsonValue) -> Iterable[FieldFault]:
    data = server.data
    if not isinstance(data, dict):
        return field_faults(server, data, facts["local"])
    if "type" not in data and "command" not in data and isinstance(data.get("url"), str):
        transport = _likely_transport(data, data["url"])
        fix = Fix.unsafe(
            f'Add `"type": "{transport}"`',
            insert_pair(server.source, server.node, "type", quoted(transport), first=True),
        )
        return [
            FieldFault(
                server.child("url").span,
                "this server has a `url` and no `type`",
                f'add `"type": "{transport}"`',
                (fix,),
            )
        ]
    if data.keys().isdisjoint(("command", "url")) and (address := _misnamed_address(server)):
        transport = _likely_transport(data, address.data)
        remedy = "write `url`" if "type" in data else f'write `url`, and add `"type": "{transport}"`'
        return [FieldFault(address.span, f"`{address.name}` is not read as the server's address", remedy)]
    if data.keys().isdisjoint(("command", "url")) and (inner := _nested_fields(server)):
        return [FieldFault(inner.span, f"`{inner.name}` is not read", f"move its fields up into `{server.name}`")]
    transport = str(data.get("type", "stdio"))
    if transport not in facts["mcp_transports"]:
        meant = "http" if squash(transport) in ("streamablehttp", "https") else _OTHER_HOSTS.get(transport)
        fault = unknown_choice(server.child("type"), _EXAMPLE_TRANSPORTS, meant)
        if isinstance(data.get("command"), list):
            remedy = f"{fault.remedy}, and {_SPLIT}"
            fault = fault._replace(remedy=remedy, fixes=())
        return [fault]
    fields = facts[facts["mcp_transports"][transport]]
    is_local = fields is facts["local"]
    needed, other = ("command", "url") if is_local else ("url", "command")
    if needed not in data and other in data and "type" in data and isinstance(data[other], str):
        right = _likely_transport(data, data["url"]) if is_local else "stdio"
        what = f"a server of type `{transport}` needs a `{needed}` and this one has a `{other}`"
        fixes = change_to(server.child("type"), right, "unsafe")
        return [FieldFault(server.child("type").span, what, f"write `{right}`", fixes)]
    if is_local and isinstance(data.get("command"), list):
        return [FieldFault(server.child("command").span, "`command` is a list", _SPLIT)]
    return field_faults(server, data, fields)


def _nested_fields(server: JsonValue) -> JsonValue | None:
    parts = (each for each in server.children() if each.name in ("transport", "config", "connection"))
    return next((each for each in parts if _is_server(each.data)), None)


def _likely_transport(data: dict[str, Any], url: str) -> str:
    if data.get("transport") in ("http", "sse", "ws"):
        return str(data["transport"])
    return "ws" if url.startswith("ws") else "sse" if url.partition("?")[0].rstrip("/").endswith("/sse") else "http"


def _misnamed_address(server: JsonValue) -> JsonValue | None:
    fields = (each for each in server.children() if isinstance(each.data, str) and "://" in each.data)
    return next((each for each in fields if each.name.lower().endswith(("url", "uri", "endpoint"))), None)


def _command_line(server: JsonValue) -> Iterator[Finding]:
    command = server.child("command")
    if isinstance(command.data, str) and _COMMAND_LINE.match(command.data):
        program, *arguments = command.data.split()
        fixes: tuple[Fix, ...] = ()
        if "args" not in server.data and not any(mark in command.data for mark in "\"'|&;<>"):
            text = f'{quoted(program)}, "args": [{", ".join(map(quoted, arguments))}]'
            fixes = (Fix.unsafe("Move the arguments to `args`", Edit(command.span, text)),)
        message = f"no shell splits `command`, so `{server.name}` does not start; move the arguments to `args`"
        yield Finding(command.span, message, fixes)


def _lsp(table: dict[str, Any], server: JsonValue, effect: str) -> Iterator[Finding]:
    faults = list(field_faults(server, server.data, table))
    extensions = server.child("extensionToLanguage")
    if extensions.data == {}:
        faults.append(FieldFault(extensions.span, "`extensionToLanguage` is empty", 'add one, such as `".go": "go"`'))
    for extension in extensions.children() if isinstance(extensions.data, dict) else ():
        if not extension.name.startswith(".") and (pair := extension.pair):
            right = "." + extension.name.lstrip("*.")
            faults.append(
                FieldFault(
                    pair.key.span,
                    f"`{extension.name}` does not start with a dot",
                    f"write `{right}`",
                    rename_key(extension, right),
                )
            )
    yield from (_finding(fault, effect) for fault in faults)
    for field in server.children() if not faults else ():
        if field.name not in table["fields"] and (pair := field.pair):
            meant = nearest(field.name, table["fields"])
            fixes = (
                rename_key(field, meant)
                if meant
                else (Fix.unsafe(f"Remove `{field.name}`", remove_pair(server.source, server.node, pair)),)
            )
            fault = FieldFault(
                pair.key.span,
                f"`{field.name}` is not a field of a language server",
                f"write `{meant}`" if meant else "remove it",
                fixes,
            )
            yield _finding(fault, effect)._replace(
                severity=None if meant else "warning"
            )  # it may be newer than our list
