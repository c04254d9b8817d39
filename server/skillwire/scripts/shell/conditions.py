"""`test`, `[ … ]`, `[[ … ]]` and the patterns of `case`."""

from fnmatch import fnmatchcase

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.logic import ALWAYS, NEVER, Condition
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.values import EMPTY, Const, Value, known_text, origins_of, string_of
from skillwire.text.spans import Span

_FILE_TESTS = frozenset({"-e", "-f", "-d", "-s", "-r", "-x", "-w", "-L", "-h"})
_COMPARISONS = frozenset({"=", "==", "!=", "=~", "-eq", "-ne", "-gt", "-ge", "-lt", "-le", "<", ">", "-nt", "-ot"})


def fits(machine: Machine, value: Value, pattern: Value) -> Condition:
    """Whether a string matches a pattern that may have wildcards."""
    text = known_text(pattern)
    if text is None or not any(wildcard in text for wildcard in "*?["):
        return machine.equal(value, pattern)
    known = known_text(machine.narrowed(value))
    if text == "*" or (known is not None and text.count("*") < 4):
        return ALWAYS if fnmatchcase(known or "", text) else NEVER
    return machine.asked("fits", value, pattern)


def test_holds(machine: Machine, words: list[Value], span: Span) -> Condition:
    return _Test(machine, words, span).alternatives()


class _Test:
    def __init__(self, machine: Machine, words: list[Value], span: Span) -> None:
        self.machine = machine
        self.words = words[::-1]
        self.span = span

    def ahead(self, distance: int = 1) -> str | None:
        return string_of(self.words[-distance]) if len(self.words) >= distance else None

    def take(self) -> Value:
        return self.words.pop() if self.words else EMPTY

    def alternatives(self) -> Condition:
        holds = self.conjunction()
        while self.ahead() in ("||", "-o") and self.take():
            holds = self.machine.logic.either(holds, self.conjunction())
        return holds

    def conjunction(self) -> Condition:
        holds = self.single()
        while self.ahead() in ("&&", "-a") and self.take():
            holds = self.machine.logic.both(holds, self.single())
        return holds

    def single(self) -> Condition:
        machine = self.machine
        if (operator := self.ahead(2)) in _COMPARISONS and len(self.words) > 2:
            left, _, right = self.take(), self.take(), self.take()
            return self.comparison(str(operator), left, right)
        first, word = self.ahead() or "", self.take()
        if first == "!":
            return -self.single()
        if first == "(":
            holds = self.alternatives()
            self.take()
            return holds
        if first in _FILE_TESTS:
            return machine.truth(machine.exists(self.take(), self.span))
        if first in ("-z", "-n") and self.words:
            return self.is_filled(self.take()) * (1 if first == "-n" else -1)
        if first == "-t":
            return NEVER if self.take() and machine.setting.event else machine.test()
        return machine.test(self.take().origins) if first.startswith("-") else self.is_filled(word)

    def is_filled(self, value: Value) -> Condition:
        machine = self.machine
        return machine.holds(
            value, lambda each: ALWAYS if isinstance(each, Const) and each.value == 0 else machine.truth(each)
        )

    def comparison(self, operator: str, left: Value, right: Value) -> Condition:
        machine = self.machine
        if operator in ("=", "==", "!=", "-eq", "-ne"):
            return fits(machine, left, right) * (-1 if operator in ("!=", "-ne") else 1)
        if operator in ("-gt", "-ge"):
            return objects.greater(machine, left, right, operator == "-ge")
        if operator in ("-lt", "-le"):
            return objects.greater(machine, right, left, operator == "-le")
        if operator == "=~":
            machine.pattern(right, "posix", "E")
        return machine.test(origins_of((left, right)))
