"""Every name of a data file, document or script in a text. This is the cheap screen: it reads no sentence."""

from bisect import bisect_left
from functools import lru_cache

from skillwire.scripts.file_access.model import split_path
from skillwire.text.file_types import DOCUMENTS, SCRIPTS, STRUCTURED, suffix_pattern
from skillwire.text.limits import MAX_FILE_NAMES, too_many
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_EXTENSION = rx(suffix_pattern(*STRUCTURED, *DOCUMENTS, *SCRIPTS) + r"(?![\w(-]|\.\w|/)")
_BACKWARDS = rx(
    r"(?:[\w./*~$@-]++|>[^<>\n`]{1,40}+<|\}\}?+[^{}\n`]{1,60}+\{\{?+|\][^\[\]\n`]{1,40}+\[|\)[^()\n`]{1,40}+\(\$)++"
)
_PLAIN = rx(r"(?!.*YYYY)(?:\.?[\w-]++/)*+(?:\.?[\w-]++)++")
_LONGEST = 200


class FileName(NamedTuple):
    start: int
    end: int
    written: str
    """The path as it stands in the text."""
    folder: str
    pattern: str

    @property
    def is_script(self) -> bool:
        return self.pattern.endswith(SCRIPTS)

    @property
    def name(self) -> str:
        return self.written.rpartition("/")[2]


@lru_cache(maxsize=4096)
def _described(written: str) -> tuple[str, str, str]:
    """The fields of a `FileName` that follow from its spelling. An `@` in front attaches the file."""
    path = written.removeprefix("@")
    folder, _, pattern = path.rpartition("/")
    if not _PLAIN.fullmatch(path):
        folder, pattern = split_path(path)
    return written, folder, pattern


def names_within(source: Source, span: Span) -> tuple[FileName, ...]:
    """Those that start inside the span, or at its end."""
    found = file_names(source)
    return found[bisect_left(found, (span.start,)) : bisect_left(found, (span.end + 1,))]


@per_file
def file_names(source: Source) -> tuple[FileName, ...]:
    text, found, done, backwards = source.text, [], 0, _BACKWARDS.match
    for extension in _EXTENSION.finditer(text):
        dot, end = extension.span()
        stem = backwards(text[done if done > dot - _LONGEST else dot - _LONGEST : dot][::-1])
        done = end
        if stem is None or text[dot - 1] == "/":
            continue
        start = dot - stem.end()
        if text[start] in "*/":
            start += 2 * (text.startswith("**", start) and not text.startswith("**/", start))
            if start >= dot or text.startswith("//", start):
                continue
        found.append(FileName(start, end, *_described(text[start:end])))
        if len(found) > MAX_FILE_NAMES:
            raise too_many(source.path, "file names", MAX_FILE_NAMES)
    return tuple(found)
