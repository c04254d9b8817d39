"""What can be wrong with the files that a benchmark is given."""

from typing import Any

from skillwire.text.records import NamedTuple

FORMAT_VERSION = 1


class InputError(Exception):
    """An input that cannot be used at all. The message names the file and the cause."""


class InputProblem(NamedTuple):
    """A part of an input that could not be scored. The rest still is."""

    path: str
    line: int | None
    reason: str


def require_version(where: str, found: object) -> None:
    if found is None:
        raise InputError(f"{where}: it states no version; this skillwire reads version {FORMAT_VERSION}")
    if found != FORMAT_VERSION or isinstance(found, bool):
        raise InputError(f"{where}: unknown version {found!r:.40}; this skillwire reads version {FORMAT_VERSION}")


def mapping(value: object) -> dict[str, Any]:
    """`value` if it is an object, else an empty one, so that users' data can be probed without checks."""
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(value: object) -> str:
    return value if isinstance(value, str) else ""
