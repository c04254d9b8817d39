"""Where a plugin's eval files lie, and the parts of a `claude plugin eval` case."""

from collections.abc import Iterator

from skillwire.project.components import components, declarations
from skillwire.project.database import Project, query
from skillwire.project.files import PRUNED
from skillwire.project.model import Component, Plugin
from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.syntax.nodes import Mapping, Node, Pair
from skillwire.syntax.yaml_tree import yaml_file
from skillwire.text import paths
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source

_FOLDER = "evals"
_MAX_DEPTH = 6
_NO_CASES = PRUNED | {"results", "mocks"}
_CASE_KEYS = ("schema_version", "execution", "graders")
_PROMPT_KEYS = ("runs", "allowed_tools", "max_turns", "timeout_seconds")


class EvalList(NamedTuple):
    """An `evals/evals.json`."""

    source: Source
    plugin: Plugin
    skill: Component | None
    """The skill in whose folder it lies."""


class Grader(NamedTuple):
    source: Source
    fields: Node
    has_own_file: bool = False

    @property
    def body(self) -> str:
        """A grader's own file may give the pattern or the criteria as its text."""
        return self.source.text[body_start(self.source) :].strip() if self.has_own_file else ""


class Case(NamedTuple):
    """A folder with `case.yaml`, `prompt.md` or both."""

    folder: str
    settings: Source | None
    prompt: Source | None
    grader_files: tuple[Source, ...]

    @property
    def root(self) -> Node | None:
        return yaml_file(self.settings).valid_root if self.settings else None

    @property
    def header(self) -> Node | None:
        return frontmatter(self.prompt).fields if self.prompt else None

    @property
    def graders(self) -> list[Grader]:
        """Those whose file parses. A Markdown file without a header is not a grader."""
        listed = self.root.get("graders") if self.root else None
        inline = [Grader(self.settings, node) for node in listed.items] if self.settings and listed else []
        headers = ((source, frontmatter(source)) for source in self.grader_files)
        return inline + [Grader(source, header.fields, True) for source, header in headers if header.status == "valid"]

    def setting(self, key: str, group: str = "execution") -> list[Pair]:
        """Each place where a setting is given."""
        holders = (self.root and self.root.get(group), self.header)
        return [pair for holder in holders if holder and (pair := holder.pair(key))]


@query
def _eval_folders(project: Project, plugin: Plugin) -> tuple[tuple[str, Component | None], ...]:
    if plugin.kind == "marketplace":
        return ()
    settings = (data.get("experimental") for data in declarations(project, plugin))
    named = (each.get("evals") for each in settings if isinstance(each, dict))
    own = next((plugin.path(name) for name in named if isinstance(name, str)), None)
    found: dict[str, Component | None] = {
        folder: None
        for folder in (plugin.path(_FOLDER), own)
        if folder and folder != plugin.root and paths.is_within(folder, plugin.root) and project.is_folder(folder)
    }
    for component in components(project, plugin):
        if component.kind == "skill" and _FOLDER in project.listing(component.folder):
            found[paths.child(component.folder, _FOLDER)] = component
    return tuple(found.items())


def eval_lists(project: Project, plugin: Plugin) -> Iterator[EvalList]:
    for folder, skill in _eval_folders(project, plugin):
        if "evals.json" in project.listing(folder) and (source := project.source(paths.child(folder, "evals.json"))):
            yield EvalList(source, plugin, skill)


@query
def eval_cases(project: Project, plugin: Plugin) -> tuple[Case, ...]:
    """Other harnesses use the same file names, so a folder counts only if something in it is of this format."""
    found: list[Case] = []
    for folder, _ in _eval_folders(project, plugin):
        cases = list(_cases_below(project, folder, 0))
        if any(_is_ours(project, case) for case in cases):
            found += cases
    return tuple(found)


def _cases_below(project: Project, folder: str, depth: int) -> Iterator[Case]:
    entries = project.listing(folder)
    settings, prompt = (
        project.source(paths.child(folder, name)) if name in entries else None for name in ("case.yaml", "prompt.md")
    )
    if settings or prompt:
        graders = paths.child(folder, "graders")
        files = (
            project.source(paths.child(graders, name)) for name in project.listing(graders) if name.endswith(".md")
        )
        yield Case(folder, settings, prompt, tuple(filter(None, files)))
    elif depth < _MAX_DEPTH:
        for name, kind in entries.items():
            if kind == "folder" and name not in _NO_CASES:
                yield from _cases_below(project, paths.child(folder, name), depth + 1)


def _is_ours(project: Project, case: Case) -> bool:
    if case.settings and not isinstance(case.root, Mapping):
        return any(key + ":" in case.settings.text for key in _CASE_KEYS)
    marks = ((case.root, _CASE_KEYS), (case.header, _PROMPT_KEYS))
    has_key = any(node and node.pair(key) for node, keys in marks for key in keys)
    return has_key or bool(case.grader_files) or "grader" in project.listing(case.folder)
