"""JSON Schemas that a component points to."""

from skillwire.facts.contracts import Entry
from skillwire.facts.shapes.trees import is_schema
from skillwire.project.database import Project
from skillwire.project.model import Component
from skillwire.project.resolve_paths import resolve_path
from skillwire.syntax.json_tree import json_file
from skillwire.syntax.nodes import Document, Mapping, Node
from skillwire.syntax.yaml_tree import yaml_file
from skillwire.text.source import Source


def data_document(source: Source) -> Document:
    return yaml_file(source) if source.path.endswith((".yaml", ".yml")) else json_file(source)


def named_file(project: Project, component: Component, written: str) -> Source | None:
    """The bundled file that a component means by a path."""
    found = resolve_path(project, component, component.path, written)
    if not (found.path and found.status == "found"):
        return None
    return project.source(found.path) if ".schema." in found.path else project.peek(found.path)


def schema_in_file(project: Project, component: Component, written: str) -> Node | None:
    source = named_file(project, component, written)
    root = data_document(source).valid_root if source else None
    return root if isinstance(root, Mapping) and (is_schema(root) or ".schema." in written) else None


def entry_schema(project: Project, component: Component, entry: Entry) -> Node | None:
    """A contract entry's schema, inline or in a file."""
    source = named_file(project, component, entry.schema_file.text) if entry.schema_file else None
    root = data_document(source).valid_root if source else entry.schema
    return root if isinstance(root, Mapping) else None
