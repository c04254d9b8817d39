"""Follows loaded JSON through one JavaScript or TypeScript file, to the fields that it reads and compares."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from skillwire.facts.shapes.model import Value
from skillwire.facts.shapes.uses import ANY_FILE, ITEM, Route, Use
from skillwire.scripts.javascript.nodes import FUNCTIONS, WRAPPERS
from skillwire.scripts.parsing import SitterTree, children_of
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTIONS = FUNCTIONS | {"generator_function"}
_BLOCKS = frozenset({"statement_block", "for_statement", "switch_body", "catch_clause"})
_NAMES = frozenset({"identifier", "shorthand_property_identifier_pattern"})
_BLANKS = frozenset({"null", "undefined", "[]", "{}", ""})
_GIVEN_ITEMS = {
    **dict.fromkeys(("forEach", "map", "flatMap", "filter", "find", "findLast", "findIndex", "some", "every"), (0,)),
    **dict.fromkeys(("sort", "toSorted"), (0, 1)),
    "reduce": (1,),
}
"""For each method of a list, which parameters of its callback are items."""
_SAME_LIST = frozenset({"filter", "sort", "toSorted", "slice", "reverse"})
_ONE_ITEM = frozenset({"find", "findLast", "at"})
_MAX_DEPTH = 100
_LONGEST_ROUTE = 20
_MAX_STEPS = 200_000


class _Held(NamedTuple):
    """What an expression stands for: the path of a file, its text, or a part of its data."""

    kind: Literal["path", "text", "data"]
    file: str
    route: Route = ()
    span: Span | None = None


_Scopes = tuple[dict[str, "_Held | None"], ...]


def javascript_uses(tree: SitterTree) -> tuple[tuple[str, Use], ...]:
    """A field that the script sets is left out, and so are the reads of one that it allows to be absent."""
    if tree.root.has_error:
        return ()
    follower = _Follower(tree)
    follower.follow(tree.root, follower.top)
    return tuple(
        (file, use)
        for file, use in follower.uses
        if follower.stored.isdisjoint(use.route) and not (use.kind == "read" and use.route[-1] in follower.probed)
    )


def _data(held: _Held | None) -> _Held | None:
    return held if held and held.kind == "data" else None


def _item(held: _Held | None) -> _Held | None:
    return held._replace(route=(*held.route, ITEM), span=None) if held and held.kind == "data" else None


class _Follower:
    def __init__(self, tree: SitterTree) -> None:
        self.tree = tree
        self.top: _Scopes = ({},)
        self.uses: dict[tuple[str, Use], None] = {}
        self.stored: set[str] = set()
        self.probed: set[str] = set()
        self.assigned: Counter[str] = Counter()
        self.functions: dict[str, Node] = {}
        self.results: list[list[_Held | None]] = []
        self.depth = self.steps = 0
        self.handlers = {
            "variable_declarator": self.declare,
            "assignment_expression": self.assign,
            "member_expression": self.member,
            "subscript_expression": self.member,
            "call_expression": self.call,
            "binary_expression": self.binary,
            "for_in_statement": self.loop,
            "switch_statement": self.switch,
            "return_statement": self.leave,
        }
        for node in tree.walk():
            self.survey(node)

    def survey(self, node: "Node") -> None:
        """Notes what is assigned anywhere, and the functions at the top of the file."""
        if node.type in ("assignment_expression", "augmented_assignment_expression"):
            target = node.named_children[0]
            if key := self.tree.field_text(target, "property", "index"):
                self.stored.add(key.strip("\"'"))
            else:
                self.assigned.update(self.names(target))
        elif node.type == "object" and self.is_added(node):
            keys = (self.tree.field_text(each, "key") or self.tree.text(each) for each in children_of(node))
            self.stored.update(key.strip("\"'") for key in keys)
        elif node.type in _FUNCTIONS and node.parent:
            named = node.parent if node.parent.type == "variable_declarator" else node
            above = named.parent if named is node or not named.parent else named.parent.parent
            if above and above.type in ("program", "export_statement"):
                self.functions[self.tree.field_text(named, "name")] = node

    def is_added(self, literal: "Node") -> bool:
        """Whether an object is merged with other data or put into a list, which may then be the file's."""
        call = literal.parent.parent if literal.parent and literal.parent.type == "arguments" else None
        if call and self.tree.field_text(call, "function").endswith((".assign", ".push", ".unshift")):
            return True
        return any(each.type == "spread_element" for each in literal.named_children)

    def names(self, pattern: "Node | None") -> list[str]:
        return [self.tree.text(each) for each in self.tree.walk(pattern) if each.type in _NAMES] if pattern else []

    def string(self, node: "Node | None") -> Value | None:
        parts = children_of(node) if node and node.type in ("string", "template_string") else []
        is_plain = len(parts) == 1 and parts[0].type == "string_fragment"
        return Value(self.tree.text(parts[0]), self.tree.span(parts[0])) if is_plain else None

    def part(self, node: "Node", field: str, scopes: _Scopes) -> _Held | None:
        return self.follow(node.child_by_field_name(field), scopes)

    def follow(self, node: "Node | None", scopes: _Scopes) -> _Held | None:
        self.steps += 1
        if node is None or self.depth > _MAX_DEPTH or self.steps > _MAX_STEPS:
            return None
        self.depth += 1
        held = self.evaluate(node, scopes)
        self.depth -= 1
        if held and held.route and _is_probed(node):
            self.probed.add(held.route[-1])
        return held

    def evaluate(self, node: "Node", scopes: _Scopes) -> _Held | None:
        kind = node.type
        if kind == "identifier":
            name = self.tree.text(node)
            return next((scope[name] for scope in scopes if name in scope), None)
        if handler := self.handlers.get(kind):
            return handler(node, scopes)
        if kind in _FUNCTIONS:
            self.enter(node, (), scopes)
            return None
        if kind in _BLOCKS:
            scopes = (dict.fromkeys(self.names(node.child_by_field_name("parameter"))), *scopes)
        found = [self.follow(child, scopes) for child in children_of(node)]
        if kind in ("string", "template_string"):
            name = self.tree.text(node)[1:-1].rpartition("/")[2]
            return _Held("path", name) if name.endswith(".json") and "}" not in name else None
        return found[0] if found and kind in WRAPPERS else None

    def bind(self, pattern: "Node | None", held: _Held | None, scopes: _Scopes) -> None:
        scopes[0].update(dict.fromkeys(self.names(pattern)))
        if pattern is None or held is None or len(held.route) > _LONGEST_ROUTE:
            return
        if pattern.type in _NAMES and self.tree.text(pattern) not in self.assigned:
            scopes[0][self.tree.text(pattern)] = held
        for each in children_of(pattern) if pattern.type == "object_pattern" else ():
            key, target = each.child_by_field_name("key") or each, each.child_by_field_name("value") or each
            if key.type.endswith(("property_identifier", "identifier_pattern")) and target.type != "assignment_pattern":
                self.bind(target, self.read(held, Value(self.tree.text(key), self.tree.span(key))), scopes)

    def declare(self, node: "Node", scopes: _Scopes) -> None:
        self.bind(node.child_by_field_name("name"), self.part(node, "value", scopes), scopes)
        name = self.tree.field_text(node, "name")
        if name in self.assigned and self.tree.field_text(node, "value") not in _BLANKS:
            self.assigned[name] += 1

    def assign(self, node: "Node", scopes: _Scopes) -> None:
        """A variable is followed if this is the only value that it is ever given, as in a `try`."""
        name, held = self.tree.field_text(node, "left"), self.part(node, "right", scopes)
        if self.assigned[name] == 1:
            next((scope for scope in scopes if name in scope), {})[name] = held

    def read(self, above: _Held | None, key: Value) -> _Held | None:
        if above is None or above.kind != "data" or key.text == "length":
            return None
        route = (*above.route, key.text)
        self.uses[above.file, Use("read", route, key.span)] = None
        return above._replace(route=route, span=key.span)

    def compare(self, held: _Held | None, others: "Sequence[Node | None]") -> None:
        values = tuple(filter(None, map(self.string, others)))
        if held and held.span and values:
            self.uses[held.file, Use("compare", held.route, held.span, values)] = None

    def member(self, node: "Node", scopes: _Scopes) -> _Held | None:
        above, index = self.part(node, "object", scopes), node.child_by_field_name("index")
        if name := node.child_by_field_name("property"):
            return self.read(above, Value(self.tree.text(name), self.tree.span(name)))
        if key := self.string(index):
            return self.read(above, key)
        if self.tree.field_text(node, "object") == "process.argv":
            return _Held("path", ANY_FILE)
        self.follow(index, scopes)
        return _item(above) if index and index.type == "number" else None

    def binary(self, node: "Node", scopes: _Scopes) -> _Held | None:
        left, right = self.part(node, "left", scopes), self.part(node, "right", scopes)
        operator, other = self.tree.field_text(node, "operator"), node.child_by_field_name("right")
        if operator in ("===", "!==", "==", "!="):
            self.compare(left, [other])
            self.compare(right, [node.child_by_field_name("left")])
        elif operator in ("||", "??"):
            self.probed.update(right.route[-1:] if right else ())
            return left if self.tree.field_text(node, "right") in _BLANKS else None
        elif operator == "in" and (key := self.string(node.child_by_field_name("left"))):
            self.probed.add(key.text)
        elif operator == "+" and right and right.kind == "path" and "/" in self.tree.field_text(node, "right"):
            return right
        return None

    def loop(self, node: "Node", scopes: _Scopes) -> None:
        over = self.part(node, "right", scopes)
        inner: _Scopes = ({}, *scopes)
        is_of = self.tree.field_text(node, "operator") == "of"
        self.bind(node.child_by_field_name("left"), _item(over) if is_of else None, inner)
        self.part(node, "body", inner)

    def switch(self, node: "Node", scopes: _Scopes) -> None:
        cases = children_of(node.child_by_field_name("body"))
        self.compare(self.part(node, "value", scopes), [each.child_by_field_name("value") for each in cases])
        self.part(node, "body", scopes)

    def leave(self, node: "Node", scopes: _Scopes) -> None:
        for value in children_of(node):
            held = self.follow(value, scopes)
            if self.results and self.tree.text(value) not in _BLANKS:
                self.results[-1].append(held)

    def enter(self, function: "Node", given: Sequence[_Held | None], scopes: _Scopes) -> _Held | None:
        """Its result, if every way out gives the same."""
        inner: _Scopes = ({}, *scopes)
        single, body = function.child_by_field_name("parameter"), function.child_by_field_name("body")
        for index, each in enumerate([single] if single else children_of(function.child_by_field_name("parameters"))):
            self.bind(each.child_by_field_name("pattern") or each, given[index] if index < len(given) else None, inner)
        self.results.append([])
        held = self.follow(body, inner)
        results = set(self.results.pop()) or {held}
        return results.pop() if len(results) == 1 else None

    def call(self, node: "Node", scopes: _Scopes) -> _Held | None:
        callee, arguments = node.named_children[0], children_of(node.child_by_field_name("arguments"))
        owner = callee.child_by_field_name("object")
        name = self.tree.field_text(callee, "property") or self.tree.text(callee)
        above = self.follow(owner or callee, scopes)
        if _data(above) and name in _GIVEN_ITEMS and arguments and arguments[0].type in _FUNCTIONS:
            self.enter(arguments[0], [_item(above) if n in _GIVEN_ITEMS[name] else None for n in (0, 1)], scopes)
            arguments = arguments[1:]
        given = [self.follow(each, scopes) for each in arguments]
        first, last = (given[0], given[-1]) if given else (None, None)
        if _data(above):
            return above if name in _SAME_LIST else _item(above) if name in _ONE_ITEM else None
        if name == "includes" and owner and owner.type == "array":
            self.compare(first, children_of(owner))
        elif name in ("join", "resolve") and last and last.kind == "path":
            return last
        elif name in ("readFileSync", "readFile") and first and first.kind == "path":
            return first._replace(kind="text")
        elif name in ("toString", "trim") and above and above.kind == "text":
            return above
        elif self.tree.text(callee) == "JSON.parse" and len(given) == 1 and first and first.kind == "text":
            return first._replace(kind="data")
        elif owner is None and name in self.functions and len(self.results) < 6:
            is_shadowed = any(name in scope for scope in scopes[:-1])
            is_wanted = any(given) or "JSON.parse" in self.tree.text(self.functions[name])
            return self.enter(self.functions[name], given, self.top) if is_wanted and not is_shadowed else None
        return None


def _is_probed(node: "Node") -> bool:
    """Whether the code asks if the value is there, or has something to use in its place."""
    above = node.parent
    if above is None:
        return False
    if above.child_by_field_name("condition") == node or above.type == "unary_expression":
        return True
    if above.type == "binary_expression":
        return any(each.type in ("||", "??", "&&", "null", "undefined") for each in above.children)
    if above.type == "arguments" and above.parent:
        return (above.parent.named_children[0].text or b"").endswith(b"isArray")
    return above.child_by_field_name("object") == node and any(each.type == "optional_chain" for each in above.children)
