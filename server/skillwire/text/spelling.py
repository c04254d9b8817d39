"""Finding the name that a misspelt one was meant to be."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

_FEW = 64
"""So many names are compared one by one. More are indexed."""


@lru_cache(maxsize=2048)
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


def _among_few(target: str, names: tuple[str, ...], most: int) -> Iterator[Iterable[str]]:
    """For each number of edits up to `most`, the names that are within so many of `target`."""
    letters = set(target)
    alike = {name: squashed for name in names if len(letters.difference(squashed := squash(name))) <= most}
    for edits in range(most + 1) if alike else ():
        yield [name for name, squashed in alike.items() if _within(target, squashed, edits)]


def _among_many(target: str, names: tuple[str, ...], most: int) -> Iterator[Iterable[str]]:
    """The same, by one table of edit distances for all names at once.

    Its cell `i, j` holds the names whose first `j` letters are within so many edits of the first `i` of `target`.
    """
    has, everyone = _holders(names).get, (1 << len(names)) - 1
    fewer: dict[tuple[int, int], int] = {}
    for edits in range(most + 1):
        cells = {(0, j): everyone for j in range(edits + 1)}
        for i, letter in enumerate(target):
            filled = len(cells)
            for j in range(max(i - edits, -1), i + edits + 1):
                found = cells.get((i, j), 0) & has((j, letter), 0)
                if fewer:
                    found |= fewer.get((i, j), 0) | fewer.get((i, j + 1), 0) | fewer.get((i + 1, j), 0)
                    found |= fewer.get((i - 1, j - 1), 0) & has((j, target[i - 1]), 0) & has((j - 1, letter), 0)
                if found:
                    cells[i + 1, j + 1] = found
            if len(cells) == filled:
                break
        ends = range(len(target) - edits, len(target) + edits + 1)
        yield _chosen(names, sum(cells.get((len(target), j), 0) & has((j, "\0"), 0) for j in ends))
        fewer = cells


def _chosen(names: tuple[str, ...], bits: int) -> Iterator[str]:
    while bits:
        number = bits.bit_length() - 1
        bits ^= 1 << number
        yield names[number]


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The one known name that `word` is a slip for. None if there is none, or if two are equally close."""
    target = squash(word)
    most = (len(target) >= 4) + (len(target) >= 9)
    names = tuple(known)
    for close in map(iter, (_among_few if len(names) <= _FEW else _among_many)(target, names, most)):
        if (first := next(close, None)) is not None:
            return first if all(name == first for name in close) else None
    return None
