"""Where a file names a skill, command or agent.

Every pattern begins with a literal, because these run over every body.
"""

from collections.abc import Iterator
from itertools import chain, filterfalse
from operator import itemgetter
from re import Match
from typing import Literal

from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.syntax.nodes import Node, Scalar
from skillwire.text.english import COMPONENT
from skillwire.text.limits import MAX_REFERENCES, at_most
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

Syntax = Literal[
    "qualified", "slash", "marked", "phrase", "subagent_type", "agent_type", "skill_call", "preload", "fork", "next"
]
Wanted = Literal["skill", "agent", "any"]
"""`skill` takes in commands, as the Skill tool does."""

PROSE: frozenset[Syntax] = frozenset({"qualified", "marked", "phrase"})
"""The syntaxes that only the model reads. The others are looked up by Claude Code, as one kind of component."""
HEADER: frozenset[Syntax] = frozenset({"preload", "fork", "next"})


class Reference(NamedTuple):
    """A name, with or without its `plugin:` prefix.

    - `qualified`: plugin:name. `slash`: /name. `marked`: a whole code span or bold run. `phrase`: the name skill.
    - `subagent_type`, `skill_call`: a call spelt out in a body. `agent_type`: the same in a workflow script.
    - `preload`, `fork`, `next`: the frontmatter keys `skills`, `agent` and `next-skill`.
    """

    span: Span
    """The name alone: no slash, quotes or backticks."""
    name: str
    syntax: Syntax
    wanted: Wanted


_HEADER_KEYS = ("skills", "agent", "next-skill", "next_skill", "metadata")
_WORD = r"[A-Za-z0-9][\w-]{0,99}+"
_NAME = rf"{_WORD}(?:::?{_WORD}){{0,4}}+"
_ENDS = r"(?<![-_])(?![\w/<{$@(+-]|\*(?!\*)|[.:][\w<{$*\[])"
_COLON = rx(r":(?<=[A-Za-z0-9]:)(?=[A-Za-z])")
_QUALIFIED = rx(rf"(?<![\w/.:$\\-])({_NAME}){_ENDS}")
_SLASH = rx(rf"/(?<![^\s`(\[\"'*|]/)({_NAME}){_ENDS}")
_TICKED = rx(r"`([\w-]{1,100}+)`")
_BOLD = rx(r"\*\*([\w-]{1,100}+)\*\*")
# These two begin at their noun's rarest letter. They find it in a phrase or else, with the group, in a call.
_SKILL = rx(r"kill(?:(?<=[\w`*\"] skill)\b(?!-)|(?<=Skill)(\(| tool))")
_AGENT = rx(r"gent(?:(?:(?<=[\w`*\"] agent)|(?<= subagent)|(?<= sub-agent))\b(?!-)|(_type))")
_IS_CALL = itemgetter(1)
_HANDED_TO = rx(
    r" to (?:(?<=[Hh]and off to )|(?<=[Hh]and over to )|(?<=Skill tool to )(?:call|invoke|run|load) )`([\w-]{1,100}+)`"
)
_BACKWARDS = rx(r"([`*\"]{0,3})([\w-]{1,100}+)")
_VALUE = rf"[`*\"']{{0,3}}[ \t]*+[:=][ \t]*+[`*\"'\\]{{0,4}}({_NAME}){_ENDS}"
_SUBAGENT_TYPE = rx(rf"subagent_type(?:{_VALUE}|`?(?: of| set to)? `?[`\"']({_NAME})[`\"'])")
_SKILL_CALL = rx(
    rf"Skill\((?<!\wSkill\()\s{{0,20}}\{{?\s{{0,20}}(?:\"?skill\"? ?[:=] ?)?[\"']?/?({_NAME}){_ENDS}(?! ?[:=])"
)
_AGENT_TYPE = rx(rf"agentType[\"']?[ \t]*:[ \t]*([\"'`])({_NAME})\1(?![ \t]*\+)")
_LISTED = rx(r"[^\s,\[\]\"'/][^\s,\[\]\"']*")
_KIND_AFTER = rx(rf"[`*\"]{{0,3}} {COMPONENT}\b")
_KIND_BEFORE = rx(rf"(?i)\b{COMPONENT}\**:?\** [`*\"]{{0,3}}$")


@per_file
def references(source: Source) -> tuple[Reference, ...]:
    """In file order, every reference that its syntax shows to be one. For the rest, see `marked_references`."""
    found: dict[int, Reference] = {}
    skills, agents = list(_SKILL.finditer(source.text)), list(_AGENT.finditer(source.text))
    written = chain(
        _in_header(source), _calls(source, skills, agents), _in_prose(source, skills), _phrases(source, skills, agents)
    )
    for reference in at_most(MAX_REFERENCES, written, source.path, "names of components"):
        found.setdefault(reference.span.start, reference)
    return tuple(sorted(found.values()))


@per_file
def marked_words(source: Source) -> frozenset[str]:
    """Each word that makes up a whole code span or bold run."""
    text = source.text
    ticked = _TICKED.findall(text, text.find("`"), text.rfind("`") + 1)
    return frozenset(ticked + _BOLD.findall(text, text.find("*"), text.rfind("*") + 1))


def marked_references(source: Source, words: frozenset[str]) -> Iterator[Reference]:
    """Where the given ones of `marked_words` stand."""
    for pattern in (_TICKED, _BOLD) if words else ():
        for match in pattern.finditer(source.text):
            if match[1] in words:
                yield Reference(source.span(*match.span(1)), match[1], "marked", _kind_beside(source, *match.span(1)))


@per_file
def agent_types(source: Source) -> tuple[Reference, ...]:
    """The literal `agentType` values of a workflow script."""
    matches = _AGENT_TYPE.finditer(source.text)
    return tuple(Reference(source.span(*match.span(2)), match[2], "agent_type", "agent") for match in matches)


def _in_header(source: Source) -> Iterator[Reference]:
    fields = frontmatter(source).fields
    if not fields.has_any(_HEADER_KEYS):
        return
    yield from _listed(source, fields.get("skills"), "preload", "skill")
    if (agent := fields.text("agent")) and " " not in agent:
        yield from _listed(source, fields.get("agent"), "fork", "agent")
    for holder in (fields, fields.get("metadata")):
        for key in ("next-skill", "next_skill") if holder else ():
            yield from _listed(source, holder and holder.get(key), "next", "skill")


def _listed(source: Source, value: Node | None, syntax: Syntax, wanted: Wanted) -> Iterator[Reference]:
    for item in value.one_or_many() if value else ():
        if isinstance(item, Scalar) and item.string and not item.style.startswith(("|", ">")):
            if syntax == "next" and any(" " in part.strip() for part in item.string.split(",")):
                continue  # a sentence, not a list of names
            for match in _LISTED.finditer(source.text, item.inner.start, item.inner.end):
                yield Reference(source.span(*match.span()), match[0], syntax, wanted)


def _calls(source: Source, skills: list[Match[str]], agents: list[Match[str]]) -> Iterator[Reference]:
    text = source.text
    if any(map(_IS_CALL, agents)):
        for match in _SUBAGENT_TYPE.finditer(text):
            if match.start() < body_start(source) and text.endswith("\n", 0, match.start()):
                continue  # a key of the file's own header calls nothing
            group = match.lastindex or 1
            yield Reference(source.span(*match.span(group)), match[group], "subagent_type", "agent")
    if any(map(_IS_CALL, skills)):
        for match in _SKILL_CALL.finditer(text):
            yield Reference(source.span(*match.span(1)), match[1], "skill_call", "skill")


def _in_prose(source: Source, skills: list[Match[str]]) -> Iterator[Reference]:
    text = source.text
    for match in _SLASH.finditer(text):
        yield Reference(source.span(*match.span(1)), match[1], "slash", "skill")
    for colon in _COLON.finditer(text):
        _, start = _word_before(text, colon.start())
        if name := _QUALIFIED.match(text, start):
            yield Reference(source.span(*name.span()), name[0], "qualified", _kind_beside(source, *name.span()))
    is_handed = any(map(_IS_CALL, skills)) or ("`" in text and " to `" in text and "and o" in text)
    for match in _HANDED_TO.finditer(text) if is_handed else ():
        yield Reference(source.span(*match.span(1)), match[1], "phrase", _kind_beside(source, *match.span(1)))


def _phrases(source: Source, skills: list[Match[str]], agents: list[Match[str]]) -> Iterator[Reference]:
    text = source.text
    nouns: dict[Wanted, list[Match[str]]] = {"skill": skills, "agent": agents}
    for wanted, found in nouns.items():
        for noun in filterfalse(_IS_CALL, found):
            space = text.rfind(" ", 0, noun.start())
            marks, start = _word_before(text, space)
            word = text[start : space - len(marks)]
            plain = "-" in word and text[start - 1 : start] in " \n("
            if word[:1].isalnum() and (text.endswith(marks[::-1], 0, start) if marks else plain):
                yield Reference(source.span(start, start + len(word)), word, "phrase", wanted)


def _word_before(text: str, offset: int) -> tuple[str, int]:
    """The closing marks that end at `offset`, and where the word before them starts."""
    match = _BACKWARDS.match(text[max(offset - 104, 0) : offset][::-1])
    return (match[1][::-1], offset - match.end()) if match else ("", offset)


def _kind_beside(source: Source, start: int, end: int) -> Wanted:
    match = _KIND_AFTER.match(source.text, end) or _KIND_BEFORE.search(source.text, max(start - 18, 0), start)
    return "any" if not match else "skill" if match[1] else "agent"
