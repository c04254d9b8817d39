"""A script accepts only certain values for a field, and whoever fills it in is never told which.

The model makes up a plausible spelling, such as `medium` for `Medium`, and the script refuses or drops the entry. The
fix lists the values beside the field. It changes a prompt, so it is unsafe.

Flagged:
    === skills/survey/SKILL.md
    Give each station an `id` and a `risk`, then run `python3 ${CLAUDE_SKILL_DIR}/check.py`.
    === skills/survey/check.py
    import json, sys

    for station in json.load(sys.stdin):
        if station["risk"] not in {"Low", "High"}:
            sys.exit(1)

Accepted:
    === skills/survey/SKILL.md
    Give each station an `id` and a `risk` (`Low` or `High`), then run `python3 ${CLAUDE_SKILL_DIR}/check.py`.
    === skills/survey/check.py
    import json, sys

    for station in json.load(sys.stdin):
        if station["risk"] not in {"Low", "High"}:
            sys.exit(1)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.shapes.restrictions import restrictions
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.text import paths
from skillwire.text.edits import insert
from skillwire.text.spelling import squash
from skillwire.text.wording import code, listed


@rule("untold-values", "info", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    for each in restrictions(project, file.component):
        texts, place = [value.text for value in each.allowed], each.allowed[0].span
        if each.informed or {*map(squash, texts)} & {squash(value.text) for value in each.told}:
            continue
        source = project.peek(each.asked.path)
        fixes = []
        if source and source.text.startswith("`", each.asked.end):
            values = ", ".join(f"`{text}`" for text in texts)
            fixes.append(
                Fix.unsafe("List the values here", insert(source.path, each.asked.end + 1, f" (one of {values})"))
            )
        yield Finding(
            each.asked,
            f"`{paths.name(place.path)}` accepts only {listed(texts)} for {code(each.field)} and nothing here says so, "
            "so a guessed spelling is refused; list the values",
            tuple(fixes),
            (Related(place, "the values that are accepted"),),
        )
