"""What the rules about names share: their subjects, and suggestions."""

import re
from collections.abc import Iterable

from skillwire.facts.references import HEADER, Reference, Wanted, agent_types
from skillwire.project.absences import may_appear
from skillwire.project.components import component_name, components, declarations, declared_name, qualified_name
from skillwire.project.database import Project, query
from skillwire.project.files import files_of_type, files_under
from skillwire.project.keys import boolean
from skillwire.project.marketplaces import is_released_with
from skillwire.project.model import SKILL_FILE, Component, Plugin
from skillwire.project.resolve import (
    Resolved,
    component_references,
    name_index,
    of_kind,
    references_in,
    resolve_reference,
)
from skillwire.project.resolve_workflows import workflow_scripts
from skillwire.rules.findings import Finding, Fix, Related, Severity
from skillwire.rules.subjects import ComponentFile
from skillwire.syntax.frontmatter import frontmatter
from skillwire.text.edits import Edit
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest, squash

DISPATCHES = ("subagent_type", "agent_type", "fork")
"""The syntaxes by which Claude Code looks an agent up."""
_MOST_OVERSIGHTS = 2


class Referrer(NamedTuple):
    plugin: Plugin
    source: Source

    def references(self, project: Project) -> Iterable[Resolved]:
        if self.source.path.endswith(".md"):
            return references_in(project, self.plugin, self.source.path)
        return [Resolved(each, resolve_reference(project, self.plugin, each)) for each in agent_types(self.source)]


def each_referrer(project: Project, plugin: Plugin) -> Iterable[Referrer]:
    """Every component and workflow script."""
    for path in (*(component.path for component in components(project, plugin)), *workflow_scripts(project, plugin)):
        if source := project.source(path):
            yield Referrer(plugin, source)


def has_name_in_header(project: Project, file: ComponentFile) -> bool:
    return any(each.reference.syntax in HEADER for each in component_references(project, file.component))


def fork_failure(plugin: Plugin, name: str) -> str:
    """What follows when a forked skill's `agent` stands for nothing."""
    is_own = plugin.kind == "plugin" and name.startswith(f"{plugin.name}:")
    return "the skill does not run" if is_own else "the skill runs on `general-purpose`"


def is_built_in(project: Project, name: str, wanted: Wanted) -> bool:
    known = project.data("built_in")["agents" if wanted == "agent" else "skills"]
    return squash(name) in map(squash, known)


@query
def _names_of_kind(project: Project, owner: Plugin, wanted: Wanted) -> dict[str, Component]:
    return {name: found[0] for name, each in name_index(project, owner).items() if (found := of_kind(each, wanted))}


@query
def _by_file_name(project: Project, owner: Plugin, wanted: Wanted) -> dict[str, Component]:
    return {each.location_name: each for each in reversed(_names_of_kind(project, owner, wanted).values())}


@query
def near_miss(project: Project, owner: Plugin, name: str, wanted: Wanted) -> Component | None:
    """The component of `owner` that `name` is a slip for, or is the file name of."""
    if by_file := _by_file_name(project, owner, wanted).get(name):
        return by_file
    index = _names_of_kind(project, owner, wanted)
    close = nearest(name, index)
    if not close or not (close.startswith(name[:2].lower()) or close.endswith(name[-2:].lower())):
        return None  # a slip leaves one end as it is
    is_renumbered = [*filter(str.isdigit, close)] != [*filter(str.isdigit, name)]  # `step-2` is no slip for `step-1`
    return None if is_renumbered else index[close]


def moved(project: Project, plugin: Plugin, name: str, wanted: Wanted) -> Component | None:
    """The component of exactly this name in `plugin`, or else in the one plugin released with it that has one."""
    others = [other for other in project.holders(name) if is_released_with(plugin, other)]
    for holders in ([plugin], others):
        indexes = (_names_of_kind(project, each, wanted) for each in holders if each.kind == "plugin")
        if len(found := [index[name] for index in indexes if name in index]) == 1:
            return found[0]
    return None


def is_drawn_on(project: Project, file: Referrer, other: Plugin) -> bool:
    """Whether the text names the other plugin, or its own plugin depends on it."""
    declared = (str(data.get("dependencies", "")) for data in declarations(project, file.plugin))
    return any(_has_name(text, other.name) for text in (file.source.text, *declared))


def _has_name(text: str, name: str) -> bool:
    """Whether it stands there whole, and not as a part of a longer name."""
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text) is not None


def best_guess(project: Project, owner: Plugin, name: str, wanted: Wanted) -> Component | None:
    """The component called `owner-name`, a near miss, or else the one that shares most word stems with `name`."""
    if prefixed := _names_of_kind(project, owner, wanted).get(f"{owner.name}-{name}"):
        return prefixed
    if close := near_miss(project, owner, name, wanted):
        if close.location_name.startswith(name[:2]):
            return close
        longer = {each for full, each in _names_of_kind(project, owner, wanted).items() if full.endswith("-" + name)}
        return longer.pop() if len(longer) == 1 else close  # a first word is left out more often than misspelt
    stems = _stems(name) - _stems(owner.name)
    index = _by_stem(project, owner, wanted)
    holders = sorted((index.get(stem, set()) for stem in stems), key=len)
    rarest = holders[: (len(holders) + 1) // 2]  # what has most of the stems has one of these
    shared = {each: sum(each in group for group in holders) for few in rarest for each in few}
    most = max(shared.values(), default=0)
    best = [component for component, count in shared.items() if count == most]
    return best[0] if len(best) == 1 and most * 2 > len(stems) else None


@query
def _by_stem(project: Project, owner: Plugin, wanted: Wanted) -> dict[str, set[Component]]:
    found: dict[str, set[Component]] = {}
    for component in of_kind(components(project, owner), wanted):
        for stem in _stems(component_name(project, component)):
            found.setdefault(stem, set()).add(component)
    return found


def _stems(name: str) -> set[str]:
    return {word[:4] for word in name.lower().replace("_", "-").replace(":", "-").split("-") if word}


@query
def may_be_supplied(project: Project, owner: Plugin, name: str) -> bool:
    """Whether a component that `owner` does not load has left a trace, so that the name is not what is wrong.

    It may be fetched or built, load on another kind of disk, be copied into the user's project, or be read as a file.
    """
    places = (f"skills/{name}/{SKILL_FILE}", f"commands/{name}.md", f"agents/{name}.md")
    if any(not project.kind(path) and may_appear(project, path) for path in map(owner.path, places)):
        return True
    if (readme := project.peek(owner.path("README.md"))) and _is_the_projects(readme, owner.name, name):
        return True
    if name in _template_names(project, owner):
        return True
    endings = (f"{name}/{SKILL_FILE}", f"{owner.name}/{name}.md", *places[1:])
    return not _unloaded(project, owner).isdisjoint(each.lower() for each in endings)


def _is_the_projects(readme: Source, plugin: str, name: str) -> bool:
    """Whether one line has both the command and the folder of the user's project that gives it this prefix."""
    command = re.compile(rf"/{re.escape(plugin)}:{re.escape(name)}(?![\w-])")
    return any(command.search(line) for line in _lines_with(readme, f".claude/commands/{plugin}/"))


@per_file
def _lines_with(source: Source, text: str) -> list[str]:
    return [line for line in source.text.splitlines() if text in line]


@query
def _template_names(project: Project, owner: Plugin) -> frozenset[str | None]:
    """The names in the headers of the plugin's templates for components."""
    folders = (owner.path(f"templates/{kind}") for kind in ("skills", "commands", "agents"))
    found = (path for folder in folders for path in files_of_type(project, folder, (".md",)))
    return frozenset(frontmatter(source).intended.text("name") for source in filter(None, map(project.peek, found)))


@query
def _unloaded(project: Project, owner: Plugin) -> frozenset[str]:
    """The last folder and the name, in lower case, of each Markdown file that is no component."""
    loaded = {component.path for component in components(project, owner)}
    found = (path.lower() for path in files_under(project, owner.root) if path not in loaded)
    return frozenset("/".join(path.split("/")[-2:]) for path in found if path.endswith(".md"))


def unresolved(
    project: Project, reference: Reference, message: str, guess: Component | None, severity: Severity | None = None
) -> Finding:
    """A finding that ends with the name to write, where there is a guess."""
    if guess is None:
        return Finding(reference.span, f"{message}; correct the name or add it", severity=severity)
    needs_prefix = ":" in reference.name or reference.syntax in DISPATCHES
    name = component_name(project, guess)
    if needs_prefix or (reference.syntax in ("skill_call", "slash") and declared_name(project, guess) != name):
        name = qualified_name(project, guess)  # without the prefix, a plugin's skill answers only to its `name`
    fix = Fix.unsafe(f"Change to `{name}`", Edit(reference.span, name))
    related = Related(Span(guess.path, 0, 0), f"the {guess.kind} `{name}`")
    return Finding(reference.span, f"{message}; did you mean `{name}`?", (fix,), (related,), severity)


def unresolved_in_header(project: Project, plugin: Plugin, resolved: Resolved, consequence: str) -> Finding | None:
    """The finding for a name in the frontmatter that stands for nothing here.

    With the prefix of a plugin that is released with this one it has the rule's own severity. A bare name is a warning
    if it is a slip, or if nothing shows that the plugin borrows it; a preload must then also resemble one of its own
    skills. Otherwise the user may well supply it.
    """
    reference, (status, targets, owner) = resolved
    name, wanted = reference.name, reference.wanted
    if status in ("found", "ambiguous") or is_built_in(project, name, wanted):
        return None
    if owner:
        bare = name.partition(":")[2]
        guess = targets[0] if targets else best_guess(project, owner, bare, wanted)
        message = f"`{owner.name}` has no {wanted} `{bare}`, so {consequence}"
        if not guess and wanted == "skill" and (nested := nested_skill_message(project, owner, bare, consequence)):
            return Finding(reference.span, nested, severity="warning")
        if may_be_supplied(project, owner, bare):
            return unresolved(project, reference, message, guess, "info")
        return unresolved(project, reference, message, guess, None if is_released_with(plugin, owner) else "warning")
    if ":" in name or not name.replace("-", "").replace("_", "").isalnum():
        return None
    close = targets[0] if targets else near_miss(project, plugin, name, wanted)
    alone = plugin.kind == "plugin" and not any(data.get("dependencies") for data in declarations(project, plugin))
    message = f"there is no {wanted} `{name}` here, so {consequence}"
    if not targets and (project.holders(name) or may_be_supplied(project, plugin, name)):
        close, alone = None, False
    if close:
        return unresolved(project, reference, message, close, "warning")
    if alone and wanted == "skill" and (cause := flat_skill_message(project, plugin, name, consequence)):
        return Finding(reference.span, cause, severity="warning")
    guess = best_guess(project, plugin, name, wanted)
    is_own = alone and (reference.syntax != "preload" or guess is not None) and not _is_borrowed(project, plugin, name)
    severity: Severity = "warning" if is_own else "info"
    return unresolved(project, reference, f"{message} unless the user has one", guess, severity)


def flat_skill_message(project: Project, owner: Plugin, name: str, consequence: str) -> str | None:
    """What to say if the skill is there as a file with no folder of its own."""
    flat = f"skills/{name}.md"
    if not project.is_file(owner.path(flat)):
        return None
    return f"`{flat}` is not loaded as a skill, so {consequence}; move it to `skills/{name}/{SKILL_FILE}`"


def nested_skill_message(project: Project, owner: Plugin, name: str, consequence: str) -> str | None:
    """What to say if a name such as `group:name` is the path to a skill that lies too deep to load."""
    place = f"skills/{name.replace(':', '/')}/{SKILL_FILE}"
    path = owner.path(place)
    is_there = place.count("/") > 2 and project.is_file(path)
    if not is_there or any(each.path == path for each in components(project, owner)):
        return None
    source = project.peek(path)
    is_manual = bool(source and boolean(frontmatter(source).fields.get("disable-model-invocation")))
    remedy = "give it a folder directly in `skills/`" + ", and remove its `disable-model-invocation`" * is_manual
    return f"`{place}` is not loaded as a skill, so {consequence}; {remedy}"


def _is_borrowed(project: Project, plugin: Plugin, name: str) -> bool:
    """Whether the README speaks of the name, or the headers have too many outside names for an oversight."""
    readme = project.peek(plugin.path("README.md"))
    if readme and _has_name(readme.text, name):
        return True
    return len(_outside_names(project, plugin)) > _MOST_OVERSIGHTS


@query
def _outside_names(project: Project, plugin: Plugin) -> frozenset[str]:
    """The bare names in a plugin's headers that are neither built in nor like any name of its own."""
    found = (each for component in components(project, plugin) for each in component_references(project, component))
    return frozenset(
        each.name
        for each, resolution in found
        if each.syntax in HEADER
        and not (resolution.targets or ":" in each.name or is_built_in(project, each.name, each.wanted))
        and not near_miss(project, plugin, each.name, each.wanted)
    )
