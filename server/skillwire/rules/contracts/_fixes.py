"""Fixes that write a contract, a schema or a gate from what a component already says.

Each gives no fix where it would have only a placeholder to write.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from skillwire.facts.contracts import REPLY, contract
from skillwire.facts.shapes.model import Shape
from skillwire.facts.shapes.to_schema import to_schema
from skillwire.facts.shapes.trees import documented
from skillwire.project.components import component_name, components, qualified_name
from skillwire.project.database import Project, query
from skillwire.project.dimensions.scores import scores
from skillwire.project.handoffs.accesses import stated_accesses
from skillwire.project.handoffs.graph import handoff_graph
from skillwire.project.keys import is_model_invocable
from skillwire.project.model import Component
from skillwire.project.resolve import component_references
from skillwire.project.shapes.demands import demands, reply_output
from skillwire.project.shapes.outputs import (
    FilePattern,
    best_output,
    data_mentions,
    entries,
    outputs,
    readers,
    stated_outputs,
    written_files,
)
from skillwire.project.shapes.sidecars import records, sidecars
from skillwire.project.tools import agent_tools
from skillwire.rules.contracts._edits import contract_edits, is_extensible, written_path
from skillwire.rules.contracts._gate_script import script_with_schema, script_with_schema_file
from skillwire.rules.findings import Fix
from skillwire.scripts.file_access.model import Mention
from skillwire.text import file_types, paths
from skillwire.text.edits import Change, CreateFile
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.wording import code

_MAX_CHOICES = 20
_MAX_FILES = 5
_NOT_A_LETTER = rx(r"[^A-Za-z0-9]+")
_EXITS = {0: "continue", 1: "repair the file and run the gate again", "other": "stop and tell the user"}


def _editable(project: Project, component: Component) -> Source | None:
    """The component's file, if a contract can be added to or created in it."""
    source = project.source(component.path)
    return source if source and is_extensible(source) else None


def draft_contract_fixes(project: Project, component: Component) -> tuple[Fix, ...]:
    """Declares the files that the prose reads and writes, with their other ends."""
    source = _editable(project, component)
    if not source or contract(source) or not _stated(project, component):
        return ()
    plan = partial(_draft, project, component, source)
    return (Fix("Draft the handoff contract from this file", "choice", plan),)


def _stated(project: Project, component: Component) -> list[Mention]:
    found = (access.mention for access in stated_accesses(project, component, False))
    return [
        each
        for each in found
        if each.role in ("read", "write") and not each.cues & {"example", "negated", "third-party"}
    ]


def _draft(project: Project, component: Component, source: Source) -> tuple[Change, ...]:
    artifacts = handoff_graph(project, component.plugin).artifacts
    drafted: dict[str, dict[str, dict[str, Any]]] = {"consumes": {}, "produces": {}}
    for mention in _stated(project, component):
        writes, file = mention.role == "write", FilePattern.mentioned(mention)
        ends = (access for each in artifacts for access in (each.readers if writes else each.writers))
        others = {each.component: None for each in ends if file.could_be(FilePattern.mentioned(each.mention))}
        names = [component_name(project, each) for each in others if each and each != component]
        entry: dict[str, Any] = {"path": written_path(project, mention)}
        if writes:
            entry |= {"for": names} if names else {"for": "user"} if "for-user" in mention.cues else {}
        else:
            entry |= {"from": names[0] if len(names) == 1 else names} if names else {} if others else {"from": "user"}
            entry |= {"fields": fields} if (fields := _fields_read(project, component, file)) else {}
        drafted["produces" if writes else "consumes"].setdefault(mention.pattern, entry)
    additions: dict[str, Any] = {key: list(found.values()) for key, found in drafted.items() if found}
    if following := _successors(project, component, source):
        additions["next"] = following
    return contract_edits(source, additions)


def _fields_read(project: Project, component: Component, file: FilePattern) -> list[str]:
    found: dict[str, None] = {}
    for demand in demands(project, component):
        if demand.label == f"`{file.name}`":
            used = {use.names[-1] for use in demand.uses}
            found |= {".".join(route): None for route, _ in demand.shape.walk() if route[-1] in used}
    return [path for path in found if not any(other.startswith(path + ".") for other in found)]


def _successors(project: Project, component: Component, source: Source) -> list[str]:
    """Those named on the line that earns the component its `next` point."""
    earned = scores(project, component)
    line = source.line_span(earned.next.span.start) if earned and earned.next else None
    named = (
        each.resolution.component
        for each in component_references(project, component)
        if line and line.covers(each.reference.span.start)
    )
    found = dict.fromkeys(each for each in named if each and each != component)
    return [("" if is_model_invocable(project, each) else "/") + qualified_name(project, each) for each in found]


@query
def _invocation(project: Project, component: Component) -> tuple[str, list[str]] | None:
    """The title and the value of the choice to hand on to it."""
    name = qualified_name(project, component)
    return (f"Hand on to {code(name)}", [name]) if is_model_invocable(project, component) else None


def next_fixes(project: Project, component: Component) -> tuple[Fix, ...]:
    """One choice for each sibling, readers of this one's files first, then that of ending the chain."""
    source = _editable(project, component)
    if source is None:
        return ()
    takers = (each for file in written_files(project, component) for each in readers(project, component.plugin, file))
    siblings = dict.fromkeys((*islice(takers, _MAX_CHOICES), *components(project, component.plugin)[:_MAX_CHOICES]))
    choices = [choice for each in siblings if each != component and (choice := _invocation(project, each))]
    choices.append(("Declare that the chain ends here", []))
    return tuple(Fix(title, "choice", partial(contract_edits, source, {"next": value})) for title, value in choices)


def _products(project: Project, component: Component) -> dict[FilePattern, str]:
    """The JSON and YAML files that a component writes, each with its path as written."""
    found = {
        FilePattern.mentioned(each): written_path(project, each) for each in data_mentions(project, component, "write")
    }
    declared = {FilePattern.of(each.path.text): each.path.text for each in entries(project, component, "produces")}
    stated = (each for each in found.items() if not any(each[0].could_be(other) for other in declared))
    written = set(written_files(project, component))
    return dict(islice((each for each in chain(declared.items(), stated) if each[0] in written), _MAX_FILES))


def _known_shape(project: Project, component: Component, file: FilePattern) -> Shape | None:
    """From the component's own account, else from a real file that an earlier run left."""
    output = best_output(stated_outputs(project, component, file)) or best_output(outputs(project, component, file))
    if output and output.documented:
        return output.documented.shape
    for source in filter(None, map(project.peek, sidecars(project, component.plugin, file)[:1])):
        for node in records(source)[0][:1]:
            shape = documented(source, node).shape
            return shape if shape.record.fields else None
    return None


def schema_fixes(project: Project, component: Component) -> tuple[Fix, ...]:
    """Infers a JSON Schema for each output that has an example, in the text, in a script or on disk."""
    source = _editable(project, component)
    if source is None:
        return ()
    declared = {each.path.text for each in entries(project, component, "produces") if each.node.get("schema")}
    shapes = {
        path: _known_shape(project, component, file)
        for file, path in _products(project, component).items()
        if not any(each.schema for each in stated_outputs(project, component, file))
    }
    reply = reply_output(project, component) if component.kind == "agent" else None
    if reply and reply.documented and reply.documented.origin == "example":
        shapes[REPLY] = reply.documented.shape
    return tuple(
        Fix(f"Infer a JSON Schema for {code(paths.name(path))}", "choice", partial(_schema, source, path, shape))
        for path, shape in shapes.items()
        if shape and shape.record.fields and path not in declared
    )


def _schema(source: Source, path: str, shape: Shape) -> tuple[Change, ...]:
    return contract_edits(source, {"produces": [{"path": path, "schema": to_schema(shape)}]})


def gate_fixes(project: Project, component: Component) -> tuple[Fix, ...]:
    """Scaffolds a script that validates an output. An agent that holds no shell could not run it."""
    source = _editable(project, component)
    declared = contract(source) if source else None
    if (
        not source
        or (declared and declared.gate)
        or (component.kind == "agent" and not agent_tools(project, component).shells)
    ):
        return ()
    return tuple(_gate_fixes(project, component, source))


def _gate_fixes(project: Project, component: Component, source: Source) -> Iterator[Fix]:
    plugin = component.plugin
    if component.kind == "skill":
        folder, variable = component.folder, "${CLAUDE_SKILL_DIR}"
    else:
        folder, variable = plugin.root, "${CLAUDE_PLUGIN_ROOT}" if plugin.kind == "plugin" else ".claude"
    for file, path in _products(project, component).items():
        shape = _known_shape(project, component, file) if file.name.endswith(file_types.JSON) else None
        name = f"scripts/check_{_NOT_A_LETTER.sub('_', file.name.rpartition('.')[0]).strip('_') or 'output'}.py"
        if shape and shape.record.fields and not project.kind(script := paths.join(folder, name)):
            gate = {"run": f'python3 "{variable}/{name}" {path}', "exit": _EXITS}
            plan = partial(_gate, project, component, file, shape, script, contract_edits(source, {"gate": gate}))
            yield Fix(f"Add a gate script that validates {code(paths.name(path))}", "choice", plan)


def _gate(
    project: Project, component: Component, file: FilePattern, shape: Shape, script: str, edits: tuple[Change, ...]
) -> tuple[Change, ...]:
    output = best_output(outputs(project, component, file))
    schema = output.schema if output else None
    if schema and schema.span.path.endswith(".json"):
        text = script_with_schema_file(paths.relative(schema.span.path, paths.parent(script)))
    else:
        text = script_with_schema(schema.plain() if schema else to_schema(shape))
    return (CreateFile(script, text, executable=True), *edits)
