"""`try`, its handlers and `finally`."""

from collections.abc import Callable, Iterator

from skillwire.scripts.flow.logic import NEVER, Condition
from skillwire.scripts.flow.machine import Handler, Machine
from skillwire.scripts.flow.paths import Jump, TestKind
from skillwire.scripts.flow.values import ABSENT, Class, External, Record, Value
from skillwire.text.edits import Edit
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_EVERYTHING = frozenset({"Exception", "BaseException"})
_MISSING_FILE = frozenset({"FileNotFoundError", "OSError", "IOError"})


class Catch(NamedTuple):
    span: Span
    names: frozenset[str]
    """The classes that it catches."""
    run: Callable[[list[Jump]], object]
    """Takes the explicit jumps that it has caught."""
    spare_exits: tuple[Edit, ...] = ()


def _class_names(value: Value) -> Iterator[str]:
    if isinstance(value, Record) and value.kind:
        yield from _class_names(value.kind)
    elif isinstance(value, Class):
        yield value.name
        for base in value.bases:
            yield from _class_names(base)
    elif isinstance(value, External):
        yield value.name.rpartition(".")[2]


def _catches(catch: Catch, jump: Jump) -> bool:
    if jump.kind == "exit":
        return not catch.names.isdisjoint(("BaseException", "SystemExit"))
    return jump.kind == "raise" and not catch.names.isdisjoint((*_EVERYTHING, *_class_names(jump.value)))


def attempt(machine: Machine, body: Callable[[], object], catches: list[Catch], then: Callable[[], object]) -> None:
    """Either the body throws at once, into one of the handlers, or it throws only where it says so."""
    logic, since, effects = machine.logic, len(machine.jumps), len(machine.effects)
    before, entries = machine.reach, list[Condition]()
    for catch in catches:
        kind: TestKind = "threw" if catch.names.isdisjoint(_MISSING_FILE) else "missing"
        threw = NEVER if catch.names <= {"SystemExit", "KeyboardInterrupt"} else machine.test(kind=kind)
        entries.append(logic.both(machine.reach, threw))
        machine.reach = logic.both(machine.reach, -threw)
    body()
    inside, thrown = machine.effects[effects:], machine.take(since, "raise", "exit")
    then()
    ends = [machine.reach]
    for catch, entry in zip(catches, entries, strict=True):
        caught = [jump for jump in thrown if _catches(catch, jump)]
        thrown = [jump for jump in thrown if not _catches(catch, jump)]
        machine.swallowers += [
            (jump.condition, catch.span, catch.spare_exits) for jump in caught if jump.kind == "exit"
        ]
        machine.reach = logic.some([entry, *(jump.condition for jump in caught)])
        if machine.reach != NEVER:
            own = len(machine.jumps)
            catch.run(caught)
            ends.append(machine.reach)
            exits = [jump.condition for jump in machine.jumps[own:] if jump.kind == "exit"]
            catches_all = not catch.names.isdisjoint(_EVERYTHING)
            if inside or exits or not machine.frames:
                machine.handlers.append(Handler(catch.span, machine.within(entry), catches_all, (*inside, *exits)))
    machine.jumps += thrown
    machine.reach = before if len(machine.jumps) == since else logic.some(ends)


def finishing(machine: Machine, body: Callable[[], object], final: Callable[[], object], exits_too: bool) -> None:
    """Runs `final` however `body` ends. If it jumps, that replaces the jump that was under way."""
    logic, since = machine.logic, len(machine.jumps)
    body()
    pending = machine.take(since, "return", "break", "continue", "raise", *(("exit",) if exits_too else ()))
    normal = machine.reach
    machine.reach = logic.some([normal, *(jump.condition for jump in pending)])
    final()
    for jump in pending:
        if (condition := logic.both(jump.condition, machine.reach)) != NEVER:
            machine.jumps.append(jump._replace(condition=condition))
    machine.reach = logic.both(normal, machine.reach)


def rethrow(machine: Machine, caught: list[Jump], span: Span) -> None:
    for jump in caught:
        if (condition := machine.logic.both(jump.condition, machine.reach)) != NEVER:
            machine.jumps.append(jump._replace(condition=condition))
            machine.reach = machine.logic.both(machine.reach, -condition)
    machine.jump("raise", ABSENT, span)
