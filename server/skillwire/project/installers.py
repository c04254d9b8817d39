"""Bundled files that a plugin's own set-up step copies to where its user works."""

import re

from skillwire.project.database import Project, query
from skillwire.project.model import Plugin
from skillwire.project.texts import texts_with
from skillwire.text import paths
from skillwire.text.patterns import rx

_SET_UP = rx(r"(?i)(?<![a-z])(?:install|set-?up|init|bootstrap)")
_TESTS = rx(r"(?i)(?<![a-z])tests?(?![a-z])")
_COPY = rx(r"(?i)\b(?:cp|ln|rsync|copy\w*+)(?: -[\w-]++)*+ ")
_FILE_NAME = rx(r"\w\.[a-z]{2,3}\b")


def is_copied_to(project: Project, plugin: Plugin, path: str, folder: str) -> bool:
    """Whether a set-up script, command or skill copies a bundled file to `folder`, which is relative to the project.

    In a plugin that a marketplace lists, only commands and skills count: an installer there is a second way in.
    """
    stem = re.escape(paths.name(path).removesuffix(paths.suffix(path)))
    home = re.escape(paths.name(paths.parent(path)))
    for origin, rest in _copies_to(project, plugin, folder):
        if re.search(rf"(?<![\w-]){stem}(?![\w-])", origin + rest):
            return True
        is_wholesale = re.search(rf"\b{home}(?:/|\"? *$)|^\"?\$\w+\"? *$", origin)
        if is_wholesale and not _FILE_NAME.search(origin + rest):
            return True
    return False


@query
def _copies_to(project: Project, plugin: Plugin, folder: str) -> tuple[tuple[str, str], ...]:
    """For each order to copy to the folder, the text between the verb and the folder, and the rest of the line."""
    destination = re.compile(rf" [\"'`]?(?:(?:\$\{{?\w+\}}?\"?|[.~])/)?{re.escape(folder)}(?![\w-])")
    found = []
    for source in texts_with(project, plugin, folder):
        place = paths.relative(source.path, plugin.root)
        is_reached = not plugin.listings or place.startswith(("commands/", "skills/"))
        if not (is_reached and _SET_UP.search(place)) or _TESTS.search(place):
            continue
        for line in source.text.splitlines():
            verb = _COPY.search(line) if folder in line else None
            if verb and (target := destination.search(line, verb.end())):
                found.append((line[verb.end() : target.start()], line[target.end() :]))
    return tuple(found)
