"""Checks a tree against one of the JSON Schemas that we ship.

They keep to the few keywords below, so that a keystroke in an eval or chain file need not load jsonschema and
check the schema itself first. `expects` words a value for messages where its type alone would not.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal

from skillwire.syntax.nodes import Mapping, Node, Scalar, Sequence
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest

_WORDS = {
    "object": "a mapping",
    "array": "a list",
    "string": "a string",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "null": "null",
}


class Mismatch(NamedTuple):
    kind: Literal["missing", "unknown", "ignored", "invalid"]
    """An `unknown` key is refused. An `ignored` one is allowed, and nothing reads it."""
    span: Span
    node: Node
    """The mapping that lacks a key, the key that does not belong, or the value."""
    problem: str
    remedy: str
    suggestion: str | None = None
    """What `node` was probably meant to be."""
    value: Node | None = None
    """What a key that does not belong holds."""


def mismatches(node: Node, schema: dict[str, Any], label: str, supplied: tuple[str, ...] = ()) -> Iterator[Mismatch]:
    """`label` names the node in messages. `supplied` are required keys of it that come from elsewhere."""
    options = schema.get("anyOf", [schema])
    chosen = next((option for option in options if _fits(node, option)), None)
    if chosen is None:
        allowed = [value for option in options for value in option.get("enum", ()) if isinstance(value, str)]
        suggestion = nearest(node.string, allowed) if node.string else None
        remedy = f"write `{suggestion}`" if suggestion else f"it must be {_expectation(schema)}"
        yield Mismatch("invalid", node.span, node, f"{label} is {_found(node)}", remedy, suggestion)
        return
    for item in node.items if "items" in chosen else ():
        yield from mismatches(item, chosen["items"], f"an entry of {label}")
    if "properties" in chosen:
        yield from _keys(node, chosen, label, supplied)


def _keys(node: Node, schema: dict[str, Any], label: str, supplied: tuple[str, ...]) -> Iterator[Mismatch]:
    properties, meant = schema["properties"], set(supplied)
    for pair in node.pairs:
        if pair.name in properties:
            yield from mismatches(pair.value, properties[pair.name], f"`{pair.name}`")
            continue
        suggestion = nearest(pair.name, (key for key in properties if not node.pair(key)))
        meant.add(suggestion or "")
        remedy = f"write `{suggestion}`" if suggestion else f"the keys are {_listed(list(properties), 'and')}"
        refused = schema.get("additionalProperties") is False or suggestion in schema.get("required", ())
        problem = f"`{pair.name:.60}` is not a key of {label}"
        key = pair.key
        yield Mismatch("unknown" if refused else "ignored", key.span, key, problem, remedy, suggestion, pair.value)
    if missing := [key for key in schema.get("required", ()) if not node.pair(key) and key not in meant]:
        span = node.pairs[0].key.span if node.pairs else node.span
        remedy = f"add {_expectation(properties[missing[0]])}" if len(missing) == 1 else "add them"
        yield Mismatch("missing", span, node, f"{label} has no {_listed(missing, 'or')}", remedy)


def _types(node: Node) -> tuple[str, ...]:
    if not isinstance(node, Scalar):
        return ("object",) if isinstance(node, Mapping) else ("array",)
    value = node.value
    if isinstance(value, bool | str) or value is None:
        return ("null" if value is None else "boolean" if isinstance(value, bool) else "string",)
    return ("integer", "number") if isinstance(value, int) or value.is_integer() else ("number",)


def _fits(node: Node, schema: dict[str, Any]) -> bool:
    types = _types(node)
    if schema.get("type", types[0]) not in types:
        return False
    value: Any = node.value if isinstance(node, Scalar) else None
    if "enum" in schema:
        return value in schema["enum"] and not isinstance(value, bool)
    if "number" in types:
        in_range = schema.get("minimum", value) <= value <= schema.get("maximum", value)
        return bool(in_range and ("exclusiveMinimum" not in schema or value > schema["exclusiveMinimum"]))
    if isinstance(value, str):
        return "pattern" not in schema or re.search(schema["pattern"], value) is not None
    return not isinstance(node, Sequence) or len(node.items) >= schema.get("minItems", 0)


def _found(node: Node) -> str:
    if not isinstance(node, Scalar):
        return "a mapping" if isinstance(node, Mapping) else "a list" if node.items else "an empty list"
    if node.value is None or node.value == "":
        return "empty"
    if isinstance(node.value, str):
        return f"`{' '.join(node.value[:60].split())}`"
    return f"`{str(node.value).lower()}`" if isinstance(node.value, bool) else f"the number {node.value}"


def _expectation(schema: dict[str, Any]) -> str:
    if "expects" in schema:
        return str(schema["expects"])
    if "anyOf" in schema:
        return ", or ".join(map(_expectation, schema["anyOf"]))
    if "enum" in schema:
        return _listed(schema["enum"], "or")
    bounds = f" from {schema['minimum']} to {schema['maximum']}" if "maximum" in schema else ""
    return _WORDS[schema["type"]] + bounds


def _listed(names: list[Any], joint: str) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} {joint} {last}" if others else last
