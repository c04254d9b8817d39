"""Whether a file fixes the shape of something that it produces."""

from skillwire.project.dimensions.model import Evidence
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_OUTPUT = rx(r"(?i)output|report|return|result|template")


@per_file
def stated_shape(source: Source) -> Evidence | None:
    found = outline(source)
    for fence in found.fences:
        if fence.language in ("json", "yaml", "markdown", "") and _OUTPUT.search(found.section_at(fence.start).title):
            return Evidence(source.span(fence.start, fence.start + len(fence.marker)), "a block shows its result")
    return None
