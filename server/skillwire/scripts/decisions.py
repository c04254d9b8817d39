"""What a script's blocks depend on: a marker, a switch, a handler, a listing."""

from collections.abc import Callable, Iterator

from skillwire.scripts.flow.logic import NEVER, Condition
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.paths import Test
from skillwire.scripts.located import shown
from skillwire.scripts.summary import Constant, Decision, Denial, Fork, Property
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_SWITCH = rx(
    r"(?i)disabl|enabl|skip|bypass|overrid|enforc|allow|force|strict|unsafe|unlock|exempt|PLUGIN_OPTION"
    r"|(?<![a-z])(?:off|mode|no)(?![a-z])"
)
_LOCATIONS = rx(
    r"(?:HOME|PATH|PWD|USER|TMPDIR|CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA|TOOL_\w+|FILE\w+)|TOOL_\w+|)$"
)
_REMOVAL = rx(r"(?i)\b(?:remov|delet)(?:e|ing) [^\n]{0,40}?\w[./]|\brm \S*[./]")
_PATH_FIELDS = ("tool_input.file_path", "tool_input.notebook_path")


class Block(NamedTuple):
    condition: Condition
    text: str
    span: Span


def tools_for(machine: Machine, condition: Condition) -> frozenset[str] | None:
    """The tools whose calls can meet a condition. None if any other tool's can too."""
    logic, named = machine.logic, machine.tool_name.equals or {}
    if logic.meet(condition, -logic.some(named.values())):
        return None
    return frozenset(str(tool) for tool, holds in named.items() if logic.meet(condition, holds))


def undisturbed(machine: Machine) -> Condition:
    """The condition that nothing throws."""
    return machine.logic.every(-test for test, what in machine.tests.items() if what.kind in ("threw", "missing"))


def _has(test: Test, *kinds: str) -> bool:
    return any(origin.kind in kinds for origin in test.origins)


def _names(test: Test, kind: str) -> list[str]:
    return sorted(origin.name for origin in test.origins if origin.kind == kind)


def _place(test: Test, *kinds: str) -> Span | None:
    return max((origin.span for origin in test.origins if origin.kind in kinds and origin.span), default=None)


def decide(machine: Machine, blocks: list[Block]) -> Decision:
    if not blocks:
        return Decision()
    reading = _Reading(machine, blocks)
    handlers = list(reading.open_handlers())
    return Decision(
        tuple(dict.fromkeys(map(reading.denial, blocks))),
        inert := reading.inert_until_marker(),
        Property(False, handlers[0]) if handlers else reading.fail_closed(),
        reading.escape_hatch(inert),
        tuple(dict.fromkeys(handlers)),
        tuple(dict.fromkeys(reading.globs())),
        machine.writes_files and any(_has(test, "file", "exists") for test in reading.tests.values()),
        reading.denies_outside() if inert.value else None,
        reading.is_gate(),
        reading.is_opt_in(),
        {origin.kind for test in reading.tests.values() for origin in test.origins} - {"constant"} == {"argument"},
    )


class _Reading:
    def __init__(self, machine: Machine, blocks: list[Block]) -> None:
        self.machine, self.logic, self.blocks = machine, machine.logic, blocks
        self.any_block = self.logic.some(block.condition for block in blocks)
        self.calm = undisturbed(machine)
        self.deliberate = self.logic.both(self.any_block, self.calm)
        if self.deliberate == NEVER:
            self.deliberate = self.any_block
        self.tests = self.tests_in(self.deliberate)

    def tests_in(self, condition: Condition) -> dict[Condition, Test]:
        return {test: self.machine.tests[test] for test in self.logic.tests_in(condition)}

    def failing(self, wanted: Callable[[Test], object]) -> Condition:
        """The condition that every test of a kind fails."""
        return self.logic.every(-test for test, what in self.tests.items() if wanted(what))

    def denial(self, block: Block) -> Denial:
        tests = self.tests_in(block.condition)
        last = max(tests, default=0)
        leading = (what for test, what in tests.items() if test == last or self.logic.meet(block.condition, test))
        strings = dict.fromkeys(shown(name) for test in leading for name in _names(test, "constant"))
        tools, forks = tools_for(self.machine, block.condition), tuple(self.forks(block.condition))
        return Denial(shown(block.text).strip(), block.span, tools, tuple(strings), forks)

    def forks(self, condition: Condition) -> Iterator[Fork]:
        order, index = [condition] * (abs(condition) != 1), {condition: 0}
        for each in order:
            test, *ends = self.logic.parts(each)
            for end in ends:
                if abs(end) != 1 and index.setdefault(end, len(order)) == len(order):
                    order.append(end)
            what = self.machine.tests[test]
            on_input = any(name.startswith("tool_input") for name in _names(what, "input"))
            strings = tuple(map(shown, _names(what, "constant"))) if on_input else ()
            yield Fork(strings, *(end > 0 if abs(end) == 1 else index[end] for end in ends))

    def is_gate(self) -> bool:
        fields = {name for test in self.tests.values() for name in _names(test, "input")}
        if any(name not in ("", "cwd") and not name.endswith(("_path", "_id")) for name in fields):
            return False
        asks_for_file = any(
            what.kind == "exists" and not self.logic.meet(self.deliberate, test) for test, what in self.tests.items()
        )
        return asks_for_file or any(_has(test, "file", "glob", "command") for test in self.tests.values())

    def is_opt_in(self) -> bool:
        switches = (
            test
            for test, what in self.tests.items()
            if any(not _LOCATIONS.match(name) for name in _names(what, "variable"))
            and not _has(what, "input", "stdin", "exists", "file", "command")
        )
        return any(not self.logic.meet(self.deliberate, -self._is_set(test)) for test in switches)

    def inert_until_marker(self) -> Property:
        def is_marker(test: Test) -> bool:
            return test.kind == "exists" and not any(name.startswith("tool_") for name in _names(test, "input"))

        if not self.logic.meet(self.deliberate, self.failing(is_marker)):
            return Property(True, self._marker([test for test, what in self.tests.items() if is_marker(what)]))
        for handler in self.machine.handlers:
            is_missing = any(what.kind == "missing" for what in self.tests_in(handler.threw).values())
            if is_missing and not handler.catches_all and not self.logic.meet(self.any_block, handler.threw):
                return Property(True, handler.span)
        always = self.logic.both(
            self.deliberate, self.failing(lambda test: is_marker(test) or _has(test, "file", "glob", "command"))
        )
        found = next((block for block in self.blocks if self.logic.meet(block.condition, always)), None)
        return Property(False, found.span) if found and self.machine.complete else Property()

    def _marker(self, markers: list[Condition]) -> Span | None:
        alone = (test for test in markers if not self.logic.meet(self.deliberate, -test))
        return _place(self.tests[next(alone, markers[0])], "exists")

    def open_handlers(self) -> Iterator[Span]:
        """Catch-all handlers after which nothing blocks, around a block or ending in an exit of their own."""
        for handler in self.machine.handlers[::-1]:
            if handler.catches_all and handler.threw != NEVER and not self.logic.meet(self.any_block, handler.threw):
                wraps_block = any(self.logic.meet(self.any_block, each) for each in handler.surrounds)
                if wraps_block or any(self.logic.meet(handler.threw, each) for each in handler.surrounds):
                    yield handler.span

    def fail_closed(self) -> Property:
        """True if a catch-all always blocks. A crash that nothing catches is exit 1."""
        for handler in self.machine.handlers[::-1]:
            always_blocks = handler.threw != NEVER and not self.logic.meet(handler.threw, -self.any_block)
            if handler.catches_all and always_blocks:
                return Property(True, handler.span)
        has_net = any(
            handler.catches_all and self.logic.meet(handler.threw, self.any_block) for handler in self.machine.handlers
        )
        is_shell = not any(path.endswith((".py", "js", "ts")) for path in self.machine.files)
        return Property() if has_net or is_shell or not self.machine.complete else Property(False, self.blocks[0].span)

    def escape_hatch(self, inert: Property) -> Property:
        said = " ".join(block.text for block in self.blocks)
        for test, what in self.tests.items():
            variables = [name for name in _names(what, "variable") if not _LOCATIONS.match(name)]
            decides = bool(variables) and self._disarms(test)
            if variables and (
                (decides and not _has(what, "input", "stdin", "exists", "file")) or any(map(_SWITCH.search, variables))
            ):
                return Property(True, _place(what, "variable"))
            words = [name for name in _names(what, "constant") if len(name) < 60]
            is_setting = _has(what, "file", "exists") and not any(
                name.startswith("tool_") for name in _names(what, "input")
            )
            if is_setting and (switch := next(filter(_SWITCH.search, words), None)):
                return Property(True, next(origin.span for origin in what.origins if origin.name == switch))
            if is_setting and any(len(word) > 7 and "." in word and word in said for word in words):
                return Property(True, _place(what, "file", "exists"))
        if inert.value and _REMOVAL.search(said):
            return inert
        is_plain = self.machine.complete and not any(_has(test, "file", "command") for test in self.tests.values())
        return Property(False, self.blocks[0].span) if is_plain else Property()

    def _is_set(self, test: Condition) -> Condition:
        """The first test of the same variables."""
        names = _names(self.tests[test], "variable")
        return next(each for each, what in self.tests.items() if _names(what, "variable") == names)

    def _disarms(self, test: Condition) -> bool:
        """Whether nothing blocks while a variable is empty, or set and with this test going one way."""
        is_set = self._is_set(test)
        settings = (-is_set, self.logic.both(is_set, test), self.logic.both(is_set, -test))
        return any(each != NEVER and not self.logic.meet(self.deliberate, each) for each in settings)

    def globs(self) -> Iterator[Constant]:
        nothing_found = self.failing(lambda test: _has(test, "glob") and not _has(test, "file"))
        blocks_when_empty = set[Span]()
        for block in self.blocks:
            deliberate = self.logic.both(block.condition, self.calm)
            found = [test for test in self.tests_in(deliberate).values() if _has(test, "glob")]
            if deliberate == NEVER or not found or not (span := _place(found[0], "glob")):
                continue
            if self.logic.meet(deliberate, nothing_found):
                blocks_when_empty.add(span)
            elif span not in blocks_when_empty:
                yield Constant("loop" if found[0].kind == "loop" else "test", span)

    def denies_outside(self) -> Span | None:
        def is_about_path(test: Test) -> bool:
            return any(name in _PATH_FIELDS for name in _names(test, "input")) and len(test.origins) > 1

        def is_containment(test: Test) -> bool:
            is_rooted = "cwd" in _names(test, "input") or "CLAUDE_PROJECT_DIR" in _names(test, "variable")
            return (
                is_rooted
                and not _has(test, "file")
                and all(not name.strip("./\\*") for name in _names(test, "constant"))
            )

        about_path = [test for test in self.tests.values() if is_about_path(test)]
        if not about_path or any(test.kind == "vague" or is_containment(test) for test in about_path):
            return None
        matches_nothing = self.logic.both(self.calm, self.failing(is_about_path))
        for block in self.blocks:
            if self.logic.meet(block.condition, matches_nothing) and not any(
                word in block.text.lower() for word in ("outside", "escape")
            ):
                return block.span
        return None
