"""`skillwire: ignore[rule-id]` comments."""

from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_COMMENT = rx(r"skillwire:[ \t]*ignore\[([\w, \t-]*)\]")


@per_file
def _suppressions(source: Source) -> frozenset[tuple[int, str]]:
    if "skillwire:" not in source.text:
        return frozenset()
    return frozenset(
        (source.lines.line_of(match.start()), name.strip())
        for match in _COMMENT.finditer(source.text)
        for name in match[1].split(",")
    )


def is_suppressed(source: Source, rule: str, offset: int) -> bool:
    """Whether a comment on the line of `offset`, or on the line before it, names the rule."""
    found = _suppressions(source)
    if not found:
        return False
    line = source.lines.line_of(offset)
    return (line, rule) in found or (line - 1, rule) in found
