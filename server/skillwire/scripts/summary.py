"""What a script does, in terms that are the same for every language."""

from typing import Any, Literal

from skillwire.scripts.language import Language
from skillwire.scripts.located import Located
from skillwire.text.edits import Edit
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

Stream = Literal["stdout", "stderr"]
Form = Literal["json", "repr", "text", "unknown", "foreign"]
"""`repr` is meant as JSON and is not. `unknown` is computed. `foreign` is whatever another program may print."""
Dialect = Literal["python", "javascript", "posix", "pcre"]
ExitKind = Literal["exit", "message", "raise", "end"]
"""`message` is `sys.exit("text")`. `end` is the end of the script, or the status of a command."""


class Field(NamedTuple):
    name: str
    span: Span | None
    """The key without its quotes."""
    value: "Datum"


class Datum(NamedTuple):
    """A printed JSON value. A `text` is a string that is partly computed."""

    kind: Literal["object", "constant", "text", "unknown"]
    value: Any = None
    span: Span | None = None
    fields: tuple[Field, ...] = ()
    open: bool = False
    """Whether it may have more fields than these."""

    def field(self, name: str) -> Field | None:
        return next((field for field in self.fields if field.name == name), None)

    def constant(self, name: str) -> Any:
        field = self.field(name)
        return field.value.value if field and field.value.kind == "constant" else None


UNKNOWN = Datum("unknown")
LIST = Datum("constant", ())
"""Any list. What it holds is not kept."""


class Statement(NamedTuple):
    """A statement that prints, and the edits that would make it print otherwise."""

    span: Span
    to_stdout: tuple[Edit, ...] = ()
    to_stderr: tuple[Edit, ...] = ()
    to_json: tuple[Edit, ...] = ()
    """The first two open and close a call around what it prints."""


class Output(NamedTuple):
    stream: Stream
    form: Form
    statement: Statement
    text: str = ""
    datum: Datum = UNKNOWN
    incidental: bool = False
    """Printed only after an exception, or when an environment variable or a flag asks for it."""

    @property
    def span(self) -> Span:
        return self.statement.span


class Exit(NamedTuple):
    code: int | None
    """None if it is computed."""
    span: Span
    kind: ExitKind = "exit"
    literal: Span | None = None
    """Where the number is written."""
    to_block: tuple[Edit, ...] = ()
    """For a `message`: the edits that print it and exit 2."""


class Run(NamedTuple):
    """One way through the script."""

    outputs: tuple[Output, ...]
    exit: Exit
    after_error: bool
    """It is taken only when something threw."""
    judges_input: bool
    """Whether the event's content decides that it is taken."""
    lacks_input: bool = False
    """Whether its last test finds a field of the tool's input empty."""

    def on(self, stream: Stream) -> list[Output]:
        return [output for output in self.outputs if output.stream == stream]


class Read(NamedTuple):
    """A field of the event."""

    path: tuple[str, ...]
    span: Span
    tools: frozenset[str] | None
    """The tools for which it is reached. None for any."""
    fallbacks: frozenset[tuple[str, ...]]
    """The fields that it stands in for, or that stand in for it."""
    tested: bool
    replaced: bool = False
    """Whether something other than a field or a constant takes its place when it is empty."""
    silences: bool = False
    """Whether the script prints, but never where this field is filled."""
    unlocks: tuple[Output, ...] = ()
    """For a top-level field, what the script prints only where it is filled."""


class Constant(NamedTuple):
    text: str
    span: Span


class Pattern(NamedTuple):
    source: Located
    dialect: Dialect
    flags: str = ""
    flags_at: Span | None = None
    """In JavaScript, the place where a flag can be added."""
    certain: bool = True
    """False for one of several strings that may be used as the pattern."""


class Format(NamedTuple):
    """A `%` format. `values` is how many it is given, if that is known."""

    source: Located
    language: Language
    values: int | None


class Swallowed(NamedTuple):
    """An exit status that would block, and never reaches Claude Code."""

    exit: Exit
    by: Span
    removal: tuple[Edit, ...]


class Fork(NamedTuple):
    """A test on the way to a block. Its outcomes lead to the fork of that index, or to True (blocked) or False."""

    strings: tuple[str, ...]
    """What the tool's input is compared with. Empty for a test of anything else."""
    fails: int | bool
    holds: int | bool


class Denial(NamedTuple):
    """A block that works."""

    text: str
    span: Span
    tools: frozenset[str] | None
    """The tools for which it is reached. None for any."""
    conditions: tuple[str, ...]
    """The strings and patterns in the tests that lead to it."""
    forks: tuple[Fork, ...] = ()
    """How those tests combine, starting at the first. Empty if the block is always reached."""


class Property(NamedTuple):
    """None is undecided. `span` is the code that shows it."""

    value: bool | None = None
    span: Span | None = None


class Decision(NamedTuple):
    """What the script's blocks depend on."""

    denials: tuple[Denial, ...] = ()
    inert_until_marker: Property = Property()
    fail_closed: Property = Property()
    escape_hatch: Property = Property()
    open_handlers: tuple[Span, ...] = ()
    """Catch-all handlers around the decision that end in allowing."""
    globs: tuple[Constant, ...] = ()
    """Calls of `Path.glob` whose finding nothing means no block. The text is `test`, or `loop` if only iterated."""
    keeps_state: bool = False
    denies_outside: Span | None = None
    """A block that a path meets by matching nothing, with no test that it lies in the project."""
    is_gate: bool = False
    """Whether the blocks hang on files or on what programs report, and on nothing that the event says."""
    is_opt_in: bool = False
    """Whether nothing blocks until the user sets an environment variable."""
    judges_arguments: bool = False
    """Whether the blocks hang on the text of its arguments, and on nothing else."""


class Summary(NamedTuple):
    files: tuple[str, ...] = ()
    """The scripts that it runs, imports or sources."""
    complete: bool = False
    """Whether all of it was understood, so that what is not listed does not happen."""
    launched: bool = False
    """Whether a launcher that was not read stands between the script and Claude Code."""
    runs: tuple[Run, ...] = ()
    """Every output and every exit is in at least one."""
    reads: tuple[Read, ...] = ()
    acts: bool = False
    """Whether it writes a file or starts a program that may do anything."""
    tests_stdin: bool = False
    """Whether anything depends on the text of the event, undecoded."""
    variables: tuple[Constant, ...] = ()
    """The environment variables that it reads and does not set."""
    objects: tuple[Datum, ...] = ()
    """Reply objects that it builds, printed or not."""
    patterns: tuple[Pattern, ...] = ()
    formats: tuple[Format, ...] = ()
    constants: tuple[Constant, ...] = ()
    swallowed: tuple[Swallowed, ...] = ()
    second_reads: tuple[tuple[Span, Span], ...] = ()
    """Each place that decodes stdin when nothing is left of it, with the place that used it up."""
    tool_tests: tuple[Constant, ...] = ()
    """The names that `tool_name` is compared with."""
    decision: Decision = Decision()
    replaced_variables: frozenset[str] = frozenset()
    """Those whose place is taken by stdin, a file or a program's output when they are empty."""
    output_tools: tuple[tuple[Output, frozenset[str]], ...] = ()
    """The JSON outputs that only some tools lead to, with those tools."""
    output_tests: tuple[tuple[Output, frozenset[str], bool], ...] = ()
    """Each JSON output, the strings in the undecided tests that lead to it, and whether one compares an argument."""

    @property
    def outputs(self) -> list[Output]:
        return list(dict.fromkeys(output for run in self.runs for output in run.outputs))

    @property
    def exits(self) -> list[Exit]:
        return list(dict.fromkeys(run.exit for run in self.runs))
