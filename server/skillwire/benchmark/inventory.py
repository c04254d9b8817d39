"""What a plugin consists of, read from its files alone, and what a later version of it has lost."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Any

from skillwire.benchmark.guarantees import LADDER, guarantees
from skillwire.benchmark.inputs import FORMAT_VERSION
from skillwire.project.components import component_name, components
from skillwire.project.database import Project
from skillwire.project.files import files_under
from skillwire.project.hook_commands import can_start, hook_scripts
from skillwire.project.hook_matchers import exact_names, matches, matches_everything
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin
from skillwire.syntax.launchers import language_of
from skillwire.text import paths
from skillwire.text.wording import brief

Json = dict[str, Any]
_REWORDED = 0.75
"""How alike the words of two promises must be for one to stand for the other."""


def inventory_json(project: Project, plugins: Iterable[Plugin], top: str, cwd: str) -> Json:
    """Paths in a plugin count from its folder, and its `place` from `top`, so a rebuild elsewhere compares equal."""
    return {"version": FORMAT_VERSION, "plugins": [_plugin_json(project, plugin, top, cwd) for plugin in plugins]}


def _plugin_json(project: Project, plugin: Plugin, top: str, cwd: str) -> Json:
    def inside(path: str) -> str:
        return paths.relative(path, plugin.base)

    own = components(project, plugin)
    working = [hook for hook in hooks(project, plugin) if hook.loads and (not hook.command or can_start(project, hook))]
    started = {run.path for hook in hooks(project, plugin) for run in hook_scripts(project, hook) if run.path}
    scripts = sorted(started.union(_scripts(project, plugin)))
    counts = {kind + "s": sum(each.kind == kind for each in own) for kind in ("skill", "command", "agent")}
    return {
        "name": plugin.name,
        "path": paths.relative(plugin.root, cwd),
        "place": paths.relative(plugin.root, top),
        "counts": {**counts, "hooks": len(working), "scripts": len(scripts)},
        "components": [
            {"kind": each.kind, "name": component_name(project, each), "path": inside(each.path)} for each in own
        ],
        "hooks": [
            {"event": hook.event, "matcher": hook.matcher or "", "runs": _runs(project, hook)} for hook in working
        ],
        "scripts": list(map(inside, scripts)),
        "promises": [
            {"component": component_name(project, each.component), "text": each.text, "level": each.level}
            for each in guarantees(project, plugin).promises
        ],
    }


def _scripts(project: Project, plugin: Plugin) -> Iterator[str]:
    others = (other.root for other in project.plugins if other.root != plugin.root)
    nested = tuple(paths.child(root, "") for root in others if paths.is_within(root, plugin.root))
    for path in files_under(project, plugin.root):
        if not path.startswith(nested):
            source = None if paths.suffix(path) else project.peek(path)
            if language_of(path, source.text if source else ""):
                yield path


def _runs(project: Project, hook: Hook) -> str:
    """What tells a hook from others of its event: its script, or else its command, address or prompt."""
    if scripts := [run.path for run in hook_scripts(project, hook) if run.path]:
        return " ".join(paths.relative(path, hook.plugin.base) for path in scripts)
    return next(filter(None, map(hook.handler.text, ("command", "url", "tool", "prompt"))), hook.type)


def losses(project: Project, before: Json, after: Json) -> list[Json]:
    """All that the inventory `before` has and `after` lacks. What is new is not looked at."""
    found = []
    for old in before["plugins"]:
        new = _successor(old, before["plugins"], after["plugins"])
        lost = _lost(project, old, new) if new else [("plugin", old["name"], "the whole plugin is gone")]
        found += [
            {"plugin": old["name"], "kind": kind, "name": name, "message": message} for kind, name, message in lost
        ]
    return found


def _successor(old: Json, before: list[Json], after: list[Json]) -> Json | None:
    """The plugin of the same name, or else the newly named one in its place: a project is named after its folder."""
    if same_name := [new for new in after if new["name"] == old["name"]]:
        return max(same_name, key=lambda new: new["place"] == old["place"])
    renamed = [new for new in after if all(new["name"] != each["name"] for each in before)]
    return next((new for new in renamed if new["place"] == old["place"]), None)


def _lost(project: Project, old: Json, new: Json) -> Iterator[tuple[str, str, str]]:
    kept = {(each["kind"], each["name"]) for each in new["components"]}
    for each in old["components"]:
        if (each["kind"], each["name"]) not in kept:
            yield each["kind"], each["name"], f"the {each['kind']} `{each['name']}` is gone ({each['path']})"
    for hook in old["hooks"]:
        alike = [
            each["matcher"] for each in new["hooks"] if (each["event"], each["runs"]) == (hook["event"], hook["runs"])
        ]
        if not _still_matched(project, hook["event"], hook["matcher"], alike):
            fate = f"no longer fires for all of `{hook['matcher'] or '*'}`" if alike else "is gone, or no longer starts"
            yield "hook", hook["runs"], f"the {hook['event']} hook `{brief(hook['runs'], 80)}` {fate}"
    for script in sorted(set(old["scripts"]) - set(new["scripts"])):
        yield "script", script, f"the script `{script}` is gone"
    for promise in (each for each in old["promises"] if each["level"] != "prose"):
        level, now = promise["level"], _level_now(promise, old["promises"], new["promises"])
        named = f"`{promise['component']}` promised `{brief(promise['text'], 100)}`, held by {level}"
        if now is None:
            yield "promise", promise["text"], f"{named}; the promise is gone"
        elif now < LADDER.index(level):
            yield "promise", promise["text"], f"{named}; it has moved down to {LADDER[now]}"


def _still_matched(project: Project, event: str, old: str, matchers: list[str]) -> bool:
    if old in matchers or any(map(matches_everything, matchers)):
        return True
    names = None if matches_everything(old) else exact_names(event, old)
    return names is not None and all(any(matches(project, event, new, name) for new in matchers) for name in names)


def _level_now(promise: Json, before: list[Json], after: list[Json]) -> int | None:
    """The rung of the same promise, or else of a new one in its component that is worded much like it."""
    own = [each for each in after if each["component"] == promise["component"]]
    if same := [LADDER.index(each["level"]) for each in own if each["text"] == promise["text"]]:
        return max(same)
    known, words = {each["text"] for each in before}, promise["text"].casefold().split()
    likeness = (
        (SequenceMatcher(None, words, each["text"].casefold().split()).ratio(), LADDER.index(each["level"]))
        for each in own
        if each["text"] not in known
    )
    best, level = max(likeness, default=(0.0, 0))
    return level if best >= _REWORDED else None
