"""Reads a JSONL file one line at a time."""

import json
import os
from collections.abc import Iterator
from typing import Any

from skillwire.text.limits import MAX_LINE_BYTES
from skillwire.text.records import NamedTuple

_BLOCK = 1 << 16


class BadLine(NamedTuple):
    number: int | None
    """None if the file cannot be read at all."""
    reason: str


def json_lines(path: str) -> Iterator[tuple[int, dict[str, Any]] | BadLine]:
    """Each object with its line number. Blank lines are passed over."""
    if not os.path.isfile(path):
        yield BadLine(None, "not a regular file" if os.path.exists(path) else "no such file")
        return
    try:
        with open(path, "rb", buffering=_BLOCK) as file:
            number = 0
            while line := file.readline(MAX_LINE_BYTES):
                number += 1
                if len(line) == MAX_LINE_BYTES and not line.endswith(b"\n"):
                    while line and not line.endswith(b"\n"):
                        line = file.readline(_BLOCK)
                    yield BadLine(number, f"longer than the limit of {MAX_LINE_BYTES >> 20} MiB")
                elif not line.isspace():
                    text, line = line.decode("utf-8", "replace").removeprefix("\ufeff"), b""
                    parsed, text = _parse(number, text), ""  # a long line is not kept beside its value
                    yield parsed
    except OSError as error:
        yield BadLine(None, (error.strerror or str(error)).lower())


def _parse(number: int, text: str) -> tuple[int, dict[str, Any]] | BadLine:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return BadLine(number, "not valid JSON")
    return (number, data) if isinstance(data, dict) else BadLine(number, "not a JSON object")


def json_document(path: str) -> Any:
    """A whole JSON file. Raises ValueError with the reason if it cannot be had."""
    if not os.path.isfile(path):
        raise ValueError("not a regular file" if os.path.exists(path) else "no such file")
    try:
        with open(path, "rb") as file:
            return json.load(file)
    except OSError as error:
        raise ValueError((error.strerror or str(error)).lower()) from error
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON at line {error.lineno}") from error
    except (ValueError, RecursionError) as error:
        raise ValueError("not valid JSON") from error
