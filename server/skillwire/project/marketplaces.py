"""Where a marketplace entry's plugin lies, and which plugins are listed together."""

from typing import Any

from skillwire.project.model import Plugin
from skillwire.text import paths


def is_released_with(plugin: Plugin, owner: Plugin) -> bool:
    """Whether the `owner` that the workspace holds is surely the one that `plugin` will meet."""
    return plugin == owner or any(a.path == b.path for a in plugin.listings for b in owner.listings)


def local_source(root: str, marketplace: dict[str, Any], entry: object) -> str | None:
    """The folder that an entry's `source` names. None for a source elsewhere, such as a git repository."""
    source = entry.get("source") if isinstance(entry, dict) else None
    if not isinstance(source, str) or not source or ":" in source or source.startswith("/"):
        return None
    metadata = marketplace.get("metadata")
    base = metadata.get("pluginRoot") if isinstance(metadata, dict) else None
    is_bare_name = "/" not in source and source != "."
    return paths.join(root, f"{base}/{source}" if isinstance(base, str) and is_bare_name else source)
