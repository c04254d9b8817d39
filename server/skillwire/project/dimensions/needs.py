"""Which missing dimensions are worth telling the author about. The score itself never depends on this."""

from skillwire.facts.contracts import contract
from skillwire.project.components import fields
from skillwire.project.database import Project
from skillwire.project.dimensions import prose
from skillwire.project.dimensions.model import Dimension
from skillwire.project.dimensions.scores import earns
from skillwire.project.family import family
from skillwire.project.handoffs.graph import feeding, is_chained
from skillwire.project.model import Component
from skillwire.syntax.nodes import Sequence
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_DELIVERS = rx(
    r"\b(?:present|report|show|tell|give|return|print|display|relay|summari[sz]e|deliver|hand|send|output|explain)s?\b"
)
_TO_THE_USER = rx(r"(?:\bto|\bfor|\btell|\bshow|\bgive) the $")
_FINAL_TITLE = rx(
    r"(?i)\b(?:present|deliver|final (?:report|summary|answer|output)|report (?:back|results|findings))\b"
)


def is_unmet(project: Project, component: Component, dimension: Dimension) -> bool:
    """Whether a component lacks a dimension and has a use for it."""
    if dimension in ("next", "sidecar") and component.kind == "agent":
        return False
    if dimension == "exit" and family(project, component.plugin) != "hook-enforced":
        return False
    return not earns(project, component, dimension) and not (dimension == "next" and _ends_chain(project, component))


def _ends_chain(project: Project, component: Component) -> bool:
    source = project.source(component.path)
    if source is None or _declares_end(project, component, source):
        return True
    if not is_chained(project, component):
        return False
    return _delivers_to_user(source) and component not in feeding(project, component.plugin)


def _declares_end(project: Project, component: Component, source: Source) -> bool:
    header = fields(project, component)
    holders = [holder for holder in (header, header.get("metadata")) if holder]
    values = [holder.get(key) for holder in holders for key in ("next-skill", "next_skill")]
    found = contract(source)
    return bool(found and found.ends_chain) or any(isinstance(value, Sequence) and not value.items for value in values)


@per_file
def _delivers_to_user(source: Source) -> bool:
    found = contract(source)
    if found and found.produces and all(entry.user for entry in found.produces):
        return True
    sections = outline(source).sections_titled(("present", "deliver", "final", "report"))
    if any(section.level > 1 and _FINAL_TITLE.search(section.title) for section in sections):
        return True
    for at in prose.occurrences(source, "user"):
        before = prose.words_before(source, at) + " "
        is_conditional = " if " in f" {before}"
        if (
            _TO_THE_USER.search(before)
            and _DELIVERS.search(before)
            and not (is_conditional or prose.is_negated(before))
        ):
            return True
    return False
