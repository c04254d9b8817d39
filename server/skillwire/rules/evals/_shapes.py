"""Where eval files depart from their schemas, for the rules that report it."""

from collections.abc import Iterable, Iterator

from skillwire.facts.own_schemas import Mismatch, mismatches
from skillwire.project.database import Project
from skillwire.project.evals import Case, EvalList, Grader, eval_cases, eval_lists
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.json_tree import json_file
from skillwire.syntax.nodes import Mapping, Node
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.source import Source, per_file
from skillwire.text.spelling import nearest

CHECK_KEYS = ("expectations", "assertions")


def finding(mismatch: Mismatch, consequence: str, severity: Severity | None = None) -> Finding:
    right = mismatch.suggestion
    fixes = (Fix.unsafe(f"Change to `{right}`", replace_scalar(mismatch.node, right)),) if right else ()
    return Finding(mismatch.span, f"{mismatch.problem}, so {consequence}; {mismatch.remedy}", fixes, severity=severity)


@per_file
def list_root(source: Source) -> Node | None:
    """The root of an `evals.json`, unless the file is broken or is in some other harness's format."""
    root = json_file(source).valid_root
    if root is None or any(nearest(pair.name, ("skill_name", "evals")) for pair in root.pairs):
        return root
    cases = [*root.items, *(item for pair in root.pairs for item in pair.value.items)]
    return root if any(case.pair("prompt") and case.pair("expectations") for case in cases) else None


def listed_cases(source: Source) -> list[Node]:
    root = list_root(source)
    listed = root.get("evals") if root else None
    return [case for case in listed.items if isinstance(case, Mapping)] if listed else []


@per_file
def has_foreign_cases(source: Source) -> bool:
    """Whether no case has one prompt or expectations, so that some other harness reads them."""
    cases = listed_cases(source)
    keys = (pair.name for case in cases for pair in case.pairs if not (pair.name == "prompts" and pair.value.items))
    return bool(cases) and not any(nearest(key, ("prompt", "expectations")) for key in keys)


def list_mismatches(project: Project, source: Source) -> Iterator[Mismatch]:
    if root := list_root(source):
        yield from mismatches(root, project.data("evals")["evals_json"], "the file")


def case_mismatches(project: Project, case: Case) -> Iterator[Mismatch]:
    schemas = project.data("evals")
    if case.root:
        supplied = tuple(pair.name for pair in case.header.pairs) if case.header else ()
        yield from mismatches(case.root, schemas["case"], "the case", tuple(set(supplied) - {"schema_version"}))
    if case.prompt and (header := frontmatter(case.prompt)).status == "valid" and not header.cut:
        yield from mismatches(header.fields, schemas["prompt"], "`prompt.md`")
    for grader in case.graders:
        if not (grader.has_own_file and frontmatter(grader.source).cut):
            yield from _grader_mismatches(project, grader)


def _grader_mismatches(project: Project, grader: Grader) -> Iterator[Mismatch]:
    schemas, kind = project.data("evals"), grader.fields.text("type")
    if kind not in schemas["graders"]:
        yield from (
            each for each in mismatches(grader.fields, schemas["grader"], "the grader") if each.kind != "ignored"
        )
        return
    supplied = ("name",) * grader.has_own_file + ("pattern", "criteria") * bool(grader.body)
    yield from mismatches(grader.fields, schemas["graders"][kind], f"this `{kind}` grader", supplied)


def tool_calls(grader: Grader) -> list[Node]:
    """The parts of a grader that describe a tool call: a tool's name, or a mapping with `tool` and `input_match`."""
    kind = grader.fields.text("type")
    if kind == "tool_order":
        return list(filter(None, map(grader.fields.get, ("before", "after"))))
    return [grader.fields] if kind == "tool_used" else []


def each_eval(project: Project, plugin: Plugin) -> Iterable[Case | EvalList]:
    return (*eval_lists(project, plugin), *eval_cases(project, plugin))
