"""The hooks whose scripts are read, and what their rules share."""

import re
from collections.abc import Iterator
from re import Pattern
from typing import Any

from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_sources
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import hook_summary, run_outcome
from skillwire.rules.findings import Related
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.scripts.located import shown
from skillwire.scripts.summary import Output, Run, Summary
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span
from skillwire.text.wording import brief

BROKEN_SETUP = rx(
    r"(?i)not (?:found|installed|set|available|exist)|must be (?:set|given|provided)"
    r"|missing|requir|usage|invalid (?:json|input)|pars(?:e|ing)|install"
    r"|no such|could ?n|unable|failed to|no working|unknown|no input|decod|non-blocking|warn|(?:cannot"
    r"|can't) (?:find|read)"
)
"""Words with which a hook reports its own trouble, not a verdict."""
BLOCKING = rx(
    r"(?i)(?<!non-)(?<!not )(?<!n't )(?<!never )(?<!without )(?<!code )\bblock(?:ed|ing|s)?\b"
    r"|(?<!permission )\bden(?:y|ied)|not (?:allowed|permitted)"
    r"|forbid|refus|reject|prohibit|protected|must not|⛔|🚫|(?:cannot|can't|do not|don't|never) (?:edit|modify"
    r"|commit|push|write|delete)"
)
"""Words with which it says that it refuses."""
_PHRASE = rx(r"""(?<=["'`])[^"'`\n ]++ [^"'`\n]++|(?<=# ).+""")
CAUTION = rx(r"(?i)⚠|warn|remind|remember|don't|do not|should|must|please|consider|make sure|block(?:ed|ing)\b|danger")
_HANDLER = rx(r"(?m)^\s*+except\b.*:|\bcatch ?[({]")
_ASSIGNMENT = rx(r"\s*+(?:(?:const|let|var|local|readonly) ++)?(\w++) *+=(?!=)[^;&]*+;?\s*+")
READS_STDIN = rx(r"stdin|\$\(cat\b|\bread -(?![^\n]{0,80}<<<)|readFileSync\(0")
_EVENT_FIELD = rx(r"hook_event_name")
_COLOUR = rx(r"(?:\x1b|\\(?:033|e|x1b))\[[\d;]*+m")
_SHORT_LINES = 200
_BLOCK_LINES = 60


class Script(NamedTuple):
    """A hook with its summary."""

    hook: Hook
    summary: Summary
    facts: dict[str, Any]

    @property
    def related(self) -> tuple[Related, ...]:
        return (Related(self.hook.span, f"registered for {self.hook.event} here"),)

    @property
    def goes_ahead(self) -> str:
        """What happens where a block fails."""
        return f"{self.facts['blocks']} goes ahead" if self.facts["blocks"] else "Claude never hears of it"

    def runs_with(self, output: Output) -> list[Run]:
        return [run for run in self.summary.runs if output in run.outputs]

    def ending_like(self, run: Run) -> list[Run]:
        """Every way to the same exit. Some may be ways that no real run takes."""
        return [other for other in self.summary.runs if other.exit == run.exit]

    def last_words(self, run: Run) -> list[Output]:
        """What `run` prints, and no run that exits with 0 does."""
        return [each for each in run.outputs if all(other.exit.code for other in self.runs_with(each))]


def script_of(project: Project, hook: Hook) -> Script:
    return Script(hook, hook_summary(project, hook), event_facts(project.data, hook.event) or {})


def sharing(project: Project, hook: Hook, path: str) -> list[Script]:
    """This hook, and the plugin's others that use the same file."""
    scripts = (script_of(project, other) for other in each_command_hook(project, hook.plugin))
    return [script for script in scripts if script.hook == hook or path in script.summary.files]


def other_events(project: Project, hook: Hook, path: str) -> set[str]:
    """The events besides this hook's for which the same file is used."""
    return {each.hook.event for each in sharing(project, hook, path)} - {hook.event}


def input_fields(project: Project, script: Script) -> list[str]:
    """The top-level fields of the hook's event, the common ones first."""
    return [*project.data("events")["common_input"], *script.facts["input"]]


def takes_effect(project: Project, script: Script, run: Run) -> bool:
    """Whether the run blocks, or tells the model off."""
    found = run_outcome(project, script.hook, run)
    return found is not None and found.outcome in ("block", "feedback")


def is_verdict(project: Project, script: Script, run: Run) -> bool:
    """Whether a failing run objects to the action, and does not report trouble of the hook's own."""
    said = " ".join(each.text for each in script.last_words(run)) or words_before(project, run.exit.span)
    return bool(BLOCKING.search(said)) or not (run.after_error or (BROKEN_SETUP.search(said) and not run.judges_input))


def mentions(project: Project, script: Script, pattern: Pattern[str]) -> bool:
    """Whether the text of any of its files has a match, which covers code that could not be followed."""
    return any(pattern.search(source.text) for source in _sources(project, script))


def reads_event_name(project: Project, script: Script) -> bool:
    return mentions(project, script, _EVENT_FIELD)


def _sources(project: Project, script: Script) -> Iterator[Source]:
    return filter(None, map(project.peek, script.summary.files))


def entry_sources(project: Project, script: Script) -> tuple[Source, ...]:
    """The file that registers the hook, and the scripts that its command names."""
    return script.hook.source, *hook_sources(project, script.hook)


def is_short(project: Project, script: Script) -> bool:
    """Whether its files together are small enough to trust a finding that rests on an absence or on intent.

    In a longer script some of the ways through it are ways that no real run takes, and more of it is logging.
    """
    return sum(map(_filled_lines, _sources(project, script))) <= _SHORT_LINES


def lies_deep(project: Project, script: Script, span: Span) -> bool:
    """Whether the place is in a long script, and not in a file that the hook's command names."""
    return all(each.path != span.path for each in entry_sources(project, script)) and not is_short(project, script)


@per_file
def _filled_lines(source: Source) -> int:
    return sum(bool(line.strip()) for line in source.text.splitlines())


def is_unused(project: Project, script: Script, span: Span) -> bool:
    """Whether its line only assigns to a name that the script's files never use."""
    own = project.peek(span.path)
    assigned = own and _ASSIGNMENT.fullmatch(written(project, own.line_span(span.start)))
    if not assigned or span.path not in script.summary.files:
        return False
    name = re.compile(rf"\b{assigned[1]}\b")
    lines = (line for source in _sources(project, script) for line in source.text.splitlines() if name.search(line))
    own_line = assigned[0].strip()
    others = (_ASSIGNMENT.fullmatch(line) for line in lines if line.strip() != own_line)
    return all(each and each[1] == assigned[1] and not name.search(each.string, each.end(1)) for each in others)


def lead_up(project: Project, span: Span, lines: int) -> str:
    """The text from so many lines above a place to the end of its own line."""
    source = project.peek(span.path)
    if source is None:
        return ""
    first = source.lines.start(max(source.lines.position(span.start)[0] - lines, 0))
    return source.text[max(first, span.start - 200 * lines) : min(source.line_span(span.start).end, span.end + 200)]


def enclosing_lines(project: Project, span: Span) -> Iterator[str]:
    """The lines that open the blocks around a place, innermost first, as far as indentation shows."""
    depth = None
    for line in reversed(lead_up(project, span._replace(end=span.start), _BLOCK_LINES).splitlines()):
        indent = len(line) - len(line.lstrip())
        if line.strip() and (depth is None or indent < depth):
            if depth is not None:
                yield line
            depth = indent


def is_in_handler(project: Project, span: Span) -> bool:
    """Whether it closely follows an `except` or a `catch`."""
    return bool(_HANDLER.search(lead_up(project, span, 3)))


def words_before(project: Project, span: Span) -> str:
    """The words in the strings and comments around an exit whose output is not known."""
    return " ".join(_PHRASE.findall(lead_up(project, span, 2)))


def written(project: Project, span: Span) -> str:
    source = project.peek(span.path)
    return source.text[span.start : span.end] if source else ""


def first_line(project: Project, span: Span) -> Span:
    text = written(project, span)
    return span._replace(end=span.start + len(text.partition("\n")[0].rstrip()))


def excerpt(text: str) -> str:
    return brief(shown(_COLOUR.sub("", text[:300])).replace("`", "'"), 48)
