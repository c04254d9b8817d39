"""The parts of Node, Bun and Deno that bear on what a script reads, prints and exits with."""

from collections.abc import Callable

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.exceptions import Catch, attempt
from skillwire.scripts.flow.logic import ALWAYS, Condition
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.printing import serialised
from skillwire.scripts.flow.values import (
    ABSENT,
    Call,
    Const,
    External,
    Function,
    Items,
    Record,
    Unknown,
    Value,
    derived,
    from_outside,
    joined,
    known_text,
    text_of,
)
from skillwire.scripts.located import HOLE
from skillwire.scripts.summary import Statement

_PRINTERS = {
    **dict.fromkeys(("console.log", "console.info", "console.debug", "process.stdout.write", "process.stdout.end"), 1),
    **dict.fromkeys(("console.error", "console.warn", "process.stderr.write"), 2),
}
STDIN = ("process.stdin", "Bun.stdin", "Deno.stdin")
_READING = frozenset({
    "readFileSync", "readFile", "readdirSync", "readdir", "statSync", "stat", "file", "readTextFile",
    "readTextFileSync", "createReadStream",
})  # fmt: skip
_WRITING = frozenset({
    "writeFileSync", "writeFile", "write", "writeSync", "unlinkSync", "unlink", "rmSync", "renameSync",
    "writeTextFile",
})  # fmt: skip
_LAUNCHERS = frozenset({"Bun.spawn", "Bun.spawnSync", "Deno.run", "Deno.Command"})
_BUILT_IN = frozenset({
    "fs", "path", "os", "url", "util", "crypto", "child_process", "readline", "http", "https", "net", "module",
    "stream", "events",
    "assert", "process", "console", "timers", "perf_hooks", "zlib", "buffer", "dotenv", "yaml", "js-yaml",
    "parseInt", "parseFloat", "isNaN", "setTimeout", "clearTimeout", "setInterval", "clearInterval", "setImmediate",
    "fetch", "encodeURIComponent", "decodeURIComponent", "structuredClone", "require", "import", "super",
})  # fmt: skip
_UNCHANGED = frozenset({
    "Promise.resolve", "Object.freeze", "Array.from", "Buffer.from", "Response", "structuredClone", "Number",
})  # fmt: skip
_VISITORS = frozenset({"some", "every", "find", "filter", "map", "forEach", "flatMap"})


def is_truthy(machine: Machine, value: Value) -> Condition:
    """Unlike in Python, an empty object or array counts as true."""
    return machine.holds(value, lambda each: ALWAYS if isinstance(each, Record | Items) else machine.truth(each))


class Library:
    def __init__(self, machine: Machine, statement: Callable[[], Statement]) -> None:
        self.machine = machine
        self.statement = statement

    def call(self, name: str, call: Call) -> Value:
        machine, first = self.machine, self.machine.narrowed(call.get(0))
        owner, _, last = name.rpartition(".")
        if name in _PRINTERS:
            shown = call.arguments if owner == "console" else call.arguments[:1]
            text = joined([part for value in shown for part in (Const(" "), self._as_text(value))][1:])
            machine.write(_PRINTERS[name], text, self.statement())
            return self._later(call.arguments[len(shown) :], call)
        if name in ("process.exit", "Deno.exit"):
            return machine.exit(machine.exported.get("exit code", first) if first is ABSENT else first, call.span)
        if name == "JSON.stringify":
            return serialised(machine, first, True)
        if name == "JSON.parse":
            return machine.decoded(first)
        if name == "RegExp":
            end = call.span._replace(start=call.span.end - 1, end=call.span.end - 1)
            flags = "" if call.get(1) is ABSENT else text_of(call.get(1))
            machine.pattern(first, "javascript", flags, end if call.get(1) is ABSENT else None)
        elif name.startswith(STDIN):
            return self.method(machine.stdin, last, call)
        elif name == "Deno.env.get":
            return machine.variable(first, call.span)
        elif name in ("path.join", "path.resolve") and all(known_text(each) for each in call.arguments):
            return joined([part for each in call.arguments for part in (Const("/"), each)][1:])
        elif name.startswith("module.") and last != "createRequire":
            machine.lose_track()
        elif name == "process.on" or (name == "setTimeout" and text_of(call.get(1)) not in ("0", HOLE)):
            machine.maybe(machine.test(kind="threw"), lambda: self._later(call.arguments, call, Unknown()))
            return Unknown()
        elif name == "Promise":
            return self._promise(call)
        elif owner == "Object" and last in ("assign", "keys", "values", "entries") and isinstance(first, Record):
            for other in call.arguments[1:]:
                objects.update(machine, first, other)
            return first if last == "assign" else objects.view(machine, first, last)
        elif name == "Set":
            return Items(machine.reach, exact=False) if first is ABSENT else first
        elif name == "Boolean":
            return machine.boolean(is_truthy(machine, first))
        elif name in _UNCHANGED or (name == "String" and not isinstance(first, Record)):
            return first
        elif name.startswith(("fs.", "Bun.", "Deno.")) and name not in _LAUNCHERS:
            return self._file(last, first, call)
        elif owner == "child_process" or name in _LAUNCHERS:
            machine.acts = True
            if "inherit" in machine.written(call.span):
                machine.write(1, None, Statement(call.span))
            return from_outside("command", "", call.span, objects.handed_over(machine, call))
        elif name == "readline.createInterface":
            return objects.get(machine, first, Const("input"))
        elif name.partition(".")[0] not in _BUILT_IN and not name[:1].isupper():
            machine.lose_track()
        return objects.handed_over(machine, call)

    def _as_text(self, value: Value) -> Value:
        machine = self.machine
        return machine.each(
            value, lambda each: serialised(machine, each, False) if isinstance(each, Record) and not each.kind else each
        )

    def _later(self, callbacks: list[Value], call: Call, *given: Value) -> Value:
        found = [
            objects.invoke(self.machine, each, Call(list(given), {}, call.span))
            for each in callbacks
            if isinstance(each, Function)
        ]
        return found[0] if found else Unknown()

    def _file(self, operation: str, path: Value, call: Call) -> Value:
        machine = self.machine
        if operation == "existsSync":
            return machine.exists(path, call.span)
        if operation in _READING:
            is_stdin = known_text(path) in ("0", "/dev/stdin") or path.origins >= machine.stdin.origins
            text = machine.stdin if is_stdin else from_outside("file", "", call.span, path)
            self._later(call.arguments, call, ABSENT, text)
            return text
        if operation in _WRITING:
            stream = path.name if isinstance(path, External) else known_text(path) or ""
            if (
                descriptor := 1
                if stream == "1" or "stdout" in stream
                else 2
                if stream == "2" or "stderr" in stream
                else 0
            ):
                machine.write(descriptor, call.get(1), Statement(call.span))
            machine.writes_files |= not descriptor
        return objects.handed_over(machine, call)

    def _promise(self, call: Call) -> Value:
        """A promise stands for the value that it resolves to."""
        machine, results = self.machine, list[Value]()

        def resolve(inner: Call) -> Value:
            results.append(inner.get(0))
            machine.effects.append(machine.reach)
            return ABSENT

        self._later(call.arguments, call, Function(object(), resolve), Function(object(), lambda _: ABSENT))
        parts = [part for value in results for _, part in machine.cases(value)]
        informative = [part for part in parts if isinstance(part, Unknown)]
        return (
            informative[0]
            if informative and all(each.origins <= informative[0].origins for each in informative)
            else parts[0]
            if len(parts) == 1
            else derived(*parts)
        )

    def method(self, holder: Value, name: str, call: Call) -> Value:
        machine, first = self.machine, call.get(0)
        if isinstance(holder, External):
            return self.call(f"{holder.name}.{name}", call)
        if name in ("on", "once") and known_text(first) in ("data", "line", "readable", "end", "close"):
            self._later(call.arguments, call, holder)
            return holder
        if name in ("on", "once") and known_text(first) == "error":
            machine.maybe(machine.test(kind="threw"), lambda: self._later(call.arguments, call, Unknown()))
            return holder
        if name in ("then", "finally"):
            return self._later(call.arguments[:1], call, holder)
        if holder is machine.stdin and name in ("json", "text", "read", "setEncoding", "resume", "stream"):
            return machine.decoded(holder) if name == "json" else holder
        if (
            name == "slice"
            and isinstance(holder, Items)
            and holder.exact
            and len(call.arguments) == 1
            and text_of(first).isdecimal()
        ):
            return Items(machine.reach, holder.values[int(text_of(first)) :])
        if name == "join" and isinstance(holder, Items):
            return objects.join(machine, first, holder)
        if name in _VISITORS and isinstance(first, Function) and not isinstance(holder, Record):
            return self._visit(holder, name, first, call)
        if isinstance(holder, Function) and name in ("bind", "call"):
            return (
                holder
                if name == "bind"
                else objects.invoke(machine, holder, call._replace(arguments=call.arguments[1:], this=first))
            )
        if name in ("match", "search", "matchAll") and isinstance(first, Const):
            machine.pattern(first, "javascript")
        return objects.method(machine, holder, name, call)

    def _visit(self, sequence: Value, name: str, callback: Function, call: Call) -> Value:
        machine, kept = self.machine, Items(self.machine.reach, exact=False)

        def visit(element: Value) -> None:
            result = objects.invoke(machine, callback, Call([element, Unknown()], {}, call.span))
            if name in ("map", "flatMap", "forEach"):
                objects.append(machine, kept, derived(result) if name == "flatMap" else result)
            else:
                objects.append(machine, kept, element, is_truthy(machine, result) * (-1 if name == "every" else 1))

        objects.iterate(machine, sequence, visit)
        found = machine.truth(kept)
        if name in ("some", "every"):
            return machine.boolean(found if name == "some" else -found)
        return machine.choose(found, objects.element(machine, kept), ABSENT) if name == "find" else kept

    def catch(self, promise: Callable[[], Value], handler: Callable[[], Value], catch: Catch) -> Value:
        """`promise.catch(handler)`."""
        results: list[tuple[Condition, Value]] = []

        def settle(arm: Callable[[], Value]) -> None:
            value = arm()
            results.append((self.machine.reach, value))

        attempt(self.machine, lambda: settle(promise), [catch._replace(run=lambda _: settle(handler))], lambda: None)
        return self.machine.merged(results)
