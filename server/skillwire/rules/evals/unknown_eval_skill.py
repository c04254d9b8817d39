"""The `skill_name` of an `evals/evals.json` is not the skill that it tests.

This is what a renamed or copied skill leaves behind. Results are filed under a skill that is not the one measured.
It is a note where the name is no skill's and the folder, or the start of the name, shows which one is meant.

The fix takes the name of the skill whose folder holds the file, and is unsafe.

Flagged:
    === skills/ship/SKILL.md
    === skills/ship/evals/evals.json
    {"skill_name": "release", "evals": []}

Accepted:
    === skills/ship/SKILL.md
    === skills/ship/evals/evals.json
    {"skill_name": "ship", "evals": []}
"""

from collections.abc import Iterator

from skillwire.project.components import component_name, declared_name
from skillwire.project.database import Project
from skillwire.project.evals import EvalList, eval_lists
from skillwire.project.resolve import name_index
from skillwire.rules.evals._shapes import list_root
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.spelling import nearest, squash


@rule("unknown-eval-skill", "warning", on=eval_lists)
def check(project: Project, evals: EvalList) -> Iterator[Finding]:
    root = list_root(evals.source)
    node = root.get("skill_name") if root else None
    if node is None or node.string is None:
        return
    name, index = node.string.rpartition(":")[2], name_index(project, evals.plugin)
    name = next((each for each in index if squash(each) == squash(name)), name) if name not in index else name
    if evals.skill in index.get(name, ()) or (not evals.skill and (name in index or name == evals.plugin.name)):
        return
    right = nearest(name, index)
    if evals.skill:
        right = declared_name(project, evals.skill) or component_name(project, evals.skill)
    problem = "is another skill than this one" if name in index else "matches no skill here"
    remedy = f"write `{right}`" if right else "name the skill under test"
    fixes = (Fix.unsafe(f"Change to `{right}`", replace_scalar(node, right)),) if right and ":" not in right else ()
    message = f"`{node.string:.80}` {problem}, so these evals are mislabelled; {remedy}"
    is_a_label = name not in index and (evals.skill or any(name.startswith(f"{each}-") for each in index))
    yield Finding(node.span, message, fixes, severity="info" if is_a_label else None)
