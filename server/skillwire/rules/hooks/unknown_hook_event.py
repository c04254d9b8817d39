"""Hooks are registered for an event that does not exist.

They never run, and nothing says so; in a marketplace's entry, any unknown key stops the install. A name that is close
to no known event is only a warning, since it may be newer than this version of skillwire. The fix is safe where only
the letter case or the separators differ, and the entries are groups. Entries that are written for another host, or that
the right event has as well, draw a note.

Flagged:
    === hooks/hooks.json
    {"hooks": {"preToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}
"""

from collections.abc import Container, Iterable, Iterator

from skillwire.project.database import Project
from skillwire.project.hook_shapes import event_pairs, read_table
from skillwire.project.hook_tables import HookTable
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hooks._hosts import is_for_another_host
from skillwire.rules.hooks._subjects import each_table
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Node, Pair
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.patterns import rx
from skillwire.text.remarks import is_remark
from skillwire.text.spelling import nearest, squash

_ENDING = rx(r"\Asession(?:stop|exit|close|finish)\Z")
_WORD = rx(r"[A-Z][a-z]*+|[^A-Z]++")


@rule("unknown-hook-event", "error", on=each_table)
def check(project: Project, table: HookTable) -> Iterator[Finding]:
    known = project.data("events")["events"]
    if any(fault.kind == "no-event" for fault in read_table(project, table).malformed):
        return
    pairs = event_pairs(table)
    loss = "this plugin cannot be installed" if table.is_in_an_entry else "these hooks never run"
    taken = {pair.name for pair in pairs}
    for pair in pairs:
        if pair.name in known or not (pair.value.items or pair.value.pairs or table.is_in_an_entry):
            continue
        right = nearest(pair.name, known) or nearest(_in_our_words(pair.name), known) or _reordered(pair.name, known)
        message = f"`{pair.name}` is not a hook event, so {loss}"
        is_slip = pair.name[:1].isupper() and nearest(pair.name, known)
        is_foreign = pair.value.items and not is_slip and is_for_another_host(project, table, pair.value)
        if (is_foreign or _has_twin(pairs, pair, known)) and not table.is_in_an_entry:
            yield Finding(pair.key.span, f"{message} in Claude Code", severity="info")
            continue
        if table.is_in_an_entry and is_remark(pair.name):
            yield Finding(pair.key.span, f"{message}; remove it")
            continue
        has_groups = bool(pair.value.items) and all(each.pair("hooks") for each in pair.value.items)
        shape = "" if has_groups else ", and under it a list of groups, each with a `hooks` list of typed handlers"
        if right is None:
            yield Finding(pair.key.span, f"{message}; use one such as PreToolUse or Stop{shape}", severity="warning")
            continue
        edit = replace_scalar(pair.key, right)
        is_safe = has_groups and squash(right) == squash(pair.name)
        fix = Fix(f"Change to `{right}`", "safe" if is_safe else "unsafe", (edit,))
        yield Finding(pair.key.span, f"{message}; write `{right}`{shape}", () if right in taken else (fix,))


def _has_twin(pairs: tuple[Pair, ...], pair: Pair, known: Container[str]) -> bool:
    """Whether the event that it means is there too, with the same commands, prompts or addresses."""
    meant = nearest(_in_our_words(pair.name), [each.name for each in pairs if each.name in known])
    return any(each.name == meant and _commands(pair.value) <= _commands(each.value) for each in pairs)


def _commands(node: Node) -> set[str | None]:
    handlers = (each for group in node.items for each in (group.get("hooks") or group).one_or_many())
    return {each.text("command") or each.text("prompt") or each.text("url") for each in handlers}


def _reordered(name: str, known: Iterable[str]) -> str | None:
    """The event with the same words, as for `StartSession`."""
    words = sorted(_WORD.findall(name))
    return next((each for each in known if sorted(_WORD.findall(each)) == words), None)


def _in_our_words(name: str) -> str:
    """`BeforeToolCall` as Claude Code would put it."""
    name = squash(name).replace("before", "pre").replace("after", "post").removeprefix("on")
    head, tool, _ = name.partition("tool")
    return head + "tooluse" if tool else _ENDING.sub("sessionend", name)
