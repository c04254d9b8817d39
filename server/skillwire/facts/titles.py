"""Where to put a remark that is about a whole file."""

from skillwire.syntax.frontmatter import frontmatter
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

_FIRST_WORDS = rx(r"[^\s\ufeff][^\r\n]{0,79}")


def title_span(source: Source) -> Span:
    """The `name` in its header, or else the start of its first line."""
    name = frontmatter(source).fields.get("name")
    if name and name.string:
        return name.span
    first = _FIRST_WORDS.search(source.text)
    return source.span(*first.span()) if first else source.span(0, 0)
