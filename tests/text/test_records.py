"""Our `NamedTuple` behaves as the standard one does."""

import copy
import pickle
import typing

import pytest

from skillwire.text import records
from skillwire.text.spans import Span


@pytest.fixture(params=[typing.NamedTuple, records.NamedTuple], ids=["standard", "ours"])
def place(request):
    class Place(request.param):
        """A line of a file."""

        path: str
        line: int = 1
        note: "str | None" = None

        @property
        def label(self):
            return f"{self.path}:{self.line}"

    return Place


def test_it_is_a_tuple_with_names_and_defaults(place):
    found = place("a", note="n")
    assert found == ("a", 1, "n") == place._make(["a", 1, "n"]) == copy.deepcopy(found)
    assert hash(found) == hash(("a", 1, "n"))
    assert (found.path, found.line, found.label, place.__doc__) == ("a", 1, "a:1", "A line of a file.")
    assert found._asdict() == {"path": "a", "line": 1, "note": "n"}
    assert place._fields == place.__match_args__ == ("path", "line", "note")
    assert repr(found._replace(line=2)) == "Place(path='a', line=2, note='n')"


@pytest.mark.parametrize("misuse", [
    lambda place: place(),
    lambda place: place("a", column=1),
    lambda place: place._make(["a"]),
    lambda place: place("a")._replace(column=1),
    lambda place: setattr(place("a"), "line", 2),
    lambda place: setattr(place("a"), "column", 2),
])
def test_misuse_is_refused(place, misuse):
    with pytest.raises((TypeError, ValueError, AttributeError)):
        misuse(place)


def test_it_can_be_pickled():
    again = pickle.loads(pickle.dumps(Span("a", 1, 2)))
    assert (type(again), again) == (Span, ("a", 1, 2))
