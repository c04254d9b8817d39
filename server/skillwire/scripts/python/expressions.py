"""The values of Python expressions."""

import ast
from typing import Any

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.logic import ALWAYS, Condition
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.values import (
    ABSENT,
    NONE,
    Call,
    Const,
    External,
    Function,
    Input,
    Items,
    Record,
    Scope,
    Text,
    Unknown,
    Value,
    derived,
    joined,
    string_of,
)
from skillwire.scripts.parsing import PythonTree
from skillwire.scripts.python.library import Library
from skillwire.scripts.summary import Statement
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_OPENING = rx(r"""(?i)[rbuf]{0,2}("{3}|'{3}|["'])""")


class Expressions:
    def __init__(self, machine: Machine, code: Code, tree: PythonTree, arguments: Value) -> None:
        self.machine = machine
        self.code = code
        self.tree = tree
        self.arguments = arguments

    def span(self, node: ast.AST) -> Span:
        return self.code.span(*self.tree.span(node)[1:])

    def function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: Scope) -> Function:
        raise NotImplementedError

    def bind(self, target: ast.expr, value: Value, scope: Scope) -> None:
        raise NotImplementedError

    def truth(self, node: ast.expr, scope: Scope) -> Condition:
        return self.machine.truth(self.value(node, scope))

    def value(self, node: ast.expr | None, scope: Scope) -> Value:
        machine = self.machine
        machine.step()
        match node:
            case ast.Name(id=name):
                holder = scope.holding(name)
                return holder.names[name] if holder else Unknown() if "ǂ" in name else External(name)
            case ast.Constant(value=str() as text):
                return self._string(text, node)
            case ast.Constant(value=int() | float() | None as constant):
                return Const(constant, self.span(node))
            case ast.Call():
                return self._call(node, scope)
            case ast.Attribute():
                return machine.each(self.value(node.value, scope), lambda holder: self._attribute(holder, node))
            case ast.Compare():
                return machine.boolean(self._comparison(node, scope))
            case ast.BoolOp():
                return self._boolean(node.values, isinstance(node.op, ast.Or), scope)
            case ast.UnaryOp(op=ast.Not()):
                return machine.boolean(-self.truth(node.operand, scope))
            case ast.JoinedStr():
                return joined([self._formatted(part, node, scope) for part in node.values])
            case ast.Subscript():
                return self._subscript(node, scope)
            case ast.Dict():
                record = objects.new_record(machine, self.span(node))
                for key, entry in zip(node.keys, node.values, strict=True):
                    if key:
                        objects.put(machine, record, self.value(key, scope), self.value(entry, scope))
                    else:
                        objects.update(machine, record, self.value(entry, scope))
                return record
            case ast.List() | ast.Tuple() | ast.Set():
                return self._items(node.elts, scope)
            case ast.BinOp():
                return self.operation(node.op, self.value(node.left, scope), self.value(node.right, scope), node)
            case ast.IfExp(test=test, body=then, orelse=otherwise):
                return machine.branch(
                    self.truth(test, scope), lambda: self.value(then, scope), lambda: self.value(otherwise, scope)
                )
            case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                items = Items(machine.reach, exact=False)
                self._comprehend(
                    node.value if isinstance(node, ast.DictComp) else node.elt, node.generators, items, Scope(scope)
                )
                return derived(items) if isinstance(node, ast.DictComp) else items
            case ast.Lambda():
                return self.function(node, scope)
            case ast.NamedExpr():
                self.bind(node.target, value := self.value(node.value, scope), scope)
                return value
            case ast.Await():
                return self.value(node.value, scope)
            case ast.Yield() | ast.YieldFrom():
                holder = scope.holding("yield")
                if holder and isinstance(items_made := holder.names["yield"], Items):
                    made = self.value(node.value, scope)
                    (objects.append if isinstance(node, ast.Yield) else objects.extend)(machine, items_made, made)
                return Unknown()
            case None:
                return NONE
        return derived(
            *[self.value(child, scope) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
        )

    def _string(self, text: str, node: ast.expr) -> Const:
        _, start, end = self.tree.span(node)
        if opening := _OPENING.match(self.code.source.text, start, end):
            start, end = opening.end(), max(end - len(opening[1]), opening.end())
        return self.machine.literal(self.code.string(text, start, end))

    def _formatted(self, part: ast.expr, whole: ast.JoinedStr, scope: Scope) -> Value:
        if isinstance(part, ast.FormattedValue):
            value = self.library(whole, scope).as_text(self.value(part.value, scope))
            return derived(value) if part.conversion != -1 or part.format_spec else self.machine.narrowed(value)
        return self._string(str(part.value), whole) if isinstance(part, ast.Constant) else Unknown()

    def _items(self, elements: list[ast.expr], scope: Scope) -> Items:
        if not any(isinstance(each, ast.Starred) for each in elements):
            return Items(self.machine.reach, [self.value(each, scope) for each in elements])
        items = Items(self.machine.reach)
        for each in elements:
            if isinstance(each, ast.Starred):
                objects.extend(self.machine, items, self.value(each.value, scope))
            else:
                objects.append(self.machine, items, self.value(each, scope))
        return items

    def _comprehend(self, result: ast.expr, loops: list[ast.comprehension], items: Items, scope: Scope) -> None:
        if not loops:
            objects.append(self.machine, items, self.value(result, scope))
            return

        def round_with(element: Value) -> None:
            self.bind(loops[0].target, element, scope)
            wanted = self.machine.logic.every([self.truth(test, scope) for test in loops[0].ifs])
            self.machine.maybe(wanted, lambda: self._comprehend(result, loops[1:], items, scope))

        objects.iterate(self.machine, self.sequence(loops[0].iter, scope), round_with)

    def sequence(self, node: ast.expr, scope: Scope) -> Value:
        value = self.value(node, scope)
        return self.machine.stdin if isinstance(value, External) and value.name == "sys.stdin" else value

    def _boolean(self, operands: list[ast.expr], is_or: bool, scope: Scope) -> Value:
        first = self.value(operands[0], scope)
        if len(operands) == 1:
            return first
        if is_or:
            return self.machine.otherwise(first, lambda: self._boolean(operands[1:], is_or, scope))
        return self.machine.branch(
            self.machine.truth(first), lambda: self._boolean(operands[1:], is_or, scope), lambda: first
        )

    def _comparison(self, node: ast.Compare, scope: Scope) -> Condition:
        machine, left, result = self.machine, self.value(node.left, scope), ALWAYS
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand, scope)
            if isinstance(operator, ast.In | ast.NotIn):
                is_environment = isinstance(right, External) and right.name == "os.environ"
                holds = (
                    machine.truth(machine.variable(left, self.span(node.left)))
                    if is_environment
                    else objects.contains(machine, right, left)
                )
            elif isinstance(operator, ast.Gt | ast.GtE):
                holds = objects.greater(machine, left, right, isinstance(operator, ast.GtE))
            elif isinstance(operator, ast.Lt | ast.LtE):
                holds = objects.greater(machine, right, left, isinstance(operator, ast.LtE))
            else:
                holds = machine.equal(left, right)
            result = machine.logic.both(
                result, -holds if isinstance(operator, ast.NotIn | ast.NotEq | ast.IsNot) else holds
            )
            left = right
        return result

    def operation(self, operator: ast.operator, left: Value, right: Value, node: ast.AST) -> Value:
        left = self.machine.narrowed(left)
        if isinstance(operator, ast.Mod) and (isinstance(left, Text) or string_of(left)):
            return self.library(node, Scope()).percent(left, right)
        if isinstance(operator, ast.Add) or (isinstance(operator, ast.BitOr) and isinstance(left, Record | Items)):
            return objects.plus(self.machine, left, right)
        if (
            isinstance(left, External)
            and isinstance(right, External)
            and not {"re.X", "re.VERBOSE"} & {left.name, right.name}
        ):
            return left
        return derived(left, right)

    def _attribute(self, holder: Value, node: ast.Attribute) -> Value:
        if isinstance(holder, External):
            name = f"{holder.name}.{node.attr}"
            return self.arguments if name == "sys.argv" else External(name)
        if isinstance(holder, Const) and node.attr == "value":
            return holder
        if isinstance(holder, Input | Items | Const) or (isinstance(holder, Record) and not holder.kind):
            return derived(holder)
        member = objects.get(self.machine, holder, Const(node.attr))
        if not (isinstance(member, Function) and isinstance(holder, Record)):
            return member
        if any(ast.unparse(each).endswith("property") for each in getattr(member.key, "decorator_list", ())):
            return self.machine.call(member, Call([], {}, self.span(node), holder))
        return Function(member.key, lambda call: member.run(call._replace(this=holder)))

    def _subscript(self, node: ast.Subscript, scope: Scope) -> Value:
        holder = self.value(node.value, scope)
        if isinstance(node.slice, ast.Slice):
            lower, is_tail = self.value(node.slice.lower, scope), not (node.slice.upper or node.slice.step)
            if (
                isinstance(holder, Items)
                and holder.exact
                and is_tail
                and isinstance(lower, Const)
                and type(lower.value) is int
            ):
                return Items(self.machine.reach, holder.values[lower.value :])
            return derived(holder, self.value(node.slice.upper, scope))
        key = self.value(node.slice, scope)
        if isinstance(holder, External) and holder.name == "os.environ":
            return self.machine.variable(key, (isinstance(key, Const) and key.span) or self.span(node))
        found = objects.get(self.machine, holder, key)
        return derived(holder) if found is ABSENT else found

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        machine, callee = self.machine, node.func
        target = self.value(callee.value if isinstance(callee, ast.Attribute) else callee, scope)
        arguments = self._items(node.args, scope)
        keywords = {each.arg or "**": self.value(each.value, scope) for each in node.keywords}
        if isinstance(more := keywords.get("**"), Record) and not more.open:
            keywords = {name: value for name, value in {**keywords, **more.entries}.items() if name != "**"}
        given: list[Value] = arguments.values if arguments.exact else [derived(arguments)]
        call = Call(given, keywords, self.span(node), None, not arguments.exact or keywords.pop("**", None) is not None)
        library = self.library(node, scope)
        if isinstance(callee, ast.Attribute):
            return machine.each(target, lambda holder: library.method(holder, callee.attr, call))
        return machine.each(
            target,
            lambda each: (
                library.call(each.name, call) if isinstance(each, External) else objects.invoke(machine, each, call)
            ),
        )

    def library(self, node: Any, scope: Scope) -> Library:
        return Library(
            self.machine, lambda: self._statement(node, scope), lambda: self._blocking(node, scope), self.arguments
        )

    def _importing(self, module: str, scope: Scope) -> tuple[Edit, ...]:
        if scope.holding(module):
            return ()
        body = self.tree.module.body
        first = next(
            (
                each
                for each in body[bool(ast.get_docstring(self.tree.module)) :]
                if getattr(each, "module", "") != "__future__"
            ),
            body[0],
        )
        decorators = getattr(first, "decorator_list", ())
        start = self.span(decorators[0]).start - 1 if decorators else self.span(first).start
        return (insert(self.code.source.path, start, f"import {module}" + ("\n" if self.code.is_file else "; ")),)

    def _statement(self, node: ast.Call, scope: Scope) -> Statement:
        span = self.span(node)
        if not node.args:
            return Statement(span)
        named = (
            each for each in ast.walk(node) if isinstance(each, ast.Attribute) and each.attr in ("stdout", "stderr")
        )
        stream = next((each for each in named if ast.unparse(each.value) == "sys"), None)
        last = self.span(max([*node.args, *node.keywords], key=lambda each: self.tree.span(each).end))
        if stream:
            out, error = ((Edit(self.span(stream), f"sys.{name}"),) for name in ("stdout", "stderr"))
            to_stdout, to_stderr = tuple[Edit, ...](out), tuple[Edit, ...](error)
        elif not any(each.arg == "file" for each in node.keywords) and ast.unparse(node.func) == "print":
            end = last.end if self.machine.written(span._replace(start=last.end)).count(")") == 1 else span.end - 1
            to_stdout, to_stderr = (), (insert(span.path, end, ", file=sys.stderr"), *self._importing("sys", scope))
        else:
            to_stdout = to_stderr = ()
        shown = node.args[0]
        while isinstance(shown, ast.Call) and ast.unparse(shown.func) in ("str", "repr") and shown.args:
            shown = shown.args[0]
        _, start, end = self.span(shown)
        to_json = insert(span.path, start, "json.dumps("), insert(span.path, end, ")"), *self._importing("json", scope)
        return Statement(span, to_stdout, to_stderr, to_json if len(node.args) == 1 else ())

    def _blocking(self, node: ast.Call, scope: Scope) -> tuple[Edit, ...]:
        """Turns `sys.exit(text)`, alone on its lines, into a print and an exit 2."""
        source, span = self.code.source, self.span(node)
        lead = source.text[source.line_span(span.start).start : span.start] if self.code.is_file else "?"
        if lead.strip() not in ("", "raise") or len(node.args) != 1 or isinstance(node.args[0], ast.Call | ast.Name):
            return ()
        indent, message = lead[: len(lead) - len(lead.lstrip())], self.machine.written(self.span(node.args[0]))
        whole = span._replace(start=span.start - len(lead) + len(indent))
        return Edit(whole, f"print({message}, file=sys.stderr)\n{indent}sys.exit(2)"), *self._importing("sys", scope)
