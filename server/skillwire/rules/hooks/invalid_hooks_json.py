"""A file that registers hooks is not valid JSON.

None of its hooks load, and the session starts as if nothing were wrong. Removing a trailing comma or a byte order
mark is safe; removing comments is not. A hooks file that names no event is a warning.

Flagged:
    === hooks/hooks.json
    {"hooks": {"Stop": [],}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"Stop": []}}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_tables import hook_tables
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding
from skillwire.rules.json_syntax import invalid_json
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin


@rule("invalid-hooks-json", "error", on=each_plugin, when=hook_tables)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for table in hook_tables(project, plugin):
        if (
            table.origin != "inline"
            and not table.parses
            and (finding := invalid_json(table.source, "none of its hooks load"))
        ):
            has_event = any(name in table.source.text for name in project.data("events")["events"])
            yield finding if has_event or table.origin != "file" else finding._replace(severity="warning")
