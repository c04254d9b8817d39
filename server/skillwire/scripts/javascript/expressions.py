"""The values of JavaScript and TypeScript expressions."""

from typing import TYPE_CHECKING

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.exceptions import Catch
from skillwire.scripts.flow.logic import ALWAYS, NEVER, Condition
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.values import (
    ABSENT,
    EMPTY,
    TRUE,
    Call,
    Const,
    External,
    Function,
    Items,
    Record,
    Scope,
    Unknown,
    Value,
    derived,
    joined,
    known_text,
)
from skillwire.scripts.javascript.library import STDIN, Library, is_truthy
from skillwire.scripts.javascript.nodes import FUNCTIONS, WRAPPERS
from skillwire.scripts.parsing import SitterTree, children_of
from skillwire.scripts.summary import Statement
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

if TYPE_CHECKING:
    from tree_sitter import Node

_ESCAPE = rx(r"(?s)\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|\r\n|.)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\n": "", "\r\n": ""}
_STREAMS = {
    "console.log": "console.error", "console.info": "console.error", "process.stdout.write": "process.stderr.write",
}  # fmt: skip
_FROM_STDERR = {
    "console.error": "console.log", "console.warn": "console.log", "process.stderr.write": "process.stdout.write",
}  # fmt: skip
_KNOWN = {"require.main": TRUE, "import.meta.main": TRUE, "process.stdin.isTTY": ABSENT}


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if len(m[1]) > 2 else _ESCAPES.get(m[1], m[1]), text)


class Expressions:
    def __init__(self, machine: Machine, code: Code, tree: SitterTree, arguments: Value, is_main: bool) -> None:
        self.machine = machine
        self.code = code
        self.tree = tree
        self.arguments = arguments
        self.is_main = is_main

    def function(self, node: "Node", scope: Scope) -> Function:
        raise NotImplementedError

    def bind(self, target: "Node", value: Value, scope: Scope, declares: bool) -> None:
        raise NotImplementedError

    def module(self, specifier: Value) -> Value:
        raise NotImplementedError

    def span(self, node: "Node") -> Span:
        return self.code.span(*self.tree.span(node)[1:])

    def part(self, node: "Node", field: str, scope: Scope) -> Value:
        return self.value(node.child_by_field_name(field), scope)

    def truth(self, node: "Node | None", scope: Scope) -> Condition:
        return is_truthy(self.machine, self.value(node, scope))

    def key(self, node: "Node | None", scope: Scope) -> Value:
        if node and node.type.endswith(("identifier", "identifier_pattern")):
            return self.code.string(self.tree.text(node), *self.tree.span(node)[1:])
        return self.value(children_of(node)[0] if node and node.type == "computed_property_name" else node, scope)

    def value(self, node: "Node | None", scope: Scope) -> Value:
        machine = self.machine
        machine.step()
        if node is None:
            return ABSENT
        kind = node.type
        if kind in ("identifier", "shorthand_property_identifier", "this"):
            holder = scope.holding(name := self.tree.text(node))
            return holder.names[name] if holder else Unknown() if "ǂ" in name or kind == "this" else External(name)
        if kind in ("string", "template_string"):
            return self._string(node, scope)
        if kind in ("call_expression", "new_expression"):
            return self._call(node, scope)
        if kind in ("member_expression", "subscript_expression"):
            holder_value = self.part(node, "object", scope)
            key = (
                self.key(node.child_by_field_name("property"), scope)
                if kind[0] == "m"
                else self.part(node, "index", scope)
            )
            return self.member(holder_value, key)
        if kind in WRAPPERS:
            return self.value(next(iter(children_of(node)), None), scope)
        if kind == "binary_expression":
            return self._binary(node, scope)
        if kind == "unary_expression" and node.children[0].type == "!":
            return machine.boolean(-self.truth(node.child_by_field_name("argument"), scope))
        if kind in ("true", "false", "null", "undefined"):
            return ABSENT if kind == "undefined" else Const(None if kind == "null" else kind == "true", self.span(node))
        if kind == "number":
            return (
                Const(int(text), self.span(node))
                if (text := self.tree.text(node)).isdecimal() and len(text) < 9
                else Unknown()
            )
        if kind == "object":
            return self._object(node, scope)
        if kind == "array":
            return self._items(children_of(node), scope)
        if kind in FUNCTIONS:
            return self.function(node, scope)
        if kind == "ternary_expression":
            holds = self.truth(node.child_by_field_name("condition"), scope)
            return machine.branch(
                holds, lambda: self.part(node, "consequence", scope), lambda: self.part(node, "alternative", scope)
            )
        if kind in ("assignment_expression", "augmented_assignment_expression", "update_expression"):
            return self._assignment(node, scope)
        if kind == "regex":
            return self._regex(node)
        if kind == "meta_property":
            return External("import.meta")
        return derived(*[self.value(child, scope) for child in children_of(node) if "type" not in child.type])

    def _string(self, node: "Node", scope: Scope) -> Value:
        _, start, end = self.tree.span(node)
        start, parts = start + 1, list[Value]()
        for child in [*(each for each in node.named_children if each.type == "template_substitution"), None]:
            begin, after = self.tree.span(child)[1:] if child else (max(end - 1, start), end)
            text = _unescaped(self.code.source.text[start:begin])
            parts.append(self.machine.literal(self.code.string(text, start, begin)))
            if child:
                value = self.machine.narrowed(self.value(next(iter(children_of(child)), None), scope))
                parts.append(derived(value) if isinstance(value, Record | Items) else value)
            start = after
        return parts[0] if len(parts) == 1 else joined(parts)

    def _regex(self, node: "Node") -> Value:
        body, flags = node.child_by_field_name("pattern"), node.child_by_field_name("flags")
        if body is None:
            return Unknown()
        source, end = (
            self.machine.literal(self.code.string(self.tree.text(body), *self.tree.span(body)[1:])),
            self.span(node).end,
        )
        self.machine.pattern(
            source, "javascript", self.tree.text(flags) if flags else "", Span(self.code.source.path, end, end)
        )
        return Unknown(source.origins, ALWAYS)

    def _object(self, node: "Node", scope: Scope) -> Value:
        record = objects.new_record(self.machine, self.span(node))
        for child in children_of(node):
            if child.type == "spread_element":
                objects.update(self.machine, record, self.value(next(iter(children_of(child)), None), scope))
            else:
                key = self.key(child.child_by_field_name("key") or child.child_by_field_name("name") or child, scope)
                objects.put(self.machine, record, key, self.value(child.child_by_field_name("value") or child, scope))
        return record

    def _items(self, nodes: "list[Node]", scope: Scope) -> Items:
        if not any(node.type == "spread_element" for node in nodes):
            return Items(self.machine.reach, [self.value(node, scope) for node in nodes])
        items = Items(self.machine.reach)
        for node in nodes:
            if node.type == "spread_element":
                objects.extend(self.machine, items, self.value(next(iter(children_of(node)), None), scope))
            else:
                objects.append(self.machine, items, self.value(node, scope))
        return items

    def member(self, holder: Value, key: Value) -> Value:
        machine, name = self.machine, known_text(key)
        if isinstance(holder, External):
            dotted = f"{holder.name}.{name}".removeprefix("globalThis.").replace("fs.promises", "fs")
            if holder.name in ("process.env", "Bun.env"):
                return machine.variable(key, (isinstance(key, Const) and key.span) or self.code.span(0, 0))
            if dotted in ("process.argv", "Bun.argv"):
                return self.arguments
            if dotted in _KNOWN:
                return _KNOWN[dotted] if self.is_main else ABSENT
            return machine.stdin if dotted in STDIN else External(dotted)
        if name in ("length", "size") and not isinstance(holder, Record):
            return objects.size(machine, holder)
        return objects.get(machine, holder, key)

    def _binary(self, node: "Node", scope: Scope) -> Value:
        machine, operator = self.machine, each.type if (each := node.child_by_field_name("operator")) else ""
        left = self.part(node, "left", scope)
        if operator == "&&":
            return machine.branch(is_truthy(machine, left), lambda: self.part(node, "right", scope), lambda: left)
        if operator in ("||", "??"):
            is_set = machine.holds(
                left, lambda part: ALWAYS if isinstance(part, Const) and part.value is not None else NEVER
            )
            kept = machine.logic.either(is_truthy(machine, left), is_set if operator == "??" else NEVER)
            return machine.otherwise(left, lambda: self.part(node, "right", scope), kept)
        right = self.part(node, "right", scope)
        if operator in ("===", "==", "!==", "!="):
            is_entry_test = self.tree.text(node).replace(" ", "").startswith("require.main")
            holds = machine.truth(left) if is_entry_test else machine.equal(left, right)
            return machine.boolean(holds if operator[0] == "=" else -holds)
        if operator in (">", ">=", "<", "<="):
            high, low = (left, right) if operator[0] == ">" else (right, left)
            return machine.boolean(objects.greater(machine, high, low, "=" in operator))
        if operator == "in":
            return machine.boolean(objects.contains(machine, right, left))
        return objects.plus(machine, left, right) if operator == "+" else derived(left, right)

    def _assignment(self, node: "Node", scope: Scope) -> Value:
        target = node.child_by_field_name("left") or node.child_by_field_name("argument")
        value = self.part(node, "right", scope)
        if node.type != "assignment_expression":
            old, operator = self.value(target, scope), node.children[1].type
            if operator in ("||=", "??="):
                value = self.machine.choose(is_truthy(self.machine, old), old, value)
            else:
                value = objects.plus(self.machine, old, value) if operator == "+=" else derived(old, value)
        if target:
            self.bind(target, value, scope, False)
        return value

    def _call(self, node: "Node", scope: Scope) -> Value:
        machine, span = self.machine, self.span(node)
        callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        listed = node.child_by_field_name("arguments")
        given = children_of(listed) if listed and listed.type == "arguments" else [listed] if listed else []
        library = Library(machine, lambda: self._statement(node, callee, given))
        name = callee.child_by_field_name("property") if callee and callee.type == "member_expression" else None
        if callee and name and self.tree.text(name) == "catch" and given:

            def handle() -> Value:
                return self._apply(library, self.value(given[0], scope), Call([Unknown()], {}, span))

            catch = Catch(self.span(name), frozenset({"Exception"}), lambda _: None)
            return library.catch(lambda: self.part(callee, "object", scope), handle, catch)
        if callee and self.tree.text(callee)[:8] in ("require", "import"):
            return self.module(self.value(given[0], scope) if given else EMPTY)
        target = self.part(callee, "object", scope) if callee and name else self.value(callee, scope)
        arguments = self._items(given, scope)
        call = Call(arguments.values if arguments.exact else [derived(arguments)], {}, span, None, not arguments.exact)
        if name and self.tree.text(name) in ("then", "finally"):
            return library.method(
                machine.narrowed(target) if not isinstance(target, External) else Unknown(), "then", call
            )
        if name:
            return machine.each(target, lambda holder: library.method(holder, self.tree.text(name), call))
        return self._apply(library, target, call) if not callee or callee.type != "super" else ABSENT

    def _apply(self, library: Library, callee: Value, call: Call) -> Value:
        machine = self.machine
        return machine.each(
            callee,
            lambda each: (
                library.call(each.name, call) if isinstance(each, External) else objects.invoke(machine, each, call)
            ),
        )

    def _statement(self, node: "Node", callee: "Node | None", given: "list[Node]") -> Statement:
        span = self.span(node)
        if callee is None or len(given) != 1:
            return Statement(span)
        name, shown = self.tree.text(callee), self.span(given[0])
        to_stdout, to_stderr = (
            (Edit(self.span(callee), table[name]),) if name in table else () for table in (_FROM_STDERR, _STREAMS)
        )
        to_json = insert(span.path, shown.start, "JSON.stringify("), insert(span.path, shown.end, ")")
        return Statement(span, to_stdout, to_stderr, to_json)
