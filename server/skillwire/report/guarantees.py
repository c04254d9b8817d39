"""The guarantees ladder as JSON, text and Markdown, and one hook's part of it for a hover."""

from collections.abc import Iterable, Iterator
from typing import Any

from skillwire.benchmark.guarantees import LADDER, NEEDS, HookGuarantee, Promise, guarantees, hook_guarantee
from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.project.model import Plugin
from skillwire.report.graph import place_json
from skillwire.report.markdown import escaped
from skillwire.report.terminal import paint, printable
from skillwire.text import paths
from skillwire.text.wording import brief, counted

Json = dict[str, Any]

PROPERTIES = {
    "can_block": "can block",
    "deny_contract": "valid deny",
    "inert_until_marker": "inert until its marker exists",
    "fail_closed": "fails closed",
    "escape_hatch": "escape hatch",
}
_RUNGS = {
    "hook": "Enforced by a command hook",
    "tools": "Enforced by a tool list",
    "workflow": "Checked by a workflow, once it is started",
    "script": "Checked by a script, if the model runs it",
    "prose": "Only instructed",
}
_ANSWERS = {True: ("yes", "green"), False: ("no", "red"), None: ("undecided", "dim")}
_LONGEST_QUOTE = 200


def guarantees_json(project: Project, plugins: Iterable[Plugin], cwd: str) -> Json:
    described = []
    for plugin in plugins:
        found = guarantees(project, plugin)
        described.append(
            {
                "name": plugin.name,
                "path": paths.relative(plugin.root, cwd),
                "family": found.family,
                "hooks": [_hook_json(project, each, cwd) for each in found.hooks],
                "promises": [_promise_json(project, each, cwd) for each in found.promises],
                "unenforceable": found.unenforceable,
            }
        )
    return {"version": 1, "plugins": described}


def _hook_json(project: Project, found: HookGuarantee, cwd: str) -> Json:
    hook, properties = found.hook, {name: getattr(found.guard, name) for name in PROPERTIES}
    return {
        "event": hook.event,
        "matcher": hook.matcher,
        "script": paths.relative(found.script, cwd) if found.script else None,
        **{name: each.value for name, each in properties.items()},
        "type": hook.type,
        "loads": hook.loads,
        **place_json(project, hook.span, cwd),
        "evidence": {name: place_json(project, each.span, cwd) for name, each in properties.items() if each.span},
    }


def _promise_json(project: Project, promise: Promise, cwd: str) -> Json:
    by = promise.by
    return {
        **place_json(project, promise.span, cwd),
        "text": promise.text,
        "level": promise.level,
        "by": {**place_json(project, by.span, cwd), "text": by.text} if by else None,
        "gap": promise.gap,
        "lost_without": NEEDS.get(promise.level),
    }


def _at(place: Json) -> str:
    return f"{place['path']}:{place['line']}"


def _title(hook: Json) -> str:
    runs = (
        paths.name(hook["script"])
        if hook["script"]
        else "inline command"
        if hook["type"] == "command"
        else hook["type"]
    )
    return f"{hook['event']} {hook['matcher'] or ''}".rstrip() + f": {runs}" + ", not loaded" * (not hook["loads"])


def _properties(hook: Json) -> Iterator[tuple[str, bool | None, str]]:
    """The four properties mean nothing for a hook that is not known to block."""
    for name in PROPERTIES if hook["can_block"] else ("can_block",):
        place = hook["evidence"].get(name)
        yield PROPERTIES[name], hook[name], _at(place) if place and hook["can_block"] else ""


def _rungs(plugin: Json) -> Iterator[tuple[str, list[Json]]]:
    for level in reversed(LADDER):
        if found := [promise for promise in plugin["promises"] if promise["level"] == level]:
            lost = f"; lost on hosts without {NEEDS[level]}" if level in NEEDS else ""
            yield f"{_RUNGS[level]} ({len(found)}){lost}", found


def _notes(promise: Json) -> list[str]:
    by = promise["by"]
    held = [f"{_at(by)}: {brief(by['text'], _LONGEST_QUOTE)}".rstrip(": ")] if by else []
    return held + [promise["gap"]] * bool(promise["gap"])


def _summary(plugin: Json) -> str:
    promises, others = plugin["promises"], plugin["unenforceable"]
    if not promises:
        return "No promise about a tool action was found."
    enforced = sum(promise["level"] in ("hook", "tools") for promise in promises)
    rest = f"; {others} more that no tool call could enforce" if others else ""
    return f"{enforced} of {counted(len(promises), 'promise')} about tool actions enforced{rest}."


def guarantees_text(report: Json, colour: bool) -> str:
    lines = []
    for plugin in report["plugins"]:
        lines.append(paint(printable(f"{plugin['name']} ({plugin['path']}): {plugin['family']}"), "bold", colour))
        lines.append("  " + _summary(plugin))
        for hook in plugin["hooks"]:
            lines += ["", "  " + printable(f"{_title(hook)} ({_at(hook)})")]
            for label, value, place in _properties(hook):
                word, style = _ANSWERS[value]
                lines.append(
                    f"    {label:<30} {paint(word, style, colour)}{' ' * (10 - len(word))}{printable(place)}".rstrip()
                )
        for heading, promises in _rungs(plugin):
            lines += ["", "  " + paint(heading, "cyan", colour)]
            for promise in promises:
                place = _at({**promise, "path": promise["path"].removeprefix(plugin["path"] + "/")})
                lines.append("    " + printable(f"{place}  {promise['text']}"))
                lines += ["      " + paint(printable(note), "dim", colour) for note in _notes(promise)]
        lines.append("")
    return "\n".join(lines)


def _hook_markdown(hook: Json) -> list[str]:
    return [
        f"- {label.capitalize()}: **{_ANSWERS[value][0]}**" + f" ({escaped(place)})" * bool(place)
        for label, value, place in _properties(hook)
    ]


def _promise_markdown(promise: Json) -> list[str]:
    return [
        f"- {escaped(promise['text'])} ({escaped(_at(promise))})",
        *(f"  - {escaped(note)}" for note in _notes(promise)),
    ]


def guarantees_markdown(report: Json) -> str:
    lines = ["# Guarantees"]
    for plugin in report["plugins"]:
        lines += ["", f"## {escaped(plugin['name'])}: {plugin['family']}", "", _summary(plugin)]
        for hook in plugin["hooks"]:
            lines += ["", f"### {escaped(_title(hook))}", "", *_hook_markdown(hook)]
        for heading, promises in _rungs(plugin):
            lines += ["", f"### {heading}", "", *(line for each in promises for line in _promise_markdown(each))]
    return "\n".join(lines) + "\n"


def hook_hover(project: Project, hook: Hook) -> str:
    """Markdown: the hook's properties, and the promises that it enforces."""
    found, base = hook_guarantee(project, hook), hook.plugin.base
    described = _hook_json(project, found, base)
    lines = [f"**{escaped(_title(described))}**", "", *_hook_markdown(described)]
    if found.guard.can_block.value:
        denials = {denial.span for denial in found.guard.denials}
        held = [each for each in guarantees(project, hook.plugin).promises if each.by and each.by.span in denials]
        lines += ["", "Enforces:", ""] * bool(held)
        lines += [_promise_markdown(_promise_json(project, each, base))[0] for each in held]
        lines += ["", "Lost on hosts without hooks."]
    return "\n".join(lines)
