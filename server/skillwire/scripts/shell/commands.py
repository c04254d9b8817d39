"""Simple commands of the shell: assignments, calls of functions, and builtins."""

from typing import TYPE_CHECKING

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.machine import Handler, Machine
from skillwire.scripts.flow.values import (
    EMPTY,
    Call,
    Const,
    Function,
    Items,
    Unknown,
    Value,
    derived,
    from_outside,
    joined,
    known_text,
    located,
    text_of,
)
from skillwire.scripts.shell.conditions import test_holds
from skillwire.scripts.shell.programs import Programs
from skillwire.scripts.shell.words import ARGUMENTS, FAILED, OK, Words
from skillwire.scripts.summary import Statement
from skillwire.text.edits import Edit, insert
from skillwire.text.spans import Span

if TYPE_CHECKING:
    from tree_sitter import Node


class Commands(Words):
    def include(self, code: Code) -> Value:
        """Runs other code in this shell."""
        raise NotImplementedError

    def assignment(self, node: "Node") -> str:
        target = node.children[0]
        name = self.tree.text(target.child_by_field_name("name") or target)
        value = self.word(node.child_by_field_name("value"), keep_arrays=True)
        holder = self.shell.scope.holding(name)
        if target.type == "subscript":
            value = derived(value, *([holder.names[name]] if holder else []))
        elif holder and node.children[1].type == "+=":
            old = self.machine.narrowed(holder.names[name])
            value = (
                objects.plus(self.machine, old, value)
                if isinstance(old, Items)
                else derived(old, value)
                if isinstance(value, Items)
                else joined([old, value])
            )
            if isinstance(value, Unknown):
                value.truth = 1
        self.assign(name, value)
        return name

    def declare(self, keyword: str, nodes: "list[Node]") -> None:
        for node in nodes:
            name = self.tree.text(node.children[0] if node.type == "variable_assignment" else node)
            if keyword in ("local", "declare", "typeset") and name.isidentifier():
                holder = self.shell.scope.holding(name)
                is_assigned = holder and node.type == "variable_assignment"
                self.machine.assign(self.shell.scope, name, holder.names[name] if holder and is_assigned else EMPTY)
            if node.type == "variable_assignment":
                self.assignment(node)
            if keyword == "export" and (holder := self.shell.scope.holding(name)):
                self.machine.exported[name] = holder.names[name]

    def _statement(self, node: "Node", redirects: "tuple[Node, ...]") -> Statement:
        span = self.span(node)
        to_error = next(
            (each for each in redirects if self.tree.text(each).replace(" ", "") in (">&2", "1>&2", ">/dev/stderr")),
            None,
        )
        if to_error:
            _, begin, end = self.tree.span(to_error)
            return Statement(span, (Edit(self.code.span(begin - (self.code.source.text[begin - 1] == " "), end), ""),))
        is_plain = all(each.type != "file_redirect" for each in redirects)
        return Statement(span, (), (insert(span.path, span.end, " >&2"),) if is_plain else ())

    def command(self, node: "Node", redirects: "tuple[Node, ...]") -> Value:
        machine, name = self.machine, node.child_by_field_name("name")
        for assignment in (child for child in node.named_children if child.type == "variable_assignment"):
            variable = self.assignment(assignment)
            machine.exported[variable] = self.variable(variable, self.span(assignment))
        extra = [word for each in redirects for word in each.children_by_field_name("destination")[1:]]
        words = self.fields([*(name.children if name else ()), *node.children_by_field_name("argument"), *extra])
        if not words:
            return OK
        if function := self.shell.functions.names.get(text_of(words[0])):
            return objects.invoke(machine, function, Call(words[1:], {}, self.span(node)))
        programs = Programs(machine, self.code.source.path, self._statement(node, redirects))
        return self._builtin(text_of(words[0]), words[1:], programs) or programs.run(words)

    def _builtin(self, name: str, words: list[Value], programs: Programs) -> Value | None:
        machine, shell, span = self.machine, self.shell, programs.statement.span
        texts = [text_of(word) for word in words]
        if name == "exit":
            machine.exit(words[0] if words else shell.status, span)
        elif name == "return":
            machine.jump("return", _as_status(machine, words[0]) if words else shell.status)
        elif name in ("break", "continue"):
            machine.jump("break" if name == "break" else "continue")
        elif name == "exec" and words:
            machine.exit(programs.run(words), span, "end")
        elif name in ("test", "["):
            return machine.choose(test_holds(machine, words[: len(words) - (name == "[")], span), OK, FAILED)
        elif name in ("read", "mapfile", "readarray", "getopts"):
            line = derived(machine.stdin) if name != "getopts" else from_outside("argument", "", span)
            for text in filter(str.isidentifier, texts):
                self.assign(text, machine.stdin if "-d" in texts and name == "read" else derived(line))
            return machine.choose(machine.truth(line, "loop"), OK, FAILED)
        elif name == "printf" and texts[:1] == ["-v"] and len(words) > 2:
            self.assign(texts[1], programs.formatted(words[2:]))
        elif name == "set":
            options = {each for text in texts for each in (text[1:] if text[0:1] in ("-", "+") else [text])}
            shell.options = shell.options - options if texts and texts[0].startswith("+") else shell.options | options
            if "--" in texts:
                self.assign(ARGUMENTS, derived(*words))
        elif name == "shift":
            old, count = machine.narrowed(self.arguments()), (texts or ["1"])[0]
            is_known = isinstance(old, Items) and old.exact and count in tuple("123456789")
            self.assign(
                ARGUMENTS,
                Items(machine.reach, old.values[int(count) :]) if is_known and isinstance(old, Items) else derived(old),
            )
        elif name in ("source", "."):
            return self._source(words, programs)
        elif name == "trap" and words:
            self._trap(words[0], texts[1:], span)
        elif name == "eval":
            return machine.lose_track(*words)
        elif name not in ("true", ":", "let"):
            return FAILED if name == "false" else None
        return OK

    def _source(self, words: list[Value], programs: Programs) -> Value:
        machine, source = self.machine, programs.script(words[0]) if words else None
        if source is None:
            return machine.lose_track(*words)
        machine.files[source.path] = None
        self.shell.sourced.add(source.path)
        run = Function(source.path, lambda _: self.include(Code(source)))
        return machine.call(run, Call([], {}, programs.statement.span))

    def _trap(self, action: Value, signals: list[str], span: Span) -> None:
        machine, text = self.machine, text_of(action)
        if "ERR" in signals:
            threw, code = machine.test(kind="threw"), Code.embedded(located(action), span, machine.written)
            entry, since = machine.logic.both(machine.reach, threw), len(machine.effects)
            machine.maybe(threw, lambda: self.include(code))
            machine.handlers.append(Handler(span, entry, True, tuple(machine.effects[since:])))
        elif {"EXIT", "0"} & set(signals) and not text.startswith(("rm ", "kill ")):
            machine.lose_track()


def _as_status(machine: Machine, value: Value) -> Value:
    def single(each: Value) -> Value:
        text = known_text(each) or ""
        is_number = type(each) is Const and text.isdecimal() and len(text) < 9
        return Const(int(text), each.span) if is_number and isinstance(each, Const) else each

    return machine.each(value, single)
