"""The finding for a JSON file that does not parse, shared by every rule that reads one."""

from skillwire.rules.findings import Finding, Fix
from skillwire.syntax.json_tree import json_file
from skillwire.syntax.nodes import Problem
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_STRING = r'"(?:[^"\\\r\n]++|\\.)*+"?'
_COMMENT = r"//[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_COMMENTS = rx(rf"{_STRING}|({_COMMENT})")
_LAST_COMMAS = rx(rf"{_STRING}|{_COMMENT}|(,)(?=\s*+[\]}}])")


def invalid_json(source: Source, consequence: str) -> Finding | None:
    """None if the file parses. `consequence` completes "…, so ", as in "none of its hooks load"."""
    problem = json_file(source).problem
    if problem is None:
        return None
    fix = _fix(source, problem)
    remedy = f"; {fix.title[0].lower()}{fix.title[1:]}" if fix else ""
    message = f"this is not valid JSON ({problem.message}), so {consequence}{remedy}"
    return Finding(problem.span, message, (fix,) if fix else ())


def _fix(source: Source, problem: Problem) -> Fix | None:
    if problem.kind == "bom":
        return Fix.safe("Remove the byte order mark", Edit(source.span(0, 1), ""))
    if problem.kind == "trailing-comma":
        commas = (match.span() for match in _LAST_COMMAS.finditer(source.text) if match[1])
        return Fix.safe("Remove the comma", *(Edit(source.span(*comma), "") for comma in commas))
    if problem.kind == "comment":
        comments = (match.span() for match in _COMMENTS.finditer(source.text) if match[1])
        return Fix.unsafe("Remove the comment", *(_remove_comment(source, *comment) for comment in comments))
    if problem.message == "expecting ',' delimiter" and source.text.startswith(('"', "{"), problem.span.start):
        end = len(source.text[: problem.span.start].rstrip())
        if "\n" in source.text[end : problem.span.start]:
            return Fix.unsafe("Add the missing comma", Edit(source.span(end, end), ","))
    return None


def _remove_comment(source: Source, start: int, end: int) -> Edit:
    text = source.text
    while start and text[start - 1] in " \t":
        start -= 1
    if text.startswith(("\r\n", "\n"), end) and (not start or text[start - 1] == "\n"):
        end = text.index("\n", end) + 1
    return Edit(source.span(start, end), "")
