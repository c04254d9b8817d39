"""A field of a hook stands where Claude Code does not read it, or is misspelt.

An `if` on the group filters nothing, and neither does a `matcher` on the handler: the hook runs on every call. Keys
that are plainly notes, such as `description`, are left alone. Moving or renaming a field is an unsafe fix, since it
then takes effect. A `once` on a hook that fires only as a session opens or ends is a note, and so is a group's field
that none of its handlers would read, an `if` that only repeats the matcher, a filter that the script applies too, or
`continueOnBlock`, which asks for what other kinds of hook do anyway. So are a misspelt `matcher` of `"*"`, and
`allowedEnvVars` on a command, which gets every variable.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "if": "Write(*.py)", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path", "if": "Write(*.py)"}
    ]}]}}
"""

from collections.abc import Iterator
from typing import Any

from skillwire.project.database import Project
from skillwire.project.hook_matchers import (
    exact_names,
    is_tool_event,
    listed_rules,
    matches_everything,
)
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._filters import is_tested_in_script
from skillwire.rules.hooks._mending import move_pair
from skillwire.rules.hooks._subjects import each_hook
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Node, Pair
from skillwire.syntax.tree_edits import remove_pair, replace_scalar
from skillwire.text.edits import Edit
from skillwire.text.spelling import nearest, squash

_FOREIGN = {
    "env": "set the variables in the script, or in a shell command",
    "cwd": "begin the command with `cd`",
    "enabled": "remove the handler to turn it off",
    "disabled": "remove the handler to turn it off",
    "condition": "test it in the hook, or on a tool event write a permission rule under `if`",
    "conditions": "test them in the hook, or on a tool event write a permission rule under `if`",
    "timeoutms": "write seconds under `timeout`",
}
"""Fields that people expect, each with what to do."""


@rule("ignored-hook-field", "warning", on=each_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    facts = project.data("events")
    if hook.group is hook.handler or hook.type not in facts["handler_types"] or not (listed := hook.group.get("hooks")):
        return
    handlers, fields = listed.one_or_many(), facts["handler_fields"]
    for pair in hook.group.pairs if handlers[0] is hook.handler else ():
        if pair.name == "once" and (place := _ignored_in(hook, pair.name, fields[pair.name])):
            yield _ignored(hook, hook.group, pair, place)
        elif pair.name in fields and pair.name not in ("type", "command"):
            if all(each.pair(pair.name) for each in handlers):
                continue
            if not any(_may_take(each, fields[pair.name]) for each in handlers):
                yield _ignored(hook, hook.group, pair, f"on a group, and on a `{hook.type}` hook")._replace(
                    severity="info"
                )
                continue
            if pair.name == "if" and _repeats_matcher(hook, pair):
                yield _ignored(hook, hook.group, pair, "on a group")._replace(severity="info")
                continue
            if pair.name == "if" and (remedy := _instead_of_moving(project, hook, pair)):
                yield _finding(pair, "is ignored on a group", remedy, [])
                continue
            edits = move_pair(hook.source, pair, hook.group, handlers)
            finding = _finding(pair, "is ignored on a group", "move it into the handler", edits)
            yield _unless_repeated(project, hook, pair, finding) if len(handlers) == 1 else finding
        elif pair.name not in facts["group_fields"]:
            is_moot = pair.value.string == "*" and hook.matcher is None
            found = _unknown(hook.group, pair, ["matcher"])
            yield from (each._replace(severity="info") if is_moot else each for each in found)
    required = facts["handler_types"][hook.type]["required"]
    for pair in hook.handler.pairs:
        if pair.name == "matcher":
            if pair.value.string != hook.matcher and not matches_everything(pair.value.string):
                edits = move_pair(hook.source, pair, hook.handler, (hook.group,) if len(handlers) == 1 else ())
                finding = _finding(pair, "is ignored on a handler", "move it beside `hooks`", edits)
                yield _unless_repeated(project, hook, pair, finding)
        elif pair.name not in fields:
            yield from _unknown(hook.handler, pair, [name for name in fields if name not in (*required, "type")])
        elif (
            all(map(hook.handler.pair, required))
            and pair.value.plain()
            and (place := _ignored_in(hook, pair.name, fields[pair.name]))
        ):
            yield _ignored(hook, hook.handler, pair, place)


def _unless_repeated(project: Project, hook: Hook, pair: Pair, finding: Finding) -> Finding:
    is_repeated = pair.name in ("if", "matcher") and is_tested_in_script(project, hook, pair.value.string or "")
    return finding._replace(severity="info") if is_repeated else finding


def _repeats_matcher(hook: Hook, condition: Pair) -> bool:
    names = exact_names(hook.event, hook.matcher or "")
    return bool(names and set(names) <= set(listed_rules(condition.value.string or "")))


def _instead_of_moving(project: Project, hook: Hook, condition: Pair) -> str | None:
    """What to do with a group's `if` that would keep a handler from ever running."""
    if not is_tool_event(project, hook.event):
        return f"test it in the hook itself, since `if` never holds on {hook.event}"
    if " " in (condition.value.string or "").partition("(")[0].strip():
        return "give the handler a permission rule such as `Edit(*.py)` as its `if`, or test it in the hook"
    is_one_rule = condition.value.string is not None and len(listed_rules(condition.value.string)) == 1
    return None if is_one_rule else "write one handler for each rule, with that rule as its `if`"


def _may_take(handler: Node, field: dict[str, Any]) -> bool:
    kind = handler.get("type")
    return kind is None or kind.string in field["types"]


def _ignored_in(hook: Hook, name: str, field: dict[str, Any]) -> str | None:
    if hook.type not in field["types"]:
        return f"on a `{hook.type}` hook"
    return "outside a skill's frontmatter" if name == "once" and hook.table.origin != "frontmatter" else None


def _ignored(hook: Hook, mapping: Node, pair: Pair, place: str) -> Finding:
    problem = f"is ignored {place}" + f", so the hook runs on every matching {hook.event}" * (pair.name == "once")
    finding = _finding(pair, problem, "remove it", [remove_pair(hook.source, mapping, pair)])
    sources = exact_names(hook.event, hook.matcher or "") if hook.event == "SessionStart" else None
    fires_once = hook.event in ("SessionEnd", "Setup") or bool(sources and {"startup", "resume"}.issuperset(sources))
    is_idle = not pair.value.plain() or (pair.name == "once" and fires_once) or pair.name == "continueOnBlock"
    is_idle = is_idle or (pair.name, hook.type) == ("allowedEnvVars", "command")
    return finding._replace(severity="info") if is_idle else finding


def _unknown(mapping: Node, pair: Pair, known: list[str]) -> Iterator[Finding]:
    is_idle = (pair.name, pair.value.plain()) in (("enabled", True), ("disabled", False))
    is_idle = is_idle or pair.value.plain() in ({}, [], "") or (pair.name, pair.value.plain()) == ("cwd", ".")
    if squash(pair.name).startswith("timeout") and mapping.pair("timeout"):
        return  # the same limit, for another host
    if (remedy := _FOREIGN.get(squash(pair.name))) and not is_idle:
        yield _finding(pair, "is not a hook field and has no effect", remedy, [])
    elif pair.name[:1].isalpha() and (right := nearest(pair.name, known)) and not mapping.pair(right):
        yield _finding(
            pair, "is not a hook field and has no effect", f"write `{right}`", [replace_scalar(pair.key, right)]
        )


def _finding(pair: Pair, problem: str, remedy: str, edits: list[Edit]) -> Finding:
    fixes = (Fix.unsafe(remedy[0].upper() + remedy[1:], *edits),) if edits else ()
    return Finding(pair.key.span, f"`{pair.name}` {problem}; {remedy}", fixes)
