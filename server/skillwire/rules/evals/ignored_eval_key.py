"""An eval file has a key that nothing reads.

A misspelt or misplaced key in `evals.json` or `case.yaml` is dropped without a word, and the case runs without it. A
key that resembles no known one may be meant for another tool, and is only noted, as is any in a list with no prompts.
The fix is a guess, so it is unsafe.

Flagged:
    === evals/ship/case.yaml
    schema_version: "1.1"
    name: ship
    execution: {prompt: Ship it, allowed-tools: [Skill]}
    graders: [{name: said, type: regex, pattern: Shipped}]

Accepted:
    === evals/ship/case.yaml
    schema_version: "1.1"
    name: ship
    execution: {prompt: Ship it, allowed_tools: [Skill]}
    graders: [{name: said, type: regex, pattern: Shipped}]
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.evals import Case, EvalList
from skillwire.rules.evals._shapes import case_mismatches, each_eval, finding, has_foreign_cases, list_mismatches
from skillwire.rules.findings import Finding, Severity
from skillwire.rules.registry import rule

_LABELS = frozenset({"version", "schema_version", "description", "eval_name", "notes", "tags"})
"""Keys that speak to readers, and are not expected to do anything."""
_OTHER_WORDS = {"input_files": "files", "inputs": "files", "attachments": "files", "timeout": "timeout_seconds"}


@rule("ignored-eval-key", "warning", on=each_eval)
def check(project: Project, subject: Case | EvalList) -> Iterator[Finding]:
    is_case = isinstance(subject, Case)
    found = case_mismatches(project, subject) if isinstance(subject, Case) else list_mismatches(project, subject.source)
    doubt: Severity | None = "info" if isinstance(subject, EvalList) and has_foreign_cases(subject.source) else None
    noted: set[str] = set()
    for mismatch in (each for each in found if each.kind == "ignored"):
        key = str(mismatch.node.plain())
        right = None if mismatch.value and mismatch.value.pairs else _OTHER_WORDS.get(key)  # none of them is a mapping
        if mismatch.suggestion and key not in _LABELS:
            yield finding(mismatch, "it is ignored", doubt)
        elif is_case and (home := _home(project, key)):
            yield finding(mismatch._replace(remedy=f"move it {home}"), "it is ignored")
        elif right and f"`{right}`" in mismatch.remedy:
            yield finding(mismatch._replace(remedy=f"write `{right}`"), "it is ignored", doubt)
        elif key not in noted and key not in _LABELS and not key.startswith(("$", "_")):
            noted.add(key)
            yield finding(mismatch, f"{'`claude plugin eval`' if is_case else 'skill-creator'} ignores it", "info")


def _home(project: Project, key: str) -> str | None:
    top = project.data("evals")["case"]["properties"]
    groups = (f"under `{name}`" for name, schema in top.items() if key in schema.get("properties", ()))
    return "to the top level" if key in top else next(groups, None)
