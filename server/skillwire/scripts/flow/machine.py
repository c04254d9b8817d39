"""The script's surroundings: its input, its streams, its exit, and a record of what it does with them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.logic import ALWAYS, NEVER, Condition, TooComplexError
from skillwire.scripts.flow.paths import FULL_LIMITS, Limits, Paths
from skillwire.scripts.flow.printing import is_unfinished, spellings
from skillwire.scripts.flow.values import (
    ABSENT,
    EMPTY,
    Call,
    Choice,
    Const,
    Function,
    Input,
    Items,
    Origin,
    Origins,
    Record,
    Scope,
    Serialised,
    Status,
    Unknown,
    Value,
    derived,
    from_outside,
    joined,
    known_text,
    located,
    origins_of,
    string_of,
    text_of,
)
from skillwire.scripts.flow.voices import Voices
from skillwire.scripts.language import Language
from skillwire.scripts.located import HOLE
from skillwire.scripts.summary import Dialect, Exit, ExitKind, Format, Pattern, Statement, Stream
from skillwire.text.edits import Edit
from skillwire.text.hosts import OTHER_HOSTS
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

_MAX_CALL_DEPTH = 14
_MAX_REPEATED_STEPS = 400
_MAX_DRAINS = 8
_MAX_TOOLS = 100
_MAX_CALL_WORK = 1_500
_SILENT_LIMITS = Limits(5_000, 20_000)
_FOREIGN_PREFIXES = tuple(f"{host.upper()}_" for host in OTHER_HOSTS)
_ALWAYS_FILLED = ((), ("tool_input",), ("tool_name",), ("cwd",), ("session_id",))


class Setting(NamedTuple):
    """How a script is started."""

    read: Callable[[str], Source | None]
    resolve: Callable[[Language, str, str], Source | None]
    """The user's file that a script, given by its path, means by a name."""
    event: str | None = None
    tools: frozenset[str] | None = None
    variables: Mapping[str, str] = {}
    absent: frozenset[str] = frozenset()
    """Fields that tell events apart, and that this one lacks."""


class Printed(NamedTuple):
    condition: Condition
    stream: Stream
    value: Value | None
    """None for whatever another program prints."""
    statement: Statement


class Handler(NamedTuple):
    span: Span
    threw: Condition
    catches_all: bool
    surrounds: tuple[Condition, ...]
    """The conditions of the outputs and exits in its `try` block, and of its own exits."""


Capture = list[tuple[Condition, Value]]
Sink = Stream | Capture | None
Starter = Callable[["Machine", Code, list[Value]], Value]


class Machine(Paths):
    def __init__(self, setting: Setting, starter: Callable[[Language], Starter]) -> None:
        super().__init__()
        self.setting = setting
        self.complete = True
        self.stdin: Value = Unknown(frozenset((Origin("stdin", "", None),)), ALWAYS)
        self.drains: list[tuple[Condition, Span]] = []
        self.second_reads: dict[Span, Span] = {}
        self.tool_tests: dict[Span, str] = {}
        self.sinks: dict[int, Sink] = {1: "stdout", 2: "stderr"}
        self.exported: dict[str, Value] = {name: Const(text) for name, text in setting.variables.items()}
        self.files: dict[str, None] = {}
        self.modules: dict[str, Scope] = {}
        self.methods: dict[str, Function | None] = {}
        self.printed: list[Printed] = []
        self.exits: list[tuple[Condition, Exit]] = []
        self.exit_places: dict[Value, Span] = {}
        self.effects: list[Condition] = []
        self.reads: dict[tuple[tuple[str, ...], Span], Condition] = {}
        self.assigned: set[tuple[str, ...]] = set()
        self.fallbacks: list[Origins] = []
        self.replaced: set[Origin] = set()
        self.variables: dict[Span, str] = {}
        self.records: dict[Span | None, Record] = {}
        self.patterns: dict[object, Pattern] = {}
        self.formats: dict[object, Format] = {}
        self.constants: dict[Span, str] = {}
        self.handlers: list[Handler] = []
        self.swallowers: list[tuple[Condition, Span, tuple[Edit, ...]]] = []
        self.writes_files = self.acts = self.skipped_reads = False
        self.voices = Voices()
        self.call_sites: list[tuple[Span, Condition]] = []
        self.places: dict[tuple[Condition, Span], Span] = {}
        self._starter = starter
        self._outside: dict[object, Unknown] = {}
        self._calling: list[object] = []
        self._costly: set[object] = set()
        self._idle: dict[object, tuple[int, Origins]] = {}
        self.tool_name = self._tool_name()

    def _tool_name(self) -> Unknown:
        name = self.input(("tool_name",), None)
        if self.setting.tools and len(self.setting.tools) <= _MAX_TOOLS:
            rest, name.equals = ALWAYS, {}
            for index, tool in enumerate(sorted(self.setting.tools), 1):
                name.equals[tool] = rest if index == len(self.setting.tools) else self.logic.both(rest, self.test())
                rest = self.logic.both(rest, -name.equals[tool])
        return name

    def lose_track(self, *values: Value) -> Unknown:
        """Notes that something happens here that may print or exit."""
        self.complete = self.complete and self.reach == NEVER
        return derived(*values)

    def written(self, span: Span) -> str:
        source = self.setting.read(span.path)
        return source.text[span.start : span.end] if source else ""

    def literal(self, string: Const) -> Const:
        if string.span and string.value:
            self.constants[string.span] = str(string.value)
        return string

    def input(self, path: tuple[str, ...], span: Span | None) -> Unknown:
        if path not in self._outside:
            self._outside[path] = Input(path, span)
            self._outside[path].truth = ALWAYS if path in _ALWAYS_FILLED else 0
        return self._outside[path]

    def decoded(self, text: Value) -> Value:
        """The result of parsing a string as JSON."""
        if isinstance(text, Input) or isinstance(text := self.narrowed(text), Input):
            return text
        sources = {origin.kind for origin in text.origins} - {"constant"}
        return self.input((), None) if sources == {"stdin"} and self.setting.event else derived(text)

    def field(self, holder: Input, key: Const) -> Value:
        path = (*holder.path, str(key.value))
        if key.span:
            self.reads[path, key.span] = self.logic.either(
                self.reads.get((path, key.span), NEVER), self.within(self.reach)
            )
        if len(path) == 1 and path[0] in self.setting.absent:
            return ABSENT
        return Const(self.setting.event) if path == ("hook_event_name",) else self.input(path, key.span)

    def variable(self, name: Value, span: Span) -> Value:
        """An environment variable."""
        text = string_of(name)
        if text is None:
            return from_outside("variable", "", span, name)
        if text in self.exported:
            return self.exported[text]
        if text.startswith(_FOREIGN_PREFIXES) and self.setting.event:
            return ABSENT
        self.variables[span] = text
        return self._outside.setdefault(text, from_outside("variable", text, span))

    def otherwise(self, value: Value, fallback: Callable[[], Value], truth: Condition = 0) -> Value:
        """`value or fallback()`."""
        results: list[Value] = []

        def fall_back() -> Value:
            results.append(fallback())
            return results[0]

        result = self.branch(truth or self.truth(value), lambda: value, fall_back)
        if results and any(origin.kind == "input" for origin in results[0].origins):
            self.fallbacks.append(value.origins | results[0].origins)
        if results:
            self._note_stand_in(value, results[0])
        is_blank = results and isinstance(results[0], Const | Record) and self.truth(results[0]) == NEVER
        return value if is_blank and isinstance(value, Unknown) else result

    def assign(self, scope: Scope, name: str, value: Value) -> None:
        old = scope.names.get(name)
        if isinstance(old, Unknown) and old.truth and not self.logic.meet(self.reach, old.truth):
            self._note_stand_in(old, value)
        super().assign(scope, name, value)

    def _note_stand_in(self, empty: Value, other: Value) -> None:
        """Notes a field or a variable whose place is taken by the whole event, or by something from elsewhere."""
        options = empty.parts if isinstance(empty, Choice) else (empty,)
        direct = origins_of(each for each in options if each in self._outside.values())
        if not direct:
            return
        kinds = {"stdin" if each[:2] == ("input", "") else each.kind for each in other.origins}
        if isinstance(other, Serialised) or not kinds.isdisjoint(("stdin", "file", "command")):
            self.replaced |= direct
        elif "variable" in kinds:
            self.replaced |= {each for each in direct if each.kind == "input"}

    def exists(self, path: Value, span: Span) -> Value:
        origins = path.origins | {Origin("exists", "", span)}
        if origins not in self._outside:
            self._outside[origins] = Unknown(origins, self.test(origins, "exists"))
        return self._outside[origins]

    def write(self, descriptor: int, value: Value | None, statement: Statement) -> None:
        sink = self.sinks.get(descriptor)
        self.acts = self.acts or value is None
        if sink is None or self.reach == NEVER:
            return
        if isinstance(sink, list):
            sink.append((self.within(self.reach), value or from_outside("command", "", statement.span)))
            return
        self.effects.append(self.within(self.reach))
        self.places[self.within(self.reach), statement.span] = self.place_of(statement.span)
        last = self.printed[-1] if self.printed else None
        if value and last and last.value and last[:2] == (self.within(self.reach), sink) and is_unfinished(last.value):
            value, statement = joined([last.value, value]), Statement(self.printed.pop().statement.span)
        variants = spellings(self, value) if value else [(self.reach, None)]
        self.printed += [Printed(self.within(condition), sink, each, statement) for condition, each in variants]

    @contextmanager
    def redirected(self, sinks: Mapping[int, Sink], stdin: Value | None = None) -> Iterator[None]:
        before = self.sinks, self.stdin, self.drains
        self.sinks, self.stdin = {**self.sinks, **sinks}, stdin or self.stdin
        self.drains = [] if stdin else self.drains
        yield
        self.sinks, self.stdin, self.drains = before

    def drain(self, span: Span, needs_text: bool = True) -> None:
        """Notes that stdin is read to its end here, and whether that has certainly happened before."""
        reach = self.within(self.reach)
        if needs_text and reach != NEVER:
            for when, first in self.drains:
                if first != span and not self.logic.meet(reach, -when):
                    self.second_reads.setdefault(span, first)
        if len(self.drains) < _MAX_DRAINS:
            self.drains.append((reach, span))

    def _equal(self, left: Value, right: Value) -> Condition:
        if self.tool_name in (left, right):
            other = right if left is self.tool_name else left
            if isinstance(other, Const) and isinstance(other.value, str) and other.span:
                self.tool_tests[other.span] = other.value
        return super()._equal(left, right)

    def captured(self, body: Callable[[], Value], stdin: Value | None = None) -> tuple[Value, Value]:
        """What `body` prints, and its result."""
        capture: Capture = []
        with self.redirected({1: capture}, stdin):
            result = body()
        text: Value = EMPTY
        after = self.reach
        for condition, value in capture:
            self.reach = condition
            longer = joined([self.narrowed(text), value])
            text = self.choose(condition, longer, text) if self.logic.meet(after, -condition) else longer
        self.reach = after
        return text, result

    def status(self, code: Value, span: Span, kind: ExitKind = "exit") -> Value:
        """An exit status that remembers where it was chosen."""

        def single(value: Value) -> Value:
            text = "0" if isinstance(value, Const) and not value.value else known_text(value) or ""
            text = "1" if isinstance(value, Const) and value.value is True else text
            if isinstance(value, Status) or not (text.isascii() and text.isdigit() and len(text) < 9):
                self.exit_places.setdefault(value, span)
                return value
            exit = Exit(int(text) % 256, span, kind, value.span if isinstance(value, Const) else None)
            if kind == "exit":
                self.exits.append((self.within(self.reach), exit))
            return Status(exit)

        return self.each(code, single)

    def exit(self, code: Value, span: Span, kind: ExitKind = "exit") -> Value:
        self.effects.append(self.within(self.reach))
        self.places[self.reach, span] = self.place_of(span)
        self.jump("exit", self.status(code, span, kind), span)
        return ABSENT

    def process(self, body: Callable[[], Value]) -> Value:
        """Runs a script or a subshell to its end. The result is its exit status."""

        def to_the_end() -> Value:
            since = len(self.jumps)
            result = body()
            for jump in self.take(since, "raise", "return", "break", "continue"):
                failed = jump.kind == "raise" and jump.span
                value = Status(Exit(1, jump.span, "raise")) if failed and jump.span else jump.value
                self.jumps.append(jump._replace(kind="exit", value=value))
            return result

        return self.catching(("exit",), to_the_end)

    def start(self, language: Language, code: Code, arguments: list[Value]) -> Value:
        """Starts a script in a process of its own. The result is its exit status."""
        key = code.source.path, code.source.text
        if key in self._calling or key in self._costly or len(self._calling) > _MAX_CALL_DEPTH:
            return self.lose_track()
        if code.is_file:
            self.files[code.source.path] = None
        before = self.modules, self.exported, self.sinks
        self.modules, self.exported = {}, dict(self.exported)
        self._calling.append(key)
        steps = self.steps
        result = self.process(lambda: self._starter(language)(self, code, arguments))
        if self.steps - steps > _MAX_REPEATED_STEPS:
            self._costly.add(key)
        self._calling.pop()
        self.modules, self.exported, self.sinks = before
        return result

    def call(self, function: Function, call: Call) -> Value:
        """Follows a call of the user's own function, unless earlier calls did much work to no effect."""
        spent, origins = self._idle.get(function.key, (0, frozenset()))
        if function.key in self._calling or spent > _MAX_REPEATED_STEPS:
            return self._skipped(call, origins)
        if len(self._calling) > _MAX_CALL_DEPTH:
            return self.lose_track(*call.values)
        steps, activity = self.steps, (len(self.effects), len(self.reads), len(self.jumps))
        work, tests = self.logic.work, len(self.tests)
        capture = sink if isinstance(sink := self.sinks.get(1), list) else []
        written = len(capture)
        self._calling.append(function.key)
        self.call_sites.append((call.span, self.within(self.reach)))
        result = self._followed(function, call)
        self.call_sites.pop()
        self._calling.pop()
        if activity == (len(self.effects), len(self.reads), len(self.jumps)):
            self._idle[function.key] = spent + self.steps - steps, result.origins
        if self.logic.work - work <= _MAX_CALL_WORK:
            return result
        is_verdict = any(isinstance(part, Const) and isinstance(part.value, int) for _, part in self.cases(result))
        is_tied = activity[0] != len(self.effects) and (is_verdict or not self.voices.is_silent(function.name))
        if is_tied:
            return result
        if is_verdict and isinstance(result, Choice) and (said := capture[written:]):
            # The status will no longer tell whether it printed, so its silence must not pass for an empty answer.
            silent = self.logic.both(self.within(self.reach), -self.logic.some(when for when, _ in said))
            capture += [(silent, derived(*(value for _, value in said)))] if silent != NEVER else []
        return self.simplified(result, tests)

    def _followed(self, function: Function, call: Call) -> Value:
        """A function that only computes is given up first when work runs short, so that the replies are reached."""
        if not self.frames and not self.voices.is_silent(function.name):
            return self.catching(("return",), lambda: function.run(call))
        call = call._replace(arguments=[self.narrowed(each) for each in call.arguments])
        body = partial(self.catching, ("return",), partial(function.run, call))
        if self.frames:
            return self.apart(body)
        before = self.reach, len(self.jumps), len(self._calling), len(self.call_sites)
        self.limits = Limits(
            max(_SILENT_LIMITS.steps, self.steps + 30), max(_SILENT_LIMITS.work, self.logic.work + 100)
        )
        try:
            return self.apart(body)
        except TooComplexError:
            self.reach, self.frames = before[0], []
            del self.jumps[before[1] :], self._calling[before[2] :], self.call_sites[before[3] :]
            self.write(2, None, Statement(call.span))
            self.writes_files = self.skipped_reads = True
            return self._skipped(call, frozenset((Origin("file", "", call.span),)))
        finally:
            self.limits = FULL_LIMITS

    def _skipped(self, call: Call, origins: Origins) -> Value:
        for value in call.values:
            if isinstance(value, Items) and not value.entries:
                value.entries, value.exact = [(self.test(origins), Unknown(origins))], False
        return Unknown(origins | origins_of(call.values))

    def place_of(self, span: Span) -> Span:
        """For a statement that a helper always reaches, the call of that helper."""
        for site, reach in reversed(self.call_sites):
            if reach != self.within(self.reach):
                break
            span = site
        return span

    def pattern(
        self, value: Value, dialect: Dialect, flags: str = "", flags_at: Span | None = None, certain: bool = True
    ) -> None:
        options: list[Value] | None = None
        if isinstance(value, Choice):
            options = [part for _, part in self.cases(value)]
        elif isinstance(value, Unknown):
            tested = (value.equals or {}).items() if value.options else ()
            ruled_out = {text for text, holds in tested if text and not self.logic.meet(self.reach, holds)}
            options = [each for each in value.options if string_of(each) not in ruled_out]
        for option in options or ():
            self.pattern(option, dialect, flags, certain=False)
        if options is None and text_of(value).strip(HOLE):
            source = located(value)
            self.patterns[source] = Pattern(source, dialect, flags, flags_at, certain)

    def format(self, template: Value, language: Language, values: int | None) -> None:
        if "%" in text_of(template):
            source = located(template)
            self.formats[source] = Format(source, language, values)
