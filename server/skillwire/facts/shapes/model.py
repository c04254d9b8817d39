"""One description of structured data, which every way of documenting it is reduced to."""

from collections.abc import Iterable, Iterator
from typing import Literal

from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

Origin = Literal["schema", "example", "fields", "script"]


class Value(NamedTuple):
    text: str
    span: Span


class Field(NamedTuple):
    name: str
    span: Span
    shape: "Shape"
    required: bool = False


class Shape(NamedTuple):
    """`Shape()` says nothing at all."""

    type: str | None = None
    """A JSON Schema type name."""
    fields: tuple[Field, ...] = ()
    closed: bool = False
    """Whether `fields` is the whole list. A `...`, a placeholder key or an "including" leaves it open."""
    items: "Shape | None" = None
    """A list's elements, or the values of an object whose keys vary."""
    values: tuple[Value, ...] = ()
    """All the strings that are allowed. Empty if any is."""
    samples: tuple[Value, ...] = ()
    """Strings that an example shows, which need not be the only ones."""

    def field(self, name: str) -> Field | None:
        return next((field for field in self.fields if field.name == name), None)

    @property
    def record(self) -> "Shape":
        """The shape itself or, for a list, that of its elements."""
        return self.items.record if self.items and self.type == "array" else self

    def walk(self, above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Field]]:
        """Every field at any depth, with the names that lead to it, its own last."""
        for field in self.fields:
            route = (*above, field.name)
            yield route, field
            yield from field.shape.walk(route)
        if self.items:
            yield from self.items.walk(above)

    @property
    def is_complete(self) -> bool:
        """Whether no object in it can have a field that is not listed."""
        if self.type == "object" and not self.closed:
            return False
        if self.type == "array":
            return self.items is not None and self.items.is_complete
        if any(field.shape == Shape() and field.name.endswith("s") for field in self.fields):
            return False  # a plural of which nothing is said may be a list of objects
        return all(field.shape.is_complete for field in self.fields)


class Documented(NamedTuple):
    """A shape and the text that gives it."""

    shape: Shape
    span: Span
    origin: Origin


def merge(shapes: Iterable[Shape]) -> Shape:
    """The shape of something that has any one of the given shapes."""
    given = [shape for shape in shapes if shape.type != "null"]
    if len(given) < 2:
        return given[0] if given else Shape()
    types = {shape.type for shape in given}
    containers = sorted(filter(None, types & {"object", "array"}))
    by_name: dict[str, list[Field]] = {}
    for shape in given:
        for field in shape.fields:
            by_name.setdefault(field.name, []).append(field)
    fields = tuple(
        same[0]._replace(
            shape=merge(field.shape for field in same),
            required=len(same) == len(given) and all(field.required for field in same),
        )
        for same in by_name.values()
    )
    items = [shape.items for shape in given if shape.items]
    values = tuple({value.text: value for shape in given for value in shape.values}.values())
    samples = tuple({value.text: value for shape in given for value in shape.samples}.values())
    if not all(shape.values for shape in given):
        values, samples = (), values + samples
    return Shape(
        given[0].type if len(types) == 1 else containers[-1] if containers else None,
        fields,
        all(shape.closed for shape in given),
        merge(items) if items else None,
        values,
        samples,
    )
