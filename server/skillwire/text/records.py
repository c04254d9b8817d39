"""`typing.NamedTuple`, at a quarter of the cost to define.

The standard one compiles a constructor for each class, which comes to a fifth of an audit's time to import.
This one compiles one for each number of fields.
"""

from collections import namedtuple
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any, Self

__all__ = ["NamedTuple"]


class _Record(tuple[Any, ...]):
    __slots__ = ()
    _fields: tuple[str, ...]

    @classmethod
    def _make(cls, values: Any) -> Self:
        made = tuple.__new__(cls, values)
        if len(made) != len(cls._fields):
            raise TypeError(f"{cls.__name__} has {len(cls._fields)} fields, not {len(made)}")
        return made

    def _replace(self, /, **changes: object) -> Self:
        made = tuple.__new__(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"{type(self).__name__} has no field {', '.join(changes)}")
        return made

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map('{}={!r}'.format, self._fields, self))})"

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)


@cache
def _template(size: int) -> Any:
    return namedtuple("Template", [f"field{index}" for index in range(size)])


class _Definer(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(cls, name, bases, body)
        record: Any = type(name, (_Record,), {**body, "__slots__": ()})
        fields = record._fields = record.__match_args__ = tuple(record.__annotations__)  # type: ignore[misc]
        template = _template(len(fields))
        for field, stand_in in zip(fields, template._fields, strict=True):
            setattr(record, field, getattr(template, stand_in))
        code = template.__new__.__code__.replace(co_varnames=("_cls", *fields), co_qualname=f"{name}.__new__")
        defaults = tuple(body[field] for field in fields if field in body)
        record.__new__ = staticmethod(FunctionType(code, template.__new__.__globals__, "__new__", defaults))
        return record


if TYPE_CHECKING:
    from typing import NamedTuple
else:
    NamedTuple = _Definer("NamedTuple", (), {})
