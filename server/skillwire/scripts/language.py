"""Which of the languages that can be read a script is written in."""

from typing import Literal

from skillwire.syntax import launchers
from skillwire.syntax.shell import Word
from skillwire.text import paths
from skillwire.text.source import Source

Language = Literal["python", "shell", "javascript", "typescript"]


def language_of_path(path: str) -> Language | None:
    """By extension alone."""
    found = launchers.language_of(path, "")
    return None if found == "other" else found


def language_of(source: Source) -> Language | None:
    """By extension, else by the `#!` line."""
    found = language_of_path(source.path) or launchers.language_of(source.path, source.text)
    return None if found == "other" else found


def shell_by_default(source: Source) -> Language | None:
    """A file with no `#!` line that is started directly is read by the shell."""
    is_plain = not source.text.startswith("#!") and paths.suffix(source.path) in ("", ".cmd")
    return "shell" if is_plain else None


def language_of_program(program: str) -> Language | None:
    """What an interpreter such as `/usr/bin/python3.12` runs."""
    launch = launchers.unwrap([Word(0, len(program), program)])
    found = launch.language if launch and launch.interpreter else None
    return "python" if program == "uv" else None if found == "other" or program in ("source", ".") else found
