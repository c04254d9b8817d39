"""What one run of a program costs."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    cpu: float
    """User and system seconds, child processes included."""
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s CPU, {self.wall:.2f} s wall, {self.megabytes:.0f} MB"


def measure(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> Cost:
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, env=environment, stdin=quiet, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)} exited with {process.returncode} in {folder}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024))


def interleaved(jobs: Mapping[str, Callable[[], Cost]], rounds: int) -> dict[str, Cost]:
    """Runs the jobs in turn, so that a change in the machine's load meets them all. Returns the medians."""
    costs = [{name: job() for name, job in jobs.items()} for _ in range(rounds)]
    return {name: Cost(*map(statistics.median, zip(*(row[name] for row in costs), strict=True))) for name in jobs}
