"""A hook names the plugin's own MCP server or agent without the plugin's prefix.

In a plugin `demo`, the tools of the server `db` are `mcp__plugin_demo_db__…`, the server itself is `plugin:demo:db`,
and the agent `reviewer` is `demo:reviewer`. The bare name matches only a namesake that the user happens to have,
which is why the fix is unsafe. Where the pattern also fits the full name, or another group has it, nothing
is reported.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "mcp__db__.*", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}
    === .mcp.json
    {"mcpServers": {"db": {"command": "db-server"}}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "mcp__plugin_demo_db__.*", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}
    === .mcp.json
    {"mcpServers": {"db": {"command": "db-server"}}}
"""

from collections.abc import Iterator

from skillwire.project.components import component_name, components
from skillwire.project.database import Project
from skillwire.project.hook_commands import value_span
from skillwire.project.hook_matchers import (
    exact_names,
    is_tool_event,
    matcher_field,
    matches,
)
from skillwire.project.hooks import Hook
from skillwire.project.servers import mcp_server_names, unscoped_servers
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._commands import edit_value
from skillwire.rules.hooks._subjects import each_hook, siblings
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_TOOL = rx(r"__\w++")


@rule("unscoped-hook-name", "warning", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    plugin, matcher = hook.plugin, hook.group.get("matcher")
    if plugin.kind != "plugin":
        return
    if is_tool_event(project, hook.event):
        for node in (matcher, hook.handler.get("if")):
            if isinstance(node, Scalar) and "mcp__" in (node.string or ""):
                yield from _tools(project, hook, node)
    elif matcher_field(project, hook.event) == "agent_type" and matcher and not hook.component:
        own = {component_name(project, each) for each in components(project, plugin) if each.kind == "agent"}
        names = exact_names(hook.event, hook.matcher or "") or []
        if bare := [name for name in names if name in own and f"{plugin.name}:{name}" not in _matchers(project, hook)]:
            right = "|".join(f"^{plugin.name}:{name}$" if name in own else f"^{name}$" for name in names)
            yield _finding(matcher.span, f"the agent `{bare[0]}`", right, [replace_scalar(matcher, right)])
    server = hook.handler.get("server") if hook.type == "mcp_tool" else None
    if server and server.string in mcp_server_names(project, plugin).names:
        right = f"plugin:{plugin.name}:{server.string}"
        yield _finding(server.span, f"the server `{server.string}`", right, [replace_scalar(server, right)])


def _tools(project: Project, hook: Hook, node: Scalar) -> Iterator[Finding]:
    text = str(node.value)
    for found, right in unscoped_servers(project, hook.plugin, text):
        tool = right + (named[0] if (named := _TOOL.match(text, found.end())) else "__tool")
        is_reached = node is hook.group.get("matcher") and "plugin" in text and matches(project, hook.event, text, tool)
        if not is_reached and right not in text and right not in _matchers(project, hook):
            edits = edit_value(hook, node, (*found.span(), right))
            finding = _finding(value_span(hook.source, node, *found.span()), f"the server `{found[1]}`", right, edits)
            yield finding._replace(message=f"{finding.message} in place of `{found[0]}`")


def _matchers(project: Project, hook: Hook) -> str:
    return " ".join(f"{each.matcher} {each.condition}" for each in siblings(project, hook))


def _finding(span: Span, what: str, right: str, edits: list[Edit]) -> Finding:
    message = f"{what} carries the plugin's prefix when it runs, so the hook never reaches it; write `{right}`"
    return Finding(span, message, (Fix.unsafe(f"Change to `{right}`", *edits),))
