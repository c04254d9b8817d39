"""A frontmatter key is a slip for one that Claude Code reads, and is ignored.

Keys must match in case and separators, and skills and agents spell them differently: a skill has `allowed-tools`
and `disallowed-tools`, an agent `tools` and `disallowedTools`. An agent whose list stands under any other key gets
every tool. If that list holds a rule such as `Bash(git *)`, it may be meant to approve and not to limit, so that is a
warning, as is a list with none of Claude Code's tools. A slip that loses nothing is a note: it is blank, restates the
default or a key that works, pre-approves tools that need no approval, denies tools that the agent lacks, or gives
triggers to a skill that only the user can start. Keys that resemble none are yours to use and draw nothing.

The fix is unsafe: the key starts to take effect, and may grant or remove tools. There is none where the key would
leave neither the user nor the model able to start a skill.

Flagged:
    === agents/reviewer.md
    ---
    description: Reviews code
    allowed-tools: Read, Grep
    ---

Accepted:
    === agents/reviewer.md
    ---
    description: Reviews code
    tools: Read, Grep
    version: 1.0.0
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.keys import boolean, header_keys
from skillwire.project.tools import agent_tools, tool_table
from skillwire.rules.findings import Finding, Fix, Related, Severity
from skillwire.rules.frontmatter._header import (
    MEANS_EVERY_TOOL,
    has_further_keys,
    is_aside,
    shown,
)
from skillwire.rules.frontmatter._meant_keys import Slip, slips
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Pair
from skillwire.syntax.tool_lists import split_tools
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.source import Source
from skillwire.text.spelling import squash

_EFFECTS = {
    "tools": "the agent gets every tool",
    "disallowedTools": "no tool is denied",
    "disallowed-tools": "no tool is denied",
    "allowed-tools": "no tool is pre-approved",
    "description": "the model never sees this text",
    "when_to_use": "the model never sees this text",
}
_EFFECTS_BY_VALUE = {
    ("disable-model-invocation", True): "the model can still start it",
    ("user-invocable", False): "it stays in the slash menu",
}
_DEFAULTS = (("disable-model-invocation", False), ("user-invocable", True))
_VITAL = frozenset({"tools", "disallowedTools", "disallowed-tools", "description", "disable-model-invocation"})
_DENIALS = ("disallowedTools", "disallowed-tools")


@rule("misspelt-key", "error", on=each_component, when=has_further_keys)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    kind, fields = file.component.kind, frontmatter(file.source).fields
    found = slips(project, kind, file.source)
    for pair, meant, certain in found:
        ignored = f"{shown(pair.name)} is not a key of {'an' if kind == 'agent' else 'a'} {kind} and is ignored"
        if present := fields.pair(meant):
            if certain:
                yield Finding(
                    pair.key.span,
                    f"{ignored}; move what it says into `{meant}`",
                    related=(Related(present.key.span, "this one is read"),),
                    severity="warning" if _adds_to(file.source, present, pair) else "info",
                )
            continue
        key = header_keys(project, kind).get(meant)
        if key and key.ignored_in_plugins and file.component.plugin.kind == "plugin":
            is_idle = meant == "mcpServers" and all(item.string for item in pair.value.one_or_many())
            message = f"{ignored}, and a plugin ignores `{meant}` too"
            yield Finding(pair.key.span, message, severity="info" if is_idle or is_aside(file.component) else "warning")
            continue
        effect = _EFFECTS.get(meant) or _EFFECTS_BY_VALUE.get((meant, bool(boolean(pair.value))))
        severity: Severity | None = None if certain and effect and meant in _VITAL else "warning"
        remedy = f"write `{meant}`"
        fixes: tuple[Fix, ...] = (Fix.unsafe(f"Change to `{meant}`", replace_scalar(pair.key, meant)),)
        entries = split_tools(file.source, pair.value) if meant in ("tools", *_DENIALS) else None
        has_rules = any(entry.specifier for entry in entries or ())
        if entries is not None and not any(tool_table(project).may_exist(entry.name) for entry in entries):
            if not any(tool_table(project).may_exist(entry.name.capitalize()) for entry in entries):
                severity = "warning"
            if pair.value.plain():
                remedy, fixes = f"{remedy}, with Claude Code's names for the tools, such as `Read, Bash`", ()
        elif has_rules and meant == "disallowedTools":
            remedy, fixes = f"{remedy}, but there a rule in brackets denies the whole tool", ()
        if meant == "tools" and has_rules:
            effect, severity = "it neither approves nor limits anything", "warning"
            remedy = "to limit the agent, list every tool that it needs under `tools`"
        elif meant == "tools" and fields.pair("disallowedTools"):
            effect = "the agent gets every tool that is not denied"
        if meant == "user-invocable" and boolean(pair.value) is None:  # renamed, it would count as false
            effect, severity = None, "info"
            remedy, fixes = f"remove it, or write `{meant}: false` to hide the {kind}", ()
        elif other := _closes_the_other_way_in(file.source, found, pair, meant):
            remedy, fixes = f"remove it, since with both `{meant}` and `{other}` nobody could start the {kind}", ()
        if _loses_nothing(project, file, pair, meant):
            severity = "info"
        if meant == "allowed-tools" and not _names_a_tool(project, file.source, pair):
            continue
        yield Finding(
            pair.key.span,
            f"{ignored}{f', so {effect}' if effect else ''}; {remedy}",
            fixes,
            severity=severity,
        )


def _names(source: Source, pair: Pair) -> set[str]:
    return {entry.name for entry in split_tools(source, pair.value)}


def _closes_the_other_way_in(source: Source, found: list[Slip], pair: Pair, meant: str) -> str | None:
    """The key that already shuts out the model where this one would shut out the user, or the reverse.

    Where both are misspelt, the one that shuts out the model is corrected.
    """
    if (meant, boolean(pair.value)) not in _EFFECTS_BY_VALUE:
        return None
    values = {key: frontmatter(source).fields.get(key) for key, _ in _EFFECTS_BY_VALUE}
    values |= {slip.meant: slip.pair.value for slip in found if slip.meant in _VITAL and not values.get(slip.meant)}
    return next((key for key, closed in _EFFECTS_BY_VALUE if key != meant and boolean(values[key]) is closed), None)


def _adds_to(source: Source, present: Pair, pair: Pair) -> bool:
    """A second list of allowed tools, or a second name, is usually kept for another host."""
    if present.name in _DENIALS:
        return not _names(source, pair) <= _names(source, present)
    return present.name not in ("tools", "allowed-tools", "name") and present.value.plain() != pair.value.plain()


def _loses_nothing(project: Project, file: ComponentFile, pair: Pair, meant: str) -> bool:
    (component, source), table = file, tool_table(project)
    if is_aside(component):
        return True
    if meant == "allowed-tools":
        return not any(map(table.needs_approval, _names(source, pair)))
    if meant == "tools":
        names = {name.lower() for name in _names(source, pair)}
        return pair.value.plain() in (None, "") or "*" in names or not names.isdisjoint(MEANS_EVERY_TOOL)
    if (meant in _DENIALS and not pair.value.plain()) or pair.value.plain() in (None, "", []):
        return True
    if meant == "disallowedTools":
        tools, names = agent_tools(project, component), _names(source, pair)
        if tools.inherits:
            return bool(names) and names <= (table.tools.keys() | table.retired.keys()) - tools.held
        return tools.held.isdisjoint(table.resolve(name) or name for name in names)
    if meant == "when_to_use":
        return bool(boolean(frontmatter(source).fields.get("disable-model-invocation")))
    is_label = meant == "color" or (meant == "name" and component.kind != "agent")
    return is_label or (meant, boolean(pair.value)) in _DEFAULTS


def _names_a_tool(project: Project, source: Source, pair: Pair) -> bool:
    """Catalogues use `tools` for the programs or hosts that a skill works with."""
    return "allow" in squash(pair.name) or any(tool_table(project).may_exist(name) for name in _names(source, pair))
