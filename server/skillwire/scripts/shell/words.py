"""The values of shell words: quotes, variables and substitutions."""

from typing import TYPE_CHECKING

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.values import (
    ABSENT,
    EMPTY,
    Const,
    Items,
    Scope,
    Unknown,
    Value,
    derived,
    from_outside,
    joined,
    known_text,
)
from skillwire.scripts.parsing import SitterTree
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

if TYPE_CHECKING:
    from tree_sitter import Node

OK, FAILED = Const(0), Const(1)
ARGUMENTS = "@"
EXPANSIONS = frozenset({"simple_expansion", "expansion", "command_substitution", "arithmetic_expansion"})

_GROUPING = ("binary_expression", "unary_expression", "parenthesized_expression")
_ESCAPED = rx(r"(?s)\\(.)")
_ESCAPED_IN_QUOTES = rx(r'\\(?:\r?\n|(["$`\\]))')
_ESCAPED_IN_DOCUMENT = rx(r"\\(?:\r?\n|([$`\\]))")
_CONTROL = rx(r"""\\([ntr\\'"])""")
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r"}


def unescaped(text: str) -> str:
    """As `printf`, `echo -e` and `$'…'` read backslashes."""
    return _CONTROL.sub(lambda match: _CONTROLS.get(match[1], match[1]), text)


class Shell:
    """What one shell process keeps, across the files that it sources."""

    def __init__(self, arguments: Items) -> None:
        self.globals = self.scope = Scope()
        self.globals.names[ARGUMENTS] = arguments
        self.functions = Scope()
        self.status: Value = OK
        self.options: set[str] = set()
        self.testing = 0
        self.sourced: set[str] = set()


class Words:
    def __init__(self, machine: Machine, code: Code, tree: SitterTree, shell: Shell) -> None:
        self.machine = machine
        self.code = code
        self.tree = tree
        self.shell = shell

    def substitution(self, node: "Node") -> Value:
        raise NotImplementedError

    def span(self, node: "Node") -> Span:
        return self.code.span(*self.tree.span(node)[1:])

    def assign(self, name: str, value: Value) -> None:
        holder = self.shell.scope.holding(name) or self.shell.globals
        if name not in holder.names:
            holder.names[name] = self.machine.exported.get(name, EMPTY)
        self.machine.assign(holder, name, value)
        if name in self.machine.exported:
            self.machine.exported[name] = holder.names[name]

    def arguments(self) -> Value:
        return (self.shell.scope.holding(ARGUMENTS) or self.shell.globals).names[ARGUMENTS]

    def variable(self, name: str, span: Span) -> Value:
        machine = self.machine
        if name.isdecimal() and len(name) < 4 and name != "0":
            found = objects.get(machine, self.arguments(), Const(int(name) - 1))
        elif name in ("@", "*", "#"):
            found = objects.size(machine, self.arguments()) if name == "#" else self.arguments()
        elif name == "?":
            found = self.shell.status
        elif holder := self.shell.scope.holding(name):
            found = machine.narrowed(holder.names[name])
        elif name.isidentifier() and not name.startswith("BASH_") and "ǂ" not in name:
            found = machine.variable(Const(name), span)
        else:
            found = Unknown()
        return EMPTY if found is ABSENT else found

    def fields(self, nodes: "list[Node]") -> list[Value]:
        """A command's words. An array that is not known exactly stays one `Items`."""
        values = [self.word(node, keep_arrays=True) for node in nodes]
        for index, value in enumerate(values):  # arguments that are rewritten on some platforms
            lists = [part for _, part in self.machine.cases(value) if isinstance(part, Items) and part.exact]
            values[index] = lists[0] if len(lists) == 1 else value
        return [
            each for value in values for each in (value.values if isinstance(value, Items) and value.exact else [value])
        ]

    def operands(self, nodes: "list[Node]") -> list[Value]:
        """The words of a test, in order. The grammar's grouping is unreliable, and it splits `*"text"*` in three."""
        words: list[Value] = []
        pending, end = nodes[::-1], -1
        while pending:
            node = pending.pop()
            if node.type in _GROUPING:
                pending += reversed(node.children)
            elif node.start_byte == end and node.is_named:
                words[-1], end = joined([words[-1], self.word(node)]), node.end_byte
            else:
                words.append(self.word(node))
                end = node.end_byte if node.is_named else -1
        return words

    def word(self, node: "Node | None", keep_arrays: bool = False) -> Value:
        value = self._word(node) if node else EMPTY
        return objects.join(self.machine, Const(" "), value) if isinstance(value, Items) and not keep_arrays else value

    def _word(self, node: "Node") -> Value:
        self.machine.step()
        kind = node.type
        _, start, end = self.tree.span(node)
        text = self.code.source.text
        if (
            kind in ("word", "number", "regex", "extglob_pattern", "test_operator", "variable_name")
            or not node.is_named
        ):
            return self._literal(
                text[start:end] if kind == "regex" else _ESCAPED.sub(r"\1", text[start:end]), start, end
            )
        if kind == "raw_string":
            return self._literal(text[start + 1 : end - 1], start + 1, max(end - 1, start + 1))
        if kind == "ansi_c_string":
            return self._literal(unescaped(text[start + 2 : end - 1]), start + 2, max(end - 1, start + 2))
        if kind in ("string", "heredoc_body"):
            return self._interpolated(node, start + (kind == "string"), end - (kind == "string"))
        if kind in ("simple_expansion", "expansion"):
            return self._expansion(node)
        if kind in ("command_substitution", "process_substitution"):
            return self.substitution(node)
        if kind in ("concatenation", "command_name"):
            return joined([self.word(child) for child in node.children])
        if kind == "array":
            parts = self.fields([child for child in node.named_children if child.type != "comment"])
            return Items(self.machine.reach, parts, all(isinstance(part, Const) for part in parts))
        return derived(*[self.mentioned(each) for each in self.tree.walk(node) if each.type == "variable_name"])

    def mentioned(self, name: "Node") -> Value:
        """A variable that arithmetic names."""
        holder = self.shell.scope.holding(self.tree.text(name))
        return holder.names[self.tree.text(name)] if holder else Unknown()

    def _literal(self, text: str, start: int, end: int) -> Value:
        return self.machine.literal(self.code.string(text, start, end))

    def document(self, body: "Node", is_quoted: bool) -> Value:
        _, start, end = self.tree.span(body)
        start = max(self.code.source.text.rfind("\n", 0, start) + 1, 0)  # the grammar skips the first indent
        return (
            self._literal(self.code.source.text[start:end], start, end)
            if is_quoted
            else self._interpolated(body, start, end)
        )

    def _interpolated(self, node: "Node", start: int, end: int) -> Value:
        text, parts = self.code.source.text, list[Value]()
        escape = _ESCAPED_IN_QUOTES if node.type == "string" else _ESCAPED_IN_DOCUMENT
        inner = [child for child in node.named_children if child.type in EXPANSIONS]
        for child in [*inner, None]:
            begin, after = self.tree.span(child)[1:] if child else (end, end)
            while child and text[begin].isspace():
                begin += 1
            if start < begin:
                parts.append(self._literal(escape.sub(lambda match: match[1] or "", text[start:begin]), start, begin))
            if child:
                parts.append(self.word(child, keep_arrays=len(inner) == 1 and begin == start and after == end))
            start = after
        return parts[0] if len(parts) == 1 else joined(parts)

    def _expansion(self, node: "Node") -> Value:
        machine, children = self.machine, node.children[1:]
        if node.type == "expansion":
            children = children[:-1]
        at = next((i for i, each in enumerate(children) if each.is_named), None)
        if at is None:
            return Unknown()
        named, before, after = children[at], children[:at], children[at + 1 :]
        name = named.child_by_field_name("name") or named
        value = self.variable(self.tree.text(name), self.span(name))
        if named.type == "subscript":
            index = self.word(named.child_by_field_name("index"))
            if known_text(index) not in ("@", "*"):
                value = objects.element(machine, value)
        if before:
            return objects.size(machine, value) if before[0].type == "#" else from_outside("variable", "", None, value)
        if not after:
            return value

        def operand() -> Value:
            return joined([self.word(each) for each in after[1:]])

        if after[0].type in (":-", "-", ":=", "="):
            return machine.otherwise(value, operand)
        if after[0].type in (":+", "+"):
            return machine.branch(machine.truth(value), operand, lambda: EMPTY)
        if after[0].type == "#" and (text := known_text(value)) and text.startswith("--") and "=" in text:
            option, _, rest = text.partition("=")
            if "".join(map(self.tree.text, after[1:])) in ("*=", f"{option}="):
                return Const(rest)
        return value if after[0].type in (":?", "?") else derived(value)
