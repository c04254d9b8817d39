"""Follows a script from its start and sums up what it does."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from importlib import import_module

from skillwire.scripts.decisions import Block, decide, tools_for, undisturbed
from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.logic import ALWAYS, NEVER, Condition, TooComplexError
from skillwire.scripts.flow.machine import Machine, Setting, Starter
from skillwire.scripts.flow.paths import FULL_LIMITS
from skillwire.scripts.flow.printing import forms, snapshots
from skillwire.scripts.flow.values import Const, Items, Status, Value, from_outside
from skillwire.scripts.language import Language
from skillwire.scripts.summary import Constant, Datum, Exit, Output, Read, Run, Summary, Swallowed
from skillwire.text.spans import Span

Judge = Callable[[Output | None, int], bool]
"""Whether an exit code blocks, together with what is on stdout."""

_MAX_RUNS_PER_EXIT = 12
_MAX_EFFECTS = 300
_REASONS = ("permissionDecisionReason", "reason", "message", "systemMessage")


def _starter(language: Language) -> Starter:
    package = "javascript" if language == "typescript" else language
    start: Starter = import_module(f"skillwire.scripts.{package}.statements").start
    return start


def summarise(
    setting: Setting, language: Language, code: Code, arguments: Sequence[str] | None, judge: Judge
) -> Summary:
    """`arguments` is None where they can be anything."""
    machine = Machine(setting, _starter)
    if setting.event is None:
        machine.sinks = {}  # what other scripts print is nobody's reply
    given: list[Value] = [Const(each) for each in arguments or ()]
    if arguments is None:
        given = [Items(ALWAYS, [from_outside("argument", "", None)], exact=False)]
    try:
        status = machine.start(language, code, given)
    except (TooComplexError, RecursionError):
        machine.complete = False
        ended = [jump for jump in machine.jumps if jump.kind == "exit"]
        cases = [(jump.condition, jump.value) for jump in ended]
    else:
        cases = [(machine.reach, status)]
    summary = Summary(
        files=tuple(machine.files),
        variables=tuple(Constant(name, span) for span, name in machine.variables.items()),
        replaced_variables=frozenset(each.name for each in machine.replaced if each.kind == "variable"),
        acts=machine.acts or machine.writes_files,
        tests_stdin=machine.skipped_reads
        or any(origin.kind == "stdin" for test in machine.tests.values() for origin in test.origins),
        second_reads=tuple(machine.second_reads.items()),
        tool_tests=tuple(Constant(text, span) for span, text in machine.tool_tests.items()),
        patterns=tuple(machine.patterns.values()),
        formats=tuple(machine.formats.values()),
        constants=tuple(Constant(text, span) for span, text in machine.constants.items()),
    )
    machine.logic.budget = machine.logic.work + FULL_LIMITS.work
    try:
        summary = summary._replace(objects=tuple(_replies(machine)))
        return _Outcomes(machine, code, cases, judge).added_to(summary)
    except (TooComplexError, RecursionError):
        exits = [*(exit for _, exit in machine.exits), Exit(None, code.span(0, 0))]
        return summary._replace(runs=tuple(Run((), exit, False, False) for exit in dict.fromkeys(exits)))


def _replies(machine: Machine) -> Iterator[Datum]:
    for record in machine.records.values():
        if "hookSpecificOutput" in record.entries:
            machine.reach = record.born
            yield from dict.fromkeys(datum for _, datum in snapshots(machine, record, record.born))


def _reason(datum: Datum) -> str:
    for name in _REASONS:
        if (field := datum.field(name)) and isinstance(field.value.value, str):
            return field.value.value
    return next(filter(None, (_reason(field.value) for field in datum.fields)), "")


class _Outcomes:
    def __init__(self, machine: Machine, code: Code, cases: list[tuple[Condition, Value]], judge: Judge) -> None:
        self.machine, self.logic, self.judge = machine, machine.logic, judge
        self.calm = undisturbed(machine)
        self.filled = {path: machine.input(path, None).truth for path, _ in machine.reads}
        self.ends: list[tuple[Condition, Exit]] = []
        for reach, status in cases:
            machine.reach = reach
            for condition, value in machine.cases(status):
                place = machine.exit_places.get(value) or code.span(0, 0)
                exit = value.exit if isinstance(value, Status) else Exit(None, place)
                self.ends.append((self.logic.both(reach, condition), exit))
        if (rest := -self.logic.some(condition for condition, _ in self.ends)) != NEVER:
            self.ends.append((rest, Exit(None, code.span(0, 0))))
        if max(len(self.ends), len(machine.printed)) > _MAX_EFFECTS:
            raise TooComplexError
        if not machine.complete:  # exits on paths that were given up
            known = {exit for _, exit in self.ends}
            self.ends += [
                (self.logic.both(when, rest), exit)
                for when, exit in machine.exits
                if exit not in known and self.logic.meet(when, rest)
            ]
        self.outputs = list(self._outputs())

    def _outputs(self) -> Iterator[tuple[Condition, Output]]:
        tests = self.machine.tests.items()
        switches = (
            test
            for test, what in tests
            if {origin.kind for origin in what.origins} - {"constant"} in ({"variable"}, {"argument"})
        )
        usual = self.logic.both(self.calm, self.logic.every(-test for test in switches))
        for condition, stream, value, statement in self.machine.printed:
            is_incidental = not self.logic.meet(condition, usual)
            if value is None:
                yield condition, Output(stream, "foreign", statement, incidental=is_incidental)
            for form, text, datum in forms(value) if value else ():
                yield condition, Output(stream, form, statement, text, datum, is_incidental)

    def added_to(self, summary: Summary) -> Summary:
        blocks = list(self._blocks())
        return summary._replace(
            complete=self.machine.complete,
            runs=tuple(dict.fromkeys(run for condition, exit in self.ends for run in self._runs(condition, exit))),
            reads=tuple(self._reads()),
            swallowed=tuple(dict.fromkeys(self._swallowed(blocks))),
            decision=decide(self.machine, blocks),
            output_tools=tuple(self._output_tools()) if self.machine.tool_tests else (),
            output_tests=tuple(self._output_tests()),
        )

    @cached_property
    def _json_reach(self) -> dict[Output, Condition]:
        reach: dict[Output, Condition] = {}
        for condition, output in self.outputs:
            if output.form == "json":
                reach[output] = self.logic.either(reach.get(output, NEVER), condition)
        return reach

    def _output_tools(self) -> Iterator[tuple[Output, frozenset[str]]]:
        return ((each, tools) for each, when in self._json_reach.items() if (tools := tools_for(self.machine, when)))

    def _output_tests(self) -> Iterator[tuple[Output, frozenset[str], bool]]:
        for output, when in self._json_reach.items():
            tests = [self.machine.tests[test].origins for test in self.logic.tests_in(when)]
            strings = frozenset(each.name for origins in tests for each in origins if each.kind == "constant")
            yield output, strings, any({each.kind for each in test} == {"argument", "constant"} for test in tests)

    def _runs(self, reach: Condition, exit: Exit) -> Iterator[Run]:
        """Splits the paths to an exit by what they print. Past a limit, each further output gets just one run."""
        both = self.logic.both
        cells: list[tuple[Condition, tuple[Output, ...]]] = [(reach, ())]
        for condition, output in self.outputs:
            if both(reach, condition) == NEVER:
                continue
            split, is_shown = [], False
            for cell, outputs in cells:
                without, within = both(cell, -condition), both(cell, condition)
                if without != NEVER:
                    split.append((without, outputs))
                if within != NEVER and (without == NEVER or not is_shown or len(cells) < _MAX_RUNS_PER_EXIT):
                    split.append((within, (*outputs, output)))
                    is_shown = True
            cells = split
        latest = self.logic.tests_in(reach)[-3:]
        tests = (self.machine.tests[test] for test in latest)
        judges_input = any(
            origin.kind in ("input", "stdin") or origin.name.startswith("CLAUDE_TOOL")
            for test in tests
            for origin in test.origins
        )
        of_tool = {test for path, test in self.filled.items() if path[0] == "tool_input"}
        lacks_input = any(test in of_tool and not self.logic.meet(reach, test) for test in latest[-1:])
        for cell, outputs in cells:
            yield Run(outputs, exit, not self.logic.meet(cell, self.calm), judges_input, lacks_input)

    def _blocks(self) -> Iterator[Block]:
        logic, by_reply = self.logic, NEVER
        on_stdout = [(condition, output) for condition, output in self.outputs if output.stream == "stdout"]
        for condition, output in on_stdout:
            if output.form == "json" and self.judge(output, 0):
                noise = logic.some(
                    when for when, other in on_stdout if other is not output and other.form in ("text", "json")
                )
                if (alone := logic.both(condition, -noise)) != NEVER:
                    by_reply = logic.either(by_reply, alone)
                    place = self.machine.places.get((condition, output.span), output.span)
                    yield Block(alone, _reason(output.datum), place)
        for condition, exit in self.ends:
            if exit.code and self.judge(None, exit.code) and (rest := logic.both(condition, -by_reply)) != NEVER:
                said = [
                    output
                    for when, output in self.outputs
                    if output.form != "foreign" and logic.meet(when, rest) and not logic.meet(when, -condition)
                ]
                yield Block(
                    rest,
                    " ".join(_reason(output.datum) or output.text for output in said),
                    self._place(condition, exit),
                )

    def _place(self, condition: Condition, exit: Exit) -> Span:
        """The exit, or the call of the helper that says why and exits or returns the code."""
        calls = (place for (when, span), place in self.machine.places.items() if when == condition and place != span)
        return next(calls, exit.span)

    def _reads(self) -> Iterator[Read]:
        machine = self.machine
        effects = dict.fromkeys(when for when, _ in (*self.ends, *self.outputs)) if machine.reads else {}
        tests_of = {when: set(self.logic.tests_in(when)) for when in effects}
        deciding = {test for tests in tests_of.values() for test in tests}
        tests = (what for test, what in machine.tests.items() if test in deciding or len(what.origins) > 1)
        tested = {origin.name for what in tests for origin in what.origins if origin.kind == "input"}
        chains = [
            {tuple(each.name.split(".")) for each in chain if each.kind == "input"} for chain in machine.fallbacks
        ]
        replaced = {origin.name for origin in machine.replaced if origin.kind == "input"}
        printing = {when for when, _ in self.outputs}
        for (path, span), condition in machine.reads.items():
            if path not in machine.assigned and condition != NEVER:
                fallbacks = frozenset(other for chain in chains if path in chain for other in chain) - {path}
                name, filled = ".".join(path), self.filled[path]
                silences = bool(filled and printing) and not any(self.logic.meet(filled, when) for when in printing)
                tools = tools_for(machine, condition)
                unlocks = self._unlocked_by(filled, tests_of) if len(path) == 1 and filled in deciding else ()
                yield Read(path, span, tools, fallbacks, name in tested, name in replaced, silences, unlocks)

    def _unlocked_by(self, test: Condition, tests_of: dict[Condition, set[Condition]]) -> tuple[Output, ...]:
        free = {each for when, each in self.outputs if test not in tests_of[when] or self.logic.meet(when, -test)}
        return tuple(dict.fromkeys(each for _, each in self.outputs if each not in free))

    def _swallowed(self, blocks: list[Block]) -> Iterator[Swallowed]:
        logic = self.logic
        heard = logic.some(
            [*(block.condition for block in blocks), *(when for when, exit in self.ends if exit.code in (2, None))]
        )
        for condition, exit in self.machine.exits:
            if exit.code == 2 and not logic.meet(condition, heard):
                culprits = [
                    (span, removal) for when, span, removal in self.machine.swallowers if logic.meet(when, condition)
                ]
                final = next((last.span for when, last in self.ends if logic.meet(when, condition)), exit.span)
                yield Swallowed(exit, *(culprits[0] if culprits else (final, ())))
