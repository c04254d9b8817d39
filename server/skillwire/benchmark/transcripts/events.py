"""The rows of a stream-json or stored transcript, reduced to one sequence of events."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from skillwire.benchmark.inputs import InputProblem, mapping, mappings, string
from skillwire.text.records import NamedTuple
from skillwire.text.wording import brief

MAIN = ""
"""The thread of the main conversation. Another is named by the call that started it, or else by its agent's id."""
FORKED_COMMAND = "forked-command-"
"""What the name of a thread begins with if a slash command forked it."""
UNFINISHED = "unfinished"
"""The subtype of the `result` with which `record` closes a run that it had to end."""
_SKILL_BODY = "Base directory for this skill:"
_NOT_TYPED = ("isMeta", "isSynthetic", "isCompactSummary")


class Row(NamedTuple):
    data: dict[str, Any]
    thread: str = MAIN
    """The thread of the file that it comes from."""


class Broken(NamedTuple):
    problem: InputProblem
    thread: str
    last: bool


class Transcript(NamedTuple):
    path: str
    size: int
    """In bytes, with its subagents."""
    rows: Callable[[], Iterable[Row | Broken]]
    """Reads it from the start, with its subagents' rows merged in by time."""
    prompts: tuple[str, ...] = ()
    """What the human is known to have typed. A stream often leaves it out."""


class Said(NamedTuple):
    thread: str
    text: str
    message: str


class Call(NamedTuple):
    thread: str
    id: str
    tool: str
    input: dict[str, Any]
    cwd: str
    message: str


class Result(NamedTuple):
    thread: str
    id: str
    text: str
    failed: bool
    refused_by_hook: bool
    detail: dict[str, Any]
    """Claude Code's own record of the result, where it keeps one."""


class Typed(NamedTuple):
    text: str


class Slash(NamedTuple):
    name: str
    arguments: str
    fork: str | None = None


class SlashRefused(NamedTuple):
    name: str
    reason: str


class LocalOutput(NamedTuple):
    """The last slash command was answered by Claude Code itself, as `/model` is."""


class Final(NamedTuple):
    """A subagent's final message."""

    thread: str
    text: str


class Failure(NamedTuple):
    thread: str
    reason: str


class StreamMark(NamedTuple):
    """A stream's `init`, or with `finished` its `result`."""

    finished: bool


Event = Said | Call | Result | Typed | Slash | SlashRefused | LocalOutput | Final | Failure | StreamMark | Broken


def events(transcript: Transcript) -> Iterator[tuple[int, Event]]:
    """Each event with its position, which is the same on every pass."""
    decoder = _Decoder()
    return enumerate(event for row in transcript.rows() for event in decoder.decode(row))


def text_of(content: object) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(string(block.get("text")) for block in mappings(content) if block.get("type") == "text")


def typed_command(text: str) -> Slash | None:
    """The command in a prompt such as `/tides:survey the coast`."""
    name, *rest = text.split(None, 1) or [""]
    return Slash(name[1:], "".join(rest)) if name.startswith("/") else None


def _tag(text: str, name: str, *, outermost: bool = False) -> str:
    rest = text.partition(f"<{name}>")[2]
    return (rest.rpartition if outermost else rest.partition)(f"</{name}>")[0]


class _Decoder:
    def __init__(self) -> None:
        self.cwd = "/"
        self.last_command: Slash | None = None
        self.forks: dict[str, None] = {}

    def decode(self, row: Row | Broken) -> Iterator[Event]:
        if isinstance(row, Broken):
            yield row
            return
        data, kind = row.data, row.data.get("type")
        self.cwd = string(data.get("cwd")) or self.cwd
        if kind == "system":
            yield from self.system(data)
        elif kind == "result":
            if data.get("is_error"):
                cause = string(data.get("result")) or string(data.get("subtype")).replace("_", " ")
                yield Failure(MAIN, brief(cause) or "an error")
            yield StreamMark(data.get("subtype") != UNFINISHED)
        elif kind == "attachment":
            attachment = mapping(data.get("attachment"))
            if attachment.get("type") == "queued_command":
                yield from self.user_text(attachment, row.thread, text_of(attachment.get("prompt")))
        elif kind in ("assistant", "user"):
            thread = row.thread or _thread_of(data)
            if thread.startswith(FORKED_COMMAND) and thread not in self.forks:
                self.forks[thread] = None
                name = string(data.get("parent_tool_use_id")).removeprefix(FORKED_COMMAND)
                if command := Slash(name, "") if name else self.last_command:
                    yield command._replace(fork=thread)
            yield from self.assistant(data, thread) if kind == "assistant" else self.user(data, thread)

    def system(self, data: dict[str, Any]) -> Iterator[Event]:
        kind, content = data.get("subtype"), string(data.get("content"))
        if kind == "init":
            yield StreamMark(False)
        elif kind == "task_notification":
            thread = string(data.get("tool_use_id")) or string(data.get("task_id"))
            yield from _task_end(thread, string(data.get("status")), string(data.get("summary")))
        elif kind == "local_command" and content.startswith("<local-command-std"):
            yield LocalOutput()
        elif "operation blocked by hook:" in content:
            reason, _, prompt = content.partition("blocked by hook:")[2].rpartition("Original prompt:")
            if command := typed_command(prompt):
                yield SlashRefused(command.name, reason)

    def assistant(self, data: dict[str, Any], thread: str) -> Iterator[Event]:
        message = mapping(data.get("message"))
        content, identity = message.get("content"), string(message.get("id"))
        if data.get("is_api_error_message") or data.get("isApiErrorMessage"):
            yield Failure(thread, brief(text_of(content)) or "an API error")
            return
        if "local_command_source" in data:  # how a stream hands over the last words of a forked command
            thread = next(reversed(self.forks), thread)
        for block in [{"type": "text", "text": content}] if isinstance(content, str) else mappings(content):
            if block.get("type") == "text":
                yield Said(thread, string(block.get("text")), identity)
            elif block.get("type") == "tool_use":
                call, tool = string(block.get("id")), string(block.get("name"))
                yield Call(thread, call, tool, mapping(block.get("input")), self.cwd, identity)

    def user(self, data: dict[str, Any], thread: str) -> Iterator[Event]:
        content = mapping(data.get("message")).get("content")
        results = [block for block in mappings(content) if block.get("type") == "tool_result"]
        if not results:
            yield from self.user_text(data, thread, text_of(content))
        detail = mapping(data.get("tool_use_result") or data.get("toolUseResult")) if len(results) == 1 else {}
        by_hook = mapping(data.get("permissionDecision")).get("source") == "hook" or any(
            meta.get("refused_by") == "hook" for meta in mappings(data.get("tool_result_meta"))
        )
        for block in results:
            text, failed = text_of(block.get("content")), bool(block.get("is_error"))
            refused = failed and (by_hook or text.startswith("PreToolUse:"))
            yield Result(thread, string(block.get("tool_use_id")), text, failed, refused, detail)

    def user_text(self, data: dict[str, Any], thread: str, text: str) -> Iterator[Event]:
        opening = text[:200].lstrip()
        if mapping(data.get("origin")).get("kind") == "task-notification" or opening.startswith("<task-notification>"):
            status = _tag(text, "status")
            report = _tag(text, "result", outermost=True) if status == "completed" else _tag(text, "summary")
            yield from _task_end(_tag(text, "tool-use-id") or _tag(text, "task-id"), status, report)
        elif thread != MAIN or any(map(data.get, _NOT_TYPED)) or opening.startswith(_SKILL_BODY):
            return
        elif opening.startswith("<local-command-std"):
            yield LocalOutput()
        elif opening.startswith(("<command-message>", "<command-name>")):
            arguments = _tag(text, "command-args", outermost=True)
            yield Typed(arguments)
            yield Slash(_tag(text, "command-name").strip().removeprefix("/"), arguments)
        else:
            self.last_command = typed_command(text)
            yield Typed(text)


def _thread_of(data: dict[str, Any]) -> str:
    if data.get("isSidechain"):
        return string(data.get("agentId")) or "sidechain"
    parent = string(data.get("parent_tool_use_id"))
    return FORKED_COMMAND + string(data.get("agent_id")) if parent.startswith(FORKED_COMMAND) else parent


def _task_end(thread: str, status: str, report: str) -> Iterator[Event]:
    if thread and status == "completed":
        yield Final(thread, report)
    elif thread and status:
        yield Failure(thread, brief(f"its task {status}: {report}"))
