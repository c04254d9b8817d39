"""A variable in a server's declaration is passed on as typed.

No shell runs here. Claude Code replaces only `${NAME}` and `${NAME:-default}`, its own path variables, and the
`${user_config.…}` options that the manifest declares. With `$TOKEN`, an editor's `${env:TOKEN}` or a made-up
`${PLUGIN_DIR}`, the server gets those very characters in place of a key or a path. Where the manifest has a
`userConfig` that lacks the option, the server is left out altogether.

The fix is unsafe, since the server then gets the real value.

Flagged:
    === .mcp.json
    {"mcpServers": {"parts": {"command": "parts-mcp", "env": {"PARTS_KEY": "$PARTS_KEY"}}}}

Accepted:
    === .mcp.json
    {"mcpServers": {"parts": {"command": "parts-mcp", "env": {"PARTS_KEY": "${PARTS_KEY}"}}}}
"""

from collections.abc import Iterator

from skillwire.project.components import declarations
from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.project.servers import ServerTable, server_tables
from skillwire.project.variables import PLUGIN_ROOT, means_plugin_root
from skillwire.rules.findings import Finding
from skillwire.rules.manifests._subjects import change_to, servers_in_force
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_unit
from skillwire.syntax.json_values import JsonValue
from skillwire.text.patterns import rx
from skillwire.text.spelling import nearest

_AS_TYPED = "the server gets it as typed"
_UNBRACED = rx(r"(?:Bearer |Basic |[Tt]oken |--[\w-]++=)?(\$(?!CLAUDE_PLUGIN_ROOT)([A-Z][A-Z0-9_]++))(?:/[^\s$]*+)?")
_BRACED = rx(r"\$\{(?:(env:|input:|user_config\.))?([\w-]++)\}")


@rule("unexpanded-server-variable", "warning", on=each_unit, when=server_tables)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for table in server_tables(project, plugin):
        for server in servers_in_force(project, plugin, table):
            values = [server.child("command"), server.child("url")]
            values += [each for key in ("args", "env", "headers") for each in server.child(key).children()]
            has_shell = any(value.data in ("-c", "-lc", "/c") for value in values)
            for value in values:
                if isinstance(value.data, str) and "$" in value.data:
                    yield from _unbraced(value) if not (has_shell and "args" in value.keys) else ()
                    yield from _foreign(project, plugin, table, server, value)


def _unbraced(value: JsonValue) -> Iterator[Finding]:
    if found := _UNBRACED.fullmatch(value.data):
        yield _finding(value, found[1], "has no braces", f"${{{found[2]}}}")


def _foreign(
    project: Project, plugin: Plugin, table: ServerTable, server: JsonValue, value: JsonValue
) -> Iterator[Finding]:
    for found in _BRACED.finditer(value.data):
        written, prefix, name = found[0], found[1], found[2]
        if prefix == "user_config.":
            options = _options(project, plugin)
            if plugin.kind == "plugin" and name not in options:
                meant = nearest(name, options)
                right = meant and f"${{user_config.{meant}}}"
                has_table = any("userConfig" in each for each in declarations(project, plugin))
                effect = "the server never starts" if has_table else _AS_TYPED
                yield _finding(value, written, "is not in `userConfig`", right, effect)
        elif prefix:
            yield _finding(value, written, "is an editor's syntax", f"${{{name.upper().replace('-', '_')}}}")
        elif name == "workspaceFolder":
            right = "${CLAUDE_PROJECT_DIR:-.}" if table.origin == "project" else "${CLAUDE_PROJECT_DIR}"
            yield _finding(value, written, "is an editor's variable", right)
        elif table.origin != "project" and means_plugin_root(name) and server.child("env").child(name).data is None:
            yield _finding(value, written, "is not a variable that Claude Code sets", f"${{{PLUGIN_ROOT}}}")
        else:
            continue
        return


def _options(project: Project, plugin: Plugin) -> list[str]:
    holders = list(declarations(project, plugin))
    holders += [each for data in holders if isinstance(data.get("channels"), list) for each in data["channels"]]
    tables = (each.get("userConfig") for each in holders if isinstance(each, dict))
    return [name for table in tables if isinstance(table, dict) for name in table]


def _finding(value: JsonValue, written: str, why: str, right: str | None, effect: str = _AS_TYPED) -> Finding:
    message = f"`{written[:80]}` {why}, so {effect}; {f'write `{right}`' if right else 'declare it'}"
    return Finding(value.span, message, change_to(value, value.data.replace(written, right), "unsafe") if right else ())
