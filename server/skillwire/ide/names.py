"""The places where a file certainly names a component.

The resolver decides what a name stands for. This module decides whether a word is being used as a name at all, in
the places that the audit does not read (manifests, evals, scripts) and those where a word may be an ordinary one.
"""

from collections.abc import Iterator

from skillwire.facts.contracts import contract
from skillwire.facts.references import Reference, Wanted, agent_types, references
from skillwire.ide.documents import Document
from skillwire.project.components import fields
from skillwire.project.database import Project
from skillwire.project.model import Component
from skillwire.project.resolve import name_index, of_kind, references_in, resolve_name, resolve_reference
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import sentence_around
from skillwire.text.english import COMPONENT
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spans import Span

_WORD = rx(r"(?<![\w/.:$<{-])[A-Za-z0-9][\w-]{0,99}+(?![/:(][\w(]|\.\w|/)")
_CALLS = rx(
    r"(?i)(?:\b(?:invok\w+|use|using|run|call|dispatch|spawn|load|(?:off|over|transition|proceed|delegate) to)"
    r"|\b(?:Agent|Task)\(|\s@(?:agent-)?)(?: the)? ?[`*\"]{0,3}$"
)
_ARTICLE = rx(r"(?i)\b(?:an?|the|this|that|each|every|any|no|some|your|their|its) (?:\w+ )?$")
_THE = rx(r"(?i)\b(?:the|invoke|use) $")
_NOUN = rx(rf" {COMPONENT}\b")
_ENTRY = rx(r"(?:^|\n)[ \t]*(?:[-*|]|\d+\.|#+) +[`*]{1,3}$")
_KEY = rx(
    r"(?i)(?:skill|agent|\bmatcher|\binput_match)\w*[\"'\])]*\s*(?:[:=/(,]|==|!=| in )[^\n:=]{0,120}$"
    r"|(?:skill|agent)\w*[\"']?\s*[:=]\s*(?:\w*\()?[\[({][^\])}:]{0,300}$"
)
_DIAGRAMS = frozenset({"dot", "graphviz", "mermaid"})
_CHAIN_END = rx(r"\b(?:from|to): *[\"']?$")
_YAML_KEY = rx(r"(?i)(?:skill|agent|matcher|input_match)\w*: *(?:\[[^\]\n]*|(?:\s*- [\w:-]+)*\s*- )?$")


class Use(NamedTuple):
    span: Span
    """The name as written, with its prefix if it has one."""
    targets: tuple[Component, ...]
    """More than one where a skill and an agent share the name."""
    is_declaration: bool = False


def declaration(project: Project, component: Component) -> Span | None:
    """The value of its `name` key."""
    name = fields(project, component).get("name")
    return name.inner if isinstance(name, Scalar) and name.string and name.style in ("", '"', "'") else None


def uses_in(project: Project, document: Document) -> list[Use]:
    """In file order."""
    source, component = document.source, document.component
    found: dict[int, Use] = {}
    if component and (span := declaration(project, component)):
        found[span.start] = Use(span, (component,), True)
    explicit = list(_by_syntax(project, document))
    for reference in (*explicit, *_by_context(project, document, explicit)):
        if reference.span.start not in found:
            resolution = resolve_reference(project, document.plugin, reference)
            if resolution.status in ("found", "ambiguous"):
                found[reference.span.start] = Use(reference.span, resolution.targets)
    if declared := contract(source) if component else None:
        for name in (
            *declared.next,
            *(peer for entry in declared.consumes + declared.produces for peer in entry.peers),
        ):
            if target := resolve_name(project, document.plugin, name.text).component:
                found[name.span.start] = Use(name.span, (target,))
    return sorted(found.values())


def _is_eval(source: Source) -> bool:
    return "/evals/" in source.path


def _by_syntax(project: Project, document: Document) -> Iterator[Reference]:
    source = document.source
    if not document.is_markdown:
        yield from agent_types(source)
        for each in references(source):  # in a script, `/plan` is as likely a path or a route
            if each.syntax != "slash" or ":" in each.name or "-" in each.name or _is_eval(source):
                yield each
        return
    found = [each.reference for each in references_in(project, document.plugin, source.path)]
    entries = {
        each.name for each in found if each.syntax == "marked" and _ENTRY.search(_before(source, each.span.start))
    }
    for each in found:
        if each.syntax != "marked" or "-" in each.name or each.wanted != "any":
            yield each
            continue
        before = _before(source, each.span.start)  # one word: it needs a verb, or to stand in a list of components
        if not outline(source).fence_at(each.span.start) and (
            (_CALLS.search(before) and before.endswith("`")) or (len(entries) > 2 and _ENTRY.search(before))
        ):
            yield each


def _before(source: Source, offset: int, reach: int = 40) -> str:
    return source.text[max(offset - reach, 0) : offset]


def _by_context(project: Project, document: Document, explicit: list[Reference]) -> Iterator[Reference]:
    """Unmarked words that are a sibling's name, where the words or the keys around them say so."""
    source, index = document.source, name_index(project, document.plugin)
    established = {each.name.rpartition(":")[2] for each in explicit}
    for match in _WORD.finditer(source.text):
        start, end = match.span()
        if match[0].startswith("agent-") and source.text.endswith("@", 0, start) and match[0] not in index:
            start += len("agent-")
        name = source.text[start:end]
        if name not in index:
            continue
        repeats = name in established and "-" in name and document.is_markdown and _stands_alone(source, start, end)
        wanted = _used_as(document, start, end) or ("any" if repeats else None)
        if wanted and of_kind(index[name], wanted):
            yield Reference(source.span(start, end), name, "marked", wanted)


def _stands_alone(source: Source, start: int, end: int) -> bool:
    """Whether a word of prose is used as a proper name: `a follow-up` is not, nor is a word of a command."""
    sentence = sentence_around(source, source.span(start, end))
    return not (sentence.in_code_block or sentence.in_code_span or _ARTICLE.search(sentence.before[-30:]))


def _used_as(document: Document, start: int, end: int) -> Wanted | None:
    source, plugin = document.source, document.plugin
    name, before = source.text[start:end], _before(source, start)
    noun = _NOUN.match(source.text, end)
    if noun and ("-" in name or _THE.search(before)):
        return "skill" if noun[1] else "agent"
    if before.endswith(("Agent(", "Task(", "@agent-")):
        return "agent"
    if before.endswith(":)?"):  # a pattern for the name with or without its prefix
        return "any"
    if "-" in name and name != plugin.name:
        fence = outline(source).fence_at(start) if document.is_markdown else None
        prose = document.is_markdown and (_CALLS.search(before) or (fence and fence.language in _DIAGRAMS))
        if prose or _is_eval(source) or (plugin.kind == "plugin" and name.startswith(plugin.name + "-")):
            return "any"
    quoted = before[-1:] in "\"'|?" and source.text[end : end + 1] in "\"'|\\" and not document.is_markdown
    if quoted and _KEY.search(_before(source, start, 340)):
        return "any"
    if source.path.endswith((".yaml", ".yml")) or (_is_eval(source) and document.is_markdown):
        whole = source.text[end : end + 1] in ("", *"\r\n,]}\"'")
        in_chain = "chains:" in source.text and _CHAIN_END.search(before)
        return "any" if whole and (in_chain or _YAML_KEY.search(_before(source, start, 200).rstrip("\"'"))) else None
    return None
