"""A body or a workflow script names a skill, command or agent that does not exist.

The call fails with an unknown skill or agent type, and the model carries on without that step. A `plugin:name` is
checked when that plugin is in the workspace.

- It is an error as a call that is spelt out, with no fallback: `subagent_type`, `agentType` or `Skill(…)`. The two
  plugins must be the same, or of one marketplace.
- It is a warning as an order or a pointer in prose, or as an entry in a list of components.
- It is a note where the name is only spoken of or shown, may be another tool's command, has a built-in agent as its
  fallback, or belongs to a file that is there unloaded or may yet be fetched. So is a bare name that the
  same text gives with another plugin's prefix.

A bare name could be the user's own. It draws a warning only when something points to it and it is a slip for a sibling,
is the outright next step in a plugin that declares no dependencies, or begins with the plugin's name and stands in a
call, an order or a slash command.

Examples stay quiet, as does a name that the plugin anywhere calls a label, a tag or an event, one that a document
within a skill has, and one that is used only if it is installed. The fix is a guess, so it is unsafe. For a name with
the plugin's own prefix, it offers another plugin's component only if the text names that plugin or it is a dependency.

Flagged:
    === skills/plan-upgrades/SKILL.md
    === skills/audit/SKILL.md
    Run the `demo:upgrade-planner` skill next.

Accepted:
    === skills/plan-upgrades/SKILL.md
    === skills/audit/SKILL.md
    Run the `demo:plan-upgrades` skill next, then `other-plugin:publish`.
"""

from collections.abc import Iterator

from skillwire.facts.calls import is_ordered, is_started
from skillwire.facts.references import HEADER, PROSE, Reference, references
from skillwire.facts.teaching import is_denied, is_stand_in
from skillwire.project.components import components, declarations, qualified_name
from skillwire.project.database import Project, query
from skillwire.project.files import namesakes
from skillwire.project.marketplaces import is_released_with
from skillwire.project.model import SKILL_FILE, Component, Plugin
from skillwire.project.resolve import Resolution, name_index, resolve_name
from skillwire.project.resolve_workflows import workflow_names
from skillwire.project.servers import mcp_server_names
from skillwire.rules.findings import Finding, Severity
from skillwire.rules.references._certainty import (
    has_way_out,
    is_illustration,
    severity_of_call,
    severity_of_guess,
    severity_of_prose,
)
from skillwire.rules.references._names import (
    Referrer,
    best_guess,
    each_referrer,
    flat_skill_message,
    is_built_in,
    is_drawn_on,
    may_be_supplied,
    moved,
    near_miss,
    nested_skill_message,
    unresolved,
)
from skillwire.rules.registry import rule
from skillwire.syntax.json_tree import json_data
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import sentence_around
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spelling import nearest

_UNSPACED_SCRIPTS = "\u2e80"
"""From here on come Chinese, Japanese and Korean, in which the next word may follow a name without a space."""
_ADJECTIVES = ("ed", "-aware", "-specific", "-level", "-style", "-like", "-driven", "-only", "-side")
_MAY_BE_ABSENT = rx(
    r"(?i)\b(?:if|when|once|where) (?:it is |it's |not )?(?:available|installed|present)\b"
    r"|^\W*if\b[^,.]{0,60}\b(?:tools?|plugin|server|extension|skill|agent) (?:is|are) (?:available|installed),"
    r"|\b(?:future|planned|upcoming) (?:skill|command|agent)"
    r"|\((?:future|planned)\b|\bis \W*(?:deferred|planned)\b|\bnot yet (?:built|implemented|shipped)|\bcoming soon"
)
_NEXT = rx(
    r"(?i)(?:(?:^|[.\n] ?|\*\* |- )(?:next(?: step)?|then|finally|afterwards|(?:when|once) (?:done|finished))\**"
    r"[,:]?\** (?:run|invoke|use|call|hand (?:off|over) to)|[.\n] ?(?:hand (?:off|over) to|continue with)"
    r"|Skill tool to \w+) (?:the )?[`*]*$"
)
_INDEFINITE = rx(r"(?i)\ban? (?:\w++ )?$")
_AS_A_SKILL = rx(r"(?i)\bskill(?: tool)?(?: to \w++| with)?[ :`*]*+$")
_ODD = rx(r"[^A-Za-z0-9_-]")
_SNAKE_NAME = rx(r"`([\w-]++):[a-z]++_")
_INSTALL = rx(r"install ([\w-]++)@([\w-]++)")
_ELSEWHERE = rx(r"(?i)\b(?:if|plugins?|installed|available|optional\w*|built-in|external|separate|your|project's)\b")


@rule("dangling-reference", "error", on=each_referrer)
def check(project: Project, file: Referrer) -> Iterator[Finding]:
    for reference, resolution in file.references(project):
        if resolution.status in ("found", "ambiguous") or reference.syntax in HEADER:
            continue
        if max(reference.name, default="") >= _UNSPACED_SCRIPTS:
            continue
        if resolution.owner:
            finding = _qualified(project, file, reference, resolution, resolution.owner)
        elif ":" in reference.name:
            finding = _wrong_prefix(project, file, reference)
        else:
            finding = None if resolution.targets else _bare(project, file, reference)
        if finding and not _is_only_shown(file.source, reference, bool(finding.fixes)):
            yield finding


def _is_only_shown(source: Source, reference: Reference, has_guess: bool) -> bool:
    if reference.syntax == "agent_type":
        return source.text[source.line_span(reference.span.start).start :][:80].lstrip().startswith(("//", "*"))
    sentence = sentence_around(source, reference.span)
    if _MAY_BE_ABSENT.search(sentence.before + sentence.after):
        return True
    if is_denied(sentence) or is_stand_in(reference.name.rpartition(":")[2]):
        return True
    return not has_guess and is_illustration(source, reference, sentence)


def _qualified(
    project: Project, file: Referrer, reference: Reference, resolution: Resolution, owner: Plugin
) -> Finding | None:
    name, wanted = reference.name.partition(":")[2].lstrip(":"), reference.wanted
    if resolution.targets and resolution.targets[0].kind == "agent":
        return None  # agent types are matched without letter case and separators
    if _is_a_servers_tool(project, file, reference, owner) or name in _respelt_skills(project, owner):
        return None
    guess = best_guess(project, owner, name, wanted)
    is_slip = near_miss(project, owner, name, wanted) is not None
    if reference.syntax == "agent_type":
        severity: Severity | None = "error"
    elif reference.syntax in ("subagent_type", "skill_call"):
        severity = severity_of_call(file.source, reference, guess is not None)
    else:
        severity = severity_of_prose(project, file, reference, is_slip, guess is not None)
    if severity is None:
        return None
    if _is_usage_note(file, reference, guess):
        severity = "info"
    elif severity == "error" and has_way_out(file.source, reference):
        severity = "warning"
    if severity != "info" and (may_be_supplied(project, owner, name) or _has_namesake(project, file.source, owner)):
        severity = "info"
    elif severity == "error" and not is_released_with(file.plugin, owner):
        severity = "warning"
    other = resolve_name(project, owner, f"{owner.name}:{name}").component
    if other and "::" not in reference.name:
        if wanted in ("any", "agent" if other.kind == "agent" else "skill"):
            is_in_path = other.location_name.startswith(f"{owner.name}:")
            cause = f"`{owner.name}` out of its path" if is_in_path else f"`{owner.name}:` out of that `name`"
            message = (
                f"Claude Code adds the plugin's name to a name that has it already, so calling `{reference.name}` "
                f"fails; take {cause}, or write `{qualified_name(project, other)}`"
            )
            severity = "warning" if severity == "error" else severity
        elif reference.syntax == "slash":
            message = f"`{reference.name}` is an agent, so it has no slash command; ask for the agent by name"
        else:
            article, tool = ("a skill", "Agent") if other.kind == "agent" else ("an agent", "Skill")
            message = f"`{reference.name}` is not {article}, so this call fails; use the {tool} tool"
        return Finding(reference.span, message, severity=severity)
    if guess is None and wanted != "agent" and (flat := flat_skill_message(project, owner, name, "calling it fails")):
        return Finding(reference.span, flat, severity=severity)
    if wanted != "agent" and (nested := nested_skill_message(project, owner, name, "calling it fails")):
        return Finding(reference.span, nested, severity=severity)
    is_cut_short = owner == file.plugin and guess is not None and guess.location_name.startswith(f"{name}-")
    namesake = None if is_slip or is_cut_short else moved(project, file.plugin, name, wanted)
    if namesake and (owner != file.plugin or namesake.plugin == owner or is_drawn_on(project, file, namesake.plugin)):
        guess = namesake
    what = "skill, command or agent" if wanted == "any" else wanted
    message = f"`{reference.name}` names no {what} of `{owner.name}`, so calling it fails"
    return unresolved(project, reference, message, guess, severity)


@query
def _respelt_skills(project: Project, owner: Plugin) -> frozenset[str]:
    """Claude Code lists a skill with `-` for each odd character of its folder."""
    skills = (each.location_name for each in components(project, owner) if each.kind == "skill")
    return frozenset(_ODD.sub("-", folder) for folder in skills if _ODD.search(folder))


def _is_a_servers_tool(project: Project, file: Referrer, reference: Reference, owner: Plugin) -> bool:
    """Whether it may be written as `server:tool`, in a plugin that is named as its server is."""
    if reference.syntax != "qualified" or _AS_A_SKILL.search(_before(file, reference)):
        return False
    is_a_slip = near_miss(project, owner, reference.name.partition(":")[2], "any") is not None
    is_so_written = "_" in reference.name or (owner.name in _snake_prefixes(file.source) and not is_a_slip)
    return is_so_written and owner.name in mcp_server_names(project, owner).names


@per_file
def _snake_prefixes(source: Source) -> frozenset[str]:
    return frozenset(_SNAKE_NAME.findall(source.text))


def _is_usage_note(file: Referrer, reference: Reference, guess: Component | None) -> bool:
    """Whether a fence shows people how to call: in a README, or in the file of the very agent that is meant."""
    path = file.source.path
    is_own = guess is not None and guess.kind == "agent" and guess.path == path
    is_shown = is_own or paths.name(path).lower() == "readme.md"
    return is_shown and outline(file.source).fence_at(reference.span.start) is not None


def _has_namesake(project: Project, source: Source, owner: Plugin) -> bool:
    """Whether the text installs a plugin of the owner's name from another marketplace."""
    if not (markets := _installs(source).get(owner.name)):
        return False
    listed = (json_data(each) for listing in owner.listings if (each := project.peek(listing.path)))
    return not markets.issubset(str(data.get("name")) for data in listed if isinstance(data, dict))


@per_file
def _installs(source: Source) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for plugin, marketplace in _INSTALL.findall(source.text):
        found.setdefault(plugin, set()).add(marketplace)
    return found


@per_file
def _prefixes(source: Source) -> dict[str, str]:
    """For each name that the text also gives in full, its plugin."""
    parts = (each.name.partition(":") for each in references(source))
    return {name: prefix for prefix, _, name in parts if name}


def _wrong_prefix(project: Project, file: Referrer, reference: Reference) -> Finding | None:
    plugin, (prefix, _, name) = file.plugin, reference.name.partition(":")
    if plugin.kind != "plugin" or name not in name_index(project, plugin) or not nearest(prefix, [plugin.name]):
        return None
    target = resolve_name(project, plugin, name, reference.wanted).component
    message = f"this plugin is `{plugin.name}`, so calling `{reference.name}` fails"
    return target and unresolved(project, reference, message, target, severity_of_guess(project, file, reference))


def _before(file: Referrer, reference: Reference) -> str:
    return file.source.text[max(reference.span.start - 80, 0) : reference.span.start]


def _is_a_kind(file: Referrer, reference: Reference) -> bool:
    """After "a", a name that nobody is told to call is that of a kind of thing."""
    if not (article := _INDEFINITE.search(_before(file, reference))):
        return False
    sentence = sentence_around(file.source, reference.span)
    return not is_ordered(sentence._replace(before=sentence.before.removesuffix(article[0])))


def _is_next_step(project: Project, file: Referrer, reference: Reference) -> bool:
    """Whether a plugin that depends on no other hands its work on to this name, with no if about it."""
    if (
        reference.syntax != "phrase"
        or not _NEXT.search(_before(file, reference))
        or len(name_index(project, file.plugin)) < 2
    ):
        return False
    if any(data.get("dependencies") for data in declarations(project, file.plugin)):
        return False
    sentence = sentence_around(file.source, reference.span)
    return not _ELSEWHERE.search(sentence.before + sentence.after)


def _is_an_order(project: Project, file: Referrer, reference: Reference) -> bool:
    sentence = sentence_around(file.source, reference.span)
    is_told = is_ordered(sentence._replace(before=_INDEFINITE.sub("", sentence.before)))
    return is_told or is_started(sentence) or _is_next_step(project, file, reference)


def _is_of_the_family(project: Project, plugin: Plugin, name: str) -> bool:
    family = plugin.name + "-"
    return name.startswith(family) and any(sibling.startswith(family) for sibling in name_index(project, plugin))


def _is_a_part(project: Project, file: Referrer, name: str) -> bool:
    """Whether a document of this name lies below the skill that speaks of it, or below any if no skill does."""
    path, skills = file.source.path, file.plugin.path("skills")
    found = namesakes(project, paths.parent(path) if paths.name(path) == SKILL_FILE else skills, f"{name}.md")
    return any(paths.parent(each) != skills for each in found)


def _bare(project: Project, file: Referrer, reference: Reference) -> Finding | None:
    plugin, name, wanted = file.plugin, reference.name, reference.wanted
    is_ticked = file.source.text.startswith("`", reference.span.end)
    if "-" not in name and (
        reference.syntax == "slash" or (reference.syntax == "phrase" and not is_ticked) or len(name) < 6
    ):
        return None
    if reference.syntax == "phrase" and not is_ticked and name.endswith(_ADJECTIVES):
        return None
    guess = near_miss(project, plugin, name, wanted)
    is_plain = reference.syntax == "phrase" and not is_ticked
    if guess is None and is_plain and (name.endswith("ing") or _is_a_kind(file, reference)):
        return None
    if guess is None and not (
        plugin.kind == "plugin"
        and (_is_of_the_family(project, plugin, name) or _is_next_step(project, file, reference))
    ):
        return None
    if guess and (guess.path == reference.span.path or (reference.syntax in PROSE and guess.location_name == name)):
        return None
    known = name in name_index(project, plugin) or name in workflow_names(project, plugin)
    if (
        known
        or is_built_in(project, name, wanted)
        or (guess is None and reference.syntax in PROSE and _is_a_part(project, file, name))
    ):
        return None
    message = f"there is no {'skill or agent' if wanted == 'any' else wanted} `{name}` here, so calling it fails"
    if guess is None:
        message += " unless the user has one"
    severity = "info" if may_be_supplied(project, plugin, name) else severity_of_guess(project, file, reference)
    if guess is None and wanted != "agent" and (flat := flat_skill_message(project, plugin, name, "calling it fails")):
        return Finding(reference.span, flat, severity=severity)
    if guess is None and _prefixes(file.source).get(name, plugin.name) != plugin.name:
        severity = "info"
    is_like_one = guess or near_miss(project, plugin, name.removeprefix(f"{plugin.name}-"), wanted)
    is_a_skill_in_prose = reference.syntax == "phrase" and wanted != "agent"
    if is_a_skill_in_prose and not (is_like_one or _is_an_order(project, file, reference)):
        severity = "info"
    is_cut_short = guess is None or guess.location_name.startswith(f"{name}-")
    own = _with_own_ending(project, file, name) if is_cut_short and wanted != "agent" else None
    return unresolved(project, reference, message, own or guess or best_guess(project, plugin, name, wanted), severity)


def _with_own_ending(project: Project, file: Referrer, name: str) -> Component | None:
    """From `send-go`, a `fetch` that has a skill for each language is `fetch-go`."""
    _, hyphen, ending = paths.name(paths.parent(file.source.path)).rpartition("-")
    found = name_index(project, file.plugin).get(f"{name}-{ending}", ()) if hyphen else ()
    return next((each for each in found if each.kind == "skill" and each.path != file.source.path), None)
