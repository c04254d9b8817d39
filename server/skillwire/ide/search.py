"""Which files a search for uses reads."""

from collections.abc import Iterator

from skillwire.project.components import plugins_holding
from skillwire.project.database import Project
from skillwire.project.files import files_under
from skillwire.project.hook_commands import hook_scripts
from skillwire.project.hooks import hooks
from skillwire.project.model import MARKETPLACE, Plugin
from skillwire.text import paths
from skillwire.text.source import Source

_TEXT = frozenset({
    "", ".md", ".txt", ".json", ".yaml", ".yml", ".toml", ".py", ".sh", ".bash", ".cmd", ".ps1", ".js", ".mjs", ".cjs",
    ".ts",
})  # fmt: skip
_HISTORY = ("changelog", "release-notes", "release_notes", "history")


def _files(project: Project, plugin: Plugin) -> Iterator[str]:
    if plugin.kind == "marketplace":
        yield from (plugin.path(MARKETPLACE), plugin.path("README.md"))
        return
    yield from files_under(project, plugin.root)
    if plugin.kind == "project":
        yield paths.child(plugin.base, "CLAUDE.md")
        yield from (run.path for hook in hooks(project, plugin) for run in hook_scripts(project, hook) if run.path)


def sources_with(project: Project, plugin: Plugin, word: str) -> Iterator[Source]:
    """The plugin's text files that hold `word`. Change logs are left out: they tell how things were.

    A file that a link also leads to comes once, so that a rename does not edit it twice.
    """
    found: dict[str, Source] = {}
    for path in _files(project, plugin):
        if paths.suffix(path) in _TEXT and not paths.name(path).lower().startswith(_HISTORY):
            source = project.peek(path)
            if source and word in source.text and not _is_nested(project, plugin, path):
                real = project.real_path(path)
                if real not in found or real.endswith("/" + paths.relative(path, plugin.base)):
                    found[real] = source
    return iter(found.values())


def _is_nested(project: Project, plugin: Plugin, path: str) -> bool:
    """Whether the file belongs to another plugin that lies inside this one."""
    inner = (each for each in plugins_holding(project, path) if each.kind != "marketplace" and each.root != plugin.root)
    return any(paths.is_within(path, each.root) and paths.is_within(each.root, plugin.root) for each in inner)
