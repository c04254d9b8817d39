"""Whether an artifact's fields are written down."""

from skillwire.facts.contracts import contract
from skillwire.facts.shapes.prose import shape_near
from skillwire.project.database import Project
from skillwire.project.handoffs.joining import Joined
from skillwire.project.handoffs.model import Artifact
from skillwire.text.spans import Span


def schema_place(project: Project, artifact: Artifact | Joined) -> Span | None:
    """Where Markdown or a contract gives the artifact's shape."""
    for access in (*artifact.writers, *artifact.readers) if artifact.writers[0].mention.structured else ():
        span = access.mention.span
        source = None if access.in_script else project.peek(span.path)
        if source and access.mention.depth == "declared" and (declared := contract(source)):
            for entry in declared.produces:
                if entry.path.span == span and (schema := entry.schema or entry.schema_file):
                    return schema.span
        elif source and (documented := shape_near(source, span)):
            return documented.span
    return None
