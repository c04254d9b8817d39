"""Two MCP servers of a plugin have the same address, or the same command, arguments and environment.

Claude Code starts the first and drops the second without a word. It compares nothing else, so two accounts on one
service, which differ only in `headers` or `oauth`, come down to the first. A query string makes two addresses differ.
A project's own .mcp.json keeps both. An exact copy draws a note, since only its name is lost. Nothing is said
where a marketplace's entry supplies servers, or a list mixes files and inline tables.

Flagged:
    === .mcp.json
    {"mcpServers": {
      "work": {"type": "http", "url": "https://example.com/mcp", "headers": {"X-Team": "work"}},
      "home": {"type": "http", "url": "https://example.com/mcp", "headers": {"X-Team": "home"}}}}

Accepted:
    === .mcp.json
    {"mcpServers": {
      "work": {"type": "http", "url": "https://example.com/mcp?team=work", "headers": {"X-Team": "work"}},
      "home": {"type": "http", "url": "https://example.com/mcp?team=home", "headers": {"X-Team": "home"}}}}
"""

import json
from collections.abc import Iterator
from typing import Any

from skillwire.project.components import declarations
from skillwire.project.database import Project
from skillwire.project.model import MANIFEST, Plugin
from skillwire.project.servers import server_tables
from skillwire.rules.findings import Finding, Related
from skillwire.rules.json_fields import field_faults
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_unit
from skillwire.syntax.json_values import JsonValue
from skillwire.text.remarks import REMARK_MARKS


@rule("duplicate-server", "warning", on=each_unit, when=server_tables)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    declared = [data["mcpServers"] for data in declarations(project, plugin) if "mcpServers" in data]
    if plugin.kind != "plugin" or (declared and plugin.listings and not project.is_file(plugin.path(MANIFEST))):
        return  # an entry's servers may replace any of these
    if any(isinstance(each, list) and len(set(map(type, each))) > 1 for each in declared):
        return  # files and inline tables are not kept in the order of their declaration
    alone = plugin._replace(listings=()) if declared else plugin  # beside a plugin.json, an entry's files are not read
    tables = [table.value for table in server_tables(project, alone) if table.key == "mcpServers"]
    named = {each.name: each for table in tables if isinstance(table.data, dict) for each in table.children()}
    seen: dict[str, JsonValue] = {}
    for server in named.values():
        identity = _identity(project.data("servers"), server)
        if identity and (first := seen.setdefault(identity, server)).name != server.name:
            what, remedy = (
                ("command", "give it its own `args` or `env`")
                if server.data.get("type", "stdio") == "stdio"
                else ("`url`", "set the two addresses apart, as with a query string")
            )
            is_idle = first.data == server.data or server.name.startswith(REMARK_MARKS)
            yield Finding(
                server.span,
                f"`{server.name}` has the same {what} as `{first.name}`, so it is dropped; {remedy}, or remove one",
                related=(Related(first.span, "this one starts"),),
                severity="info" if is_idle else None,
            )


def _identity(facts: dict[str, Any], server: JsonValue) -> str | None:
    """What Claude Code compares. None for a server that it does not start anyway."""
    data = server.data
    kind = facts["mcp_transports"].get(str(data.get("type", "stdio"))) if isinstance(data, dict) else None
    if kind not in ("local", "remote") or any(field_faults(server, data, facts[kind])):
        return None
    if kind == "remote":
        return json.dumps(data["url"].removesuffix("/")) if data["url"] else None
    return json.dumps([data["command"], data.get("args", []), data.get("env", {})], sort_keys=True)
