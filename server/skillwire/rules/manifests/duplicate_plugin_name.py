"""Two entries of a marketplace have the same name.

A plugin is installed by its name, so only one of them can be reached, and `claude plugin validate` fails.
It is a warning where the two differ at most in labels such as their description or version, or in keys that Claude
Code ignores, since no plugin is lost.

Flagged:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [
      {"name": "ship", "source": {"source": "github", "repo": "example/ship"}},
      {"name": "ship", "source": {"source": "github", "repo": "example/ship-next"}}]}

Accepted:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [
      {"name": "ship", "source": {"source": "github", "repo": "example/ship"}},
      {"name": "ship-next", "source": {"source": "github", "repo": "example/ship-next"}}]}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.manifests import own_declarations
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_marketplace
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import remove_item

_LABELS = ("description", "version", "category", "keywords", "tags", "author", "homepage", "license")


@rule("duplicate-plugin-name", "error", on=each_marketplace)
def check(project: Project, marketplace: Plugin) -> Iterator[Finding]:
    seen: dict[str, JsonValue] = {}
    for entry, _ in own_declarations(project, marketplace):
        name = entry.child("name")
        if isinstance(name.data, str) and (first := seen.setdefault(name.data, entry)) != entry:
            is_copy = first.data == entry.data
            is_same_plugin = all(first.data.get(key) == entry.data.get(key) for key in _substance(project))
            effect = (
                "`claude plugin validate` fails; remove one"
                if is_same_plugin
                else "only one of the two can be installed; rename or remove one"
            )
            yield Finding(
                name.span,
                f"`{name.data}` is listed twice, so {effect}",
                (Fix.safe("Remove this entry", remove_item(entry.source, entry.parent.node, entry.node)),)
                if is_copy
                else (),
                (Related(first.child("name").span, "first listed here"),),
                "warning" if is_same_plugin else None,
            )


def _substance(project: Project) -> set[str]:
    """The keys of an entry that decide what is installed."""
    known = {*project.data("manifest")["plugin"]["fields"], *project.data("marketplace")["entry"]["fields"]}
    return known.difference(_LABELS)
