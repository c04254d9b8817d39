"""Where a cursor stands in JSON or YAML. Only the text before it is read, so what follows may be half typed."""

from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

_TOKEN = rx(
    r"""#[^\n]*|//[^\n]*|[{}\[\],:]|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
    r"""|(?:\$\{\w*\}?|[^\s{}\[\],:"']|:(?=[A-Za-z]))++"""
)
_LINE = rx(r"([ \t]*+(?:-(?:[ \t]++|$))*+)(?:([\w-]++)[ \t]*:(?:[ \t]++|$))?(.*)")


class Slot(NamedTuple):
    route: tuple[str, ...]
    """The keys that lead here, the value's own included. Lists add nothing."""
    is_key: bool
    start: int
    """Where the key or value begins, inside any quote."""
    quoted: bool
    earlier: dict[str, str]
    """The keys that the same mapping has so far, with their scalar values."""


class _Frame:
    __slots__ = ("earlier", "is_mapping", "key", "route")

    def __init__(self, route: tuple[str, ...], is_mapping: bool, earlier: dict[str, str]) -> None:
        self.route = route
        self.is_mapping = is_mapping
        self.earlier = earlier
        self.key: str | None = None

    @property
    def inner_route(self) -> tuple[str, ...]:
        return self.route if self.key is None else (*self.route, self.key)


def flow_slot(text: str, start: int, offset: int, outer: Slot | None = None) -> Slot | None:
    """The slot at `offset` in JSON, or in YAML with brackets, that begins at `start`."""
    frames = [_Frame(outer.route if outer else (), False, outer.earlier if outer else {})]
    word, word_start, quoted = "", offset, False
    for match in _TOKEN.finditer(text, start, offset):
        token, frame = match[0], frames[-1]
        if token in "{[":
            frames.append(_Frame(frame.inner_route[:20], token == "{", {} if token == "{" else frame.earlier))
        elif token in "}]":
            if len(frames) > 1:
                frames.pop()
        elif token == ":" and frame.is_mapping:
            frame.key, frame.earlier[word] = word, ""
        elif token == ",":
            frame.key = None
        elif not token.startswith(("#", "//")):
            word, opens = token.strip("\"'"), token[0] in "\"'"
            if match.end() == offset and not (opens and len(token) > 1 and token[-1] == token[0]):
                word_start, quoted = match.start() + opens, opens
            elif frame.key is not None:
                frame.earlier[frame.key] = word
    frame = frames[-1]
    if len(frames) == 1:
        return None
    return Slot(frame.inner_route, frame.is_mapping and frame.key is None, word_start, quoted, frame.earlier)


def yaml_slot(text: str, start: int, offset: int) -> Slot | None:
    """The slot at `offset` in YAML that begins at the line `start`. None in a comment or a multi-line string."""
    *above, line = text[start:offset].replace("\r", "").split("\n")
    lead, key, rest = _parts(line)
    if rest.startswith("#") or (context := _enclosing(above, lead)) is None:
        return None
    route, earlier = context
    quoted = rest.startswith(("'", '"'))
    slot = Slot((*route, key) if key else route, not key, offset - len(rest) + quoted, quoted, earlier)
    return flow_slot(text, offset - len(rest), offset, slot) if rest.startswith(("[", "{")) else slot


def _parts(line: str) -> tuple[str, str | None, str]:
    match = _LINE.match(line)
    return (match[1], match[2], match[3]) if match else ("", None, line)


def _enclosing(above: list[str], lead: str) -> tuple[tuple[str, ...], dict[str, str]] | None:
    route: list[str] = []
    earlier: dict[str, str] = {}
    column, is_first = len(lead), "-" in lead
    for line in reversed(above):
        other, key, value = _parts(line)
        if key is None or len(other) > column:
            continue
        if len(other) == column:
            if not route and not is_first:
                earlier[key], is_first = value.strip("\"' "), "-" in other
        elif value and not value.startswith("#"):
            return None
        else:
            route.insert(0, key)
            column = len(other)
    return tuple(route), earlier
