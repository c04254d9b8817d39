"""A structured file is written for a later step, and no reader is found.

The next step does not pick the file up by itself. It does the work again, or goes on from what is left of the
conversation. Every skill, command, agent, linked document, script and hook of the plugin is searched, and any
plausible read is enough.

Nothing is said of a file that is for the user, a scratch file, an example, or one that only a script names. A report,
a log, a format other than JSON, and a file that nothing shows to be meant for a later step are only noted, and only if
their fields are documented.

A warning takes a sign that a reader was expected: words such as "for the next step"; a series of like-named files that
are passed on; a sibling that the writer names and that reads a file beside it which nothing writes; or, in a plugin of
up to ten components, an order soon after to go on to a sibling. Among up to four, a sibling's name after the file's
fields is enough. A file that another text speaks of, a settings or metadata file, and a ledger that its writer reads on
its next run, are notes. So is a file that its writer takes up again under a name with a slot, such as
`survey-<side>.json`.

One fix makes a sibling of your choice read the file. The other marks it `for: user` in the `yaml handoff` block.

Flagged:
    === skills/survey/SKILL.md
    Write `.tides/stations.json` for the planning step, then run `plan`.
    === skills/plan/SKILL.md
    Find the stations at risk and plan their repair.

Accepted:
    === skills/survey/SKILL.md
    Write `.tides/stations.json` for the planning step, then run `plan`.
    === skills/plan/SKILL.md
    Read `.tides/stations.json` and plan the repair of each station at risk.
"""

from collections.abc import Iterator

from skillwire.facts.file_names import names_within
from skillwire.facts.mentions import mention_of
from skillwire.project.components import component_name, components
from skillwire.project.database import Project
from skillwire.project.handoffs.artifacts import artifacts, is_surely_a_handoff
from skillwire.project.handoffs.claims import false_claims
from skillwire.project.handoffs.documented import schema_place
from skillwire.project.handoffs.drift import drifts
from skillwire.project.handoffs.graph import reference_edges
from skillwire.project.handoffs.matching import named_by
from skillwire.project.handoffs.model import Access, Artifact
from skillwire.project.model import Component, Plugin
from skillwire.rules.contracts._edits import contract_edits
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.handoffs._shared import consume_fix, has_artifacts, written
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.scripts.file_access.model import fits, is_specific
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_NOTED = ("its name or format suits a person or an outside tool", "nothing shows that it is meant for a later step")
_MOST_CHOICES = 8
_READS_IT = rx(r"(?i)\b(?:read|load|parse) it\b")
_SETTINGS = rx(r"(?im)^#++ (?:\w++ )?(?:configuration|settings)\s++[^\n]*+\Z")
_RECORD = rx(r"(?i)(?:save|write|record) (?:metadata|provenance)")
_THEN_A_SCRIPT = rx(r"`?,? (?:and |then )*+run `(?:\w++ )?[^`\s]+\.(?:py|sh|[cm]?[jt]s)` (?:on|for|with|over)\b")
_CONTENTS_OF = rx(r"[{\[<.…] ?contents? of `?(?:[\w.-]*+/)*+([\w.-]*\w)")
_SLOT = rx(r"[<{]")
_NEAR = 300


def _is_own_file(project: Project, write: Access) -> bool:
    """Whether the text offers it as settings or a record, reads it if it is there, or goes on with it itself."""
    source, start = project.peek(write.mention.span.path), write.mention.span.start
    if source is None:
        return False
    if _SETTINGS.search(source.text, max(start - _NEAR, 0), start):
        return True
    if "for-later" not in write.mention.cues and _RECORD.fullmatch(outline(source).section_at(start).title):
        return True
    fence = outline(source).fence_at(start)
    if fence and source.text.count(write.mention.name, fence.content_start, fence.content_end) > 1:
        return True
    end = write.mention.span.end
    if _THEN_A_SCRIPT.match(source.text, end) or _last_inserted(source).get(write.mention.name, 0) > end:
        return True
    later = names_within(source, source.span(end, len(source.text)))
    slotted = (name for name in later if _SLOT.search(name.name) and _stands_for(name.pattern, write.mention.pattern))
    if any(mention_of(source, name).role != "write" for name in slotted):
        return True
    earlier = source.text.rfind(write.mention.name, 0, start)
    return earlier >= 0 and _READS_IT.search(source.text, earlier, min(earlier + _NEAR, start)) is not None


def _stands_for(pattern: str, name: str) -> bool:
    return pattern != name and is_specific(pattern) and fits(pattern, name)


@per_file
def _last_inserted(source: Source) -> dict[str, int]:
    """The files whose contents a template takes in, as in `<contents of ports.json>`, and where it last does."""
    return {found[1]: found.start() for found in _CONTENTS_OF.finditer(source.text)}


def _for_user_fix(project: Project, writer: Component, write: Access) -> Iterator[Fix]:
    if source := project.peek(writer.path):
        entry = {"path": written(project, write), "for": "user"}
        title = f"Mark `{write.mention.name}` as meant for the user"
        yield Fix(title, "choice", lambda: contract_edits(source, {"produces": [entry]}))


def _finding(project: Project, artifact: Artifact, writer: Component) -> Finding | None:
    write, plugin, schema = artifact.writers[0], writer.plugin, schema_place(project, artifact)
    is_orphan = artifact.status == "unconsumed"
    if not is_orphan and (
        schema is None
        or write.mention.span.path != writer.path
        or plugin.kind == "skills"
        or len(components(project, plugin)) < 2
    ):
        return None
    named = [edge for edge in reference_edges(project, writer) if edge.target.plugin == plugin]
    related = [Related(schema, "its fields are given here")] if schema else []
    for edge in [edge for edge in named if edge.span.start > write.mention.span.start][:1]:
        if source := project.peek(edge.target.path):
            related.append(Related(source.line_span(0), f"`{component_name(project, edge.target)}` does not read it"))
    siblings = [each for each in components(project, plugin) if each != writer]
    siblings.sort(key=lambda each: (each not in named_by(project, writer), each.kind == "agent"))
    fixes = [consume_fix(project, reader, write) for reader in siblings[:_MOST_CHOICES]]
    subject = f"`{artifact.name}` has documented fields, but" if schema else f"`{artifact.name}` is written, but"
    is_sure = is_orphan and is_surely_a_handoff(project, plugin, artifact) and not _is_own_file(project, write)
    return Finding(
        write.mention.span,
        f"{subject} no reader was found, so a later step will not use it; have one read it, or mark it `for: user`",
        (*fixes, *_for_user_fix(project, writer, write)),
        tuple(related),
        None if is_sure else "info",
    )


@rule("unconsumed-sidecar", "warning", on=each_plugin, when=has_artifacts)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for artifact in artifacts(project, plugin, False):
        write = artifact.writers[0]
        if not write.component or not (artifact.status == "unconsumed" or artifact.reason in _NOTED):
            continue
        has_other_finding = (
            write.mention.depth == "declared"
            or any(drift.write == write for drift in drifts(project, plugin, False))
            or false_claims(project, artifact.writers, artifact.readers)
        )
        if not has_other_finding and (finding := _finding(project, artifact, write.component)):
            yield finding
