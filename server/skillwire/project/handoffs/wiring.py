"""What passes between two given components."""

from collections.abc import Iterator

from skillwire.facts.contracts import contract
from skillwire.facts.mentions import sentence_at
from skillwire.project.components import component_name
from skillwire.project.database import Project, query
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.handoffs.graph import firmness, handovers
from skillwire.project.handoffs.model import Access, Evidence, Wiring
from skillwire.project.model import Component
from skillwire.project.resolve import component_references
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_FORWARDS = rx(
    r"(?is)\b(?:pass(?:ing)?|forward(?:ing)?|includ(?:e|ing)|giv(?:e|ing)|hand(?:ing)?|send(?:ing)?|feed(?:ing)?|with)\b"
    r".{0,80}?\b(?:json|yaml|fields?|payload|verbatim|unchanged|object|results?|findings|outputs?)\b"
)
_DOES = {"write": "writes", "read": "reads", "maybe": "is given", "presence": "tests only for the presence of"}


def _evidence(project: Project, access: Access) -> Iterator[Evidence]:
    mention = access.mention
    who = component_name(project, access.component) if access.component else "a hook"
    if access.via:
        yield Evidence(access.via, f"{who} runs a script")
        who = "the script"
    claims = "declares that it " if mention.depth == "declared" else ""
    yield Evidence(mention.span, f"{who} {claims}{_DOES[mention.role]} {mention.name}")


def _naming(project: Project, component: Component, other: Component) -> list[Span]:
    found = component_references(project, component)
    return [reference.span for reference, resolution in found if resolution.component == other]


def _forwarding(project: Project, producer: Component, consumer: Component) -> Span | None:
    """Where the producer is told to put a result into its call of the consumer, or the consumer declares it."""
    source = project.peek(producer.path)
    for span in _naming(project, producer, consumer):
        if source and _FORWARDS.search(source.text, *sentence_at(source, span.start, span.end)):
            return span
    source = project.peek(consumer.path)
    declared = contract(source) if source else None
    names = (component_name(project, producer), f"{producer.plugin.name}:{component_name(project, producer)}")
    replies = (entry for entry in (declared.consumes if declared else ()) if entry.is_reply)
    return next((peer.span for entry in replies for peer in entry.peers if peer.text in names), None)


@query
def wiring(project: Project, producer: Component, consumer: Component) -> Wiring:
    """The firmest way in which a result of `producer` reaches `consumer`."""
    found = artifacts(project, producer.plugin, True)
    pairs = [
        (artifact, write, read)
        for artifact in found
        for write, read in handovers(artifact)
        if (write.component, read.component) == (producer, consumer)
    ]
    pairs.sort(key=lambda pair: (not pair[0].structured, firmness(pair[2])))
    names = tuple(dict.fromkeys(artifact.name for artifact, _, _ in pairs))
    lines = [line for _, *ends in pairs for access in ends for line in _evidence(project, access)]
    depth = pairs[0][2].mention.depth if pairs else None
    source, target = component_name(project, producer), component_name(project, consumer)
    if depth not in ("script", "argument") and (span := _forwarding(project, producer, consumer)):
        return Wiring("dispatch", names, (Evidence(span, f"{source} passes a result to {target}"), *lines))
    if depth:
        return Wiring("prose" if depth == "declared" else depth, names, tuple(dict.fromkeys(lines)))
    for artifact in found:
        if write := next((each for each in artifact.writers if each.component == producer), None):
            lines.append(Evidence(write.place, f"{source} writes {artifact.name}, which {target} does not read"))
    lines += [Evidence(span, f"{source} names {target}") for span in _naming(project, producer, consumer)[:1]]
    lines += [Evidence(span, f"{target} names {source}") for span in _naming(project, consumer, producer)[:1]]
    return Wiring("none", (), tuple(lines))
