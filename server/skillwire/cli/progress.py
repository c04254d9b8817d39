"""Progress on standard error, once a run has gone on for long enough to wonder."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def with_progress(items: Iterable[_Item], total: int, noun: str) -> Iterator[_Item]:
    """A terminal gets one line that is redrawn, a log a line every ten seconds."""
    live = sys.stderr.isatty()
    due, drawn = time.monotonic() + (0.5 if live else 10), False
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() >= due:
            print(f"Checked {done} of {total} {noun}", end="\r" if live else "\n", file=sys.stderr, flush=True)
            due, drawn = time.monotonic() + (0.1 if live else 10), True
    if live and drawn:
        print("\x1b[K", end="", file=sys.stderr, flush=True)
