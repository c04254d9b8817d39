"""A tool list names a tool that does not exist, no longer exists, or is closed to agents.

Names must match in letter case, and quotes round one entry of a list without brackets count as part of it. MCP tools
(`mcp__…`) depend on the user's setup and are not judged.

- An agent goes without the tool. It is refused at launch if no name in `tools` resolves and no `memory` gives it tools.
  The name of a program that its Bash can run, or of a server whose tools are listed too, is only a note. So is a
  retired tool beside one that can do its work, such as `MultiEdit` beside `Write`, and another host's tool beside ours
  in a file named `*.agent.md`.
- A misspelt name in a deny list denies nothing. Another host's tool there is a note, as is one that an agent's `tools`
  leaves out anyway. A wildcard such as `Web*` works only in the deny list of a skill or a command.
- In a skill's `allowed-tools` an unknown name does no harm. Only a slip for a tool that needs approval is a warning
  there, unless the list is written for another host.

The fix is unsafe, since it can grant a tool. Removing a retired name whose successor is listed is safe.

In a deny list, `LS` and `NotebookRead` draw a note: to deny their successors would take far more away.

Flagged:
    === agents/reviewer.md
    ---
    description: Reviews code
    tools: read, grep
    ---

Accepted:
    === agents/reviewer.md
    ---
    description: Reviews code
    tools: Read, Grep, Task, mcp__github__get_issue
    ---
"""

from collections.abc import Iterator
from functools import lru_cache

from skillwire.project.copies import is_for_another_host
from skillwire.project.database import Project
from skillwire.project.tools import ToolTable, agent_tools, tool_entries, tool_table
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.frontmatter._header import (
    MEANS_EVERY_TOOL,
    has_further_keys,
    is_aside,
    shown,
    written,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Pair
from skillwire.syntax.tool_lists import AGENT_LISTS, SKILL_LISTS, ToolEntry, remove_tool, split_tools
from skillwire.syntax.tree_edits import remove_pair
from skillwire.text.edits import Edit
from skillwire.text.hosts import OTHER_HOSTS_TOOLS
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spelling import nearest, squash

_MEANS_NO_TOOL = frozenset({"none", "no", "nothing", "n/a"})
_COULD_BE_NEW = rx(r"(?:[A-Z][a-z]++)++")
_COMPOUND = rx(r"(?:[A-Z]++[a-z]++){2,}+|[A-Z]{2,}+[a-z]++")
_SKILL = rx(r"(?!mcp)(?:[a-z]++[-:])++[a-z]++")
_QUOTED = rx(r"""(["'])(.+)\1""")
_FAMILY = 3
"""So many names with one prefix, as in `db_query`, are a server's tools and not programs."""
_MOST_JUDGED = 100
_LEAST_STEM = 2
_READERS = ("Read", "Glob")
"""To deny one of these would take far more away than its retired forerunner did."""
_STAND_INS = {"LS": "Bash", "TodoRead": "TodoWrite"}
_GRANTED_STAND_INS = _STAND_INS | {"MultiEdit": "Write"}
"""`Write` can do an edit's work, but denying it denies no edit."""


@rule("unknown-tool", "error", on=each_component, when=has_further_keys)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component, fields = file.component, frontmatter(file.source).fields
    if is_for_another_host(component.plugin, project) or (component.kind == "agent" and is_aside(component)):
        return
    for key in AGENT_LISTS if component.kind == "agent" else SKILL_LISTS:
        if pair := fields.pair(key):
            launches = key == "tools" and bool(fields.text("memory") and agent_tools(project, component).held)
            findings = list(_check_list(tool_table(project), file, pair, launches))
            is_denial = key == "disallowedTools" and component.kind == "agent"
            is_moot = findings and is_denial and _is_moot(project, file, pair)
            yield from (each._replace(severity="info") if is_moot else each for each in findings)


def _is_moot(project: Project, file: ComponentFile, denied: Pair) -> bool:
    """Whether the agent's `tools` leaves out all that the unknown names in its deny list could stand for."""
    table, tools = tool_table(project), agent_tools(project, file.component)
    names = [entry.name for entry in split_tools(file.source, denied.value) if not table.resolve(entry.name)]
    granted = [entry.name for entry in tool_entries(project, file.component, "tools")]
    if len(names) > _MOST_JUDGED or tools.inherits or any(map(_is_open_ended, granted)):
        return False
    meant = [_meant(table, name) for name in names if ":" not in name]
    return None not in meant and tools.held.isdisjoint(meant)  # a name with a colon is a server's tool


def _check_list(table: ToolTable, file: ComponentFile, pair: Pair, launches: bool) -> Iterator[Finding]:
    source, text = file.source, pair.value.string or ""
    if text.startswith("[") or " #" in text:  # the repair has mangled it, which is reported as such
        return
    entries = split_tools(source, pair.value)
    unknown = [entry for entry in entries if not table.resolve(entry.name) and not _is_open_ended(entry.name)]
    if pair.name.startswith("disallowed") and file.component.kind != "agent":  # only these take wildcards
        unknown = [entry for entry in unknown if not _is_a_wildcard(table, entry.name)]
    if pair.name == "tools":
        yield from _closed(table, entries)
    if not unknown:
        return
    meant = [_meant(table, entry.name) for entry in unknown]
    if pair.name == "tools" and len(unknown) == len(entries) and not launches:
        yield _none_resolves(source, pair, unknown, meant)
        return
    effect = {"tools": "the agent does not get it", "allowed-tools": "it pre-approves nothing"}.get(pair.name)
    effect, listed = effect or "it denies nothing", {entry.name for entry in entries}
    retired = {entry.name: entry for entry in reversed(unknown) if entry.name in table.retired}
    stand_ins = _GRANTED_STAND_INS if pair.name == "tools" else _STAND_INS
    for entry in retired.values():
        successor = table.retired[entry.name]
        if pair.name.startswith("disallowed") and successor in _READERS and successor not in listed:
            message = f"`{entry.name}` is a retired tool, so it denies nothing; remove it"
            yield Finding(entry.name_span, message, severity="info")
            continue
        finding = _retired(source, pair, entry, successor, successor in listed and not entry.specifier)
        is_idle = pair.name == "allowed-tools" or stand_ins.get(entry.name) in listed
        yield finding._replace(severity="info") if is_idle else finding
    is_grant = pair.name == "allowed-tools"
    has_foreign_names = is_grant and meant.count(None) > 1
    for entry, name in zip(unknown, meant, strict=True):
        if name and entry.name not in retired:
            message = f"{shown(entry.name)} is not a tool, so {effect}; write `{name}`"
            fixes = _rename(source, [(entry, name)])
            if (quoted := _QUOTED.fullmatch(written(source, entry.span))) and entry.name.strip("\"'") == name:
                message = f"the quotes are read as part of {shown(quoted[0])}, so {effect}; remove them"
                fixes = (Fix.unsafe("Remove the quotes", Edit(entry.span, quoted[2])),)
            is_idle = has_foreign_names or name in listed or (is_grant and not table.needs_approval(name))
            yield Finding(entry.name_span, message, fixes, severity="info" if is_idle else "warning")
    if rest := [entry for entry, name in zip(unknown, meant, strict=True) if not name]:
        more = f" (nor {'is 1 more name' if len(rest) == 2 else f'are {len(rest) - 1} more names'} here)" * (
            len(rest) > 1
        )
        message = f"{shown(written(source, rest[0].span))} is not a Claude Code tool{more}, so {effect}"
        message += "; remove it, or write an MCP tool as `mcp__server__tool`"
        message += " (a plugin's own as `mcp__plugin_name_server__tool`)" * ("_" in rest[0].name)
        message += ", or list a skill under `skills`" * (pair.name == "tools" and bool(_SKILL.fullmatch(rest[0].name)))
        is_missed = not is_grant and any(_is_missed(pair.name, entry.name, listed) for entry in rest[:_MOST_JUDGED])
        is_for_both = source.path.endswith(".agent.md") and all(each.name[:1].islower() for each in rest)
        yield Finding(rest[0].span, message, severity="warning" if is_missed and not is_for_both else "info")


def _is_missed(key: str, name: str, listed: set[str]) -> bool:
    """Whether the list does less than was meant for want of this name, which resembles no tool's."""
    if name.lower().startswith("mcp") and not name.isalpha():
        return True
    if key != "tools":
        return not _COULD_BE_NEW.fullmatch(name) and name not in OTHER_HOSTS_TOOLS
    if name.upper() == "LS" and "Glob" in listed:
        return False
    prefix = name.partition("_")[0] + "_"
    if any(other.startswith("mcp__") and f"_{prefix}_".lower() in f"{other}__".lower() for other in listed):
        return False
    is_of_a_server = sum(other.startswith(prefix) for other in listed) >= _FAMILY
    return is_of_a_server or "Bash" not in listed or _COMPOUND.fullmatch(name) is not None


def _is_a_wildcard(table: ToolTable, name: str) -> bool:
    """`Q*` may be there for tools to come. A longer stem has to begin a tool's name."""
    stem, star, _ = name.partition("*")
    return bool(star) and (len(stem) < _LEAST_STEM or any(tool.startswith(stem) for tool in table.tools))


def _is_open_ended(name: str) -> bool:
    return name == "*" or name.startswith("mcp__")


def _meant(table: ToolTable, name: str) -> str | None:
    return table.retired.get(name) or _nearest(name, tuple(table.tools))


@lru_cache(maxsize=1024)
def _nearest(name: str, tools: tuple[str, ...]) -> str | None:
    close = nearest(name, tools) or ("Agent" if name.lower() == "task" else None)
    is_prefixed = close and squash(name.partition("_")[2]) == squash(close)  # a server's tool, and no slip
    return None if is_prefixed else close


def _rename(source: Source, changes: list[tuple[ToolEntry, str]]) -> tuple[Fix, ...]:
    edits = [Edit(entry.name_span, name) for entry, name in changes if written(source, entry.name_span) == entry.name]
    names = ", ".join(name for _, name in changes)
    return (Fix.unsafe(f"Change to {shown(names)}", *edits),) if edits else ()


def _closed(table: ToolTable, entries: list[ToolEntry]) -> Iterator[Finding]:
    for entry in entries:
        if (tool := table.tools.get(entry.name)) and tool.closed_to_subagents:
            message = f"`{entry.name}` is closed to subagents, so this agent has it only when it runs as the main agent"
            yield Finding(entry.name_span, message, severity="info")


def _none_resolves(source: Source, pair: Pair, unknown: list[ToolEntry], meant: list[str | None]) -> Finding:
    changes = [(entry, name) for entry, name in zip(unknown, meant, strict=True) if name]
    fixes, remedy = _rename(source, changes), "name Claude Code's tools, such as `Read, Grep, Glob`"
    means_none = written(source, unknown[0].span).strip("()").lower() in _MEANS_NO_TOOL
    if unknown[0].name.lower() in MEANS_EVERY_TOOL:
        removal = remove_pair(source, frontmatter(source).fields, pair)
        fixes, remedy = (Fix.unsafe("Remove `tools`", removal),), "leave `tools` out to give it every tool"
    elif means_none:
        fixes, remedy = (), "write `tools: []` to give it none"
    elif len(changes) == len(unknown):
        remedy = f"write {shown(', '.join(name for _, name in changes))}"
    elif any("_" in entry.name for entry in unknown):
        remedy += ", and a server's as `mcp__server__tool`"
    names = shown(", ".join(entry.name or written(source, entry.span) for entry in unknown))
    may_be_new = not means_none and any(
        not name and _COULD_BE_NEW.fullmatch(entry.name) for entry, name in zip(unknown, meant, strict=True)
    )
    return Finding(
        unknown[0].span._replace(end=unknown[-1].span.end),
        f"{names} names no tool that Claude Code has, so it refuses to launch the agent; {remedy}",
        fixes,
        severity="warning" if may_be_new else None,
    )


def _retired(source: Source, pair: Pair, entry: ToolEntry, successor: str, is_covered: bool) -> Finding:
    retired = f"`{entry.name}` is a retired tool and is skipped"
    severity: Severity = "info" if is_covered else "warning"
    if not is_covered:
        fixes = _rename(source, [(entry, successor)])
        return Finding(entry.name_span, f"{retired}; write `{successor}`", fixes, severity=severity)
    removal = remove_tool(source, pair.value, entry)
    fixes = (Fix.safe(f"Remove `{entry.name}`", removal),) if removal else ()
    return Finding(entry.name_span, f"{retired}; remove it, since `{successor}` does its job", fixes, severity=severity)
