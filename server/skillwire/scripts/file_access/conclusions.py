"""From the uses that a trace saw to one mention for each name and role."""

from collections.abc import Iterable, Mapping

from skillwire.scripts.file_access.code import Text
from skillwire.scripts.file_access.model import Depth, Mention, Role, split_path
from skillwire.text.spans import Span


def _common_end(a: str, b: str) -> str:
    shared = []
    for x, y in zip(reversed(a.split("/")), reversed(b.split("/")), strict=False):
        if x != y:
            break
        shared.append(x)
    return a if a == b else "/".join(["*", *reversed(shared)]).replace("*/*", "*")


def conclude(uses: Mapping[tuple[Text, Role], Span], seen: Iterable[Text]) -> tuple[Mention, ...]:
    """A name that was `seen` and reached no known call may have been read."""
    roles: dict[Span | None, set[Role]] = {}
    for text, role in uses:
        roles.setdefault(text.span, set()).add(role)
    lost: dict[tuple[Text, Role], Span] = {
        (text, "maybe"): text.span for text in seen if text.span and text.span not in roles
    }
    found: dict[tuple[Span, str, Role], Mention] = {}
    for (text, role), place in (*uses.items(), *lost.items()):
        firmer = roles.get(text.span, set()) & {"read", "write", *(["presence"] if role == "maybe" else [])}
        folder, pattern = split_path(text.value.rpartition("=")[2])
        is_file = text.span and ":" not in folder and pattern.rfind(".") > 0
        if text.span and is_file and role != "mention" and (role in firmer or not firmer):
            if earlier := found.get(key := (text.span, pattern, role)):
                folder = _common_end(earlier.folder, folder)
            depth: Depth = "presence" if role == "presence" else "script"
            found[key] = Mention(pattern, folder, role, depth, text.span, pattern, place)
    return tuple(found.values())
