"""The constants and functions that a Python script and its imports define."""

import ast
from collections.abc import Iterator, Sequence

from skillwire.facts.shapes.model import Value
from skillwire.scripts.parsing import PythonTree
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_COLLECTORS = frozenset({"set", "frozenset", "tuple", "list", "sorted"})


class Function(NamedTuple):
    tree: PythonTree
    node: ast.FunctionDef

    @property
    def parameters(self) -> list[str]:
        return [each.arg for each in (*self.node.args.posonlyargs, *self.node.args.args) if each.arg != "self"]


def called(node: ast.Call) -> str:
    """The last word of what is called: `dump` for `json.dump(…)`."""
    return node.func.attr if isinstance(node.func, ast.Attribute) else getattr(node.func, "id", "")


def string_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def literal_span(tree: PythonTree, node: ast.expr) -> Span:
    """A string literal without its quotes."""
    span = tree.span(node)
    plain = span.end - span.start == len(string_of(node) or "") + 2
    return span._replace(start=span.start + 1, end=span.end - 1) if plain else span


def assignments(nodes: Sequence[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    """The plain names that these very nodes bind, with their values."""
    for node in nodes:
        if isinstance(node, ast.Assign):
            yield from ((target.id, node.value) for target in node.targets if isinstance(target, ast.Name))
        elif isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name) and node.value:
            yield node.target.id, node.value
        elif isinstance(node, ast.withitem) and isinstance(node.optional_vars, ast.Name):
            yield node.optional_vars.id, node.context_expr


class Names:
    """A name means the one in its own file, else the only one among the others."""

    def __init__(self, trees: Sequence[PythonTree]) -> None:
        self._constants: dict[str, list[tuple[PythonTree, ast.expr]]] = {}
        self._functions: dict[str, list[Function]] = {}
        for tree in trees:
            for name, value in assignments(tree.module.body):
                self._constants.setdefault(name, []).append((tree, value))
            for node in tree.module.body:
                if isinstance(node, ast.FunctionDef):
                    self._functions.setdefault(node.name, []).append(Function(tree, node))

    def function(self, tree: PythonTree, call: ast.Call) -> Function | None:
        if isinstance(call.func, ast.Attribute) and called(call) in ("get", "load", "loads", "dump", "dumps"):
            return None
        found = self._functions.get(called(call), [])
        found = [each for each in found if each.tree is tree] or found
        return found[0] if len(found) == 1 else None

    def constant(self, tree: PythonTree, node: ast.expr) -> tuple[PythonTree, ast.expr] | None:
        found = self._constants.get(getattr(node, "id", None) or getattr(node, "attr", ""), [])
        found = [each for each in found if each[0] is tree] or found
        return found[0] if len(found) == 1 else None

    def strings(self, tree: PythonTree, node: ast.expr, depth: int = 0) -> tuple[Value, ...]:
        """A constant string, or the members of a constant collection of strings. Empty for anything else."""
        if (text := string_of(node)) is not None:
            return (Value(text, literal_span(tree, node)),)
        if depth > 4:
            return ()
        if isinstance(node, ast.Call) and called(node) in _COLLECTORS and len(node.args) == 1:
            return self.strings(tree, node.args[0], depth + 1)
        if isinstance(node, ast.Set | ast.List | ast.Tuple | ast.Dict):
            members = node.keys if isinstance(node, ast.Dict) else node.elts
            parts = [self.strings(tree, member, depth + 1) if member else () for member in members]
            return tuple(part[0] for part in parts) if all(len(part) == 1 for part in parts) else ()
        found = self.constant(tree, node)
        return self.strings(*found, depth + 1) if found else ()

    def file_name(self, tree: PythonTree, node: ast.expr, local: dict[str, ast.expr], depth: int = 0) -> str | None:
        """The last part of the JSON file that a path or an open file stands for, with `*` for what varies."""
        if isinstance(node, ast.Constant | ast.JoinedStr):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            text = "".join("*" if (part := string_of(each)) is None else part for each in parts)
            return text.rpartition("/")[2] if text.endswith((".json", ".jsonl")) and " " not in text else None
        if depth > 8:
            return None
        if isinstance(node, ast.Name):
            place = (tree, local[node.id]) if node.id in local else self.constant(tree, node)
            return self.file_name(*place, local, depth + 1) if place else None
        inner: list[ast.expr] = []
        if isinstance(node, ast.BinOp):
            inner = [node.right]
        elif isinstance(node, ast.Call):
            inner = [*node.args[-3:][::-1], *([node.func.value] if isinstance(node.func, ast.Attribute) else [])]
            helper = self.function(tree, node)
            if helper and isinstance(last := helper.node.body[-1], ast.Return) and last.value:
                inner.append(last.value)
        return next(filter(None, (self.file_name(tree, each, local, depth + 1) for each in inner)), None)
