"""A marketplace entry with `"strict": false` lists components, and the plugin has a plugin.json.

With `strict` off, the entry is the plugin's whole definition. A second one is a conflict, and the plugin fails to
load.

The fix turns `strict` on, which merges the two. It is unsafe.

Flagged:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [
      {"name": "a", "source": "./a", "strict": false, "commands": ["./ship.md"]}]}
    === a/.claude-plugin/plugin.json
    {"name": "a"}
    === a/ship.md

Accepted:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [{"name": "a", "source": "./a", "strict": false}]}
    === a/.claude-plugin/plugin.json
    {"name": "a"}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.manifests import own_declarations
from skillwire.project.model import MANIFEST, Plugin
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_marketplace
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text import paths

_COMPONENT_KEYS = ("skills", "commands", "agents", "hooks", "outputStyles")


@rule("conflicting-manifests", "error", on=each_marketplace)
def check(project: Project, marketplace: Plugin) -> Iterator[Finding]:
    for entry, root in own_declarations(project, marketplace):
        strict = entry.child("strict")
        manifest = project.peek(paths.child(root, MANIFEST)) if root and strict.data is False else None
        key = next((key for key in _COMPONENT_KEYS if entry.child(key).data), None) if manifest else None
        if manifest and key:
            yield Finding(
                strict.span,
                f"with `strict` off this entry's `{key}` conflicts with the plugin's own plugin.json, so the plugin"
                ' fails to load; write `"strict": true`',
                (Fix.unsafe("Turn `strict` on", replace_scalar(strict.node, True)),),
                (Related(manifest.line_span(0), "the second definition"),),
            )
