"""Whether a file passes control onward to a component that it names."""

from collections.abc import Iterator

from skillwire.facts.contracts import contract, is_contract
from skillwire.facts.references import Reference
from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.dimensions import prose
from skillwire.project.dimensions.model import Evidence
from skillwire.project.model import Component
from skillwire.project.resolve import Resolution, component_references, name_index, resolve_name
from skillwire.syntax import fence_languages
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_HANDS_OVER = (
    r"(?:re-?)?(?:invoke|dispatch|spawn|launch|delegate|trigger|engage|escalate|chain to|route (?:\w+ ){0,3}to"
    r"|hand(?: \w+){0,4}?[ -]?(?:off|over|to)|(?:proceed|continue|move on|transition|pass \w+) (?:to|with)"
    r"|load and follow|follow up with|kick off|sub-skill|(?:it|this) (?:dispatches|spawns|invokes))"
)
_ORDER = rx(rf"\b{_HANDS_OVER}\b(?!-)(?! (?:by|from)\b)(?:(?! (?:that|which|because|so|whose) )[^;]){{0,90}}$")
_ADVICE = rx(
    r"\b(?:suggest|recommend|offer|next(?: steps?| command| up)?|then|afterwards?|tell the user|name the)\b"
    r"(?:(?! (?:that|which|because|so) )[^;]){0,60}$"
)
_RUNS = rx(r"\b(?:re-?)?(?:run|call|execute|start)(?::| the| an?)? ?[`\"/\[]*$")
_USES = rx(r"\b(?:use|using|via|ask|have|apply|follow)(?::| the| an?)? ?[`\"/\[@]*$")
_NOT_ONWARD = rx(
    r"\b(?:by|from|see|unlike|like|than|after|before|requires?|prerequisites?|of|in)"
    r"(?: running)?:?(?: the| an?)? ?[`\"/\[]*$"
    r"|\b(?:users?|caller|orchestrator|they) (?:can |will |may )?(?:invoke|dispatch|run|call|type)s?\b"
    r"|\b(?:caller|calling \w+|orchestrator) (?:should|must|will|then)\b|\b(?:good|bad|example|e\.g\.):? "
    r"|^(?:first|before \w+ing this)\b"
)
_IS_PREREQUISITE = rx(r"^[^,;]{0,40}\b(?:first|beforehand)\b|\binstead\b|^`?'s\b")
_MISSING_INPUT = rx(r"\b(?:missing|not (?:found|exist|initiali[sz]ed)|doesn.t exist|absent|not yet|hasn.t)\b")
_SCOPE_NOTE = rx(r"^for\b|\bif you (?:need|want)\b|\bfor [^,]{3,80}, use\b")
_BACKGROUND = rx(r"^[^,;]{0,20}\b(?:for|as) (?!each|every|the (?:next|rest))|\bbackground\b")
_ASIDE_TITLE = rx(
    r"related|see also|when (?:not )?to|not for|prerequisite|integrat|example|usage|resources|references?$|troubleshoot"
    r"|do not|don.t|red flags|mistakes|comparison|\bvs\b"
)
_NEXT_TITLE = rx(r"\bnext\b|hand-?offs?\b|hand(?:ing)? (?:off|over)")
_STEPS_TITLE = rx(r"\b(?:step|phase|stage|sequence|pipeline|workflow|process)")
_OPENS_ITEM = rx(r"[ \t]*+(?:[-*+]|\d{1,2}[.)]) +[`*/]*")
_ITEM_OR_BLANK = rx(r"[ \t]*+(?:(?:[-*+]|\d{1,2}[.)]) |\r?$)|[ \t]")
_LIST_LEAD = rx(rf"\b(?:{_HANDS_OVER}|next steps?)\b(?! (?:by|from|this)\b)")
_BUILT_IN = frozenset({"general-purpose", "Explore", "Plan", "Bash", "general"})
_FEW_SIBLINGS = 40


def successor(project: Project, component: Component, source: Source) -> Evidence | None:
    for reference, _ in handovers(project, component, source):
        return Evidence(reference.span, f"it hands over to `{reference.name}`")
    found = contract(source)
    names = [(name.text, name.span) for name in found.next] if found else []
    for reference, _ in component_references(project, component):
        if reference.syntax == "next":
            names.append((reference.name, reference.span))
    for name, span in names:
        if name and _is_another(project, component, name, resolve_name(project, component.plugin, name)):
            return Evidence(span, f"it declares `{name}` as its next step", declared=True)
    return None


def handovers(project: Project, component: Component, source: Source) -> Iterator[tuple[Reference, Resolution]]:
    """The places where the body tells the model, or the user, to go on to another component."""
    body = body_start(source)
    for reference, resolution in _candidates(project, component, source):
        if (
            reference.span.start >= body
            and _is_another(project, component, reference.name, resolution)
            and _passes_control(source, reference, bool(resolution.targets))
        ):
            yield reference, resolution


def _is_another(project: Project, component: Component, name: str, resolution: Resolution) -> bool:
    if resolution.targets:
        return any(target != component for target in resolution.targets)
    is_own = name.rpartition(":")[2] == component_name(project, component)
    return not is_own and name not in _BUILT_IN and resolution.status != "missing"


def _candidates(project: Project, component: Component, source: Source) -> Iterator[tuple[Reference, Resolution]]:
    """Its references, then the unmarked names of siblings, which only an order to hand over turns into references."""
    yield from component_references(project, component)[: prose.MOST_PLACES]
    siblings = name_index(project, component.plugin)
    for name, targets in siblings.items() if len(siblings) <= _FEW_SIBLINGS else ():
        if "-" in name and component not in targets and name in outline(source).prose:
            for at in prose.occurrences(source, f" {name}", f"*{name} "):
                end = at + 1 + len(name)
                if source.text[end : end + 1] in " ,.\r\n":
                    yield Reference(source.span(at + 1, end), name, "phrase", "any"), Resolution("found", targets)


def _passes_control(source: Source, reference: Reference, is_known: bool) -> bool:
    _, start, end = reference.span
    is_call = reference.syntax in ("subagent_type", "skill_call")
    if not (is_known or is_call or _looks_like_a_component(source, reference)):
        return False
    found = outline(source)
    titles = [section.title.lower() for section in found.headings_above(start)[:2] if section.level > 1]
    is_next_section = bool(titles and _NEXT_TITLE.search(titles[0]))
    if not is_next_section and any(_ASIDE_TITLE.search(title) and not _STEPS_TITLE.match(title) for title in titles):
        return False
    before = prose.words_before(source, start)
    if not (is_call or _is_urged(source, reference, before, titles, is_next_section)) or prose.is_negated(before):
        return False
    return is_call or not (
        _NOT_ONWARD.search(before)
        or _IS_PREREQUISITE.search(prose.words_after(source, end))
        or _SCOPE_NOTE.search(before)
    )


def _is_urged(source: Source, reference: Reference, before: str, titles: list[str], is_next_section: bool) -> bool:
    """Whether the words or the list around a name order or advise its use."""
    _, start, end = reference.span
    fence = outline(source).fence_at(start)
    if fence and (is_contract(fence) or fence.language not in fence_languages.PROSE):
        return False
    if is_next_section or _ORDER.search(before):
        return True
    if _MISSING_INPUT.search(before):
        return False
    if _ADVICE.search(before) or _RUNS.search(before):
        return not fence or reference.syntax == "slash"
    if _USES.search(before):
        after = prose.words_after(source, end)
        is_plain_order = reference.wanted == "agent" or (before.rstrip(" `/") == "use" and not after.strip("`"))
        return not fence and (
            is_plain_order or (any(map(_STEPS_TITLE.search, titles)) and not _BACKGROUND.search(after))
        )
    return _is_listed_step(source, start)


def _looks_like_a_component(source: Source, reference: Reference) -> bool:
    """For a name that nothing in the workspace bears. `/tmp` and `npm run test:unit` are not components."""
    _, start, end = reference.span
    if reference.syntax == "slash":
        return "-" in reference.name or ":" in reference.name
    if reference.syntax == "qualified" and reference.wanted == "any":
        is_ticked = source.text[start - 1] == "`" == source.text[end : end + 1]
        return is_ticked and "-" in reference.name and reference.name.islower()
    return "-" in reference.name or source.text[start - 1] in "`*"


def _is_listed_step(source: Source, offset: int) -> bool:
    """Whether the name opens an item that orders a handover itself, or whose list is introduced by one."""
    if not _OPENS_ITEM.fullmatch(source.text, prose.line_start(source, offset), offset):
        return False
    if _LIST_LEAD.search(prose.words_after(source, offset)[:80]):
        return True
    lines = source.lines
    line = lines.line_of(offset)
    for above in range(line - 1, max(line - 30, -1), -1):
        if not _ITEM_OR_BLANK.match(source.text, lines.start(above), lines.end(above)):
            lead = prose.words_before(source, lines.end(above))
            return bool(_LIST_LEAD.search(lead)) and not prose.is_negated(lead)
    return False
