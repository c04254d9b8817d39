"""What Claude Code asks of a `userConfig` option that lists its choices in `options`."""

from collections.abc import Iterator
from typing import Any

from skillwire.rules.json_fields import FieldFault, label, unknown_choice
from skillwire.syntax.json_values import JsonValue


def choice_faults(declaration: JsonValue) -> Iterator[FieldFault]:
    """A value of the wrong type is left to the field table."""
    table = declaration.data.get("userConfig") if isinstance(declaration.data, dict) else None
    for name, data in table.items() if isinstance(table, dict) else ():
        choices = data.get("options") if isinstance(data, dict) else None
        if isinstance(choices, list) and all(isinstance(choice, str) for choice in choices):
            yield from filter(None, [_fault(declaration.child("userConfig").child(name), data, choices)])


def _fault(option: JsonValue, data: dict[str, Any], choices: list[str]) -> FieldFault | None:
    span = option.child("options").span
    if not choices:
        return FieldFault(span, "`options` is empty", "list the choices, or remove it")
    if data.get("type", "string") != "string":
        return FieldFault(span, f"{label(option)} has `options` and its `type` is not `string`", "remove `options`")
    if flag := next((flag for flag in ("multiple", "sensitive") if data.get(flag) is True), None):
        return FieldFault(span, f"{label(option)} has both `options` and `{flag}`", "keep one")
    if "default" in data:
        is_stray = isinstance(data["default"], str) and data["default"] not in choices
        return unknown_choice(option.child("default"), choices) if is_stray else None
    if data.get("required", False) is False:
        remedy = 'add a `default` from among them, or `"required": true`'
        return FieldFault(span, f"{label(option)} has `options` but no `default`, and is not required", remedy)
    return None
