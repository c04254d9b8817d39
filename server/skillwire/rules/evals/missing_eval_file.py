"""An eval names an input file that is not there.

The `files` of an `evals.json` count from the skill's folder, and the paths in a `case.yaml` from the case's. The case
cannot be set up, so the skill goes unmeasured. The fix points to the one file of that name, and is unsafe.

It is a note if the path is git-ignored, or has folders of which none is here: then it may lie in the user's project.
In an `evals.json`, a remark in parentheses may follow the path.

Flagged:
    === skills/tidy/SKILL.md
    === skills/tidy/evals/files/rows.csv
    === skills/tidy/evals/evals.json
    {"evals": [{"id": 1, "prompt": "Tidy this", "files": ["rows.csv"], "expectations": ["Sorts the rows"]}]}

Accepted:
    === skills/tidy/SKILL.md
    === skills/tidy/evals/files/rows.csv
    === skills/tidy/evals/evals.json
    {"evals": [{"id": 1, "prompt": "Tidy this", "files": ["evals/files/rows.csv"], "expectations": ["Sorts the rows"]}]}
"""

from collections.abc import Iterator

from skillwire.project.absences import may_appear
from skillwire.project.database import Project
from skillwire.project.evals import Case, EvalList
from skillwire.project.files import files_under
from skillwire.rules.evals._shapes import each_eval, listed_cases
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Node
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text import paths


@rule("missing-eval-file", "warning", on=each_eval)
def check(project: Project, subject: Case | EvalList) -> Iterator[Finding]:
    if isinstance(subject, Case):
        pairs = (
            pair for key in ("add_dirs", "history_file", "scaffold_script") for pair in subject.setting(key, "context")
        )
        nodes = [node for pair in pairs for node in pair.value.one_or_many()]
        nodes += filter(None, (grader.fields.get("baseline_file") for grader in subject.graders))
        base, others = subject.folder, []
    else:
        nodes = [node for case in listed_cases(subject.source) if (files := case.get("files")) for node in files.items]
        folder = paths.parent(subject.source.path)
        base = paths.parent(folder)
        others = [
            folder,
            subject.plugin.base,
            *(each.root for each in subject.plugin.listings),
        ]
    for node in nodes:
        written = node.string or ""
        if not written or written[0] in "/~" or any(mark in written for mark in "$*<{:\n"):
            continue
        if project.kind(paths.join(base, written)):
            continue
        if isinstance(subject, EvalList) and project.is_file(paths.join(base, _without_remark(written))):
            continue
        elsewhere = next((path for other in others if project.kind(path := paths.join(other, written))), None)
        yield _missing(project, node, base, elsewhere)


def _without_remark(written: str) -> str:
    return written.partition(" (")[0] if written.endswith(")") else written


def _missing(project: Project, node: Node, base: str, elsewhere: str | None) -> Finding:
    written = node.string or ""
    name = paths.name(written).casefold()
    alike = (
        [elsewhere]
        if elsewhere
        else [path for path in files_under(project, base) if paths.name(path).casefold() == name]
    )
    severity: Severity | None = "info" if elsewhere else None  # a harness of the team's own may count from there
    consequence = "a harness that counts from there will not find it" if elsewhere else "the case cannot be set up"
    problem = f"`{written:.100}` is not in `{paths.name(base)}/`, so {consequence}"
    if len(alike) != 1:
        top, slash, _ = written.removeprefix("./").partition("/")
        is_bundled = not slash or project.is_folder(paths.join(base, top))
        is_lost = is_bundled and not may_appear(project, paths.join(base, written))
        return Finding(node.span, f"{problem}; add the file or correct the path", severity=None if is_lost else "info")
    right = paths.relative(alike[0], base)
    fix = Fix.unsafe(f"Change to `{right}`", replace_scalar(node, right))
    return Finding(node.span, f"{problem}; write `{right}`", (fix,), severity=severity)
