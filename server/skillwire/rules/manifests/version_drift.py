"""A marketplace entry and the plugin's own plugin.json give different versions.

plugin.json wins. If only the entry was raised, users are never offered the release; if only plugin.json was, the
entry's number is ignored and misleads whoever reads it.
It is a note while plugin.json has a pre-release of the listed version, or of a later one.

The fix raises the lower of the two. It is unsafe.

Flagged:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [{"name": "a", "source": "./a", "version": "1.3.0"}]}
    === a/.claude-plugin/plugin.json
    {"name": "a", "version": "1.2.0"}

Accepted:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [{"name": "a", "source": "./a"}]}
    === a/.claude-plugin/plugin.json
    {"name": "a", "version": "1.2.0"}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.manifests import own_declarations
from skillwire.project.model import MANIFEST, Plugin
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_marketplace
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text import paths
from skillwire.text.patterns import rx

_NUMBER = rx(r"[0-9]{1,18}")


@rule("version-drift", "warning", on=each_marketplace)
def check(project: Project, marketplace: Plugin) -> Iterator[Finding]:
    for entry, root in own_declarations(project, marketplace):
        manifest = project.peek(paths.child(root, MANIFEST)) if root else None
        if manifest is None:
            continue
        listed, own = entry.child("version"), JsonValue(manifest, ("version",))
        if not isinstance(listed.data, str) or not isinstance(own.data, str) or listed.data == own.data:
            continue
        if _order(listed.data) > _order(own.data):
            effect = f"no install gives {listed.data}; raise the version in plugin.json, or correct the entry"
            fix = Fix.unsafe(f"Set plugin.json to {listed.data}", replace_scalar(own.node, listed.data))
        else:
            effect = "an install ignores this number; make the two agree, or remove this one"
            fix = Fix.unsafe(f"Change to `{own.data}`", replace_scalar(listed.node, own.data))
        message = f"the entry says `{listed.data}` but plugin.json says `{own.data}` and wins, so {effect}"
        related = (Related(own.span, "the version that counts"),)
        is_unreleased = "-" in own.data and "-" not in listed.data and _order(own.data)[0] >= _order(listed.data)[0]
        yield Finding(listed.span, message, (fix,), related, "info" if is_unreleased else None)


def _order(version: str) -> tuple[list[int], bool]:
    release, _, preview = version.partition("-")
    return [int(number) for number in _NUMBER.findall(release)], not preview
