"""Finding the name that a misspelt one was meant to be."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

_FEW = 64
"""So many names are compared one by one. More are indexed."""


def squash(word: str) -> str:
    """The word without letter case and separators: `allowed_tools` and `allowedTools` squash alike."""
    return word.lower().replace("-", "").replace("_", "").replace(" ", "")


def _within(a: str, b: str, edits: int) -> bool:
    """Whether at most `edits` insertions, deletions, replacements or swaps turn `a` into `b`."""
    if abs(len(a) - len(b)) > edits:
        return False
    same, shorter = 0, min(len(a), len(b))
    while same < shorter and a[same] == b[same]:
        same += 1
    a, b = a[same:], b[same:]
    if not a or not b:
        return True
    if edits == 0:
        return False
    rests = [(a[1:], b[1:]), (a[1:], b), (a, b[1:])]
    if a[:2] == b[1::-1]:
        rests.append((a[2:], b[2:]))
    return any(_within(x, y, edits - 1) for x, y in rests)


@lru_cache(maxsize=8)
def _holders(names: tuple[str, ...]) -> dict[tuple[int, str], int]:
    """For each place and letter, the names that have that letter there, as one bit each."""
    found: dict[tuple[int, str], int] = {}
    for number, name in enumerate(names):
        bit = 1 << number
        for key in enumerate(squash(name) + "\0"):
            found[key] = found.get(key, 0) | bit
    return found


def _candidates(target: str, names: tuple[str, ...], most: int) -> Iterator[Iterable[str]]:
    """For each number of edits up to `most`, the names that may be within so many of `target`."""
    if len(names) <= _FEW:
        letters = set(target)
        yield from [[name for name in names if len(letters.difference(squash(name))) <= most]] * (most + 1)
        return
    holders = _holders(names)
    for edits in range(most + 1):
        lacking = [(1 << len(names)) - 1] * (edits + 1)  # those that lack at most 0, 1, … of the letters so far
        for place, letter in enumerate(target + "\0"):
            near = 0
            for other in range(place - edits, place + edits + 1):
                near |= holders.get((other, letter), 0)
            lacking = [each & near | fewer for each, fewer in zip(lacking, (0, *lacking), strict=False)]
            if not lacking[-1]:
                break
        yield _chosen(names, lacking[-1])


def _chosen(names: tuple[str, ...], bits: int) -> Iterator[str]:
    while bits:
        number = bits.bit_length() - 1
        bits ^= 1 << number
        yield names[number]


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The one known name that `word` is a slip for. None if there is none, or if two are equally close."""
    target = squash(word)
    most = (len(target) >= 4) + (len(target) >= 9)
    for edits, candidates in enumerate(_candidates(target, tuple(known), most)):
        close = (name for name in candidates if _within(target, squash(name), edits))
        if (first := next(close, None)) is not None:
            return first if all(name == first for name in close) else None
    return None
