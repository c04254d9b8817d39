"""Which files a script reads and writes."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from skillwire.facts.file_names import FileName, file_names
from skillwire.project.components import plugins_holding
from skillwire.project.database import Project, query
from skillwire.project.handoffs.names import is_configuration
from skillwire.project.script_imports import resolve_import, with_imports
from skillwire.scripts.file_access.model import Mention, is_structured
from skillwire.scripts.language import language_of
from skillwire.text import paths
from skillwire.text.file_types import DOCUMENTS, STRUCTURED, suffix_pattern
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file

if TYPE_CHECKING:
    from skillwire.scripts.file_access.code import Program
    from skillwire.scripts.file_access.tracing import Choices

_QUOTED_END = rx(suffix_pattern(*STRUCTURED, *DOCUMENTS) + "[\"'`]")
_BARE_EXTENSION = rx(r"""\.jsonl?(?<=["'%)s]\.json)["']""")
_SUBCOMMAND = rx(r"[A-Za-z][\w:-]*")
_QUOTED_WORD = rx(r"""["'`]([\w.-]+)["'`]""")
_MOST_SHARED = 8


@query
def _root(project: Project, path: str) -> str:
    holders = plugins_holding(project, path)
    return holders[0].base if holders else paths.parent(path)


@per_file
def _data_names(source: Source) -> tuple[FileName, ...]:
    names = (name for name in file_names(source) if is_structured(name.pattern))
    return tuple(name for name in names if not is_configuration(name.folder, name.pattern))


@per_file
def own_names(source: Source) -> frozenset[str]:
    """The structured files that one script's text names."""
    bare = ["*.json"] if _BARE_EXTENSION.search(source.text) else []
    return frozenset([*(name.pattern for name in _data_names(source)), *bare])


def _sources(project: Project, path: str) -> list[Source]:
    return [source for each in with_imports(project, path, _root(project, path)) if (source := project.peek(each))]


@query
def named_in_script(project: Project, path: str) -> frozenset[str]:
    """The structured files that the text of a script and its imports names. Nothing is parsed."""
    return frozenset().union(*map(own_names, _sources(project, path)))


@query
def _names_files(project: Project, path: str) -> bool:
    return any(_quotes_a_file(source) or _data_names(source) for source in _sources(project, path))


@query
def _may_open_files(project: Project, path: str) -> bool:
    return any(map(_spells_a_file, _sources(project, path)))


@per_file
def _quotes_a_file(source: Source) -> bool:
    return _QUOTED_END.search(source.text) is not None


def _spells_a_file(source: Source) -> bool:
    """Whether a name may stand in its code, and not only in its usage text. Only the shell needs no quotes."""
    return bool(_quotes_a_file(source) or (language_of(source) == "shell" and _data_names(source)))


class _Modules(NamedTuple):
    project: Project
    root: str

    def program(self, path: str) -> "Program | None":
        from skillwire.scripts.file_access.programs import program

        source = self.project.peek(path)
        return program(source) if source else None

    def resolve(self, importer: str, name: str) -> str | None:
        return _imported(self.project, importer, name, self.root)

    def names_files(self, path: str) -> bool:
        return _names_files(self.project, path)


@query
def _imported(project: Project, importer: str, name: str, root: str) -> str | None:
    source = project.peek(importer)
    language = language_of(source) if source else None
    return resolve_import(project, language, importer, name, root) if language else None


def possible_reads(source: Source) -> list[Mention]:
    """Every structured file that a script names, for when what it does with them cannot be told."""
    places = ((name, source.span(name.start, name.end)) for name in _data_names(source))
    return [Mention(name.pattern, name.folder, "maybe", "script", span, name.name, span) for name, span in places]


def unparsed_reads(project: Project, path: str) -> list[Mention]:
    """The possible reads of a script and its imports."""
    return [mention for source in _sources(project, path) for mention in possible_reads(source)]


def untraced_reads(project: Project, scripts: Iterable[str], wanted: Iterable[str]) -> Iterator[Mention]:
    """The possible reads of scripts that are not followed. A `wanted` file may be named without its extension."""
    by_stem = {pattern.rpartition(".")[0]: pattern for pattern in sorted(wanted)}
    for source in dict.fromkeys(source for script in scripts for source in _sources(project, script)):
        yield from possible_reads(source)
        for word in _QUOTED_WORD.finditer(source.text):
            if pattern := by_stem.get(word[1]):
                span = source.span(*word.span(1))
                yield Mention(pattern, "", "maybe", "script", span, pattern, span)


@query
def _traced(project: Project, path: str, words: frozenset[str]) -> "tuple[tuple[Mention, ...], Choices]":
    from skillwire.scripts.file_access.tracing import Choices, trace

    choices = Choices(words)
    mentions, complete = trace(_Modules(project, _root(project, path)), path, choices)
    return mentions if complete else (*mentions, *unparsed_reads(project, path)), choices


@per_file
def _traced_words(source: Source) -> list[frozenset[str]]:
    """The first few sets of arguments that a script was traced with. They spare work, and change no result."""
    return []


@query
def _opened(project: Project, path: str, words: frozenset[str]) -> tuple[Mention, ...]:
    source = project.peek(path)
    earlier = _traced_words(source) if source else []
    for other in earlier:
        mentions, choices = _traced(project, path, other)
        if choices.hold_for(words):
            return mentions
    if len(earlier) < _MOST_SHARED:
        earlier.append(words)
    return _traced(project, path, words)[0]


def script_files(project: Project, path: str, words: tuple[str, ...] = ()) -> tuple[Mention, ...]:
    """The files that a script opens by name when it is given the arguments `words`, which pick its subcommand."""
    if not _may_open_files(project, path):
        return ()
    bare = [word for word in words if _SUBCOMMAND.fullmatch(word)]
    return _opened(project, path, frozenset(bare[:1] if bare and bare[0] == words[0] else bare))
