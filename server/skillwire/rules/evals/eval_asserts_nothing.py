"""A case in an `evals/evals.json` has nothing to be graded on.

With no `expectations` or `assertions`, any answer passes. A file in which every case has only an `expected_output`
is a usual first draft, and is only noted. So is a single such case, with or without an empty list. A case with no
`prompt`, or with lists or objects of its own, belongs to another harness and is left alone.

Flagged:
    === skills/ship/SKILL.md
    === skills/ship/evals/evals.json
    {"evals": [{"id": 1, "prompt": "Ship it", "expectations": []}]}

Accepted:
    === skills/ship/SKILL.md
    === skills/ship/evals/evals.json
    {"evals": [{"id": 1, "prompt": "Ship it", "assertions": [{"id": "tag", "text": "Tags the release"}]}]}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.evals import EvalList, eval_lists
from skillwire.rules.evals._shapes import CHECK_KEYS, listed_cases
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Node, Pair, Sequence
from skillwire.text.spelling import nearest

_OTHER_CHECKS = ("should_trigger", "expected_behavior", "rubric", "graders")
_REMEDY = "so any answer passes; list under `expectations` what a good one does"


@rule("eval-asserts-nothing", "warning", on=eval_lists)
def check(project: Project, evals: EvalList) -> Iterator[Finding]:
    cases = listed_cases(evals.source)
    if cases and all(case.get("expected_output") and not _checks(case) for case in cases):
        if not any(map(cases[0].pair, _OTHER_CHECKS)):
            yield Finding(cases[0].pairs[0].key.span, f"no case has assertions yet, {_REMEDY}", severity="info")
        return
    for case in cases:
        checks = _checks(case)
        if _is_graded_otherwise(case) or any(_says_something(pair.value) for pair in checks):
            continue
        place = checks[0] if checks else case.pair("prompt") or case.pairs[0]
        is_draft = case.text("expected_output")
        yield Finding(place.key.span, f"this case asserts nothing, {_REMEDY}", severity="info" if is_draft else None)


def _is_graded_otherwise(case: Node) -> bool:
    own = [pair for pair in case.pairs if pair.name not in (*CHECK_KEYS, "files", "tags", "expected_output")]
    has_checks = any(
        pair.name in _OTHER_CHECKS or pair.name.startswith("expect") or pair.value.items or pair.value.pairs
        for pair in own
    )
    return has_checks or not case.pair("prompt")


def _checks(case: Node) -> list[Pair]:
    """A misspelt key counts, since it has a finding of its own."""
    exact = [pair for key in CHECK_KEYS if (pair := case.pair(key))]
    return exact or [pair for pair in case.pairs if nearest(pair.name, CHECK_KEYS)]


def _says_something(checks: Node) -> bool:
    return not isinstance(checks, Sequence) or any(item.string is None or item.string.strip() for item in checks.items)
