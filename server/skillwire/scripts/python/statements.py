"""Follows the statements of a Python script and of the modules that it imports."""

import ast
from collections.abc import Iterator

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.exceptions import Catch, attempt, finishing, rethrow
from skillwire.scripts.flow.logic import ALWAYS, NEVER, Condition
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.paths import Jump
from skillwire.scripts.flow.values import (
    ABSENT,
    NONE,
    Call,
    Class,
    Const,
    External,
    Function,
    Items,
    Scope,
    Unknown,
    Value,
    derived,
)
from skillwire.scripts.parsing import PythonTree, parse_python
from skillwire.scripts.python.expressions import Expressions
from skillwire.text.edits import Edit

_HARMLESS_DECORATORS = (
    "staticmethod", "classmethod", "property", "cache", "wraps", "contextmanager", "setter", "abstractmethod",
)  # fmt: skip


def start(machine: Machine, code: Code, arguments: list[Value]) -> Value:
    argv = Items(
        machine.reach,
        [Const(code.source.path), *arguments],
        exact=not any(isinstance(each, Items) for each in arguments),
    )
    if _run_module(machine, code, Scope(), "__main__", argv):
        return machine.status(Const(0), code.span(0, 0), "end")
    return Unknown()


def _run_module(machine: Machine, code: Code, scope: Scope, name: str, argv: Value) -> bool:
    tree = parse_python(code.source)
    if tree is None:
        machine.lose_track()
        return False
    scope.names.update({"__name__": Const(name), "__file__": Unknown()})
    runner = _Statements(machine, code, tree, argv)
    runner.block(tree.module.body, scope)
    objects.handed_over(machine, Call(runner.registered, {}, code.span(0, 0)))
    return True


def _assigned(statements: list[ast.stmt]) -> Iterator[str]:
    for statement in statements:
        if isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign):
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            yield from (
                each.id
                for target in targets
                for each in getattr(target, "elts", [target])
                if isinstance(each, ast.Name)
            )
        for part in ("body", "orelse", "handlers", "finalbody"):
            yield from _assigned(getattr(statement, part, []))


class _Statements(Expressions):
    def __init__(self, machine: Machine, code: Code, tree: PythonTree, arguments: Value) -> None:
        super().__init__(machine, code, tree, arguments)
        self.caught: list[Jump] = []
        self.registered: list[Value] = []  # functions that a decorator may call

    def block(self, statements: list[ast.stmt], scope: Scope) -> Value:
        for statement in statements:
            if self.machine.reach == NEVER:
                break
            self._run(statement, scope)
        return NONE

    def _run(self, node: ast.stmt, scope: Scope) -> None:
        machine = self.machine
        match node:
            case ast.Expr(value=value) if not isinstance(value, ast.Constant):
                self.value(value, scope)
            case ast.Assign():
                result = self.value(node.value, scope)
                for target in node.targets:
                    self.bind(target, result, scope)
            case ast.If(test=test, body=then, orelse=otherwise):
                machine.branch(
                    self.truth(test, scope), lambda: self.block(then, scope), lambda: self.block(otherwise, scope)
                )
            case ast.Return():
                machine.jump("return", self.value(node.value, scope))
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                if not all(
                    any(word in ast.unparse(each) for word in _HARMLESS_DECORATORS) for each in node.decorator_list
                ):
                    machine.lose_track()
                    self.registered.append(self.function(node, scope))
                machine.assign(scope, node.name, self.function(node, scope))
            case ast.Import() | ast.ImportFrom():
                self._import(node, scope)
            case ast.AnnAssign() if node.value:
                self.bind(node.target, self.value(node.value, scope), scope)
            case ast.AugAssign():
                result = self.operation(node.op, self.value(node.target, scope), self.value(node.value, scope), node)
                self.bind(node.target, result, scope)
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node, scope)
            case ast.Try() | ast.TryStar():
                self._try(node, scope)
            case ast.With() | ast.AsyncWith():
                for item in node.items:
                    result = self.value(item.context_expr, scope)
                    if item.optional_vars:
                        self.bind(item.optional_vars, result, scope)
                self.block(node.body, scope)
            case ast.Raise():
                self._raise(node, scope)
            case ast.ClassDef():
                self._class(node, scope)
            case ast.Break() | ast.Continue():
                machine.jump("break")
            case ast.Global() | ast.Nonlocal():
                scope.names.update({f"global {name}": ABSENT for name in node.names})
            case ast.Match():
                self._match(node.cases, self.value(node.subject, scope), scope)
            case ast.Delete():
                for target in node.targets:
                    self.bind(target, ABSENT, scope)

    def bind(self, target: ast.expr, value: Value, scope: Scope) -> None:
        machine = self.machine
        if isinstance(target, ast.Name):
            holder = scope.holding(target.id) if f"global {target.id}" in scope.names else None
            machine.assign(holder or scope, target.id, value)
        elif isinstance(target, ast.Tuple | ast.List):
            is_ragged = any(isinstance(each, ast.Starred) for each in target.elts)
            for index, each in enumerate(target.elts):
                part = derived(value) if is_ragged else objects.get(machine, value, Const(index))
                self.bind(each.value if isinstance(each, ast.Starred) else each, part, scope)
        elif isinstance(target, ast.Subscript | ast.Attribute):
            owner = self.value(target.value, scope)
            key = Const(target.attr) if isinstance(target, ast.Attribute) else self.value(target.slice, scope)
            if isinstance(owner, External) and owner.name == "os.environ" and isinstance(key, Const):
                machine.exported[str(key.value)] = value
            objects.put(machine, owner, key, value)

    def function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: Scope) -> Function:
        def run(call: Call) -> Value:
            inner = Scope(scope)
            self._take_arguments(node, call, inner)
            if isinstance(node, ast.Lambda):
                return self.value(node.body, inner)
            if "yield" not in text or not any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node)):
                return self.block(node.body, inner)
            made = inner.names["yield"] = Items(self.machine.reach, exact=False)
            self.machine.catching(("return",), lambda: self.block(node.body, inner))
            return made

        name, (_, begin, end) = getattr(node, "name", ""), self.tree.span(node)
        text = self.code.source.text[begin:end]
        if name:
            self.machine.voices.define(name, text)
        return Function(node, run, name)

    def _take_arguments(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, call: Call, scope: Scope
    ) -> None:
        machine, parameters, given = self.machine, node.args, call.arguments
        marks = [ast.unparse(each) for each in getattr(node, "decorator_list", ())]
        if call.this and "staticmethod" not in marks and ("classmethod" in marks or not isinstance(call.this, Class)):
            given = [call.this, *given]
        positional = [each.arg for each in (*parameters.posonlyargs, *parameters.args)]
        named = [each.arg for each in parameters.kwonlyargs]
        defaults = dict(zip(named, parameters.kw_defaults, strict=True))
        defaults.update(zip(reversed(positional), reversed(parameters.defaults), strict=False))
        values = {**dict(zip(positional, given, strict=False)), **call.keywords}
        for name in (*positional, *named):
            default = None if call.spread else defaults.get(name)
            value = values.pop(name, None) or (self.value(default, scope) if default else derived(*given))
            machine.assign(scope, name, value)
        if parameters.vararg:
            machine.assign(
                scope, parameters.vararg.arg, Items(machine.reach, given[len(positional) :], not call.spread)
            )
        if parameters.kwarg:
            rest = objects.new_record(machine, None)
            rest.entries, rest.open = values, call.spread
            machine.assign(scope, parameters.kwarg.arg, rest)

    def _class(self, node: ast.ClassDef, scope: Scope) -> None:
        body = Scope(scope)
        self.block(node.body, body)
        fields = [ast.unparse(each.target) for each in node.body if isinstance(each, ast.AnnAssign)]
        members = {name: value for name, value in body.names.items() if name not in fields or isinstance(value, Const)}
        for name, member in members.items():
            if isinstance(member, Function):
                self.machine.methods[name] = None if self.machine.methods.get(name, member) is not member else member
        body.names = {}
        bases = [self.value(base, scope) for base in node.bases]
        is_typed_dict = any(isinstance(base, External) and base.name.endswith("TypedDict") for base in bases)
        self.machine.assign(
            scope, node.name, External("dict") if is_typed_dict else Class(node.name, members, bases, fields)
        )

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While, scope: Scope) -> None:
        machine = self.machine

        def round_with(element: Value) -> None:
            if isinstance(node, ast.While):
                machine.maybe(self.truth(node.test, scope), lambda: self.block(node.body, scope))
            else:
                self.bind(node.target, element, scope)
                self.block(node.body, scope)

        sequence = Const(True) if isinstance(node, ast.While) else self.sequence(node.iter, scope)
        objects.iterate(
            machine, sequence, lambda each: machine.loop(scope, _assigned(node.body), lambda: round_with(each))
        )
        if node.orelse:
            machine.maybe(machine.test(), lambda: self.block(node.orelse, scope))

    def _try(self, node: ast.Try | ast.TryStar, scope: Scope) -> None:
        def guarded() -> None:
            catches = [self._catch(handler, scope) for handler in node.handlers]
            attempt(self.machine, lambda: self.block(node.body, scope), catches, lambda: self.block(node.orelse, scope))

        if node.finalbody:
            finishing(self.machine, guarded, lambda: self.block(node.finalbody, scope), exits_too=True)
        else:
            guarded()

    def _catch(self, node: ast.ExceptHandler, scope: Scope) -> Catch:
        def run(caught: list[Jump]) -> None:
            if node.name:
                self.machine.assign(scope, node.name, derived(*(jump.value for jump in caught)))
            outer, self.caught = self.caught, caught
            self.block(node.body, scope)
            self.caught = outer

        kinds = getattr(node.type, "elts", [node.type]) if node.type else []
        names = frozenset(getattr(each, "attr", None) or getattr(each, "id", "") for each in kinds)
        begin = self.tree.span(node).start
        head = self.code.span(begin, self.tree.span(node.type).end if node.type else begin + len("except"))
        is_bare = names <= {"BaseException"}
        return Catch(head, names or frozenset({"BaseException"}), run, (Edit(head, "except Exception"),) * is_bare)

    def _raise(self, node: ast.Raise, scope: Scope) -> None:
        if node.exc is None:
            rethrow(self.machine, self.caught, self.span(node))
            return
        raised = self.value(node.exc, scope)
        if isinstance(raised, External) and raised.name == "SystemExit":
            self.machine.exit(NONE, self.span(node))
        if isinstance(node.exc, ast.Call) and isinstance(kind := self.value(node.exc.func, scope), External):
            raised = objects.invoke(self.machine, Class(kind.name, {}, [], []), Call([raised], {}, self.span(node)))
        self.machine.jump("raise", raised, self.span(node))

    def _match(self, cases: list[ast.match_case], subject: Value, scope: Scope) -> Value:
        if not cases:
            return NONE
        holds = self._matches(cases[0].pattern, subject, scope)
        if cases[0].guard:
            holds = self.machine.logic.both(holds, self.truth(cases[0].guard, scope))
        return self.machine.branch(
            holds, lambda: self.block(cases[0].body, scope), lambda: self._match(cases[1:], subject, scope)
        )

    def _matches(self, pattern: ast.pattern, subject: Value, scope: Scope) -> Condition:
        if isinstance(pattern, ast.MatchValue):
            return self.machine.equal(subject, self.value(pattern.value, scope))
        if isinstance(pattern, ast.MatchOr):
            return self.machine.logic.some([self._matches(each, subject, scope) for each in pattern.patterns])
        for each in ast.walk(pattern):
            if isinstance(each, ast.MatchAs | ast.MatchStar) and each.name:
                self.machine.assign(scope, each.name, derived(subject))
        return (
            ALWAYS if isinstance(pattern, ast.MatchAs) and not pattern.pattern else self.machine.test(subject.origins)
        )

    def _import(self, node: ast.Import | ast.ImportFrom, scope: Scope) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                value: Value | None = self._module(alias.name) if name == alias.name else None
                self.machine.assign(scope, alias.asname or name, value or External(name))
                continue
            origin = "." * node.level + (node.module or "")
            module, dotted = self._module(origin), origin + "." * bool(node.module) + alias.name
            if alias.name == "*":
                scope.names.update({**module.names, **scope.names} if module else {})
                self.machine.complete = self.machine.complete and module is not None
            else:
                value = (module.names.get(alias.name) if module else None) or self._module(dotted)
                outside = (
                    self.arguments
                    if dotted == "sys.argv"
                    else External(dotted.lstrip(".") if origin.strip(".") else f"package.{alias.name}")
                )
                self.machine.assign(scope, alias.asname or alias.name, value or outside)

    def _module(self, name: str) -> Scope | None:
        machine = self.machine
        source = machine.setting.resolve("python", self.code.source.path, name)
        if source is None:
            return None
        if source.path not in machine.modules:
            machine.files[source.path] = None
            scope = machine.modules[source.path] = Scope()
            _run_module(machine, Code(source), scope, name, self.arguments)
        return machine.modules[source.path]
