"""Starts a program with a time limit and capped output, and leaves none of its processes behind."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Literal

from skillwire.text.records import NamedTuple

_SET_CHILD_SUBREAPER = 36
_DRAIN_SECONDS = 1.0


class Finished(NamedTuple):
    exit_code: int | None
    """None if it did not start, or had to be stopped."""
    stdout: str = ""
    stderr: str = ""
    problem: Literal["start", "time", "output"] | None = None
    detail: str = ""


def run_limited(
    argv: Sequence[str], *, cwd: str, env: Mapping[str, str], stdin: bytes, seconds: float, max_bytes: int
) -> Finished:
    """Runs to the end, or until a limit is passed. Call it from one thread at a time."""
    with _pipe_of(stdin) as source, _adopting_orphans():
        try:
            process = subprocess.Popen(
                argv, cwd=cwd, env=env, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                bufsize=0, start_new_session=True,
            )  # fmt: skip
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            return Finished(None, problem="start", detail=f"`{argv[0]}`: {cause}")
        out, err = (_Collector(process, stream, max_bytes) for stream in (process.stdout, process.stderr))
        try:
            code: int | None = process.wait(seconds)
        except subprocess.TimeoutExpired:
            code = None
        finally:
            _kill_group(process)
            process.wait()
    stdout, stderr = out.text(), err.text()
    if out.overflowed or err.overflowed:
        return Finished(None, stdout, stderr, "output", f"it printed more than {max_bytes:,} bytes")
    if code is None:
        return Finished(None, stdout, stderr, "time", f"it did not finish in {seconds:g} s")
    return Finished(code, stdout, stderr)


@contextmanager
def _pipe_of(data: bytes) -> Iterator[int]:
    """The reading end of a pipe that yields `data`, whether or not anyone reads it."""
    reading, writing = os.pipe()

    def feed() -> None:
        with suppress(OSError), open(writing, "wb") as stream:
            stream.write(data)

    threading.Thread(target=feed, daemon=True).start()
    try:
        yield reading
    finally:
        os.close(reading)


class _Collector:
    def __init__(self, process: "subprocess.Popen[bytes]", stream: IO[bytes] | None, limit: int) -> None:
        self.overflowed = False
        self._data = bytearray()
        self._thread = threading.Thread(target=self._read, args=(process, stream, limit), daemon=True)
        self._thread.start()

    def _read(self, process: "subprocess.Popen[bytes]", stream: IO[bytes], limit: int) -> None:
        with stream:
            while chunk := stream.read(65536):
                self._data += chunk
                if len(self._data) > limit:
                    del self._data[limit:]
                    self.overflowed = True
                    process.kill()
                    return

    def text(self) -> str:
        self._thread.join(_DRAIN_SECONDS)
        return bytes(self._data).decode(errors="replace")


def _kill_group(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def _adopting_orphans() -> Iterator[None]:
    """On Linux, a descendant that left its process group becomes our child, and is ended afterwards."""
    if sys.platform != "linux":
        yield
        return
    import ctypes

    prctl, earlier = ctypes.CDLL(None).prctl, _children()
    prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        while orphans := _children() - earlier:
            earlier |= {pid for pid in orphans if not _end(pid)}
        prctl(_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def _end(child: int) -> bool:
    try:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    except OSError:
        return False
    return True


def _children() -> set[int]:
    found, own = set(), str(os.getpid()).encode()
    for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else ()):
        with suppress(OSError), open(f"/proc/{name}/stat", "rb") as file:
            if file.read().rpartition(b")")[2].split()[1:2] == [own]:
                found.add(int(name))
    return found
