"""Edits to an object literal, in whatever language and quoting it is written."""

from skillwire.project.database import Project
from skillwire.project.hook_output import EVENT_NAME, SPECIFIC
from skillwire.rules.hook_scripts._hooks import written
from skillwire.scripts.summary import Datum, Field
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_QUOTE = rx(r"""\\{0,7}["']\Z""")
_STRING_OPENING = rx(r"""\\{0,7}["']""")


class Spelling:
    """How a key is written, so that another can be written like it."""

    def __init__(self, text: str, key: Span, literal: Span | None) -> None:
        quote = _QUOTE.search(text, max(key.start - 8, 0), key.start)
        self.quote = quote[0] if quote else ""
        self.start = key.start - len(self.quote)
        after = text[key.end + len(self.quote) :][:20]
        self.colon = "=" if after.startswith("=") else ": " if after.startswith(": ") else ":"
        self.is_key = after.lstrip()[:1] in ((":",) if quote else (":", "=", ",", "}"))
        nearby = _STRING_OPENING.search(text, key.end, literal.end if literal else key.end)
        self.string_quote = self.quote or (nearby[0] if nearby else '\\"' if key.path.endswith(".json") else '"')
        lead = text[text.rfind("\n", max(self.start - 200, 0), self.start) + 1 : self.start][-200:]
        self.comma = ",\n" + lead if not lead.strip() else "," if self.colon == ":" else ", "

    def key(self, name: str) -> str:
        return f"{self.quote}{name}{self.quote}{self.colon}"

    def entry(self, name: str, value: str) -> str:
        return f"{self.key(name)}{self.string_quote}{value}{self.string_quote}"


def _spelling(project: Project, holder: Datum, field: Field) -> Spelling | None:
    """None unless the key stands in the holder's own literal."""
    source, key, literal = project.peek(field.span.path) if field.span else None, field.span, holder.span
    if not (source and key and literal and literal.path == key.path and literal.start <= key.start < literal.end):
        return None
    found = Spelling(source.text, key, literal)
    return found if found.is_key and written(project, key) == field.name else None


def replacing(project: Project, span: Span | None, old: object, new: str | None) -> tuple[Edit, ...]:
    """Replaces a word, if it is written there as such."""
    return (Edit(span, new),) if span and new and written(project, span) == old else ()


def renaming(project: Project, field: Field, name: str) -> tuple[Edit, ...]:
    source = project.peek(field.span.path) if field.span else None
    is_shorthand = source and field.span and source.text[field.span.end :][:40].lstrip()[:1] in (",", "}")
    return replacing(project, field.span, field.name, f"{name}: {field.name}" if is_shorthand else name)


def adding_event_name(project: Project, specific: Field, event: str) -> tuple[Edit, ...]:
    holder = specific.value
    for field in holder.fields:
        if field.span and (spelling := _spelling(project, holder, field)):
            return (insert(field.span.path, spelling.start, spelling.entry(EVENT_NAME, event) + spelling.comma),)
    if holder.span and written(project, holder.span) == "{}":
        return (insert(holder.span.path, holder.span.start + 1, f'"{EVENT_NAME}": "{event}"'),)
    return ()


def _extent(project: Project, holder: Datum, field: Field) -> Span | None:
    """A whole entry, without the comma after it."""
    spellings = [_spelling(project, holder, each) for each in holder.fields]
    literal = written(project, holder.span) if holder.span else ""
    if holder.open or not holder.span or not all(spellings) or literal[:2] == "{{" or literal[-1:] != "}":
        return None
    starts = [*(each.start for each in spellings if each), holder.span.end - 1]
    start, limit = starts[holder.fields.index(field) :][:2]
    entry = written(project, Span(holder.span.path, start, limit)).rstrip()
    while entry.endswith("\\n"):
        entry = entry[:-2].rstrip()
    has_comment = any(mark in entry.rpartition("\n")[2].rpartition('"')[2] for mark in ("#", "//"))
    return (
        None if has_comment or start >= limit else Span(holder.span.path, start, start + len(entry.removesuffix(",")))
    )


def removing(project: Project, holder: Datum, field: Field) -> tuple[Edit, ...]:
    extents = [_extent(project, holder, each) for each in holder.fields]
    index = holder.fields.index(field)
    if not (own := extents[index]):
        return ()
    if index + 1 < len(extents) and (following := extents[index + 1]):
        return (Edit(own._replace(end=following.start), ""),)
    previous = extents[index - 1] if index else None
    return (Edit(own._replace(start=previous.end), ""),) if previous else ()


def emptying(project: Project, holder: Datum) -> tuple[Edit, ...]:
    """Removes the only field of an object that closes right after it."""
    own = _extent(project, holder, holder.fields[0]) if len(holder.fields) == 1 else None
    source = project.peek(own.path) if own else None
    return (Edit(own, ""),) if own and source and source.text[own.end : own.end + 80].lstrip()[:1] == "}" else ()


def nesting(project: Project, reply: Datum, moved: list[Field], event: str) -> tuple[Edit, ...]:
    """Puts a `hookSpecificOutput` around neighbouring fields."""
    at = reply.fields.index(moved[0])
    spelling, last = _spelling(project, reply, moved[0]), _extent(project, reply, moved[-1])
    if not (spelling and last) or reply.field(SPECIFIC) or list(reply.fields[at : at + len(moved)]) != moved:
        return ()
    has_name = any(field.name == EVENT_NAME for field in moved)
    opening = spelling.key(SPECIFIC) + "{" + ("" if has_name else spelling.entry(EVENT_NAME, event) + ", ")
    return insert(last.path, spelling.start, opening), insert(last.path, last.end, "}")


def unnesting(project: Project, reply: Datum) -> tuple[Edit, ...]:
    """Takes away the `hookSpecificOutput` around its fields, and the event's name with it."""
    specific = reply.field(SPECIFIC)
    kept = [field for field in specific.value.fields if field.name != EVENT_NAME] if specific else []
    if not specific or not kept or list(specific.value.fields[-len(kept) :]) != kept:
        return ()
    whole = _extent(project, reply, specific)
    first, last = _extent(project, specific.value, kept[0]), _extent(project, specific.value, kept[-1])
    if not (whole and first and last and whole.path == first.path and whole.start < first.start < whole.end):
        return ()
    return Edit(whole._replace(end=first.start), ""), Edit(whole._replace(start=last.end), "")


def combined(*edits: Edit) -> tuple[Edit, ...]:
    """Joins edits that touch, which could not be applied side by side."""
    result: list[Edit] = []
    for edit in sorted(edits, key=lambda each: each.span):
        if result and result[-1].path == edit.path and result[-1].span.end == edit.span.start:
            before = result.pop()
            edit = Edit(before.span._replace(end=edit.span.end), before.text + edit.text)
        result.append(edit)
    return tuple(result)
