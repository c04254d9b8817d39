"""A JSON Schema that says what a shape does."""

from typing import Any

from skillwire.facts.shapes.model import Shape


def to_schema(shape: Shape) -> dict[str, Any]:
    """Fields that are not listed stay allowed, and a value that an example merely shows is not insisted on."""
    if shape.values:
        return {"enum": [value.text for value in shape.values]}
    if shape.type == "array":
        items = to_schema(shape.items) if shape.items else {}
        return {"type": "array", "items": items} if items else {"type": "array"}
    if not shape.fields:
        return {"type": shape.type} if shape.type not in (None, "null", "object") else {}
    schema: dict[str, Any] = {"type": "object"}
    if required := [field.name for field in shape.fields if field.required]:
        schema["required"] = required
    schema["properties"] = {field.name: to_schema(field.shape) for field in shape.fields}
    return schema if shape.closed else {**schema, "additionalProperties": True}
