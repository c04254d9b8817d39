"""Lowers shell scripts."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from skillwire.scripts.file_access import code
from skillwire.scripts.file_access.code import UNKNOWN, Expression, effects, either
from skillwire.scripts.file_access.library import PROGRAMS
from skillwire.scripts.language import language_of_program
from skillwire.scripts.parsing import SitterTree
from skillwire.text.patterns import rx

if TYPE_CHECKING:
    from tree_sitter import Node

_LITERALS = frozenset({"word", "string_content", "raw_string", "number"})
_EMBEDDED = rx(r"""["']([^\s"']{1,200}\.(?:jsonl?|ya?ml|csv))["']|\$\{?(\w+)""")
_PARAMETERS = tuple((str(number), UNKNOWN) for number in range(1, 5))


def lower_shell(tree: SitterTree) -> code.Program:
    lowering = _Lowering(tree)
    body = lowering.block(tree.root.named_children)
    return code.Program(body, frozenset(lowering.subcommands))


def _variable(name: str) -> code.Name:
    return code.Name(name if name.isdigit() else "$" + name)


class _Lowering:
    def __init__(self, tree: SitterTree) -> None:
        self.tree = tree
        self.subcommands: set[str] = set()
        self.functions: set[str] = set()

    def block(self, nodes: Iterable["Node"]) -> tuple[Expression, ...]:
        return tuple(each for each in map(self.lower, nodes) if type(each) is not code.Text)

    def lower(self, node: "Node | None") -> Expression:
        if node is None:
            return UNKNOWN
        kind, tree = node.type, self.tree
        if kind in _LITERALS:
            value = tree.text(node).strip("'")
            return code.text(value, tree.span(node) if code.DATA_NAME.search(value[-8:]) else None)
        if kind == "variable_name":
            return _variable(tree.text(node))
        if kind == "command":
            return self.command(node)
        if kind == "case_statement":
            return self.case(node)
        if kind == "function_definition":
            self.functions.add(name := self.tree.field_text(node, "name"))
            body = (self.lower(node.child_by_field_name("body")),)
            return code.Assign((f"${name}()",), code.Function(_PARAMETERS, body))
        children = [self.lower(child) for child in node.named_children]
        if kind in ("string", "concatenation"):
            return code.Join(tuple(children))
        if kind in ("simple_expansion", "expansion", "array", "command_substitution", "subscript"):
            return either(children)
        if kind == "variable_assignment":
            return code.Assign(("$" + self.tree.field_text(node, "name"),), either(children[1:]))
        if kind == "for_statement":
            each = code.Assign(("$" + self.tree.field_text(node, "variable"),), either(children[1:-1]))
            return code.Branch((each, *children[-1:]))
        if kind == "file_redirect":
            writes = any(">" in child.type for child in node.children)
            return code.Use("write" if writes else "read", either(children), tree.span(node))
        if kind == "unary_expression" and self.tree.field_text(node, "operator") in ("-f", "-e", "-s", "-r"):
            return code.Use("presence", either(children), tree.span(node))
        if kind == "binary_expression":
            return code.Use("mention", either(children), tree.span(node))
        if kind == "redirected_statement" and language_of_program(self.tree.text(node)[:40].partition(" ")[0]):
            children.append(self.embedded(node))
        return effects(children)

    def embedded(self, node: "Node") -> Expression:
        """Another language's code is not followed: whatever file or variable it names may be read."""
        _, start, end = span = self.tree.span(node)
        source = self.tree.source
        found: list[Expression] = [
            code.Text(each[1], source.span(*each.span(1))) if each[1] else _variable(each[2])
            for each in _EMBEDDED.finditer(source.text, start, end)
        ]
        return code.Use("maybe", either(found), span)

    def command(self, node: "Node") -> Expression:
        program, words = self.tree.field_text(node, "name"), node.children_by_field_name("argument")
        arguments, span = [self.lower(word) for word in words], self.tree.span(node)
        rest = [self.lower(child) for child in node.named_children if child.type.endswith(("redirect", "assignment"))]
        found: Expression
        if program in ("source", ".") and words:
            found = code.Import(self.tree.text(words[0]), "*")
        elif program in self.functions or (program.isidentifier() and "_" in program):
            found = code.Call(code.Name(f"${program}()"), tuple(arguments), (), span)
        elif program in ("echo", "printf"):
            found = code.Return(code.Use("mention", either(arguments), span))
        elif program in ("cp", "mv") and arguments:
            found = effects([code.Use("maybe", either(arguments[:-1]), span), code.Use("write", arguments[-1], span)])
        elif language_of_program(program):
            found = effects([code.Use("maybe", either(arguments), span), self.embedded(node)])
        else:
            use = code.Use(PROGRAMS.get(program, "maybe"), either(arguments), span)
            found = use if program in ("ls", "find", "realpath") else effects([use])
        return either([found, *rest]) if rest else found

    def case(self, node: "Node") -> Expression:
        selects, found = code.SELECTS.search(self.tree.field_text(node, "value")), []
        for item in node.named_children[1:]:
            values = item.children_by_field_name("value")
            labels = frozenset(self.tree.text(value).strip("\"'") for value in values)
            if not selects or not all(label[:1].isalpha() for label in labels):
                labels = frozenset()
            self.subcommands |= labels
            found.append(code.Branch(self.block(item.named_children[len(values) :]), labels))
        return code.Branch(tuple(found))
