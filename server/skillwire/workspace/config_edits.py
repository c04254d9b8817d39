"""Turning a rule off in the configuration."""

import json

from skillwire.project.host import Tree
from skillwire.text import paths
from skillwire.text.edits import Change, CreateFile, insert
from skillwire.text.globs import literal_pattern
from skillwire.text.source import Source
from skillwire.workspace.config import FILE, PYPROJECT, Config, ConfigError, parse_config


def turn_off(tree: Tree, config: Config, home: str, rule: str, path: str) -> Change | None:
    """Appends an override for a file or folder to the configuration that governs it, or to a new one in `home`.

    None if that would not give a valid file.
    """
    file = config.path or paths.child(home, FILE)
    table = "tool.skillwire.overrides" if paths.name(file) == PYPROJECT else "overrides"
    inside = paths.relative(path, paths.parent(file))
    pattern = "**" if inside == "." else literal_pattern(inside)
    entry = f'\n[[{table}]]\npaths = [{json.dumps(pattern, ensure_ascii=False)}]\nignore = ["{rule}"]\n'
    source = tree.read(file)
    if not isinstance(source, Source):
        return None if source else CreateFile(file, "version = 1\n" + entry)
    entry = entry if source.text.endswith("\n") else "\n" + entry
    try:
        parse_config(file, source.text + entry)
    except ConfigError:
        return None
    return insert(file, len(source.text), entry)
