"""What one component's text says that another does with a file."""

from skillwire.facts.file_names import names_within
from skillwire.facts.mentions import introduction_at, sentence_at
from skillwire.project.components import fields
from skillwire.project.database import Project, query
from skillwire.project.handoffs.accesses import components_named
from skillwire.project.handoffs.matching import named_by
from skillwire.project.handoffs.model import Access
from skillwire.project.model import Component
from skillwire.text.english import NOT
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_MARKS = r"[`*/\"]*"
_READER_BEFORE = rx(
    r"(?i)(?:\bfor|(?:read|consumed|used|loaded|parsed|picked up|for use) by|input (?:to|for|of)|feeds(?: into)?)"
    rf"\s+(?:(?:the|a|later|next|downstream|subsequent)\s+)*{_MARKS}$"
)
_KIND = rf"{_MARKS}(?:\s+(?:skill|command|agent|step))?\s+(?:(?:will|can|then|later|to|also)\s+)*"
_READS = r"(?:(?:read|consume|load|parse|pick|open)s?)"
_NEEDS = r"(?:(?:use|need|expect|require)s?|depends? on|rel(?:y|ies) on)"
_READER_AFTER = rx(
    rf"(?i){_KIND}(?:{_READS}\s+(?:it|this|that|the file|these|them|up)|{_NEEDS}\s+(?:it|th(?:is|at) file))\b"
)
_WHICH = rx(rf"(?i)[`*]*(?:,| —| --?)?\s+\(?(?:which|that)\s+(?:the\s+)?{_MARKS}")
_WHICH_READS = rx(rf"(?i){_KIND}(?:{_READS}|{_NEEDS})\b")
_IT_IS_READ_BY = rx(
    r"(?i)\s*(?:(?:this|the) (?:file|sidecar)|it) (?:is|will be|gets) (?:then |later )?"
    rf"(?:(?:read|consumed|loaded|parsed|picked up) by|the input (?:to|for|of))\s+(?:the\s+)?{_MARKS}"
)
_WRITER_BEFORE = rx(
    rf"(?i)(?:\bfrom|(?:written|produced|created|generated|saved|left|made|built|emitted|output) by|output of)"
    rf"\s+(?:the\s+)?{_MARKS}$"
)
_WRITER_AFTER = rx(
    rf"(?i){_KIND}(?:has\s+)?(?:writes|wrote|written|(?:produce|create|generate|save)[sd]|leaves|left|emits|emitted)\b"
)
_IF_MISSING_RUN = rx(
    r"(?i)[`*]*(?:[.;]\s+if (?:it|the file|this file))?\s+"
    r"(?:is (?:missing|absent|not found)|does(?: not|n['’]t) exist)(?: yet)?[,:]\s+(?:stop and\s+)?"
    rf"(?:(?:tell|ask) the user to\s+)?(?:run|invoke)\s+(?:the\s+)?{_MARKS}"
)
_DENIED = rx(rf"(?i)\b(?:{NOT})\b")
_FOLLOWS_UP = rx(r"(?i)(?!\r?\n\r?\n)\s++(?:(?:this|the) (?:file|sidecar)|it|the|`|\*\*)")
_TAKES_PATH = rx(r"(?i)path|file|\.json")
_REACH = 60
_MOST_WRITES = 50


class Claim(NamedTuple):
    write: Access
    reader: Component
    span: Span
    """The reader's name."""


def _claimed(project: Project, access: Access, reads: bool) -> list[tuple[Component, Span]]:
    source = project.peek(access.mention.span.path)
    if source is None or access.component is None or not access.is_stated or access.mention.depth == "declared":
        return []
    if source.path == access.component.path and not named_by(project, access.component):
        return []
    _, at, until = access.mention.span
    start, end = introduction_at(source, at) or sentence_at(source, at, until)
    before, after = (_READER_BEFORE, _READER_AFTER) if reads else (_WRITER_BEFORE, _WRITER_AFTER)
    text, found = source.text, []
    for other, span in components_named(project, access.component, source.span(start, end)):
        lead = text[max(span.start - _REACH, start) : span.start]
        is_relative = reads and _WHICH.fullmatch(text, until, span.start) and _WHICH_READS.match(text, span.end)
        if (before.search(lead) or after.match(text, span.end) or is_relative) and not _DENIED.search(lead[-30:]):
            found.append((other, span))
    if reads and _FOLLOWS_UP.match(text, end):
        following = components_named(project, access.component, source.span(end, end + 12))
        found += [(other, span) for other, span in following if after.match(text, span.end)]
    if lead_in := _IT_IS_READ_BY.match(text, end) if reads else _IF_MISSING_RUN.match(text, until):
        found += components_named(project, access.component, source.span(lead_in.end() - 1, lead_in.end() + 1))
    return found


@query
def claimed_writers(project: Project, read: Access) -> tuple[Component, ...]:
    """The components that the sentence of a read gives as the file's source."""
    return tuple(dict.fromkeys(other for other, _ in _claimed(project, read, reads=False)))


def _may_be_given(project: Project, reader: Component, write: Access) -> bool:
    """Whether the reader could come by the file without naming it."""
    source = project.peek(reader.path)
    if source is None or write.mention.pattern.strip("*") in source.text:
        return True
    if reader.kind == "agent":
        return True  # its prompt may hold the path or the content
    hint = fields(project, reader).get("argument-hint")
    return hint is not None and _TAKES_PATH.search(str(hint.plain())) is not None


def _has_other_subject(project: Project, write: Access, claim: Span) -> bool:
    """Whether another file is named between the write and the claim, which may then be about that one."""
    source, end = project.peek(claim.path), write.mention.span.end
    return source is not None and claim.start > end and bool(names_within(source, source.span(end, claim.start)))


def false_claims(project: Project, writers: tuple[Access, ...], readers: tuple[Access, ...]) -> list[Claim]:
    """The components that a write is said to be for, and that do nothing with the file."""
    involved = {access.component for access in (*writers, *readers)}
    found: dict[Component, Claim] = {}
    for write in writers[:_MOST_WRITES] if writers[0].mention.structured else ():
        for reader, span in _claimed(project, write, reads=True):
            at_home = write.component and reader.plugin == write.component.plugin
            if _has_other_subject(project, write, span):
                continue
            if at_home and reader not in involved and not _may_be_given(project, reader, write):
                found.setdefault(reader, Claim(write, reader, span))
    return list(found.values())
