"""The `skillwire` settings of an editor."""

from collections.abc import Collection
from typing import Any

from skillwire.rules.findings import RANK
from skillwire.rules.registry import TARGETS, all_rules
from skillwire.workspace.config import unknown
from skillwire.workspace.session import Settings


def our_section(options: object) -> dict[str, object]:
    """Editors send the settings bare, or under our name."""
    section = options.get("skillwire", options) if isinstance(options, dict) else None
    return section if isinstance(section, dict) else {}


def read_settings(data: dict[str, object]) -> tuple[Settings, list[str]]:
    """The settings, and a complaint about each one that is wrong and so keeps its default."""
    complaints: list[str] = []

    def words(key: str, kind: str, known: Collection[str]) -> tuple[Any, ...]:
        value = data.get(key)
        given = [str(word) for word in (value if isinstance(value, list) else [value] if value else [])]
        complaints.extend(f"skillwire.{key}: {unknown(kind, word, known)}" for word in given if word not in known)
        return tuple(word for word in given if word in known)

    settings = Settings(
        words("target", "target", TARGETS),
        words("select", "rule", all_rules()),
        words("ignore", "rule", all_rules()),
        next(iter(words("show", "level", list(RANK))), Settings().show),
        "workspace" in words("scope", "scope", ("opened", "workspace")),
    )
    return settings, complaints
