"""A reader and a producer disagree on the values of a field, if only in letter case.

A filter for `High` never matches `high`, so those entries are dropped without a word. The other way round, a
validator or a reader's schema refuses a value that the producer is told to write.

A value that differs by more than case or separators is reported only where the producer lists all of its values. It
is an error when a contract's claim breaks a JSON Schema. It is a note where the sentence neither names the field nor
speaks of entries "marked" so, or where the plugin gives a field of that name the reader's value in another place.

The fix changes the reader to suit the producer, or prose to suit a script, so it is unsafe.

Flagged:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "n1", "risk": "low | high"}]}
    ```
    === skills/plan/SKILL.md
    Read `.tides/stations.json` and keep the stations whose `risk` is `High`.

Accepted:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "n1", "risk": "low | high"}]}
    ```
    === skills/plan/SKILL.md
    Read `.tides/stations.json` and keep the stations whose `risk` is `high`.
"""

from collections.abc import Iterator

from skillwire.facts.shapes.model import Shape, Value, merge
from skillwire.facts.shapes.uses import Use
from skillwire.project.database import Project
from skillwire.project.model import Component
from skillwire.project.shapes.demands import Demand, fields_named, producers_say
from skillwire.project.shapes.other_data import is_value_elsewhere
from skillwire.project.shapes.restrictions import restrictions
from skillwire.rules.findings import Finding, Related
from skillwire.rules.registry import rule
from skillwire.rules.shapes._subjects import Reader, demands_of, each_reader
from skillwire.rules.shapes._wording import replacements
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest, squash
from skillwire.text.wording import code, listed

_LABELLED = ("marked `", "marked as `", "rated `")


@rule("enum-mismatch", "error", on=each_reader)
def check(project: Project, reader: Reader) -> Iterator[Finding]:
    found: dict[Span, Finding] = {}
    for demand in demands_of(project, reader):
        for use in demand.uses:
            for finding in _compare(project, demand, use) if use.values else ():
                is_error = demand.declared and demand.binding
                found.setdefault(
                    finding.span, finding._replace(severity=None if is_error else finding.severity or "warning")
                )
    for each in restrictions(project, reader) if isinstance(reader, Component) else ():
        for value in each.told:
            if _twin(value, each.allowed):
                found.setdefault(value.span, _refused(value, each.field, each.allowed)._replace(severity="warning"))
    return iter(found.values())


def _twin(value: Value, others: tuple[Value, ...]) -> Value | None:
    """The one of `others` that differs from `value` in case or separators alone, if none is the same."""
    same = [other for other in others if squash(other.text) == squash(value.text)]
    return same[0] if same and all(other.text != value.text for other in same) else None


def _produced(demand: Demand, use: Use) -> Shape:
    exact = [field for route, field in demand.shape.walk() if route == use.names]
    return merge(field.shape for field in exact or fields_named(demand.shape, use.names[-1]))


def _compare(project: Project, demand: Demand, use: Use) -> Iterator[Finding]:
    produced, name = _produced(demand, use), use.names[-1]
    written = produced.values + produced.samples
    texts = [value.text for value in written]
    in_script = not use.span.path.endswith(".md") and not demand.declared
    if use.kind == "restrict":
        for value in produced.values or [each for each in produced.samples if _twin(each, use.values)]:
            is_refused = all(value.text != other.text for other in use.values)
            if is_refused and (in_script or (demand.declared and not _twin(value, use.values))):
                yield _refused(value, name, use.values)
        if in_script:
            return
    reader = None if in_script or demand.declared else project.peek(use.span.path)
    has_own_field = reader is not None and f'"{name}":' in reader.text  # its own output may have one of that name
    for value in use.values:
        twin = _twin(value, written)
        near = (other for each in demand.uses for other in each.values if other.span.path == value.span.path)
        if twin and any(other.text == twin.text and abs(other.span.start - value.span.start) < 40 for other in near):
            continue  # the reader allows for both spellings
        before = reader.text[reader.line_span(value.span.start).start : value.span.start] if reader else ""
        if twin and code(twin.text) in before:
            continue  # the line has had the right spelling, so these words are something else
        is_foreign = use.kind == "compare" and produced.values and value.text not in texts and not has_own_field
        if twin and (produced.values or not producers_say(project, demand, value.text, use.span.path)):
            problem, meant = f"holds {code(twin.text)}, never {code(value.text)}", twin.text
        elif is_foreign and not producers_say(project, demand, value.text, use.span.path):
            problem, meant = f"is {listed(texts)}, never {code(value.text)}", nearest(value.text, texts) or ""
        else:
            continue
        remedy = f"write {code(meant)}" if meant else "use one of those"
        is_tied = use.tied or (reader is not None and reader.text.endswith(_LABELLED, 0, value.span.start))
        yield Finding(
            value.span,
            f"{code(name)} in {demand.label} {problem}, so this matches nothing; {remedy}",
            replacements(value.span, meant, texts),
            (Related((twin or written[0]).span, "the producer's spelling"),),
            None if is_tied and not is_value_elsewhere(project, demand, name, value.text, value.span) else "info",
        )


def _refused(value: Value, name: str, allowed: tuple[Value, ...]) -> Finding:
    texts = [each.text for each in allowed]
    meant = nearest(value.text, texts)
    remedy = f"write {code(meant)}" if meant else "make the two lists agree"
    return Finding(
        value.span,
        f"{code(value.text)} will be refused, since the reader takes only {listed(texts)} for {code(name)}; {remedy}",
        replacements(value.span, meant, texts) if value.span.path.endswith(".md") else (),
        (Related(allowed[0].span, "the values that are accepted"),),
    )
