"""A filter that Claude Code ignores costs nothing if the hook's script applies it too."""

import re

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
_WORD = rx(r"[A-Za-z]{2,}+")
_ESCAPE = rx(r"\\[a-zA-Z]")
_SPACE = rx(r"\\s[*+?]?")


def is_tested_in_script(project: Project, hook: Hook, written: str) -> bool:
    """Whether its script compares something with the words of a matcher, or of a rule such as `Bash(git push*)`."""
    words = _SPACE.sub(" ", (written.endswith(")") and split_rule(written)[1]) or written).strip("^$.*: ")
    whole = re.compile(rf"(?<![\w.-]){re.escape(words)}(?![\w.-])")
    parts = set(_WORD.findall(_ESCAPE.sub(" ", words))) if "|" in words else set()
    return bool(words) and any(
        whole.search(_tests(source)) or (len(parts) > 1 and _has_pattern_with(source, parts))
        for source in hook_sources(project, hook)
    )


def _has_pattern_with(source: Source, words: set[str]) -> bool:
    """Whether one line of code has the same choice of words, in a pattern that may be spelt otherwise."""
    lines = (line for line in source.text.splitlines() if "|" in line and not _COMMENT.match(line))
    return any(words.issubset(_WORD.findall(_ESCAPE.sub(" ", line))) for line in lines)


@per_file
def _tests(source: Source) -> str:
    """The quoted texts and the patterns of its conditions, with the word after `=` or `grep`."""
    lines = (line.partition("; then")[0] for line in source.text.splitlines() if not _COMMENT.match(line))
    tests = (line for line in lines if _TEST.search(line) and not _FILE_TEST.search(line))
    return "\n".join(operand for line in tests for operand in _OPERAND.findall(line))
