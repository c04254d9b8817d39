"""Edits that turn a header into valid YAML."""

from skillwire.rules.frontmatter._header import TEXT_KEYS, quote, written, yaml_string
from skillwire.syntax.frontmatter import frontmatter, header_entries
from skillwire.syntax.header_entries import Entry, after_repair
from skillwire.syntax.header_repair import repair
from skillwire.syntax.tool_lists import TOOL_LISTS
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_LIST_KEYS = TOOL_LISTS | {"skills", "paths"}
_BLOCK_MARK = rx(r"[|>][-+]?\d?[-+]?")


@per_file
def repairable(source: Source) -> tuple[Entry, ...]:
    """The entries that are not YAML as written, and are once Claude Code has quoted them or replaced their tabs."""
    return tuple(
        entry
        for entry in header_entries(source)
        if entry.problem and (frontmatter(source).status == "repaired" or not after_repair(source, entry).problem)
    )


@per_file
def beyond_repair(source: Source) -> tuple[Entry, ...]:
    mendable = {entry.key.span for entry in repairable(source)}
    return tuple(entry for entry in header_entries(source) if entry.problem and entry.key.span not in mendable)


def tab_edits(source: Source, entry: Entry) -> list[Edit]:
    edits = repair(source, entry.key.span.start, entry.end).edits
    return [edit for edit in edits if source.text[edit.span.start] == "\t"]


def is_broken_list(source: Source, entry: Entry) -> bool:
    return entry.name in _LIST_KEYS and source.text.startswith("[", entry.value.start)


def mend(source: Source, entry: Entry) -> list[Edit]:
    """Makes a repairable entry valid."""
    if entry.end > entry.value.end and (tabs := tab_edits(source, entry)):
        return tabs
    if is_broken_list(source, entry):
        names = (name.strip(" \"'") for name in written(source, entry.value)[1:].removesuffix("]").split(","))
        return [Edit(entry.value, yaml_string(", ".join(filter(None, names))))]
    return [quote(source, entry.value)]


@per_file
def kept_by_repair(source: Source) -> tuple[Edit, ...]:
    """Quotes for the text that only the repair keeps whole, and that a valid header would cut."""
    values = (entry.value for entry in header_entries(source) if entry.name in TEXT_KEYS and not entry.problem)
    texts = ((span, written(source, span)) for span in values)
    return tuple(
        quote(source, span)
        for span, text in texts
        if not text.startswith(("'", '"', "[", "|", ">")) and (" #" in text or text.startswith(("#", "!", "&", "{")))
    )


def text_value(source: Source, span: Span) -> list[Edit]:
    """Rewrites the text in `span` as one string. A block must stand in a header that needs no repair."""
    first, *rest = (line.strip() for line in written(source, span).split("\n"))
    mark = first if rest and _BLOCK_MARK.fullmatch(first) else None
    lines = rest if mark or not first else [first, *rest]
    text = _unwrapped("\n".join(lines))
    if not rest:
        return [Edit(span, yaml_string(text))]
    folds = all(line and not line.startswith(("<", "- ")) for line in lines)
    gap = "" if source.text[span.start - 1] in " \t" else " "
    block = "".join(f"\n  {line}" if line else "\n" for line in text.split("\n"))
    others = [edit for entry in repairable(source) for edit in mend(source, entry)]
    outside = [edit for edit in others if not span.covers(edit.span.start)]
    return [Edit(span, gap + (mark or (">-" if folds else "|-")) + block), *outside]


def _unwrapped(text: str) -> str:
    """Without the quotes that were meant to enclose it."""
    mark = text[:1]
    if mark not in ("'", '"'):
        return text
    if text.count(mark) == 1:
        return text[1:]
    if text.endswith(mark) and f"{mark} {mark}" not in text:
        return text[1:-1].replace('\\"', '"')
    return text
