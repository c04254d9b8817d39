"""Values, lists and counts as they stand in a message."""

import json
from collections.abc import Iterable

MOST_LISTED = 8
TYPE_PHRASES = {
    "string": "a string",
    "boolean": "true or false",
    "number": "a number",
    "list": "a list",
    "object": "an object",
}


def brief(text: str, length: int = 160) -> str:
    """Users' text on one short line."""
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def code(value: object) -> str:
    """A value in backticks. What is not text, or is blank, is shown as JSON."""
    return f"`{brief(value.lstrip() if isinstance(value, str) and value.strip() else json.dumps(value), 60)}`"


def listed(values: Iterable[object], last: str = "or") -> str:
    shown = list(dict.fromkeys(map(code, values)))
    if len(shown) > MOST_LISTED:
        return f"{', '.join(shown[:MOST_LISTED])} {last} {len(shown) - MOST_LISTED} more"
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown) or "nothing"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)
