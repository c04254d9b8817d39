"""A plugin.json, marketplace.json, .mcp.json or .lsp.json is not valid JSON.

A broken plugin.json stops the whole plugin, and a broken server file stops all its servers. JSON allows no comments
and no comma after the last entry. A byte order mark breaks .mcp.json only. An empty server file loses nothing,
and draws a note.

Removing a comma or a byte order mark is safe. Removing a comment or adding a comma is not.

Flagged:
    === .claude-plugin/plugin.json
    {"name": "demo",}

Accepted:
    === .claude-plugin/plugin.json
    {"name": "demo"}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.manifests import manifest_file
from skillwire.project.model import Plugin
from skillwire.project.servers import DEFAULT_FILES, server_files
from skillwire.rules.findings import Finding
from skillwire.rules.json_syntax import invalid_json
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_unit
from skillwire.syntax.json_tree import json_data
from skillwire.text.lines import BOM


@rule("invalid-manifest-json", "error", on=each_unit)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    manifest = manifest_file(project, plugin)
    lost = "the whole plugin fails to load" if plugin.kind == "plugin" else "nobody can add this marketplace"
    files = [(manifest.source if manifest else None, lost, False)]
    for key in DEFAULT_FILES:
        is_strict = key == "mcpServers" and plugin.kind == "plugin"
        files += [
            (project.source(path), "none of its servers start", is_strict)
            for path in server_files(project, plugin, key)
        ]
    for source, consequence, minds_bom in files:
        if source and (json_data(source) is None or (minds_bom and source.text.startswith(BOM))):
            is_idle = consequence != lost and not source.text.strip()
            for finding in filter(None, [invalid_json(source, consequence)]):
                yield finding._replace(severity="info") if is_idle else finding
