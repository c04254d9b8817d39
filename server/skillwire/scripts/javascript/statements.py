"""Follows the statements of a JavaScript or TypeScript script and of the modules that it imports."""

from typing import TYPE_CHECKING

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.exceptions import Catch, attempt, finishing
from skillwire.scripts.flow.logic import ALWAYS, NEVER, Condition
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.values import (
    ABSENT,
    TRUE,
    Call,
    Class,
    Const,
    External,
    Function,
    Input,
    Items,
    Record,
    Scope,
    Unknown,
    Value,
    derived,
    from_outside,
    known_text,
    text_of,
)
from skillwire.scripts.javascript.expressions import Expressions
from skillwire.scripts.javascript.nodes import FUNCTIONS
from skillwire.scripts.language import language_of
from skillwire.scripts.located import HOLE
from skillwire.scripts.parsing import children_of, parse_sitter
from skillwire.text import paths

if TYPE_CHECKING:
    from tree_sitter import Node

_EXIT_CODE = "exit code"
_LOOPS = ("for_in_statement", "for_statement", "while_statement", "do_statement")


def start(machine: Machine, code: Code, arguments: list[Value]) -> Value:
    is_exact = code.is_file and not any(isinstance(each, Items) for each in arguments)
    argv = Items(machine.reach, [Const("node"), Const(code.source.path), *arguments], is_exact)
    machine.exported[_EXIT_CODE] = Const(0)
    if not _run_module(machine, code, Scope(), argv, is_main=True):
        return Unknown()
    return machine.status(machine.exported[_EXIT_CODE], code.span(0, 0), "end")


def _run_module(machine: Machine, code: Code, scope: Scope, argv: Value, is_main: bool) -> bool:
    is_typescript = code.is_file and language_of(code.source) == "typescript"
    tree = parse_sitter(code.source, "typescript" if is_typescript else "javascript")
    if tree.root.has_error:
        machine.lose_track()
        return False
    scope.names["__dirname"] = Const(paths.parent(code.source.path))
    module = scope.names["module"] = Record(machine.reach, None)
    scope.names["exports"] = module.entries["exports"] = Record(machine.reach, None)
    runner = _Statements(machine, code, tree, argv, is_main)
    machine.catching(("return",), lambda: runner.block(children_of(tree.root), scope))
    return True


class _Statements(Expressions):
    def block(self, nodes: "list[Node]", scope: Scope) -> Value:
        for node in nodes:
            declared = node.child_by_field_name("declaration") or node
            if declared.type in FUNCTIONS and (name := declared.child_by_field_name("name")):
                self.machine.assign(scope, self.tree.text(name), self.function(declared, scope))
        for node in nodes:
            if self.machine.reach == NEVER:
                break
            self._run(node, scope)
        return ABSENT

    def _body(self, node: "Node | None", scope: Scope) -> Value:
        is_block = node is None or node.type in ("statement_block", "else_clause")
        return self.block(children_of(node) if is_block or node is None else [node], Scope(scope))

    def _run(self, node: "Node", scope: Scope) -> None:
        machine, kind, field = self.machine, node.type, node.child_by_field_name
        first = next(iter(children_of(node)), None)
        if kind == "expression_statement":
            self.value(first, scope)
        elif kind in ("lexical_declaration", "variable_declaration"):
            for declarator in children_of(node):
                if name := declarator.child_by_field_name("name"):
                    self.bind(name, self.part(declarator, "value", scope), scope, kind == "lexical_declaration")
        elif kind == "if_statement":
            holds = self.truth(field("condition"), scope)
            machine.branch(
                holds, lambda: self._body(field("consequence"), scope), lambda: self._body(field("alternative"), scope)
            )
        elif kind == "return_statement":
            machine.jump("return", self.value(first, scope))
        elif kind == "throw_statement":
            machine.jump("raise", self.value(first, scope), self.span(node))
        elif kind in ("break_statement", "continue_statement"):
            machine.jump("break" if kind == "break_statement" else "continue")
        elif kind in ("statement_block", "labeled_statement"):
            self._body(field("body") or node, scope)
        elif kind in _LOOPS:
            self._loop(node, Scope(scope))
        elif kind == "try_statement":
            self._try(node, scope)
        elif kind == "switch_statement":
            subject = self.part(node, "value", scope)
            machine.catching(("break",), lambda: self._switch(subject, children_of(field("body")), Scope(scope)))
        elif kind == "import_statement":
            self._import(node, scope)
        elif kind == "export_statement":
            self._export(node, scope)
        elif kind in ("class_declaration", "abstract_class_declaration", "enum_declaration") and (
            name := field("name")
        ):
            machine.assign(
                scope, self.tree.text(name), Unknown() if kind == "enum_declaration" else self._class(node, scope)
            )

    def bind(self, target: "Node", value: Value, scope: Scope, declares: bool) -> None:
        machine, kind, field = self.machine, target.type, target.child_by_field_name
        if kind in ("identifier", "shorthand_property_identifier_pattern"):
            name = self.tree.text(target)
            machine.assign(
                scope if declares else scope.holding(name) or scope.holding("this") or scope.holding("module") or scope,
                name,
                value,
            )
        elif kind == "object_pattern":
            for child in children_of(target):
                key = child.child_by_field_name("key") or child.child_by_field_name("left") or child
                part = derived(value) if child.type == "rest_pattern" else self.member(value, self.key(key, scope))
                self.bind(child.child_by_field_name("value") or child, part, scope, declares)
        elif kind == "array_pattern":
            has_gaps = ",," in self.tree.text(target).replace(" ", "").replace("[", ",")
            for index, child in enumerate(children_of(target)):
                is_vague = has_gaps or child.type == "rest_pattern"
                self.bind(
                    child, derived(value) if is_vague else objects.get(machine, value, Const(index)), scope, declares
                )
        elif kind in ("member_expression", "subscript_expression"):
            holder, key_value = (
                self.part(target, "object", scope),
                self.key(field("property"), scope) if kind[0] == "m" else self.part(target, "index", scope),
            )
            if isinstance(holder, External) and holder.name == "process" and known_text(key_value) == "exitCode":
                status = machine.status(value, self.span(target.parent or target))
                machine.exported[_EXIT_CODE] = machine.choose(machine.reach, status, machine.exported[_EXIT_CODE])
            objects.put(machine, holder, key_value, value)
        elif inner := field("pattern") or field("left") or next(iter(children_of(target)), None):
            if (default := field("value") or field("right")) and not isinstance(value, Input):
                value = machine.branch(machine.is_present(value), lambda: value, lambda: self.value(default, scope))
            self.bind(inner, value, scope, declares)

    def function(self, node: "Node", scope: Scope) -> Function:
        def run(call: Call) -> Value:
            inner, single = Scope(scope), node.child_by_field_name("parameter")
            if node.type != "arrow_function":
                inner.names["this"] = call.this or Unknown()
            for index, parameter in enumerate(
                [single] if single else children_of(node.child_by_field_name("parameters"))
            ):
                if self.tree.text(parameter).startswith("..."):
                    given: Value = Items(self.machine.reach, call.arguments[index:], not call.spread)
                else:
                    given = (
                        derived(*call.arguments) if call.spread and index >= len(call.arguments) else call.get(index)
                    )
                self.bind(parameter, given, inner, True)
            body = node.child_by_field_name("body")
            result = (
                self.block(children_of(body), inner)
                if body and body.type == "statement_block"
                else self.value(body, inner)
            )
            return Unknown() if "generator" in node.type else result

        holder = node.parent if node.parent and node.parent.type == "variable_declarator" else node
        name = self.tree.text(named) if (named := holder.child_by_field_name("name")) else ""
        if name:
            self.machine.voices.define(name, self.tree.text(node))
        return Function(self.span(node), run, name)

    def _class(self, node: "Node", scope: Scope) -> Class:
        members = {}
        for member in children_of(node.child_by_field_name("body")):
            if name := member.child_by_field_name("name") or member.child_by_field_name("property"):
                is_method = member.type == "method_definition" and not self.tree.text(member).startswith(
                    ("get ", "set ")
                )
                value = self.function(member, scope) if is_method else self.part(member, "value", scope)
                members[self.tree.text(name)] = Unknown() if value is ABSENT else value
                if isinstance(value, Function):
                    self.machine.methods[self.tree.text(name)] = (
                        None if self.tree.text(name) in self.machine.methods else value
                    )
        heritage = (
            each for child in children_of(node) if child.type == "class_heritage" for each in self.tree.walk(child)
        )
        return Class("", members, [self.value(each, scope) for each in heritage if each.type == "identifier"], [])

    def _loop(self, node: "Node", scope: Scope) -> None:
        machine, field = self.machine, node.child_by_field_name
        changing = (
            each for each in self.tree.walk(node) if each.type.endswith(("assignment_expression", "update_expression"))
        )
        changed = {self.tree.text(each.named_children[0]) for each in changing}
        if initializer := field("initializer"):
            self._run(initializer, scope)

        def round_with(element: Value) -> None:
            if target := field("left"):
                self.bind(
                    target,
                    element if any(each.type == "of" for each in node.children) else derived(element),
                    scope,
                    True,
                )
            test = field("condition")
            holds = (
                self.truth(test, scope)
                if test and test.type != "empty_statement" and node.type != "do_statement"
                else ALWAYS
            )
            machine.maybe(holds, lambda: self._body(field("body"), scope))

        sequence = self.part(node, "right", scope) if node.type == "for_in_statement" else TRUE
        objects.iterate(machine, sequence, lambda each: machine.loop(scope, changed, lambda: round_with(each)))

    def _try(self, node: "Node", scope: Scope) -> None:
        handler, final = node.child_by_field_name("handler"), node.child_by_field_name("finalizer")

        def handle(clause: "Node") -> None:
            inner = Scope(scope)
            if parameter := clause.child_by_field_name("parameter"):
                self.bind(parameter, Unknown(), inner, True)
            self._body(clause.child_by_field_name("body"), inner)

        def guarded() -> None:
            catches = (
                [Catch(self.span(handler.children[0]), frozenset({"Exception"}), lambda _: handle(handler))]
                if handler
                else []
            )
            attempt(self.machine, lambda: self._body(node.child_by_field_name("body"), scope), catches, lambda: None)

        if final:
            finishing(
                self.machine, guarded, lambda: self._body(final.child_by_field_name("body"), scope), exits_too=False
            )
        else:
            guarded()

    def _switch(self, subject: Value, cases: "list[Node]", scope: Scope) -> Value:
        machine, logic = self.machine, self.machine.logic
        tests: list[Condition] = [
            machine.equal(subject, self.part(case, "value", scope)) if case.type == "switch_case" else NEVER
            for case in cases
        ]
        waiting, machine.reach = machine.reach, NEVER
        unmatched = logic.both(waiting, -logic.some(tests))
        for case, holds in zip(cases, tests, strict=True):
            entering = unmatched if case.type == "switch_default" else logic.both(waiting, holds)
            machine.reach, waiting = logic.either(machine.reach, entering), logic.both(waiting, -entering)
            self.block(case.children_by_field_name("body"), scope)
        machine.reach = logic.either(machine.reach, waiting)
        return ABSENT

    def module(self, specifier: Value) -> Value:
        machine, name = self.machine, text_of(specifier)
        source = machine.setting.resolve("javascript", self.code.source.path, name)
        if source is None or source.path.endswith(".json"):
            if name.endswith(".json"):
                return from_outside("file", "", None, specifier)
            if HOLE in name or name.startswith((".", "/")):
                return machine.lose_track(specifier)
            return External(name.removeprefix("node:").partition("/")[0].lower())
        if source.path not in machine.modules:
            machine.files[source.path] = None
            scope = machine.modules[source.path] = Scope()
            _run_module(machine, Code(source), scope, self.arguments, is_main=False)
        module = machine.modules[source.path].names.get("module")
        return objects.get(machine, module, Const("exports")) if module else External("package")

    def _import(self, node: "Node", scope: Scope) -> None:
        if self.tree.text(node).startswith("import type "):
            return
        module = self.module(self.part(node, "source", scope))
        for clause in (
            each for child in children_of(node) if child.type == "import_clause" for each in children_of(child)
        ):
            for each in children_of(clause) or [clause]:
                name = each.child_by_field_name("name")
                value = self.member(module, Const(self.tree.text(name))) if name else module
                if clause.type == "identifier" and isinstance(module, Record):
                    value = module.entries.get("default", module)
                local = self.tree.text(each.child_by_field_name("alias") or name or each)
                self.machine.assign(scope, local, External("package") if value is ABSENT else value)

    def _export(self, node: "Node", scope: Scope) -> None:
        machine, exports = self.machine, scope.names.get("exports", ABSENT)
        declaration, source = node.child_by_field_name("declaration"), node.child_by_field_name("source")
        origin = self.module(self.value(source, scope)) if source else scope

        def export(name: str, value: Value) -> None:
            objects.put(machine, exports, Const(name), value)

        if declaration:
            self._run(declaration, scope)
            is_default = any(child.type == "default" for child in node.children)
            for each in (
                children_of(declaration)
                if "lexical" in declaration.type or "variable" in declaration.type
                else [declaration]
            ):
                if name := each.child_by_field_name("name"):
                    export(
                        "default" if is_default else self.tree.text(name), scope.names.get(self.tree.text(name), ABSENT)
                    )
        elif value := node.child_by_field_name("value"):
            export("default", self.value(value, scope))
        elif specifiers := [
            each for child in children_of(node) if child.type == "export_clause" for each in children_of(child)
        ]:
            for each in specifiers:
                inner, outer = (self.tree.text(part) for part in (each.named_children[0], each.named_children[-1]))
                export(outer, self.member(origin, Const(inner)))
        elif isinstance(exports, Record):
            objects.update(machine, exports, origin)
