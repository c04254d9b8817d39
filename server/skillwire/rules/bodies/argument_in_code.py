r"""A `$1` that is meant for awk, a shell function or other code is replaced by an argument.

Before the model reads a skill or a command, Claude Code puts its first argument in place of `$0`, its second in place
of `$1`, and so on, code fences included. The code still looks plausible and does something else. It is a note in a
file that shows no sign of taking arguments, since the text stays as it is when none are passed. The fix is safe:
Claude Code turns `\$1` back into `$1`.

Flagged:
    === skills/busiest/SKILL.md
    Count the lines of $ARGUMENTS with `awk '{ hits[$0]++ }'`.

Accepted:
    === skills/busiest/SKILL.md
    Count the lines with `awk '{ hits[\$0]++ }' "$0"`.
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.syntax.outline import Fence, outline
from skillwire.text.edits import insert
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_PLACEHOLDER = rx(r"\$(?<!\\\$)\d{1,2}(?!\w|\.\d)")
_AWK = rx(
    r"awk(?:[ \t]++(?:-[Fv][ \t]*+(?:'[^'\n]*+'|\"[^\"\n]*+\"|[^\s'\"])++|-[\w-]++))*+(?:\s|\\)++'([^'`]{1,4000}+)'"
)
_FUNCTION = rx(
    r"(?m)^([ \t]*+)(?:function +[\w:-]++(?: ?\(\))?|[\w:-]++ ?\(\))\s{0,9}\{"
    r"(?:([^\n]{1,400})\}[ \t\r]*$|((?s:.{1,4000}?))^\1\})"
)
_QUERY = rx(r"\b(?:WHERE|VALUES|AND|SET|LIMIT)\b[^\n$]{0,80}\$\d[^\n]{0,200}")
_REPLACEMENT = rx(r"\.replace(?:All)?\(/[^\n]{1,200}")
_ARGUMENT = rx(r"(?:given|passed|named|supplied) (?:as|in) (?:an |the )?(?:first )?arguments?\b")
_MAX_PLACES = 200
_SHELLS = frozenset({"", "!", "bash", "sh", "shell", "zsh"})
_PROGRAMS = frozenset({"js", "javascript", "ts", "typescript", "tsx", "jsx", "go", "rust", "python", "ruby"})


@rule("argument-in-code", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source = file.source
    if file.component.kind == "agent" or "$" not in source.text:
        return
    places = [match.start() for match in _PLACEHOLDER.finditer(source.text, body_start(source))]
    done: set[int] = set()
    found = []
    for start, end, reader in _code_with_parameters(source, places) if places else ():
        spans = [source.span(*match.span()) for match in _PLACEHOLDER.finditer(source.text, start, end)]
        if spans := [span for span in spans if span.start not in done]:
            done.update(span.start for span in spans)
            found.append((spans, reader))
    if found:
        in_prose = any(place not in done and _is_an_argument(source, place) for place in places[:_MAX_PLACES])
        is_sure = in_prose or _takes_arguments(source) or _shows_usage(file)
        yield from (_finding(file, spans, reader, is_sure) for spans, reader in found)


def _is_an_argument(source: Source, offset: int) -> bool:
    """Whether a placeholder outside every fence is quoted or ticked as a value, which a price is not."""
    return source.text[offset - 1] in '`"' and not outline(source).fence_at(offset)


def _shows_usage(file: ComponentFile) -> bool:
    """Whether the text shows the slash command with something after it, or speaks of its arguments."""
    text, name = file.source.text, file.component.location_name
    usages = (f"{lead}{name} {mark}" for lead in "/:" for mark in ("<", "[", '"', "--"))
    return any(usage in text for usage in usages) or _ARGUMENT.search(text) is not None


def _code_with_parameters(source: Source, places: list[int]) -> Iterator[tuple[int, int, str]]:
    if "awk" in source.text:
        for match in _AWK.finditer(source.text, body_start(source)):
            if not source.text.startswith(("$", '"$'), match.end()):  # the quotes close to let an argument in
                yield *match.span(1), "awk"
    for fence in dict.fromkeys(map(outline(source).fence_at, places)):
        if fence:
            yield from _in_fence(source.text, fence)


def _in_fence(text: str, fence: Fence) -> Iterator[tuple[int, int, str]]:
    start, end = fence.content_start, fence.content_end
    if fence.language == "awk":
        yield start, end, "awk"
    elif fence.language in _SHELLS:
        for match in _FUNCTION.finditer(text, start, end):
            yield *match.span(match.lastindex or 0), "the shell function"
    elif fence.language in _PROGRAMS:
        for pattern, reader in ((_QUERY, "the query"), (_REPLACEMENT, "the replacement")):
            yield from ((*match.span(), reader) for match in pattern.finditer(text, start, end))


@per_file
def _takes_arguments(source: Source) -> bool:
    fields = frontmatter(source).fields
    return bool(fields.get("argument-hint") or fields.get("arguments")) or "$ARGUMENTS" in source.text


def _finding(file: ComponentFile, spans: list[Span], reader: str, is_sure: bool) -> Finding:
    source, first = file.source, spans[0]
    written = source.text[first.start : first.end]
    return Finding(
        first,
        f"`{written}` is meant for {reader}, but is replaced by word {int(written[1:]) + 1} of the "
        f"{file.component.kind}'s arguments when there is one; write `\\{written}`",
        (Fix.safe("Escape it with a backslash", *(insert(span.path, span.start, "\\") for span in spans)),),
        tuple(Related(span, "also replaced") for span in spans[1:]),
        None if is_sure else "info",
    )
