"""The words around a place in Markdown."""

from skillwire.syntax.markdown import Block, block_at
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_REACH = 240
_BOUNDS_REACH = 600
ENDS_SENTENCE = r"(?<!e\.g\.)(?<!i\.e\.)(?<!etc\.)(?<!\.\.)[*_)\"]*+\s"
"""Matches after a `.`, `!` or `?` that ends a sentence."""
SENTENCE_END = "[.!?]" + ENDS_SENTENCE
_END = rx(SENTENCE_END)
_STOP = rx(rf"{SENTENCE_END}\s*+(?=[A-Z*`])")


class Sentence(NamedTuple):
    """In a code block it is the line. Each part is cut at a few hundred characters."""

    before: str
    after: str
    lead: str
    """The end of what introduces its list, table or code block."""
    in_code_span: bool
    in_code_block: bool


@per_file
def sentence_around(source: Source, span: Span) -> Sentence:
    text, block = source.text, block_at(source, span.start)
    code = block is not None and block.kind == "code"
    _, start, end = source.line_span(span.start) if block is None or code else (None, block.start, block.end)
    before, after = text[max(start, span.start - _REACH) : span.start], text[span.end : min(end, span.end + _REACH)]
    if not code:
        before, after = _STOP.split(before + "A")[-1][:-1], _STOP.split(after)[0]
    lead = text[max(block.lead.start, block.lead.end - _REACH) : block.lead.end] if block and block.lead else ""
    return Sentence(before, after, _STOP.split(lead)[-1], bool(block and block.code_span_at(span.start)), code)


def sentence_bounds(source: Source, block: Block, left: int, right: int) -> tuple[int, int]:
    """The sentence of a block that holds the text from `left` to `right`."""
    start, end = max(block.start, left - _BOUNDS_REACH), min(block.end, right + _BOUNDS_REACH)
    for stop in _END.finditer(source.text, start, end):
        if block.code_span_at(stop.start()):
            continue
        if stop.end() <= left:
            start = stop.end()
        elif stop.start() >= right:
            return start, stop.start() + 1
    return start, end
