"""Whether a file orders the model to follow a schema or template that is kept in another file."""

from skillwire.facts.contracts import contract
from skillwire.project.database import Project
from skillwire.project.dimensions import prose
from skillwire.project.dimensions.model import Evidence
from skillwire.project.model import Component
from skillwire.project.resolve_paths import component_paths, resolve_path
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_FORMATS = (".md", ".json", ".yaml", ".yml", ".txt", ".tmpl")
_HOLDS_A_SHAPE = rx(r"templates?\b|schema\.|schemas/|(?:output|report)[-_]format")
_FOLLOWS = rx(r"\b(?:follow\w*|us(?:e|ing)|read|load|fill|match\w*|conform\w*|copy|based on|according to|per)\b")
_POINTS_ASIDE = rx(r"\b(?:examples?|more|additional|detailed|library|patterns|if|when)\b")
_ASIDE_TITLE = rx(r"(?i)resources|references|related|see also|assets")


def followed_shape(project: Project, component: Component, source: Source) -> Evidence | None:
    for reference, resolution in component_paths(project, component):
        written, at = reference.written.lower(), reference.span.start
        if resolution.status != "found" or not written.endswith(_FORMATS) or not _HOLDS_A_SHAPE.search(written):
            continue
        if at < body_start(source) or _ASIDE_TITLE.search(outline(source).section_at(at).title):
            continue
        before = prose.words_before(source, at)
        is_order = _FOLLOWS.search(before) and not _POINTS_ASIDE.search(before) and not prose.is_negated(before)
        if is_order and _has_content(project, resolution.path):
            return Evidence(reference.span, f"it follows `{paths.name(reference.written)}`")
    return None


def declared_shape(project: Project, component: Component, source: Source) -> Evidence | None:
    """A contract's schema. One that constrains nothing, or whose file is missing, earns no point."""
    found = contract(source)
    for entry in found.produces if found else ():
        if entry.schema and entry.schema.pairs and any(pair.name != "type" for pair in entry.schema.pairs):
            return Evidence(entry.schema.span, "its contract gives a schema", declared=True)
        if entry.schema_file:
            file = resolve_path(project, component, component.path, entry.schema_file.text)
            if file.status == "found" and _has_content(project, file.path):
                return Evidence(entry.schema_file.span, "its contract names a schema", declared=True)
    return None


def _has_content(project: Project, path: str | None) -> bool:
    found = project.peek(path) if path else None
    return found is not None and bool(found.text.strip("{} \t\r\n"))
