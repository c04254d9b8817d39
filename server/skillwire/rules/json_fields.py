"""Checking JSON against the field tables in `schemas/`, which `docs/runtime.md` describes."""

import json
import re
from collections.abc import Iterator
from typing import Any

from skillwire.rules.findings import Fix
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import quoted, replace_scalar
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest
from skillwire.text.wording import TYPE_PHRASES, listed

_SKILL_FILE = rx(r"(?i)/skill\.md$")
_TYPES = {str: "string", bool: "boolean", int: "number", float: "number", list: "list", dict: "object"}


class FieldFault(NamedTuple):
    span: Span
    what: str
    remedy: str
    fixes: tuple[Fix, ...] = ()
    tolerated: bool = False
    """Today's Claude Code loads a plugin.json in spite of it."""
    may_be_new: bool = False
    """It is a key that a Claude Code newer than the tables may know."""


def field_faults(value: JsonValue, data: Any, table: dict[str, Any], tolerated: bool = False) -> Iterator[FieldFault]:
    """`data` is the value's own, passed along to spare looking it up."""
    tolerated = table.get("tolerated", tolerated)
    if fault := _own_fault(value, data, table):
        yield fault._replace(tolerated=tolerated)
    elif isinstance(data, dict):
        fields = table.get("fields", {})
        if missing := [name for name in table.get("required", ()) if name not in data]:
            yield _missing(value, missing, [key for key in data if key not in fields])._replace(tolerated=tolerated)
        if "closed" in table:
            yield from _unknown_keys(value, data, fields, missing)
        if "keys" in table:
            yield from _misshapen_keys(value, data, table["keys"])
        if "one_of" in table and (fault := _not_one(value, data, table["one_of"])):
            yield fault._replace(tolerated=tolerated)
        for name, below in data.items():
            if field := fields.get(name) or table.get("values"):
                yield from field_faults(value.child(name), below, field, tolerated)
    elif isinstance(data, list) and "items" in table:
        for index, below in enumerate(data):
            yield from field_faults(value.child(index), below, table["items"], tolerated)


def has_type(data: Any, table: dict[str, Any]) -> bool:
    return _TYPES.get(type(data), "null") in table["type"] or table["type"] == "any"


def label(value: JsonValue) -> str:
    if not value.keys:
        return "the file"
    return f"this item of `{value.name}`" if isinstance(value.keys[-1], int) else f"`{value.name}`"


def rename_key(value: JsonValue, name: str) -> tuple[Fix, ...]:
    pair = value.pair
    return (Fix.unsafe(f"Change to `{name}`", replace_scalar(pair.key, name)),) if pair else ()


def _own_fault(value: JsonValue, data: Any, table: dict[str, Any]) -> FieldFault | None:
    actual = _TYPES.get(type(data), "null")
    if not has_type(data, table):
        wanted = table["type"].split("|")
        text = _converted(data, wanted, table)
        if value.name == "agents" and text and not text.endswith('.md"'):
            text = None  # it takes no folder
        remedy = (
            f"write `{text}`"
            if text and len(text) < 60
            else "write " + table.get("expected", " or ".join(map(TYPE_PHRASES.__getitem__, wanted)))
        )
        fixes = (Fix.unsafe(f"Make it {TYPE_PHRASES[wanted[0]]}", Edit(value.node.span, text)),) if text else ()
        return FieldFault(value.span, f"{label(value)} is {TYPE_PHRASES.get(actual, actual)}", remedy, fixes)
    if actual == "number" and "pattern" in table and not re.fullmatch(table["pattern"], str(data)):
        return FieldFault(value.span, f"{label(value)} is `{data}`", f"write {table['expected']}")
    if actual != "string":
        return None
    if "enum" in table and data not in table["enum"]:
        return unknown_choice(value, table["enum"])
    if "pattern" in table and not re.fullmatch(table["pattern"], data):
        return FieldFault(value.span, f"{label(value)} is `{quoted(data[:60])}`", f"write {table['expected']}")
    return None


def unknown_choice(value: JsonValue, choices: list[str], meant: str | None = None) -> FieldFault:
    written = (value.data if isinstance(value.data, str) else json.dumps(value.data))[:60]
    meant = meant or nearest(written, choices)
    remedy = f"write `{meant}`" if meant else "write one of " + ", ".join(f"`{choice}`" for choice in choices)
    fixes = (Fix.unsafe(f"Change to `{meant}`", replace_scalar(value.node, meant)),) if meant else ()
    return FieldFault(value.span, f"`{written}` is not a value of {label(value)}", remedy, fixes)


def _missing(value: JsonValue, names: list[str], others: list[str]) -> FieldFault:
    for key in others:
        if (name := nearest(key, names)) and (pair := value.child(key).pair):
            what = f"`{key}` is not `{name}`, which is required"
            return FieldFault(pair.key.span, what, f"write `{name}`", rename_key(value.child(key), name))
    return FieldFault(value.span, f"{label(value)} has no {listed(names)}", "add it" if len(names) == 1 else "add them")


def _unknown_keys(
    value: JsonValue, data: dict[str, Any], fields: dict[str, Any], missing: list[str]
) -> Iterator[FieldFault]:
    """Without a slip for one of the `missing`, which is reported as that."""
    for key in data:
        if key not in fields and not nearest(key, missing) and (pair := value.child(key).pair):
            meant = nearest(key, [name for name in fields if name not in data])
            remedy, fixes = (f"write `{meant}`", rename_key(value.child(key), meant)) if meant else ("remove it", ())
            what = f"`{key[:60]}` is not a key that {label(value)} may have"
            yield FieldFault(pair.key.span, what, remedy, fixes, may_be_new=True)


def _misshapen_keys(value: JsonValue, data: dict[str, Any], shape: dict[str, str]) -> Iterator[FieldFault]:
    for key in data:
        if not re.fullmatch(shape["pattern"], key) and (pair := value.child(key).pair):
            yield FieldFault(
                pair.key.span, f"`{key[:60]}` is not a valid key of {label(value)}", f"write {shape['expected']}"
            )


def _not_one(value: JsonValue, data: dict[str, Any], names: list[str]) -> FieldFault | None:
    given = [name for name in names if data.get(name, "") != ""]
    if not given:
        choices = " or ".join(f"`{name}`" for name in names)
        return FieldFault(value.span, f"{label(value)} has no {choices}", "give it one")
    return FieldFault(value.span, f"{label(value)} has {listed(given)}", "keep one") if len(given) > 1 else None


def _converted(data: Any, wanted: list[str], table: dict[str, Any]) -> str | None:
    """The JSON that says the same in the wanted type, where that is plain."""
    converted: Any = None
    if isinstance(data, str):
        if wanted == ["list"]:
            converted = [word for word in re.split(r",\s*" if "," in data else r"\s+", data) if word]
        elif wanted == ["object"] and table.get("required") == ["name"] and data != "*":
            converted = {"name": data}
        elif wanted == ["object"] and "source" in table.get("one_of", ()) and data.startswith("./"):
            converted = {"source": data}
        elif (wanted == ["boolean"] and data in ("true", "false")) or (
            wanted == ["number"] and re.fullmatch("[1-9][0-9]*", data)
        ):
            return data
    elif wanted[0] == "string":
        if isinstance(data, dict):
            converted = next((data[key] for key in ("url", "path") if isinstance(data.get(key), str)), None)
            if converted and converted == data.get("path") and not converted.startswith((".", "/", "$", "~")):
                converted = f"./{converted}"
            converted = converted and _SKILL_FILE.sub("", converted)  # a skill is named by its folder
        elif isinstance(data, int | float) and wanted == ["string"] and "expected" not in table:
            converted = json.dumps(data)
    return None if converted is None else json.dumps(converted, ensure_ascii=False)
