"""What steps take in, put out, write and open. Claude Code's own framing is taken off here."""

import textwrap
from collections.abc import Collection, Iterator, Sequence

from skillwire.benchmark.inputs import mappings, string
from skillwire.benchmark.transcripts.commands import File, absolute, touches
from skillwire.benchmark.transcripts.events import Call, Final, Result, Said, Slash, Transcript, Typed, events, text_of
from skillwire.benchmark.transcripts.timeline import DISPATCH_TOOLS, Step, Timeline
from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

_EXIT_LINE = rx(r"Exit code -?\d+\n?")
_SHELL_NOTE = rx(r"(?m)^(?:Shell cwd was reset to |Command running in background with ID: ).*")
_LINE_NUMBER = rx(r"(?m)^ *+\d++[\t→]")
_READ_LIMIT = 2000


class Input(NamedTuple):
    steps: tuple[Step, ...]
    position: int
    text: str
    place: str


class Output(NamedTuple):
    steps: tuple[Step, ...]
    position: int
    text: str
    place: str
    fences_only: bool = False
    speaker: Step | None = None
    """For a final message, the subagent whose it is."""


class Wrote(NamedTuple):
    steps: tuple[Step, ...]
    position: int
    file: File
    content: str | None
    whole: bool
    """Whether what the file held before is gone, and `content`, if known, is all of it."""
    keeps_old: bool = False


class Opened(NamedTuple):
    steps: tuple[Step, ...]
    position: int
    file: File
    tool: str
    content: str | None = None
    """The whole file, if the call showed it."""


def inputs(transcript: Transcript, timeline: Timeline, steps: Collection[Step]) -> Iterator[Input | Typed]:
    """The input of `steps`, and all that the human typed."""
    beginning = {step.position: step for step in steps}
    yield from map(Typed, transcript.prompts)
    for position, event in events(transcript):
        begun = beginning.get(position)
        if isinstance(event, Typed):
            yield event
        elif isinstance(event, Slash) and begun:
            yield Input((begun,), position, event.arguments, "arguments")
        elif isinstance(event, Call):
            if begun:
                key, place = ("prompt", "prompt") if begun.is_agent else ("args", "arguments")
                yield Input((begun,), position, string(event.input.get(key)), place)
            running = timeline.running(event.thread, position)
            if callers := tuple(step for step in running if step in steps and step != begun):
                yield from (Input(callers, position, text, f"{event.tool} call") for text in _strings(event.input))


def _strings(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, list):
            pending += item
        elif isinstance(item, dict):
            pending += (each for key, each in item.items() if key != "description")


def effects(
    project: Project, plugins: Sequence[Plugin], transcript: Transcript, timeline: Timeline, steps: Collection[Step]
) -> Iterator[Output | Wrote | Opened]:
    """The output of `steps`, and the files that they wrote and opened. A call counts once it has succeeded."""
    calls: dict[str, tuple[int, tuple[Step, ...], Call]] = {}

    def final(thread: str, position: int, text: str) -> Iterator[Output]:
        if speaker := timeline.owner(thread):
            credited = (*timeline.running(thread, position), *timeline.running(speaker.caller, speaker.position))
            if found := tuple(step for step in credited if step in steps):
                yield Output(found, position, text, "a subagent's final message", speaker=speaker)

    for position, event in events(transcript):
        if isinstance(event, Final) or (isinstance(event, Said) and timeline.last_words.get(event.thread) == position):
            yield from final(event.thread, position, event.text)
        elif isinstance(event, Said | Call):
            running = tuple(step for step in timeline.running(event.thread, position) if step in steps)
            if isinstance(event, Call) and running:
                calls[event.id] = position, running, event
            elif isinstance(event, Said) and running:
                yield Output(running, position, event.text, "a fenced reply", fences_only=True)
        elif isinstance(event, Result):
            if not event.failed and timeline.owner(event.id):
                yield from final(event.id, position, _report(event))
            if event.id not in calls:
                continue
            asked, running, call = calls.pop(event.id)
            if call.tool == "Bash":
                yield Output(running, position, _printed(event), "a command's output")
            if not event.failed and call.tool not in DISPATCH_TOOLS:
                yield from _files(project, plugins, running, asked, call, event)


def _files(
    project: Project, plugins: Sequence[Plugin], steps: tuple[Step, ...], position: int, call: Call, result: Result
) -> Iterator[Wrote | Opened]:
    file = File(absolute(string(call.input.get("file_path")), call.cwd))
    if call.tool == "Write":
        yield Wrote(steps, position, file, string(call.input.get("content")), True)
    elif call.tool in ("Edit", "MultiEdit"):
        edits, text = mappings(call.input.get("edits")) or [call.input], result.detail.get("originalFile")
        if isinstance(text, str):
            for edit in edits:
                count = -1 if edit.get("replace_all") else 1
                text = text.replace(string(edit.get("old_string")), string(edit.get("new_string")), count)
            yield Wrote(steps, position, file, text, True, keeps_old=True)
        else:
            added = "\n".join(string(edit.get("new_string")) for edit in edits)
            yield Wrote(steps, position, file, added, False, keeps_old=True)
    elif call.tool == "Read":
        text = _without_reminders(result.text)
        partial = "offset" in call.input or "limit" in call.input or text.count("\n") >= _READ_LIMIT - 1
        shown = _LINE_NUMBER.sub("", text) if _LINE_NUMBER.match(text) and not partial else None
        yield Opened(steps, position, file, "Read", shown)
    elif call.tool == "Bash":
        command = string(call.input.get("command"))
        words = command.split(None, 2)
        shown = _printed(result) if len(words) == 2 and words[0] == "cat" else None
        for touch in touches(project, plugins, command, call.cwd):
            if touch.writes:
                yield Wrote(steps, position, touch.file, touch.content, not touch.appends, touch.appends)
            else:
                yield Opened(steps, position, touch.file, "a script" if touch.file.mention else "a command", shown)


def _without_reminders(text: str) -> str:
    return text.partition("<system-reminder>")[0]


def _printed(result: Result) -> str:
    if result.failed:
        ran = _EXIT_LINE.match(result.text)
        text = _without_reminders(result.text[ran.end() :]) if ran else ""
    elif "stdout" in result.detail:
        text = f"{string(result.detail['stdout'])}\n{string(result.detail.get('stderr'))}"
    elif result.text.startswith("<persisted-output>"):
        text = result.text.partition("Preview (")[2].partition("\n")[2].partition("</persisted-output>")[0]
    else:
        text = _without_reminders(result.text)
    return _SHELL_NOTE.sub("", text) if "Shell cwd" in text or "in background" in text else text


def _report(result: Result) -> str:
    """A foreground subagent's final message. Empty for one that has only been launched."""
    if result.detail:
        return text_of(result.detail.get("content")) or string(result.detail.get("result"))
    if result.text.startswith("Async agent launched"):
        return ""
    text = result.text.rsplit("\nagentId: ", 1)[0].partition("<usage>")[0]
    return textwrap.dedent(text.split("The report follows:\n", 1)[-1].split("(forked execution).\n\nResult:\n", 1)[-1])
