"""A JSON Schema breaks its meta-schema, has a pattern that does not compile, or has a `$ref` that leads nowhere.

A validator refuses the schema, so nothing is checked against it. This covers schemas in contracts, fences, workflow
scripts and the plugin's `*schema*.json` files. A schema that names no dialect may follow draft 7 or 2020-12. It is
an error where a contract relies on the schema. A fence that leaves out its definitions may be an excerpt, so a `$ref`
to them draws a note. So does a fence that describes every property in words.

Flagged:
    === skills/plan/plan.schema.json
    {"type": "object", "properties": {"region": {"type": "str"}}, "required": "region"}

Accepted:
    === skills/plan/plan.schema.json
    {"type": "object", "properties": {"region": {"type": "string"}}, "required": ["region"]}
"""

from collections.abc import Iterator

from skillwire.facts.contracts import Entry, contract
from skillwire.facts.shapes.prose import schema_fences
from skillwire.facts.shapes.screens import may_be_malformed, subschemas
from skillwire.facts.shapes.trees import TYPE_WORDS, is_schema, pointer_target
from skillwire.facts.shapes.workflow import dispatches
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.files import files_under
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve_workflows import workflow_scripts
from skillwire.project.shapes.schemas import data_document, named_file
from skillwire.project.validation import schema_violations
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.rules.shapes._wording import explain, token
from skillwire.syntax.js_patterns import pattern_error
from skillwire.syntax.nodes import Node
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text import paths
from skillwire.text.source import Source
from skillwire.text.wording import code

_CONSEQUENCE = "so a validator will refuse this schema"
_NOT_IN_USE = ("/test", "/fixtures/", "/__tests__/", "/evals/")


def _entries(project: Project, component: Component) -> tuple[Entry, ...]:
    source = project.source(component.path)
    declared = contract(source) if source else None
    return declared.consumes + declared.produces if declared else ()


@query
def _declared_files(project: Project, component: Component) -> tuple[str, ...]:
    named = (each.schema_file for each in _entries(project, component))
    return tuple(source.path for name in named if name and (source := named_file(project, component, name.text)))


@query
def _each_holder(project: Project, plugin: Plugin) -> tuple[Component | tuple[str, bool], ...]:
    """Components, and other files with whether a contract relies on them."""
    found = components(project, plugin)
    files = dict.fromkeys(workflow_scripts(project, plugin), False)
    for path in files_under(project, plugin.root) if plugin.kind != "marketplace" else ():
        if path.endswith(".json") and "schema" in (inner := path[len(plugin.root) :]):
            files |= {} if any(part in inner for part in _NOT_IN_USE) else {path: False}
    files |= {path: True for component in found for path in _declared_files(project, component)}
    return (*found, *files.items())


@rule("invalid-schema", "error", on=_each_holder)
def check(project: Project, holder: Component | tuple[str, bool]) -> Iterator[Finding]:
    source = project.peek(holder[0])
    if source is None:
        return
    loose: list[Finding] = []
    if isinstance(holder, Component):
        yield from (each for entry in _entries(project, holder) if entry.schema for each in _faults(entry.schema))
        for _, schema in schema_fences(source):
            found = _faults(schema, may_be_excerpt=True)
            loose += (each._replace(severity="info") for each in found) if _is_a_sketch(schema) else found
    elif holder[1]:
        yield from _in_file(source, True)
    elif source.path.endswith(".json"):
        loose += _in_file(source, source.path.endswith(".schema.json") and "json-schema.org" in source.text[:300])
    else:
        loose += (each for dispatch in dispatches(source) for each in _faults(dispatch.schema) if dispatch.exact)
    yield from (each._replace(severity=each.severity or "warning") for each in loose)


def _is_a_sketch(schema: Node) -> bool:
    """Whether each property is described in words, so that it was written for a model and not for a validator."""
    tables = filter(None, (part.get("properties") for part in subschemas(schema)))
    values = [pair.value for table in tables for pair in table.pairs]
    return not schema.get("$schema") and len(values) > 1 and all(each.string for each in values)


def _in_file(source: Source, is_certain: bool) -> Iterator[Finding]:
    if not is_certain and '"properties"' not in source.text:
        return
    root, problem = data_document(source)
    if problem and problem.kind != "bom":
        if is_certain:
            yield Finding(
                problem.span, f"`{paths.name(source.path)}` does not parse, {_CONSEQUENCE}: {problem.message}"
            )
    elif root and (is_certain or is_schema(root) or (".schema." in source.path and root.get("properties"))):
        yield from _faults(root)


def _faults(schema: Node, *, may_be_excerpt: bool = False) -> Iterator[Finding]:
    for violation in schema_violations(schema) if may_be_malformed(schema) else ():
        span, clause, fixes = explain(violation)
        if violation.keyword == "enum" and (meant := TYPE_WORDS.get((violation.node.string or "").lower())):
            fixes = (Fix.unsafe(f"Change to `{meant}`", replace_scalar(violation.node, meant)),)
        yield Finding(span, f"{clause}, {_CONSEQUENCE}", fixes)
    parts = list(subschemas(schema))
    has_own_addresses = any(part.get("$id") for part in parts[1:])
    for part in parts:
        keyed = part.get("patternProperties")
        for node in filter(None, (part.get("pattern"), *(pair.key for pair in (keyed.pairs if keyed else ())))):
            if node.string and (why := pattern_error(node.string)) and not _is_python_pattern(node.string):
                yield Finding(token(node), f"{code(node.string)} does not compile ({why}), {_CONSEQUENCE}")
        reference, target = part.get("$ref"), part.text("$ref") or ""
        is_local = target.startswith("#/") and "%" not in target and not target.startswith("#/components/")
        if reference and is_local and not has_own_addresses and not pointer_target(schema, target):
            message = f"nothing in this schema lies at {code(target)}, {_CONSEQUENCE}"
            is_excerpt = may_be_excerpt and not schema.get(target.split("/")[1])
            yield Finding(token(reference), message, severity="info" if is_excerpt else None)


def _is_python_pattern(pattern: str) -> bool:
    """Whether it uses syntax that JavaScript lacks, and that a Python validator accepts."""
    return pattern.startswith(("(?i)", "(?s)", "(?m)", "(?x)")) or "(?P" in pattern
