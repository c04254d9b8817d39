"""Shapes from a JSON Schema or an example, in JSON or YAML."""

from skillwire.facts.shapes.model import Documented, Field, Shape, Value, merge
from skillwire.syntax.nodes import Mapping, Node, Pair, Scalar, Sequence
from skillwire.text.patterns import rx
from skillwire.text.source import Source

TYPES = ("string", "number", "integer", "boolean", "object", "array", "null")
TYPE_WORDS = {
    **{name: name for name in TYPES},
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "list": "array",
    "dict": "object",
}
_MAX_SCHEMA_PARTS = 2000
_ALTERNATIVES = rx(r"<?[\w.+-]++(?: ?\| ?[\w.+-]++)++>?")
_ONE_OF = rx(r"<?one of:? ([\w-]++(?:(?:,? or |, ?| ?[|/] ?)[\w-]++)++)>?")
_WORD = rx(r"[\w.+-]+")
_QUOTED_ALTERNATIVES = rx(r"""(?:[ \t]*\|[ \t]*(?:"[^"\r\n]*"|null))+""")
_QUOTED = rx(r'"([^"\r\n]*)"')
_FIELD_NAME = rx(r"[A-Za-z_$@][\w$@-]*")
_COMMENT = rx(r"[ \t]*,?[ \t]*(?://|#)[ \t]*(?:(?:one of|enum)[: ]+)?([^\r\n]{1,300})")
_COMMENT_LIST = rx(r"""["'`]?[\w.+-]++["'`]?(?: ?[|,] ?["'`]?[\w.+-]++["'`]?)++""")
_ELIDED = rx(r"(?://|#|/\*)[ \t]*(?:\.\.\.|…)")


def is_schema(node: Node | None) -> bool:
    """Whether a tree is a JSON Schema rather than an example."""
    if not isinstance(node, Mapping):
        return False
    if "json-schema.org" in (node.text("$schema") or ""):
        return True
    kind = node.text("type")
    if kind == "object":
        return isinstance(node.get("properties"), Mapping)
    return kind == "array" and isinstance(items := node.get("items"), Mapping) and bool(items.pairs)


def documented(source: Source, node: Node) -> Documented:
    if is_schema(node):
        return Documented(schema_shape(node), node.span, "schema")
    return Documented(_Example(source).shape(node), node.span, "example")


def schema_shape(root: Node) -> Shape:
    """An object counts as closed when it lists its properties and does not invite others."""
    return _Schema(root).shape(root, ())


def pointer_target(root: Node, reference: str) -> Node | None:
    """What a `$ref` such as `#/$defs/finding` points at within the same document."""
    if reference != "#" and not reference.startswith("#/"):
        return None
    node: Node | None = root
    for step in reference.split("/")[1:]:
        step = step.replace("~1", "/").replace("~0", "~")
        if node and step.isdecimal() and len(step) < 9 and int(step) < len(node.items):
            node = node.items[int(step)]
        else:
            node = node.get(step) if node else None
    return node


class _Schema:
    def __init__(self, root: Node) -> None:
        self.root = root
        self.parts = 0

    def shape(self, node: Node | None, within: tuple[Node, ...]) -> Shape:
        self.parts += 1
        if not isinstance(node, Mapping) or node in within or len(within) > 40 or self.parts > _MAX_SCHEMA_PARTS:
            return Shape("object")
        within = (*within, node)
        parts = [part for key in ("allOf", "anyOf", "oneOf") for part in _items(node.get(key))]
        others = [self.shape(part, within) for part in (*parts, *filter(None, map(node.get, ("then", "else"))))]
        if reference := node.text("$ref"):
            others.append(self.shape(pointer_target(self.root, reference), within))
        own = self.own(node, within)
        if not others:
            return own
        merged = merge([own, *others] if own.fields or own.items else others)
        return merged._replace(values=own.values or merged.values)

    def own(self, node: Mapping, within: tuple[Node, ...]) -> Shape:
        written = node.get("type")
        types = [item.string for item in (written.one_or_many() if written else ()) if item.string in TYPES]
        kind = next((name for name in types if name != "null"), None) if len(set(types) - {"null"}) == 1 else None
        required = {item.string for item in _items(node.get("required"))}
        properties = node.get("properties")
        fields = tuple(
            Field(pair.name, pair.key.inner, self.shape(pair.value, within), pair.name in required)
            for pair in (properties.pairs if properties else ())
        )
        extra, items = node.get("additionalProperties"), node.get("items")
        invites = (extra is not None and extra.plain() is not False) or node.get("patternProperties") is not None
        allowed = [*_items(node.get("enum")), *filter(None, [node.get("const")])]
        inner = items or (extra if isinstance(extra, Mapping) else None)
        return Shape(
            kind or ("object" if fields else "array" if items else "null" if types == ["null"] else None),
            fields,
            bool(fields) and not invites,
            self.shape(inner, within) if inner else None,
            tuple(Value(item.string, item.inner) for item in allowed if isinstance(item, Scalar) and item.string),
        )


def _items(node: Node | None) -> tuple[Node, ...]:
    return node.items if node else ()


def _is_ellipsis(node: Node) -> bool:
    return (node.string or "").lstrip("<[ ").startswith(("...", "…"))


class _Example:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.skip_to = 0

    def shape(self, node: Node) -> Shape:
        if isinstance(node, Mapping):
            return self.mapping(node)
        if isinstance(node, Sequence):
            items = [self.shape(item) for item in node.items if not _is_ellipsis(item)]
            return Shape("array", items=merge(items) if items else None)
        value = node.plain()
        if isinstance(node, Scalar) and isinstance(value, str):
            return self.string(node, value)
        return Shape("null" if value is None else "boolean" if isinstance(value, bool) else "number")

    def mapping(self, node: Mapping) -> Shape:
        fields, varying = [], []
        closed = bool(node.pairs) and not _ELIDED.search(self.source.text, node.span.start, node.span.end)
        for pair in node.pairs:
            if pair.key.span.start < self.skip_to or self.is_remark(pair):
                continue
            name = pair.name.removesuffix("?")
            if _FIELD_NAME.fullmatch(name):
                fields.append(Field(name, pair.key.inner, self.shape(pair.value), name == pair.name))
            else:
                closed = False
                varying += [] if _is_ellipsis(pair.key) else [self.shape(pair.value)]
        return Shape("object", tuple(fields), closed, merge(varying) if varying else None)

    def is_remark(self, pair: Pair) -> bool:
        """A stray word of a loose example, such as the second of `<whole number>`."""
        return pair.value.span.start == pair.key.span.end and not _is_ellipsis(pair.key) and not pair.key.style

    def string(self, node: Scalar, text: str) -> Shape:
        source, start = self.source, node.inner.start
        if more := _QUOTED_ALTERNATIVES.match(source.text, node.span.end):
            self.skip_to = more.end()
            found = _QUOTED.finditer(source.text, node.span.start, more.end())
            return _choice([Value(match[1], source.span(*match.span(1))) for match in found])
        if _ALTERNATIVES.fullmatch(text):
            return _choice(self.words(start, node.inner.end))
        if one_of := _ONE_OF.fullmatch(source.text, start, node.inner.end):
            return _choice([word for word in self.words(*one_of.span(1)) if word.text != "or"])
        comment = _COMMENT.match(source.text, node.span.end)
        if comment and _COMMENT_LIST.fullmatch(comment[1].rstrip()):
            words = self.words(*comment.span(1))
            if any(word.text == text for word in words) or text in TYPE_WORDS:
                return _choice(words)
        if text.strip("<>") in TYPE_WORDS:
            return Shape(TYPE_WORDS[text.strip("<>")])
        if _WORD.fullmatch(text) and not _is_ellipsis(node):
            return Shape("string" if node.style else None, samples=(Value(text, node.inner),))
        return Shape("string" if node.style and text[:1] not in "<[{$.…" else None)

    def words(self, start: int, end: int) -> list[Value]:
        found = _WORD.finditer(self.source.text, start, end)
        return [Value(match[0], self.source.span(*match.span())) for match in found]


def _choice(words: list[Value]) -> Shape:
    """The shape of `a | b | c`, which may be a list of types, or cut short, rather than a list of values."""
    texts = {word.text for word in words} - {"null"}
    if texts <= {"true", "false"}:
        return Shape("boolean")
    if texts & {"string", "number", "integer", "boolean"} or all(text.isdecimal() for text in texts):
        return Shape()
    values = tuple(word for word in words if word.text in texts - {"...", "etc", "etc."})
    return Shape("string", values=values) if len(values) == len(texts) else Shape("string", samples=values)
