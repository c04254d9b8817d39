"""Follows loaded JSON through a Python script, to the fields that it reads, compares, requires and restricts."""

import ast
from collections.abc import Iterable, Sequence

from skillwire.facts.shapes.model import Value
from skillwire.facts.shapes.python_names import Function, Names, assignments, called, literal_span, string_of
from skillwire.facts.shapes.uses import ANY_FILE, ITEM, Route, Use, UseKind
from skillwire.scripts.parsing import PythonTree
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_SAME_DATA = frozenset({"dict", "list", "sorted", "reversed", "tuple", "deepcopy"})
_COMPLAINTS = ("err", "fail", "die", "abort", "problem", "violation", "reject", "invalid", "exit")
_LEAVES = (ast.Constant, ast.expr_context, ast.operator, ast.Lambda, ast.DictComp)
"""Nothing in them is followed."""
_MAX_CALLS = 400


class Place(NamedTuple):
    """A part of some data."""

    origin: str
    route: Route = ()
    span: Span | None = None


class Scope:
    __slots__ = ("certain", "depth", "expressions", "places", "result", "strings", "tree")

    def __init__(self, tree: PythonTree, places: dict[str, Place], depth: int = 0, certain: bool = True) -> None:
        self.tree = tree
        self.places = places
        self.depth = depth
        self.certain = certain
        """Whether all data comes by here, so that what is refused here is refused always."""
        self.strings: dict[str, tuple[Value, ...]] = {}
        self.expressions: dict[str, ast.expr] = {}
        self.result: Place | None = None


class Follower:
    """With `dropping`, skipping an entry counts as refusing it, as it does on the way to a write."""

    def __init__(self, names: Names, dropping: bool = False) -> None:
        self.names = names
        self.dropping = dropping
        self.uses: dict[tuple[str, Use], None] = {}
        self.stored: set[str] = set()
        self.calls = 0

    def note(self, kind: UseKind, place: Place, values: tuple[Value, ...] = ()) -> None:
        if place.span:
            self.uses[place.origin, Use(kind, place.route, place.span, values)] = None

    def run(self, statements: Iterable[ast.stmt], scope: Scope) -> None:
        certain = scope.certain
        for statement in statements:
            self.statement(statement, scope)
        scope.certain = certain

    def statement(self, node: ast.stmt, scope: Scope) -> None:
        if isinstance(node, ast.If):
            self.branch(node, scope)
        elif isinstance(node, ast.For):
            self.iterate(node.target, node.iter, scope)
            self.run(node.body, scope)
        elif isinstance(node, ast.With):
            scope.expressions.update(assignments(node.items))
            self.run(node.body, scope)
        elif isinstance(node, ast.Try):
            certain = scope.certain
            scope.certain &= all(self.refuses(handler.body, scope) for handler in node.handlers)
            self.run(node.body, scope)
            scope.certain = certain
            self.run([*node.orelse, *node.finalbody], scope)
        elif isinstance(node, ast.Assert):
            self.place(node.test, scope)
            self.demand(ast.UnaryOp(ast.Not(), node.test), scope)
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr | ast.Return) and node.value:
            place = self.place(node.value, scope)
            if isinstance(node, ast.Return):
                scope.result = scope.result or place
            for target in getattr(node, "targets", ()):
                self.stored.add(string_of(getattr(target, "slice", None)) or "")
            for name, value in assignments([node]):
                self.bind(name, place, scope)
                scope.expressions[name] = value
        elif isinstance(node, ast.Raise) and node.exc:
            self.place(node.exc, scope)

    def bind(self, name: str, place: Place | None, scope: Scope) -> None:
        scope.strings.pop(name, None)
        if place:
            scope.places[name] = place
        else:
            scope.places.pop(name, None)

    def iterate(self, target: ast.expr, over: ast.expr, scope: Scope) -> None:
        if isinstance(over, ast.Call) and called(over) == "enumerate" and over.args and isinstance(target, ast.Tuple):
            target, over = target.elts[-1] if target.elts else target, over.args[0]
        place = self.place(over, scope)
        for each in ast.walk(target):
            if isinstance(each, ast.Name):
                self.bind(each.id, None, scope)
        if isinstance(target, ast.Name):
            self.bind(target.id, place and Place(place.origin, (*place.route, ITEM)), scope)
            scope.expressions[target.id] = over
            scope.strings[target.id] = () if place else self.strings(over, scope)

    def strings(self, node: ast.expr, scope: Scope) -> tuple[Value, ...]:
        if isinstance(node, ast.Name) and node.id in scope.strings:
            return scope.strings[node.id]
        if isinstance(node, ast.Name) and node.id in scope.expressions:
            node = scope.expressions[node.id]
        return self.names.strings(scope.tree, node)

    def branch(self, node: ast.If, scope: Scope) -> None:
        self.place(node.test, scope)
        known, certain = self.truth(node.test, scope), scope.certain
        refuses = self.refuses(node.body, scope)
        if refuses:
            self.demand(node.test, scope)
        is_type_test = isinstance(node.test, ast.Call) and called(node.test) == "isinstance"
        if known is not False:
            scope.certain = certain and (bool(known) or is_type_test)
            self.run(node.body, scope)
        scope.certain = certain and (refuses or known is False)
        self.run(() if known else node.orelse, scope)
        escapes = known is not False and not refuses and isinstance(node.body[-1], ast.Return | ast.Continue)
        scope.certain = certain and not escapes

    def truth(self, test: ast.expr, scope: Scope) -> bool | None:
        """The outcome of comparing a parameter that was given a constant."""
        if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq | ast.NotEq):
            given = scope.strings.get(getattr(test.left, "id", ""), ())
            if len(given) == 1 and (other := string_of(test.comparators[0])) is not None:
                return (given[0].text == other) == isinstance(test.ops[0], ast.Eq)
        return None

    def refuses(self, body: Sequence[ast.stmt], scope: Scope) -> bool:
        for node in body:
            if isinstance(node, ast.Raise) or (isinstance(node, ast.Continue) and self.dropping and not scope.depth):
                return True
            value = node.value if isinstance(node, ast.Return | ast.Expr) else None
            if isinstance(value, ast.Constant) and isinstance(node, ast.Return) and value.value is not True:
                return value.value in (1, 2)
            if isinstance(value, ast.Call) and [getattr(each, "value", 1) for each in value.args] not in ([], [0]):
                words = f"{getattr(getattr(value.func, 'value', None), 'id', '')}.{called(value)}".lower()
                if any(word in words for word in _COMPLAINTS) and not words.startswith(("log", "stderr")):
                    return True
        return False

    def demand(self, test: ast.expr, scope: Scope) -> None:
        """Notes what data must be like for a refusing `test` to be false."""
        if not scope.certain:
            return
        if isinstance(test, ast.BoolOp):
            open_ = [each for each in test.values if not self.truth(each, scope)]
            for each in open_ if isinstance(test.op, ast.Or) or len(open_) == 1 else ():
                self.demand(each, scope)
        elif isinstance(test, ast.Name) and isinstance(listed := scope.expressions.get(test.id), ast.ListComp):
            self.iterate(listed.generators[0].target, listed.generators[0].iter, scope)
            for each in listed.generators[0].ifs:
                if isinstance(each, ast.Compare):
                    self.demand(each, scope)
        elif isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.NotIn | ast.NotEq):
            self.must_be(test.left, test.comparators[0], isinstance(test.ops[0], ast.NotIn), scope)
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            inner = test.operand
            if isinstance(inner, ast.Compare) and isinstance(inner.ops[0], ast.In | ast.Eq):
                self.must_be(inner.left, inner.comparators[0], isinstance(inner.ops[0], ast.In), scope)

    def must_be(self, left: ast.expr, right: ast.expr, within: bool, scope: Scope) -> None:
        if (place := self.place(left, scope)) and (values := self.strings(right, scope)):
            self.note("restrict", place, values)
        elif within and (place := self.place(right, scope)):
            for name in self.strings(left, scope):
                self.note("require", Place(place.origin, (*place.route, name.text), name.span))

    def place(self, node: ast.AST, scope: Scope, quiet: bool = False) -> Place | None:
        """The data that an expression stands for. Notes every read and comparison in it, unless `quiet`."""
        if isinstance(node, ast.Name):
            return scope.places.get(node.id)
        if isinstance(node, _LEAVES):
            return None
        if isinstance(node, ast.Subscript):
            return self.step(self.place(node.value, scope), node.slice, scope, quiet)
        if isinstance(node, ast.Call):
            return self.call(node, scope, quiet)
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
            has_fallback = sum(isinstance(each, ast.Call | ast.Subscript) for each in node.values) > 1
            first, *_ = (self.place(each, scope, has_fallback) for each in node.values)
            return first
        if isinstance(node, ast.IfExp):
            self.place(node.test, scope)
            return self.place(node.body, scope, quiet=True)
        if isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
            return self.comprehension(node, scope)
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            place, other = self.place(node.left, scope), node.comparators[0]
            self.place(other, scope)
            if place and (values := self.strings(other, scope)):
                self.note("compare", place, values)
        else:
            for child in ast.iter_child_nodes(node):
                self.place(child, scope)
        return None

    def comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp, scope: Scope) -> Place | None:
        outer = dict(scope.places), dict(scope.strings)
        for loop in node.generators:
            self.iterate(loop.target, loop.iter, scope)
            for test in loop.ifs:
                self.place(test, scope)
        item = self.place(node.elt, scope)
        scope.places, scope.strings = outer
        return Place(item.origin, item.route[:-1]) if item and item.route[-1:] == (ITEM,) else None

    def step(self, above: Place | None, key: ast.expr, scope: Scope, quiet: bool) -> Place | None:
        name = string_of(key)
        if above is None or name is None or len(above.route) > 20:
            self.place(key, scope)
            return above if isinstance(key, ast.Slice) else None
        place = Place(above.origin, (*above.route, name), literal_span(scope.tree, key))
        if not quiet:
            self.note("read", place)
        return place

    def call(self, node: ast.Call, scope: Scope, quiet: bool) -> Place | None:
        name, owner = called(node), node.func.value if isinstance(node.func, ast.Attribute) else None
        if name in ("load", "loads") and getattr(owner, "id", "") == "json" and node.args:
            return Place(self.names.file_name(scope.tree, node.args[0], scope.expressions) or ANY_FILE)
        above = self.place(owner, scope) if owner else None
        if name == "get" and node.args:
            return self.step(above, node.args[0], scope, quiet or len(node.args) > 1)
        if name == "setdefault" and node.args:
            self.stored.add(string_of(node.args[0]) or "")
        given = [self.place(each, scope) for each in (*node.args, *(keyword.value for keyword in node.keywords))]
        if name in _SAME_DATA and given:
            return given[0]
        function = self.names.function(scope.tree, node)
        return self.enter(function, node, given, scope) if function else None

    def enter(self, function: Function, node: ast.Call, given: list[Place | None], scope: Scope) -> Place | None:
        is_loader = any(word in function.node.name for word in ("load", "read"))
        self.calls += any(given) or is_loader
        if scope.depth > 4 or self.calls > _MAX_CALLS or not (any(given) or is_loader):
            return None
        inner = Scope(function.tree, {}, scope.depth + 1, scope.certain)
        keys = [*(function.parameters + [""] * len(node.args))[: len(node.args)], *(k.arg or "" for k in node.keywords)]
        values = [*node.args, *(keyword.value for keyword in node.keywords)]
        for key, value, place in zip(keys, values, given, strict=True):
            self.bind(key, place, inner)
            inner.strings[key] = self.strings(value, scope)
            if file := self.names.file_name(scope.tree, value, scope.expressions):
                inner.expressions[key] = ast.Constant(file, lineno=1, col_offset=0, end_lineno=1, end_col_offset=0)
        self.run(function.node.body, inner)
        return inner.result
