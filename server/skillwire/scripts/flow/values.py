"""What an expression may be worth."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Literal

from skillwire.scripts.flow.logic import Condition
from skillwire.scripts.located import HOLE, Located, Piece
from skillwire.scripts.summary import Datum, Exit
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

OriginKind = Literal["constant", "stdin", "input", "variable", "argument", "file", "exists", "glob", "command"]
_MAX_ORIGINS = 40
_MAX_PARTS = 200
SERIALS = count()
"""Numbers the things that can change, in the order in which they are made."""


class Origin(NamedTuple):
    """Something that a value was computed from."""

    kind: OriginKind
    name: str
    span: Span | None


Origins = frozenset[Origin]
NO_ORIGINS: Origins = frozenset()


class Value:
    __slots__ = ()

    @property
    def origins(self) -> Origins:
        return NO_ORIGINS


def origins_of(values: Iterable[Value]) -> Origins:
    found = NO_ORIGINS.union(*[value.origins for value in values])
    return found if len(found) <= _MAX_ORIGINS else frozenset(each for each in found if each.kind != "constant")


class Const(Value):
    """For a string, `span` leaves out the quotes, and `written` is the file's text there."""

    __slots__ = ("span", "value", "written")

    def __init__(self, value: str | float | None, span: Span | None = None, written: str = "") -> None:
        self.value = value
        self.span = span
        self.written = written

    @property
    def origins(self) -> Origins:
        if self.value and isinstance(self.value, str):
            return frozenset((Origin("constant", self.value, self.span),))
        return NO_ORIGINS


TRUE, FALSE, NONE, EMPTY = Const(True), Const(False), Const(None), Const("")
ABSENT = Const(None)
"""A key that is not there, and JavaScript's `undefined`."""


class Status(Const):
    """The exit status of a script, on its way through whatever started it."""

    __slots__ = ("exit",)

    def __init__(self, exit: Exit) -> None:
        super().__init__(exit.code, exit.literal)
        self.exit = exit


class Unknown(Value):
    __slots__ = ("equals", "numeric", "options", "sources", "truth")

    def __init__(self, sources: Origins = NO_ORIGINS, truth: Condition = 0, numeric: bool = False) -> None:
        self.sources = sources
        self.truth = truth  # 0 until something tests it
        self.numeric = numeric
        self.options: tuple[Value, ...] = ()  # it is one of these, if there are any
        self.equals: dict[object, Condition] | None = None

    @property
    def origins(self) -> Origins:
        return self.sources


def derived(*values: Value) -> Unknown:
    return Unknown(origins_of(values))


def from_outside(kind: OriginKind, name: str, span: Span | None, *values: Value) -> Unknown:
    return Unknown(origins_of(values) | {Origin(kind, name, span)})


def one_of(values: list[Value]) -> Value:
    if len(values) == 1:
        return values[0]
    result = derived(*values)
    result.options = tuple(values)
    return result


class Input(Unknown):
    """The decoded event, or a field of it."""

    __slots__ = ("path",)

    def __init__(self, path: tuple[str, ...], span: Span | None) -> None:
        super().__init__(frozenset((Origin("input", ".".join(path), span),)))
        self.path = path


class Composite(Value):
    """A value made of others that do not change."""

    __slots__ = ("_origins", "parts")

    def __init__(self, parts: tuple[Value, ...]) -> None:
        self.parts = parts
        self._origins = origins_of(parts)

    @property
    def origins(self) -> Origins:
        return self._origins


class Text(Composite):
    """Strings joined together."""

    __slots__ = ()


class Choice(Composite):
    """Each part under its own condition. The conditions exclude each other."""

    __slots__ = ("conditions",)

    def __init__(self, cases: list[tuple[Condition, Value]]) -> None:
        super().__init__(tuple(value for _, value in cases))
        self.conditions = tuple(condition for condition, _ in cases)


class Serialised(Value):
    """An object turned into a string: as JSON, or in the language's own notation."""

    __slots__ = ("datum", "is_json")

    def __init__(self, datum: Datum, is_json: bool) -> None:
        self.datum = datum
        self.is_json = is_json


class Container(Value):
    """`born` is the condition under which it was made: a change under the same one is unconditional."""

    __slots__ = ("born", "serial", "sources")

    def __init__(self, born: Condition) -> None:
        self.serial = next(SERIALS)
        self.born = born
        self.sources = NO_ORIGINS

    @property
    def origins(self) -> Origins:
        return self.sources


class Record(Container):
    """A dictionary or an object. An `open` one may have other keys too."""

    __slots__ = ("entries", "key_spans", "kind", "open", "span")

    def __init__(self, born: Condition, span: Span | None, kind: "Class | None" = None) -> None:
        super().__init__(born)
        self.span = span
        self.kind = kind
        self.entries: dict[str, Value] = {}
        self.key_spans: dict[str, Span | None] = {}
        self.open = False


class Items(Container):
    """A list, tuple or set. In an `exact` one, each entry is at its position."""

    __slots__ = ("entries", "exact")

    def __init__(self, born: Condition, values: Iterable[Value] = (), exact: bool = True) -> None:
        super().__init__(born)
        self.entries = [(1, value) for value in values]
        self.sources = origins_of(self.values)
        self.exact = exact

    @property
    def values(self) -> list[Value]:
        return [value for _, value in self.entries]


class Call(NamedTuple):
    arguments: list[Value]
    keywords: dict[str, Value]
    span: Span
    this: Value | None = None
    spread: bool = False
    """Whether there may be more arguments than these."""

    def get(self, index: int, keyword: str = "") -> Value:
        return self.arguments[index] if index < len(self.arguments) else self.keywords.get(keyword, ABSENT)

    @property
    def values(self) -> list[Value]:
        return [*self.arguments, *self.keywords.values()]


class Function(Value):
    __slots__ = ("key", "name", "run")

    def __init__(self, key: object, run: Callable[[Call], Value], name: str = "") -> None:
        self.key = key
        self.name = name
        self.run = run


class Scope(Value):
    """The variables of a function, or of a module."""

    __slots__ = ("born", "names", "outer", "serial")

    def __init__(self, outer: "Scope | None" = None) -> None:
        self.serial = next(SERIALS)
        self.outer = outer
        self.names: dict[str, Value] = {}
        self.born: dict[str, Condition] = {}

    def holding(self, name: str) -> "Scope | None":
        scope: Scope | None = self
        while scope and name not in scope.names:
            scope = scope.outer
        return scope


class Class(Value):
    """`fields` are the annotated names, which a dataclass takes as arguments."""

    __slots__ = ("bases", "fields", "members", "name")

    def __init__(self, name: str, members: dict[str, Value], bases: list[Value], fields: list[str]) -> None:
        self.name = name
        self.members = members
        self.bases = bases
        self.fields = fields

    def member(self, name: str) -> Value | None:
        inherited = (base.member(name) for base in self.bases if isinstance(base, Class))
        return self.members.get(name) or next(filter(None, inherited), None)


class External(Value):
    """A name of the language's library, or of a package that is not the user's."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


def string_of(value: Value) -> str | None:
    return value.value if isinstance(value, Const) and isinstance(value.value, str) else None


def parts_of(value: Value) -> tuple[Value, ...]:
    return value.parts if isinstance(value, Text) else (value,)


def joined(values: Iterable[Value]) -> Value:
    parts = [part for value in values for part in parts_of(value) if string_of(part) != ""]
    if len(parts) > _MAX_PARTS:
        return derived(*parts)
    return EMPTY if not parts else parts[0] if len(parts) == 1 else Text(tuple(parts))


def _spelling(part: Value) -> str:
    return str(part.value) if isinstance(part, Const) and type(part.value) in (str, int) else HOLE


def text_of(value: Value) -> str:
    """The string, with a `HOLE` for each computed part."""
    return "".join(map(_spelling, parts_of(value)))


def known_text(value: Value) -> str | None:
    text = text_of(value)
    return None if HOLE in text else text


def located(value: Value) -> Located:
    pieces, start = [], 0
    for part in parts_of(value):
        text = _spelling(part)
        if isinstance(part, Const) and isinstance(part.value, str):
            pieces.append(Piece(start, text, part.span, part.written))
        else:
            pieces.append(Piece(start, text, None, text))
        start += len(text)
    return Located("".join(piece.text for piece in pieces), tuple(pieces))


def substring(value: Value, start: int, end: int) -> Value:
    """Part of a string, still tied to where it was written."""
    whole, result = located(value), []
    for piece, part in zip(whole.pieces, parts_of(value), strict=True):
        low, high = max(start, piece.start), min(end, piece.start + len(piece.text))
        if high - low == len(piece.text):
            result.append(part)
        elif low < high:
            span, base = whole.span(low, high), piece.span.start if piece.span else 0
            written = piece.written[span.start - base : span.end - base] if span else ""
            result.append(Const(whole.text[low:high], span, written))
    return joined(result)
