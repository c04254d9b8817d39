"""A body or a workflow script names a skill, command or agent that does not exist.

The call fails with an unknown skill or agent type, and the model carries on without that step. A `plugin:name` is
checked when that plugin is in the workspace, and the severity follows what the text does with it:

- An error is a call that Claude Code will refuse: `subagent_type`, `agentType`, `Skill(…)`, or an order to the model
  to invoke a skill, command or agent. The two plugins must be the same, or of one marketplace.
- A warning is any other pointer to the name, an entry in a list of working commands, or a slip for a name that exists.
- A note is a name that is only spoken of, or one whose file is there unloaded or may yet be fetched.

A bare name could be the user's own, so it is reported, as a warning, only when something points to it and it is a slip
for a sibling, begins with the plugin's name, or is the outright next step in a plugin that declares no dependencies.
Examples stay quiet. The fix is a guess, so it is unsafe.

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

from skillwire.facts.calls import is_called, is_ordered, is_started
from skillwire.facts.references import HEADER, PROSE, Reference
from skillwire.facts.teaching import in_shown_markdown, is_denied, is_example, is_quoted, is_stand_in, teaches_authoring
from skillwire.project.components import declarations
from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.project.resolve import Resolution, name_index, resolve_name
from skillwire.project.resolve_workflows import workflow_names
from skillwire.rules.findings import Finding, Severity
from skillwire.rules.references._names import (
    Referrer,
    best_guess,
    each_referrer,
    is_built_in,
    is_released_with,
    may_be_supplied,
    near_miss,
    unresolved,
)
from skillwire.rules.registry import rule
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.json_tree import json_data
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import Sentence, sentence_around
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spelling import nearest

_UNSPACED_SCRIPTS = "\u2e80"
"""From here on come Chinese, Japanese and Korean, in which the next word may follow a name without a space."""
_ADJECTIVES = ("ed", "-aware", "-specific", "-level", "-style", "-like", "-driven", "-only", "-side")
_MAY_BE_ABSENT = rx(
    r"(?i)\bif (?:it is |it's |not )?(?:available|installed|present)\b"
    r"|\b(?:future|planned|upcoming) (?:skill|command|agent)"
    r"|\((?:future|planned)\b|\bis \W*(?:deferred|planned)\b|\bnot yet (?:built|implemented|shipped)|\bcoming soon"
)
_ARGUMENTS = rx(r" (?:--?[a-z]|\$[A-Z{\d])")
_COMPONENT_NOUN = rx(r"(?i)\b(?:(?:sub-?)?(?:skill|agent)|command)s?\b")
_SHOWN_FAILING = rx(r"(?i)\b(?:fails?|wrong|invalid)\b|[❌✗]")
_MENU_ENTRY = rx(r"[ \t]*(?:[-*+]|\d+\.) [`*]*/")
_NEXT = rx(
    r"(?i)(?:(?:^|[.\n] ?|\*\* |- )(?:next(?: step)?|then|finally|afterwards|(?:when|once) (?:done|finished))\**"
    r"[,:]?\** (?:run|invoke|use|call|hand (?:off|over) to)|[.\n] ?(?:hand (?:off|over) to|continue with)"
    r"|Skill tool to \w+) (?:the )?[`*]*$"
)
_ELSEWHERE = rx(r"(?i)\b(?:if|plugins?|installed|available|optional\w*|built-in|external|separate|your|project's)\b")
_OTHER_NAMESPACE = rx(
    r"(?i)\b(?:npm|pnpm|yarn|bun|rake|rails|artisan|mvn|gradle|composer|mise|nx|docker|labels?|tags?|events?|keys?"
    r"|markers?|scopes?|images?|topics?|channels?|prefix|permissions?)\b|<!--"
)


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
    return not has_guess and _is_illustration(source, reference, sentence)


def _is_illustration(source: Source, reference: Reference, sentence: Sentence) -> bool:
    shown = in_shown_markdown(source, reference.span.start) or (sentence.in_code_block and teaches_authoring(source))
    return shown or is_example(sentence)


def _qualified(
    project: Project, file: Referrer, reference: Reference, resolution: Resolution, owner: Plugin
) -> Finding | None:
    name, wanted = reference.name.partition(":")[2].lstrip(":"), reference.wanted
    if resolution.targets and resolution.targets[0].kind == "agent":
        return None  # agent types are matched without letter case and separators
    guess = best_guess(project, owner, name, wanted)
    is_slip = near_miss(project, owner, name, wanted) is not None
    if reference.syntax == "agent_type":
        severity: Severity | None = "error"
    elif reference.syntax in ("subagent_type", "skill_call"):
        severity = _of_call(file.source, reference, guess is not None)
    else:
        severity = _of_prose(project, file, reference, is_slip)
    if severity is None:
        return None
    if severity != "info" and (may_be_supplied(project, owner, name) or _has_namesake(project, file.source, owner)):
        severity = "info"
    elif severity == "error" and not is_released_with(file.plugin, owner):
        severity = "warning"
    other = resolve_name(project, owner, f"{owner.name}:{name}").component
    if other and "::" not in reference.name:
        if reference.syntax == "slash":
            message = f"`{reference.name}` is an agent, so it has no slash command; ask for the agent by name"
        else:
            article, tool = ("a skill", "Agent") if other.kind == "agent" else ("an agent", "Skill")
            message = f"`{reference.name}` is not {article}, so this call fails; use the {tool} tool"
        return Finding(reference.span, message, severity=severity)
    what = "skill, command or agent" if wanted == "any" else wanted
    message = f"`{reference.name}` names no {what} of `{owner.name}`, so calling it fails"
    return unresolved(project, reference, message, guess, severity)


def _of_call(source: Source, reference: Reference, has_guess: bool) -> Severity:
    """A call that is spelt out may still be one that is shown, as a record or as what not to do."""
    sentence, fence = sentence_around(source, reference.span), outline(source).fence_at(reference.span.start)
    if reference.span.start < body_start(source) or (fence and _SHOWN_FAILING.search(sentence.after)):
        return "info"
    if fence and not has_guess:
        return "info" if fence.language.startswith("json") else "warning"
    return "warning" if _is_illustration(source, reference, sentence) else "error"


def _of_prose(project: Project, file: Referrer, reference: Reference, is_slip: bool) -> Severity | None:
    source, sentence = file.source, sentence_around(file.source, reference.span)
    if reference.wanted == "any":
        if _OTHER_NAMESPACE.search(sentence.before[-60:] + " " + sentence.after[:12]):
            return None
        if not is_slip and (sentence.in_code_block or not _is_surely_a_component(project, file, reference, sentence)):
            return None
    if reference.span.start < body_start(source):
        return "info"  # a description speaks of a name, and calls nothing
    if _is_illustration(source, reference, sentence):
        return "warning" if is_slip and is_called(sentence) else "info"
    if reference.wanted != "any" and is_ordered(sentence, outright=reference.syntax == "slash"):
        return "warning" if is_quoted(source, reference.span) else "error"
    return "warning" if is_slip or _is_pointed_to(project, file, reference, sentence) else "info"


def _is_surely_a_component(project: Project, file: Referrer, reference: Reference, sentence: Sentence) -> bool:
    """Events, modules and labels are written `prefix:name` too, and a plugin is often named for their tool."""
    if not is_called(sentence):
        return False
    if is_started(sentence) or _COMPONENT_NOUN.search(sentence.before[-60:]):
        return True
    return "-" in reference.name.partition(":")[2] and (
        bool(_NEXT.search(sentence.before)) or any(_working_kin(project, file, reference))
    )


def _working_kin(project: Project, file: Referrer, reference: Reference) -> Iterator[Reference]:
    """The file's references of the same syntax and prefix that do resolve."""
    prefix = reference.name.partition(":")[0] + ":"
    working = (each for each, resolution in file.references(project) if resolution.component)
    return (each for each in working if each.syntax == reference.syntax and each.name.startswith(prefix))


def _is_pointed_to(project: Project, file: Referrer, reference: Reference, sentence: Sentence) -> bool:
    """Whether someone who follows the text will try the name."""
    source = file.source
    if reference.span.start < body_start(source):
        return False
    has_arguments = reference.syntax == "slash" and not sentence.in_code_block and _ARGUMENTS.match(sentence.after)
    if is_called(sentence) or has_arguments:
        return True
    return _is_menu_entry(source, reference) and any(
        _is_menu_entry(source, each) for each in _working_kin(project, file, reference)
    )


def _is_menu_entry(source: Source, reference: Reference) -> bool:
    start = reference.span.start
    return _MENU_ENTRY.fullmatch(source.text, source.line_span(start).start, start) is not None


def _has_namesake(project: Project, source: Source, owner: Plugin) -> bool:
    """Whether the text installs a plugin of the owner's name from another marketplace."""
    if f"{owner.name}@" not in source.text:
        return False
    listed = (json_data(each) for listing in owner.listings if (each := project.peek(listing.path)))
    own = tuple(str(data.get("name")) for data in listed if isinstance(data, dict))
    return any(not rest.startswith(own) for rest in source.text.split(f"install {owner.name}@")[1:])


def _wrong_prefix(project: Project, file: Referrer, reference: Reference) -> Finding | None:
    plugin, (prefix, _, name) = file.plugin, reference.name.partition(":")
    if plugin.kind != "plugin" or name not in name_index(project, plugin) or not nearest(prefix, [plugin.name]):
        return None
    target = resolve_name(project, plugin, name, reference.wanted).component
    message = f"this plugin is `{plugin.name}`, so calling `{reference.name}` fails"
    return target and unresolved(project, reference, message, target, _of_guess(project, file, reference))


def _of_guess(project: Project, file: Referrer, reference: Reference) -> Severity:
    """A name that something outside the workspace may supply takes a plain call, with no word of such a source."""
    if reference.syntax == "agent_type":
        return "warning"
    source, sentence = file.source, sentence_around(file.source, reference.span)
    is_call = reference.syntax in ("subagent_type", "skill_call") or _is_pointed_to(project, file, reference, sentence)
    start, end = reference.span.start - len(sentence.before), reference.span.end + len(sentence.after)
    near = (each for each in file.references(project) if start <= each.reference.span.start < end)
    strangers = {each.name.partition(":")[2] for each, resolution in near if resolution.status == "unknowable"}
    is_own = strangers.issubset({"", *name_index(project, file.plugin)})
    return "warning" if is_call and is_own and not _is_illustration(source, reference, sentence) else "info"


def _is_next_step(project: Project, file: Referrer, reference: Reference) -> bool:
    """Whether a plugin that depends on no other hands its work on to this name, with no if about it."""
    before = file.source.text[max(reference.span.start - 80, 0) : reference.span.start]
    if reference.syntax != "phrase" or not _NEXT.search(before) or len(name_index(project, file.plugin)) < 2:
        return False
    if any(data.get("dependencies") for data in declarations(project, file.plugin)):
        return False
    sentence = sentence_around(file.source, reference.span)
    return not _ELSEWHERE.search(sentence.before + sentence.after)


def _is_of_the_family(project: Project, plugin: Plugin, name: str) -> bool:
    family = plugin.name + "-"
    return name.startswith(family) and any(sibling.startswith(family) for sibling in name_index(project, plugin))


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
    if guess is None and not (
        plugin.kind == "plugin"
        and (_is_of_the_family(project, plugin, name) or _is_next_step(project, file, reference))
    ):
        return None
    if guess and (guess.path == reference.span.path or (reference.syntax in PROSE and guess.location_name == name)):
        return None
    known = name in name_index(project, plugin) or name in workflow_names(project, plugin)
    if known or is_built_in(project, name, wanted):
        return None
    message = f"there is no {'skill or agent' if wanted == 'any' else wanted} `{name}` here, so calling it fails"
    severity = "info" if may_be_supplied(project, plugin, name) else _of_guess(project, file, reference)
    return unresolved(project, reference, message, guess or best_guess(project, plugin, name, wanted), severity)
