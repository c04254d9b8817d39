"""Conditions, as binary decision diagrams over the tests whose outcome is unknown.

A condition is an integer, equal conditions are the same integer, and `-condition` is its negation.
"""

from collections.abc import Iterable

Condition = int
ALWAYS, NEVER = 1, -1
_SPREAD = 2_654_435_761
"""Makes one key of two conditions, with low bits that depend on both."""


class TooComplexError(Exception):
    """The script has used up its share of work. What was found until then still holds."""


class Logic:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._nodes = [(0, 0, 0), (0, 0, 0)]
        """Each positive condition: test, if it fails, if it holds. The oldest test is on top."""
        self._known: dict[tuple[int, int, int], Condition] = {}
        self._products: dict[int, Condition] = {}

    @property
    def work(self) -> int:
        return len(self._products)

    def test(self) -> Condition:
        """A new test, independent of all others."""
        test = len(self._nodes)
        self._nodes.append((test, NEVER, ALWAYS))
        self._known[test, NEVER, ALWAYS] = test
        return test

    def both(self, a: Condition, b: Condition) -> Condition:
        """A third of the time that scripts take is spent here, so it calls nothing but itself."""
        if a > b:
            a, b = b, a
        if b == ALWAYS or a == b:
            return a
        if a == ALWAYS:
            return b
        if a == NEVER or b == NEVER or a == -b:
            return NEVER
        products, key = self._products, a * _SPREAD + b
        if found := products.get(key):
            return found
        if len(products) > self.budget:
            raise TooComplexError
        nodes = self._nodes
        test, a_low, a_high = nodes[a if a > 0 else -a]
        other, b_low, b_high = nodes[b if b > 0 else -b]
        if a < 0:
            a_low, a_high = -a_low, -a_high
        if b < 0:
            b_low, b_high = -b_low, -b_high
        if test > other:
            test, a_low, a_high = other, a, a
        elif other > test:
            b_low = b_high = b
        low = NEVER if a_low == NEVER or b_low == NEVER else self.both(a_low, b_low)
        high = NEVER if a_high == NEVER or b_high == NEVER else self.both(a_high, b_high)
        if low == high:
            products[key] = low
            return low
        node, new = (test, low, high) if high > 0 else (test, -low, -high), len(nodes)
        if (found := self._known.setdefault(node, new)) == new:
            nodes.append(node)
        found = products[key] = found if high > 0 else -found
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
