"""A script reduced to how its strings travel. Every language is lowered to these forms, and no syntax tree is kept."""

from skillwire.scripts.file_access.model import Role
from skillwire.text.file_types import DOCUMENTS, STRUCTURED, suffix_pattern
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

DATA_NAME = rx(suffix_pattern(*STRUCTURED, *DOCUMENTS) + r"\Z")
SELECTS = rx(r"(?i)cmd|command|action|verb|sub|arg|mode|\bop(?:eration)?\b|\$\{?1")
"""The subject of a comparison that picks a subcommand."""

_BLANK = rx(r"\s")
_LONGEST = 200


class Text(NamedTuple):
    value: str
    span: Span | None = None
    """Set if it ends as the name of a data file does."""


class Name(NamedTuple):
    """A variable. One that begins with `.` (any object's attribute) or `$` (the shell's) is shared by all code."""

    name: str


class Member(NamedTuple):
    """An attribute, or an element. The key is None where it is computed."""

    owner: "Expression"
    key: str | None


class Join(NamedTuple):
    parts: "tuple[Expression, ...]"


class Either(NamedTuple):
    """Any of several values: alternatives, or the elements of a list."""

    options: "tuple[Expression, ...]"


class Table(NamedTuple):
    entries: "tuple[tuple[str, Expression], ...]"


class Call(NamedTuple):
    callee: "Expression"
    arguments: "tuple[Expression, ...]"
    keywords: "tuple[tuple[str, Expression], ...]"
    span: Span


class Use(NamedTuple):
    """Something whose effect the syntax alone gives: a redirect, a comparison."""

    role: Role
    value: "Expression"
    span: Span


class Function(NamedTuple):
    parameters: "tuple[tuple[str, Expression], ...]"
    """Each with its default."""
    body: "tuple[Expression, ...]"


class Assign(NamedTuple):
    names: tuple[str, ...]
    value: "Expression"


class Return(NamedTuple):
    value: "Expression"


class Branch(NamedTuple):
    """Code that may not run. With `labels`, it runs only for those subcommands."""

    body: "tuple[Expression, ...]"
    labels: frozenset[str] = frozenset()


class Import(NamedTuple):
    """A module, or one of its members. `*` runs the module in place."""

    module: str
    member: str | None = None


Expression = Text | Name | Member | Join | Either | Table | Call | Use | Function | Assign | Return | Branch | Import

UNKNOWN = Text("*")
SLASH = Text("/")


class Program(NamedTuple):
    body: tuple[Expression, ...]
    subcommands: frozenset[str]


def text(value: str, span: Span | None) -> Text:
    """A string literal. One with white space is a message and not a path."""
    return UNKNOWN if len(value) > _LONGEST or _BLANK.search(value) else Text(value, span)


def either(options: "list[Expression]") -> Expression:
    known = [option for option in options if option is not UNKNOWN]
    if len(known) < len(options) or not known:
        known.append(UNKNOWN)
    return known[0] if len(known) == 1 else Either(tuple(known))


def effects(options: "list[Expression]") -> Expression:
    """Evaluates some expressions and has no value worth following."""
    kept = tuple([each for each in options if type(each) is not Text and type(each) is not Name])
    return Branch(kept) if kept else UNKNOWN
