"""A plugin's working texts, for a last look at whether a word is known anywhere in them."""

from collections.abc import Iterator
from itertools import islice

from skillwire.project.database import Project
from skillwire.project.files import files_of_type
from skillwire.project.model import Plugin
from skillwire.text import file_types, paths
from skillwire.text.source import Source

_MOST_FILES = 600
_FOR_PEOPLE = ("readme", "changelog")


def texts_with(project: Project, plugin: Plugin, word: str, suffixes: tuple[str, ...] = ()) -> Iterator[Source]:
    """The Markdown, scripts and data that hold `word`. This reads the whole plugin, so ask only before a warning."""
    suffixes = suffixes or (".md", *file_types.SCRIPTS, *file_types.DATA)
    files = files_of_type(project, plugin.root, suffixes)
    working = (path for path in files if not paths.name(path).lower().startswith(_FOR_PEOPLE))
    sources = map(project.peek, islice(working, _MOST_FILES))
    return (source for source in sources if source and word in source.text)
