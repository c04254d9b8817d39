"""A key of plugin.json or of a marketplace entry is a slip for one that Claude Code reads.

Unknown keys are ignored without a word, so whatever stands under `mcp_servers` or `agent` never loads. Keys that
resemble none are harmless and draw nothing. An object under a key that resembles a field of paths is the author's own
data, and draws only a note.

The fix is unsafe: the key starts to take effect.

Flagged:
    === .claude-plugin/plugin.json
    {"name": "demo", "mcp_servers": {"db": {"command": "db-mcp"}}}

Accepted:
    === .claude-plugin/plugin.json
    {"name": "demo", "mcpServers": {"db": {"command": "db-mcp"}}, "publisher": "Example"}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.manifests import own_declarations
from skillwire.project.model import Plugin
from skillwire.project.stray_hooks import strays_in_manifest
from skillwire.rules.findings import Finding
from skillwire.rules.json_fields import has_type, rename_key
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_unit
from skillwire.text.spelling import nearest


@rule("misspelt-manifest-key", "warning", on=each_unit)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    fields, entry_fields = project.data("manifest")["plugin"]["fields"], project.data("marketplace")["entry"]["fields"]
    suggested = [name for name, field in fields.items() if "exact" not in field]
    for value, _ in own_declarations(project, plugin):
        data = value.data
        for key in data if isinstance(data, dict) else ():
            meant = None if key in fields or key in entry_fields else nearest(key, suggested)
            if meant and meant != "name" and meant not in data and (pair := value.child(key).pair):
                if not value.keys and pair in strays_in_manifest(project, value.source):
                    continue  # not ignored: `invalid-manifest-field` says so
                if isinstance(data[key], dict) and not has_type(data[key], fields[meant]):
                    message = f"`{key}` is not a manifest field and is ignored; `{meant}` is one, but takes no object"
                    yield Finding(pair.key.span, message, severity="info")
                    continue
                yield Finding(
                    pair.key.span,
                    f"`{key}` is not a manifest field and is ignored; write `{meant}`"
                    + ", with an object of servers by name" * (meant.endswith("Servers") and _is_unnamed(data[key])),
                    rename_key(value.child(key), meant),
                    severity="info" if "tolerated" in fields[meant] else None,
                )


def _is_unnamed(servers: object) -> bool:
    """Whether it is one server, or a list of servers, with no names as keys."""
    entries = servers if isinstance(servers, list) else [servers]
    return any(isinstance(each, dict) and ("command" in each or "url" in each) for each in entries)
