"""Plugins that lie in a repository without being what Claude Code installs from it."""

from skillwire.project.database import Project
from skillwire.project.model import MANIFEST, Plugin
from skillwire.text import paths

_OTHER_HOSTS = frozenset({".codex", ".gemini", ".cursor", ".opencode"})
_SHARED_BY_HOSTS = ".agents"


def is_for_another_host(plugin: Plugin) -> bool:
    return plugin.kind == "skills" and not _OTHER_HOSTS.isdisjoint(plugin.root.split("/"))


def may_not_load(project: Project, plugin: Plugin) -> bool:
    """Whether the layout suggests that nobody has Claude Code load these files."""
    if plugin.kind == "skills":
        return is_for_another_host(plugin) or _SHARED_BY_HOSTS in plugin.root.split("/")
    if plugin.kind == "project" or plugin.listings:
        return False
    listed = [other for other in project.plugins if other.listings]
    if plugin.kind == "marketplace":  # left inside a plugin that an outer marketplace installs
        own = (other for other in listed if other.root == plugin.root)
        return any(not paths.is_within(listing.path, plugin.root) for other in own for listing in other.listings)
    has_manifest = project.is_file(plugin.path(MANIFEST))
    return any(other.name == plugin.name or not has_manifest for other in listed if _is_sold_beside(other, plugin))


def _is_sold_beside(listed: Plugin, plugin: Plugin) -> bool:
    return any(paths.is_within(plugin.root, paths.parent(paths.parent(each.path))) for each in listed.listings)
