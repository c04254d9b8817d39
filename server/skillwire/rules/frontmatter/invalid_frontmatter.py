"""A header is not YAML, and Claude Code's repair does not help.

Every field is dropped and nothing says so. A plugin's skill or command vanishes from the model's list and loses
`allowed-tools` and `disable-model-invocation`; a plugin's agent gets every tool; a project's agent does not load. The
usual causes are a description that goes on in unindented lines, a `: ` in a continuation line, and quotes inside
quotes.

A README, a template or a shared fragment draws only a note, as does a command that sets no known key. A command
that sets only labels, such as `argument-hint`, draws a warning. So does one that opens with a `---` above a heading:
the text up to the next `---` is taken for its header, and never reaches the model.

The fixes are unsafe: each is the likeliest reading of text that has no meaning yet.

Flagged:
    === agents/reviewer.md
    ---
    description: "Reviews on "go" only"
    tools: Read
    ---

Accepted:
    === agents/reviewer.md
    ---
    description: 'Reviews on "go" only'
    tools: Read
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.keys import Key, header_keys
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.frontmatter._header import (
    TEXT_KEYS,
    is_aside,
    is_damaged,
    is_prose_key,
    keys_written,
    loss_severity,
    quote,
    shown,
    when_dropped,
    written,
)
from skillwire.rules.frontmatter._mending import (
    beyond_repair,
    repairable,
    text_value,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter, header_entries
from skillwire.syntax.header_entries import Entry
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

_LONE_RETURN = rx(r"\r(?!\n)")
_GLUED = rx(r"(?m)^([\w-]++):(?=[^\s/])")
_INDENTED_KEY = rx(r"\n([ \t]++)([\w-]++):\s")
_UNINDENTED = rx(r"\n([^\s#][^\r\n]*+)")
_INDENTED = rx(r"\n( ++)(\S[^\r\n]*+)")
_TAB_INDENT = rx(r"\n(\t++)")
_NESTED_VALUE = rx(r"[ \t]*+(?:(?:- ++)?[\w.-]++: ++|- ++)(\S[^\r\n]*+)")
_QUOTED_WHOLE = rx(r"""("|')(?:(?!\1).)*+\1""")
_LIST_ITEM = rx(r"\s++(- [^\r\n]*+)")
_QUOTED_ITEMS = rx(r"""(?:"[^"\\]*+"|'[^']*+')(?:, *+(?:"[^"\\]*+"|'[^']*+'))++""")
_CONFLICT = rx(r"(?m)^<{7} [^\r\n]*+")
_FOREIGN_MARKS = ("//", "/*", "<!--", "{{", "{%")
_BODY_AFTER_GAP = rx(r"\n(?=\r?\n\s*+(#++ )?\S|(##++ )[^\n]*+\n\r?\n)")
_OPENS_A_SECTION = rx(r"\s*+#++ [^\n]*+(?:\s++#[^\n]*+)*+\s++(?![a-z][\w-]*+ ?[:=])")


class _Cause(NamedTuple):
    span: Span
    what: str
    remedy: str
    edits: list[Edit]


@rule("invalid-frontmatter", "error", on=each_component, when=is_damaged)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, header = file.source, frontmatter(file.source)
    if header.status != "dead" or not header.problem or header.cut or header.problem.kind == "document-end":
        return
    broken = beyond_repair(source)
    if not broken and repairable(source):
        return
    keys = header_keys(project, file.component.kind)
    if _is_body_text(source, keys):
        yield _lost_text(file)
        return
    unknown = _Cause(header.problem.span, f"the header is not valid YAML ({header.problem.message})", "", [])
    cause = _glued_key(source, keys) or (_explain(project, source, keys, broken[0]) if broken else None) or unknown
    if lone := _LONE_RETURN.search(source.text, header.block.start, header.block.end):
        cause = _Cause(
            source.span(*lone.span()),
            "a stray carriage return splits this line",
            "remove it",
            [Edit(source.span(*lone.span()), "")],
        )
    if mark := _CONFLICT.search(source.text, header.block.start, header.block.end):
        cause = _Cause(source.span(*mark.span()), "the header holds a merge conflict", "resolve it", [])
    fixes = (Fix.unsafe(cause.remedy[0].upper() + cause.remedy[1:], *cause.edits),) if cause.edits else ()
    remedy = f"; {cause.remedy}" if cause.remedy else ""
    yield Finding(cause.span, f"{cause.what}, so {when_dropped(file)}{remedy}", fixes, (), loss_severity(project, file))


def _is_body_text(source: Source, keys: dict[str, Key]) -> bool:
    """Whether the first `---` was meant as a rule across the page: a heading and prose follow, and no known key."""
    block = written(source, frontmatter(source).block)
    return bool(_OPENS_A_SECTION.match(block)) and not keys_written(source, keys)


def _lost_text(file: ComponentFile) -> Finding:
    is_agent, is_command = file.component.kind == "agent", file.component.kind == "command"
    is_lost = is_agent and file.component.plugin.kind != "plugin"
    effect = "the agent does not load" if is_lost else "the model never reads the text up to the next one"
    return Finding(
        file.source.line_span(0),
        f"this `---` opens a header, so {effect}; "
        f"put {'a `name`, ' * is_agent}a `description` and another `---` above that text",
        severity="info" if is_aside(file.component) else "warning" if is_command else None,
    )


def _glued_key(source: Source, keys: dict[str, Key]) -> _Cause | None:
    _, start, end = frontmatter(source).block
    for glued in _GLUED.finditer(source.text, start, end):
        if glued[1] in keys:
            edit = insert(source.path, glued.end(), " ")
            return _Cause(source.span(*glued.span()), f"`{glued[0]}` has no space after it", "add the space", [edit])
    return None


def _explain(project: Project, source: Source, keys: dict[str, Key], broken: Entry) -> _Cause | None:
    entry, end = _with_its_prose(project, source, broken)
    text, value = source.text, entry.value
    first_line = written(source, value)
    if entry.end > value.end and first_line[:1] not in ("", "|", ">"):
        indented = _INDENTED_KEY.search(text, value.end, entry.end)
        if indented and indented[2] in keys:
            what = f"`{indented[2]}` is indented under a value"
            edit = Edit(source.span(*indented.span(1)), "")
            return _Cause(source.span(*indented.span(2)), what, "remove the indentation", [edit])
    stray = _UNINDENTED.search(text, value.end, end)
    gap = _BODY_AFTER_GAP.search(text, value.end, end) if stray else None
    if gap and stray and gap.start() < stray.start():
        place, goes_on = source.span(*stray.span(1)), _has_key_below(source, keys, gap.end())
        is_body = gap[1] or entry.name not in TEXT_KEYS
        if is_body and goes_on:  # to close the header here would drop that key
            return _Cause(place, "body text stands among the header's keys", "move it below the header", [])
        if (is_body or gap[2]) and not goes_on:
            what = "the header runs on into the body, up to a later `---`"
            return _Cause(place, what, "close the header", [insert(source.path, gap.end(), "---\n")])
    if stray and stray[1].startswith(_FOREIGN_MARKS) and not first_line.startswith(("|", ">")):
        remedy = "replace it with YAML, where a comment starts with `#`, or remove it"
        return _Cause(source.span(*stray.span(1)), f"{shown(stray[1])} is not a `key: value` line", remedy, [])
    if end == value.end and (slip := _punctuation(source, entry)):
        return slip
    is_text = entry.name in TEXT_KEYS or (first_line and end == value.end)
    if not is_text or (stray and end == entry.end and _QUOTED_WHOLE.fullmatch(first_line)):
        return _structured(source, entry, stray.span(1) if stray and first_line else None)
    if _QUOTED_WHOLE.fullmatch(first_line) and (item := _LIST_ITEM.match(text, value.end, end)):
        what = f"{shown(item[1])} is a list item under `{entry.name}`, which already has a value"
        return _Cause(source.span(*item.span(1)), what, "give the list a key of its own, or remove it", [])
    edits = text_value(source, source.span(value.start, end))
    if end == value.end:
        remedy = "quote all of it, escaping what is inside" if first_line.startswith(("'", '"')) else "quote it"
        return _Cause(value, f"{shown(first_line)} is not valid YAML{_reason(first_line)}", remedy, edits)
    remedy = "write the value as an indented block"
    if first_line.startswith(("|", ">")) and (tab := _TAB_INDENT.search(text, value.end, end)):
        return _Cause(source.span(*tab.span(1)), "this line is indented with a tab", "indent it with spaces", edits)
    if first_line.startswith(("|", ">")) and not stray and (shallow := _shallower_line(source, value.end, end)):
        return _uneven_block(source, keys, shallow, end, edits)
    if stray and not first_line.endswith(":"):
        return _Cause(source.span(*stray.span(1)), f"{shown(stray[1])} is not indented", remedy, edits)
    place = broken.problem.span if broken is entry and broken.problem else value
    if not stray and not first_line.startswith(("|", ">", "'", '"')):
        remedy = f"write `{entry.name}: >-` with all of the text indented below it"
    return _Cause(place, f"`{entry.name}` goes on over several lines and is not valid YAML", remedy, edits)


def _has_key_below(source: Source, keys: dict[str, Key], offset: int) -> bool:
    """Whether a known key is first set after `offset`."""
    first = {each.name: each.value.start for each in reversed(header_entries(source))}
    return any(start > offset for name, start in first.items() if name in keys)


def _uneven_block(source: Source, keys: dict[str, Key], shallow: Span, end: int, evening: list[Edit]) -> _Cause:
    """From the shallow line on it is the block's own text, or keys that belong at the margin."""
    what = "this line is indented less than the block's first"
    found = _INDENTED_KEY.finditer(source.text, source.line_span(shallow.start).start - 1, end)
    taken = {each.name for each in header_entries(source)}
    set_in = [each for each in found if each[2] in keys and each[2] not in taken]
    if not set_in or set_in[0].start(2) != shallow.start:
        return _Cause(shallow, what, "indent them alike", evening)
    is_plain = len(set_in) == len(source.text[shallow.start : end].strip().splitlines())
    moves = [Edit(source.span(*each.span(1)), "") for each in set_in if is_plain]
    return _Cause(shallow, what, f"start `{set_in[0][2]}` at the margin", moves)


def _shallower_line(source: Source, start: int, end: int) -> Span | None:
    lines = list(_INDENTED.finditer(source.text, start, end))
    return next((source.span(*each.span(2)) for each in lines if len(each[1]) < len(lines[0][1])), None)


def _punctuation(source: Source, entry: Entry) -> _Cause | None:
    """A value of one line that quotes round all of it would make valid, but not what was meant."""
    span, text = entry.value, written(source, entry.value)
    what = f"{shown(text)} is not valid YAML"
    if text.endswith(",") and _QUOTED_WHOLE.fullmatch(text[:-1]):
        return _Cause(span, what, "remove the comma after it", [Edit(span, text[:-1])])
    if entry.name in TEXT_KEYS:
        return None
    if _QUOTED_ITEMS.fullmatch(text):
        return _Cause(span, what, "put the list in `[…]`", [Edit(span, f"[{text}]")])
    if text.startswith("- "):
        return _Cause(span, what, "start each item of a list on a line of its own", [])
    return None


def _with_its_prose(project: Project, source: Source, broken: Entry) -> tuple[Entry, int]:
    """The entry that a fault belongs to, and where it ends. Lines such as `user: …` belong to the text above."""
    owner, end = broken, broken.end
    current = None
    for entry in header_entries(source):
        if current and current.name in TEXT_KEYS and is_prose_key(project, entry.name, written(source, entry.value)):
            if entry is broken or current is owner:
                owner, end = current, entry.end
        else:
            current = entry
    return owner, end


def _structured(source: Source, entry: Entry, stray: tuple[int, int] | None) -> _Cause | None:
    if stray:
        span = source.span(*stray)
        what = f"{shown(written(source, span))} is neither a `key: value` line nor indented"
        return _Cause(span, what, "move it into a value, or below the header", [])
    if not entry.problem:
        return None
    line = entry.problem.span
    nested = _NESTED_VALUE.match(source.text, line.start, line.end)
    if nested and line.start > entry.value.end and (nested[1][0] in "[{*@`%" or ": " in nested[1]):
        span = source.span(nested.start(1), nested.start(1) + len(nested[1].rstrip()))
        return _Cause(span, f"{shown(nested[1])} is not valid YAML", "quote it", [quote(source, span)])
    return _Cause(line, f"`{entry.name}` is not valid YAML ({entry.problem.message})", "", [])


def _reason(value: str) -> str:
    if value.endswith(":"):
        return " (it ends with `:`)"
    if value[0] not in "\"'":
        return ""
    if value.count(value[0]) == 1:
        return " (its quote is never closed)"
    return (
        " (it has an unknown escape)"
        if value.count(value[0]) == 2 and value[-1] == value[0]
        else " (its quote closes early)"
    )
