"""Cheap looks that find cause for a real validation, so that sound files never pay for importing the validator."""

from collections.abc import Callable, Iterator
from typing import Any

from skillwire.facts.shapes.model import Shape
from skillwire.facts.shapes.trees import TYPES
from skillwire.syntax.nodes import Mapping, Node, Sequence

_SCHEMA = frozenset({
    "additionalProperties", "additionalItems", "unevaluatedProperties", "unevaluatedItems", "propertyNames",
    "contains", "not", "if", "then", "else", "items",
})  # fmt: skip
_SCHEMA_LIST = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})
_SCHEMA_MAP = frozenset({"properties", "patternProperties", "$defs", "definitions", "dependentSchemas"})


def _is_names(value: Any) -> bool:
    return type(value) is list and all(type(each) is str for each in value) and len(set(value)) == len(value)


def _is_type(value: Any) -> bool:
    return value in TYPES or (_is_names(value) and bool(value) and all(each in TYPES for each in value))


def _each(names: str, test: Callable[[Any], bool]) -> dict[str, Callable[[Any], bool]]:
    return dict.fromkeys(names.split(), test)


_SOUND = {
    "type": _is_type,
    "required": _is_names,
    "multipleOf": lambda value: type(value) in (int, float) and value > 0,
    **_each("enum examples", lambda value: type(value) is list),
    **_each("minimum maximum exclusiveMinimum exclusiveMaximum", lambda value: type(value) in (int, float)),
    **_each("uniqueItems readOnly writeOnly deprecated", lambda value: type(value) is bool),
    **_each("$ref $id $schema $comment title description format pattern", lambda value: type(value) is str),
    **_each(
        "minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains",
        lambda value: type(value) is int and value >= 0,
    ),
}


def subschemas(root: Node) -> Iterator[Node]:
    """A schema and everything in it that stands where a schema should."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        for pair in node.pairs:
            if pair.name in _SCHEMA or pair.name in _SCHEMA_LIST:
                pending += pair.value.one_or_many()
            elif pair.name in _SCHEMA_MAP:
                pending += [each.value for each in pair.value.pairs]


def may_be_malformed(schema: Node) -> bool:
    for node in subschemas(schema):
        if not isinstance(node, Mapping) and type(node.plain()) is not bool:
            return True
        for name, value in ((pair.name, pair.value) for pair in node.pairs):
            if name in _SOUND and not _SOUND[name](value.plain()):
                return True
            if (name in _SCHEMA_MAP and not isinstance(value, Mapping)) or (name in _SCHEMA_LIST and not value.items):
                return True
            if name in _SCHEMA and name != "items" and isinstance(value, Sequence):
                return True
    return False


def may_deviate(node: Node, shape: Shape) -> bool:
    """Whether data differs from a shape in a type, a value, or a field too many or too few."""
    if isinstance(node, Sequence):
        inner = shape.items
        return shape.type not in (None, "array") or bool(inner and any(may_deviate(each, inner) for each in node.items))
    if isinstance(node, Mapping):
        if shape.type not in (None, "object") or any(
            each.required and not node.pair(each.name) for each in shape.fields
        ):
            return True
        named = ((pair.value, shape.field(pair.name)) for pair in node.pairs)
        return any(may_deviate(value, field.shape) if field else shape.closed for value, field in named)
    value = node.plain()
    if shape.values and all(value != each.text for each in shape.values):
        return True
    fitting = {str: ("string",), bool: ("boolean",), int: ("integer", "number"), float: ("number",)}.get(
        type(value), ()
    )
    return shape.type is not None and shape.type not in fitting
