"""Syntax that bash reads and a plain POSIX shell such as dash does not."""

from collections.abc import Iterator

from skillwire.syntax.shell import Command, split
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

_SIGNS = ("[[", "<<<", "&>", "<(", ">(", "${", "=(", "==", "source", "function", "declare", "pipefail", "mapfile")
_BUILTINS = frozenset({"[[", "source", "function", "declare", "mapfile"})
_HANDS_ITSELF_OVER = rx(
    r"""(?m)^(?:["':][^\n;]{0,20}+; ?)?["']{0,4}exec["']? (?!\d*+[<>])[^\n]{1,200}(?<!dirname )"\$0".*"""
)
_BASH_EXPANSION = rx(r"\$\{(?:!\w|#?\w++(?:[/^,\[]|:[ \d]))")


class Bashism(NamedTuple):
    start: int
    end: int


def first_bashism(text: str) -> Bashism | None:
    """None also for a script that looks at which shell it is in."""
    if not any(sign in text for sign in _SIGNS) or "BASH_VERSION" in text or "exec bash" in text:
        return None
    if handover := _HANDS_ITSELF_OVER.search(text):
        text = text[: handover.end()]  # the rest is in that program's language
    return min((found for command in split(text) for found in _in_command(text, command)), default=None)


def _in_command(text: str, command: Command) -> Iterator[Bashism]:
    if command.name in _BUILTINS:
        yield Bashism(*command.words[0][:2])
    is_optional = command.operator in ("||", ")") or bool(command.redirects)
    for word in command.words[1:]:
        if (command.name in ("[", "test") and word.text == "==") or (
            command.name == "set" and word.text == "pipefail" and not is_optional
        ):
            yield Bashism(word.start, word.end)
    for word in command.assignments:
        if word.text.endswith("=") and text.startswith("=(", word.end - 1):
            yield Bashism(word.start, word.end + 1)
    for redirect in command.redirects:
        if redirect.operator in ("<<<", "&>", "&>>"):
            yield Bashism(redirect.start, redirect.start + len(redirect.descriptor + redirect.operator))
    for expansion in (each for word in command.all_words for each in word.expansions):
        if expansion.kind == "process":
            yield Bashism(expansion.start, expansion.start + 2)
        elif _BASH_EXPANSION.match(text, expansion.start):
            yield Bashism(expansion.start, expansion.end)
