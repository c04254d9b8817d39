"""Whether a PreToolUse hook can deny a file, or a call that the file asks for.

That the plugin has a guard is not enough, and neither is a matcher that overlaps with the file's tools.
"""

from collections.abc import Iterator
from itertools import chain, islice

from skillwire.facts.read_only import read_only_claim
from skillwire.facts.titles import title_span
from skillwire.project.components import component_name, fields
from skillwire.project.database import Project, query
from skillwire.project.dimensions import prose
from skillwire.project.dimensions.model import Evidence
from skillwire.project.dimensions.sidecar import touched_files
from skillwire.project.dimensions.successor import handovers
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Component, Plugin
from skillwire.project.tools import agent_tools, tool_entries
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

_TOOLS = ("Skill", "Agent", "Edit", "Write", "Bash")
_NAME = rx(r"[A-Za-z0-9][\w-]*+")
_PICKS_A_PATH = rx(r"\w/$|\.(?:md|jsonl?|ya?ml|lock)\$$|^\W*+(?:env|pem|key|git)\b")
_NAMES_A_FILE = rx(r"\w\\?\.(?:md|jsonl?|ya?ml)\$?$")
_EDITS_SOURCE = rx(
    r"(?i)\b(?:(?:apply|applies|make|implement) (?:\S+ ){0,4}?(?:fix|fixes|edits?|changes?|rewrites?|patch)"
    r"|(?:edit|modify|rewrite|refactor|implement|fix|write) (?:\S+ ){0,3}?(?:source|code|implementation)|Edit tool)\b"
)
_ORDER_OPENS = rx(r"(?:^|[,:]|\b(?:and|then|you|now))$")
_PROGRAM = rx(r"(?<!\\)[a-z][a-z_-]+")
_MOST_COMMANDS = 20

_Reasons = Iterator[tuple[Span, str]]


class _Guard(NamedTuple):
    """A hook that can block, reduced to what a file's instructions are compared with."""

    owner: Component | None
    """The component in whose frontmatter it stands."""
    names: frozenset[str]
    """The words in its logic and its denials that could name a component."""
    tools: frozenset[str]
    """Those of `_TOOLS` whose calls it can deny."""
    paths: tuple[str, ...]
    """The pieces of paths that it picks writes by."""
    judges_source: bool
    """Whether it judges an edit to any file, and not only to those that it picks."""
    commands: tuple[str, ...]
    """The patterns that it picks shell commands by."""


def hook_gate(project: Project, component: Component, source: Source) -> Evidence | None:
    for each in _guards(project, component.plugin):
        if each.owner in (None, component):
            routes = (_by_name, _by_dispatch, _by_edit, _by_command)
            for span, reason in chain.from_iterable(route(project, component, source, each) for route in routes):
                return Evidence(span, reason)
    return None


@query
def _guards(project: Project, plugin: Plugin) -> tuple[_Guard, ...]:
    registered = (hook for hook in hooks(project, plugin) if hook.loads and hook.event == "PreToolUse")
    return tuple(dict.fromkeys(found for hook in registered if (found := _reduced(project, hook))))


def _reduced(project: Project, hook: Hook) -> _Guard | None:
    from skillwire.project.guards import guard
    from skillwire.project.hook_matchers import matches_tool

    found = guard(project, hook)
    if not found.can_block.value:
        return None
    deliberate = [each for each in found.denials if each.tools or len(each.conditions) > 1] or found.denials
    tests = {
        tool: [text for each in reaching for text in each.conditions]
        for tool in _TOOLS
        if (reaching := [each for each in deliberate if each.tools is None or tool in each.tools])
        and matches_tool(project, hook, tool)
    }
    texts = [each.text for each in found.constants] + [each.text for each in found.denials]
    names = {name for text in texts for name in _names(hook.plugin, text)}
    names.update(text for tool in ("Skill", "Agent") for text in tests.get(tool, ()))
    on_edits = dict.fromkeys((*tests.get("Write", ()), *tests.get("Edit", ())))
    picked = (text for text in on_edits if _PICKS_A_PATH.search(text) or _NAMES_A_FILE.search(text))
    return _Guard(
        hook.component,
        frozenset(names),
        frozenset(tests),
        tuple(text.replace("\\b", "").replace("\\", "").strip("^$") for text in picked),
        not any(map(_PICKS_A_PATH.search, on_edits)),
        tuple(dict.fromkeys(text for text in tests.get("Bash", ()) if " " in text or "\\s" in text)),
    )


def _names(plugin: Plugin, text: str) -> Iterator[str]:
    """A single word is an ordinary word, unless it has the plugin's prefix."""
    for word in _NAME.finditer(text):
        if "-" in word[0] or text.endswith(plugin.name + ":", 0, word.start()):
            yield word[0]


def _can_deny(project: Project, component: Component, each: _Guard, *tools: str) -> bool:
    """Whether the guard can deny one of the tools, and the component may call it."""
    return any(tool in each.tools and _holds(project, component, tool) for tool in tools)


def _holds(project: Project, component: Component, tool: str) -> bool:
    return component.kind != "agent" or tool in agent_tools(project, component).held


def _by_name(project: Project, component: Component, source: Source, each: _Guard) -> _Reasons:
    if component_name(project, component) in each.names:
        yield title_span(source), "a PreToolUse hook that can deny names it"
    elif each.owner:
        yield title_span(source), "its own PreToolUse hook can deny its calls"


def _by_dispatch(project: Project, component: Component, source: Source, each: _Guard) -> _Reasons:
    for reference, resolution in handovers(project, component, source):
        for target in resolution.targets:
            is_agent = target.kind == "agent"
            tool = "Agent" if is_agent else "Skill"
            if not _holds(project, component, tool):
                continue
            if tool in each.tools and component_name(project, target) in each.names:
                yield reference.span, f"a PreToolUse hook can deny its call of `{reference.name}`"
            elif is_agent and each.judges_source and _is_editor(project, target, each):
                yield reference.span, f"a PreToolUse hook can deny the edits that it has `{reference.name}` make"


def _is_editor(project: Project, agent: Component, each: _Guard) -> bool:
    """An agent that is given the Edit tool by name is there to change the user's files."""
    tools, source = agent_tools(project, agent), project.source(agent.path)
    is_given = "Edit" in each.tools and "Edit" in tools.held and not tools.inherits
    return is_given and source is not None and not read_only_claim(source)


def _by_edit(project: Project, component: Component, source: Source, each: _Guard) -> _Reasons:
    if not _can_deny(project, component, each, "Edit", "Write"):
        return
    for mention in touched_files(project, component, source) if each.paths else ():
        is_own_write = mention.role == "write" and mention.depth == "prose" and "reported" not in mention.cues
        if is_own_write and any(piece in mention.path for piece in each.paths):
            yield mention.span, f"a PreToolUse hook can deny its write of `{mention.name}`"
    if each.judges_source:
        reason = "a PreToolUse hook can deny its source edits"
        for at in prose.matches(source, _EDITS_SOURCE):
            if _ORDER_OPENS.search(before := prose.words_before(source, at)) and not prose.is_negated(before):
                yield prose.spot(source, at), reason
        if component.kind == "agent" and _is_editor(project, component, each):
            yield (fields(project, component).get("tools") or fields(project, component)).span, reason
        elif component.kind != "agent" and "Edit" in each.tools:
            allowed = tool_entries(project, component, "allowed-tools")
            yield from ((entry.span, reason) for entry in allowed if entry.name == "Edit" and not entry.specifier)


def _by_command(project: Project, component: Component, source: Source, each: _Guard) -> _Reasons:
    for pattern in each.commands if _can_deny(project, component, each, "Bash") else ():
        program = _PROGRAM.search(pattern.replace("\\b", " ").replace("\\s", " "))
        for at, command in islice(_commands(source, program[0]), _MOST_COMMANDS) if program else ():
            if pattern in command or project.matcher.search(pattern, command):
                yield prose.spot(source, at), "a PreToolUse hook can deny a command that it runs"


def _commands(source: Source, program: str) -> Iterator[tuple[int, str]]:
    """The code spans and fenced lines that start with a program, other than those it is told not to run."""
    text, at = source.text, body_start(source)
    while (at := text.find(program + " ", at + 1)) >= 0:
        is_fenced = outline(source).fence_at(at) and not text[prose.line_start(source, at) : at].strip(" \t$")
        if is_fenced or (text[at - 1] == "`" and not prose.is_negated(prose.words_before(source, at))):
            yield at, text[at : at + prose.REACH].partition("\n")[0].partition("`")[0]
