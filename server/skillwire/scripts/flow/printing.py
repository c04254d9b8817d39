"""Turns the values that a script prints into outputs."""

from collections.abc import Iterator

from skillwire.scripts.flow.json_text import read_json
from skillwire.scripts.flow.logic import NEVER, Condition
from skillwire.scripts.flow.paths import Paths
from skillwire.scripts.flow.values import (
    ABSENT,
    Choice,
    Const,
    Items,
    Record,
    Serialised,
    Text,
    Unknown,
    Value,
    joined,
    parts_of,
    substring,
    text_of,
)
from skillwire.scripts.located import HOLE
from skillwire.scripts.summary import LIST, UNKNOWN, Datum, Field, Form
from skillwire.text.patterns import rx

_MAX_VARIANTS = 24
_MAX_DEPTH = 4
_FRAGMENT = rx(r'\s*(?:[{}]|[\],]+\s*$|,?\s*"\w+"\s*:)')
_LAST_COMMA = rx(r'",\s*\}')
_KEYED = rx(r"""\s*\{\s*\\?["']?\w+\\?["']?\s*:""")


def snapshots(paths: Paths, value: Value, when: Condition, depth: int = 0) -> list[tuple[Condition, Datum]]:
    """Each thing that a value can be now, as data."""
    found: list[tuple[Condition, Datum]] = []
    for condition, part in paths.cases(value):
        if (condition := paths.logic.both(when, condition)) == NEVER:
            continue
        if isinstance(part, Record) and not part.kind and depth < _MAX_DEPTH:
            found += _record_snapshots(paths, part, condition, depth)
        elif isinstance(part, Const) and HOLE not in str(part.value):
            found.append((condition, Datum("constant", ... if part is ABSENT else part.value, part.span)))
        elif isinstance(part, Items):
            found.append((condition, LIST))
        elif isinstance(part, Text | Const):
            found.append((condition, Datum("text", text_of(part))))
        else:
            found.append((condition, UNKNOWN))
    return found


def _record_snapshots(paths: Paths, record: Record, when: Condition, depth: int) -> list[tuple[Condition, Datum]]:
    variants: list[tuple[Condition, tuple[Field, ...]]] = [(when, ())]
    for name, entry in record.entries.items():
        span = record.key_spans.get(name)
        grown = [
            (inner, fields if datum.value is ... else (*fields, Field(name, span, datum)))
            for condition, fields in variants
            for inner, datum in snapshots(paths, entry, condition, depth + 1)
        ]
        if len(grown) > _MAX_VARIANTS:
            grown = [(condition, (*fields, Field(name, span, UNKNOWN))) for condition, fields in variants]
        variants = grown
    return [(condition, Datum("object", None, record.span, fields, record.open)) for condition, fields in variants]


def serialised(paths: Paths, value: Value, is_json: bool) -> Value:
    found = snapshots(paths, value, paths.reach)
    return paths.merged([(condition, Serialised(datum, is_json)) for condition, datum in found])


def spellings(paths: Paths, value: Value) -> list[tuple[Condition, Value]]:
    """Each string that a value can be now, as far as they are few."""
    found: list[tuple[Condition, Value]] = []
    for when, whole in paths.cases(value):
        variants: list[tuple[Condition, tuple[Value, ...]]] = [(paths.logic.both(paths.reach, when), ())]
        for part in parts_of(whole):
            cases = paths.cases(part)
            if len(cases) * len(variants) > _MAX_VARIANTS // 2:
                cases = [(paths.reach, part)]
            variants = [
                (both, (*parts, option))
                for condition, parts in variants
                for inner, option in cases
                if (both := paths.logic.both(condition, inner)) != NEVER
            ]
        found += [(condition, joined(parts)) for condition, parts in variants]
    return found


def is_unfinished(value: Value) -> bool:
    """Whether it opens a JSON object that a later statement must close."""
    text = text_of(value).lstrip()
    return text.startswith("{") and text.count("{") > text.count("}")


def forms(value: Value) -> Iterator[tuple[Form, str, Datum]]:
    """What a reader would make of a printed string. Text and an object in one string count as two outputs."""
    text = text_of(value)
    if text.lstrip().startswith("{"):
        if found := read_json(value):
            yield "json", text[: found[1]], found[0]
            if text[found[1] :].strip(HOLE + " \t\r\n"):
                yield from forms(substring(value, found[1], len(text)))
        else:
            is_whole = _KEYED.match(text) and text.rstrip().endswith("}") and not is_unfinished(value)
            is_certain = HOLE not in text or '"' not in text[: text.find(":")] or _LAST_COMMA.search(text)
            yield "repr" if is_whole and is_certain else "unknown", text, UNKNOWN
        return
    objects = [part for part in parts_of(value) if isinstance(part, Serialised)]
    words = text.replace(HOLE, "").strip()
    if words:
        yield "unknown" if _FRAGMENT.match(text) else "text", text, UNKNOWN
    elif text.strip() and not objects:
        options = value.options if isinstance(value, Unknown) else value.parts if isinstance(value, Choice) else ()
        is_text = options and all(form == "text" for option in options for form, _, _ in forms(option))
        yield ("text", text_of(options[0]), UNKNOWN) if is_text else ("unknown", text, UNKNOWN)
    for part in objects:
        if not words or (part.is_json and part.datum.kind == "object"):
            yield "json" if part.is_json else "repr", "", part.datum
