"""A file has documented fields, and later steps test only whether it exists.

They learn that the step ran and nothing of what it found. An empty or malformed file passes the test too.

Flagged:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "north-pier", "risk": "high"}]}
    ```
    === skills/plan/SKILL.md
    If `.tides/stations.json` is missing, stop.

Accepted:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "north-pier", "risk": "high"}]}
    ```
    === skills/plan/SKILL.md
    If `.tides/stations.json` is missing, stop. Otherwise read `.tides/stations.json`.
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.handoffs.documented import schema_place
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Related
from skillwire.rules.handoffs._shared import has_artifacts, who
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin


@rule("presence-only-handoff", "info", on=each_plugin, when=has_artifacts)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for artifact in artifacts(project, plugin, False):
        write, readers, producers = artifact.writers[0], artifact.readers, set(artifact.producers)
        tests = [read for read in readers if read.component not in producers]
        if not tests or not write.is_stated or any(read.mention.role != "presence" for read in readers):
            continue
        if schema := schema_place(project, artifact):
            tester = who(project, tests[0])
            yield Finding(
                write.mention.span,
                f"`{artifact.name}` has documented fields, but {tester} tests only that it exists, so none of them "
                "reaches a later step; have that step read it",
                related=(Related(tests[0].mention.span, "the test"), Related(schema, "its fields are given here")),
            )
