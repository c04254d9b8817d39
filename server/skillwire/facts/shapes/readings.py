"""The fields and values that Markdown asks of some data, once it has said to read it.

A back-ticked word may be anything, so it counts as a field only where the words around it say so.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from skillwire.facts.file_names import file_names
from skillwire.facts.shapes import field_wording as wording
from skillwire.facts.shapes.model import Shape, Value
from skillwire.facts.shapes.stated_values import occurrences, stated_values
from skillwire.facts.shapes.uses import Use
from skillwire.syntax.markdown import Block, blocks
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import sentence_bounds
from skillwire.text.file_types import STRUCTURED
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span
from skillwire.text.spelling import squash

_REACH = 6000
_CLOSE = 300
_MAX_PLACES = 30
_PATH = rx(
    r"""[$.]{0,2}"?([A-Za-z_]\w*+(?:(?:\[[\w*]{0,5}\])?\.[A-Za-z_]\w*+)*+)(?:\[\*?\])?"?(\s*+(?::|[=!<>]=*+).*)?"""
)
_STEP = rx(r"\[[^\]]*\]|(\w+)")
_FROM_FILE = rx(r"(?: \w+)? (?:from|in|of|out of) `([^`]*)`")
_AND_A_FILE = rx(r"`\s++(?:and|or)\s++`[^`\s]++`?\Z")
_JOINED = rx(r"(?:\s*\([^()]*\))?(?:,|,? and|,? or|, then| ?/)(?: (?:the|its|their))?\s*")
_VALUE_BEFORE = rx(r"(?i)\b(?:is|are|equals?|to|be|not|as|marked|either) $")
_LITERAL = rx(r'`"?([A-Za-z][\w -]{1,40})"?`|"([A-Za-z][\w -]{1,40})"|\*\*([A-Za-z][\w-]{1,40})\*\*')
_WORDS = frozenset({"true", "false", "null", "none", "True", "False", "None"})
_NO_FIELDS = frozenset({"length", "json", "jsonl", "yaml", "yml", "md", "txt", "csv", "html", "py", "sh", "js", "ts"})
_JQ_PROGRAM = rx(r"""\bjq\s+(?:-[a-z]+\s+|--(?:arg|argjson)\s+\S+\s+\S+\s+)*(?:'([^']*)'|"([^"]*)"|(\.[\w.\[\]]+))""")
_JQ_PART = rx(r""""(?:[^"\\]|\\.)*+"|(?<!\$)\b\w+|\$[\w.]+|\.([A-Za-z_]\w*+)(?:\s*+[=!]=\s*+"([^"\\]*)")?""")
_JQ_RESHAPES = rx(r"(?<![=!<>])=(?!=)|//|\?|_entries|\}\s*\)?\s*\]?\s*\|")


def prose_uses(source: Source, places: Sequence[Span], shape: Shape, stops: Sequence[int] = ()) -> Iterator[Use]:
    """The uses that follow each of the `places` that name the data, until other data comes up or one of `stops`."""
    fields = [field for _, field in shape.walk()]
    known = {field.name for field in fields}
    listed = {each.name: values for each in fields if (values := each.shape.values or each.shape.samples)}
    spellings = {name: {squash(value.text) for value in values} for name, values in listed.items()}
    introduced: set[str] = set()
    for index, at in enumerate(places[:_MAX_PLACES]):
        own = source.text[at.start : at.end].rpartition("/")[2]
        following = [each.start for each in places[index + 1 : index + 2]]
        for block, end, close_from in _scope(source, at, own, [*stops, *following], bool(spellings)):
            if block.code_spans:
                yield from _fields(source, block, end, known, own, close_from, introduced)
            if spellings:
                yield from _comparisons(source, block, end, spellings, known)


def _scope(
    source: Source, at: Span, own: str, stops: list[int], has_values: bool
) -> Iterator[tuple[Block, int, int | None]]:
    """The blocks that speak of the data, with where that ends in each and, unless a heading or code came between,
    where it was named. A section that holds no backtick can speak only of values."""
    names = file_names(source)
    near = names[bisect_left(names, (at.start - _REACH,)) : bisect_left(names, (at.end + _REACH,))]
    others = [name.start for name in near if name.name != own and not name.pattern.endswith(".md")]
    limit = min((each for each in (*others, *stops) if at.end <= each < at.end + _REACH), default=at.end + _REACH)
    close_from: int | None = at.end + 1
    for section in outline(source).sections_over(at.start, limit):
        if not has_values and source.text.find("`", section.start, min(section.end, limit)) < 0:
            continue
        for block in blocks(source, section):
            if block.end <= at.start or block.start >= limit or block.end - block.start > _REACH:
                continue
            if block.kind in ("code", "heading") and block.start > at.start:
                close_from = None
            elif block.kind != "code" and not any(block.start <= each < at.start for each in others):
                yield block, min(block.end, limit), close_from


def _fields(
    source: Source, block: Block, end: int, known: set[str], own: str, close_from: int | None, introduced: set[str]
) -> Iterator[Use]:
    """`introduced` gathers the names that the reader makes up itself."""
    text = source.text
    for run in _runs(source, block, end):
        first, last = run[0][0], run[-1][1]
        matches = [match for start, stop in run if (match := _PATH.fullmatch(text, start + 1, stop - 1))]
        matches = [match for match in matches if match[1] in known or not match[1].isupper()]
        if not matches or all("." in match[1] and match[1].rpartition(".")[2] in _NO_FIELDS for match in matches):
            continue
        left, right = sentence_bounds(source, block, first, last)
        before, after = " ".join(text[left:first].split()) + " ", text[last:right].replace("\n", " ")
        is_made = wording.is_made_here(before) or _opens_an_output(source, block, before, after)
        if is_made or wording.allows_absence(text[left:right]):
            introduced.update(match[1] for match in matches)
            continue
        beside = tuple(match[1] for match in matches if match[1] in known)
        is_new = matches[0][1] not in text[max(first - _REACH, 0) : first]
        is_cued = wording.is_field(before, after) or (is_new and wording.is_tested(before, after))
        is_cued = is_cued and (close_from is not None or wording.speaks_of(text[left:right], known))
        is_cued = is_cued and not wording.brings_other_data(text[close_from or block.start : first])
        names_file = (origin := _FROM_FILE.match(after)) and origin[1].endswith(own)
        is_listed = beside and len(matches) == len(run) and not _VALUE_BEFORE.search(before[-12:])
        is_close = close_from is not None and first - close_from < _CLOSE and (is_cued or first >= close_from)
        tied = bool(names_file or is_close or len(beside) > 1 or (is_cued and (beside or _is_only_data(source, own))))
        tied = tied and bool(beside or not _is_a_second_source(text, first, close_from))
        for match in matches:
            steps = [step for step in _STEP.finditer(text, *match.span(1)) if step[1]]
            route = tuple(step[1] for step in steps)
            if len(route) > 1 and route[0] + "s" in known:  # `finding.title`, for one of `findings`
                route = (route[0] + "s", *route[1:])
            if len(route) > 1 and route[0] in known and route[-1] not in _NO_FIELDS:
                for depth, step in enumerate(steps[1:], 2):
                    yield Use("read", route[:depth], source.span(*step.span()), rooted=False)
            elif len(route) == 1 and (is_cued or is_listed or names_file) and route[0] not in _WORDS | introduced:
                yield Use("read", route, source.span(*steps[0].span()), rooted=False, beside=beside, tied=tied)


def _is_a_second_source(text: str, first: int, name_end: int | None) -> bool:
    """Whether the file comes after the names, as one more thing in a list: "the `owner` field and `roles.json`"."""
    if name_end is None or name_end <= first:
        return False
    return _AND_A_FILE.search(text, max(first, name_end - _CLOSE), name_end) is not None


def _opens_an_output(source: Source, block: Block, before: str, after: str) -> bool:
    """Whether the names open an item in a list of what the reader makes, and are not said to come from elsewhere."""
    if block.kind != "item" or block.lead is None or before.strip("-*+ ") or after.startswith(" from "):
        return False
    start, end = sentence_bounds(source, block.lead, block.lead.end - 1, block.lead.end)
    return wording.lists_what_is_made(source.text[start:end])


def _is_only_data(source: Source, own: str) -> bool:
    return {name.name for name in file_names(source) if name.pattern.endswith(STRUCTURED)} == {own}


def _runs(source: Source, block: Block, end: int) -> list[list[tuple[int, int]]]:
    """A block's code spans, grouped where commas and conjunctions join them."""
    runs: list[list[tuple[int, int]]] = []
    for start, stop in block.code_spans:
        if stop <= end:
            if runs and _JOINED.fullmatch(" ".join(source.text[runs[-1][-1][1] : start].split("\n"))):
                runs[-1].append((start, stop))
            else:
                runs.append([(start, stop)])
    return runs


def _comparisons(source: Source, block: Block, end: int, spellings: dict[str, set[str]], known: set[str]) -> list[Use]:
    """`spellings` has each field's values, squashed."""
    text = source.text[block.start : end]
    found = [use for name in spellings if name in text for use in _beside(source, block, end, name, spellings[name])]
    for match in _LITERAL.finditer(source.text, block.start, end):
        word = match.lastindex or 1
        value, squashed = Value(match[word], source.span(*match.span(word))), squash(match[word])
        for name in (name for name in spellings if squashed in spellings[name]):
            left, right = sentence_bounds(source, block, *match.span())
            following = source.text[match.end() : min(match.end() + 12, right)]
            if match[0].startswith("*"):  # bold is mostly a label, so it must select by this very field
                is_named = following.startswith(" " + name[:11])
                is_compared = is_named and wording.is_selection(source.text[left:right])
            else:
                places = [(left, right), *([block.lead[:2]] if block.lead else [])]
                is_named = any(any(occurrences(source.text, name, *each)) for each in places)
                is_compared = (
                    is_named or wording.is_selection(source.text[left:right]) or wording.speaks_of(following, known)
                )
            if is_compared:
                found.append(Use("compare", (name,), value.span, (value,), rooted=False, tied=is_named))
    found = [
        use._replace(values=tuple(each for each in use.values if each.text not in known | _WORDS)) for use in found
    ]
    return [] if not found or wording.is_presentation(text) else [use for use in found if use.values]


def _beside(source: Source, block: Block, end: int, name: str, squashed: set[str]) -> Iterator[Use]:
    for stated in stated_values(source, name, block.start, end):
        before = source.text[max(block.start, stated.field.start - 25) : stated.field.start]
        is_code = before.endswith(("`", ".", '"', "'"))
        is_exact = stated.literal or is_code or before.endswith(("whose ", "where "))
        values = tuple(
            value
            for value in stated.values
            if (stated.literal and is_code) or (is_exact and squash(value.text) in squashed)
        )
        if values and not wording.is_made_here(before):
            yield Use("compare", (name,), stated.field, values, rooted=False)


def jq_uses(source: Source, command: Span) -> Iterator[Use]:
    """The fields that a `jq` command reads, unless it rewrites the data or allows for their absence."""
    program = _JQ_PROGRAM.search(source.text, command.start, command.end)
    if not program or not program.lastindex or _JQ_RESHAPES.search(program[program.lastindex]):
        return
    for part in _JQ_PART.finditer(source.text, *program.span(program.lastindex)):
        if part[1]:
            use = Use("read", (part[1],), source.span(*part.span(1)), rooted=False)
            yield use
            if part[2]:
                yield use._replace(kind="compare", values=(Value(part[2], source.span(*part.span(2))),))


def expected_uses(shape: Shape) -> Iterator[Use]:
    """What a reader expects, when it spells out a shape of its own for the data."""
    for route, field in shape.walk():
        yield Use("read", route, field.span, rooted=False)
        if values := field.shape.values or field.shape.samples:
            yield Use("restrict" if field.shape.values else "compare", route, field.span, values, rooted=False)
