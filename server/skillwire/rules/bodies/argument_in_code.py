r"""A `$1` that is meant for awk, a shell function or other code is replaced by an argument.

Before the model reads a skill or a command, Claude Code puts its first argument in place of `$0`, its second in place
of `$1`, and so on, code fences included. The code still looks plausible and does something else. Only an awk
program that just prints fields, such as `awk -F: '{print $1}'`, is spared.

A `$1` stays as it is when fewer than two words are passed. So it is a warning only if the file takes that many, going
by its `argument-hint`, a line of usage or its use of them, and only in code that the model is to run. Otherwise it is a
note.

The fix is safe: Claude Code turns `\$1` back into `$1`.

Flagged:
    === skills/busiest/SKILL.md
    Count the lines of $ARGUMENTS with `awk '{ hits[$0]++ }'`.

Accepted:
    === skills/busiest/SKILL.md
    Count the lines with `awk '{ hits[\$0]++ }' "$0"`.
"""

from collections import Counter
from collections.abc import Iterator

from skillwire.facts.teaching import in_shown_markdown, is_example
from skillwire.project.database import Project
from skillwire.rules.bodies._arguments import most_words
from skillwire.rules.bodies._layout import is_only_read
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax import fence_languages
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import Fence, outline
from skillwire.syntax.sentences import sentence_around
from skillwire.text.edits import insert
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_PLACEHOLDER = rx(r"\$(?<!\\\$)\d{1,2}(?!\w|\.\d)")
_AWK = rx(
    r"awk(?:[ \t]++(?:-[Fv][ \t]*+(?:'[^'\n]*+'|\"[^\"\n]*+\"|[^\s'\"])++|-[\w-]++))*+(?:\s|\\)++'([^'`]{1,4000}+)'"
)
_SPARED = rx(r"""awk(?: -F ?(?:'[^'\n]{1,20}'|"[^"\n]{1,20}"|[^\s'"]{1,20}))? '\{ ?print(?:,? \$\d{1,2})++ ?\}'""")
"""An awk program that only prints fields, which Claude Code leaves as it is."""
_FUNCTION = rx(
    r"(?m)^([ \t]*+)(?:function +([\w:-]++)(?: ?\(\))?|([\w:-]++) ?\(\))\s{0,9}\{"
    r"(?:([^\n]{1,400})\}[ \t\r]*$|((?s:.{1,4000}?))^\1\})"
)
_ONE_LINER = rx(r"\b(?:perl|ruby|node)(?: -[\w.]++)++(?<=[eEp]) '([^'`]++)'(?!\"?\$)")
_GROUP = rx(r"(?:\b[sm][/{|#]|[~(' ]/(?![ /]))(?:\\.|[^/\\(]|\(\?){0,200}+\(")
_WRITTEN_SCRIPT = rx(r"""(?m)<<-? ?(['"])(\w++)\1[^\n]{0,200}\n[ \t]*+#!((?s:.{1,8000}?))^[ \t]*+\2\b""")
_QUERY = rx(r"\b(?:WHERE|VALUES|AND|SET|LIMIT)\b[^\n$]{0,80}\$\d[^\n]{0,200}")
_REPLACEMENT = rx(r"\.replace(?:All)?\(/[^\n]{1,200}")
_COMMENT = rx(r"(?m)^[ \t]*+(?:#|//).*")
_SLASH_COMMAND = rx(r"\s*+/[\w:-]++\s")
_NAME = rx(r"[\w-]++(?::++[\w-]++)*+")
_LONGEST = len("$10.5")
_MAX_PLACES = 200
_LONGEST_LINE = 1000
_SHELLS = fence_languages.SHELL | {"", "!"}
_PROGRAMS = frozenset({"js", "javascript", "ts", "typescript", "tsx", "jsx", "go", "rust", "python", "ruby"})


@rule("argument-in-code", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source = file.source
    if file.component.kind == "agent" or "$" not in source.text:
        return
    first = max(body_start(source), source.text.find("$"))
    places = [match.start() for match in _PLACEHOLDER.finditer(source.text, first, source.text.rfind("$") + _LONGEST)]
    done: set[int] = set()
    found = []
    for start, end, reader, is_run in _code_with_parameters(source, places) if places else ():
        spans = [source.span(*match.span()) for match in _PLACEHOLDER.finditer(source.text, start, end)]
        spans = [span for span in spans if span.start not in _spared(source)]
        if reader == "awk":  # it does not read a field inside a string, so an argument is meant there
            spans = [span for span in spans if not _is_in_string(source.text, start, span.start)]
        elif reader == "the pattern's group":  # groups count from 1
            spans = [span for span in spans if _index(source, span.start)]
        if spans := [span for span in spans if span.start not in done]:
            done.update(span.start for span in spans)
            found.append((spans, reader, is_run))
    if found:
        used = {_index(source, at) for at in places[:_MAX_PLACES] if at not in done and _is_an_argument(source, at)}
        words = most_words(file)
        if words or used.isdisjoint(_index(source, at) for at in done):  # or else the prose only explains the code
            words = max([words, *(index + 1 for index in used)])
        words = 0 if is_only_read(file.component) else words
        for spans, reader, is_run in found:
            spans.sort(key=lambda span: not _does_harm(source, span.start, words))
            yield _finding(file, spans, reader, is_run and _does_harm(source, spans[0].start, words))


def _does_harm(source: Source, offset: int, words: int) -> bool:
    """Whether so many words reach a placeholder, and it is in code that is run, not only shown."""
    if _index(source, offset) >= words or in_shown_markdown(source, offset):
        return False
    if is_example(sentence_around(source, source.span(offset, offset))):
        return False
    fence = outline(source).fence_at(offset)
    return fence is None or not (
        fence.language not in (*_SHELLS, "awk")
        or _COMMENT.match(source.text, source.line_span(offset).start)
        or _SLASH_COMMAND.match(source.text, fence.content_start)
    )


@per_file
def _spared(source: Source) -> frozenset[int]:
    programs = (program.span() for program in _SPARED.finditer(source.text))
    return frozenset(each.start() for program in programs for each in _PLACEHOLDER.finditer(source.text, *program))


@per_file
def _names(source: Source) -> Counter[str]:
    """How often each word occurs outside comments. A function that is called occurs twice."""
    return Counter(_NAME.findall(_COMMENT.sub("", source.text)))


def _index(source: Source, offset: int) -> int:
    digits = source.text[offset + 1 : offset + 3]
    return int(digits if digits.isdecimal() else digits[0])


def _is_in_string(text: str, start: int, offset: int) -> bool:
    return text.endswith('"', start, offset) and text.count('"', start, offset) % 2 == 1


def _is_an_argument(source: Source, offset: int) -> bool:
    """Whether a placeholder outside every fence is quoted or ticked alone, as neither a price nor code is."""
    quote = source.text[offset - 1]
    return quote in '`"' and source.text.startswith(quote, offset + 2) and not outline(source).fence_at(offset)


def _code_with_parameters(source: Source, places: list[int]) -> Iterator[tuple[int, int, str, bool]]:
    """Where each piece of code starts and ends, what reads its parameters, and whether it is put to use."""
    if "awk" in source.text:
        for match in _AWK.finditer(source.text, body_start(source)):
            if not source.text.startswith(("$", '"$'), match.end()):  # the quotes close to let an argument in
                yield *match.span(1), "awk", True
    for line in dict.fromkeys(map(source.line_span, places[:_MAX_PLACES])):
        for match in _ONE_LINER.finditer(source.text, line.start, min(line.end, line.start + _LONGEST_LINE)):
            if _GROUP.search(match[0]):
                yield *match.span(1), "the pattern's group", True
    for fence in dict.fromkeys(map(outline(source).fence_at, places)):
        if fence:
            yield from _in_fence(source, fence)


def _in_fence(source: Source, fence: Fence) -> Iterator[tuple[int, int, str, bool]]:
    text, start, end = source.text, fence.content_start, fence.content_end
    if fence.language == "awk":
        yield start, end, "awk", True
    elif fence.language in _SHELLS:
        for match in _FUNCTION.finditer(text, start, end):
            yield *match.span(match.lastindex or 0), "the shell function", _names(source)[match[2] or match[3]] > 1
        for match in _WRITTEN_SCRIPT.finditer(text, start, end):
            yield *match.span(3), "the script", True
    elif fence.language in _PROGRAMS:
        for pattern, reader in ((_QUERY, "the query"), (_REPLACEMENT, "the replacement")):
            yield from ((*match.span(), reader, False) for match in pattern.finditer(text, start, end))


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
