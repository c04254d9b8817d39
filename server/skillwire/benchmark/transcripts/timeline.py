"""The first pass: which steps ran, in which threads, and whether the run was cut short."""

from bisect import bisect_right

from skillwire.benchmark.inputs import InputProblem, string
from skillwire.benchmark.transcripts.events import (
    FORKED_COMMAND,
    MAIN,
    Broken,
    Call,
    Event,
    Failure,
    LocalOutput,
    Result,
    Said,
    Slash,
    SlashRefused,
    StreamMark,
    Transcript,
    Typed,
    events,
    typed_command,
)
from skillwire.text.records import NamedTuple
from skillwire.text.wording import brief

DISPATCH_TOOLS = ("Agent", "Task")
_MAX_PROBLEMS = 20


class Step(NamedTuple):
    """One use of a skill, command or agent, of whatever plugin."""

    position: int
    name: str
    is_agent: bool
    caller: str
    """The thread in which it was invoked."""
    own_thread: str | None = None
    """For an agent and a forked skill."""

    @property
    def thread(self) -> str:
        return self.own_thread or self.caller


class Refusal(NamedTuple):
    """A step that a hook kept from beginning."""

    step: Step
    reason: str
    plugin: str | None
    """The hook's plugin, where Claude Code names it."""


class Timeline:
    def __init__(self, transcript: Transcript) -> None:
        self.steps: list[Step] = []
        self.refusals: list[Refusal] = []
        self.problems: list[InputProblem] = []
        self.last_words: dict[str, int] = {}
        """For each subagent's thread that ends in text, that text's position."""
        self._aliases: dict[str, str] = {}
        self._invoking: dict[str, Step] = {}
        self._messages: dict[str, str] = {}
        self._unanswered: dict[str, set[str]] = {}
        self._failures: dict[str, str] = {}
        self._broken_ends: dict[str, str] = {}
        self._is_stream = self._finished = self._has_prompts = False
        self._open_command: Step | None = None
        for position, event in events(transcript):
            self._take(position, event)
        first = typed_command(transcript.prompts[0]) if transcript.prompts else None
        if first and self._is_stream and not self._has_prompts:  # `claude -p /name` leaves no trace of the command
            self.steps.append(Step(-1, first.name, False, MAIN))
        self.steps.sort(key=lambda step: step.position)
        self._owners = {step.own_thread: step for step in self.steps if step.own_thread}
        self._inline: dict[str, list[Step]] = {}
        for step in self.steps:
            if not step.own_thread:
                self._inline.setdefault(step.caller, []).append(step)

    def owner(self, thread: str) -> Step | None:
        """The agent or forked skill whose thread this is."""
        return self._owners.get(self._aliases.get(thread, thread))

    def running(self, thread: str, position: int) -> tuple[Step, ...]:
        """The steps that an event belongs to: its thread's owner, and the skill or command last begun in it."""
        inline = self._inline.get(thread, [])
        index = bisect_right(inline, position, key=lambda step: step.position)
        owner = self.owner(thread)
        return (*([owner] if owner else []), *inline[max(index - 1, 0) : index])

    def cut_short(self, *steps: Step) -> str | None:
        """Why the run cannot be judged for these steps. Without any, for the main conversation."""
        threads = {self._aliases.get(step.thread, step.thread) for step in steps} or {MAIN}
        for thread, reason in self._failures.items():
            if self._aliases.get(thread, thread) in threads:
                return reason
        threads.add(MAIN)
        for thread, reason in self._broken_ends.items():
            if self._aliases.get(thread, thread) in threads:
                return reason
        if any(calls and self._aliases.get(thread, thread) in threads for thread, calls in self._unanswered.items()):
            return "the transcript ends in a call that has no answer"
        return "the stream ends without a `result`" if self._is_stream and not self._finished else None

    def _take(self, position: int, event: Event) -> None:
        if isinstance(event, Said | Call):
            self._model_acts(position, event)
        elif isinstance(event, Result):
            self._finished = False
            self._unanswered.get(event.thread, set()).discard(event.id)
            if step := self._invoking.pop(event.id, None):
                self._invoked(step, event)
        elif isinstance(event, Typed):
            self._has_prompts, self._finished, self._open_command = True, False, None
        elif isinstance(event, Slash):
            self._has_prompts = True
            self.steps.append(Step(position, event.name, False, MAIN, event.fork))
            self._open_command = None if event.fork else self.steps[-1]
            if event.fork:
                self._aliases[event.fork.removeprefix(FORKED_COMMAND)] = event.fork
        elif isinstance(event, LocalOutput) and self._open_command:
            self.steps.remove(self._open_command)
            self._open_command = None
        elif isinstance(event, SlashRefused):
            self._has_prompts = True
            self.refusals.append(Refusal(Step(position, event.name, False, MAIN), brief(event.reason), None))
        elif isinstance(event, Failure):
            self._failures.setdefault(event.thread, event.reason)
        elif isinstance(event, StreamMark):
            self._is_stream, self._finished = True, event.finished
        elif isinstance(event, Broken):
            if len(self.problems) < _MAX_PROBLEMS or event.last:
                self.problems.append(event.problem)
            if event.last:
                _, line, reason = event.problem
                self._broken_ends[event.thread] = f"the file ends in broken line {line} ({reason})" if line else reason

    def _model_acts(self, position: int, event: Said | Call) -> None:
        thread = event.thread
        self._finished, self._open_command = False, None
        if not thread.startswith(FORKED_COMMAND):  # a stream gives even a failed fork its last words
            self._failures.pop(thread, None)
        if self._messages.get(thread) != event.message:  # the conversation has moved on from earlier calls
            self._messages[thread], self._unanswered[thread] = event.message, set()
        if isinstance(event, Said):
            if thread != MAIN:
                self.last_words[thread] = position
            return
        self.last_words.pop(thread, None)
        self._unanswered[thread].add(event.id)
        if event.tool == "Skill":
            name = string(event.input.get("skill")).strip().removeprefix("/")
            self._invoking[event.id] = Step(position, name, False, thread)
        elif event.tool in DISPATCH_TOOLS:
            self._invoking[event.id] = Step(position, string(event.input.get("subagent_type")), True, thread, event.id)

    def _invoked(self, step: Step, result: Result) -> None:
        ran_apart = result.id in self._messages or result.id in self._failures
        if result.refused_by_hook:
            said, _, origin = result.text.partition("This hook comes from the ")
            plugin = origin.partition(" ")[0].partition("@")[0]
            self.refusals.append(Refusal(step, brief(said.split(" hook error: ", 1)[-1], 400), plugin or None))
            return
        if result.failed and not ran_apart:
            return
        if result.failed:
            self._failures.setdefault(result.id, brief(result.text))
        if agent := string(result.detail.get("agentId")):
            self._aliases[agent] = result.id
        if agent or ran_apart or result.detail.get("status") == "forked":
            step = step._replace(own_thread=result.id)
        resolved = string(result.detail.get("agentType" if step.is_agent else "commandName"))
        self.steps.append(step._replace(name=resolved) if ":" in resolved else step)
