"""What `argparse` makes of a command line, where it is certain: the subcommand, and options that hold a string."""

from itertools import pairwise

from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.values import (
    ABSENT,
    Call,
    Class,
    Const,
    Items,
    Record,
    Unknown,
    Value,
    from_outside,
    known_text,
    string_of,
    text_of,
)

_CONVERTING = frozenset({"action", "nargs", "type"})


class Parser(Unknown):
    __slots__ = ("attributes", "command", "commands", "strings")

    def __init__(self) -> None:
        super().__init__()
        self.attributes: dict[str, str] = {}  # each option, and the attribute that it sets
        self.strings: set[str] = set()  # the options that take one string and store it as it is
        self.command: str | None = None  # the attribute that holds the subcommand
        self.commands: dict[str | None, Parser] = {}

    def declare(self, method: str, call: Call) -> Value | None:
        """None for a method that declares nothing that is followed."""
        if method == "add_subparsers":
            self.command = string_of(call.keywords.get("dest", ABSENT))
            return self
        if method in ("add_argument_group", "add_mutually_exclusive_group"):
            return self
        if method == "add_parser":
            name = None if "aliases" in call.keywords else string_of(call.get(0, "name"))
            self.commands[name] = Parser()
            return self.commands[name]
        if method == "add_argument" and not call.spread:
            flags = [flag for flag in map(text_of, call.arguments) if flag.startswith("-")]
            for flag in flags:
                first = next((each for each in flags if each.startswith("--")), flags[0])
                own = first.lstrip("-").replace("-", "_")
                self.attributes[flag] = text_of(call.keywords["dest"]) if "dest" in call.keywords else own
            if _CONVERTING.isdisjoint(call.keywords):
                self.strings.update(flags)
        return None

    def parse(self, machine: Machine, call: Call, argv: Value) -> Value:
        """`parse_args`. An attribute that is not certain may be anything."""
        unknown, given = from_outside("argument", "", call.span), machine.narrowed(call.get(0, "args"))
        is_default = isinstance(given, Const) and given.value is None
        line = argv if is_default else given
        known = self._known(line.values[is_default:]) if isinstance(line, Items) and line.exact else {}
        if not known:
            return unknown
        result = Record(machine.reach, call.span, Class("Namespace", {}, [], []))
        result.entries, result.sources = {name: Const(text) for name, text in known.items()}, unknown.origins
        result.open = True
        return result

    def _known(self, values: list[Value]) -> dict[str, str]:
        words: list[str | None] = []
        for text in map(known_text, values):
            words += text.split("=", 1) if text and text.startswith("--") else [text]
        found: dict[str, str | None] = {}
        for before, word in pairwise(["", *words]):
            if before in self.strings:
                found[self.attributes[before]] = word
            elif word is None:
                break  # it may be the subcommand
            elif self.command and word in self.commands:
                found |= {**dict.fromkeys(self.commands[word].attributes.values()), self.command: word}
                break
            elif word in self.attributes:
                found[self.attributes[word]] = None
            elif word.startswith("-"):
                found.clear()  # abbreviated, or declared out of sight, it may set any of them
        return {name: text for name, text in found.items() if text is not None}
