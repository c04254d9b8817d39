"""Changes to files, as values."""

from collections.abc import Iterable

from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span


class Edit(NamedTuple):
    """Replaces a span. Write line ends as `\\n`: they become the file's own when the edit is applied."""

    span: Span
    text: str
    verbatim: bool = False
    """Keeps the line ends of `text` as they are."""

    @property
    def path(self) -> str:
        return self.span.path

    def text_for(self, newline: str) -> str:
        return self.text if self.verbatim else self.text.replace("\r\n", "\n").replace("\n", newline)


class CreateFile(NamedTuple):
    path: str
    text: str
    executable: bool = False


class MakeExecutable(NamedTuple):
    path: str


class Move(NamedTuple):
    """Moves a file or a folder to a place where nothing lies yet."""

    path: str
    to: str


Change = Edit | CreateFile | MakeExecutable | Move


def insert(path: str, offset: int, text: str) -> Edit:
    return Edit(Span(path, offset, offset), text)


def apply_edits(text: str, edits: Iterable[Edit], newline: str = "\n") -> str:
    """Applies edits that do not overlap. Insertions at one offset keep their order."""
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        pieces += [text[done : edit.span.start], edit.text_for(newline)]
        done = edit.span.end
    return "".join([*pieces, text[done:]])
