"""Lowers JavaScript and TypeScript."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from skillwire.scripts.file_access import code
from skillwire.scripts.file_access.code import UNKNOWN, Expression, effects, either
from skillwire.scripts.javascript.nodes import FUNCTIONS, WRAPPERS
from skillwire.scripts.parsing import SitterTree

if TYPE_CHECKING:
    from tree_sitter import Node

_NAMES = frozenset({"identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"})
_WRAPPERS = WRAPPERS | {
    "expression_statement", "spread_element", "template_substitution", "export_statement", "lexical_declaration",
    "variable_declaration", "array", "ternary_expression",
}  # fmt: skip
_FUNCTIONS = FUNCTIONS - {"generator_function_declaration"}


def lower_javascript(tree: SitterTree) -> code.Program:
    lowering = _Lowering(tree)
    nodes = sorted(tree.root.named_children, key=lambda node: node.type != "function_declaration")
    body = lowering.block(nodes)
    return code.Program(body, frozenset(lowering.subcommands))


class _Lowering:
    def __init__(self, tree: SitterTree) -> None:
        self.tree = tree
        self.subcommands: set[str] = set()
        self.handlers: dict[str, Callable[[Node], Expression]] = {
            "string": self.string,
            "template_string": self.string,
            "binary_expression": self.binary,
            "member_expression": self.member,
            "subscript_expression": self.member,
            "call_expression": self.call,
            "new_expression": self.call,
            "variable_declarator": self.assign,
            "assignment_expression": self.assign,
            "object": self.table,
            "if_statement": self.condition,
            "switch_statement": self.switch,
            "for_in_statement": self.loop,
            "import_statement": self.imports,
            **dict.fromkeys(_FUNCTIONS, self.function),
        }

    def block(self, nodes: Iterable["Node"]) -> tuple[Expression, ...]:
        return tuple(each for each in map(self.lower, nodes) if type(each) is not code.Text)

    def field(self, node: "Node", name: str) -> Expression:
        return self.lower(node.child_by_field_name(name))

    def lower(self, node: "Node | None") -> Expression:
        if node is None:
            return UNKNOWN
        kind = node.type
        if kind in _NAMES:
            return code.Name(self.tree.text(node))
        if handler := self.handlers.get(kind):
            return handler(node)
        if not node.named_child_count and kind != "return_statement":
            return UNKNOWN
        children = [self.lower(child) for child in node.named_children]
        if kind == "return_statement":
            return code.Return(either(children))
        return either(children) if kind in _WRAPPERS else effects(children)

    def string(self, node: "Node") -> Expression:
        parts, spaced = [], False
        for child in node.named_children:
            if child.type == "string_fragment":
                value = self.tree.text(child)
                parts.append(code.text(value, self.tree.span(node) if code.DATA_NAME.search(value[-8:]) else None))
                spaced = spaced or parts[-1] is UNKNOWN
            else:
                parts.append(self.lower(child))  # type: ignore[arg-type]
        return effects([*parts]) if spaced else parts[0] if len(parts) == 1 else code.Join(tuple(parts))

    def binary(self, node: "Node") -> Expression:
        sides, operator = [self.field(node, "left"), self.field(node, "right")], self.tree.field_text(node, "operator")
        if operator == "+":
            return code.Join(tuple(sides))
        return code.Use("mention", either(sides), self.tree.span(node)) if "=" in operator else either(sides)

    def member(self, node: "Node") -> Expression:
        index = self.field(node, "index")
        key = self.tree.field_text(node, "property") or (index.value if type(index) is code.Text else "*")
        return code.Member(self.field(node, "object"), None if key == "*" else key)

    def call(self, node: "Node") -> Expression:
        listed = node.child_by_field_name("arguments")
        arguments = tuple(map(self.lower, listed.named_children if listed else ()))
        callee = self.lower(node.child_by_field_name("function") or node.child_by_field_name("constructor"))
        first = arguments[0] if arguments else None
        if callee == code.Name("require") and type(first) is code.Text and not first.span:
            return code.Import(first.value)
        return code.Call(callee, arguments, (), self.tree.span(node))

    def bound(self, node: "Node | None") -> tuple[str, ...]:
        if node is None:
            return ()
        if node.type == "member_expression":
            return ("." + self.tree.field_text(node, "property"),)
        return tuple(self.tree.text(each) for each in self.tree.walk(node) if each.type in _NAMES)

    def assign(self, node: "Node") -> Expression:
        target = node.child_by_field_name("name") or node.child_by_field_name("left")
        value = self.lower(node.child_by_field_name("value") or node.child_by_field_name("right"))
        names = self.bound(target)
        if target and target.type == "object_pattern" and type(value) is code.Import:
            return code.Either(tuple(code.Assign((name,), value._replace(member=name)) for name in names))
        return code.Assign(names, value)

    def table(self, node: "Node") -> Expression:
        entries = []
        for child in node.named_children:
            key = self.tree.field_text(child, "key", "name").strip("\"'") or self.tree.text(child)[:80]
            entries.append((key, self.field(child, "value") if child.type == "pair" else self.lower(child)))
        return code.Table(tuple(entries))

    def function(self, node: "Node") -> Expression:
        listed, single = node.child_by_field_name("parameters"), node.child_by_field_name("parameter")
        parameters = tuple(
            (
                (*self.bound(each), "")[0],
                self.lower(each.child_by_field_name("right") or each.child_by_field_name("value")),
            )
            for each in (listed.named_children if listed else [single] if single else [])
        )
        function = code.Function(parameters, (code.Return(self.field(node, "body")),))
        name = self.tree.field_text(node, "name")
        if node.type == "method_definition":
            return code.Assign(("." + name,), function)
        return code.Assign((name,), function) if node.type == "function_declaration" else function

    def labels(self, subject: str, value: "Node | None") -> frozenset[str]:
        if value is None or value.type != "string" or not code.SELECTS.search(subject):
            return frozenset()
        label = self.tree.text(value)[1:-1]
        self.subcommands.add(label)
        return frozenset({label})

    def condition(self, node: "Node") -> Expression:
        wrapped = node.child_by_field_name("condition")
        test = wrapped.named_children[0] if wrapped and wrapped.named_children else None
        labels: frozenset[str] = frozenset()
        if test and test.type == "binary_expression" and self.tree.field_text(test, "operator") in ("==", "==="):
            labels = self.labels(self.tree.field_text(test, "left"), test.child_by_field_name("right"))
        taken = code.Branch((self.field(node, "consequence"),), labels)
        return effects([self.lower(wrapped), taken, self.field(node, "alternative")])

    def switch(self, node: "Node") -> Expression:
        body, found, labels = node.child_by_field_name("body"), [], frozenset[str]()
        for case in body.named_children if body else ():
            labels |= self.labels(self.tree.field_text(node, "value"), case.child_by_field_name("value"))
            if statements := case.children_by_field_name("body"):
                found.append(code.Branch(self.block(statements), labels))
                labels = frozenset()
        return code.Branch(tuple(found))

    def loop(self, node: "Node") -> Expression:
        each = code.Assign(self.bound(node.child_by_field_name("left")), self.field(node, "right"))
        return code.Branch((each, self.field(node, "body")))

    def imports(self, node: "Node") -> Expression:
        module, found = self.tree.field_text(node, "source")[1:-1], []
        if module.endswith(".json"):
            return code.Use("read", self.field(node, "source"), self.tree.span(node))
        for each in self.tree.walk(node):
            if each.type == "import_specifier":
                member = code.Import(module, self.tree.field_text(each, "name"))
                found.append(code.Assign((self.tree.field_text(each, "alias", "name"),), member))
            elif each.type == "identifier" and each.parent and each.parent.type != "import_specifier":
                found.append(code.Assign((self.tree.text(each),), code.Import(module)))
        return code.Either(tuple(found))
