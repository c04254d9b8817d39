"""The values that a component's scripts insist on, beside what those who supply the data are told."""

from collections.abc import Iterator

from skillwire.facts.shapes.model import Value
from skillwire.facts.shapes.prose import fence_shape
from skillwire.facts.shapes.stated_values import occurrences, stated_values
from skillwire.project.database import Project, query
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.model import Component
from skillwire.project.resolve import component_references
from skillwire.project.resolve_paths import linked_documents
from skillwire.project.shapes.demands import fields_named
from skillwire.project.shapes.scripts import mentions_text, python_sources, script_shapes
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_NOT_IN_CONSTANT = rx(r" not in (?:[{(\[]|[\w.]*[A-Z]{3})")
_ACCESSES = ('["%s"]', "['%s']", '.get("%s"', ".get('%s'")
_LAST_WORD = rx(r"""(\w+)["')\]]*$""")


class Restriction(NamedTuple):
    field: str
    allowed: tuple[Value, ...]
    asked: Span
    """Where a supplier is told to give the field."""
    told: tuple[Value, ...]
    """The values that stand beside the field in the supplier's file."""
    informed: bool
    """Whether the supplier, its caller or a page of theirs has any of the allowed values."""


@per_file
def tested_words(source: Source) -> frozenset[str]:
    """The last word before each `not in`: a screen for the fields that a script may restrict."""
    text = source.text
    found = (
        _LAST_WORD.search(text[max(test.start() - 40, 0) : test.start()]) for test in _NOT_IN_CONSTANT.finditer(text)
    )
    return frozenset(word[1] for word in found if word and any(form % word[1] in text for form in _ACCESSES))


def _asks_for(source: Source, field: str) -> Span | None:
    start = body_start(source)
    places = [
        at + 1 for form in (f"`{field}`", f'"{field}":', f"`{field}:") if (at := source.text.find(form, start)) >= 0
    ]
    return source.span(min(places), min(places) + len(field)) if places else None


@query
def restrictions(project: Project, component: Component) -> tuple[Restriction, ...]:
    """The suppliers are the agents that the component names, else the component itself."""
    found: list[Restriction] = []
    root, own = component.plugin.base, project.source(component.path)
    calls = invocations(project, component, False)
    if not (calls and own and ".py" in own.text):
        return ()
    for script in dict.fromkeys(each.script for each in calls):
        if not mentions_text(project, script, "json.load", "load_"):
            continue
        words = {word for source in python_sources(project, script, root) for word in tested_words(source)}
        suppliers = _suppliers(project, component) if words else []
        if not any(_asks_for(source, word) for _, source in suppliers for word in words):
            continue
        for field, allowed in _restricted(project, script, root):
            asked = [(each, source, span) for each, source in suppliers if (span := _asks_for(source, field))]
            for supplier, source, span in [each for each in asked if each[0] != component] or asked:
                informed = _informed(project, (supplier, component), allowed)
                found.append(Restriction(field, allowed, span, tuple(_told(source, field)), informed))
    return tuple(dict.fromkeys(found))


def _suppliers(project: Project, component: Component) -> list[tuple[Component, Source]]:
    named = (each.resolution.component for each in component_references(project, component))
    found = dict.fromkeys((component, *(each for each in named if each and each.kind == "agent")))
    return [(each, source) for each in found if (source := project.source(each.path))]


def _restricted(project: Project, script: str, root: str) -> Iterator[tuple[str, tuple[Value, ...]]]:
    """The fields that have one list of values throughout a script."""
    written, uses = script_shapes(project, script, root)
    pairs = [(use.names[-1], use.values) for _, use in uses if use.kind == "restrict"]
    pairs += [(field.name, field.shape.values) for _, each in written for _, field in each.shape.walk()]
    lists: dict[str, dict[frozenset[str], tuple[Value, ...]]] = {}
    for name, values in pairs:
        if len(values) > 1:
            lists.setdefault(name, {})[frozenset(value.text for value in values)] = values
    return ((name, values) for name, each in lists.items() if len(each) == 1 for values in each.values())


def _told(source: Source, field: str) -> Iterator[Value]:
    for stated in stated_values(source, field, body_start(source), len(source.text)):
        if not outline(source).fence_at(stated.field.start) and (stated.literal or len(stated.values) > 1):
            yield from stated.values
    for fence in outline(source).fences:
        documented = fence_shape(source, fence) if field in source.text[fence.start : fence.end] else None
        for each in fields_named(documented.shape, field) if documented else ():
            yield from each.shape.values + each.shape.samples


def _informed(project: Project, readers: tuple[Component, ...], allowed: tuple[Value, ...]) -> bool:
    pages = (path for each in readers for path in (each.path, *linked_documents(project, each, 1)))
    texts = [source.text for path in dict.fromkeys(pages) if (source := project.peek(path))]
    return any(
        next(occurrences(text, value.text, 0, len(text)), None) is not None for text in texts for value in allowed
    )
