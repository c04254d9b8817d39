"""What a component asks of the files and replies that it takes in, beside what their producers say they hold."""

from collections.abc import Iterable, Iterator
from itertools import islice

from skillwire.facts.contracts import Entry
from skillwire.facts.file_names import names_within
from skillwire.facts.shapes.model import Field, Shape, merge
from skillwire.facts.shapes.prose import shape_near
from skillwire.facts.shapes.readings import expected_uses, jq_uses, prose_uses
from skillwire.facts.shapes.replies import reply_shape
from skillwire.facts.shapes.stated_values import names_as_code
from skillwire.facts.shapes.trees import schema_shape
from skillwire.facts.shapes.uses import ANY_FILE, Use
from skillwire.facts.shapes.workflow import dispatches
from skillwire.project.components import component_name
from skillwire.project.database import Project, query
from skillwire.project.files import files_of_type
from skillwire.project.handoffs.accesses import script_accesses
from skillwire.project.handoffs.invocations import home, invocations
from skillwire.project.handoffs.matching import are_related, named_by
from skillwire.project.model import Component
from skillwire.project.resolve import component_references, resolve_name
from skillwire.project.resolve_paths import linked_documents
from skillwire.project.shapes.outputs import (
    FilePattern,
    Output,
    data_mentions,
    declared_output,
    entries,
    files_of,
    handles_data,
    outputs,
    stated_outputs,
    writers,
    written_files,
)
from skillwire.project.shapes.schemas import entry_schema
from skillwire.project.shapes.scripts import loading_sources, uses_in_script
from skillwire.syntax.frontmatter import body_start
from skillwire.text import file_types, paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

_MAY_WRITE = (".json", ".template", *file_types.SCRIPTS)
_MAX_BUNDLED = 400
_MAX_PRODUCERS = 200
_STEP = rx(r"\[[^\]]*\]|([^.\[\]\s$]+)")


class Demand(NamedTuple):
    """Uses of one file or reply."""

    label: str
    """What to call the data in a message."""
    shape: Shape
    origin: Span
    """Where the shape is given."""
    producers: tuple[Component, ...]
    """For a reply, every agent that the reader names, since its prose may mean any of them."""
    uses: tuple[Use, ...]
    binding: bool = False
    """Whether the shape is a JSON Schema, which outranks whatever else its producer says."""
    declared: bool = False
    """Whether the uses stand in a contract."""


def fields_named(shape: Shape, name: str) -> list[Field]:
    return [field for route, field in shape.walk() if route[-1] == name]


def producers_say(project: Project, demand: Demand, word: str, reader: str) -> bool:
    """Whether a word is anywhere on the producing side, or in a bundled template or script other than `reader`."""
    if demand.binding:
        return False
    texts = (demand.origin.path, *_own_texts(project, demand.producers))
    if any(names_as_code(source, word) for source in map(project.peek, texts) if source and word in source.text):
        return True
    sources = (project.peek(path) for path in _bundled(project, demand.producers) if path != reader)
    return any(f'"{word}"' in source.text for source in sources if source)


@query
def _own_texts(project: Project, producers: tuple[Component, ...]) -> tuple[str, ...]:
    texts: set[str] = set()
    for producer in producers:
        texts |= {producer.path, *linked_documents(project, producer, 1)}
        texts |= {each.script for each in invocations(project, producer, False)}
    return tuple(sorted(texts))


@query
def _bundled(project: Project, producers: tuple[Component, ...]) -> tuple[str, ...]:
    homes = dict.fromkeys(home(each) for each in producers)
    return tuple(
        islice((path for folder in homes for path in files_of_type(project, folder, _MAY_WRITE)), _MAX_BUNDLED)
    )


def _writers(project: Project, reader: Component, file: FilePattern) -> tuple[Component, ...]:
    """Nobody, where so many write files of this name that those have no one shape."""
    found = writers(project, reader.plugin, file)
    return found if len(found) <= _MAX_PRODUCERS else ()


def _demand(label: str, found: Iterable[Output], producers: tuple[Component, ...]) -> Demand | None:
    shaped = [(each, each.documented) for each in found if each.documented]
    binding = [pair for pair in shaped if pair[0].schema]
    chosen = [documented for _, documented in binding or shaped]
    if not chosen:
        return None
    shape = merge(each.shape for each in chosen)
    if not binding and all(each.partial for each, _ in shaped):
        shape = shape._replace(closed=False)
    return Demand(label, shape, chosen[0].span, producers, (), bool(binding))


def _of_file(project: Project, reader: Component, producers: tuple[Component, ...], file: FilePattern) -> Demand | None:
    return _as_written(project, producers, file, reader in producers) if producers else None


@query
def _as_written(project: Project, producers: tuple[Component, ...], file: FilePattern, is_own: bool) -> Demand | None:
    """Scripts are parsed only for a file that really changes hands, and that nothing else describes."""
    found = [each for one in producers for each in stated_outputs(project, one, file)]
    if not is_own and not any(each.documented for each in found):
        found = [each for one in producers for each in outputs(project, one, file)]
    return _demand(f"`{file.name}`", found, producers)


@query
def reply_output(project: Project, component: Component) -> Output | None:
    for entry in entries(project, component, "produces"):
        if entry.is_reply and (declared := declared_output(project, component, entry)).documented:
            return declared
    source = project.source(component.path)
    documented = reply_shape(source) if source else None
    return Output(component, documented.span, documented) if documented else None


def _of_reply(project: Project, producer: Component) -> Demand | None:
    output = reply_output(project, producer)
    return output and _demand(f"the reply of `{component_name(project, producer)}`", [output], (producer,))


@query
def demands(project: Project, component: Component) -> tuple[Demand, ...]:
    source = project.source(component.path)
    if source is None:
        return ()
    found: list[Demand] = []
    if handles_data(project, component):
        found += (*_declared(project, component, source), *_of_files(project, component, source))
    if component.kind != "agent" and named_by(project, component):
        found += _of_replies(project, component, source)
    return tuple([each for each in found if each.uses])


def _declared(project: Project, component: Component, source: Source) -> Iterator[Demand]:
    for entry in entries(project, component, "consumes"):
        file = FilePattern.of(entry.path.text)
        named = (resolve_name(project, component.plugin, peer.text).component for peer in entry.peers)
        producers = tuple(filter(None, named)) or (() if entry.user else _writers(project, component, file))
        if entry.is_reply:
            demand = _of_reply(project, producers[0]) if len(producers) == 1 else None
        else:
            demand = _of_file(project, component, producers, file)
        if demand:
            yield demand._replace(uses=tuple(_declared_uses(project, component, source, entry)), declared=True)


def _declared_uses(project: Project, component: Component, source: Source, entry: Entry) -> Iterator[Use]:
    for name in entry.fields:
        steps = [step for step in _STEP.finditer(source.text, name.span.start, name.span.end) if step[1]][:40]
        for depth, step in enumerate(steps, 1):
            yield Use("read", tuple(each[1] for each in steps[:depth]), source.span(*step.span()))
    if schema := entry_schema(project, component, entry):
        yield from (use._replace(rooted=True) for use in expected_uses(schema_shape(schema)))


def _of_files(project: Project, component: Component, source: Source) -> Iterator[Demand]:
    named = data_mentions(project, component, "read", "maybe", "mention")
    files = (*files_of(project, component, "consumes"), *written_files(project, component))
    for file in dict.fromkeys((*files, *map(FilePattern.mentioned, named))):
        producers = _writers(project, component, file)
        if component.plugin.kind == "skills" and not file.folder.startswith("."):  # strangers may share a name
            producers = tuple(each for each in producers if each == component or are_related(project, component, each))
        is_own = producers == (component,)
        is_read = not is_own or _scripts_reading(project, component, file)
        demand = _of_file(project, component, producers, file) if is_read else None
        if demand is None:
            continue
        uses = script_uses(project, component, file)
        reads = [] if is_own else [each for each in named if each.role != "mention" or component not in producers]
        places = []
        for access in () if is_own else script_accesses(project, component):
            script = project.peek(access.mention.span.path) if file.has_name(access.mention.pattern) else None
            if script and script.path.endswith((".sh", ".bash")):
                uses += jq_uses(script, script.line_span(access.mention.context.start))
        for mention in (each for each in reads if FilePattern.mentioned(each) == file):
            if mention.depth == "argument":
                uses += jq_uses(source, mention.context)
                continue
            places.append(mention.span)
            if mention.role == "read" and (expected := shape_near(source, mention.span)):
                uses += _if_same_data(expected.shape, demand.shape)
        yield demand._replace(uses=tuple(dict.fromkeys((*prose_uses(source, places, demand.shape), *uses))))


def _if_same_data(expected: Shape, actual: Shape) -> list[Use]:
    """A reader's own picture of the data counts only if it is mostly right, since it may show something else."""
    uses = list(expected_uses(expected))
    names, known = {use.route[-1] for use in uses}, {route[-1] for route, _ in actual.walk()}
    return uses if len(names & known) * 2 >= len(names) and len(names - known) <= 2 else []


def script_uses(project: Project, component: Component, file: FilePattern) -> list[Use]:
    """What the scripts that a component runs ask of a file."""
    return [
        use
        for script, is_given in _scripts_reading(project, component, file)
        for name, use in uses_in_script(project, script, component.plugin.base)
        if (is_given if name == ANY_FILE else file.has_name(name))
    ]


def _scripts_reading(project: Project, component: Component, file: FilePattern) -> list[tuple[str, bool]]:
    """The scripts that may load a file, and whether it is the one JSON file that their command names."""
    found: dict[tuple[str, bool], None] = {}
    piece = paths.longest_literal(file.name)
    for call in invocations(project, component, False):
        document = project.peek(call.command.path)
        if document and (sources := loading_sources(project, call.script, component.plugin.base)):
            named = [name for name in names_within(document, call.command) if not name.is_script]
            is_only = len(named) == 1 and file.has_name(named[0].pattern) and not call.subcommand
            before = document.text[call.command.start : named[0].start] if named else ""
            is_output = before.rstrip("\"' =").endswith((">", "out", "output", "-o"))
            loads = sum(each.text.count(load) for each in sources for load in ("json.load", "JSON.parse"))
            is_given = is_only and not is_output and loads == 1
            if is_given or any(piece in source.text for source in sources):
                found[call.script, is_given] = None
    return list(found)


def _of_replies(project: Project, component: Component, source: Source) -> Iterator[Demand]:
    named = [
        (reference.span, target)
        for reference, resolution in component_references(project, component)
        if (target := resolution.component) and target != component and reference.span.start >= body_start(source)
    ]
    agents = tuple(dict.fromkeys(target for _, target in named if target.kind == "agent"))
    for agent in agents:
        places = [span for span, target in named if target == agent]
        if source.text.count("`", places[0].end + 1) > 1 and (demand := _of_reply(project, agent)):
            stops = [span.start for span, target in named if target != agent]
            yield demand._replace(producers=agents, uses=tuple(prose_uses(source, places, demand.shape, stops)))


def workflow_demands(source: Source) -> Iterator[Demand]:
    """What a workflow script reads of the replies whose schemas it gives."""
    for each in dispatches(source):
        shape = schema_shape(each.schema)
        if each.exact:
            yield Demand("this agent's reply", shape, each.schema.span, (), each.uses, binding=True)
