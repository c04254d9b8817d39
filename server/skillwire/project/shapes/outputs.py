"""The JSON and YAML files that components write, and the shapes given for them."""

from collections.abc import Iterable, Iterator, Mapping

from skillwire.facts.contracts import Entry, contract
from skillwire.facts.file_names import file_names, names_within
from skillwire.facts.shapes.model import Documented
from skillwire.facts.shapes.prose import announced_shape, fence_document, fence_shape, shape_near
from skillwire.facts.shapes.stated_values import with_stated_values
from skillwire.facts.shapes.trees import is_schema, schema_shape
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.accesses import script_accesses, stated_accesses
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve_paths import linked_documents
from skillwire.project.shapes.schemas import entry_schema, named_file, schema_in_file
from skillwire.project.shapes.scripts import python_sources, written_by_script
from skillwire.scripts.file_access.model import Mention, folders_agree, is_specific, names_agree, split_path
from skillwire.scripts.file_access.name_index import NameIndex
from skillwire.syntax.json_tree import parse_json
from skillwire.syntax.nodes import Node
from skillwire.syntax.outline import outline
from skillwire.text import file_types, paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

_MAX_ACCOUNTS = 8
_AMENDS = rx(r"(?i)(?<!or )\b(?:update|add|merge|set|insert)\b(?! or)")


class FilePattern(NamedTuple):
    """A file's folder and name, each with `*` for what varies."""

    folder: str
    name: str

    @staticmethod
    def of(written: str) -> "FilePattern":
        return FilePattern(*split_path(written))

    @staticmethod
    def mentioned(mention: Mention) -> "FilePattern":
        return FilePattern(mention.folder, mention.pattern)

    def has_name(self, name: str) -> bool:
        return names_agree(self.name, name)

    def could_be(self, other: "FilePattern") -> bool:
        return self.has_name(other.name) and folders_agree(self.folder, other.folder)


class FilesByName:
    """Files, looked up by their name."""

    def __init__(self, files: Iterable[FilePattern]) -> None:
        self.files: dict[FilePattern, int] = {}
        self._groups: dict[str, list[FilePattern]] = {}
        self._names = NameIndex()
        for file in files:
            self.add(file)

    def add(self, file: FilePattern) -> None:
        if file not in self.files:
            self.files[file] = len(self.files)
            self._groups.setdefault(file.name, []).append(file)
            self._names.add(file.name)

    def named(self, name: str) -> list[FilePattern]:
        """In the order in which they were added."""
        near = (file for each in (name, *self._names.like(name)) for file in self._groups.get(each, ()))
        return sorted((file for file in near if file.has_name(name)), key=self.files.__getitem__)


class Output(NamedTuple):
    """One account of what a component writes or returns."""

    component: Component
    span: Span
    """Where the file is named."""
    documented: Documented | None
    schema: Node | None = None
    """The tree of `documented`, if that is a JSON Schema."""
    declared: bool = False
    partial: bool = False
    """Whether it tells of a change to the file, and so may show only some of it."""


def entries(project: Project, component: Component, key: str) -> tuple[Entry, ...]:
    """The entries under `consumes` or `produces` of a component's contract."""
    source = project.source(component.path)
    declared = contract(source) if source else None
    return () if declared is None else declared.consumes if key == "consumes" else declared.produces


def data_mentions(project: Project, component: Component, *roles: str) -> list[Mention]:
    """What a component's own Markdown, outside its contract, says in earnest about JSON and YAML files."""
    return [
        mention
        for access in stated_accesses(project, component, False)
        if (mention := access.mention).role in roles
        and mention.depth != "declared"
        and mention.pattern.endswith(file_types.DATA)
        and not mention.cues & {"example", "negated"}
        and not (mention.role == "write" and "third-party" in mention.cues)
    ]


def files_of(project: Project, component: Component, key: str) -> tuple[FilePattern, ...]:
    """The files that a component `consumes` or `produces`, by its contract, its prose or its scripts."""
    return _files_of(project, component, key) if handles_data(project, component) else ()


@query
def handles_data(project: Project, component: Component) -> bool:
    """Whether it has a contract, or it or its scripts name a structured file. Most components do neither."""
    source = project.source(component.path)
    return bool(
        (source and contract(source))
        or stated_accesses(project, component, False)
        or _scripted_uses(project, component)
    )


def _scripted_uses(project: Project, component: Component) -> list[Mention]:
    return [each.mention for each in script_accesses(project, component)] if component.plugin.kind != "skills" else []


@query
def _files_of(project: Project, component: Component, key: str) -> tuple[FilePattern, ...]:
    found = [FilePattern.of(entry.path.text) for entry in entries(project, component, key) if not entry.is_reply]
    roles = ("write",) if key == "produces" else ("read", "maybe")
    found += map(FilePattern.mentioned, data_mentions(project, component, *roles))
    known = FilesByName(found)
    for mention in _scripted_uses(project, component):
        if (
            mention.role in roles
            and mention.pattern.endswith(file_types.DATA)
            and is_specific(mention.pattern)
            and not known.named(mention.pattern)
        ):
            known.add(FilePattern.mentioned(mention))
    return tuple(known.files)


def written_files(project: Project, component: Component) -> tuple[FilePattern, ...]:
    return files_of(project, component, "produces")


@query
def plugin_files(project: Project, plugin: Plugin, key: str) -> Mapping[FilePattern, tuple[Component, ...]]:
    found: dict[FilePattern, list[Component]] = {}
    for component in components(project, plugin):
        for file in files_of(project, component, key):
            found.setdefault(file, []).append(component)
    return {file: tuple(each) for file, each in found.items()}


@query
def _plugin_names(project: Project, plugin: Plugin, key: str) -> FilesByName:
    return FilesByName(plugin_files(project, plugin, key))


@query
def _ends(project: Project, plugin: Plugin, key: str, file: FilePattern) -> tuple[Component, ...]:
    if not (is_specific(file.name) or file.folder.strip("*/")):
        return ()
    known, similar = plugin_files(project, plugin, key), _plugin_names(project, plugin, key).named(file.name)
    return tuple(dict.fromkeys(each for other in similar if file.could_be(other) for each in known[other]))


def writers(project: Project, plugin: Plugin, file: FilePattern) -> tuple[Component, ...]:
    return _ends(project, plugin, "produces", file)


def readers(project: Project, plugin: Plugin, file: FilePattern) -> tuple[Component, ...]:
    return _ends(project, plugin, "consumes", file)


def declared_output(project: Project, component: Component, entry: Entry) -> Output:
    return _with_schema(component, entry.path.span, entry_schema(project, component, entry))._replace(declared=True)


def _with_schema(component: Component, span: Span, schema: Node | None) -> Output:
    return Output(component, span, Documented(schema_shape(schema), schema.span, "schema") if schema else None, schema)


@query
def stated_outputs(project: Project, component: Component, file: FilePattern) -> tuple[Output, ...]:
    """The accounts that a component's contract, then its Markdown, give of a file."""
    produced = entries(project, component, "produces")
    found = [
        declared_output(project, component, each) for each in produced if file.could_be(FilePattern.of(each.path.text))
    ]
    writes = [each for each in data_mentions(project, component, "write") if file.could_be(FilePattern.mentioned(each))]
    for mention in writes[:_MAX_ACCOUNTS]:
        if source := project.peek(mention.span.path):
            amends = _AMENDS.search(source.text, mention.context.start, mention.span.start)
            partial = bool(amends) and not mention.pattern.endswith((".jsonl", ".ndjson"))
            found.append(_stated(project, component, source, mention)._replace(partial=partial))
    return tuple(found)


def outputs(project: Project, component: Component, file: FilePattern) -> tuple[Output, ...]:
    """The stated accounts, then those of the component's scripts, which cost a parse."""
    found = stated_outputs(project, component, file)
    return (*found, *_scripted(project, component, file, found[0].span if found else None))


def best_output(found: tuple[Output, ...]) -> Output | None:
    """The most exact of the accounts that give a shape."""
    shaped = [each for each in found if each.documented]
    return next((each for each in shaped if each.schema), shaped[0] if shaped else None)


def _stated(project: Project, component: Component, source: Source, mention: Mention) -> Output:
    linked = [name for name in names_within(source, mention.context) if name.name != mention.name]
    for name in linked:
        if "schema" in name.written and (schema := schema_in_file(project, component, name.written)):
            return _with_schema(component, mention.span, schema)
    pages = [
        page
        for name in linked
        if name.pattern.endswith(".md") and (page := named_file(project, component, name.written))
    ]
    documented = shape_near(source, mention.span) or next(_elsewhere(project, component, source, mention, pages), None)
    if documented is None:
        return Output(component, mention.span, None)
    source = project.peek(documented.span.path) or source
    if documented.origin == "schema":
        return _with_schema(component, mention.span, _schema_at(source, documented.span))
    _, start, end = documented.span
    section = outline(source).section_at(start)
    shape = with_stated_values(source, documented.shape, max(section.start, start - 1000), start)
    shape = with_stated_values(source, shape, end, min(section.end, end + 2000))
    return Output(component, mention.span, documented._replace(shape=shape))


def _elsewhere(
    project: Project, component: Component, source: Source, mention: Mention, pages: list[Source]
) -> Iterator[Documented]:
    """Shapes that are not beside the write, surest first. `pages` are those that its sentence links."""
    others = (each for each in data_mentions(project, component, "mention") if each.pattern == mention.pattern)
    yield from filter(None, (shape_near(source, each.span) for each in others))
    for page in (*pages, *filter(None, map(project.peek, linked_documents(project, component, 1)))):
        named = (
            (name for name in file_names(page) if name.pattern == mention.pattern) if mention.name in page.text else ()
        )
        yield from filter(None, (shape_near(page, page.span(name.start, name.end)) for name in named))
    for page in pages:
        shapes = [shape for fence in outline(page).fences if (shape := fence_shape(page, fence))]
        yield from shapes if len(shapes) == 1 else ()
    if all(each.pattern == mention.pattern for each in data_mentions(project, component, "write")):
        yield from filter(None, [announced_shape(source, mention.span.end)])


def _schema_at(source: Source, span: Span) -> Node | None:
    fence = outline(source).fence_at(span.start)
    document = fence_document(source, fence) if fence else None
    root = document.root if document else parse_json(source, span.start, span.end).root
    return root if is_schema(root) else None


def _scripted(project: Project, component: Component, file: FilePattern, named: Span | None) -> Iterator[Output]:
    piece, root = paths.longest_literal(file.name), component.plugin.base
    for script, span in {each.script: each.span for each in invocations(project, component, False)}.items():
        if any(piece in source.text for source in python_sources(project, script, root)):
            for documented in written_by_script(project, script, root, file.name):
                yield Output(component, named or span, documented)
