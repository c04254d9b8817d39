"""A reader asks for a field that the producer's shape does not have.

The model finds nothing under that name, and either guesses or leaves the value out; a script fails or takes its
default. The reader may be prose, a `jq` command, a script in Python, JavaScript or TypeScript, a workflow script or the
`fields` of a contract.

The rule stays silent where the shape is open (it has a `...`, or says "including"), and where the producer names the
field anywhere else. It is an error when a contract's claim breaks a JSON Schema. It is a note where the name may be of
other data: the plugin gives it as a key in another place, or the prose stands far from the file's name with no known
field beside it. Unless it is a slip for a field, so is a name that the step is to build, or one in a file that is known
only by its ending.

The fix guesses the nearest name, or the one field that the reader does not yet use, so it is unsafe.

Flagged:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "n1", "flood_risk": 3}]}
    ```
    === skills/plan/SKILL.md
    Read `.tides/stations.json` and sort the stations by `floodRisk`.

Accepted:
    === skills/survey/SKILL.md
    Write `.tides/stations.json`:

    ```json
    {"stations": [{"id": "n1", "flood_risk": 3}]}
    ```
    === skills/plan/SKILL.md
    Read `.tides/stations.json` and sort the stations by `flood_risk`.
"""

from collections.abc import Iterator

from skillwire.facts.mentions import sentence_at
from skillwire.facts.shapes.model import Shape
from skillwire.facts.shapes.uses import Use
from skillwire.project.database import Project
from skillwire.project.shapes.demands import Demand, fields_named, producers_say
from skillwire.project.shapes.other_data import is_key_elsewhere
from skillwire.rules.findings import Finding, Related, Severity
from skillwire.rules.registry import rule
from skillwire.rules.shapes._subjects import Reader, demands_of, each_reader
from skillwire.rules.shapes._wording import replacements
from skillwire.text.patterns import rx
from skillwire.text.spelling import nearest, squash
from skillwire.text.wording import code, listed

_MAKES = rx(r"(?i)\b(?:build|compute|derive|create|set|collect) (?:an? |the )?`$")
"""What is said of the step's own variable, and not of a field that it reads."""
_VERB_REACH = 20
_MOST_JUDGED = 500
"""Each costs a search of all that the producers say."""


@rule("unknown-field", "error", on=each_reader)
def check(project: Project, reader: Reader) -> Iterator[Finding]:
    reported = set()
    for demand in demands_of(project, reader):
        used = {use.names[-1] for use in demand.uses}
        lacking = {use: _holders(demand, use) for use in demand.uses if use.kind in ("read", "require")}
        unknown = [use for use in lacking if lacking[use]]
        crowded = _crowded_lines(project, demand, unknown)
        for use in unknown[:_MOST_JUDGED]:
            name = use.names[-1]
            holders = lacking[use] if use.span not in reported and use not in crowded else []
            if not holders or producers_say(project, demand, name, use.span.path):
                continue
            reported.add(use.span)
            known = [field.name for holder in holders for field in holder.fields]
            meant = nearest(name, known)
            unused = [each for each in known if each not in used]
            alike = [each for each in unused if squash(each) in squash(name) or squash(name) in squash(each)]
            guess = meant or next((each[0] for each in (alike, unused) if len(each) == 1), None)
            remedy = f"write {code(meant)}" if meant else f"it has {listed(known, 'and')}"
            level = " at this level" if fields_named(demand.shape, name) else ""
            yield Finding(
                use.span,
                f"{demand.label} has no field {code(name)}{level}, so this reads nothing; {remedy}",
                replacements(use.span, guess, (*alike, *unused, *known)),
                (Related(demand.origin, "its shape is given here"),),
                _severity(project, demand, use, meant is not None),
            )


def _severity(project: Project, demand: Demand, use: Use, is_slip: bool) -> Severity:
    if demand.declared:
        return "error" if demand.binding else "warning"
    is_sure = (use.tied or is_slip) and not is_key_elsewhere(project, demand, use.names[-1], use.span)
    return "warning" if is_sure and (is_slip or not _may_be_no_field(project, demand, use)) else "info"


def _may_be_no_field(project: Project, demand: Demand, use: Use) -> bool:
    """Whether the file is known only by its ending, or the step is to make what bears the name."""
    source, start = project.peek(use.span.path), use.span.start
    return demand.label.startswith("`*.") or bool(
        source and _MAKES.search(source.text, max(start - _VERB_REACH, 0), start)
    )


def _crowded_lines(project: Project, demand: Demand, unknown: list[Use]) -> set[Use]:
    """A line or a sentence of prose that names three fields which the data lacks is about other data."""
    lines: dict[object, list[Use]] = {}
    for use in () if demand.declared else unknown:
        if use.span.path.endswith(".md") and (source := project.peek(use.span.path)):
            for stretch in {source.line_span(use.span.start)[1:], sentence_at(source, *use.span[1:])}:
                lines.setdefault((source.path, stretch), []).append(use)
    return {use for uses in lines.values() if len(uses) > 2 for use in uses}


def _holders(demand: Demand, use: Use) -> list[Shape]:
    """The objects that could hold the field, if it is certain that none does."""
    *above, name = use.names
    shape = demand.shape
    if not demand.declared and fields_named(shape, name):
        return []
    records = [each for each in (shape.record, *(field.shape.record for _, field in shape.walk())) if each.fields]
    if use.rooted:
        holder = shape.record
        for step in above:
            field = holder.field(step)
            holder = field.shape.record if field else Shape()
        holders = [holder]
    elif above:
        holders = [field.shape.record for field in fields_named(shape, above[-1])]
    elif use.beside:
        holders = [each for each in records if each.field(use.beside[-1])]
    else:
        holders = records if shape.is_complete else []
    return holders if all(each.closed and not each.field(name) for each in holders) else []
