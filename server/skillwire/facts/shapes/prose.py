"""Shapes that Markdown documents: in a fence, in inline JSON, or as a list or table of fields."""

from bisect import bisect_right
from collections.abc import Sequence

from skillwire.facts.contracts import is_contract
from skillwire.facts.shapes.model import Documented, Field, Shape, Value
from skillwire.facts.shapes.trees import documented, is_schema
from skillwire.syntax.json_tree import parse_json
from skillwire.syntax.markdown import Block, blocks
from skillwire.syntax.nodes import Document, Node
from skillwire.syntax.outline import Fence, outline
from skillwire.syntax.yaml_tree import parse_yaml
from skillwire.text.file_types import DATA, DOCUMENTS, SCRIPTS, STRUCTURED, suffix_pattern
from skillwire.text.limits import LimitError
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

JSON_LANGUAGES = frozenset({"json", "jsonc", "json5", "jsonl", "ndjson"})
_YAML_LANGUAGES = frozenset({"yaml", "yml"})
_MAX_BLOCK = 6000
_REACH = 3
"""How many blocks may lie between a file's name and its shape."""

_OPENS_JSON = rx(r'\s*(?://[^\n]*\n\s*)?(?:\[\s*)?\{\s*"')
_OPENS_SCHEMA = rx(
    r'[\s{"]*+(?:\$schema|\$id|\$defs|type|title|description|properties|required|additionalProperties)\b'
)
_HERE_DOCUMENT = rx(r"""<<-?[ \t]*['"]?\w+['"]?[^\n]*\n\s*(?=[\[{])""")
DATA_FILE = rx(suffix_pattern(*DATA) + r"\b")
_ANY_FILE = rx(suffix_pattern(*STRUCTURED, *DOCUMENTS, *SCRIPTS) + r"\b")
_NAME = rx(r"`([A-Za-z_][\w-]*(?:\[\])?(?:\.[A-Za-z_][\w-]*(?:\[\])?)*)`")
_LEADING_NAME = rx(r"[|\s]*\**(?:`([A-Za-z_][\w.\[\]-]*)`|([a-z_]\w*)\**(?=[ \t]*[:|(—–]| - ))")
_FIELD_CUE = rx(
    r"(?i)\b(?:fields?|keys?|propert(?:y|ies)|schema|shape|attributes?|object|entr(?:y|ies)|each|every|"
    r"contain(?:s|ing)?|holding|holds|with|outputs?|returns?)\b"
)
_OPEN_CUE = rx(r"(?i)\b(?:includ\w+|at least|at minimum|such as|e\.g|etc|plus any|any other|among)\b|\.\.\.|…")
_LIST_GAP = rx(r"\s*(?:\((?:[^()]|\([^()]*\))*\))?\s*[,;]?\s*(?:(?:and|plus)\s+)?(?:(?:an?|the|its)\s+)?")
_VALUE_LIST = rx(r"""`"?[\w.+-]+"?`(?:\s*(?:,\s*(?:or\s+|and\s+)?|\\?\||/|or\s)\s*`"?[\w.+-]+"?`)+""")
_BARE_VALUE_LIST = rx(
    r"""(?i)(?:one of:?\s+)("?[\w-]+"?(?:\s*(?:,\s*(?:or\s+)?|\\?\||/|\sor\s)\s*"?[\w-]+"?)+)|"""
    r"""(?<![\w"-])("?[\w-]++"?(?:\s*\\?\|\s*"?[\w-]++"?)+)"""
)
_CHOICE_CUE = rx(r"(?i)one of|either|\||/|\bor\b")
_WORD = rx(r"\w[\w.+-]*")
_NESTING_CUE = rx(r"(?i)\b(?:array|list|object|map|entries|each)\b")
_FORMAT_CUE = rx(r"(?i)\b(?:format|schema|shape|structure)\b")
_OTHER_SUBJECT = rx(r"(?i)\b(?:input|return|reply|respon|request|config|setting|argument|print)")
_GOES_ON = rx(r"(?i)\W*(?:it|its|each|every|one|this|the (?:file|json|object)|fields|keys|give|use|return)\b")
_LOOKS_BACK = rx(r"(?i)\b(?:above|this|that|it)\b")


@per_file
def fence_document(source: Source, fence: Fence) -> Document | None:
    """The tree of a fence that holds JSON or YAML."""
    ends = fence.content_start, fence.content_end
    try:
        if fence.language in _YAML_LANGUAGES:
            return None if is_contract(fence) else parse_yaml(source, *ends)
        if fence.language in JSON_LANGUAGES or _OPENS_JSON.match(source.text, *ends):
            return parse_json(source, *ends)
    except LimitError:
        pass
    return None


@per_file
def fence_shape(source: Source, fence: Fence) -> Documented | None:
    document = fence_document(source, fence)
    return _with_fields(source, document) if document else None


@per_file
def schema_fences(source: Source) -> tuple[tuple[Fence, Node], ...]:
    """The fences that hold a whole JSON Schema, with its tree."""
    found = []
    for fence in outline(source).fences:
        start, end = fence.content_start, fence.content_end
        if _OPENS_SCHEMA.match(source.text, start, end) and source.text.find("properties", start, end) >= 0:
            document = fence_document(source, fence)
            if document and (root := document.valid_root) and is_schema(root):
                found.append((fence, root))
    return tuple(found)


def _with_fields(source: Source, document: Document) -> Documented | None:
    found = documented(source, document.root) if document.root else None
    return found if found and next(found.shape.walk(), None) else None


def _json_at(source: Source, start: int, end: int) -> Documented | None:
    try:
        return _with_fields(source, parse_json(source, start, end))
    except LimitError:
        return None


@per_file
def shape_near(source: Source, span: Span) -> Documented | None:
    """The shape that the Markdown gives for the file that is named at `span`."""
    if fence := outline(source).fence_at(span.start):
        if is_contract(fence):
            return None
        line = source.line_span(span.start)
        if here := _HERE_DOCUMENT.search(source.text, line.start, min(line.end + 200, fence.content_end)):
            return _json_at(source, here.end(), fence.content_end) if here.start() < line.end else None
        if fence.language in JSON_LANGUAGES and span.start - fence.content_start < 80:
            return fence_shape(source, fence) if source.text.startswith("//", line.start) else None
    near = blocks(source, outline(source).section_at(span.start))
    index = bisect_right(near, (span.start + 1,)) - 1
    if index < 0 or near[index].end - near[index].start > _MAX_BLOCK:
        return None
    block = near[index]
    another = _ANY_FILE.search(source.text, span.end, block.end)
    inline = None if fence else inline_shape(source, block, span.end, another.start() if another else block.end)
    name = source.text[span.start : span.end].rpartition("/")[2]
    if DATA_FILE.search(source.text[span.end : block.end].replace(name, "")):
        return inline
    return (
        shape_after(source, near, index, name, 1 if inline else _REACH) or inline or _shape_before(source, near, index)
    )


def shape_after(source: Source, near: Sequence[Block], index: int, name: str, reach: int = _REACH) -> Documented | None:
    """The shape that the block `near[index]` introduces, unless a file other than `name` comes up first."""
    opener = near[index]
    for position in range(index + 1, min(index + 1 + reach, len(near))):
        block, before = near[position], near[position - 1]
        if block.kind == "code":
            fence = outline(source).fence_at(block.end - 2)
            if found := fence and fence_shape(source, fence):
                return found
            continue
        if block.kind in ("item", "row") and (block.lead is before or block.kind == "row" or before.kind == "heading"):
            return _listed_fields(source, near, position, before)
        text = source.text[block.start : block.end]
        if (block.kind == "item" and opener.kind != "heading") or _ANY_FILE.search(text.replace(name, "")):
            return None
        if _GOES_ON.match(text) and (found := inline_shape(source, block, block.start, block.end)):
            return shape_after(source, near, position, name, 1) or found
    return None


def announced_shape(source: Source, start: int) -> Documented | None:
    """The only shape after `start`, if its heading or lead-in calls it a format and speaks of no other data."""
    shaped = [
        (fence, shape)
        for fence in outline(source).fences
        if fence.start > start and (shape := fence_shape(source, fence))
    ]
    if len(shaped) != 1:
        return None
    fence, shape = shaped[0]
    section = outline(source).section_at(fence.start)
    lead = source.text[max(section.start, fence.start - 200) : fence.start].rstrip().rpartition("\n")[2]
    words = f"{section.title} {lead}"
    is_about_more = _ANY_FILE.search(source.text, max(start, section.start), fence.start) or _OTHER_SUBJECT.search(
        words
    )
    return shape if _FORMAT_CUE.search(words) and not is_about_more else None


def _shape_before(source: Source, near: Sequence[Block], index: int) -> Documented | None:
    """The fence that a sentence such as "Save this to `x.json`" points back at."""
    block = near[index]
    if (
        index < 1
        or near[index - 1].kind != "code"
        or not _LOOKS_BACK.search(source.text, block.start, block.start + 30)
    ):
        return None
    if index > 1 and _ANY_FILE.search(source.text, near[index - 2].start, near[index - 2].end):
        return None
    fence = outline(source).fence_at(near[index - 1].end - 2)
    return fence_shape(source, fence) if fence else None


def inline_shape(source: Source, block: Block, start: int, end: int) -> Documented | None:
    """Inline JSON, or a run of back-ticked field names, within part of a block."""
    text = source.text
    if end - start > _MAX_BLOCK:
        return None
    for first, last in block.code_spans:
        if start <= first < end and text.startswith(("`{", "`[{"), first) and "," in text[first:last]:
            return _json_at(source, first + 1, last - 1) if ":" in text[first:last] else _braced(source, first, last)
    cue = _FIELD_CUE.search(text, start, end)
    match = _NAME.search(text, cue.end(), end) if cue else None
    if not cue or not match or match.start() - cue.end() > 60 or ". " in text[cue.end() : match.start()]:
        return None
    fields: list[Field] = []
    while match and (gap := _LIST_GAP.match(text, match.end(), end)):
        fields.append(Field(match[1], source.span(*match.span(1)), _described(source, *gap.span())))
        rest, match = gap.end(), _NAME.match(text, gap.end(), end)
    if len(fields) < 2:
        return None
    closed = not _OPEN_CUE.search(text, start, fields[0].span.start) and text[rest:end].strip()[:1] in ("", ".")
    span = source.span(fields[0].span.start, fields[-1].span.end)
    return Documented(_nested(fields, closed and not text.startswith("..", rest)), span, "fields")


def _braced(source: Source, start: int, end: int) -> Documented | None:
    """The shorthand `{id, title, risk}`."""
    words = _WORD.finditer(source.text, start, end)
    fields = tuple(Field(word[0], source.span(*word.span()), Shape()) for word in words)
    closed = not _OPEN_CUE.search(source.text, start, end)
    return Documented(Shape("object", fields, closed), source.span(start, end), "fields") if fields else None


def _listed_fields(source: Source, near: Sequence[Block], first: int, lead: Block) -> Documented | None:
    """A list or table in which each line starts with a field's name."""
    text, head = source.text, near[first]
    is_table = head.kind == "row"
    if not _FIELD_CUE.search(text, lead.start, head.end if is_table else lead.end):
        return None
    owners, fields, closed = {head.start if is_table else lead.start}, [], True
    for block in near[first + is_table :]:
        if (block.lead or lead).start not in owners or block.kind != head.kind:
            break
        owners.add(block.start)
        if match := _LEADING_NAME.match(text, block.start, block.end):
            group = match.lastindex or 1
            end = min(block.end, match.end() + 600)
            fields.append(Field(match[group], source.span(*match.span(group)), _described(source, match.end(), end)))
        else:
            closed = False
    if len(fields) < 2 or len(fields) * 2 < len(owners) or any(_ANY_FILE.search(field.name) for field in fields):
        return None
    span = source.span(fields[0].span.start, fields[-1].span.end)
    return Documented(_nested(fields, closed and not _OPEN_CUE.search(text, lead.start, lead.end)), span, "fields")


def _described(source: Source, start: int, end: int) -> Shape:
    """What the remark after a field's name says: its values, or that it has fields of its own."""
    text = source.text
    listed = _VALUE_LIST.search(text, start, end)
    if not listed and _NESTING_CUE.search(text, start, end):
        return Shape("object")
    if listed and not _CHOICE_CUE.search(text[start : listed.end()].replace(" | ", " ", 2 * (text[start + 1] == "|"))):
        return Shape("object" if _NESTING_CUE.search(text, start, end) else None)
    if not listed:
        listed = _BARE_VALUE_LIST.search(text, start, end)
        if not listed or (listed[2] and "\\|" not in listed[2] and "|" in text[start : listed.start()]):
            return Shape()
    words = _WORD.finditer(text, *listed.span(listed.lastindex or 0))
    values = tuple(Value(word[0], source.span(*word.span())) for word in words if word[0] not in ("or", "and"))
    if {value.text for value in values} & {"true", "string", "null"} or _OPEN_CUE.search(text, start, end):
        return Shape(samples=values)
    return Shape("string", values=values)


def _nested(fields: list[Field], closed: bool) -> Shape:
    """Gathers dotted names, such as `findings[].severity`, under their parents."""
    own: dict[str, Field] = {}
    below: dict[str, list[Field]] = {}
    for field in fields:
        name, _, rest = field.name.replace("[]", "").partition(".")
        own.setdefault(name, field._replace(name=name))
        if rest and rest.count(".") < 20:
            below.setdefault(name, []).append(field._replace(name=rest))
    for name, children in below.items():
        own[name] = own[name]._replace(shape=_nested(children, closed))
    return Shape("object", tuple(own.values()), closed)
