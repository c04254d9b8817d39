"""A code fence is never closed.

All that follows reads as part of the example, so instructions there are likely to be passed over. It is a note where
the model can still make out what was meant: no prose follows, fences are nested with markers of one length, the closing
marker shares its line with other text, a marker is merely left over, or it is indented as code. In a fence that shows
Markdown, headings alone are not prose. The fixes guess where the block ends, so they are unsafe.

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
from skillwire.syntax import fence_languages
from skillwire.syntax.nested_fences import inner_opener, meant_ends
from skillwire.syntax.outline import Fence, outline
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_PROSE_AGAIN = rx(r"\n\r?\n(?:#{2,6} |[A-Z][a-z]+ [^\n]{0,200}[.:]\r?(?:\n|$))")
_SENTENCE = rx(r"(?m)^(?:\d+\. |[-*] )?[A-Z*][\w*]* [^\n]{0,400}[.:]\r?$")
_HEADING = rx(r"(?m)^#{2,6} ")
_ITEM = rx(r" |[-*+] |\d+[.)] ")
_MAX_INFO_WORDS = 4
_CODE_INDENT = 4


@rule("unclosed-fence", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, fences = file.source, outline(file.source).fences
    if not fences:
        return
    if not fences[-1].closed:
        if fences[-1].info.count(" ") < _MAX_INFO_WORDS:  # or else a sentence about fences was wrapped there
            yield _at_end(source, fences)
    elif swallowing := _swallowing(source, fences):
        yield _left_open(source, *swallowing)


def _swallowing(source: Source, fences: tuple[Fence, ...]) -> tuple[Fence, int] | None:
    """A block of code that runs on through prose to be closed by the next block's marker."""
    for fence in fences:
        if fence.language not in fence_languages.PROSE and (inner := inner_opener(source, fence)) is not None:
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
            "this marker closes nothing and opens a fence, so all that follows reads as code; "
            "remove it, or mend the block that it was meant to close",
            (Fix.unsafe("Remove the marker", Edit(source.span(line.start, last.content_start), "")),),
            severity="info",
        )
    found = _left_open(source, last, len(source.text))
    has_prose = _SENTENCE.search(rest) or (last.language not in fence_languages.MARKDOWN and _HEADING.search(rest))
    is_sure = has_prose and not _is_indented_code(source, last) and (last.info or not _may_be_nested(source, fences))
    return found if is_sure else found._replace(severity="info")


def _is_indented_code(source: Source, fence: Fence) -> bool:
    """Whether the marker is set in by four, and not as part of a list's item."""
    if fence.start - source.line_span(fence.start).start < _CODE_INDENT:
        return False
    above = (line for line in reversed(source.text[: fence.start].splitlines()) if line[:_CODE_INDENT].strip())
    return not _ITEM.match(next(above, ""))


def _may_be_nested(source: Source, fences: tuple[Fence, ...]) -> bool:
    """Whether a bare marker at the end may be meant to close an earlier fence."""
    return any(
        fence.language in fence_languages.MARKDOWN or inner_opener(source, fence) is not None for fence in fences[:-1]
    )


def _left_open(source: Source, fence: Fence, limit: int) -> Finding:
    text = source.text
    prose = (
        _PROSE_AGAIN.search(text, fence.content_start, limit)
        if fence.language not in fence_languages.MARKDOWN
        else None
    )
    end = len(text[: prose.start() if prose else limit].rstrip())
    indent = " " * (fence.start - source.line_span(fence.start).start)
    fault = (
        "is not closed before the next, so the text between"
        if fence.closed
        else "is never closed, so the text after it"
    )
    return Finding(
        source.span(fence.start, source.line_span(fence.start).end),
        f"this code fence {fault} reads as code; close it",
        (Fix.unsafe("Close the fence", insert(source.path, end, f"\n{indent}{fence.marker}")),),
        severity="info" if text.find(fence.marker, fence.content_start, end) >= 0 else None,
    )
