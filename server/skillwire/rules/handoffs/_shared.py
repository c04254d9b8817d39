"""Subjects and wording that the handoff rules share."""

from collections.abc import Iterable

from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.handoffs.model import Access
from skillwire.project.model import Component, Plugin
from skillwire.rules.contracts._edits import contract_edits
from skillwire.rules.findings import Fix
from skillwire.syntax.outline import outline
from skillwire.text.edits import Edit, insert


def has_artifacts(project: Project, plugin: Plugin) -> bool:
    return bool(artifacts(project, plugin, False))


def written(project: Project, access: Access) -> str:
    """The path as the author spelt it, or, in a script, the name that it comes to."""
    path, start, end = access.mention.span
    source = project.peek(path)
    return source.text[start:end] if source and not access.in_script else access.mention.name


def who(project: Project, access: Access) -> str:
    if access.component and not access.in_script:
        return f"`{component_name(project, access.component)}`"
    return f"`{access.mention.span.path.rpartition('/')[2]}`"


def consume_fix(project: Project, reader: Component, write: Access) -> Fix:
    """Tells `reader` to read the file, and declares that it does."""
    path = written(project, write)
    producer = component_name(project, write.component) if write.component else None

    def plan() -> Iterable[Edit]:
        source = project.peek(reader.path)
        if source is None:
            return ()
        entry = {"path": path, "from": producer} if producer else {"path": path}
        sections = outline(source).sections
        titled = (
            len(sections) > 1
            and sections[1].level == 1
            and not source.text[sections[0].start : sections[0].end].strip()
        )
        at = source.lines.start(source.lines.line_of(sections[1].start) + 1) if titled else sections[0].start
        origin = f", which `{producer}` writes," if producer else ""
        gap = "" if source.text.startswith(("\n", "\r\n"), at) else "\n"
        order = insert(reader.path, at, f"\nRead `{path}`{origin} and work from it.\n{gap}")
        return (order, *contract_edits(source, {"consumes": [entry]}))

    return Fix(f"Make `{component_name(project, reader)}` consume `{write.mention.name}`", "choice", plan)
