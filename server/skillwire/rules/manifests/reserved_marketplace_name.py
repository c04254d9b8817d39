"""A marketplace has a name that is reserved for Anthropic, or that passes for an official one.

Claude Code refuses to add it. A reserved name works only from Anthropic's own GitHub organisation, which the files
cannot show, so that is a warning, and a marketplace whose `owner` is Anthropic is left alone.

Flagged:
    === .claude-plugin/marketplace.json
    {"name": "claude-plugins", "owner": {"name": "Example"}, "plugins": []}

Accepted:
    === .claude-plugin/marketplace.json
    {"name": "example-claude-plugins", "owner": {"name": "Example"}, "plugins": []}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.manifests import manifest_file
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_marketplace
from skillwire.text.patterns import rx

_OFFICIAL = rx(
    r"official[-_.]?(?:anthropic|claude)|(?:anthropic|claude)[-_.]?official"
    r"|^(?:anthropic|claude)[-_.]?(?:marketplace|plugins)"
)


@rule("reserved-marketplace-name", "error", on=each_marketplace)
def check(project: Project, marketplace: Plugin) -> Iterator[Finding]:
    file = manifest_file(project, marketplace)
    if file is None or not isinstance((name := file.child("name")).data, str):
        return
    lost = "so Claude Code refuses to add the marketplace; choose a name of your own"
    if name.data.lower() in project.data("marketplace")["reserved_names"]:
        if "anthropic" not in str(file.child("owner").data).lower():
            yield Finding(name.span, f"`{name.data}` is reserved for Anthropic, {lost}", severity="warning")
    elif _OFFICIAL.search(name.data.lower()):
        yield Finding(name.span, f"`{name.data[:80]}` passes for an official name, {lost}")
