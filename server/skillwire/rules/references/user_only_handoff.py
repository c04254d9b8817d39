"""The model is told to invoke a skill that only the user may invoke.

The Skill tool refuses a skill with `disable-model-invocation: true`, unless the user's own message holds
`/plugin:name`. So the workflow stops halfway. An agent's `skills` list does not preload such a skill either. Have the
model ask the user to run it, or remove the flag.

It is an error where the order names the Skill tool, and a warning where it is in other words. It is a note where "use
that skill" may only say which one suits, or a call is only listed under a heading such as "Related". So are other words
among bare skills, which are often read by their paths. Words that may be meant for the user or for a program stay
quiet, as does a file that itself speaks of the flag. So does a user-only command beside a skill of the same name, since
the model gets that skill.

The fix removes the flag. It widens what the model may do, so it is unsafe.

Flagged:
    === skills/deploy/SKILL.md
    ---
    description: Deploys the site
    disable-model-invocation: true
    ---
    === skills/release/SKILL.md
    Use the Skill tool to invoke `demo:deploy`.

Accepted:
    === skills/deploy/SKILL.md
    ---
    description: Deploys the site
    disable-model-invocation: true
    ---
    === skills/release/SKILL.md
    Ask the user to run `/demo:deploy`.
"""

from collections.abc import Iterator

from skillwire.facts.calls import is_called, is_for_the_user, is_ordered
from skillwire.facts.references import Reference
from skillwire.facts.teaching import in_shown_markdown, is_denied, is_example, is_quoted
from skillwire.project.components import fields, qualified_name
from skillwire.project.database import Project
from skillwire.project.keys import boolean, is_refused
from skillwire.project.resolve import component_references
from skillwire.rules.findings import Finding, Fix, Related, Severity
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import sentence_around
from skillwire.syntax.tree_edits import remove_pair
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_INSTEAD = rx(r"[`*\"]*(?: skill| command)? instead\b(?! of)")
_A_TOOL = rx(r"[`*\"]*+ (?:MCP )?tool\b")
_ITS_TEXT = rx(r"[`*\"]*+ skill['’]s (?:[\w-]++ )?(?:guide|table|reference|template|checklist|conventions?)\b")
_USE = rx(r"(?i)\buse[\s>]++(?:the[\s>]++)?(?:skill[\s>]++)?[`*\"/]*$")
_REQUIRED = rx(r"(?i)(?:^\W*(?:required|mandatory)(?: [\w-]++){0,2}\**:|\bmust)\**\s++use\b")
_PURPOSE = rx(r"[`*\"]*(?: skill| command)? to ")
_SEE_ALSO = rx(r"(?i)\W*(?:related(?: \w+)?|see also|references?)\W*")
_STEP = rx(r"[ \t]*\d+[.)] ")


@rule("user-only-handoff", "error", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    for reference, resolution in component_references(project, file.component):
        target = resolution.component
        if not target or target == file.component or not is_refused(project, target):
            continue
        if reference.syntax == "preload" and file.component.kind != "agent":
            continue
        header, source = fields(project, target), project.source(target.path)
        flag = header.pair("disable-model-invocation")
        if flag and source and (severity := _certainty(file.source, reference)):
            name = qualified_name(project, target)
            can_be_typed = boolean(header.get("user-invocable")) is not False
            yield Finding(
                reference.span,
                _message(reference, name, can_be_typed),
                (Fix.unsafe(f"Let the model invoke `{name}`", remove_pair(source, header, flag)),),
                (Related(flag.span, "hides it from the model"),),
                "info" if severity == "warning" and target.plugin.kind == "skills" else severity,
            )


def _message(reference: Reference, name: str, can_be_typed: bool) -> str:
    is_preload = reference.syntax == "preload"
    outcome = "it is not preloaded" if is_preload else "the model's call is refused"
    if not can_be_typed:
        return f"`{reference.name}` is hidden from the model, so {outcome}; remove its `disable-model-invocation`"
    advice = "drop it here" if is_preload else f"ask the user to run `/{name}`"
    return (
        f"only the user may invoke `{reference.name}`, so {outcome}; {advice}, or remove its `disable-model-invocation`"
    )


@per_file
def _speaks_of_the_flag(source: Source) -> bool:
    return source.text.find("disable-model-invocation", body_start(source)) >= 0


def _certainty(source: Source, reference: Reference) -> Severity | None:
    """How sure it is that the model, not the user, is to make the call."""
    if reference.syntax == "preload":
        return "error"
    if reference.syntax == "next":
        return "warning"
    if reference.span.start < body_start(source) or in_shown_markdown(source, reference.span.start):
        return None
    sentence = sentence_around(source, reference.span)
    if is_denied(sentence) or is_example(sentence):
        return None
    if _speaks_of_the_flag(source):
        return None
    section = outline(source).section_at(reference.span.start)
    if reference.syntax == "skill_call" and section.level > 1 and _SEE_ALSO.fullmatch(section.title):
        return "error" if is_called(sentence) else "info"
    by_tool = "Skill tool" in (sentence.before[-60:] + sentence.after[:40]).replace("`", "")
    if reference.syntax == "skill_call" or (by_tool and is_called(sentence) and not is_for_the_user(sentence)):
        return "error"
    if _A_TOOL.match(sentence.after) or _ITS_TEXT.match(sentence.after):
        return None
    may_be_a_program = ":" not in reference.name and "skill" not in sentence.before + sentence.after[:10]
    is_alternative = _INSTEAD.match(sentence.after) is not None
    is_order = is_ordered(sentence, outright=reference.syntax == "slash" or may_be_a_program or is_alternative)
    if not is_order or is_quoted(source, reference.span):
        return None
    is_numbered = _STEP.match(source.text, source.line_span(reference.span.start).start)
    is_a_step = is_numbered or _PURPOSE.match(sentence.after) or _REQUIRED.search(sentence.before)
    return "info" if _USE.search(sentence.before) and not is_a_step else "warning"
