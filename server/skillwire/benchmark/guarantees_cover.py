"""Whether tool lists and hooks cover every way in which a forbidden action could be done."""

from collections.abc import Callable, Iterator

from skillwire.facts.promises import Action, Prohibition
from skillwire.project.components import component_name, fields
from skillwire.project.database import Project, query
from skillwire.project.guards import Denial, guard
from skillwire.project.hook_matchers import matches_tool, split_rule
from skillwire.project.hooks import Hook, hooks
from skillwire.project.keys import is_model_invocable
from skillwire.project.model import Component
from skillwire.project.resolve import resolve_name
from skillwire.project.script_runs import hook_summary, run_outcome
from skillwire.project.tools import agent_tools, tool_entries, tool_table
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_USUAL = ("Write", "Edit", "Bash")
"""The tools that a guard is asked to cover where nothing narrows the list. The rarer ones would fail every guard."""
_DENYING_KEYS = ("disallowed-tools", "disallowedTools")
_WORD = rx(r"[a-z]{4,}")
_NAME = rx(r"[\w-]+")
_FILLER = rx(
    "never|must|does|this|that|with|from|into|until|unless|before|without|while|your|have|been|only|when|then|them|"
    "they|their|will|cannot|should|other|each|anything|there|first|stop|finish"
)
_QUALIFIER = rx(
    r"(?i)\b(?:message|format|branch|main|master|force|secret|tests?\b|lint|review|approv|verif|exactly|requires?\b|"
    r"first\b|before\b|without\b|unless\b|blind\b|found\b)"
)
_SPELT = rx(r"[a-z]{2}")


class Stated(NamedTuple):
    component: Component
    promise: Prohibition
    siblings: frozenset[str]
    """The names of the plugin's components."""


class Cover(NamedTuple):
    span: Span
    text: str


def stems(text: str) -> set[str]:
    """The telling words of a text, cut so that their forms agree."""
    return {word[:4] for word in _WORD.findall(text.lower()) if not _FILLER.fullmatch(word)}


def _target(project: Project, stated: Stated, action: Action) -> Component | None:
    if action.kind != "dispatch" or not action.names:
        return None
    return resolve_name(project, stated.component.plugin, action.names[0]).component


def routes(project: Project, stated: Stated, action: Action) -> list[str]:
    """The tools with which the component can still do it, or `Stop`. Whatever runs commands can also write."""
    table, component, target = tool_table(project), stated.component, _target(project, stated, action)
    if action.kind == "stop":
        return ["Stop"]
    if action.kind == "use":
        wanted = [table.resolve(name) or name for name in action.names]
    elif action.kind == "dispatch":
        wanted = (
            ["Agent"] if target is None or target.kind == "agent" else ["Skill"] * is_model_invocable(project, target)
        )
    else:
        wanted = [
            name
            for name, tool in table.tools.items()
            if tool.runs_commands or (tool.edits_files and action.kind == "write")
        ]
    agent = agent_tools(project, component) if component.kind == "agent" else None
    if agent and not agent.inherits:
        is_open_ended = action.kind in ("write", "run")  # a subagent or an MCP tool might do either
        remote = [entry.name for entry in tool_entries(project, component, "tools") if entry.name.startswith("mcp__")]
        return [name for name in wanted + ["Agent"] * is_open_ended if name in agent.held] + remote * is_open_ended
    wanted = [name for name in wanted if name in _USUAL or action.kind not in ("write", "run")]
    if agent:
        return [name for name in wanted if name in agent.held]
    denied = {
        entry.name for key in _DENYING_KEYS for entry in tool_entries(project, component, key) if not entry.specifier
    }
    return [name for name in wanted if name not in denied]


def withheld(project: Project, stated: Stated, action: Action) -> Cover:
    """The line that leaves an action no route."""
    target = _target(project, stated, action)
    if (
        target
        and (pair := fields(project, target).pair("disable-model-invocation"))
        and not is_model_invocable(project, target)
    ):
        return Cover(pair.key.span, "only the user can invoke it")
    header = fields(project, stated.component)
    pair = next(
        filter(
            None, map(header.pair, ("tools", *_DENYING_KEYS) if stated.component.kind == "agent" else _DENYING_KEYS)
        ),
        None,
    )
    return Cover(pair.key.span if pair else stated.promise.span, "it has no tool that could do this")


def hook_cover(project: Project, stated: Stated, action: Action, way: str) -> Cover | None:
    """A denial that stops the action when it is tried in this way."""
    for hook in _guards(project, stated, way):
        if way != "Stop" and hook.condition and not _rule_covers(hook.condition, action, way):
            continue
        denials = [each for each in guard(project, hook).denials if each.tools is None or way in each.tools]
        if denials and way != "Stop" and _always_blocks(project, hook):
            return Cover(denials[0].span, denials[0].text)
        fitting = [each for each in denials if _speaks_of(project, stated, each, way)]
        if way == "Stop":
            about = stems(stated.promise.text)
            found = [next((each for each in fitting if about & stems(" ".join((each.text, *each.conditions)))), None)]
        else:
            found = [
                next((each for each in fitting if _catches(project, each, action, way, name)), None)
                for name in action.names
            ]
        if found and found[0] and all(found):
            return Cover(found[0].span, found[0].text)
    return None


def _guards(project: Project, stated: Stated, way: str) -> Iterator[Hook]:
    component = stated.component
    stop = "SubagentStop" if component.kind == "agent" else "Stop"
    for hook in hooks(project, component.plugin):
        fires = hook.event == stop if way == "Stop" else hook.event == "PreToolUse" and matches_tool(project, hook, way)
        if fires and hook.component in (None, component) and guard(project, hook).can_block.value:
            yield hook


@query
def _always_blocks(project: Project, hook: Hook) -> bool:
    summary = hook_summary(project, hook)
    return summary.complete and all(
        (result := run_outcome(project, hook, run)) and result.blocks for run in summary.runs
    )


def _rule_covers(condition: str, action: Action, way: str) -> bool:
    """Whether an `if` rule lets every form of the action reach the hook."""
    specifier = split_rule(condition)[1]
    if specifier in (None, "*"):
        return True
    stem = str(specifier).strip("*").removesuffix(":").strip(" /")
    if action.kind == "run":
        return bool(action.names) and all(name.startswith(stem) for name in action.names)
    return way != "Bash" and bool(action.names) and all(stem in name for name in action.names)


def _speaks_of(project: Project, stated: Stated, denial: Denial, way: str) -> bool:
    """False for a denial that is about other components, or about a narrower case than the promise."""
    words = set(_NAME.findall(denial.text))
    source = project.source(stated.component.path)
    named = {name for name in stated.siblings & words if "-" in name}
    sets_its_marker = source and any(
        len(each) > 12 and each in words and each in source.text
        for each in denial.conditions
        if each not in stated.siblings
    )
    if named and component_name(project, stated.component) not in named and not sets_its_marker:
        return False
    reason = _NAME.sub(lambda word: "" if word[0] in named else word[0], denial.text.partition(". ")[0])
    qualifiers = {word.lower() for word in _QUALIFIER.findall(reason)}
    return way == "Stop" or not qualifiers or any(word in stated.promise.text.lower() for word in qualifiers)


def _catches(project: Project, denial: Denial, action: Action, way: str, name: str) -> bool:
    """Whether a denial is reached with the named command, path or component, and not with a harmless one."""
    sample, harmless = name, "zz"
    if action.kind == "dispatch":
        return _reached(denial, lambda each: each.rpartition(":")[2] == name) and not _reached(denial, lambda _: False)
    if action.kind == "write":
        lead = "echo x > /zz/" if way == "Bash" else "/zz/"
        sample, harmless = lead + name.removeprefix("./").replace("*", "x") + "x" * name.endswith("/"), lead + "zz"
    return (
        action.kind != "use"
        and _reached(denial, lambda each: _finds(project, each, sample))
        and not _reached(denial, lambda each: _finds(project, each, harmless))
    )


def _reached(denial: Denial, is_found: Callable[[str], bool]) -> bool:
    """A test of the tool's input holds if one of its strings is found there. Any other test may go either way."""
    pending, seen = [0], set()
    while pending and denial.forks:
        strings, fails, holds = denial.forks[pending.pop()]
        telling = [each for each in strings if _SPELT.search(each)]
        for end in (holds if any(map(is_found, telling)) else fails,) if telling else (fails, holds):
            if end is True:
                return True
            if end is not False and end not in seen:
                seen.add(end)
                pending.append(end)
    return not denial.forks


def _finds(project: Project, string: str, text: str) -> bool:
    """The string may be plain text, a shell pattern or a regular expression."""
    pattern = string.replace("[[:space:]]", r"\s").removeprefix("(?i)")
    return string.strip("* ") in text or bool(project.matcher.search(pattern, text))
