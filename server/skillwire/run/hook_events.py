"""The events that `test-hooks` sends, and which hooks they reach."""

from typing import Any

from skillwire.project.database import Project
from skillwire.project.hook_matchers import (
    exact_names,
    is_tool_event,
    matched_tools,
    matcher_field,
    matches,
    matches_everything,
    matches_tool,
    split_rule,
)
from skillwire.project.hooks import Hook
from skillwire.project.tools import tool_table
from skillwire.run.hook_cases import Case
from skillwire.syntax.shell import split
from skillwire.text import paths
from skillwire.text.patterns import rx

SAMPLE_FILE = "sample.txt"
MALFORMED = {"empty input": b"", "input that is not JSON": b'{"tool_name": ', "an event without fields": b"{}"}

_COMMON_TOOLS = ("Bash", "Write", "Edit", "Read")
_MOST_SAMPLES = 8
_FILE_FIELDS = ("file_path", "notebook_path")
_FOLDER_FIELDS = ("cwd", "old_cwd", "new_cwd", "directory", "worktree_path")
_WILDCARD = rx(r"\[[^\]]*+\][*+]?|(?:\.|\\w)[*+]|\*")
_GROUP = rx(r"\((?:\?:)?([^()|]*+)[^()]*+\)\??")
_GLOB_PART = rx(r"\*\*/|\*\*?|[^\w/ -]")


def samples(project: Project, hook: Hook) -> list[Case]:
    """A well-formed event for each value that the hook's matcher lets through."""
    field = matcher_field(project, hook.event)
    if field is None:
        return [Case("a sample event", hook.event, {}, {}, {})]
    specifier = split_rule(hook.condition or "")[1]
    cases = []
    for value in _values(project, hook, field)[:_MOST_SAMPLES]:
        fields: dict[str, Any] = {field: value}
        if field == "tool_name" and specifier and (key := _filtered_field(project, value)):
            text = specifier.replace(":*", " *").replace("**/", "").replace("**", "*").replace("*", "sample")
            fields["tool_input"] = {key: text}
        cases.append(Case(value, hook.event, fields, {}, {}))
    return cases


def _values(project: Project, hook: Hook, field: str) -> list[str]:
    facts, matcher = project.data("events")["events"][hook.event], hook.matcher or ""
    spelt = exact_names(hook.event, matcher) or _instances(matcher)
    if field != "tool_name":
        usual = facts["matcher"].get("values") or [facts["input"][field] or SAMPLE_FILE]
        if matches_everything(matcher):
            return list(usual[:1])
        candidates = usual if "values" in facts["matcher"] else spelt
        return [value for value in candidates if matches(project, hook.event, matcher, value)]
    tools = list(matched_tools(project, hook))
    if len(tools) > _MOST_SAMPLES:
        return [tool for tool in _COMMON_TOOLS if tool in tools] or tools
    named = [*spelt, *_instances(split_rule(hook.condition or "")[0])]
    remote = [name for name in named if name.startswith("mcp__")]
    remote = [name if "__" in name[5:] else name + "__sample" for name in dict.fromkeys(remote)]
    return tools + [name for name in remote if matches_tool(project, hook, name)]


def _instances(pattern: str) -> list[str]:
    """A guess at one text for each alternative of a pattern."""
    plain = _WILDCARD.sub("sample", _GROUP.sub(r"\1", pattern))
    return [part.strip("^$").replace("\\", "") for part in plain.split("|")]


def _filtered_field(project: Project, tool: str) -> str | None:
    """The input that an `if` rule for the tool looks at."""
    fields = project.data("events")["tool_input"].get(tool, {})
    return next((key for key in ("command", *_FILE_FIELDS, "subagent_type", "skill") if key in fields), None)


def event_for(project: Project, case: Case, folder: str, transcript: str) -> dict[str, Any]:
    """The JSON that a hook receives for a case in the scratch project at `folder`."""
    facts = project.data("events")
    event = {**facts["common_input"], **facts["events"][case.event]["input"], "hook_event_name": case.event}
    event = _filled(event | case.fields, folder, transcript)
    if is_tool_event(project, case.event):
        tool = event["tool_name"] = tool_table(project).resolve(event["tool_name"]) or event["tool_name"]
        if isinstance(given := event.get("tool_input"), dict):
            event["tool_input"] = _filled(facts["tool_input"].get(tool, {}) | given, folder, transcript)
    return event


def _filled(fields: dict[str, Any], folder: str, transcript: str) -> dict[str, Any]:
    """Leaves out the optional fields, and makes paths absolute, as Claude Code does."""
    filled = {key: value for key, value in fields.items() if value is not None}
    for key, value in filled.items():
        if isinstance(value, str) and not value.startswith("/"):
            if key in _FILE_FIELDS or key in _FOLDER_FIELDS:
                filled[key] = paths.join(folder, value or (SAMPLE_FILE if key in _FILE_FIELDS else "."))
            elif key.endswith("transcript_path"):
                filled[key] = paths.join(folder, value) if value else transcript
    return filled


def fires(project: Project, hook: Hook, event: dict[str, Any]) -> bool:
    """Whether the event gets past the hook's matcher and its `if`."""
    if hook.event != event["hook_event_name"]:
        return False
    if not is_tool_event(project, hook.event):
        field = matcher_field(project, hook.event) or ""
        value = str(event.get(field, ""))
        value = paths.name(value) if field == "file_path" else value
        return not hook.condition and bool(matches(project, hook.event, hook.matcher, value))
    if not matches_tool(project, hook, event["tool_name"]):
        return False
    specifier, key = split_rule(hook.condition or "")[1], _filtered_field(project, event["tool_name"])
    if not specifier or not key or not isinstance(event.get("tool_input"), dict):
        return True
    value = str(event["tool_input"].get(key, ""))
    if key in _FILE_FIELDS:
        anywhere = "(^|/)" if "/" not in specifier.rstrip("/") else "^"
        pattern = anywhere + _glob(specifier.removeprefix("./").strip("/"), "[^/]*") + "(/|$)"
        texts = [value[1:] if specifier.startswith("//") else paths.relative(value, str(event["cwd"]))]
    else:
        stem = specifier.removesuffix(":*").removesuffix(" *")
        pattern = "^" + _glob(stem, ".*") + ("$" if stem == specifier else "( |$)")
        texts = [" ".join(word.text for word in each.words) for each in split(value)] if key == "command" else [value]
    return any(project.matcher.search(pattern, text) is not False for text in texts)


def _glob(text: str, star: str) -> str:
    parts = {"**/": "(.*/)?", "**": ".*", "*": star}
    return _GLOB_PART.sub(lambda part: parts.get(part[0], "\\" + part[0]), text)
