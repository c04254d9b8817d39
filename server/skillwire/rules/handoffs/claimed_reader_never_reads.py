"""A file is said to be written for a sibling that never reads it.

The sibling sees only its own text. Nothing there, in the documents that it links or in the scripts that it runs sends
it to the file, so it works without it. An agent, and a skill that takes a path as its argument, can be handed the file
and are not reported.

The fix tells the sibling to read the file and declares that in its `yaml handoff` block. It is unsafe, since
the claim may be what is wrong.

Flagged:
    === skills/survey/SKILL.md
    Write `.tides/stations.json` for `plan`.
    === skills/plan/SKILL.md
    Find the stations at risk and plan their repair.

Accepted:
    === skills/survey/SKILL.md
    Write `.tides/stations.json` for `plan`.
    === skills/plan/SKILL.md
    Read `.tides/stations.json` and plan the repair of each station at risk.
"""

from collections.abc import Iterator

from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.handoffs.claims import false_claims
from skillwire.project.handoffs.drift import drifts
from skillwire.project.handoffs.unfollowed import is_in_unfollowed_code
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Related
from skillwire.rules.handoffs._shared import consume_fix, has_artifacts
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin


@rule("claimed-reader-never-reads", "warning", on=each_plugin, when=has_artifacts)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for artifact in artifacts(project, plugin, False):
        for write, reader, span in false_claims(project, artifact.writers, artifact.readers):
            source, name = project.peek(reader.path), component_name(project, reader)
            has_drifted = any(
                drift.write in artifact.writers and drift.read.component == reader
                for drift in drifts(project, plugin, False)
            )
            known = (*artifact.writers, *artifact.readers)
            if source and not has_drifted and not is_in_unfollowed_code(project, plugin, known):
                yield Finding(
                    write.mention.span,
                    f"`{artifact.name}` is written for `{name}`, which never reads it and will work without it; "
                    f"tell `{name}` to read it, or drop the claim",
                    (consume_fix(project, reader, write)._replace(safety="unsafe"),),
                    (Related(span, "the claim"), Related(source.line_span(0), f"`{name}` does not read the file")),
                )
