"""Finding chain files."""

from collections.abc import Iterator

from skillwire.project.database import Project, query
from skillwire.project.model import Plugin
from skillwire.text import paths
from skillwire.text.source import Source

_FOLDERS = ("evals", "benchmarks", "chains", "tests")
_NAMES = ("chains.yaml", "chains.yml")


def chain_files(project: Project, plugin: Plugin) -> Iterator[Source]:
    """Each `*chains.yaml` at the top of a plugin, a marketplace or an opened folder, or in a folder for tests."""
    for path in _candidates(project, plugin):
        source = project.peek(path)
        if source and "chains" in source.text and ("plugin" in source.text or "prompts" in source.text):
            yield project.source(path) or source


@query
def _candidates(project: Project, plugin: Plugin) -> tuple[str, ...]:
    tops = {plugin.base, *(folder for folder in project.folders if _speaker(project, folder) == plugin)}
    folders = [*tops, *(paths.child(top, name) for top in tops for name in _FOLDERS if name in project.listing(top))]
    return tuple(
        paths.child(folder, name)
        for folder in sorted(folders)
        for name in project.listing(folder)
        if name.endswith(_NAMES)
    )


@query
def _speaker(project: Project, folder: str) -> Plugin | None:
    """The one plugin that is checked on behalf of an opened folder which is not itself a plugin."""
    below = [plugin for plugin in project.plugins if paths.is_within(plugin.base, folder)]
    return min(below, key=lambda plugin: len(plugin.base), default=None)
