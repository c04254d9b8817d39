"""What a reader does with the fields of some data."""

from collections.abc import Iterable
from typing import Literal

from skillwire.facts.shapes.model import Documented, Field, Shape, Value
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

ITEM = "[]"
"""The step of a route that goes into a list."""
ANY_FILE = ""
"""The name of a file whose path a script is given."""

Route = tuple[str, ...]
UseKind = Literal["read", "compare", "require", "restrict"]


class Use(NamedTuple):
    """A field is read, compared with `values`, required to be there, or restricted to `values`."""

    kind: UseKind
    route: Route
    span: Span
    """The field's name."""
    values: tuple[Value, ...] = ()
    rooted: bool = True
    """Whether the route starts at the top of the data. Prose names a field without saying where it lies."""
    beside: tuple[str, ...] = ()
    """Fields that are named in the same breath, and so lie in the same object."""
    tied: bool = True
    """False where prose is taken to mean this data only because no other has come up since."""

    @property
    def names(self) -> Route:
        return tuple(step for step in self.route if step != ITEM)


class ScriptShapes(NamedTuple):
    """Each part is paired with the last part of a file's name, in which `*` stands for what varies."""

    written: tuple[tuple[str, Documented], ...] = ()
    uses: tuple[tuple[str, Use], ...] = ()


def constrained(shape: Shape, uses: Iterable[Use]) -> Shape:
    """A shape with what a validator requires and restricts added to it."""
    for use in uses:
        if use.kind in ("require", "restrict"):
            shape = _constrain(shape, use.route, use)
    return shape


def _constrain(shape: Shape, route: Route, use: Use) -> Shape:
    if not route:
        return shape._replace(values=use.values) if use.values else shape
    if route[0] == ITEM:
        return shape._replace(type="array", items=_constrain(shape.items or Shape(), route[1:], use))
    old = shape.field(route[0])
    field = old or Field(route[0], use.span, Shape())
    required = field.required or (use.kind == "require" and len(route) == 1)
    field = field._replace(shape=_constrain(field.shape, route[1:], use), required=required)
    fields = tuple(field if each is old else each for each in shape.fields) if old else (*shape.fields, field)
    return shape._replace(type="object", fields=fields)
