"""The values that a sentence puts beside a field's name, as in "whose `severity` is `high` or `medium`"."""

from collections.abc import Iterator

from skillwire.facts.shapes.model import Shape, Value
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

_LINK = rx(
    r"""[`"'*]*+(?:\s+(?:field|key|value|property|level))?\s*+"""
    r"""((?:(?:(?:is|are|of|equals?|equal|to|set|must|be|not|one|in|either|exactly|reads|says|matches|as|always|only)\b"""
    r"""|[=!]=*+|[:(\[—–])\s*+){1,6})"""
)
_TOKEN = rx(r"""`["']?([\w.+ -]{1,40}?)["']?`|["']([\w.+ -]{1,40})["']|\*\*([\w-]{1,40})\*\*|([A-Za-z][\w-]{0,40})""")
_BETWEEN = rx(r"\s*+(?:,\s*+(?:or\s++|and\s++)?|\\?\|\s*+|/\s*+|or\s++|and\s++)")
_ALL_OF_THEM = rx(r"one of|must be|either|only|always")
_ALTERNATIVES = rx(r"`[\w-]++`(?:, `[\w-]++`){0,20}+ or `[\w-]++`")
_CODE_WORD = rx(r"`([\w-]+)`")
_MAX_PLACES = 200


class Stated(NamedTuple):
    field: Span
    values: tuple[Value, ...]
    literal: bool
    """Whether each value is quoted or in code, and so meant letter for letter."""
    exhaustive: bool


def occurrences(text: str, word: str, start: int, end: int) -> Iterator[int]:
    """Where `word` stands as a whole word."""
    at = start
    while word and (at := text.find(word, at, end)) >= 0:
        before, after = text[at - 1 : at], text[at + len(word) : at + len(word) + 1]
        if not (before.isalnum() or after.isalnum() or {before, after} & {"_", "-"}):
            yield at
        at += len(word)


def names_as_code(source: Source, word: str) -> bool:
    """Whether a text has `word` as an identifier. A word of plain English must be marked as one."""
    text = source.text
    is_english = word.isalpha() and word[1:].islower()
    for at in occurrences(text, word, 0, len(text)):
        if (
            not is_english
            or text[at - 1 : at] in ("`", '"', "'", ".", "{")
            or text.startswith(("`", ":"), at + len(word))
        ):
            return True
    return False


def stated_values(source: Source, name: str, start: int, end: int) -> Iterator[Stated]:
    text = source.text
    for _, at in zip(range(_MAX_PLACES), occurrences(text, name, start, end), strict=False):
        link = _LINK.match(text, at + len(name), end)
        if not link:
            continue
        in_code = text[at - 1 : at] in ("`", ".") and not text.startswith("`", at + len(name))
        if in_code and text[at - 1] == "`" and text.startswith(":`", at + len(name)):
            continue  # that backtick closes the key
        values, position, literal = list[Value](), link.end(), None
        while (token := _TOKEN.match(text, position, end)) and token.lastindex:
            quoted = token.lastindex < 3 or in_code
            if literal not in (None, quoted) or (values and _is_subject(text, token.end(), end, position)):
                break
            literal = quoted
            values.append(Value(token[token.lastindex], source.span(*token.span(token.lastindex))))
            between = _BETWEEN.match(text, token.end(), end)
            if not between:
                break
            position = between.end()
        if values:
            exhaustive = len(values) > 1 and bool(_ALL_OF_THEM.search(link[1]))
            yield Stated(source.span(at, at + len(name)), tuple(values), bool(literal), exhaustive)


def _is_subject(text: str, after: int, end: int, start: int) -> bool:
    """Whether a token opens the next clause, as `status` does in "`risk` is `high` and `status` is `open`"."""
    return text.startswith((":", " =="), after, end) or (
        text.startswith((" is ", " equals "), after, end) and not text.endswith("| ", 0, start)
    )


def _offered(source: Source, name: str, shape: Shape, start: int, end: int) -> Iterator[Value]:
    """The words of an "`a`, `b` or `c`" that is "for" the field, or that has the field's sample among them."""
    for run in _ALTERNATIVES.finditer(source.text, start, end) if "` or `" in source.text[start:end] else ():
        words = [Value(word[1], source.span(*word.span(1))) for word in _CODE_WORD.finditer(source.text, *run.span())]
        is_for_it = source.text.startswith((f" for `{name}`", f" as `{name}`", f" in `{name}`"), run.end())
        if is_for_it or {word.text for word in words} & {sample.text for sample in shape.samples}:
            yield from words


def with_stated_values(source: Source, shape: Shape, start: int, end: int) -> Shape:
    """A shape with the values that the text around it gives for its fields."""
    if not shape.fields and not shape.items:
        return shape
    fields, offers = [], source.text.find("` or `", start, end) >= 0
    for field in shape.fields:
        inner = with_stated_values(source, field.shape, start, end)
        is_named = offers or source.text.find(field.name, start, end) >= 0
        if is_named and not inner.values and inner.type in (None, "string"):
            for stated in stated_values(source, field.name, start, end):
                if stated.exhaustive:
                    inner = inner._replace(values=stated.values)
                elif stated.literal and len(stated.values) > 1:
                    inner = inner._replace(samples=inner.samples + stated.values)
            inner = inner._replace(samples=inner.samples + tuple(_offered(source, field.name, inner, start, end)))
        fields.append(field if inner is field.shape else field._replace(shape=inner))
    items = shape.items and with_stated_values(source, shape.items, start, end)
    return shape._replace(fields=tuple(fields), items=items)
