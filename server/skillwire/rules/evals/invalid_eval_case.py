"""A case for `claude plugin eval` does not load.

One wrong type, one unknown key in a grader or in the header of `prompt.md`, or a missing prompt keeps the whole case
out of the run. These headers are strict YAML: nothing repairs them as it does a skill's. A fix guesses the name that
was meant, so it is unsafe.

Flagged:
    === evals/ship/prompt.md
    Ship the release.
    === evals/ship/graders/said.md
    ---
    type: regexp
    pattern: Shipped
    ---

Accepted:
    === evals/ship/prompt.md
    Ship the release.
    === evals/ship/graders/said.md
    ---
    type: regex
    pattern: Shipped
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.evals import Case, eval_cases
from skillwire.rules.evals._shapes import case_mismatches, finding
from skillwire.rules.findings import Finding, Related
from skillwire.rules.registry import rule
from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.syntax.nodes import Mapping
from skillwire.syntax.yaml_tree import parse_yaml, yaml_file
from skillwire.text import paths
from skillwire.text.source import Source
from skillwire.text.spans import Span

_LOST = "the case does not load"


@rule("invalid-eval-case", "error", on=eval_cases)
def check(project: Project, case: Case) -> Iterator[Finding]:
    found = list(_syntax(case))
    mismatches = list(case_mismatches(project, case))
    found += (finding(each, _LOST) for each in mismatches if each.kind != "ignored")
    yield from found
    yield from _duplicates(case)
    for pair in (pair for env in case.setting("env") for pair in env.value.pairs if not pair.name.startswith("EVAL_")):
        yield Finding(
            pair.key.span, f"a case may not set `{pair.name:.60}`, so every run fails; start the name with `EVAL_`"
        )
    if not found:
        yield from _lacking(case)


def _syntax(case: Case) -> Iterator[Finding]:
    if case.settings and (problem := yaml_file(case.settings).problem):
        yield Finding(problem.span, f"this is not valid YAML ({problem.message}), so {_LOST}")
    for source in filter(None, (case.prompt, *case.grader_files)):
        header = frontmatter(source)
        if header.cut:
            yield Finding(
                header.cut, "this `---` ends the header, so all that follows it is lost; write it another way"
            )
        elif header.status in ("dead", "repaired"):
            if problem := parse_yaml(source, header.block.start, header.block.end).problem or header.problem:
                remedy = "correct it, and put any text with special characters in single quotes"
                yield Finding(problem.span, f"the header is not valid YAML ({problem.message}), so {_LOST}; {remedy}")
        elif source is not case.prompt and _is_lost_grader(source):
            message = (
                "this file does not open with a whole `---` header, so it grades nothing; give it one, with a `type`"
            )
            yield Finding(source.line_span(0), message, severity="warning")


def _is_lost_grader(source: Source) -> bool:
    return frontmatter(source).status != "valid" and paths.name(source.path).lower() != "readme.md"


def _duplicates(case: Case) -> Iterator[Finding]:
    seen: dict[str, Span] = {}
    for grader in case.graders:
        node = grader.fields.get("name")
        name = node.string if node else paths.name(grader.source.path)[:-3] if grader.has_own_file else None
        span = node.span if node else grader.source.line_span(0)
        if name and (first := seen.setdefault(name, span)) != span:
            message = f"two graders are called `{name:.60}`, so {_LOST}; rename one"
            yield Finding(span, message, related=(Related(first, "the other one"),))


def _lacking(case: Case) -> Iterator[Finding]:
    source, root = case.settings or case.prompt, case.root
    if source is None:
        return

    def at(key: str) -> Span:
        pair = root.pair(key) if root else None
        return pair.key.span if pair else source.line_span(0)

    in_body = case.prompt and case.prompt.text[body_start(case.prompt) :].strip()
    if case.settings and not isinstance(root, Mapping):
        yield Finding(at(""), f'the file is empty, so {_LOST}; begin with `schema_version: "1.1"`')
    elif not in_body and not any(pair.value.string for pair in case.setting("prompt")):
        remedy = "write it as `execution.prompt`" if case.settings else "write it below the header"
        yield Finding(
            at("prompt" if root and root.pair("prompt") else "execution"), f"there is no prompt, so {_LOST}; {remedy}"
        )
    elif not case.graders:
        remedy = "list one under `graders`" if case.settings else "add one as `graders/<name>.md`"
        yield Finding(at("graders"), f"there is no grader, so {_LOST}; {remedy}")
