"""An audit's result in lines and columns: what reports print and what the cache stores."""

from skillwire.rules.findings import Severity
from skillwire.text.records import NamedTuple


class Note(NamedTuple):
    """The other end of a finding."""

    path: str
    line: int
    column: int
    message: str


class Located(NamedTuple):
    """A finding. Lines and columns count from 1, columns in characters; the end column is one past the last."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    severity: Severity
    message: str
    fix: str | None
    fix_is_safe: bool
    fix_is_automatic: bool
    related: tuple[Note, ...]
    excerpt: str
    """Its first line, cut to a readable length."""
    excerpt_column: int
    """Where it starts in the excerpt, from 0."""


class Standing(NamedTuple):
    """A plugin's structure score."""

    name: str
    root: str
    median: float | None
    verdict: str


class Audit(NamedTuple):
    findings: tuple[Located, ...] = ()
    files: tuple[str, ...] = ()
    skipped: tuple[tuple[str, str], ...] = ()
    """Each path that could not be read, with the cause."""
    crashes: tuple[tuple[str, str], ...] = ()
    """Where skillwire itself failed, with the traceback."""
    plugins: tuple[Standing, ...] = ()
    baselined: int = 0
    fixed: int = 0
