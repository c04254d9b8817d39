"""A file that one of the plugin's components writes does not fit its shape.

The next step will refuse it or misread it. The file is looked for at its stated path under the plugin, the marketplace
or project around it, and each open folder. JSON, JSON Lines and YAML are read.

A JSON Schema is applied in full, and a breach of a contract's schema is an error. Of any other shape only what is
certain is applied: a complete list of values, and the fields that a validator script requires. A list in prose
may be out of date, so a value that resembles none in it is a note.

Flagged:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "n1", "risk": "low | high"}]}
    ```
    === .tides/stations.json
    {"stations": [{"id": "n1", "risk": "High"}]}

Accepted:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "n1", "risk": "low | high"}]}
    ```
    === .tides/stations.json
    {"stations": [{"id": "n1", "risk": "high"}]}
"""

from collections.abc import Iterator
from itertools import islice

from skillwire.facts.shapes.model import Shape
from skillwire.facts.shapes.uses import constrained
from skillwire.project.database import Project, query
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.model import Component, Plugin
from skillwire.project.shapes.demands import script_uses
from skillwire.project.shapes.outputs import (
    FilePattern,
    Output,
    outputs,
    plugin_files,
    stated_outputs,
    writers,
)
from skillwire.project.shapes.restrictions import tested_words
from skillwire.project.shapes.scripts import python_sources
from skillwire.project.shapes.sidecars import records, sidecars
from skillwire.project.validation import Violation, violations
from skillwire.rules.findings import Finding, Related, Severity
from skillwire.rules.registry import rule
from skillwire.rules.shapes._wording import explain, token
from skillwire.syntax.json_tree import json_data
from skillwire.syntax.nodes import Node
from skillwire.text import file_types, paths
from skillwire.text.limits import LimitError
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest

_MAX_FINDINGS = 100


class _Sidecar(NamedTuple):
    path: str
    plugin: Plugin
    file: FilePattern


@query
def _each_sidecar(project: Project, plugin: Plugin) -> tuple[_Sidecar, ...]:
    files = (file for file in plugin_files(project, plugin, "produces") if file.name.endswith(file_types.DATA))
    found = {path: _Sidecar(path, plugin, file) for file in files for path in sidecars(project, plugin, file)}
    return tuple(found.values())


@rule("invalid-sidecar", "error", on=_each_sidecar)
def check(project: Project, sidecar: _Sidecar) -> Iterator[Finding]:
    producers = writers(project, sidecar.plugin, sidecar.file)
    accounts = [each for producer in producers for each in _accounts(project, producer, sidecar.file)]
    accounts = [each for each in accounts if each.declared] or [each for each in accounts if each.schema] or accounts
    checks = [use for producer in producers for use in script_uses(project, producer, sidecar.file)]
    is_declared = any(each.declared for each in accounts)
    source = project.source(sidecar.path) if is_declared else project.peek(sidecar.path)
    if source is None or not (accounts or checks):
        return
    if (
        not checks
        and not any(map(_binds, accounts))
        and (not source.path.endswith(".json") or json_data(source) is not None)
    ):
        return  # nothing to hold it to, so its positions are not worked out
    severity: Severity | None = None if is_declared else "warning"
    try:
        nodes, problem = records(source)
    except LimitError:
        if is_declared:
            raise
        return  # the plugin never asked for this file to be read
    is_ours = not sidecar.file.folder.startswith("*") and problem is not None and problem.kind not in ("comment", "bom")
    if problem and (is_declared or is_ours):
        message = f"`{paths.name(source.path)}` does not parse, so its reader gets nothing: {problem.message}"
        yield Finding(problem.span, message, severity=severity)
    verdicts = [_against(project, nodes, each) for each in accounts if is_declared or _is_same_data(nodes, each)]
    found = min(verdicts, key=len, default=[])
    has_schema = any(each.schema for each in accounts)
    if not has_schema:
        gate = constrained(Shape(), checks)
        found += islice((each for node in nodes for each in _certain(node, gate, True)), _MAX_FINDINGS)
    places = {}
    for violation, origin in found:
        span, clause, fixes = explain(violation)
        message = f"{clause}, so the next step will refuse or misread this file"
        key = span, violation.expected if violation.keyword == "required" and not fixes else None
        is_guess = not (is_declared or has_schema) and origin.path.endswith(".md") and _is_a_further_value(violation)
        related = (Related(origin, "required here"),)
        places[key] = Finding(span, message, fixes, related, "info" if is_guess else severity)
    yield from places.values()


def _is_a_further_value(violation: Violation) -> bool:
    """Whether it resembles none of the listed values, so that the list may be the one at fault."""
    node, keyword, expected = violation
    return keyword == "enum" and nearest(node.string or "", expected) is None


def _accounts(project: Project, producer: Component, file: FilePattern) -> list[Output]:
    """A script's literal binds nothing unless the script also validates, so no other script is parsed."""
    scripts = (each.script for each in invocations(project, producer, False))
    sources = (source for script in scripts for source in python_sources(project, script, producer.plugin.base))
    read = outputs if any(map(tested_words, sources)) else stated_outputs
    return [each for each in read(project, producer, file) if each.documented]


def _binds(output: Output) -> bool:
    shape, _, origin = output.documented or (Shape(), None, None)
    return bool(output.schema) or any(
        each.shape.values or (each.required and origin == "script") for _, each in shape.walk()
    )


def _is_same_data(nodes: list[Node], output: Output) -> bool:
    """A file of the same name may be something else altogether."""
    keys = {pair.name for node in nodes[:1] for record in node.one_or_many()[:1] for pair in record.pairs}
    return any(field.name in keys for field in (output.documented.shape.record.fields if output.documented else ()))


def _against(project: Project, nodes: list[Node], output: Output) -> list[tuple[Violation, Span]]:
    if output.schema:
        return [(each, token(output.schema)) for each in violations(project, output.schema, nodes)]
    shape, _, origin = output.documented or (Shape(), None, None)
    return list(islice((each for node in nodes for each in _certain(node, shape, origin == "script")), _MAX_FINDINGS))


def _certain(node: Node, shape: Shape, is_enforced: bool) -> Iterator[tuple[Violation, Span]]:
    allowed = [value.text for value in shape.values]
    if allowed and node.string is not None and node.string not in allowed:
        yield Violation(node, "enum", allowed), shape.values[0].span
    for item in node.items:
        yield from _certain(item, shape.items or shape, is_enforced)
    for field in shape.fields if node.pairs else ():
        if value := node.get(field.name):
            yield from _certain(value, field.shape, is_enforced)
        elif field.required and is_enforced:
            yield Violation(node, "required", field.name), field.span
