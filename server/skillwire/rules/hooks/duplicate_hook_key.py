"""An event, or a field of a hook, is written twice.

Claude Code keeps the last and drops the first in silence. Merging two lists is an unsafe fix, since it turns on
hooks that did not run before. It is a warning where no handler is lost, as with a second `timeout`.

Flagged:
    === hooks/hooks.json
    {"hooks": {
      "Stop": [{"hooks": [{"type": "command", "command": "run-tests"}]}],
      "Stop": [{"hooks": [{"type": "command", "command": "run-lint"}]}]
    }}

Accepted:
    === hooks/hooks.json
    {"hooks": {"Stop": [
      {"hooks": [{"type": "command", "command": "run-tests"}]},
      {"hooks": [{"type": "command", "command": "run-lint"}]}
    ]}}
"""

from collections.abc import Container, Iterator

from skillwire.project.database import Project
from skillwire.project.hook_shapes import read_table
from skillwire.project.hook_tables import HookTable
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.hooks._subjects import each_table
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Node, Pair
from skillwire.syntax.tree_edits import indent_at, remove_pair
from skillwire.text.edits import insert
from skillwire.text.source import Source

_ESSENTIALS = ("hooks", "matcher", "if", "command", "args", "prompt", "url")


@rule("duplicate-hook-key", "error", on=each_table)
def check(project: Project, table: HookTable) -> Iterator[Finding]:
    entries = read_table(project, table).entries
    mappings = [table.events, *(entry.group for entry in entries), *(entry.handler for entry in entries)]
    facts = project.data("events")
    known = {*facts["events"], *facts["group_fields"], *facts["handler_fields"], "type"}
    holder = table.holder if table.origin in ("file", "settings") else None
    for mapping in filter(None, dict.fromkeys([holder, *mappings])):
        for pair in mapping.pairs:
            last = mapping.pair(pair.name)
            matters = pair.name == "hooks" if mapping is holder else pair.name in known
            if matters and last and last is not pair and pair.value.plain() != last.value.plain():
                yield Finding(
                    pair.key.span,
                    f"`{pair.name}` is written twice, so this one is lost; merge them",
                    _merge(table.source, mapping, pair, last),
                    (Related(last.key.span, "this one wins"),),
                    "error" if _loses_handler(pair, last, facts["events"]) else "warning",
                )


def _loses_handler(lost: Pair, kept: Pair, events: Container[str]) -> bool:
    if not lost.value.plain() or not (lost.name in events or lost.name in _ESSENTIALS):
        return False
    remaining = [each.plain() for each in kept.value.items]
    return not lost.value.items or any(each.plain() not in remaining for each in lost.value.items)


def _merge(source: Source, mapping: Node, lost: Pair, kept: Pair) -> tuple[Fix, ...]:
    items = lost.value.items
    if not (items and kept.value.items and source.path.endswith(".json")) or lost.name == "args":
        return ()
    at = kept.value.items[0].span.start
    text = f"{source.text[items[0].span.start : items[-1].span.end]},\n{indent_at(source, at)}"
    return (Fix.unsafe("Merge the two lists", remove_pair(source, mapping, lost), insert(source.path, at, text)),)
