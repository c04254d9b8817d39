"""A skill says to reuse another's file, and the script that does its work never opens that file.

The script decides from what it reads. The model may look at the file, but the earlier result does not reach the
decision. Have the script open the file, or pass it the path.

Flagged:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`.
    === skills/plan/SKILL.md
    Reuse `.tides/stations.json` if it is fresh. Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/plan.py`.
    === scripts/plan.py
    print("north pier")

Accepted:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`.
    === skills/plan/SKILL.md
    Reuse `.tides/stations.json` if it is fresh. Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/plan.py`.
    === scripts/plan.py
    print(open(".tides/stations.json").read())
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.handoffs.model import Access, Artifact
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Related
from skillwire.rules.handoffs._shared import has_artifacts, who
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.text import paths


def _unbacked(artifact: Artifact) -> Iterator[Access]:
    backed = {read.component for read in artifact.readers if read.in_script or read.mention.depth == "argument"}
    backed.update(artifact.producers)
    for read in artifact.readers:
        is_reuse = read.is_stated and "reuse" in read.mention.cues and read.mention.role == "read"
        if is_reuse and read.component not in backed:
            yield read


@rule("reuse-not-in-script", "info", on=each_plugin, when=has_artifacts)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    writes: dict[Access, list[Access]] = {}
    for artifact in artifacts(project, plugin, False):
        for read in _unbacked(artifact) if artifact.structured else ():
            writes.setdefault(read, []).append(artifact.writers[0])
    for read, found in writes.items():
        if read.component and (runs := invocations(project, read.component, False)):
            run = min(runs, key=lambda each: abs(each.span.start - read.mention.span.start))
            script = paths.name(run.script)
            yield Finding(
                read.mention.span,
                f"`{read.mention.name}` is to be reused, but `{script}` never opens it and will decide without it; "
                "have the script read it, or pass it the path",
                related=(
                    Related(run.span, "the script is run here"),
                    *(
                        Related(each.mention.span, f"{who(project, each)} writes `{each.mention.name}`")
                        for each in found
                    ),
                ),
            )
