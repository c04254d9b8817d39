r"""A grader's pattern is not a JavaScript regular expression.

The grader throws on every run, which scores as a failure of the plugin. The usual cause is a leading `(?i)`, as
Python and grep have it. The fix moves it to `flags`, and is safe. An `input_match` has no flags: there the fix is
`(?i:…)`.

Flagged:
    === evals/ship/prompt.md
    Ship the release.
    === evals/ship/graders/said.md
    ---
    type: regex
    pattern: (?i)shipped
    ---

Accepted:
    === evals/ship/prompt.md
    Ship the release.
    === evals/ship/graders/said.md
    ---
    type: regex
    pattern: shipped
    flags: i
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.evals import Case, Grader, eval_cases
from skillwire.rules.evals._shapes import tool_calls
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.js_patterns import pattern_error
from skillwire.syntax.nodes import Node, Scalar
from skillwire.syntax.tree_edits import insert_pair, replace_scalar
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_INLINE_FLAGS = rx(r"\(\?([ims]+)\)")
_THROWS = "so the grader throws and every run fails it"


@rule("invalid-eval-pattern", "error", on=eval_cases)
def check(project: Project, case: Case) -> Iterator[Finding]:
    for grader in case.graders:
        if grader.fields.text("type") == "regex":
            yield from _regex(grader)
        for call in tool_calls(grader):
            if (node := call.get("input_match")) and node.string:
                yield from _input_match(node, node.string)


def _regex(grader: Grader) -> Iterator[Finding]:
    source, node, old = grader.source, grader.fields.get("pattern"), grader.fields.get("flags")
    pattern, flags = (node.string if node else grader.body) or "", (old and old.string) or ""
    start = node.span.start if node else source.text.find(pattern, body_start(source))
    span = node.span if node else source.span(start, start + len(pattern))
    if old and len(set(flags)) < len(flags):
        yield Finding(old.span, f"`{flags:.20}` repeats a flag, {_THROWS}; write each once")
    error = pattern_error(pattern, "".join(flag for flag in "imsuv" if flag in flags))
    if error is None:
        return
    inline = _INLINE_FLAGS.match(pattern)
    at = source.text.find(inline[0], span.start, span.end) if inline else -1
    if inline is None or at < 0:
        yield _invalid(span, error)
        return
    span, merged, rest = (
        source.span(at, at + inline.end()),
        "".join(dict.fromkeys(flags + inline[1])),
        pattern[inline.end() :],
    )
    is_plain = isinstance(node, Scalar) and not node.style
    removal = replace_scalar(node, rest) if node and is_plain else Edit(span, "")
    addition = replace_scalar(old, merged) if old else insert_pair(source, grader.fields, "flags", merged, first=True)
    fix = Fix.safe(f"Move it to `flags: {merged}`", removal, addition)
    yield Finding(span, f"JavaScript has no `{inline[0]}`, {_THROWS}; write `flags: {merged}`", (fix,))


def _input_match(node: Node, pattern: str) -> Iterator[Finding]:
    if (error := pattern_error(pattern)) is None:
        return
    if inline := _INLINE_FLAGS.match(pattern):
        fix = Fix.safe("Make it a group", replace_scalar(node, f"(?{inline[1]}:{pattern[inline.end() :]})"))
        message = (
            f"JavaScript has no `{inline[0]}`, so no call ever matches; write `(?{inline[1]}:…)` around the pattern"
        )
        yield Finding(node.span, message, (fix,))
    else:
        yield Finding(
            node.span, f"JavaScript refuses this pattern ({error.lower()}), so no call ever matches; correct it"
        )


def _invalid(span: Span, error: str) -> Finding:
    return Finding(span, f"JavaScript refuses this pattern ({error.lower()}), {_THROWS}; correct it")
