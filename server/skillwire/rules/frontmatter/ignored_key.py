"""A frontmatter key is spelt right and has no effect where it stands.

- A plugin's agent cannot have `hooks`, `mcpServers`, `permissionMode` or `initialPrompt`. They work only in
  `.claude/agents/`.
- A skill's keys, such as `context`, mean nothing on an agent, and an agent's, such as `maxTurns`, nothing on a skill.
- A skill's `agent` counts only with `context: fork`.

Lost hooks are an error, or a warning if they hold no handler or the README copies the agents to `.claude/agents/`. It
is a note where nothing is lost, as when `hooks/hooks.json` runs the same scripts or the agent inherits the servers
anyway. So is an `agent` that may be a mere label, or that the body dispatches itself.

The fixes are unsafe: they remove the key, or change how the skill runs.

Flagged:
    === agents/fixer.md
    ---
    description: Fixes lint errors
    permissionMode: acceptEdits
    ---

Accepted:
    === .claude/agents/fixer.md
    ---
    name: fixer
    description: Fixes lint errors
    permissionMode: acceptEdits
    ---
"""

from collections.abc import Iterator

from skillwire.project.components import declarations
from skillwire.project.database import Project
from skillwire.project.hook_matchers import exact_names, is_tool_event
from skillwire.project.installers import is_filled_by_hand
from skillwire.project.keys import Key, boolean, header_keys
from skillwire.project.model import Component
from skillwire.project.resolve import resolve_name
from skillwire.project.tools import agent_tools, tool_table
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.frontmatter._header import (
    has_further_keys,
    shown,
    written,
)
from skillwire.rules.frontmatter._meant_keys import slips
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.syntax.nodes import Node, Pair
from skillwire.syntax.tree_edits import insert_pair, remove_pair
from skillwire.text.patterns import rx

_INSTEAD = {
    "hooks": "so these hooks never run; move the agent to `.claude/agents/`, "
    "or them to `hooks/hooks.json` if they suit the whole session",
    "mcpServers": "so it adds no server; declare them in the plugin's `.mcp.json`",
    "permissionMode": "so the agent runs in the session's mode; remove it, or move the agent to `.claude/agents/`",
    "initialPrompt": "so it is never sent; put it in the body",
}
_INSTEAD_OF_PLAN = (
    "so the agent runs in the session's mode; remove it, and if it is to be read-only, "
    "give it no editor, shell or `memory`"
)
_AS_GROUPS = ", and give each event groups with a `hooks` list of typed handlers"
_FOR_STOP = ", and write `SubagentStop` for `Stop`"
_INSTEAD_OF_COMMAND = "so it is never sent; have the body call that skill through the Skill tool"
_CHANGES_BEHAVIOUR = frozenset({"maxTurns", "permissionMode", "mcpServers", "isolation", "memory"})
_DECORATION = frozenset({"color", "when-to-use"})
_SCRIPT = rx(r"/[\w-]++\.(?:sh|py|[cm]?[jt]s)\b")


@rule("ignored-key", "error", on=each_component, when=has_further_keys)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    (component, source), fields = file, frontmatter(file.source).fields
    is_agent = component.kind == "agent"
    own, others = header_keys(project, component.kind), header_keys(project, "skill" if is_agent else "agent")
    for pair in fields.pairs:
        name = pair.name
        severity: Severity
        if fields.pair(name) is not pair:
            continue
        if key := own.get(name):
            if not key.ignored_in_plugins or component.plugin.kind != "plugin" or _is_idle(pair):
                continue
            message = f"a plugin ignores an agent's `{name}`, {_instead(pair)}"
            is_certain = _has_handlers(pair) and not is_filled_by_hand(project, component.plugin, ".claude/agents")
            severity = "info" if _is_harmless(project, component, pair) else "error" if is_certain else "warning"
        elif (name in others and others[name].type not in ("tools", "any")) or name == "mcpServers":
            if name in _DECORATION or _is_idle(pair):
                continue
            message = f"`{name}` is a key of {'skills' if is_agent else 'agents'}, and this {component.kind} ignores it"
            message += "; remove it"
            severity = "warning" if _was_meant_to_act(pair, others[name]) else "info"
        else:
            continue
        removal = Fix.unsafe(f"Remove `{name}`", remove_pair(source, fields, pair))
        keeps_work = name in ("hooks", "mcpServers", "initialPrompt") or severity == "info"
        yield Finding(
            pair.key.span, message, (removal._replace(safety="choice") if keeps_work else removal,), (), severity
        )
    if not is_agent and fields.text("agent") and not fields.pair("context"):
        yield from _agent_without_fork(project, file)


def _agent_without_fork(project: Project, file: ComponentFile) -> Iterator[Finding]:
    kind, plugin, fields = file.component.kind, file.component.plugin, frontmatter(file.source).fields
    agent = fields.pair("agent")
    if agent and not any(slip.meant == "context" for slip in slips(project, kind, file.source)):
        name = agent.value.string or ""
        is_native = all(pair.name in header_keys(project, kind) for pair in fields.pairs)
        is_meant = name in project.data("built_in")["agents"] or (
            is_native and resolve_name(project, plugin, name, "agent").status == "found"
        )
        is_dispatched = file.source.text.find(name.rpartition(":")[2], body_start(file.source)) >= 0
        yield Finding(
            agent.key.span,
            f"`agent` counts only with `context: fork`, so this {kind} runs in the main conversation"
            f" and not in {shown(name)}; add `context: fork`, or remove `agent`",
            (Fix.unsafe("Add `context: fork`", insert_pair(file.source, fields, "context", "fork")),),
            severity="warning" if is_meant and not is_dispatched else "info",
        )


def _instead(pair: Pair) -> str:
    if pair.name == "initialPrompt" and (pair.value.string or "").startswith("/"):
        return _INSTEAD_OF_COMMAND
    if (pair.name, pair.value.string) == ("permissionMode", "plan"):
        return _INSTEAD_OF_PLAN
    if pair.name != "hooks":
        return _INSTEAD[pair.name]
    return _INSTEAD["hooks"] + _FOR_STOP * bool(pair.value.get("Stop")) + _AS_GROUPS * (not _has_handlers(pair))


def _has_handlers(pair: Pair) -> bool:
    groups = (group for event in pair.value.pairs for group in event.value.one_or_many())
    return pair.name == "hooks" and any((each := group.get("hooks")) and each.plain() for group in groups)


def _watch_only_absent_tools(project: Project, agent: Component, hooks: Node) -> bool:
    absent = tool_table(project).tools.keys() - agent_tools(project, agent).held
    watched = [
        is_tool_event(project, event.name) and exact_names(event.name, group.text("matcher") or "")
        for event in hooks.pairs
        for group in event.value.one_or_many()
    ]
    return bool(watched) and all(names and absent.issuperset(names) for names in watched)


def _is_harmless(project: Project, agent: Component, pair: Pair) -> bool:
    if not declarations(project, agent.plugin) or "/.claude/agents/" in agent.path[len(agent.plugin.root) :]:
        return True
    if pair.name == "permissionMode" and pair.value.string in ("plan", "acceptEdits"):
        tools = agent_tools(project, agent)
        return not tools.editors and not tools.shells
    if pair.name == "hooks":
        source, registry = project.peek(agent.path), project.peek(agent.plugin.path("hooks/hooks.json"))
        scripts = _SCRIPT.findall(written(source, pair.value.span)) if source else []
        are_registered = bool(scripts and registry and all(script in registry.text for script in scripts))
        return are_registered or _watch_only_absent_tools(project, agent, pair.value)
    return _only_names_servers(pair)


def _only_names_servers(pair: Pair) -> bool:
    return pair.name == "mcpServers" and all(item.string for item in pair.value.one_or_many())


def _is_idle(pair: Pair) -> bool:
    """It asks for nothing but what happens anyway."""
    return not pair.value.plain() or (pair.name, pair.value.plain()) in (
        ("permissionMode", "default"),
        ("user-invocable", True),
    )


def _was_meant_to_act(pair: Pair, key: Key) -> bool:
    if pair.name == "disable-model-invocation":
        return bool(boolean(pair.value))
    is_valid = not key.values or pair.value.string in key.values
    return pair.name in _CHANGES_BEHAVIOUR and is_valid and not _only_names_servers(pair)
