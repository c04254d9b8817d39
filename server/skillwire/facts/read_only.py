"""Whether an agent calls itself read-only.

The claim must be about the agent as a whole. "Read-only queries", "keep the decks read-only" and "never modify
files outside `out/`" are about something else, or about a part.
"""

from collections.abc import Iterator

from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_REACH = 100
_LABEL = rx(r"read[- ]?only\b")
_NEGATION = rx(
    r"n(?:ever|ot|'t) (?:mod|edit|writ|chang|creat|alter|touch)(?=[^.]{0,60}(?:file|anything|codebase|repo))"
)
_WRAP = rx(r"(?<=[a-z,])\r?\n[ \t]*+(?=[a-z])(?![\w-]++:)")
_HARMLESS = rx(
    r"without (?:chang|modify|edit)ing (?:anything|any files?)(?=[.;,]|\r?\n)|makes no (?:changes|edits)(?=[.;,]|\r?\n)"
    r"|\(read[- ]only\)(?=\.?[\"']?\r?\n)"
)
_ROLE = (
    r"(?:(?:sub-?)?agent|assistant|reviewer|auditor|analy[sz]er|analyst|explorer|researcher|inspector|validator"
    r"|verifier|checker|scanner|investigator|observer|advisor|critic|judge|scout|specialist|planner)\b"
)
_OPENS = r"(?:^|[.!?;—] |^description: *[\"']?)[-*_ \t]*+(?:\d\. )?\**"
_ADVERB = r"(?:(?:strictly|entirely|completely|purely|always) )?\**"
_ADJECTIVE = r"(?:[a-z]+, |(?:[a-z]+(?:ed|ive|al|ful|ent|ic)|fast|strict) )?"
_SUBJECT = r"\b(?:you(?: are|'re| operate| work| run| remain| stay)|this (?:sub)?agent (?:is|operates|runs|stays))"
_SELF = rx(rf"{_SUBJECT} (?:in |as )?\**(?:an? |the )?\**{_ADVERB}$")
_ALONE = rx(rf"(?:{_OPENS}(?:it is |stay |remain )?|\bthis is ){_ADVERB}$")
_INTRODUCED = rx(rf"(?:{_OPENS}|\bthis (?:is )?)(?:an? )?{_ADJECTIVE}{_ADVERB}$")
_ENDS = rx(r"\**(?:[.;]|[ \t\"']*$|,? and never|(?::\**| [-—–]+) (?:it |you )?(?:never|do not|does not|must not))")
_OF_ANOTHER_THING = rx(
    r"\** (?:on|against|towards?|with (?:respect|regard) to) "
    r"(?!this\b|(?:[^\s.]++ ){0,3}\W*(?:file|code|repo|project|disk|s(?:ou)?rce?|work|branch|git\b|everything))"
)
_NAMES_ROLE = rx(rf"\**,? (?:[\w/-]+ ){{0,3}}{_ROLE}")
_NAMES_WORK = rx(r"\** (?:[\w/-]+ ){0,2}(?:review|audit|analysis|exploration|investigation|inspection|research)\b")
_VERB = r"(?:modif(?:y|ies)|edits?|writes?(?: to)?|changes?|creates?|deletes?|alters?|touch(?:es)?)"
_VERBS = rf"{_VERB}(?:(?:,? or|,? and|,) {_VERB}){{0,4}}"
_ANYTHING = r"(?:(?:any )?files?|anything|(?:the |any )?(?:codebase|repository))"
_REFUSAL = rx(
    rf"(?:never|not|n't) ({_VERBS}) {_ANYTHING}\**(?=[.;]|[ \t\"']*$| [-—–]|, only|,? or \w|, \w+,| yourself)"
)
_REFUSER = rx(rf"(?:{_OPENS}|\b(?:you|it|agent|and|but) |, )\**(?:(?:do|does|must|will|should) ?)?$")
_JOINED = rx(r"(?:\band|\bbut|,) [\w *]{0,12}$")
"""The end of a longer sentence, whose condition may stand anywhere on the line."""
_CONDITION = rx(r"\b(?:if|when|unless|until|while|during|before|default|phase|step|for \w+ (?:tasks|requests))\b")
_PART = rx(r"\b(?:phase|step|stage|mode|example|template|pattern|option)s?\b")
_QUOTED_HEADER = rx(r"\n---\r?\n(?:name|description):")
_WRITES = rx(
    r"(?m)(?:^[-*\d. ]*+|\byou (?:may |can |must )?(?:only )?|\bthen )"
    r"(?:write|save|create|append|update)\b[^\n]{0,80}(?:\.(?:md|json|ya?ml|html|txt)\b|\bfile\b)"
    r"|\b(?:only|one|single|sole) (?:permitted |allowed )?write\b"
    r"|\b(?:may|can) use (?:`?edit`? (?:and|or) )?`?write`?(?: (?:and|or) `?edit`?)? only (?:to|for)\b"
)


@per_file
def read_only_claim(source: Source) -> Span | None:
    """The first words in which the file says that its agent changes nothing."""
    text = source.text
    lowered = text.encode("ascii", "replace").lower().decode()  # same offsets, and much faster than `str.lower`
    harmless = _HARMLESS.finditer(lowered, 0, body_start(source))
    for start, end in sorted((*_labels(text, lowered), *_refusals(text, lowered), *(each.span() for each in harmless))):
        if _speaks_for_the_whole(source, start):
            return None if _WRITES.search(lowered, body_start(source)) else source.span(start, end)
    return None


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the line on either side, within reach. A sentence that is wrapped counts as one line."""
    before = _WRAP.sub(" ", text[max(start - _REACH, 0) : start + 1])[:-1].rpartition("\n")[2]
    after = _WRAP.sub(" ", text[end - 1 : end + _REACH])[1:].partition("\n")[0].removesuffix("\r")
    return before.lower(), after.lower()


def _is_conditional(before: str) -> bool:
    return bool(_CONDITION.search(before.rpartition(". ")[2]))


def _labels(text: str, lowered: str) -> Iterator[tuple[int, int]]:
    for match in _LABEL.finditer(lowered):
        before, after = _around(text, *match.span())
        if not _is_conditional(before) and (
            (_SELF.search(before) and not _OF_ANOTHER_THING.match(after))
            or (_ALONE.search(before) and _ENDS.match(after) and (before.strip() or after.strip()))
            or (_INTRODUCED.search(before) and _NAMES_ROLE.match(after))
            or (before.startswith("description:") and _INTRODUCED.search(before) and _NAMES_WORK.match(after))
        ):
            yield match.span()


def _refusals(text: str, lowered: str) -> Iterator[tuple[int, int]]:
    for match in _NEGATION.finditer(lowered):
        before, after = _around(text, match.start(), match.start() + 1)
        refusal = _REFUSAL.match("n" + after)
        whole = refusal and any(verb in refusal[1] for verb in ("modif", "edit", "chang", "alter"))
        if refusal and whole and _REFUSER.search(before) and not _is_conditional(before):
            line_start = lowered.rfind("\n", 0, match.start()) + 1
            if not (_JOINED.search(before) and _CONDITION.search(lowered, line_start, match.start())):
                yield match.start(), match.start() + len(refusal[0].rstrip("*"))


def _speaks_for_the_whole(source: Source, offset: int) -> bool:
    """Not in a code fence, under the heading of one phase, mode or example, nor below another file's header."""
    if offset < body_start(source):
        return True
    if _QUOTED_HEADER.search(source.text, body_start(source), offset):
        return False
    found = outline(source)
    titles = (section.title.lower() for section in found.headings_above(offset) if section.level > 1)
    return not found.fence_at(offset) and not any(_PART.search(title) for title in titles)
