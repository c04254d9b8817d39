"""The guarantees ladder: what holds each of a plugin's promises, firmest first."""

from skillwire.report.guarantees import PROPERTIES
from skillwire.report.html.markup import Content, Json, Markup, place, table, tag

_RUNGS = {
    "hook": "Claude Code runs the check on every matching call",
    "tools": "the agent does not hold the tool",
    "workflow": "code checks it, once the workflow is started",
    "script": "code checks it, if the model runs the script",
    "prose": "the model is only told",
}
_HOOK_COLUMNS = ("Event", "Matcher", "Script", *map(str.capitalize, PROPERTIES.values()))
_BAR_WIDTH = 160


def ladder_part(plugin: Json) -> Markup | None:
    promises, hooks = plugin["promises"], plugin["hooks"]
    if not promises and not hooks:
        return None
    rungs = {level: [promise for promise in promises if promise["level"] == level] for level in _RUNGS}
    most = max(map(len, rungs.values()))
    return tag(
        "section",
        tag("h3", "Guarantees ", tag("span.quiet", "what holds each promise")),
        tag("div.ladder", (_rung(level, found, most) for level, found in rungs.items())) if promises else None,
        table(_HOOK_COLUMNS, map(_hook, hooks)) if hooks else None,
    )


def _rung(level: str, promises: list[Json], most: int) -> Markup:
    shade = len(_RUNGS) - 1 - list(_RUNGS).index(level)
    bar = tag(f"rect.s{shade}", width=_BAR_WIDTH * len(promises) / most, height=12, rx=2)
    cells = (
        tag("b", level),
        tag("span", len(promises)),
        tag("svg", bar, width=_BAR_WIDTH, height=12, aria_hidden="true"),
        tag("span.quiet", _RUNGS[level]),
    )
    if not promises:
        return tag("div.rung", cells)
    items = (tag("li", promise["text"], " ", place(promise["path"], promise["line"])) for promise in promises)
    return tag("details", tag("summary.rung", cells), tag("ul.evidence", items))


def _hook(hook: Json) -> list[Content]:
    script = place(hook["script"], label=hook["script"].rpartition("/")[2]) if hook["script"] else "inline"
    unknown = tag("span.quiet", "undecided" if hook["can_block"] is not False else "–")
    flags = (unknown if hook[name] is None else "yes" if hook[name] else "no" for name in PROPERTIES)
    return [hook["event"], tag("code", hook["matcher"]) if hook["matcher"] else "any", script, *flags]
