"""Which files a script reads and writes."""

from skillwire.project.database import Project
from skillwire.scripts.file_access.model import Mention


def script_files(project: Project, path: str, words: tuple[str, ...] = ()) -> tuple[Mention, ...]:
    """The files that a script opens when it is given the arguments `words`."""
    return ()
