"""A body or a workflow script names a skill, command or agent that does not exist.

The call fails with an unknown skill or agent type, and the model carries on without that step. A `plugin:name` is
checked when that plugin is in the workspace. A bare name could be the user's own, so it is reported, as a warning,
only when it is a slip for a sibling, begins with the plugin's name, or is the outright next step in a plugin that
declares no dependencies. A slash command that is only listed, in a table or a code block, draws a note unless it is a
slip. Examples stay quiet. The fix is a guess, so it is unsafe.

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

from skillwire.facts.references import HEADER, PROSE, Reference
from skillwire.facts.teaching import in_shown_markdown, is_denied, is_example, is_stand_in, teaches_authoring
from skillwire.project.components import declarations
from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.project.resolve import Resolution, name_index, resolve_name
from skillwire.project.resolve_workflows import workflow_names
from skillwire.rules.findings import Finding, Severity
from skillwire.rules.references._names import Referrer, best_guess, each_referrer, is_built_in, near_miss, unresolved
from skillwire.rules.registry import rule
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import sentence_around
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
_CALLS = rx(
    r"(?i)\b(?:us(?:e|ing)|invok\w+|run|call|dispatch|spawn|launch|load|follow|see|next|hand\w*|delegate|continue"
    r"|proceed|(?:sub-?)?(?:skill|agent)s?)\b[^`]{0,40}[`*\"]*$"
)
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
            finding = _qualified(project, file.source, reference, resolution, resolution.owner)
        elif ":" in reference.name:
            finding = _wrong_prefix(project, file.plugin, reference)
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
    shown = in_shown_markdown(source, reference.span.start) or (sentence.in_code_block and teaches_authoring(source))
    return not has_guess and (shown or is_example(sentence))


def _qualified(
    project: Project, source: Source, reference: Reference, resolution: Resolution, owner: Plugin
) -> Finding | None:
    name, wanted = reference.name.partition(":")[2].lstrip(":"), reference.wanted
    if resolution.targets and resolution.targets[0].kind == "agent":
        return None  # agent types are matched without letter case and separators
    severity: Severity | None = None
    if reference.syntax in PROSE:
        sentence = sentence_around(source, reference.span)
        if wanted == "any" and _OTHER_NAMESPACE.search(sentence.before[-60:] + " " + sentence.after[:12]):
            return None
        if wanted == "any" and (sentence.in_code_block or not _CALLS.search(sentence.before)):
            if not near_miss(project, owner, name, wanted):
                return None
            severity = "warning"
        elif wanted == "any" and "-" not in name:
            severity = "warning"
    if reference.syntax == "slash" and not _CALLS.search(sentence_around(source, reference.span).before.rstrip("/")):
        severity = "warning"  # it is spoken of, and nothing is seen to call it
        if _is_listed(source, reference) and not near_miss(project, owner, name, wanted):
            severity = "info"
    if reference.span.start < body_start(source):
        severity = severity or "warning"  # a description speaks of a name, and calls nothing
    other = resolve_name(project, owner, f"{owner.name}:{name}").component
    if other and "::" not in reference.name:
        if reference.syntax == "slash":
            message = f"`{reference.name}` is an agent, so it has no slash command; ask for the agent by name"
            return Finding(reference.span, message, severity="warning")
        article, tool = ("a skill", "Agent") if other.kind == "agent" else ("an agent", "Skill")
        return Finding(reference.span, f"`{reference.name}` is not {article}, so this call fails; use the {tool} tool")
    what = "skill, command or agent" if wanted == "any" else wanted
    message = f"`{reference.name}` names no {what} of `{owner.name}`, so calling it fails"
    return unresolved(project, reference, message, best_guess(project, owner, name, wanted), severity)


def _is_listed(source: Source, reference: Reference) -> bool:
    """Whether it stands in a table or a code block, which may describe another edition of the plugin."""
    start = reference.span.start
    return source.text.startswith("|", source.line_span(start).start) or bool(outline(source).fence_at(start))


def _wrong_prefix(project: Project, plugin: Plugin, reference: Reference) -> Finding | None:
    prefix, _, name = reference.name.partition(":")
    if plugin.kind != "plugin" or name not in name_index(project, plugin) or not nearest(prefix, [plugin.name]):
        return None
    target = resolve_name(project, plugin, name, reference.wanted).component
    message = f"this plugin is `{plugin.name}`, so calling `{reference.name}` fails"
    return target and unresolved(project, reference, message, target, "warning")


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
    return unresolved(project, reference, message, guess or best_guess(project, plugin, name, wanted), "warning")
