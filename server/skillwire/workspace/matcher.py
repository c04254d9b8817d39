"""Matches users' JavaScript patterns so that none can hang us: a risky one runs in a process that is stopped."""

import json
import sys
import time
from functools import lru_cache
from typing import IO, TYPE_CHECKING, cast

from skillwire.syntax.js_patterns import compiled
from skillwire.text.patterns import rx

if TYPE_CHECKING:
    from queue import SimpleQueue
    from subprocess import Popen

_SECONDS = 0.5
_ALLOWANCE = 1.0
"""Seconds that all slow patterns together may take. It comes back little by little, so that a server recovers."""
_RECOVERY_SECONDS = 60.0
_QUICK = 0.005
_START_SECONDS = 20.0
_STEPS_IN_PROCESS = 20_000_000
_LITERAL_PART = rx(r"\\.|\[(?:[^\]\\]|\\.)*+\]|\(\?")
_REPEATED_GROUP = rx(r"\)[*+{]")
_WORKER = """
import json, sys, time
sys.path[:] = json.loads(sys.argv[1])
import regress
print("ready", flush=True)
for line in sys.stdin:
    pattern, flags, text = json.loads(line)
    start = time.process_time()
    found = regress.Regex(pattern, flags).find(text) is not None
    print(json.dumps([found, time.process_time() - start]), flush=True)
"""


@lru_cache(maxsize=512)
def _growth(pattern: str) -> tuple[int, int] | None:
    """Backtracking takes at most `factor * length ** power` steps. None where it may be exponential."""
    bare = _LITERAL_PART.sub(lambda match: "(" if match[0] == "(?" else "x", pattern)
    if _REPEATED_GROUP.search(bare):
        return None
    alternatives = (bare.count("|") + 1) ** min(max(bare.count("("), 1), 30)
    return len(bare) * alternatives * 2 ** min(bare.count("?"), 60), 1 + sum(map(bare.count, "*+{"))


class StoppableMatcher:
    def __init__(self) -> None:
        self._worker: tuple[Popen[str], SimpleQueue[str]] | None = None
        self._runaways: set[str] = set()
        self._recovered = 0.0
        """When the whole allowance is back."""
        self.stopped: set[str] = set()
        """The patterns for which a question was left open for want of time."""

    def search(self, pattern: str, text: str, flags: str = "") -> bool | None:
        regex = compiled(pattern, flags)
        if regex is None or isinstance(regex, str) or pattern in self._runaways:
            return None
        text = text.encode(errors="replace").decode()
        growth = _growth(pattern)
        if growth and growth[0] * (len(text) + 1) ** min(growth[1], 30) <= _STEPS_IN_PROCESS:
            return regex.find(text) is not None
        return self._in_worker(pattern, flags, text)

    def close(self) -> None:
        if self._worker:
            with self._worker[0] as process:
                process.kill()
            self._worker = None

    def _in_worker(self, pattern: str, flags: str, text: str) -> bool | None:
        from queue import Empty

        if self._recovered - time.monotonic() > _RECOVERY_SECONDS * (1 - _SECONDS / 2 / _ALLOWANCE):
            self.stopped.add(pattern)
            return None
        try:
            process, answers = self._worker or self._start()
            print(json.dumps([pattern, flags, text]), file=process.stdin, flush=True)
            found, seconds = json.loads(answers.get(timeout=_SECONDS))
        except (Empty, OSError):
            found, seconds = None, _SECONDS
            self.stopped.add(pattern)
            self._runaways.add(pattern)
            self.close()
        if seconds > _QUICK:
            self._recovered = max(self._recovered, time.monotonic()) + _RECOVERY_SECONDS * seconds / _ALLOWANCE
        return cast("bool | None", found)

    def _start(self) -> "tuple[Popen[str], SimpleQueue[str]]":
        import atexit
        import queue
        import subprocess
        import threading

        search_path = json.dumps([folder for folder in sys.path if folder])
        command = [sys.executable, "-I", "-S", "-c", _WORKER, search_path]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        answers: SimpleQueue[str] = queue.SimpleQueue()

        def relay() -> None:
            for line in cast("IO[str]", process.stdout):
                answers.put(line)

        threading.Thread(target=relay, daemon=True).start()
        self._worker = process, answers
        atexit.unregister(self.close)
        atexit.register(self.close)
        answers.get(timeout=_START_SECONDS)
        return process, answers


MATCHER = StoppableMatcher()
