"""Two components answer to the same name, and only one of them is listed.

Agents are known by their `name`, whatever their files are called. Skills and commands share one set of names, so
`commands/ship.md` and `skills/ship/` collide: a plugin keeps the command, and a project the skill. A command that
only calls the skill of its own name therefore calls itself, unless it has `disable-model-invocation: true`: then the
user gets the command and the model the skill. A hidden skill whose `name` differs from its folder still runs when the
user types that name.

It is a note where nothing is lost: one is a copy of the other, or a form of it such as `judge.long.md` with the same
description; the hidden skill is read by its path; or the hidden one only points to the other. So it is in a plugin that
is packaged for another host too, with a folder such as `.codex-plugin`, if the command does its work without the skill:
the skill is that host's version.

Flagged:
    === agents/reviewer.md
    ---
    name: reviewer
    description: Reviews code
    ---
    === agents/security.md
    ---
    name: reviewer
    description: Reviews code for security
    ---

Accepted:
    === agents/review.md
    ---
    name: review
    description: Reviews code
    ---
    === commands/review.md
    Dispatch the review agent.
"""

from collections.abc import Iterator

from skillwire.project.components import (
    component_name,
    components,
    declared_name,
    declared_paths,
    fields,
)
from skillwire.project.copies import repeats_body, serves_other_hosts
from skillwire.project.database import Project
from skillwire.project.keys import boolean
from skillwire.project.model import Component, Plugin
from skillwire.project.named_files import is_read_by_path
from skillwire.rules.findings import Finding, Related, Severity
from skillwire.rules.layout._places import top_of
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_MOST = 0.5
_SLASH_CALL = rx(r"/[\w-]++(?::[\w-]++)++")
_COMMAND = rx(r"(?i)\b(?:invoke|run|execute) (?:the )?`([/\w:-]++)")
_BUNDLED_FILE = rx(r"\bskills/[\w.-]++/[\w./-]++")


@rule("duplicate-component-name", "error", on=each_plugin)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    seen: dict[tuple[bool, str], Component] = {}
    for component in components(project, plugin):
        name = _listed_name(project, component)
        first = seen.setdefault((component.kind == "agent", name), component)
        if first is component or project.real_path(first.path) == project.real_path(component.path):
            continue
        if (
            plugin.kind == "project"
            and component.kind == "agent"
            and not all(declared_name(project, each) for each in (first, component))
        ):
            continue
        if component.kind == "agent" and any(_has_lost_its_name(project, each) for each in (first, component)):
            continue
        if loss := _loss(project, first, component):
            other = paths.relative(first.path, plugin.base)
            yield Finding(
                _name_span(project, component),
                f"`{name}` is also the name of the {first.kind} `{other}`, so {loss[0]}; rename one",
                related=(Related(_name_span(project, first), f"the other `{name}`"),),
                severity=loss[1],
            )


def _has_lost_its_name(project: Project, agent: Component) -> bool:
    """Whether it goes by its file's name only since its header is lost, which has a finding of its own."""
    header = frontmatter(source) if (source := project.peek(agent.path)) else None
    return header is not None and header.dropped and bool(header.intended.text("name"))


def _listed_name(project: Project, component: Component) -> str:
    """A skill that only its own path in the manifest brings in goes by its `name`."""
    plugin, above = component.plugin, paths.parent(component.folder)
    is_outside = (component.kind, plugin.kind) == ("skill", "plugin") and above != plugin.path("skills")
    stands_alone = is_outside and above not in declared_paths(project, plugin, "skills")
    return (stands_alone and declared_name(project, component)) or component_name(project, component)


def _loss(project: Project, first: Component, second: Component) -> tuple[str, Severity] | None:
    if (first.kind, second.kind) != ("skill", "command"):
        effect = "only one of the two is listed"
        are_variants = fields(project, first).text("description") == fields(project, second).text("description")
        is_a_version = _is_a_version(first, second)
        if (are_variants and is_a_version) or (
            repeats_body(project, first.path, second.path) and repeats_body(project, second.path, first.path)
        ):
            return effect, "info"
        return effect, "error" if first.kind == "agent" and not (are_variants or is_a_version) else "warning"
    skill, command = first, second
    if skill.plugin.kind != "plugin":
        is_redundant = repeats_body(project, skill.path, command.path) or _points_to(project, command, skill)
        return "the command never runs", "info" if is_redundant else "warning"
    if _is_manual(project, command) and not _is_manual(project, skill):
        return None
    if repeats_body(project, command.path, skill.path) or is_read_by_path(project, skill.plugin, skill.path):
        return "the command runs in its place", "info"
    if _forwards_to(project, skill, command):
        return "the command runs without the skill that leads to it", "info"
    if serves_other_hosts(project, skill.plugin) and not _calls(project, command, skill):
        return "Claude Code runs the command, and only other hosts the skill", "info"
    taken = (component_name(project, command), declared_name(project, command))
    can_be_typed = boolean(fields(project, skill).get("user-invocable")) is not False
    alias = declared_name(project, skill) if can_be_typed else None
    if alias and alias.rpartition(":")[2] not in taken and " " not in alias:
        return f"the model cannot call the skill, which runs only when the user types `{alias}`", "warning"
    return "the skill never runs, even when called through the Skill tool", "warning"


def _is_a_version(first: Component, second: Component) -> bool:
    """Whether one file is named as another form of the other, as `judge.long.md` is of `judge.md`."""
    short, long = sorted((first.path, second.path), key=len)
    return long.startswith(short.removesuffix("md")) and "/" not in long[len(short) - 2 :]


def _calls(project: Project, command: Component, skill: Component) -> bool:
    """To run a script from the skill's folder is not to call the skill."""
    body = _BUNDLED_FILE.sub("", _body(project, command).lower())
    return "skill" in body and skill.location_name.lower() in body


def _is_manual(project: Project, component: Component) -> bool:
    return bool(boolean(fields(project, component).get("disable-model-invocation")))


def _body(project: Project, component: Component) -> str:
    source = project.peek(component.path)
    return source.text[body_start(source) :] if source else ""


def _forwards_to(project: Project, skill: Component, command: Component) -> bool:
    """Whether the skill is the shorter of the two and calls the command, which the model can call itself."""
    body, name = _body(project, skill), command.location_name
    full = f"{skill.plugin.name}:{name}"
    is_called = f"/{full}" in _SLASH_CALL.findall(body) or not {full, f"/{name}"}.isdisjoint(_COMMAND.findall(body))
    return is_called and not _is_manual(project, command) and len(body) < _MOST * len(_body(project, command))


def _points_to(project: Project, command: Component, skill: Component) -> bool:
    """Whether the command is the shorter of the two and names the skill."""
    body = _body(project, command)
    return skill.location_name in body and len(body) < len(_body(project, skill))


def _name_span(project: Project, component: Component) -> Span:
    name = fields(project, component).get("name") if component.kind == "agent" else None
    return name.span if name else top_of(project, component.path)
