"""Two cases in an `evals/evals.json` have the same `id`.

Results are filed by id, so one case's results overwrite or mix with the other's. The fix takes the next free number;
it is unsafe because stored results may refer to the old one.

Flagged:
    === skills/ship/SKILL.md
    === skills/ship/evals/evals.json
    {"evals": [{"id": 1, "prompt": "Ship", "expectations": ["Tags"]},
               {"id": 1, "prompt": "Undo", "expectations": ["Reverts"]}]}

Accepted:
    === skills/ship/SKILL.md
    === skills/ship/evals/evals.json
    {"evals": [{"id": 1, "prompt": "Ship", "expectations": ["Tags"]},
               {"id": 2, "prompt": "Undo", "expectations": ["Reverts"]}]}
"""

from collections.abc import Iterator
from itertools import count

from skillwire.project.database import Project
from skillwire.project.evals import EvalList, eval_lists
from skillwire.rules.evals._shapes import listed_cases
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.tree_edits import replace_scalar


@rule("duplicate-eval-id", "warning", on=eval_lists)
def check(project: Project, evals: EvalList) -> Iterator[Finding]:
    ids = [node for case in listed_cases(evals.source) if isinstance(node := case.get("id"), Scalar)]
    free = count(max((node.value for node in ids if isinstance(node.value, int)), default=0) + 1)
    seen: dict[str, Scalar] = {}
    for node in ids:
        if (first := seen.setdefault(str(node.value), node)) is not node:
            number = next(free) if isinstance(node.value, int) else None
            yield Finding(
                node.span,
                f"the id `{node.value!s:.60}` is used twice, so the two cases' results get mixed; give each its own",
                (Fix.unsafe(f"Change to `{number}`", replace_scalar(node, number)),) if number else (),
                (Related(first.span, "first used here"),),
            )
