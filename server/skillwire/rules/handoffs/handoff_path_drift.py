"""A step reads a path that nothing writes, while its producer writes almost the same one.

The folder or the spelling was changed at one end only, so the reader finds nothing. It is reported for any kind of
file, when one write alone fits:

- It has the same name in another folder, or a near twin of the name.
- It is the one file left unread by the step before a script, or in a set whose other files the reader finds.
- It is by the component that the reader gives as its source, as in "written by `survey`". Another format counts too.

It is a warning where the reader names the writer, or the plugin offers no other explanation for the two paths.
Otherwise it is a note, as is a read that is optional or of a file that the plugin bundles. So is a made-up name, an
entry of an inventory, a path that shell code writes through a variable, and one in the writer's own reference document
that has another format or lies at home. Where neither step names the other, so is a document with no folder, a namesake
in an unlike folder, or a merely similar name in a script of another skill or with a folder that the write lacks.
Such steps may also both list similar names, or one give a program a file like one that a script makes.
A script's name in a temporary folder, or a later choice in its loop over names, is a note too. So is a file in the
output folder of an earlier command, and an unlike name in the writer's own text or with a folder of its own.
Nothing is said if another plugin of the marketplace writes that name in that folder.

The fix changes the reader's path. It is unsafe, because the writer may be the end that is out of date; an editor offers
that change too.

Flagged:
    === skills/survey/SKILL.md
    Write the stations to `.tides/stations.json`, then run `plan`.
    === skills/plan/SKILL.md
    Read `.tides/survey/stations.json`.

Accepted:
    === skills/survey/SKILL.md
    Write the stations to `.tides/stations.json`, then run `plan`.
    === skills/plan/SKILL.md
    Read `.tides/stations.json`.
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.handoffs.drift import drifts
from skillwire.project.handoffs.drift_evidence import is_surely_adrift
from skillwire.project.handoffs.model import Access
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.handoffs._shared import who, written
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.scripts.file_access.model import folders_agree
from skillwire.text.edits import Edit


def _shown(project: Project, access: Access) -> str:
    return access.mention.path.removeprefix("*/") if access.in_script else written(project, access)


def _respelling(project: Project, wrong: Access, right: Access) -> Edit | None:
    """Changes the name alone, or the whole path where the folders differ."""
    span, source = wrong.mention.span, project.peek(wrong.mention.span.path)
    if source is None or (right.in_script and "*" in right.mention.pattern):
        return None
    if wrong.mention.pattern == right.mention.pattern or not folders_agree(wrong.mention.folder, right.mention.folder):
        path = _shown(project, right)
        return None if wrong.in_script or (right.in_script and "*" in path) else Edit(span, path)
    at = source.text.rfind(wrong.mention.name, span.start, span.end)
    if at < 0 or (wrong.in_script and "*" in right.mention.pattern):
        return None
    return Edit(source.span(at, at + len(wrong.mention.name)), right.mention.name)


@rule("handoff-path-drift", "warning", on=each_plugin)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for drift in drifts(project, plugin, False):
        read, write, _ = drift
        wanted, given, writer = _shown(project, read), _shown(project, write), who(project, write)
        fixes = []
        if edit := _respelling(project, read, write):
            fixes.append(Fix.unsafe(f"Read `{edit.text}`", edit))
        if edit := _respelling(project, write, read):
            fixes.append(Fix.choice(f"Make {writer} write `{edit.text}`", edit))
        yield Finding(
            read.mention.span,
            f"nothing here writes `{wanted}`, so this step is likely to miss it; {writer} writes `{given}`",
            tuple(fixes),
            (Related(write.mention.span, "written here"),),
            None if is_surely_adrift(project, plugin, drift) else "info",
        )
