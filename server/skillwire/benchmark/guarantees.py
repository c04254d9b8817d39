"""Which of a plugin's promises are enforced, and which are only instructed."""

from typing import Literal

from skillwire.benchmark.guarantees_checks import script_check, workflow_check
from skillwire.benchmark.guarantees_cover import Cover, Stated, hook_cover, routes, withheld
from skillwire.facts.promises import Action, prohibitions
from skillwire.project.components import component_name, components
from skillwire.project.database import Project, query
from skillwire.project.family import Family, family
from skillwire.project.guards import Guard, guard
from skillwire.project.hook_commands import hook_scripts
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Component, Plugin
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

Level = Literal["prose", "script", "workflow", "tools", "hook"]
LADDER: tuple[Level, ...] = ("prose", "script", "workflow", "tools", "hook")
_FIRM = ("tools", "hook")
NEEDS: dict[Level, str] = {"workflow": "workflows", "tools": "agents", "hook": "hooks"}
"""What a host must have for a rung to hold."""


class HookGuarantee(NamedTuple):
    hook: Hook
    script: str | None
    guard: Guard


class Promise(NamedTuple):
    component: Component
    span: Span
    text: str
    level: Level
    by: Cover | None
    """What holds it. None for prose."""
    gap: str | None
    """Why a mechanism that comes close is not credited."""


class Guarantees(NamedTuple):
    plugin: Plugin
    family: Family
    hooks: tuple[HookGuarantee, ...]
    promises: tuple[Promise, ...]
    unenforceable: int
    """Promises that no tool call could enforce, such as "never guess"."""


def hook_guarantee(project: Project, hook: Hook) -> HookGuarantee:
    scripts = hook_scripts(project, hook)
    return HookGuarantee(hook, scripts[0].path if scripts else None, guard(project, hook))


@query
def guarantees(project: Project, plugin: Plugin) -> Guarantees:
    names = frozenset(component_name(project, each) for each in components(project, plugin))
    promises, unenforceable = [], 0
    for component in components(project, plugin):
        source = project.source(component.path)
        for found in prohibitions(source, names) if source else ():
            if found.actions:
                promises.append(_promise(project, Stated(component, found, names)))
            else:
                unenforceable += 1
    registered = tuple(hook_guarantee(project, hook) for hook in hooks(project, plugin))
    return Guarantees(plugin, family(project, plugin), registered, tuple(promises), unenforceable)


class _Rung(NamedTuple):
    level: Level
    by: Cover | None = None
    gap: str | None = None


def _promise(project: Project, stated: Stated) -> Promise:
    """A promise of several things is as firm as the least firm of them."""
    rungs = [_rung(project, stated, action) for action in stated.promise.actions]
    level, by, gap = min(rungs, key=lambda rung: LADDER.index(rung.level))
    if level not in _FIRM and any(rung.level in _FIRM for rung in rungs):
        gap = "only a part of it is enforced" + (f": {gap}" if gap else "")
    return Promise(stated.component, stated.promise.span, stated.promise.text, level, by, gap)


def _rung(project: Project, stated: Stated, action: Action) -> _Rung:
    ways = routes(project, stated, action)
    if not ways:
        return _Rung("tools", withheld(project, stated, action))
    covers = {way: hook_cover(project, stated, action, way) for way in ways}
    uncovered = [way for way, cover in covers.items() if cover is None]
    if not uncovered:
        return _Rung("hook", covers[ways[0]])
    gap = None
    if len(uncovered) < len(ways):
        gap = f"a hook covers {', '.join(way for way in ways if covers[way])}, but not {', '.join(uncovered)}"
    elif stated.component.kind == "agent" and action.kind != "stop":
        gap = f"the agent has {', '.join(uncovered)}"
    if by := workflow_check(project, stated, action):
        return _Rung("workflow", by, gap)
    by = script_check(project, stated, action)
    return _Rung("script" if by else "prose", by, gap)
