"""Checks a sidecar against the schema of the same name. Exits 1 if it does not fit, and 2 if it cannot be read."""

import json
import sys
from pathlib import Path

SCHEMAS = Path(__file__).parent.parent / "schemas"
TYPES = {"object": dict, "array": list, "string": str}


def problems(value, schema, where):
    if "enum" in schema:
        if value not in schema["enum"]:
            yield f"{where} is {value!r}, and must be one of {schema['enum']}"
    elif not isinstance(value, TYPES[schema["type"]]):
        yield f"{where} must be of type {schema['type']}"
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from problems(item, schema["items"], f"{where}[{index}]")
    elif isinstance(value, dict):
        for name, inner in schema["properties"].items():
            if name in value:
                yield from problems(value[name], inner, f"{where}.{name}")
            elif name in schema["required"]:
                yield f"{where} lacks {name}"


def main():
    path = Path(sys.argv[1])
    try:
        schema = json.loads((SCHEMAS / f"{path.stem}.schema.json").read_text())
        found = list(problems(json.loads(path.read_text()), schema, "$"))
    except OSError as error:
        print(error, file=sys.stderr)
        return 2
    except ValueError as error:
        found = [f"{path} is not JSON: {error}"]
    if found:
        print("\n".join(found), file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
