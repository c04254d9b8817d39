"""When a hook fires: its matcher and its `if` rule, judged as Claude Code judges them."""

from skillwire.project.database import Project, query
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook
from skillwire.project.tools import tool_table
from skillwire.syntax.js_patterns import pattern_error
from skillwire.text.patterns import rx

GROWING_LISTS = ("Notification", "StopFailure")
"""The events that may send values beyond the known ones."""
_NAMES = rx(r"[A-Za-z0-9_|, -]+")
_NAMES_NARROW = rx(r"[A-Za-z0-9_|]+")
_NARROW_EVENTS = ("FileChanged", "StopFailure")
_RULE_SEPARATOR = rx(r"(?<=\))\s*+(?:\|\|?|&&|,|or )?\s*+(?=[A-Za-z]\w*+\()")
_NAME_SEPARATOR = rx(r"[|, ]++")
_RULE = rx(r"(?s)([^(]+)(?:\((.*)\))?")


def matcher_field(project: Project, event: str) -> str | None:
    """The input field that the event's matchers are compared with. None if they are ignored."""
    facts = event_facts(project.data, event)
    return facts["matcher"]["field"] if facts and facts["matcher"] else None


def is_tool_event(project: Project, event: str) -> bool:
    return matcher_field(project, event) == "tool_name"


def matches_everything(matcher: str | None) -> bool:
    return matcher in (None, "", "*", ".*")


def exact_names(event: str, matcher: str) -> list[str] | None:
    """The names of a matcher that is a plain list. None for one that is a pattern."""
    if not (_NAMES_NARROW if event in _NARROW_EVENTS else _NAMES).fullmatch(matcher):
        return None
    return [name for part in matcher.replace(",", "|").split("|") if (name := part.strip())]


def matches(project: Project, event: str, matcher: str | None, value: str) -> bool | None:
    """Whether a matcher lets a value through. None if the pattern had to be stopped."""
    if matcher is None or matches_everything(matcher) or not matcher_field(project, event):
        return True
    spellings = _spellings(project, value) if is_tool_event(project, event) else [value]
    if (names := exact_names(event, matcher)) is not None:
        return any(spelling in names for spelling in spellings)
    if pattern_error(matcher):
        return False
    answers = [project.matcher.search(matcher, spelling) for spelling in spellings]
    return True if any(answers) else None if None in answers else False


def _spellings(project: Project, tool: str) -> list[str]:
    aliases = tool_table(project).aliases
    name = aliases.get(tool, tool)
    return [name, *(alias for alias, meant in aliases.items() if meant == name)]


def listed_rules(condition: str) -> list[str]:
    """The permission rules that an author has joined in one `if`."""
    return (_RULE_SEPARATOR if "(" in condition else _NAME_SEPARATOR).split(condition.strip())


def split_rule(rule: str) -> tuple[str, str | None]:
    """The tool and the specifier of a permission rule. A malformed rule is all tool, and so matches none."""
    found = _RULE.fullmatch(rule)
    return (found[1], found[2]) if found else (rule, None)


def matches_tool(project: Project, hook: Hook, tool: str) -> bool | None:
    """Whether some call of the tool gets past the hook's matcher and its `if`. False on events without tools."""
    if not is_tool_event(project, hook.event):
        return False
    if hook.condition:
        named = split_rule(hook.condition)[0]
        is_server = named.startswith("mcp__") and tool.startswith(named.removesuffix("*").removesuffix("__") + "__")
        if named not in _spellings(project, tool) and not is_server:
            return False
    return matches(project, hook.event, hook.matcher, tool)


@query
def matched_tools(project: Project, hook: Hook) -> tuple[str, ...]:
    """The built-in tools for which the hook fires."""
    return tuple(tool for tool in tool_table(project).tools if matches_tool(project, hook, tool))


def never_runs(project: Project, hook: Hook) -> bool:
    """Whether the hook does not load, or no event gets past its matcher and its `if`."""
    return not hook.loads or _matches_nothing(project, hook) or _never_holds(project, hook)


def _matches_nothing(project: Project, hook: Hook) -> bool:
    event, matcher = hook.event, hook.matcher or ""
    if matches_everything(matcher) or matcher_field(project, event) in (None, "file_path"):
        return False
    names = exact_names(event, matcher)
    if names is None and pattern_error(matcher):
        return True
    if is_tool_event(project, event):
        known, (tool, specifier) = list(tool_table(project).tools), split_rule(matcher)
        is_closed = "mcp__" not in matcher and (names is not None or (specifier is not None and tool in known))
    else:
        known = project.data("events")["events"][event]["matcher"].get("values", [])
        is_closed = bool(known) and event not in GROWING_LISTS
    return is_closed and all(matches(project, event, matcher, value) is False for value in known)


def _never_holds(project: Project, hook: Hook) -> bool:
    if not hook.condition:
        return False
    if not is_tool_event(project, hook.event):
        return True
    tools = [split_rule(each)[0] for each in listed_rules(hook.condition)]
    if not all(map(tool_table(project).resolve, tools)):
        return False
    return len(tools) > 1 or matches(project, hook.event, hook.matcher, tools[0]) is False
