"""Whether a name or a value that a reader asks for could belong to some other data of the plugin."""

import re

from skillwire.project.database import Project
from skillwire.project.shapes.demands import Demand
from skillwire.project.texts import texts_with
from skillwire.text.spans import Span


def is_key_elsewhere(project: Project, demand: Demand, name: str, use: Span) -> bool:
    """Whether it is given as a key of JSON or YAML, or heads a table's row or a list's item, in another place."""
    word = re.escape(name)
    key = rf"""["']{word}["']\s?:|^[ \t]*+(?:- )?{word}:|^[ \t]*+[|*-] ?`{word}(?:\[\])?` ?[|:(—-]"""
    return _is_elsewhere(project, demand, name, key, use)


def is_value_elsewhere(project: Project, demand: Demand, name: str, value: str, use: Span) -> bool:
    """Whether a key of that name is given that value in another place."""
    pair = rf"""\b(?i:{re.escape(name)})["'`*]{{0,3}} ?[:=|][^\n]{{0,100}}\b{re.escape(value)}\b"""
    return _is_elsewhere(project, demand, value, pair, use)


def _is_elsewhere(project: Project, demand: Demand, word: str, pattern: str, use: Span) -> bool:
    if demand.declared or not demand.producers:
        return False
    return any(
        source.path != use.path or not match.start() <= use.start < match.end()
        for source in texts_with(project, demand.producers[0].plugin, word)
        for match in re.finditer(pattern, source.text, re.MULTILINE)
    )
