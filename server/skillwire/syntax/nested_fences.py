"""Fences as their author meant them: a marker with a language opens one, even inside another of its length."""

from skillwire.syntax.outline import Fence, outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_MARKER = rx(r"(?m)^[ \t]*+(```+|~~~+)([^`\r\n]*)\r?$")


def inner_opener(source: Source, fence: Fence) -> int | None:
    """Where a marker inside the fence would have opened one of its own."""
    first = source.text.find(fence.marker[0], fence.content_start, fence.content_end)  # one character is found fastest
    if first < 0 or source.text.find(fence.marker, first, fence.content_end) < 0:
        return None
    inner = _MARKER.finditer(source.text, fence.content_start, fence.content_end)
    return next((match.start() for match in inner if match[1] == fence.marker and match[2].strip()), None)


@per_file
def meant_ends(source: Source) -> dict[int, int]:
    """From the start of each opening marker to the start of the one that is meant to close it."""
    ends, opened = {}, dict[str, list[int]]()
    for match in _MARKER.finditer(source.text) if outline(source).fences else ():
        stack = opened.setdefault(match[1], [])
        if match[2].strip() or not stack:
            stack.append(match.start(1))
        else:
            ends[stack.pop()] = match.start(1)
    return ends
