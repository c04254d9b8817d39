"""The parts of Python's library that bear on what a script reads, prints and exits with."""

import sys
from collections.abc import Callable

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.logic import ALWAYS, NEVER
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.printing import serialised
from skillwire.scripts.flow.values import (
    ABSENT,
    NONE,
    Call,
    Const,
    External,
    Input,
    Items,
    Record,
    Status,
    Text,
    Unknown,
    Value,
    derived,
    from_outside,
    joined,
    known_text,
    string_of,
    substring,
    text_of,
)
from skillwire.scripts.python.arguments import Parser
from skillwire.scripts.summary import Exit, Statement
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx

_STREAMS = {"sys.stdout": 1, "sys.stdout.buffer": 1, "sys.stderr": 2, "sys.stderr.buffer": 2}
_EXITS = frozenset({"sys.exit", "exit", "quit", "os._exit", "SystemExit"})
_MATCHERS = {
    "compile": 1, "search": 2, "match": 2, "fullmatch": 2, "findall": 2, "finditer": 2, "split": 3, "sub": 4, "subn":
    4,
}  # fmt: skip
_EXISTS = frozenset({"exists", "is_file", "is_dir", "isfile", "isdir", "lexists"})
_READING = frozenset({"read_text", "read_bytes", "listdir", "iterdir", "scandir", "walk", "stat", "getmtime", "glob"})
_WRITING = frozenset({"write_text", "write_bytes", "touch", "unlink", "remove", "rename", "rmtree", "mkstemp"})
_UNCHANGED = frozenset({"asyncio.run", "textwrap.dedent", "copy.deepcopy", "copy.copy", "int", "iter", "os.fspath"})
_COLLECTIONS = frozenset({"list", "tuple", "set", "frozenset", "sorted", "reversed"})
_UNTRACEABLE = ("exec", "eval", "runpy.", "os.exec", "os.system", "importlib.", "__import__", "contextlib.redirect_")
_QUIET_PACKAGES = frozenset({
    "dotenv", "yaml", "requests", "httpx", "anthropic", "openai", "jsonschema", "pydantic", "toml", "tomli",
})  # fmt: skip
_LOG_LEVELS = frozenset({"debug", "info", "warning", "error", "exception", "critical"})
_BRACES = rx(r"\{\{|\}\}|\{([^{}]*)\}")
_PERCENT = rx(r"%%|%(?:\(\w+\))?[-#0 +]*\d*(?:\.\d+)?[a-zA-Z]")


class Library:
    """`statement` and `blocking` give the edits for the call at hand, which only the syntax knows."""

    def __init__(
        self,
        machine: Machine,
        statement: Callable[[], Statement],
        blocking: Callable[[], tuple[Edit, ...]],
        argv: Value,
    ):
        self.argv = argv
        self.machine = machine
        self.statement = statement
        self.blocking = blocking

    def as_text(self, value: Value) -> Value:
        machine = self.machine
        if any(isinstance(part, Record) for _, part in machine.cases(value)):
            return machine.each(
                value,
                lambda each: serialised(machine, each, False) if isinstance(each, Record) and not each.kind else each,
            )
        return value

    def call(self, name: str, call: Call) -> Value:
        machine, first = self.machine, call.get(0)
        owner, _, last = name.rpartition(".")
        if name == "print":
            parts = [part for value in call.arguments for part in (Const(" "), self.as_text(value))]
            return self._write(call.keywords.get("file", External("sys.stdout")), joined(parts[1:]))
        if owner in _STREAMS:
            return self._write(External(owner), first) if last == "write" else NONE
        if name in _EXITS:
            return machine.each(first, lambda code: self._exit(code, call))
        if name.startswith("sys.stdin.read") or name in ("input", "sys.stdin.buffer.read"):
            if name.endswith(".read") and not call.arguments:
                machine.drain(call.span, needs_text=False)
            return machine.stdin
        if owner in ("json", "orjson", "ujson"):
            return self._json(last, call)
        if name in ("os.environ.get", "os.getenv", "os.environ.pop"):
            found = machine.variable(first, first.span or call.span if isinstance(first, Const) else call.span)
            return machine.otherwise(found, lambda: call.get(1, "default"))
        if owner == "re" and last in _MATCHERS:
            flags = call.get(_MATCHERS[last], "flags")
            is_verbose = isinstance(flags, Unknown) or (
                isinstance(flags, External) and flags.name in ("re.X", "re.VERBOSE")
            )
            machine.pattern(call.get(0, "pattern"), "python", "x" if is_verbose else "")
        elif name == "argparse.ArgumentParser":
            return Parser()
        elif name == "shutil.which":
            return Unknown(truth=-machine.test(kind="missing"))
        elif owner == "subprocess":
            machine.acts = True
            if last != "check_output" and not {"capture_output", "stdout"} & call.keywords.keys():
                machine.write(1, None, Statement(call.span))
            if not {"capture_output", "stderr"} & call.keywords.keys():
                machine.write(2, None, Statement(call.span))
            return from_outside("command", "", call.span, *call.values)
        elif name.startswith(_UNTRACEABLE) or name in ("pprint.pprint", "os.write"):
            return machine.lose_track(*call.values)
        elif name == "traceback.print_exc" or (owner == "logging" and last in _LOG_LEVELS):
            machine.write(2, None, Statement(call.span))
        elif not owner or name in _UNCHANGED:
            return self._builtin(name, call)
        elif (package := name.partition(".")[0]) not in sys.stdlib_module_names and package not in _QUIET_PACKAGES:
            machine.lose_track()
        self._logged(last, call)
        return self._file(last, first, call.get(1, "mode"), call) or objects.handed_over(machine, call)

    def _write(self, file: Value, text: Value) -> Value:
        def single(each: Value) -> Value:
            if isinstance(each, External) and each.name in _STREAMS:
                self.machine.write(_STREAMS[each.name], text, self.statement())
            elif isinstance(each, Const):
                self.machine.write(1, text, self.statement())
            return NONE

        return self.machine.each(file, single)

    def _exit(self, code: Value, call: Call) -> Value:
        if not isinstance(code, Text) and string_of(code) is None:
            return self.machine.exit(code, call.span)
        self.machine.write(2, code, Statement(call.span))
        return self.machine.exit(Status(Exit(1, call.span, "message", None, self.blocking())), call.span)

    def _json(self, function: str, call: Call) -> Value:
        machine, first = self.machine, call.get(0)
        if function in ("load", "loads"):
            if isinstance(first, External) and first.name == "sys.stdin":
                machine.drain(call.span)
            return machine.decoded(machine.stdin if isinstance(first, External) and "stdin" in first.name else first)
        if function not in ("dump", "dumps"):
            return Unknown()
        text = serialised(machine, first, True)
        return text if function == "dumps" else self._write(call.get(1, "fp"), text)

    def _builtin(self, name: str, call: Call) -> Value:
        machine, first = self.machine, self.machine.narrowed(call.get(0))
        if name in _UNCHANGED:
            return first
        if name in ("str", "repr"):
            is_object = isinstance(first, Input) and first.path in ((), ("tool_input",))
            return derived(first) if is_object else self.as_text(first)
        if name == "bool":
            return machine.boolean(machine.truth(first))
        if name == "len":
            return objects.size(machine, first)
        if name == "dict":
            record = objects.new_record(machine, call.span)
            record.open = call.spread
            for keyword, value in call.keywords.items():
                at = machine.written(call.span).find(keyword + "=")
                span = call.span._replace(start=call.span.start + at, end=call.span.start + at + len(keyword))
                objects.put(machine, record, Const(keyword, span if at >= 0 else None), value)
            return objects.update(machine, record, first)
        if name in _COLLECTIONS:
            if isinstance(first, Unknown):
                return first
            items = Items(machine.reach, exact=name in ("list", "tuple"))
            return items if first is ABSENT else objects.extend(machine, items, first)
        if name == "enumerate":
            pair = Items(machine.reach, [Unknown(), objects.element(machine, first)])
            result = Items(machine.reach, exact=False)
            objects.append(machine, result, pair, machine.truth(first, "loop"))
            return result
        if name in ("any", "all") and isinstance(first, Items):
            sign = 1 if name == "any" else -1
            found = [machine.logic.both(when, sign * machine.truth(value)) for when, value in first.entries]
            return machine.boolean(sign * machine.logic.some(found))
        if name == "isinstance" and isinstance(kind := call.get(1), External) and kind.name in ("dict", "str"):
            return machine.boolean(machine.holds(first, lambda each: self._is_instance(each, kind.name)))
        if name == "open" and known_text(first) in ("0", "/dev/stdin"):
            return External("sys.stdin")
        return self._file(name, first, call.get(1, "mode"), call) or objects.handed_over(machine, call)

    def _is_instance(self, value: Value, kind: str) -> int:
        if isinstance(value, Record) or value is self.machine.input((), None):
            return ALWAYS if kind == "dict" else NEVER
        if isinstance(value, Text | Const):
            return ALWAYS if kind == "str" and (isinstance(value, Text) or string_of(value) is not None) else NEVER
        return self.machine.test()

    def _file(self, operation: str, path: Value, mode: Value, call: Call) -> Value | None:
        if operation in _EXISTS:
            return self.machine.exists(path, call.span)
        if operation in _WRITING or (operation == "open" and set(text_of(mode)) & set("wax+")):
            self.machine.writes_files = True
        elif operation in _READING or operation == "open":
            return from_outside("file", "", call.span, path)
        return None

    def _logged(self, name: str, call: Call) -> None:
        if name in _LOG_LEVELS and len(call.arguments) > 1:
            self.machine.format(call.get(0), "python", None if call.spread else len(call.arguments) - 1)

    def method(self, holder: Value, name: str, call: Call) -> Value:
        machine = self.machine
        if isinstance(holder, External):
            return self.call(f"{holder.name}.{name}", call)
        if isinstance(holder, Parser) and name == "parse_args":
            return holder.parse(machine, call, self.argv)
        if isinstance(holder, Parser) and (declared := holder.declare(name, call)):
            return declared
        if isinstance(holder, Unknown):
            self._logged(name, call)
            if name in ("glob", "rglob"):
                return from_outside("glob", name, call.span, holder, *call.values)
            if name in ("parse_args", "parse_known_args"):
                return from_outside("argument", "", call.span)
            if name not in machine.methods and (found := self._file(name, holder, call.get(0, "mode"), call)):
                return found
        elif name == "join" and isinstance(holder, Const):
            return objects.join(machine, holder, call.get(0))
        elif name == "format" and isinstance(holder, Const | Text):
            return _filled(holder, call)
        return objects.method(machine, holder, name, call)

    def percent(self, template: Value, values: Value) -> Value:
        """`template % values`."""
        given = values.values if isinstance(values, Items) else [values]
        is_counted = values.exact if isinstance(values, Items) else isinstance(values, Const | Text)
        self.machine.format(template, "python", len(given) if is_counted else None)
        parts, done, remaining = [], 0, iter(given)
        for match in _PERCENT.finditer(text := text_of(template)):
            filled = Const("%") if match[0] == "%%" else self.as_text(next(remaining, derived(values)))
            parts += [substring(template, done, match.start()), filled if "(" not in match[0] else derived(values)]
            done = match.end()
        return joined([*parts, substring(template, done, len(text))])


def _filled(template: Value, call: Call) -> Value:
    parts, done, remaining = [], 0, iter(call.arguments)
    for match in _BRACES.finditer(text := text_of(template)):
        parts.append(substring(template, done, match.start() + (match[1] is None)))
        if match[1] is not None:
            parts.append((call.keywords.get(match[1]) if match[1] else next(remaining, None)) or derived(*call.values))
        done = match.end()
    return joined([*parts, substring(template, done, len(text))])
