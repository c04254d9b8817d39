"""Lowers Python."""

import ast
from collections.abc import Iterable
from typing import Any

from skillwire.scripts.file_access import code
from skillwire.scripts.file_access.code import SLASH, UNKNOWN, Expression, effects, either
from skillwire.scripts.parsing import PythonTree
from skillwire.text.patterns import rx

_FORMAT_FIELD = rx(r"%[sd]|\{\w*\}")


def lower_python(tree: PythonTree) -> code.Program:
    lowering = _Lowering(tree)
    body = lowering.block(tree.module.body)
    return code.Program(body, frozenset(lowering.subcommands))


def _string(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _targets(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name):
        return [node.id]
    if isinstance(node, ast.Attribute):
        return ["." + node.attr]
    return [name for each in getattr(node, "elts", ()) for name in _targets(each)]


class _Lowering:
    def __init__(self, tree: PythonTree) -> None:
        self.tree = tree
        self.subcommands: set[str] = set()
        self.parsers: dict[str, str] = {}
        self.in_class = False

    def block(self, nodes: Iterable[ast.AST]) -> tuple[Expression, ...]:
        return tuple(each for each in map(self.lower, nodes) if type(each) is not code.Text)

    def lower(self, node: ast.AST | None) -> Expression:
        if node is None:
            return UNKNOWN
        if handler := _HANDLERS.get(type(node)):
            found: Expression = handler(self, node)
            return found
        return effects([self.lower(child) for child in ast.iter_child_nodes(node)]) if node._fields else UNKNOWN

    def literal(self, node: ast.Constant, place: ast.AST | None = None) -> Expression:
        if not isinstance(node.value, str):
            return UNKNOWN
        return code.text(node.value, self.tree.span(place or node) if code.DATA_NAME.search(node.value[-8:]) else None)

    def formatted(self, node: ast.JoinedStr) -> Expression:
        parts = [
            self.lower(part.value) if isinstance(part, ast.FormattedValue) else self.literal(part, node)  # type: ignore[arg-type]
            for part in node.values
        ]
        if any(" " in (_string(part) or "") for part in node.values):
            return effects(parts)
        return code.Join(tuple(parts))

    def binary(self, node: ast.BinOp) -> Expression:
        left, right = self.lower(node.left), self.lower(node.right)
        if isinstance(node.op, ast.Div):
            return code.Join((left, SLASH, right))
        if isinstance(node.op, ast.Mod):
            return self.filled(left, [right])
        if isinstance(node.op, ast.Add) and not isinstance(node.left, (ast.List, ast.Tuple)):
            return either([left, right]) if isinstance(node.right, (ast.List, ast.Tuple)) else code.Join((left, right))
        return either([left, right])

    def filled(self, template: Expression, values: list[Expression]) -> Expression:
        if type(template) is not code.Text or not template.span:
            return code.Join((effects(values), template))
        pieces = _FORMAT_FIELD.split(template.value)
        filling = values[0] if len(pieces) == 2 and values else UNKNOWN
        parts = [each for piece in pieces[:-1] for each in (code.Text(piece), filling)]
        return code.Join((*parts, code.Text(pieces[-1], template.span)))

    def call(self, node: ast.Call) -> Expression:
        arguments = [self.lower(each) for each in node.args]
        keywords = {each.arg or "": self.lower(each.value) for each in node.keywords}
        function = node.func
        if isinstance(function, ast.Attribute):
            if function.attr == "format":
                return self.filled(self.lower(function.value), [*arguments, *keywords.values()])
            if function.attr == "add_argument":
                flag = _string(node.args[-1]) if node.args else None
                name = "." + (flag or "").lstrip("-").replace("-", "_")
                return code.Assign((name,), either([keywords.get("default", UNKNOWN), UNKNOWN]))
            if function.attr == "set_defaults" and (label := self.parser_label(function.value)):
                runs = (code.Call(value, (), (), self.tree.span(node)) for value in keywords.values())
                return code.Branch(tuple(runs), frozenset({label}))
            if function.attr in ("append", "extend", "add") and (names := _targets(function.value)):
                return code.Assign(tuple(names), either([code.Name(names[0]), *arguments]))
        return code.Call(self.lower(function), tuple(arguments), tuple(keywords.items()), self.tree.span(node))

    def parser_label(self, node: ast.AST) -> str | None:
        """The subcommand whose `argparse` parser an expression is."""
        if isinstance(node, ast.Name):
            return self.parsers.get(node.id)
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "add_parser" and node.args:
            label = _string(node.args[0])
            self.subcommands.update([label] if label else [])
            return label
        return None

    def assign(self, node: Any) -> Expression:
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        names = [name for target in targets for name in _targets(target)]
        if names and isinstance(node.value, ast.Call) and (label := self.parser_label(node.value)):
            self.parsers[names[0]] = label
        value = self.lower(node.value)
        if isinstance(targets[0], ast.Subscript):
            names = _targets(targets[0].value)
        if names and (isinstance(node, ast.AugAssign) or isinstance(targets[0], ast.Subscript)):
            value = either([code.Name(names[0]), value])
        return code.Assign(tuple("." + name for name in names) if self.in_class else tuple(names), value)

    def function(self, node: Any) -> Expression:
        method, self.in_class = self.in_class, False
        arguments = node.args
        positional = [*arguments.posonlyargs, *arguments.args]
        defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults, *arguments.kw_defaults]
        named = zip([*positional, *arguments.kwonlyargs], defaults, strict=True)
        parameters = [(each.arg, self.lower(default)) for each, default in named if each.arg not in ("self", "cls")]
        parameters += [(arguments.vararg.arg, UNKNOWN)] if arguments.vararg else []
        is_lambda = isinstance(node, ast.Lambda)
        body = (code.Return(self.lower(node.body)),) if is_lambda else self.block(node.body)
        self.in_class = method
        function = code.Function(tuple(parameters), body)
        if is_lambda:
            return function
        for decorator in node.decorator_list:
            if isinstance(decorator, ast.Call) and getattr(decorator.func, "attr", "") == "command":
                label = (_string(decorator.args[0]) if decorator.args else None) or node.name.replace("_", "-")
                self.subcommands.add(label)
                return code.Branch((code.Call(function, (), (), self.tree.span(decorator)),), frozenset({label}))
        return code.Assign(("." + node.name if method else node.name,), function)

    def class_(self, node: ast.ClassDef) -> Expression:
        outer, self.in_class = self.in_class, True
        body = self.block(node.body)
        self.in_class = outer
        makers = [each.value for each in body if type(each) is code.Assign and each.names == (".__init__",)]
        return code.Either((*body, code.Assign((node.name,), either(makers))))

    def labels(self, subject: ast.AST, values: Iterable[ast.AST]) -> frozenset[str]:
        found = frozenset(filter(None, map(_string, values)))
        _, start, end = self.tree.span(subject)
        if not found or not code.SELECTS.search(self.tree.source.text, start, end):
            return frozenset()
        self.subcommands |= found
        return found

    def condition(self, node: ast.If) -> Expression:
        """An `elif` chain is lowered flat, since a long one nests deeper than the stack allows."""
        found: list[Expression] = []
        while True:
            test = node.test
            test = test.values[0] if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else test
            labels: frozenset[str] = frozenset()
            if isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.Eq, ast.In)):
                labels = self.labels(test.left, getattr(test.comparators[0], "elts", test.comparators))
                labels = frozenset({"__main__"}) if _string(test.comparators[0]) == "__main__" else labels
            found += [effects([self.lower(node.test)]), code.Branch(self.block(node.body), labels)]
            if len(node.orelse) != 1 or not isinstance(node.orelse[0], ast.If):
                return code.Either((*found, code.Branch(self.block(node.orelse))))
            node = node.orelse[0]

    def match(self, node: ast.Match) -> Expression:
        found = []
        for case in node.cases:
            labels = self.labels(node.subject, ast.walk(case.pattern))
            found.append(code.Branch(self.block(case.body), labels))
        return code.Either(tuple(found))

    def loop(self, node: Any) -> Expression:
        each = code.Assign(tuple(_targets(node.target)), self.lower(node.iter))
        return code.Branch((each, *self.block(node.body), *self.block(node.orelse)))

    def comprehension(self, node: Any) -> Expression:
        steps: list[Expression] = []
        for each in node.generators:
            steps += [code.Assign(tuple(_targets(each.target)), self.lower(each.iter)), *self.block(each.ifs)]
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        return code.Either((code.Branch(tuple(steps)), *map(self.lower, results)))

    def table(self, node: ast.Dict) -> Expression:
        keys = [_string(key) or "" for key in node.keys]
        entries = [(key, self.lower(value)) for key, value in zip(keys, node.values, strict=True)]
        named = [self.lower(key) for key, name in zip(node.keys, keys, strict=True) if "." in name]
        return code.Table((*entries, *(("", key) for key in named)))

    def imports(self, node: ast.Import | ast.ImportFrom) -> Expression:
        if isinstance(node, ast.Import):
            pairs = [(each.asname or each.name, code.Import(each.name)) for each in node.names]
        else:
            module = "." * node.level + (node.module or "")
            pairs = [(each.asname or each.name, code.Import(module, each.name)) for each in node.names]
        return code.Either(tuple(code.Assign((name,), value) for name, value in pairs))

    def compare(self, node: ast.Compare) -> Expression:
        sides = either([self.lower(each) for each in (node.left, *node.comparators)])
        return code.Use("mention", sides, self.tree.span(node))


_HANDLERS: dict[type, Any] = {
    ast.Constant: _Lowering.literal,
    ast.Name: lambda self, node: code.Name(node.id),
    ast.Attribute: lambda self, node: code.Member(self.lower(node.value), node.attr),
    ast.Subscript: lambda self, node: code.Member(self.lower(node.value), _string(node.slice)),
    ast.JoinedStr: _Lowering.formatted,
    ast.BinOp: _Lowering.binary,
    ast.Call: _Lowering.call,
    ast.Dict: _Lowering.table,
    ast.Compare: _Lowering.compare,
    ast.If: _Lowering.condition,
    ast.Match: _Lowering.match,
    ast.ClassDef: _Lowering.class_,
    ast.BoolOp: lambda self, node: either([self.lower(each) for each in node.values]),
    ast.IfExp: lambda self, node: either(
        [effects([self.lower(node.test)]), *map(self.lower, (node.body, node.orelse))]
    ),
    ast.withitem: lambda self, node: self.lower(node.context_expr),
    **dict.fromkeys((ast.Expr, ast.Await, ast.Starred), lambda self, node: self.lower(node.value)),
    **dict.fromkeys((ast.Return, ast.Yield, ast.YieldFrom), lambda self, node: code.Return(self.lower(node.value))),
    **dict.fromkeys((ast.List, ast.Tuple, ast.Set), lambda self, node: either([*map(self.lower, node.elts)])),
    **dict.fromkeys((ast.Assign, ast.AnnAssign, ast.AugAssign, ast.NamedExpr), _Lowering.assign),
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda), _Lowering.function),
    **dict.fromkeys((ast.For, ast.AsyncFor), _Lowering.loop),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), _Lowering.comprehension),
    **dict.fromkeys((ast.Import, ast.ImportFrom), _Lowering.imports),
}
