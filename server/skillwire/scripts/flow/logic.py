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
        self._nodes = {ALWAYS: (0, 0, 0), NEVER: (0, 0, 0)}
        """Each condition and its negation: test, if it fails, if it holds. The oldest test is on top."""
        self._known: dict[tuple[int, int, int], Condition] = {}
        self._products: dict[int, Condition] = {}

    @property
    def work(self) -> int:
        return len(self._products)

    def test(self) -> Condition:
        """A new test, independent of all others."""
        return self._node(len(self._known) + 2, NEVER, ALWAYS)

    def both(self, a: Condition, b: Condition) -> Condition:
        if a > b:
            a, b = b, a
        if b == ALWAYS or a == b:
            return a
        if a == ALWAYS:
            return b
        if a == NEVER or b == NEVER or a == -b:
            return NEVER
        products, key = self._products, (a << 32) + b
        if found := products.get(key):
            return found
        if len(products) > self.budget:
            raise TooComplexError
        test, a_low, a_high = self._nodes[a]
        other, b_low, b_high = self._nodes[b]
        if test > other:
            test, a_low, a_high = other, a, a
        elif other > test:
            b_low = b_high = b
        low = NEVER if a_low == NEVER or b_low == NEVER else self.both(a_low, b_low)
        high = NEVER if a_high == NEVER or b_high == NEVER else self.both(a_high, b_high)
        found = products[key] = low if low == high else self._node(test, low, high)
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
        return self._nodes[condition]

    def _node(self, test: int, low: Condition, high: Condition) -> Condition:
        key = (test, low, high) if high > 0 else (test, -low, -high)
        node = self._known.get(key)
        if node is None:
            node = self._known[key] = len(self._known) + 2
            self._nodes[node], self._nodes[-node] = key, (test, -key[1], -key[2])
        return node if high > 0 else -node
