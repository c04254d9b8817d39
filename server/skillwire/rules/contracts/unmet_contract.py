"""A contract names a file's other end, and that end neither writes nor reads the file.

`from: survey` claims that `survey` writes the file, and `for: plan` that `plan` reads it. Its contract, its prose or
a script that it runs must bear that out, with the same name and folder. A consumed file with no `from` must have some
writer in the plugin; write `from: user` for an input from outside.

Flagged:
    === skills/survey/SKILL.md
    Write the stations to `.tides/stations.json`.
    === skills/plan/SKILL.md
    ```yaml handoff
    consumes:
      - {path: .tides/station.json, from: survey}
    ```

Accepted:
    === skills/survey/SKILL.md
    Write the stations to `.tides/stations.json`.
    === skills/plan/SKILL.md
    ```yaml handoff
    consumes:
      - {path: .tides/stations.json, from: survey}
    ```
"""

from collections.abc import Iterator

from skillwire.facts.contracts import Entry, Name
from skillwire.facts.mentions import mentions
from skillwire.project.components import component_name, components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.accesses import script_accesses, stated_accesses
from skillwire.project.handoffs.invocations import documents
from skillwire.project.handoffs.matching import names_unread
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve import component_references
from skillwire.project.shapes.outputs import FilePattern, FilesByName, entries, writers
from skillwire.rules.contracts._edits import contract_edits, written_path
from skillwire.rules.contracts._subjects import ContractFile, each_contract, peers
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.scripts.file_access.model import READING, Mention
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text import file_types, paths
from skillwire.text.spelling import nearest
from skillwire.text.wording import code

_WRITES = ("write", "maybe")


@rule("unmet-contract", "error", on=each_contract)
def check(project: Project, file: ContractFile) -> Iterator[Finding]:
    component = file.component
    for entry in file.contract.consumes:
        for name, producer in peers(project, component, entry.peers if not entry.is_reply else ()):
            if project.peek(producer.path) and not _touches(project, producer, entry, _WRITES):
                yield _unwritten(project, entry, name, producer)
        if not (entry.peers or entry.user or entry.is_reply or _has_writer(project, component, entry)):
            edits = contract_edits(file.source, {"consumes": [{"path": entry.path.text, "from": "user"}]})
            yield Finding(
                entry.path.span,
                f"nothing in the plugin writes {code(entry.path.text)}, so it will be missing; "
                "correct the path, or add `from: user` for an input from outside",
                (Fix.choice("Add `from: user`", *edits),) if edits else (),
                severity="warning",
            )
    for entry in file.contract.produces:
        for name, consumer in peers(project, component, entry.peers):
            if project.peek(consumer.path) and not _is_taken(project, component, entry, consumer):
                yield _unread(project, component, entry, name, consumer)


@query
def _mentions(project: Project, component: Component) -> tuple[Mention, ...]:
    """Of files of any kind, since a contract may hand over a document."""
    sources = filter(None, map(project.peek, documents(project, component)))
    known = [
        each.mention for each in (*stated_accesses(project, component, True), *script_accesses(project, component))
    ]
    spans = {each.span for each in known}
    return (*known, *(each for source in sources for each in mentions(source) if each.span not in spans))


def _touched(project: Project, component: Component, roles: tuple[str, ...]) -> Iterator[FilePattern]:
    found = (each for each in _mentions(project, component) if each.role in roles and "negated" not in each.cues)
    return map(FilePattern.mentioned, found)


def _touches(project: Project, component: Component, entry: Entry, roles: tuple[str, ...]) -> bool:
    file = FilePattern.of(entry.path.text)
    if any(map(file.could_be, _touched(project, component, roles))):
        return True
    return _is_unusual(entry) and _spells_out(project, component, file)


def _is_unusual(entry: Entry) -> bool:
    return not entry.path.text.endswith((*file_types.DATA, ".md", ".csv"))


def _spells_out(project: Project, component: Component, file: FilePattern) -> bool:
    source = project.peek(component.path)
    return source is not None and paths.longest_literal(f"{file.folder}/{file.name}").strip("/") in source.text


def _has_writer(project: Project, component: Component, entry: Entry) -> bool:
    file, plugin = FilePattern.of(entry.path.text), component.plugin
    if writers(project, plugin, file) or any(map(file.could_be, _written(project, plugin).named(file.name))):
        return True
    if names_unread(project, component):
        return True
    return _is_unusual(entry) and any(_spells_out(project, each, file) for each in components(project, plugin))


@query
def _written(project: Project, plugin: Plugin) -> FilesByName:
    found = (file for each in components(project, plugin) for file in _touched(project, each, ("write",)))
    return FilesByName(found)


def _is_taken(project: Project, producer: Component, entry: Entry, consumer: Component) -> bool:
    """An entry of the consumer's that names the producer and is itself unmet is the same fault, reported there."""
    for theirs in entries(project, consumer, "consumes"):
        if any(each == producer for _, each in peers(project, consumer, theirs.peers)):
            is_unmet = not theirs.is_reply and not _touches(project, producer, theirs, _WRITES)
            if is_unmet or (entry.is_reply and theirs.is_reply):
                return True
    if entry.is_reply:
        pairs = ((consumer, producer), (producer, consumer))
        return any(each.resolution.component == b for a, b in pairs for each in component_references(project, a))
    return _touches(project, consumer, entry, READING)


def _twin(project: Project, other: Component, entry: Entry, roles: tuple[str, ...]) -> Mention | None:
    """The file of the other end's that the entry was probably meant to be."""
    named = {each.pattern: each for each in reversed(_mentions(project, other)) if each.role in roles}
    return named.get(nearest(FilePattern.of(entry.path.text).name, named) or "")


def _correction(project: Project, entry: Entry, twin: Mention) -> Fix:
    path = written_path(project, twin)
    return Fix.unsafe(f"Change to {code(path)}", replace_scalar(entry.node.get("path") or entry.node, path))


def _unwritten(project: Project, entry: Entry, name: Name, producer: Component) -> Finding:
    problem = f"{code(name.text)} does not write {code(entry.path.text)}, so it will be missing"
    if twin := _twin(project, producer, entry, ("write",)):
        message = f"{problem}; it writes {code(written_path(project, twin))}"
        return Finding(
            entry.path.span, message, (_correction(project, entry, twin),), (Related(twin.span, "written here"),)
        )
    written = {each.pattern: each for each in _mentions(project, producer) if each.role == "write"}
    choices = tuple(_correction(project, entry, each)._replace(safety="choice") for each in list(written.values())[:5])
    return Finding(entry.path.span, f"{problem}; correct the path or the producer", choices)


def _unread(project: Project, producer: Component, entry: Entry, name: Name, consumer: Component) -> Finding:
    problem = f"{code(name.text)} does not read {'this reply' if entry.is_reply else code(entry.path.text)}"
    if not entry.is_reply and (twin := _twin(project, consumer, entry, READING)):
        message = f"{problem}, so it finds nothing; it looks for {code(written_path(project, twin))}"
        fix = _correction(project, entry, twin)._replace(safety="choice")
        return Finding(entry.path.span, message, (fix,), (Related(twin.span, "read here"),))
    source = project.source(consumer.path)
    wanted = {"consumes": [{"path": entry.path.text, "from": component_name(project, producer)}]}
    edits = contract_edits(source, wanted) if source else ()
    return Finding(
        name.span,
        f"{problem}, so it will do the work again; make it consume this",
        (Fix.unsafe(f"Make {code(name.text)} consume it", *edits),) if edits else (),
        (Related(source.line_span(0), "the intended reader"),) if source else (),
    )
