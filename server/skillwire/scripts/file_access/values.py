"""What an expression may evaluate to."""

from itertools import chain, islice

from skillwire.scripts.file_access.code import UNKNOWN, Function, Text
from skillwire.text.records import NamedTuple

MAX_VALUES = 48
_MOST_STRINGS = MAX_VALUES * 4
_LONGEST = 300
_EMPTY = Text("")


class Scope:
    __slots__ = ("names", "outer", "path", "returned")

    def __init__(self, path: str, outer: "Scope | None" = None) -> None:
        self.path = path
        self.outer = outer
        self.names: dict[str, Values] = {}
        self.returned: Values = ()


class Closure:
    __slots__ = ("function", "results", "scope")

    def __init__(self, function: Function, scope: Scope) -> None:
        self.function = function
        self.scope = scope
        self.results: dict[tuple[Values, ...], Values] = {}


class Record:
    __slots__ = ("_strings", "entries", "files")

    def __init__(self, entries: "list[tuple[str, Values]]") -> None:
        self.entries = entries
        self.files: list[Text] = [*dict.fromkeys(text for _, values in entries for text in file_texts(values))]
        self._strings: list[Text] | None = None

    def strings(self) -> list[Text]:
        """Kept, since records share their parts and walking them all again takes exponential time."""
        if self._strings is None:
            keys = [Text(key) for key, _ in self.entries if key and "." not in key]
            self._strings = keys + texts(union(*(inner for _, inner in self.entries)))
        return self._strings


class Imported(NamedTuple):
    """One of the user's modules, or a member of it. It is not read until it matters."""

    path: str
    member: str | None


Value = Text | Closure | Record | Imported
Values = tuple[Value, ...]
ANY: Values = (UNKNOWN,)


def union(*groups: Values) -> Values:
    """When there are too many, file names are kept first, and an unknown stands for the rest."""
    if len(groups) == 1 and len(groups[0]) == 1:
        return groups[0]
    if groups.count(ANY) == len(groups):
        return ANY if groups else ()
    found = tuple(dict.fromkeys(chain.from_iterable(groups)))
    if found == ANY:
        return ANY
    if len(found) <= MAX_VALUES:
        return found
    return (*sorted(found, key=lambda value: type(value) is Text and not value.span)[: MAX_VALUES * 4], UNKNOWN)


def texts(values: Values) -> list[Text]:
    """The strings among the values, and the first of those inside records."""
    found = [value for value in values if type(value) is Text]
    if len(found) == len(values):
        return found
    inside = (text for value in values if type(value) is Record for text in value.strings())
    return found + list(islice(dict.fromkeys(inside), _MOST_STRINGS))


def file_texts(values: Values) -> list[Text]:
    if values is ANY:
        return []
    if len(values) == 1 and type(only := values[0]) is Text:
        return [only] if only.span else []
    found = [value for value in values if type(value) is Text and value.span]
    return found + [text for value in values if type(value) is Record for text in value.files]


def joined(parts: list[Values]) -> Values:
    found = [_EMPTY]
    for part in parts:
        options = texts(part) or [UNKNOWN]
        if len(found) * len(options) > MAX_VALUES:
            found, options = [UNKNOWN], [each for each in options if each.span] or [UNKNOWN]
        found = [
            Text((left.value + right.value)[-_LONGEST:], right.span or (None if right.value else left.span))
            for left in found
            for right in options
        ]
    return union(tuple(found)) if any(each.value.strip("*/") for each in found) else ANY
