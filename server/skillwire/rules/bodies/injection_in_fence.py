r"""A shell injection that is shown as an example inside a code fence is run all the same.

Claude Code does not look at fences when it expands injections. It runs the command each time the skill loads, and the
skill does not load at all if the command fails or is not permitted. Move the example to a reference file, which is
read as it is. A fence that only frames a command's output stays quiet, and a Markdown template that may be meant to
be filled in draws a note. The fix puts a backslash before the `!`; it is unsafe because the model sees the backslash.

Flagged:
    === skills/write-command/SKILL.md
    Show the user this example:

    ```markdown
    Build state: !`make status`
    ```

Accepted:
    === skills/review/SKILL.md
    Review this change:

    ```diff
    !`git diff`
    ```
"""

from collections.abc import Iterator

from skillwire.facts.teaching import in_shown_markdown, teaches_authoring
from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.outline import Fence, outline
from skillwire.syntax.sentences import sentence_around
from skillwire.text.edits import insert
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_INJECTION = rx(r"!(?:(?<!\S!)`([^`\n]{1,2000}+)`|(?<=```!)[ \t\r]*+\n\s{0,80}+([^\r\n`]{1,2000}+))")
_SHOWS = rx(r"(?i)\b(?:examples?|samples?|syntax|for instance|like this|e\.g)\b")
_COMPONENT_KEY = rx(r"(?m)^(?:allowed-tools|argument-hint|description):")
_OF_AUTHORING = rx(
    r"(?i)\b(?:(?:slash|custom|new|own|a) (?:command|skill)|(?:command|skill) (?:file|template)|inject|dynamic context)"
)
_PLACEHOLDER = rx(r"<[\w -]+>")


@rule("injection-in-fence", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source = file.source
    if file.component.kind == "agent" or "!" not in source.text:
        return
    fenced: dict[Fence, list[tuple[int, int, str]]] = {}
    for match in _INJECTION.finditer(source.text):
        fence = outline(source).fence_at(match.start())
        if fence and match.start() >= fence.content_start:
            fenced.setdefault(fence, []).append((match.start(), match.end(), (match[1] or match[2]).strip()))
    for fence, found in fenced.items():
        (start, end, command), *others = found
        if _is_example(source, fence, start, command):
            advice = "move the example to a reference file"
            if _PLACEHOLDER.search(command):
                advice += ", or write `$ARGUMENTS` for the placeholder if it is meant to run"
            yield Finding(
                source.span(start, end),
                f"`{command[:60]}` is run each time the {file.component.kind} loads, although it is in a code fence, "
                f"and stops it loading if it is refused or fails; {advice}",
                (Fix.unsafe("Escape the `!`", *(insert(source.path, each[0], "\\") for each in found)),),
                tuple(Related(source.span(*each[:2]), "also run") for each in others),
                None if _is_not_meant_to_run(source, fence, start, command) else "info",
            )


def _is_not_meant_to_run(source: Source, fence: Fence, offset: int, command: str) -> bool:
    """Whether the fence shows a skill or a command, and is no template for a report."""
    if _COMPONENT_KEY.search(source.text, fence.content_start, offset) or source.text.endswith("```", 0, offset):
        return True
    if _PLACEHOLDER.search(command) or teaches_authoring(source) or _OF_AUTHORING.search(source.text):
        return True
    lead = sentence_around(source, source.span(offset, offset)).lead
    return _SHOWS.search(lead) is not None and not command.startswith("date")


def _is_example(source: Source, fence: Fence, offset: int, command: str) -> bool:
    if source.text.startswith("---", fence.content_start) or source.text.endswith("```", 0, offset):
        return True
    if _SHOWS.search(sentence_around(source, source.span(offset, offset)).lead):
        return True
    allowed = frontmatter(source).fields.get("allowed-tools")
    approved = allowed is not None and f"Bash({command.partition(' ')[0]}" in str(allowed.plain())
    return not approved and bool(
        in_shown_markdown(source, offset) or _SHOWS.search(outline(source).section_at(offset).title)
    )
