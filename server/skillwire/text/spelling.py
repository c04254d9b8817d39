"""Finding the name that a misspelt one was meant to be."""

from collections.abc import Iterable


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


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The one known name that `word` is a slip for. None if there is none, or if two are equally close."""
    target = squash(word)
    most = (len(target) >= 4) + (len(target) >= 9)
    letters = set(target)
    candidates = {name: squashed for name in known if len(letters.difference(squashed := squash(name))) <= most}
    for edits in range(most + 1):
        close = [name for name, squashed in candidates.items() if _within(target, squashed, edits)]
        if close:
            return close[0] if len(close) == 1 else None
    return None
