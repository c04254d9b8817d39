"""Values and control flow under conditions.

There is one state for all paths. `reach` is the condition under which the present statement runs, and a value that
differs between paths is a `Choice`.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from skillwire.scripts.flow.logic import ALWAYS, NEVER, Condition, Logic, TooComplexError
from skillwire.scripts.flow.values import (
    ABSENT,
    FALSE,
    NO_ORIGINS,
    SERIALS,
    TRUE,
    Choice,
    Const,
    Items,
    Origins,
    Record,
    Scope,
    Serialised,
    Status,
    Text,
    Unknown,
    Value,
    derived,
    known_text,
    origins_of,
)
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

TestKind = Literal["test", "loop", "exists", "threw", "missing", "vague"]
"""`threw` holds when a `try` block throws, `missing` when it does so because a file or a program is not there.
A `vague` test stands for many others."""
JumpKind = Literal["return", "break", "continue", "raise", "exit"]

_MAX_CASES = 8
_MAX_MERGE_WORK = 400


class Limits(NamedTuple):
    """How many expressions may be followed, and how much work the conditions may take."""

    steps: int
    work: int


FULL_LIMITS = Limits(12_000, 50_000)


class Test(NamedTuple):
    kind: TestKind
    origins: Origins


class Jump(NamedTuple):
    kind: JumpKind
    condition: Condition
    value: Value
    span: Span | None


def _is_loose(value: Value) -> bool:
    """Whether it is neither a code, a flag nor a reply, which must stay tied to the path that made them."""
    return isinstance(value.value, str) if isinstance(value, Const) else not isinstance(value, Record | Serialised)


class Paths:
    def __init__(self) -> None:
        self.logic = Logic(FULL_LIMITS.work)
        self.limits = FULL_LIMITS
        self.reach = ALWAYS
        self.tests: dict[Condition, Test] = {}
        self.jumps: list[Jump] = []
        self.steps = 0
        self._asked: dict[object, Condition] = {}
        self.frames: list[tuple[int, Condition]] = []

    def step(self) -> None:
        self.steps += 1
        if self.steps > self.limits.steps or self.logic.work > self.limits.work:
            raise TooComplexError

    def apart(self, body: Callable[[], Value]) -> Value:
        """Follows `body` as if it were always reached, which keeps its conditions small."""
        outer, since = self.reach, len(self.jumps)
        self.frames.append((next(SERIALS), outer))
        self.reach = ALWAYS
        result = body()
        self.frames.pop()
        jumps = (jump._replace(condition=self.logic.both(outer, jump.condition)) for jump in self.jumps[since:])
        self.jumps[since:] = [jump for jump in jumps if jump.condition != NEVER]
        self.reach = self.logic.both(outer, self.reach)
        return result

    def within(self, condition: Condition, serial: int = -1) -> Condition:
        """A condition as seen from where the thing with that serial number was made, or from the script's start."""
        for start, outer in reversed(self.frames):
            if start > serial:
                condition = self.logic.both(outer, condition)
        return condition

    def test(self, origins: Origins = NO_ORIGINS, kind: TestKind = "test") -> Condition:
        condition = self.logic.test()
        self.tests[condition] = Test(kind, origins)
        return condition

    def asked(self, question: str, subject: Value, other: Value) -> Condition:
        """A test that has the same outcome wherever the script puts it to the same value."""
        key = question, subject, known_text(other) or other
        if key not in self._asked:
            self._asked[key] = self.test(origins_of((subject, other)))
        return self._asked[key]

    def cases(self, value: Value) -> list[tuple[Condition, Value]]:
        """What the value can be here."""
        if not isinstance(value, Choice):
            return [(ALWAYS, value)]
        both, reach = self.logic.both, self.reach
        return [case for case in zip(value.conditions, value.parts, strict=True) if both(reach, case[0]) != NEVER]

    def narrowed(self, value: Value) -> Value:
        if isinstance(value, Choice) and len(cases := self.cases(value)) == 1:
            return cases[0][1]
        return value

    def merged(self, cases: Iterable[tuple[Condition, Value]]) -> Value:
        logic, found, work = self.logic, dict[Value, Condition](), self.logic.work
        for condition, value in cases:
            inner = zip(value.conditions, value.parts, strict=True) if isinstance(value, Choice) else [(ALWAYS, value)]
            for each, part in inner:
                if (when := logic.both(condition, each)) != NEVER:
                    found[part] = logic.either(found.get(part, NEVER), when)
        if len(found) > _MAX_CASES:
            self._blur(found)
        if len(found) > 1 and logic.work - work > _MAX_MERGE_WORK and all(map(_is_loose, found)):
            tests = [self.tests[test] for when in found.values() for test in logic.tests_in(when)]
            return self._loosened(list(found), tests)
        if len(found) > 1:
            return Choice([(condition, value) for value, condition in found.items()])
        return next(iter(found), ABSENT)

    def _blur(self, found: dict[Value, Condition]) -> None:
        """Folds the computed and long strings of a wide choice into one unknown."""
        vague = [
            value
            for value in found
            if type(value) in (Unknown, Text) or (type(value) is Const and len(known_text(value) or "") > 20)
        ]
        if len(vague) > 1:
            blurred = derived(*vague)
            blurred.options = tuple(vague)
            blurred.truth = self.logic.some(self.logic.both(found[value], self.truth(value)) for value in vague)
            found[blurred] = self.logic.some([found.pop(value) for value in vague])

    def simplified(self, value: Value, since: int) -> Value:
        """The same alternatives, each under a new test that stands for those made since `len(tests)` was `since`."""
        if not isinstance(value, Choice):
            return value
        return self._loosened([part for _, part in self.cases(value)], list(self.tests.values())[since:])

    def _loosened(self, parts: list[Value], tests: list[Test]) -> Value:
        """The empty ones come last, so that they are what is left when every test fails."""
        origins = NO_ORIGINS.union(*[test.origins for test in tests])
        parts = [derived(each) if type(each) is Unknown else each for each in parts]
        return self.any_of(sorted(parts, key=lambda part: isinstance(part, Const) and not part.value), origins)

    def any_of(self, values: list[Value], origins: Origins) -> Value:
        rest, cases = ALWAYS, []
        for index, value in enumerate(values, 1):
            taken = rest if index == len(values) else self.logic.both(rest, self.test(origins, "vague"))
            cases.append((taken, value))
            rest = self.logic.both(rest, -taken)
        return self.merged(cases)

    def choose(self, condition: Condition, then: Value, otherwise: Value) -> Value:
        if condition == ALWAYS or then is otherwise:
            return then
        return otherwise if condition == NEVER else self.merged([(condition, then), (-condition, otherwise)])

    def boolean(self, condition: Condition) -> Value:
        return self.choose(condition, TRUE, FALSE)

    def holds(self, value: Value, predicate: Callable[[Value], Condition]) -> Condition:
        """The condition under which a predicate of plain values holds for one that may be a choice."""
        if not isinstance(value, Choice):
            return predicate(value)
        return self.logic.some([self.logic.both(when, predicate(part)) for when, part in self.cases(value)])

    def truth(self, value: Value, kind: TestKind = "test") -> Condition:
        if isinstance(value, Const):
            return ALWAYS if value.value else NEVER
        if isinstance(value, Unknown):
            value.truth = value.truth or self.test(value.sources, kind)
            return value.truth
        if isinstance(value, Choice):
            return self.holds(value, lambda part: self.truth(part, kind))
        if isinstance(value, Text):
            has_literal = any(isinstance(part, Const) for part in value.parts)
            return ALWAYS if has_literal else self.logic.some([self.truth(part) for part in value.parts])
        if isinstance(value, Items):
            return self.logic.some(condition for condition, _ in value.entries)
        if isinstance(value, Record) and not value.kind:
            present = self.logic.some([self.is_present(entry) for entry in value.entries.values()])
            return self.test(value.sources) if value.open and present != ALWAYS else present
        return ALWAYS

    def is_present(self, value: Value) -> Condition:
        return self.holds(value, lambda part: NEVER if part is ABSENT else ALWAYS)

    def equal(self, left: Value, right: Value) -> Condition:
        if isinstance(left, Choice) and isinstance(right, Choice):
            return self.test(origins_of((left, right)))
        return self.holds(left, lambda a: self.holds(right, lambda b: self._equal(a, b)))

    def _equal(self, left: Value, right: Value) -> Condition:
        left, right = (Const(text) if (text := known_text(each)) else each for each in (left, right))
        if isinstance(left, Const):
            left, right = right, left
        if not isinstance(right, Const):
            return self.test(origins_of((left, right)))
        if isinstance(left, Const):
            return ALWAYS if left.value == right.value or str(left.value) == str(right.value) else NEVER
        if not isinstance(left, Unknown):
            return NEVER if right.value is None else self.test(origins_of((left, right)))
        if right.value == "" or (left.numeric and right.value == "0"):
            return -self.truth(left)
        equals = left.equals = left.equals or {}
        if right.value not in equals:
            is_empty = right.value in (None, False, "0")
            truth = self.truth(left) if not is_empty else ALWAYS if right.value else -self.truth(left)
            others = self.logic.both(truth, -self.logic.some(equals.values()))
            if others == NEVER:
                return NEVER
            equals[right.value] = self.logic.both(others, self.test(left.sources | right.origins))
        return equals[right.value]

    def branch(self, condition: Condition, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        return self.fork([(condition, then), (-condition, otherwise)])

    def maybe(self, condition: Condition, action: Callable[[], object]) -> None:
        self.branch(condition, lambda: (action(), ABSENT)[1], lambda: ABSENT)

    def fork(self, arms: Iterable[tuple[Condition, Callable[[], Value]]]) -> Value:
        """Follows each arm that can be taken. Their conditions exclude each other and leave no path out."""
        before, ends, results, intact = self.reach, [], [], True
        for condition, arm in arms:
            self.reach = start = self.logic.both(before, condition)
            if start != NEVER:
                value = arm()
                intact = intact and self.reach == start
                if self.reach != NEVER:
                    ends.append(self.reach)
                    results.append((condition, value))
        self.reach = before if intact else self.logic.some(ends)
        if len(results) == 1 or (results and all(value is results[0][1] for _, value in results)):
            return results[0][1]
        return self.merged(results)

    def each(self, value: Value, action: Callable[[Value], Value]) -> Value:
        """Applies an operation on plain values to one that may be a choice."""
        if not isinstance(value, Choice):
            return action(value)
        cases = self.cases(value)
        rest = -self.logic.some(condition for condition, _ in cases[:-1])
        cases[-1:] = [(rest, part) for _, part in cases[-1:]]
        return self.fork([(when, partial(action, part)) for when, part in cases])

    def assign(self, scope: Scope, name: str, value: Value) -> None:
        reach = self.within(self.reach, scope.serial)
        if name in scope.names and scope.born.get(name) != reach:
            scope.names[name] = self.choose(reach, value, scope.names[name])
        else:
            scope.names[name], scope.born[name] = value, reach

    def jump(self, kind: JumpKind, value: Value = ABSENT, span: Span | None = None) -> None:
        if self.reach != NEVER:
            self.jumps.append(Jump(kind, self.reach, value, span))
        self.reach = NEVER

    def take(self, since: int, *kinds: JumpKind) -> list[Jump]:
        """Removes and returns the jumps of some kinds that were made since `len(jumps)` was `since`."""
        recent = self.jumps[since:]
        self.jumps[since:] = [jump for jump in recent if jump.kind not in kinds]
        return [jump for jump in recent if jump.kind in kinds]

    def catching(self, kinds: tuple[JumpKind, ...], body: Callable[[], Value]) -> Value:
        """Runs `body`, and goes on after it where it jumps. The result is the jump's value, or else the body's."""
        before, since = self.reach, len(self.jumps)
        value = body()
        ends = [*((jump.condition, jump.value) for jump in self.take(since, *kinds)), (self.reach, value)]
        ends = [end for end in ends if end[0] != NEVER]
        self.reach = before if len(self.jumps) == since else self.logic.some(condition for condition, _ in ends)
        if len(ends) == 1 or (ends and all(each is ends[0][1] for _, each in ends)):
            return ends[0][1]
        return self.merged(ends)

    def loop(self, scope: Scope, changed: Iterable[str], body: Callable[[], object]) -> None:
        """Follows one round. Since it may be a later one, the variables that the body changes may hold anything."""
        later = 0
        for name in changed:
            holder = scope.holding(name)
            if holder and not isinstance(old := holder.names[name], Unknown | Status):
                later = later or self.test(kind="loop")
                holder.names[name] = self.choose(later, derived(old), old)
        self.catching(("break", "continue"), lambda: (body(), ABSENT)[1])
