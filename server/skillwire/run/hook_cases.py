"""The author's own cases for `test-hooks`, read from YAML."""

from typing import Any

from skillwire.facts.own_schemas import mismatches
from skillwire.project.database import Project
from skillwire.project.hook_matchers import is_tool_event
from skillwire.syntax.nodes import Node
from skillwire.syntax.yaml_tree import yaml_file
from skillwire.text import paths
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

CASE_FILE = "hooks/cases.yaml"


class CaseFileError(Exception):
    """The message is `line: cause`."""


class Case(NamedTuple):
    name: str
    event: str
    fields: dict[str, Any]
    """What replaces the sample event's fields."""
    files: dict[str, str | None]
    env: dict[str, str]
    expect: str = ""
    contains: str = ""


def read_cases(project: Project, source: Source) -> list[Case]:
    root, problem = yaml_file(source)
    if problem or root is None:
        raise _error(
            source, problem.span if problem else source.span(0, 0), problem.message if problem else "it is empty"
        )
    schema = project.data("hook-cases.schema")
    _refuse_mismatch(source, root, schema, "the file")
    cases = (root.get("cases") or root).items
    for key in ("files", "env"):
        values = schema["properties"]["cases"]["items"]["properties"][key]["additionalProperties"]
        for pair in (pair for case in cases if (table := case.get(key)) for pair in table.pairs):
            _refuse_mismatch(source, pair.value, values, f"`{pair.name}`")
    return [_case(project, source, node) for node in cases]


def _refuse_mismatch(source: Source, node: Node, schema: dict[str, Any], label: str) -> None:
    for mismatch in mismatches(node, schema, label):
        raise _error(source, mismatch.span, f"{mismatch.problem}; {mismatch.remedy}")


def _error(source: Source, span: Span, cause: str) -> CaseFileError:
    return CaseFileError(f"{source.line_number(span.start)}: {cause}")


def _case(project: Project, source: Source, node: Node) -> Case:
    data = node.plain()
    event, files = data["event"], data.get("files", {})
    named = {"tool": "tool_name", "tool_input": "tool_input"}
    fields = data.get("input", {}) | {field: data[key] for key, field in named.items() if key in data}
    if event not in project.data("events")["events"]:
        raise _error(source, node.span, f"`{event}` is not a hook event")
    if is_tool_event(project, event) != isinstance(fields.get("tool_name"), str):
        raise _error(source, node.span, f"a {event} case {'has no' if 'tool_name' in fields else 'needs a'} `tool`")
    for path in files:
        inside = paths.relative(paths.join("/project", path), "/project")
        if path.startswith("/") or ".." in path.split("/") or inside == "." or any(mark in path for mark in "\\:\0"):
            raise _error(source, node.span, f"`{path}` is not a path inside the scratch project")
    env = {name: str(value) for name, value in data.get("env", {}).items()}
    return Case(data["name"], event, fields, files, env, data["expect"], data.get("contains", ""))
