"""One conversation with the user's Claude Code, kept as a stream-json transcript."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from typing import IO, Any, Literal

from skillwire.benchmark.inputs import mapping, mappings, string
from skillwire.text.records import NamedTuple
from skillwire.text.wording import brief

_EXIT_SECONDS = 5


class Ending(NamedTuple):
    """`limited` concerns this run alone. After `stopped`, such as a rate limit, no other run would do better."""

    kind: Literal["finished", "limited", "stopped"]
    reason: str = ""
    denied_tools: tuple[str, ...] = ()
    """Those that the permission settings refused."""


def converse(
    command: Sequence[str],
    prompts: Sequence[str],
    cwd: str,
    transcript: IO[bytes],
    seconds: float,
    objection: Callable[[dict[str, Any]], str | None],
) -> Ending:
    """Sends each prompt once the last has been answered. `objection` sees each `init` event, and can stop it all."""
    with tempfile.TemporaryFile() as errors:
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, cwd=cwd, stdin=pipe, stdout=pipe, stderr=errors, start_new_session=True)
        try:
            ending = _Conversation(process, prompts, objection).follow(transcript, time.monotonic() + seconds)
        finally:
            _end(process)
        if ending:
            return ending
        errors.seek(max(errors.seek(0, os.SEEK_END) - 400, 0))
        said = brief(errors.read().decode(errors="replace"), 400) or "it gave no reason"
        return Ending("stopped", f"`claude` ended early, with status {process.returncode}: {said}")


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Ends the program and whatever it started."""
    for forcibly in (False, True):
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL if forcibly else signal.SIGTERM)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_EXIT_SECONDS)


class _Conversation:
    def __init__(
        self,
        process: "subprocess.Popen[bytes]",
        prompts: Sequence[str],
        objection: Callable[[dict[str, Any]], str | None],
    ) -> None:
        self.unsent = list(prompts)
        self.objection = objection
        self.answered = self.closed = self.checked = self.agents_running = False
        self.denied: dict[str, None] = {}
        self.lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self.read, args=(process.stdout,), daemon=True).start()
        threading.Thread(target=self.write, args=(process.stdin,), daemon=True).start()
        self.process = process

    def read(self, stdout: IO[bytes]) -> None:
        with stdout:
            for line in stdout:
                self.lines.put(line)
        self.lines.put(b"")

    def write(self, stdin: IO[bytes]) -> None:
        with contextlib.suppress(OSError), stdin:
            while message := self.outbox.get():
                stdin.write(message)
                stdin.flush()

    def advance(self) -> None:
        self.answered, self.closed = False, not self.unsent
        if self.closed:
            self.outbox.put(b"")
        else:
            message = {"type": "user", "message": {"role": "user", "content": self.unsent.pop(0)}}
            self.outbox.put(json.dumps(message).encode() + b"\n")

    def follow(self, transcript: IO[bytes], deadline: float) -> Ending | None:
        """None if the program ended before it had answered every prompt."""
        self.advance()
        try:
            while time.monotonic() < deadline:
                try:
                    line = self.lines.get(timeout=0.2)
                except queue.Empty:
                    if self.process.poll() is None:
                        continue
                    line = b""  # something that it started still holds the pipe
                if not line:
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        self.process.wait(_EXIT_SECONDS)
                    return Ending("finished", "", tuple(self.denied)) if self.closed else None
                transcript.write(line if line.endswith(b"\n") else line + b"\n")
                with contextlib.suppress(ValueError, RecursionError):
                    if ending := self.take(mapping(json.loads(line))):
                        return ending
            return Ending("limited", "the time limit was reached", tuple(self.denied))
        finally:
            self.outbox.put(b"")

    def take(self, event: dict[str, Any]) -> Ending | None:
        kind = event.get("subtype") if event.get("type") == "system" else event.get("type")
        if kind == "init":
            self.checked = True
            if reason := self.objection(event):
                return Ending("stopped", reason)
        elif kind == "background_tasks_changed":
            self.agents_running = any(task.get("task_type") != "local_bash" for task in mappings(event.get("tasks")))
        elif kind == "result":
            self.denied |= {string(each.get("tool_name")): None for each in mappings(event.get("permission_denials"))}
            if event.get("is_error"):
                return _failed(event)
            if not self.checked:
                return Ending("stopped", "`claude` sent no `init` event, so what it loaded cannot be checked")
            self.answered |= mapping(event.get("origin")).get("kind") != "task-notification"
            if self.answered and not self.agents_running and not self.closed:
                self.advance()
        return None


def _failed(result: dict[str, Any]) -> Ending:
    said, subtype = brief(string(result.get("result")), 300), string(result.get("subtype"))
    if subtype.startswith("error_max_"):
        return Ending("limited", f"the {'turn' if subtype.endswith('turns') else 'cost'} limit was reached")
    if result.get("api_error_status") == 429 or "limit" in said.lower():
        return Ending("stopped", f"the rate limit was reached ({said})")
    return Ending("stopped", said or f"`claude` reported an error ({subtype})")
