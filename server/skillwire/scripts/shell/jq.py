"""Follows a `jq` program: the fields that it reads and the value that it builds."""

from collections.abc import Callable

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.logic import ALWAYS, Condition
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.printing import serialised
from skillwire.scripts.flow.values import (
    ABSENT,
    EMPTY,
    FALSE,
    NONE,
    TRUE,
    Const,
    Record,
    Unknown,
    Value,
    derived,
    joined,
    located,
    substring,
)
from skillwire.scripts.located import HOLE
from skillwire.text.patterns import rx

_TOKEN = rx(rf"(?:\s++|#[^\n]*+)*+(\.?[A-Za-z_{HOLE}][\w{HOLE}]*|[$@]\w+|\d[\d.]*|//=?|[=!<>|+]=|\S|\Z)")
_IN_STRING = rx(r'(?s)(?:[^"\\]|\\[^(])*+')
_LEVELS = (
    ("//",), ("=", "|=", "+=", "//="), ("or",), ("and",), ("==", "!=", "<", ">", "<=", ">="), ("+", "-", "*", "/",
    "%"),
)  # fmt: skip
_WORDS = {"true": TRUE, "false": FALSE, "null": NONE}


class _UnsupportedError(Exception):
    pass


def run_jq(machine: Machine, program: Value, given: Value, variables: dict[str, Value]) -> tuple[Value, Condition]:
    """The program's result, and the condition under which it has one."""
    reader, reach = _Program(machine, program, variables), machine.reach
    try:
        result = reader.pipeline(given, True)
        if reader.peek():
            raise _UnsupportedError
    except _UnsupportedError:
        machine.reach = reach
        return derived(given, program, *variables.values()), ALWAYS
    return result, reader.yields


class _Program:
    """Evaluates as it parses. `dot` is the value that `.` stands for."""

    def __init__(self, machine: Machine, program: Value, variables: dict[str, Value]) -> None:
        self.machine = machine
        self.program = program
        self.text = located(program).text
        self.variables = dict(variables)
        self.start = self.end = 0
        self.yields = ALWAYS

    def take(self) -> str:
        self.machine.step()
        match = _TOKEN.match(self.text, self.end)
        assert match
        self.start, self.end = match.span(1)
        return match[1]

    def peek(self) -> str:
        match = _TOKEN.match(self.text, self.end)
        return match[1] if match else ""

    def skip(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def expect(self, token: str) -> None:
        if self.take() != token:
            raise _UnsupportedError

    def under(self, condition: Condition, read: Callable[[], Value]) -> Value:
        before = self.machine.reach
        self.machine.reach = self.machine.logic.both(before, condition)
        result = read()
        self.machine.reach = before
        return result

    def pipeline(self, dot: Value, commas: bool) -> Value:
        results = [self.operation(dot, 0)]
        while commas and self.skip(","):
            results.append(self.operation(dot, 0))
        value = results[0] if len(results) == 1 else derived(*results)
        if self.skip("as"):
            self.variables[self.take()[1:]], value = value, dot
        return self.pipeline(value, commas) if self.skip("|") else value

    def operation(self, dot: Value, level: int) -> Value:
        if level == len(_LEVELS):
            return self.suffixed(dot)
        machine, left = self.machine, self.operation(dot, level + 1)
        while self.peek() in _LEVELS[level]:
            operator, right = self.take(), self.operation(dot, level + 1)
            if operator == "//":
                left = machine.otherwise(left, lambda right=right: right)  # type: ignore[misc]
            elif operator in ("and", "or"):
                combine = machine.logic.both if operator == "and" else machine.logic.either
                left = machine.boolean(combine(machine.truth(left), machine.truth(right)))
            elif operator in ("==", "!="):
                left = machine.boolean(machine.equal(left, right) * (1 if operator == "==" else -1))
            elif operator == "+":
                left = machine.each(left, lambda each, right=right: objects.plus(machine, each, right))  # type: ignore[misc]
            else:
                if operator in _LEVELS[1] and isinstance(dot, Record):
                    raise _UnsupportedError
                left = derived(left, right)
        return left

    def suffixed(self, dot: Value) -> Value:
        value = self.term(dot)
        while (token := self.peek()) in ("?", "[") or token.startswith("."):
            self.take()
            if token == "[":
                key = Unknown() if self.peek() == "]" else self.pipeline(dot, True)
                if self.skip(":") and self.peek() != "]":
                    key = derived(self.pipeline(dot, True))
                self.expect("]")
                value = objects.get(self.machine, value, key)
            elif token != "?":
                value = self.member(value, token)
        return value

    def member(self, holder: Value, token: str) -> Value:
        if token != ".":
            return objects.get(self.machine, holder, substring(self.program, self.start + 1, self.end))
        if self.text.startswith('"', self.end) and self.take():
            return objects.get(self.machine, holder, self.string(holder))
        return holder

    def term(self, dot: Value) -> Value:
        token = self.take()
        if token.startswith("."):
            return self.member(dot, token)
        if token == '"':
            return self.string(dot)
        if token.startswith("$"):
            return self.variables.get(token[1:]) or Unknown()
        if token in _WORDS:
            return Const(_WORDS[token].value, located(self.program).span(self.start, self.end))
        if token == "{":
            return self.object(dot)
        if token in ("(", "["):
            inner = ABSENT if self.peek() == "]" else self.pipeline(dot, True)
            self.expect(")" if token == "(" else "]")
            return inner if token == "(" else derived(inner)
        if token == "if":
            return self.conditional(dot)
        if token[:1].isdigit():
            return Const(int(token)) if token.isdecimal() and len(token) < 9 else Unknown()
        if token[:1].isalpha() or token[:1] in ("@", HOLE):
            return self.function(token, dot)
        raise _UnsupportedError

    def string(self, dot: Value) -> Value:
        parts = []
        while match := _IN_STRING.match(self.text, self.end):
            parts.append(substring(self.program, self.end, match.end()) if match[0] else EMPTY)
            self.end = match.end() + 1
            if self.text.startswith('"', match.end()):
                return joined(parts)
            self.expect("(")
            parts.append(derived(self.pipeline(dot, True)))
            self.expect(")")
        raise _UnsupportedError

    def object(self, dot: Value) -> Value:
        start, record = self.start, objects.new_record(self.machine, located(self.program).span(self.start, self.end))
        while not self.skip("}"):
            token = self.peek()
            if token in ('"', "("):
                key = self.term(dot)
            elif self.take():
                key = substring(self.program, self.start + token.startswith("$"), self.end)
            else:
                raise _UnsupportedError
            if self.skip(":"):
                value = self.pipeline(dot, False)
            else:
                value = (
                    self.variables.get(token[1:], Unknown()) if token[0] == "$" else objects.get(self.machine, dot, key)
                )
            objects.put(self.machine, record, key, value)
            if not self.skip(",") and self.peek() != "}":
                raise _UnsupportedError
        record.span = located(self.program).span(start, self.end)
        return record

    def conditional(self, dot: Value) -> Value:
        holds = self.machine.truth(self.pipeline(dot, True))
        self.expect("then")
        then = self.under(holds, lambda: self.pipeline(dot, True))
        if self.skip("elif"):
            return self.machine.choose(holds, then, self.under(-holds, lambda: self.conditional(dot)))
        otherwise = self.under(-holds, lambda: self.pipeline(dot, True)) if self.skip("else") else dot
        self.expect("end")
        return self.machine.choose(holds, then, otherwise)

    def function(self, name: str, dot: Value) -> Value:
        machine, arguments = self.machine, []
        if name in ("def", "reduce", "foreach", "try", "label"):
            raise _UnsupportedError
        if self.skip("("):
            inner = dot if name in ("select", "has") else derived(dot)
            arguments.append(self.pipeline(inner, True))
            while self.skip(";"):
                arguments.append(self.pipeline(inner, True))
            self.expect(")")
        if name == "select" and arguments:
            self.yields = machine.logic.both(self.yields, machine.truth(arguments[0]))
            return dot
        if name == "not":
            return machine.boolean(-machine.truth(dot))
        if name in ("tojson", "@json"):
            return serialised(machine, dot, True)
        if name == "has" and arguments:
            return machine.boolean(objects.contains(machine, dot, arguments[0]))
        return EMPTY if name == "empty" else dot if name == "tostring" else derived(dot, *arguments)
