"""A `tool_used` grader has a `max` below its `min`.

`min` is 1 unless it is given, so `max: 0` alone, meant as "never calls it", expects from 1 to 0 calls and fails every
run. The fix adds `min: 0`, and is safe.

Flagged:
    === evals/quiet/prompt.md
    What time is it?
    === evals/quiet/graders/no-skill.md
    ---
    type: tool_used
    tool: Skill
    max: 0
    ---

Accepted:
    === evals/quiet/prompt.md
    What time is it?
    === evals/quiet/graders/no-skill.md
    ---
    type: tool_used
    tool: Skill
    min: 0
    max: 0
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.evals import Case, eval_cases
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.syntax.tree_edits import insert_pair


@rule("impossible-grader", "error", on=eval_cases)
def check(project: Project, case: Case) -> Iterator[Finding]:
    for grader in case.graders:
        low, high = grader.fields.get("min"), grader.fields.get("max")
        if grader.fields.text("type") != "tool_used" or high is None:
            continue
        least, most = low.plain() if low else 1, high.plain()
        if type(least) is not int or type(most) is not int or not 0 <= most < least:
            continue
        if low:
            yield Finding(high.span, f"`max: {most}` is below `min: {least}`, so every run fails; change one of them")
        else:
            fix = Fix.safe("Add `min: 0`", insert_pair(grader.source, grader.fields, "min", "0"))
            yield Finding(
                high.span, "`max: 0` is below the default `min` of 1, so every run fails; add `min: 0`", (fix,)
            )
