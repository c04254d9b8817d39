"""The text of a gate script: a validator that needs only Python's standard library."""

from typing import Any

_TEMPLATE = '''#!/usr/bin/env python3
"""Checks a sidecar against its schema. Exits 0 if it fits, 1 if it does not, and 2 if it cannot be read."""

import json
import re
import sys
from pathlib import Path

SCHEMA = %s

TYPES = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "null": (type(None),),
}


def problems(value, schema, where):
    """Yields each way in which `value` breaks `schema`. A keyword that is not named here is not checked."""
    if isinstance(schema, bool):
        yield from [] if schema else [f"{where} is not allowed"]
        return
    if schema.get("$ref", "").startswith("#"):
        target = SCHEMA
        for step in schema["$ref"].split("/")[1:]:
            target = target[step]
        yield from problems(value, target, where)
    for part in schema.get("allOf", []):
        yield from problems(value, part, where)
    options = schema.get("anyOf") or schema.get("oneOf")
    if options and all(list(problems(value, part, where)) for part in options):
        yield f"{where} fits none of the allowed forms"
    types = schema.get("type", list(TYPES))
    if not any(type(value) in TYPES[name] for name in ([types] if isinstance(types, str) else types)):
        yield f"{where} must be of type {types}"
    allowed = [schema["const"]] if "const" in schema else schema.get("enum")
    if allowed is not None and value not in allowed:
        yield f"{where} is {value!r}, and must be one of {allowed}"
    if isinstance(value, dict):
        for name in schema.get("required", []):
            if name not in value:
                yield f"{where} lacks {name}"
        others = True if "patternProperties" in schema else schema.get("additionalProperties", True)
        for name, item in value.items():
            yield from problems(item, schema.get("properties", {}).get(name, others), f"{where}.{name}")
    elif isinstance(value, list):
        if not schema.get("minItems", 0) <= len(value) <= schema.get("maxItems", len(value)):
            yield f"{where} has too few or too many items"
        for index, item in enumerate(value if isinstance(schema.get("items"), dict) else []):
            yield from problems(item, schema["items"], f"{where}[{index}]")
    elif isinstance(value, str):
        if not schema.get("minLength", 0) <= len(value) <= schema.get("maxLength", len(value)):
            yield f"{where} is too short or too long"
        if not re.search(schema.get("pattern", ""), value):
            yield f"{where} does not match {schema['pattern']}"
    elif type(value) in (int, float) and not schema.get("minimum", value) <= value <= schema.get("maximum", value):
        yield f"{where} is out of range"


def main():
    if len(sys.argv) != 2:
        print(f"usage: {sys.argv[0]} FILE", file=sys.stderr)
        return 2
    path = Path(sys.argv[1])
    try:
        text = path.read_text(encoding="utf-8")
        parts = text.split("\\n") if path.suffix in (".jsonl", ".ndjson") else [text]
        values = [json.loads(part) for part in parts if part.strip() or len(parts) == 1]
    except OSError as error:
        print(error, file=sys.stderr)
        return 2
    except ValueError as error:
        print(f"{path} is not JSON: {error}", file=sys.stderr)
        return 1
    found = [problem for value in values for problem in problems(value, SCHEMA, "$")]
    if found:
        print("\\n".join(found), file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
'''


def script_with_schema(schema: dict[str, Any]) -> str:
    from pprint import pformat

    return _TEMPLATE % pformat(schema, width=100, sort_dicts=False).replace("\n", "\n" + " " * len("SCHEMA = "))


def script_with_schema_file(relative: str) -> str:
    """`relative` leads from the script's folder to the schema, which so stays the only copy."""
    import json

    return _TEMPLATE % f'json.loads((Path(__file__).parent / {json.dumps(relative)}).read_text(encoding="utf-8"))'
