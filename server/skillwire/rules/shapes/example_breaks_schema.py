"""An example does not fit the JSON Schema that is given for the same data.

The model copies the example, and the schema's validator refuses the result. An example is held against the schema of
the file that it illustrates, against a schema in a fence nearby or in a file that the text names if they share their
fields, and, under `examples`, against the schema that holds it. Placeholders such as `"..."`, `"<id>"` and `"string"`
pass for any value. Unless a contract gives the schema, other text that may stand for a value draws only a note: one
that breaks a pattern or a format, words in place of a number, and an empty value.

Flagged:
    === skills/survey/SKILL.md
    ```json
    {"type": "object", "properties": {"id": {"type": "string"}, "risk": {"enum": ["low", "high"]}}}
    ```
    For example:
    ```json
    {"id": "n1", "risk": "High"}
    ```

Accepted:
    === skills/survey/SKILL.md
    ```json
    {"type": "object", "properties": {"id": {"type": "string"}, "risk": {"enum": ["low", "high"]}}}
    ```
    For example:
    ```json
    {"id": "<station>", "risk": "high"}
    ```
"""

from collections.abc import Iterator

from skillwire.facts.file_names import file_names
from skillwire.facts.shapes.prose import fence_document, schema_fences
from skillwire.facts.shapes.screens import may_deviate, subschemas
from skillwire.facts.shapes.trees import TYPE_WORDS, is_schema, schema_shape
from skillwire.project.database import Project
from skillwire.project.shapes.outputs import FilePattern, entries, stated_outputs
from skillwire.project.shapes.schemas import entry_schema, schema_in_file
from skillwire.project.validation import Violation, violations
from skillwire.rules.findings import Finding, Related
from skillwire.rules.registry import rule
from skillwire.rules.shapes._wording import explain, token
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.nodes import Node, Scalar
from skillwire.syntax.outline import Fence, outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spelling import nearest

_REACH = 3000
_MAX_SCHEMAS = 20
_COUNTER_EXAMPLE = rx(r"(?i)invalid|wrong|\bbad\b|reject|refuse|incorrect|fails?\b|\bnot\b|never|avoid|before|❌")
_PLACEHOLDER = rx(r"\.\.\.|…|^[<\[{$]|YYYY|^ISO\b")
_WORD = rx(r"[\w-]+")
_LITERAL = rx(r"-?[\d.]+|true|false")


@rule("example-breaks-schema", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    for schema, example, is_declared in _pairs(project, file):
        if is_declared or may_deviate(example, schema_shape(schema)):
            for violation in violations(project, schema, [example]):
                if not _is_shorthand(file.source, violation):
                    span, clause, fixes = explain(violation)
                    message = f"{clause}, so output modelled on this example breaks its schema"
                    is_sure = is_declared or not _may_be_sketched(violation)
                    related = Related(token(schema), "the schema")
                    yield Finding(span, message, fixes, (related,), None if is_sure else "info")


def _pairs(project: Project, file: ComponentFile) -> Iterator[tuple[Node, Node, bool]]:
    """Each schema with an example of it, and whether a contract gives the schema."""
    component, source = file
    schemas: list[tuple[Fence | None, Node, bool]] = [(*each, False) for each in schema_fences(source)]
    illustrated: dict[Fence | None, Node] = {}
    for entry in entries(project, component, "produces"):
        if schema := entry_schema(project, component, entry):
            schemas.insert(0, (None, schema, True))
            for output in stated_outputs(project, component, FilePattern.of(entry.path.text)):
                if output.documented and output.documented.span.path == source.path:
                    illustrated[outline(source).fence_at(output.documented.span.start)] = schema
    if named := [name.written for name in file_names(source) if name.pattern.endswith("schema.json")]:
        found = (schema_in_file(project, component, name) for name in dict.fromkeys(named))
        schemas += [(None, schema, False) for schema in found if schema]
    del schemas[_MAX_SCHEMAS:]
    for _, schema, is_declared in schemas:
        for part in subschemas(schema):
            examples = part.get("examples")
            yield from ((part, each, is_declared) for each in (examples.items if examples else ()))
    for fence in outline(source).fences if schemas else ():
        document = fence_document(source, fence)
        example = document.root if document else None
        if not example or is_schema(example) or _COUNTER_EXAMPLE.search(_lead(source, fence)):
            continue
        if fence in illustrated:
            yield illustrated[fence], example, True
            continue
        near = [each for each in schemas if each[0] is None or abs(each[0].start - fence.start) < _REACH]
        fitting = {schema: is_declared for _, schema, is_declared in reversed(near) if _shares_fields(example, schema)}
        yield from ((schema, example, is_declared) for schema, is_declared in fitting.items() if len(fitting) == 1)


def _lead(source: Source, fence: Fence) -> str:
    """The line that introduces a fence."""
    return source.text[max(fence.start - 200, 0) : fence.start].rstrip().rpartition("\n")[2]


def _shares_fields(example: Node, schema: Node) -> bool:
    shape = schema_shape(schema)
    record = example.items[0] if example.items and shape.type == "array" else example
    keys, fields = {pair.name for pair in record.pairs}, {field.name for field in shape.record.fields}
    return len(keys & fields) * 3 >= max(len(keys), len(fields)) * 2 > 0


def _may_be_sketched(violation: Violation) -> bool:
    """Whether the value may only stand for one. An enum's word, a number and a key are meant as written."""
    node, keyword, expected = violation
    if node.string is None:
        return (isinstance(node, Scalar) and node.plain() in (None, 0)) or not (
            node.pairs or node.items or node.plain()
        )
    if keyword == "enum":
        return not (_WORD.fullmatch(node.string) or nearest(node.string, map(str, expected)))
    return keyword != "type" or not _LITERAL.fullmatch(node.string)


def _names_its_key(source: Source, violation: Violation) -> bool:
    """As in `"role": "agent-role"`."""
    node, keyword, expected = violation
    first, joint, last = (node.string or "").replace("_", "-").rpartition("-")
    if keyword != "enum" or first in expected:
        return False
    before = source.text[max(node.span.start - 80, 0) : node.span.start]
    return bool(joint and last) and before.rstrip('": ').endswith(last)


def _is_shorthand(source: Source, violation: Violation) -> bool:
    node, keyword, expected = violation
    if not isinstance(node, Scalar):
        text = source.text[node.span.start : node.span.end] if node.span.path == source.path else ""
        return keyword != "type" and (keyword == "minItems" or any(mark in text for mark in ("...", "…")))
    text = node.string or ""
    if "|" in text:
        return keyword != "enum" or all(word.strip(" <>") in expected for word in text.split("|"))
    is_stray = node.span.start == node.span.end or source.text[max(node.span.start - 2, 0) : node.span.start] == "| "
    return (
        is_stray or text in (*TYPE_WORDS, "|") or bool(_PLACEHOLDER.search(text)) or _names_its_key(source, violation)
    )
