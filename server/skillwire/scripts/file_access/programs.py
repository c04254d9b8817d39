"""A script in its lowered form. Each front end is imported when a script in its language first matters."""

from skillwire.scripts.file_access.code import Program
from skillwire.scripts.language import language_of
from skillwire.scripts.parsing import parse_python, parse_sitter
from skillwire.text.source import Source, per_file

_LARGEST = 400_000
"""Larger scripts are bundles, in which nothing can be followed."""


@per_file
def program(source: Source) -> Program | None:
    """None if the script cannot be followed."""
    language = language_of(source)
    if language is None or len(source.text) > _LARGEST:
        return None
    try:
        if language == "python":
            from skillwire.scripts.file_access.python import lower_python

            module = parse_python(source)
            return lower_python(module) if module else None
        if language == "shell":
            from skillwire.scripts.file_access.shell import lower_shell

            return lower_shell(parse_sitter(source, language))
        from skillwire.scripts.file_access.javascript import lower_javascript

        return lower_javascript(parse_sitter(source, language))
    except RecursionError:
        return None
