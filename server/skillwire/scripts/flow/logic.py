"""Conditions, as binary decision diagrams over the tests whose outcome is unknown.

A condition is an integer, equal conditions are the same integer, and `-condition` is its negation.
"""

from collections.abc import Iterable

Condition = int
ALWAYS, NEVER = 1, -1


class TooComplexError(Exception):
    """The script has used up its share of work. What was found until then still holds."""


class Logic:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._nodes = [
            (0, 0, 0),
            (0, 0, 0),
        ]  # test, if it fails, if it holds; the oldest test is on top, as in the script
        self._known: dict[tuple[int, int, int], Condition] = {}
        self._products: dict[tuple[Condition, Condition], Condition] = {}

    @property
    def work(self) -> int:
        return len(self._products)

    def test(self) -> Condition:
        """A new test, independent of all others."""
        return self._node(len(self._nodes), NEVER, ALWAYS)

    def both(self, a: Condition, b: Condition) -> Condition:
        if a in (b, NEVER) or b == ALWAYS:
            return a
        if a == ALWAYS or b == NEVER:
            return b
        if a == -b:
            return NEVER
        key = (a, b) if a < b else (b, a)
        if found := self._products.get(key):
            return found
        if len(self._products) > self.budget:
            raise TooComplexError
        test, a_low, a_high = self._nodes[abs(a)]
        other, b_low, b_high = self._nodes[abs(b)]
        if test > other:
            test, a_low, a_high = other, a, a
        elif a < 0:
            a_low, a_high = -a_low, -a_high
        if other > test:
            b_low = b_high = b
        elif b < 0:
            b_low, b_high = -b_low, -b_high
        found = self._products[key] = self._node(test, self.both(a_low, b_low), self.both(a_high, b_high))
        return found

    def either(self, a: Condition, b: Condition) -> Condition:
        return -self.both(-a, -b)

    def every(self, conditions: Iterable[Condition]) -> Condition:
        result = ALWAYS
        for condition in conditions:
            result = self.both(result, condition)
        return result

    def some(self, conditions: Iterable[Condition]) -> Condition:
        return -self.every(-condition for condition in conditions)

    def meet(self, a: Condition, b: Condition) -> bool:
        """Whether both can hold at once."""
        return self.both(a, b) != NEVER

    def tests_in(self, condition: Condition) -> list[Condition]:
        """The tests that it depends on, oldest first."""
        seen, pending, tests = {1}, [abs(condition)], set()
        while pending:
            if (node := pending.pop()) not in seen:
                seen.add(node)
                test, low, high = self._nodes[node]
                tests.add(test)
                pending += (abs(low), high)
        return sorted(tests)

    def parts(self, condition: Condition) -> tuple[Condition, Condition, Condition]:
        """The oldest test that it depends on, and what is left of it if that fails and if it holds."""
        test, low, high = self._nodes[abs(condition)]
        return (test, low, high) if condition > 0 else (test, -low, -high)

    def _node(self, test: int, low: Condition, high: Condition) -> Condition:
        if low == high:
            return low
        key = (test, low, high) if high > 0 else (test, -low, -high)
        node = self._known.get(key)
        if node is None:
            node = self._known[key] = len(self._nodes)
            self._nodes.append(key)
        return node if high > 0 else -node
