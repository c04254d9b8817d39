"""A filter that Claude Code ignores costs nothing if the hook's script applies it too."""

import re
from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_sources
from skillwire.project.hook_matchers import split_rule
from skillwire.project.hooks import Hook
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_FILE_TEST = rx(r"\[ (?:! )?-[a-z] ")
_TEST = rx(r"""^\s*+(?:(?:el)?if\b|case\b|\[|["'*][^()]*+\)(?:\s|$))|\.(?:match|test|search|startswith)\(|grep -\w*q""")
_COMMENT = rx(r"\s*+(?:#|//|\*\s)")
_OPERAND = rx(r""""[^"]*+"|'[^']*+'|\(/.*/|(?:=~?|grep -\w++) *+[^\s"']++""")
_CHOICE = rx(r"\((?:\?:)?([\w-]++(?:\|[\w-]++)++)\)")
_SPACE = rx(r"\\s[*+?]?")


def is_tested_in_script(project: Project, hook: Hook, written: str) -> bool:
    """Whether its script compares something with the words of a matcher, or of a rule such as `Bash(git push*)`."""
    written = written.removeprefix("\\b").removesuffix("\\b")
    words = _SPACE.sub(" ", (written.endswith(")") and split_rule(written)[1]) or written).strip("^$.*: ")
    whole = re.compile(rf"(?<![\w.-]){re.escape(words)}(?![\w.-])")
    choices = _choices(words)
    return bool(words) and any(
        whole.search(_tests(source)) or (bool(choices) and choices <= _grouped_choices(source))
        for source in hook_sources(project, hook)
    )


def _choices(pattern: str) -> frozenset[str]:
    """Each group such as `(plan|review)`, which a script may have in a pattern that is spelt otherwise."""
    return frozenset(_CHOICE.findall(pattern))


def _code_lines(source: Source) -> Iterator[str]:
    return (line for line in source.text.splitlines() if not _COMMENT.match(line))


@per_file
def _grouped_choices(source: Source) -> frozenset[str]:
    return _choices("\n".join(_code_lines(source)))


@per_file
def _tests(source: Source) -> str:
    """The quoted texts and the patterns of its conditions, with the word after `=` or `grep`."""
    lines = (line.partition("; then")[0] for line in _code_lines(source))
    tests = (line for line in lines if _TEST.search(line) and not _FILE_TEST.search(line))
    return "\n".join(operand for line in tests for operand in _OPERAND.findall(line))
