"""Telling an example from an instruction."""

from bisect import bisect_right

from skillwire.syntax import fence_languages
from skillwire.syntax.markdown import Block, block_at
from skillwire.syntax.nested_fences import inner_opener, meant_ends
from skillwire.syntax.outline import Fence, outline
from skillwire.syntax.sentences import Sentence
from skillwire.text.english import FOR_EXAMPLE, NOT
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_LONGEST_EXAMPLE = 3000
_LONGEST_TITLE = 400
_STATUS_LINE = rx(r"(?m)^[ \t]*+(?:\[[A-Z]{2,8}\]|[✓✔✗⚠](?! (?:Run|Read|Load|Open|Use)\b)) ")
_USED_BY = rx(r"(?i)[\s*>#-]*+(?:referenced|called|used|invoked|loaded) by\**:\**")
_OF_USERS = rx(r"(?i)\W*+(?:[\w-]++ )?(?:consumers|callers|(?:referenced|called|used|invoked) by)\W*")
_STAND_IN = rx(
    r"(?i)(?:^|[/:_.-])(?:foo|bar|baz|xxx+|xyz|my|your|some|yyyy(?:mm(?:dd)?)?|nnn+|path/to|filename|placeholder)(?:$|[/:_.-])"
    r"|(?:^|[/:])(?:[xyn]|name|file|path|url|link|image|example|script|(?:skill|agent|command|plugin|other)s?"
    r"|[a-z]+[_-]name|(?:skill|agent|command)name|(?:other|another)-\w+)(?:\.\w+)?$|[-_](?-i:N+|X+)[-_./]|/to/"
    r"|/(?-i:NN|XX)[-_.]"
)
_EXAMPLE = rx(
    rf"(?i)\b(?:{FOR_EXAMPLE}|looks? like)\b|\bexamples?(?: (?:file ?)?(?:path|name))?\**:"
    r"|\b(?:bad|wrong|incorrect)\**:|[❌✗]|\b(?:imagine|suppose|hypothetical)"
    r"|(?:[示范範举舉]例|(?<!\w)例|예시|\b(?:예|ejemplos?|exempl[eo]s?|beispiele?|пример))\**\s?[:：](?!\**\s*\[)"
    r"|例如|比如|例えば|예를 들어|\b(?:por e[jx]emplo|par exemple|zum beispiel|например)\b"
)
_GONE = rx(
    r"(?i)\b(?:formerly|previously|renamed|replaces|no longer|(?:was|been) (?:removed|called)|not exist|no such)\b"
    r"|(?:\(|\b(?:is|are|now) )(?:deprecated|removed|retired)\b"
    r"|\((?:[\w ]{1,30}, |which |it )?doesn't\s++exist\)"
)
_OF_OLD_NAMES = rx(r"(?i)\b(?:old|before|former|previous|legacy|deprecated|removed|retired|was|instead of)\b")
_OF_THOUGHTS = rx(r"(?i)\W*+(?:thought|excuse|rationali[sz]ation|temptation|myth)s?\W*")
_LIST_OF_THE_GONE = rx(
    r"(?i)\W*(?:replaces|supersedes|formerly|(?:deprecated|removed|retired)(?: (?:skill|command|agent|name)s?)?)\W*"
)
_ANNOUNCES_WORDS = rx(r"(?i)\b(?:error|message|verbatim|say|print|display|tell the user)\b[^\n]{0,120}:[\s*>]*$")
_PRINTS = rx(r"(?i)(?:^|[,.:] |\b(?:and|then|also|\w+ly) )\**(?:print|display|show the user)\b")
_ACTS = rx(r"(?i)(?<![\w-])(?:run|execute|call|invoke|spawn|launch|dispatch|use|using|with|via|command)\b")
_OPEN_QUOTE = rx(r'(?<!\S)"\w[^"]*\n[^"]*\Z')
_BANS = rx(r"(?i)\W*+(?:do not|don't|never) (?:(?!\b(?:but|instead|then)\b|: )[^;—.])*+")
_LIST_GOES_ON = rx(r"(?:[^,;—.]{0,80}+,){1,8}? n?or ")
_DENIED = rx(rf"(?i)\b(?:{NOT}|don't|cannot|can't|instead of|rather than|without)\b[^,;:—]{{0,50}}$")
_AUTHORING_TERMS = (
    "SKILL.md",
    "plugin.json",
    "hooks.json",
    "rontmatter",
    "allowed-tools:",
    ".claude-plugin",
    '"matcher"',
)
_MARKED_WRONG = rx(r"(?m)^[ \t]*+# (?:[❌✗]|(?:WRONG|BAD|INCORRECT)\b|(?:Wrong|Bad|Incorrect):)[^\n]*+\n\Z")
_TEMPLATE_TAG = rx(r"<(?<![^\n]<)(/?)([\w-]{0,60}template)>")


def is_stand_in(name: str) -> bool:
    """Whether a name or a path is of the sort that people make up: `my-skill`, `path/to/x.md`."""
    return _STAND_IN.search(name.removesuffix("/SKILL.md")) is not None


def is_example(sentence: Sentence) -> bool:
    return _EXAMPLE.search(sentence.before) is not None or _EXAMPLE.search(sentence.lead) is not None


def is_quoted(source: Source, span: Span) -> bool:
    """Whether the place is among words in quotes, which are to be said or written and not obeyed.

    A block quote is as often a callout, so it counts only where it is announced as a message.
    """
    block = block_at(source, span.start)
    if block and block.quoted and _ANNOUNCES_WORDS.search(source.text, max(block.start - 200, 0), block.start):
        return True
    if block and block.kind != "code" and _is_in_a_wrapped_quote(source, block, span):
        return True
    line = source.line_span(span.start)
    before = source.text[max(line.start, span.start - 300) : span.start]
    is_among_words = " " in before.rpartition('"')[2]
    return (
        before.count('"') % 2 == 1 and is_among_words and '"' in source.text[span.end : min(line.end, span.end + 300)]
    )


def _is_in_a_wrapped_quote(source: Source, block: Block, span: Span) -> bool:
    """Whether a quote opens on an earlier line of the paragraph, and closes after the place."""
    opened = _OPEN_QUOTE.search(source.text, max(block.start, span.start - 600), span.start)
    return opened is not None and '"' in source.text[span.end : min(block.end, span.end + 600)]


def is_a_counterexample(source: Source, offset: int) -> bool:
    """Whether `offset` is on a line of code that a comment just above it marks as wrong."""
    fence, line = outline(source).fence_at(offset), source.line_span(offset).start
    return bool(fence and _MARKED_WRONG.search(source.text, max(fence.content_start, line - 200), line))


def is_printed(source: Source, offset: int) -> bool:
    """Whether `offset` is in a plain fence that the model is told to print, and not to act on."""
    fence = outline(source).fence_at(offset)
    block = block_at(source, offset) if fence and fence.language in ("", "text") else None
    if block is None or block.lead is None:
        return False
    lead = source.text[max(block.lead.start, block.lead.end - 300) : block.lead.end]
    return _PRINTS.search(lead) is not None and not _ACTS.search(lead)


def is_denied(sentence: Sentence) -> bool:
    """Whether the sentence says that the thing is gone, or is not to be used."""
    is_gone = (
        _GONE.search(sentence.before) or _GONE.search(sentence.after) or _OF_OLD_NAMES.search(column_title(sentence))
    )
    is_gone = is_gone or _LIST_OF_THE_GONE.fullmatch(sentence.lead)
    return bool(is_gone or _DENIED.search(sentence.before) or _is_among_bans(sentence) or _is_a_thought(sentence))


def _is_among_bans(sentence: Sentence) -> bool:
    """As in "Do not list, sort, call it, or report"."""
    before = sentence.before
    return bool(before.count(",") > 1 and _BANS.fullmatch(before) and _LIST_GOES_ON.match(sentence.after))


def column_title(sentence: Sentence) -> str:
    """The title of the table column that the place is in."""
    titles = sentence.lead.split("|") if sentence.lead.startswith("|") else []
    index = sentence.before.count("|")
    return titles[index] if index < len(titles) else ""


def in_shown_markdown(source: Source, offset: int) -> bool:
    """Whether `offset` is in a fence or a template that shows some other Markdown file."""
    fence = outline(source).fence_at(offset)
    if fence and (fence.language in fence_languages.MARKDOWN or source.text.startswith("---", fence.content_start)):
        return True
    return any(bisect_right(bounds(source), offset) % 2 for bounds in (_nesting_bounds, _template_bounds))


@per_file
def _template_bounds(source: Source) -> list[int]:
    """The starts and ends of elements such as `<report_template>`, which stand in for a fence."""
    bounds: list[int] = []
    opened = None
    for tag in _TEMPLATE_TAG.finditer(source.text) if "template>" in source.text else ():
        if not tag[1]:
            opened = tag
        elif opened and opened[2] == tag[2]:
            bounds += (opened.start(), tag.start())
            opened = None
    return bounds


@per_file
def _nesting_bounds(source: Source) -> list[int]:
    """The starts and ends of shown Markdown that has fences of its own, which close it early for a parser."""
    bounds: list[int] = []
    for fence in outline(source).fences:
        is_new = fence.language in fence_languages.MARKDOWN and (not bounds or fence.start > bounds[-1])
        if is_new and inner_opener(source, fence) and (end := meant_ends(source).get(fence.start)):
            bounds += (fence.start, end)
    return bounds


@per_file
def teaches_authoring(source: Source) -> bool:
    """Whether the file is about writing skills or plugins, so that the files it names are mostly the reader's."""
    start = outline(source).sections[0].start
    return sum(source.text.find(term, start) >= 0 for term in _AUTHORING_TERMS) >= 2


def is_a_back_pointer(sentence: Sentence) -> bool:
    """Whether the line only says who uses this file, as after "Called by:"."""
    return bool(_USED_BY.match(sentence.before) or _USED_BY.fullmatch(sentence.lead.strip()))


def is_among_users(source: Source, offset: int) -> bool:
    """Whether the heading says that the section lists who uses this file."""
    return _OF_USERS.fullmatch(outline(source).section_at(offset).title[:_LONGEST_TITLE]) is not None


def _is_a_thought(sentence: Sentence) -> bool:
    """Whether the place is in a table's column of wrong ideas, which another column answers."""
    return _OF_THOUGHTS.fullmatch(column_title(sentence)) is not None


def is_in_a_worked_example(source: Source, offset: int) -> bool:
    """Whether it stands in an `<example>` element, or under a heading that announces examples."""
    before = source.text[max(offset - _LONGEST_EXAMPLE, 0) : offset].lower()
    is_tagged = before.rfind("<example") > before.rfind("</example")
    return is_tagged or "example" in outline(source).section_at(offset).title[:_LONGEST_TITLE].lower()


def is_in_a_report(source: Source, offset: int) -> bool:
    """Whether the place lies in a plain fence that shows lines of output, such as `[WARN] …` or `✓ …`."""
    fence = outline(source).fence_at(offset)
    return fence is not None and fence.language in ("", "text") and _is_a_report(source, fence)


@per_file
def _is_a_report(source: Source, fence: Fence) -> bool:
    return len(_STATUS_LINE.findall(source.text, fence.content_start, fence.content_end)) > 1
