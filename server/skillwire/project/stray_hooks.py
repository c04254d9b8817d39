"""Claude Code's search for hooks in places where it reads none. It refuses a file rather than skip a guard."""

from collections.abc import Container
from typing import Any

from skillwire.project.database import Project
from skillwire.syntax.json_tree import json_file
from skillwire.syntax.nodes import Node, Pair, Scalar, Sequence
from skillwire.text.source import Source

_SEARCH_DEPTH = 3
"""How far below a key it looks."""
_FREE_FORM = ("metadata", "mcpServers", "lspServers")
"""The keys, at any depth of plugin.json, below which it does not look."""


class GuardSearch:
    def __init__(self, events: dict[str, Any], skipped: Container[str] = ()) -> None:
        self.events = events
        self.skipped = skipped

    def guards(self, event: str) -> bool:
        return bool(self.events.get(event, {}).get("guards"))

    def holds_guard(self, pair: Pair) -> bool:
        return self.guards(pair.name) and not is_blank(pair.value)

    def has_events(self, node: Node) -> bool:
        return any(pair.name in self.events for pair in node.pairs)

    def is_group(self, node: Node) -> bool:
        handlers = node.get("hooks")
        return handlers is not None and bool(handlers.items or handlers.text("type")) and not self.has_events(node)

    def may_guard(self, item: Node) -> bool:
        """Whether an item of a file that is a list looks like a group, or like a table with a guard."""
        return self._has_guard(item, groups=True, depth=0) or any(map(self.may_guard, item.items))

    def hides_guard(self, pair: Pair, groups: bool = True, depth: int = _SEARCH_DEPTH) -> bool:
        """Whether a guard event lies below a key, or with `groups` a group that stands under no event."""
        groups = groups and pair.name not in self.events
        return pair.name not in self.skipped and self._has_guard(pair.value, groups, depth)

    def _has_guard(self, node: Node, groups: bool, depth: int) -> bool:
        pairs = node.pairs_in_force
        if (groups and self.is_group(node)) or any(map(self.holds_guard, pairs)):
            return True
        return depth > 0 and (
            any(self.hides_guard(pair, groups, depth - 1) for pair in pairs)
            or any(self._has_guard(item, groups, depth - 1) for item in node.items)
        )


def is_blank(node: Node) -> bool:
    return node.value is None if isinstance(node, Scalar) else isinstance(node, Sequence) and not node.items


def strays_in_manifest(project: Project, manifest: Source) -> list[Pair]:
    """The keys of a plugin.json, other than `hooks`, for which the plugin is refused."""
    if not any(mark in manifest.text for mark in ('"hooks"', "PreToolUse", "PermissionRequest")):
        return []
    search, root = GuardSearch(project.data("events")["events"], _FREE_FORM), json_file(manifest).root
    beside = (pair for pair in root.pairs_in_force if pair.name != "hooks") if root else ()
    return [pair for pair in beside if search.holds_guard(pair) or search.hides_guard(pair)]
