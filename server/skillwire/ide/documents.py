"""A file that is open in an editor, and its place in a plugin."""

from typing import Literal

from skillwire.facts.contracts import contract_fences
from skillwire.project.components import component_at, components, plugins_holding
from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_scripts
from skillwire.project.hook_tables import hook_files
from skillwire.project.hooks import hooks
from skillwire.project.model import MANIFEST, Component, Plugin
from skillwire.syntax.slots import Slot, flow_slot, yaml_slot
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source

_OPENING = rx(r"\ufeff?---[ \t]*\r?\n")
_CLOSING = rx(r"\n---")

Region = Literal["header", "contract", "hooks"]


class Document(NamedTuple):
    source: Source
    plugin: Plugin
    component: Component | None
    """The component whose own file it is."""

    @property
    def is_markdown(self) -> bool:
        return self.source.path.endswith(".md")


def document_at(project: Project, path: str) -> Document | None:
    """None for a file that belongs to no plugin. Outside its `.claude` folder, a project has only hook scripts."""
    source = project.peek(path)
    if source is None:
        return None
    if component := component_at(project, path):
        return Document(source, component.plugin, component)
    holding = sorted(plugins_holding(project, path), key=lambda plugin: plugin.kind == "marketplace")
    for plugin in holding:
        if plugin.kind == "marketplace":
            belongs = paths.parent(path) == plugin.path(".claude-plugin")
        else:
            belongs = paths.is_within(path, plugin.root) or is_hook_script(project, plugin, path)
        if belongs:
            return Document(source, plugin, None)
    return None


def is_hook_script(project: Project, plugin: Plugin, path: str) -> bool:
    return any(run.path == path for hook in hooks(project, plugin) for run in hook_scripts(project, hook))


def owner(project: Project, document: Document) -> Component:
    """The component that a file's paths are resolved for: the skill that it lies in, else the file as a command."""
    path = document.source.path
    skills = (each for each in components(project, document.plugin) if each.kind == "skill")
    around = next((skill for skill in skills if paths.is_within(path, skill.folder)), None)
    return document.component or around or Component(path, "command", paths.name(path), document.plugin)


def header_range(source: Source) -> tuple[int, int] | None:
    """Where the frontmatter's YAML lies. One that is not closed yet runs to the end."""
    opening = _OPENING.match(source.text)
    closing = opening and _CLOSING.search(source.text, opening.end() - 1)
    return opening and (opening.end(), closing.start() if closing else len(source.text))


def slot_at(project: Project, document: Document, offset: int) -> tuple[Region, Slot | None] | None:
    """None outside the structured parts of a file."""
    source, plugin = document.source, document.plugin
    if source.path in hook_files(project, plugin) or source.path == plugin.path(MANIFEST):
        return "hooks", flow_slot(source.text, 0, offset)
    if document.component is None:
        return None
    if (header := header_range(source)) and header[0] <= offset <= header[1]:
        return "header", yaml_slot(source.text, header[0], offset)
    for fence in contract_fences(source):
        if fence.content_start <= offset < fence.content_end + (not fence.closed):
            return "contract", yaml_slot(source.text, fence.content_start, offset)
    return None
