"""A code fence is never closed.

All that follows reads as part of the example, so instructions there are likely to be passed over. Where fences are
nested with markers of one length, the model can still make out what was meant, and it is a note. The fixes guess
where the block ends, so they are unsafe.

Flagged:
    === skills/ship/SKILL.md
    ```bash
    make release

    ## Afterwards
    Tell the user the version.

Accepted:
    === skills/ship/SKILL.md
    ```bash
    make release
    ```

    ## Afterwards
    Tell the user the version.
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.nested_fences import inner_opener, meant_ends
from skillwire.syntax.outline import Fence, outline
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_PROSE_AGAIN = rx(r"\n\r?\n(?:#{2,6} |[A-Z][a-z]+ [^\n]{0,200}[.:]\r?(?:\n|$))")
_HOLDS_MARKDOWN = frozenset({"", "markdown", "md", "mdx", "text"})


@rule("unclosed-fence", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, fences = file.source, outline(file.source).fences
    if not fences:
        return
    if not fences[-1].closed:
        yield _at_end(source, fences)
    elif swallowing := _swallowing(source, fences):
        yield _left_open(source, *swallowing)


def _swallowing(source: Source, fences: tuple[Fence, ...]) -> tuple[Fence, int] | None:
    """A block of code that runs on through prose to be closed by the next block's marker."""
    for fence in fences:
        if fence.language not in _HOLDS_MARKDOWN and (inner := inner_opener(source, fence)) is not None:
            if fence.start not in meant_ends(source) and _PROSE_AGAIN.search(source.text, fence.content_start, inner):
                return fence, inner
            return None  # after nested fences, it is unclear which markers open and which close
    return None


def _at_end(source: Source, fences: tuple[Fence, ...]) -> Finding:
    last = fences[-1]
    outer = next((fence for fence in fences if fence.closed and inner_opener(source, fence) is not None), None)
    if outer and (end := meant_ends(source).get(outer.start)) is not None:
        longer = outer.marker + outer.marker[0]
        return Finding(
            source.span(outer.start, outer.start + len(outer.marker)),
            "this fence holds fences of its own length, so it closes early and the last one stays open; "
            "make its markers longer",
            (Fix.unsafe(f"Use {longer}", *(insert(source.path, at, longer[0]) for at in (outer.start, end))),),
            severity="info",
        )
    rest = source.text[last.content_start :]
    if not last.info and not rest.partition("\n")[0].strip():
        line = source.line_span(last.start)
        return Finding(
            source.span(last.start, last.start + len(last.marker)),
            "this marker closes nothing and opens a fence, so all that follows reads as code; remove it",
            (Fix.unsafe("Remove the marker", Edit(source.span(line.start, last.content_start), "")),),
            severity=None if rest.strip() else "info",
        )
    return _left_open(source, last, len(source.text))


def _left_open(source: Source, fence: Fence, limit: int) -> Finding:
    text = source.text
    prose = _PROSE_AGAIN.search(text, fence.content_start, limit) if fence.language not in ("markdown", "md") else None
    end = len(text[: prose.start() if prose else limit].rstrip())
    indent = " " * (fence.start - source.line_span(fence.start).start)
    return Finding(
        source.span(fence.start, source.line_span(fence.start).end),
        "this code fence is never closed, so the text after it reads as code; close it",
        (Fix.unsafe("Close the fence", insert(source.path, end, f"\n{indent}{fence.marker}")),),
    )
