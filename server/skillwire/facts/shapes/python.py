"""What a Python script says about JSON files: the shapes that it writes, and what it asks of those that it loads."""

import ast
from collections.abc import Iterator, Sequence

from skillwire.facts.shapes.model import Documented, Field, Shape, merge
from skillwire.facts.shapes.python_names import Names, assignments, called, literal_span, string_of
from skillwire.facts.shapes.python_uses import Follower, Place, Scope
from skillwire.facts.shapes.uses import ScriptShapes, Use, constrained
from skillwire.scripts.file_access.model import names_agree
from skillwire.scripts.parsing import PythonTree

_OPEN = Shape("object")
_MAX_STEPS = 100_000
"""Statements looked at for one function, after which its values count as unknown."""

_Step = tuple[ast.stmt, tuple[Sequence[ast.stmt], ...]]
"""A statement, and the lists of statements that enclose it."""


def python_shapes(trees: Sequence[PythonTree]) -> ScriptShapes:
    """Reads `trees[0]`. The others are what it imports."""
    return ScriptShapes(python_writes(trees, None), python_uses(trees))


def python_uses(trees: Sequence[PythonTree]) -> tuple[tuple[str, Use], ...]:
    """Each with the last part of its file's name. Reads `trees[0]`; the others are what it imports."""
    follower = Follower(Names(trees))
    try:
        for body in _bodies(trees[0]):
            follower.run(body, Scope(trees[0], {}))
    except RecursionError:
        return ()
    return tuple(each for each in follower.uses if each[1].kind != "read" or each[1].route[-1] not in follower.stored)


def python_writes(trees: Sequence[PythonTree], name: str | None) -> tuple[tuple[str, Documented], ...]:
    """What `trees[0]` writes to the files of this name, or with None to any."""
    tree, names = trees[0], Names(trees)
    try:
        return tuple(write for body in _bodies(tree) for write in _Writer(names, tree, body).writes(name))
    except RecursionError:
        return ()


def _bodies(tree: PythonTree) -> list[list[ast.stmt]]:
    members = (each for node in tree.module.body for each in (node.body if isinstance(node, ast.ClassDef) else [node]))
    return [tree.module.body, *(node.body for node in members if isinstance(node, ast.FunctionDef))]


def _statements(body: Sequence[ast.stmt], above: tuple[Sequence[ast.stmt], ...] = ()) -> Iterator[_Step]:
    enclosing = (*above, body)
    for statement in body:
        yield statement, enclosing
        if hasattr(statement, "body") and not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            for part in ("body", "orelse", "finalbody"):
                yield from _statements(getattr(statement, part, ()), enclosing)


class _Writer:
    """Works out the values that one function dumps."""

    def __init__(self, names: Names, tree: PythonTree, body: Sequence[ast.stmt]) -> None:
        self.names = names
        self.tree = tree
        self.steps = list(_statements(body))
        self.work = 0

    def writes(self, name: str | None) -> Iterator[tuple[str, Documented]]:
        local: dict[str, ast.expr] = {}
        for step in self.steps:
            statement = step[0]
            local.update(assignments([statement, *getattr(statement, "items", ())]))
            call = statement.value if isinstance(statement, ast.Expr) else None
            for value, target in _dumped(call) if isinstance(call, ast.Call) else ():
                file = self.names.file_name(self.tree, target, local)
                if file and (name is None or names_agree(name, file)):
                    shape = self.checked(value, step, 0)
                    if next(shape.walk(), None):
                        yield file, Documented(shape, self.tree.span(statement), "script")

    def checked(self, node: ast.expr, step: _Step, depth: int) -> Shape:
        """A value's shape, with what the statements on the way to `step` demand of it."""
        shape = self.shape(node, step, depth)
        if not isinstance(node, ast.Name) or self.work > _MAX_STEPS:
            return shape
        self.work += len(self.steps) * 5
        follower = Follower(self.names, dropping=True)
        scope = Scope(self.tree, {})
        for statement in (each for body in step[1] for each in body if (each.end_lineno or 0) < step[0].lineno):
            if any(name == node.id for name, _ in assignments([statement])):
                follower.uses.clear()
            scope.places[node.id] = Place(node.id)
            follower.run([statement], scope)
        uses: list[Use] = [use for origin, use in follower.uses if origin == node.id]
        return constrained(shape, uses)

    def shape(self, node: ast.expr, step: _Step, depth: int) -> Shape:
        self.work += 1
        if depth > 8 or self.work > _MAX_STEPS:
            return _OPEN
        if isinstance(node, ast.Dict):
            keys = [(key, value) for key, value in zip(node.keys, node.values, strict=True) if key and string_of(key)]
            fields = tuple(self.field(key, value, step, depth) for key, value in keys)
            return Shape("object", fields, len(keys) == len(node.keys) > 0)
        if isinstance(node, ast.List | ast.ListComp):
            items = [self.shape(each, step, depth + 1) for each in getattr(node, "elts", None) or ()]
            items += [self.shape(node.elt, step, depth + 1)] if isinstance(node, ast.ListComp) else []
            return Shape("array", items=merge(items) if items else None)
        if isinstance(node, ast.Constant | ast.JoinedStr):
            return Shape(samples=self.names.strings(self.tree, node))
        if isinstance(node, ast.Name):
            return self.variable(node.id, depth + 1)
        if isinstance(node, ast.IfExp):
            return merge(self.shape(each, step, depth + 1) for each in (node.body, node.orelse))
        if isinstance(node, ast.Call) and called(node) in ("len", "sum", "str", "int", "round", "bool", "isoformat"):
            return Shape()
        if isinstance(node, ast.Call) and (function := self.names.function(self.tree, node)):
            inner = _Writer(self.names, function.tree, function.node.body)
            inner.work = self.work
            returns = [(each[0].value, each) for each in inner.steps if isinstance(each[0], ast.Return)]
            shape = merge(inner.checked(value, at, depth + 2) for value, at in returns if value)
            self.work = inner.work
            return shape
        return _OPEN

    def field(self, key: ast.expr, value: ast.expr, step: _Step, depth: int) -> Field:
        return Field(string_of(key) or "", literal_span(self.tree, key), self.checked(value, step, depth + 1))

    def variable(self, name: str, depth: int) -> Shape:
        self.work += len(self.steps)
        shapes, items, added, is_open = [], [], [], False
        for step in self.steps:
            statement = step[0]
            shapes += [self.shape(value, step, depth) for each, value in assignments([statement]) if each == name]
            if isinstance(statement, ast.Assign):
                target = statement.targets[0]
                if isinstance(target, ast.Subscript) and getattr(target.value, "id", "") == name:
                    is_open |= not string_of(target.slice)
                    added.append(self.field(target.slice, statement.value, step, depth))
            call = statement.value if isinstance(statement, ast.Expr) else None
            if isinstance(call, ast.Call) and getattr(getattr(call.func, "value", None), "id", "") == name:
                if called(call) == "append" and call.args:
                    items.append(self.checked(call.args[0], step, depth + 1))
                elif called(call) in ("extend", "insert", "update", "setdefault"):
                    is_open = True
            is_open |= isinstance(statement, ast.AugAssign) and getattr(statement.target, "id", "") == name
        shape = merge(shapes) if shapes else _OPEN
        if shape.type == "array":
            items += [*filter(None, [shape.items]), *[_OPEN] * is_open]
            return shape._replace(items=merge(items) if items else None)
        named = {field.name: field for field in (*shape.fields, *added) if field.name}
        return shape._replace(fields=tuple(named.values()), closed=shape.closed and not is_open)


def _dumped(call: ast.Call) -> Iterator[tuple[ast.expr, ast.expr]]:
    """The value that a call writes as JSON and where to, for each way of reading its arguments."""
    name = called(call)
    if name in ("write", "write_text") and isinstance(call.func, ast.Attribute) and call.args:
        text = call.args[0].left if isinstance(call.args[0], ast.BinOp) else call.args[0]
        if isinstance(text, ast.Call) and called(text) == "dumps" and text.args:
            yield text.args[0], call.func.value
    elif len(call.args) >= 2 and any(word in name for word in ("dump", "write", "save")):
        yield call.args[0], call.args[1]
        yield call.args[-1], call.args[-2]
