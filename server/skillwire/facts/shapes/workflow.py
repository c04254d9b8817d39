"""The JSON Schema literals that a workflow script gives its agents, and what it reads of their replies."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skillwire.facts.shapes.model import Value
from skillwire.facts.shapes.uses import Use
from skillwire.scripts.parsing import SitterTree, parse_sitter
from skillwire.syntax.json_tree import JSON_WORDS
from skillwire.syntax.nodes import Mapping, Node, Pair, Scalar, Sequence
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax

_MAX_PARTS = 20_000


class Dispatch(NamedTuple):
    """A call of `agent(prompt, {schema, agentType})`."""

    schema: Mapping
    """What is computed in it is left out."""
    exact: bool
    """Whether nothing had to be left out."""
    agent: str | None
    uses: tuple[Use, ...]


@per_file
def dispatches(source: Source) -> tuple[Dispatch, ...]:
    if "agent(" not in source.text or "schema" not in source.text:
        return ()
    return tuple(_Reader(parse_sitter(source, "javascript")).dispatches())


class _Reader:
    def __init__(self, tree: SitterTree) -> None:
        self.tree = tree
        self.declared: dict[str, list[Syntax]] = {}
        self.members: dict[str, list[Syntax]] = {}
        self.calls: list[Syntax] = []
        self.exact = True
        self.parts = 0
        for node in tree.walk():
            if node.type == "variable_declarator" and (value := node.child_by_field_name("value")):
                self.declared.setdefault(self.tree.field_text(node, "name"), []).append(value)
            elif node.type == "member_expression" and node.named_children[0].type == "identifier":
                self.members.setdefault(self.tree.field_text(node, "object"), []).append(node)
            elif node.type == "call_expression" and node.named_children[0].type == "identifier":
                self.calls += [node] if self.tree.field_text(node, "function") == "agent" else []

    def dispatches(self) -> Iterator[Dispatch]:
        for call in self.calls:
            arguments = call.named_children[-1].named_children
            pairs = arguments[1].named_children if len(arguments) > 1 else []
            options = {self.tree.field_text(pair, "key"): pair.child_by_field_name("value") for pair in pairs}
            self.exact = True
            schema = self.value(options.get("schema"), 0)
            if isinstance(schema, Mapping):
                exact, agent = self.exact, self.value(options.get("agentType"), 0)
                yield Dispatch(schema, exact, agent.string if agent else None, tuple(self.uses(call)))

    def value(self, node: "Syntax | None", depth: int) -> Node | None:
        self.parts += 1
        if node is not None and depth < 60 and self.parts < _MAX_PARTS:
            span, kind = self.tree.span(node), node.type
            children = [child for child in node.named_children if child.type != "comment"]
            if kind == "identifier" and len(values := self.declared.get(self.tree.text(node), [])) == 1:
                return self.value(values[0], depth + 1)
            if kind == "object":
                return Mapping(span, tuple(filter(None, (self.pair(child, depth) for child in children))))
            if kind == "array":
                return Sequence(span, tuple(filter(None, (self.value(child, depth + 1) for child in children))))
            if kind == "string" and "\\" not in (text := self.tree.text(node)):
                return Scalar(span, text[1:-1], text[0])
            if kind in JSON_WORDS:
                return Scalar(span, JSON_WORDS[kind])
            if kind == "number" and (text := self.tree.text(node)).isdecimal() and len(text) < 30:
                return Scalar(span, int(text))
        self.exact = False
        return None

    def pair(self, node: "Syntax", depth: int) -> Pair | None:
        key, value = node.child_by_field_name("key"), self.value(node.child_by_field_name("value"), depth + 1)
        if key is None or value is None or key.type == "computed_property_name":
            self.exact = False
            return None
        text = self.tree.text(key)
        return Pair(Scalar(self.tree.span(key), text.strip("'\""), text[0] if key.type == "string" else ""), value)

    def uses(self, call: "Syntax") -> Iterator[Use]:
        """The fields read of `const reply = await agent(…)`, within the block that declares it."""
        holder = call.parent.parent if call.parent and call.parent.type == "await_expression" else None
        if holder is None or holder.type != "variable_declarator" or not (holder.parent and holder.parent.parent):
            return
        name, block = self.tree.field_text(holder, "name"), holder.parent.parent
        members = self.members.get(name, []) if len(self.declared.get(name, ())) == 1 else []
        if any(each.parent and each.parent.type == "assignment_expression" for each in members):
            return
        for member in members:
            field = member.child_by_field_name("property")
            above = member.parent
            if field and above and holder.end_byte < member.start_byte < block.end_byte:
                use = Use("read", (self.tree.text(field),), self.tree.span(field))
                if above.type != "call_expression":
                    yield use
                if above.type == "binary_expression" and self.tree.field_text(above, "operator") in (
                    "===",
                    "!==",
                    "==",
                    "!=",
                ):
                    other = self.value(above.child_by_field_name("right"), 0)
                    if isinstance(other, Scalar) and other.string:
                        yield use._replace(kind="compare", values=(Value(other.string, other.inner),))
