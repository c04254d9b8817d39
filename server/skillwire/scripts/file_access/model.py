"""A file that a text names, and what the text does with it. Prose and scripts both reduce to this."""

from functools import lru_cache
from typing import Literal

from skillwire.text import file_types, paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

Role = Literal["write", "read", "presence", "maybe", "mention"]
"""`presence` tests only that the file is there, `maybe` could be a read, and a `mention` does nothing with it."""
READING: tuple[Role, ...] = ("read", "presence", "maybe")

Depth = Literal["script", "argument", "dispatch", "prose", "presence", "declared"]
DEPTHS: tuple[Depth, ...] = ("script", "argument", "dispatch", "prose", "presence", "declared")
"""How firmly something is handed over, firmest first."""

Cue = Literal[
    "example", "negated", "reported", "third-party", "for-user", "for-later", "reuse", "check", "optional", "listed"
]
"""What the words around a name say of it.

`reported` is a statement ("it writes") and not an order, `third-party` a command that is not the plugin's own, `check`
a validation, and `listed` a name that takes its role from a heading or a lead-in.
"""


_PLACEHOLDER = rx(r"\$?\{\{?[^{}]*\}\}?|<[^<>]*>|\[[^\[\]]*\]|\$\([^()]*\)|\$\w+|%[sd]|Y{4}[-_MDHS]*[DMS]|\.\.\.(?=.)")
_STARS = rx(r"\*\*+")


class Mention(NamedTuple):
    pattern: str
    """The file's name, with `*` for each placeholder."""
    folder: str
    """As much of its folder as is given, with `*` for each placeholder. Empty for a bare name."""
    role: Role
    depth: Depth
    span: Span
    name: str
    """The file's name as written."""
    context: Span
    """The sentence or command around it. In a script, the place where the file is opened."""
    cues: frozenset[Cue] = frozenset()

    @property
    def structured(self) -> bool:
        return is_structured(self.pattern)

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.pattern}" if self.folder else self.pattern

    def matches(self, path: str) -> bool:
        """Whether an actual file, given with its folders, could be this one."""
        folder, _, name = path.rpartition("/")
        return fits(self.pattern, name) and folders_agree(self.folder, folder)


@lru_cache(maxsize=4096)
def is_structured(name: str) -> bool:
    """Whether the format is one that a program parses. A `.local.md` file keeps its data in frontmatter."""
    return paths.suffix(name) in file_types.STRUCTURED or name.endswith(".local.md")


def split_path(written: str) -> tuple[str, str]:
    """The folder and the name of a path, each with `*` for its placeholders."""
    folder, _, name = _STARS.sub("*", _PLACEHOLDER.sub("*", written)).rpartition("/")
    return "/".join(part for part in folder.split("/") if part not in ("", ".")), name


@lru_cache(maxsize=4096)
def is_specific(pattern: str) -> bool:
    """Whether the name alone says which file is meant, as `plan-*.json` does and `*.json` does not."""
    return "*" not in pattern or sum(map(str.isalnum, pattern.rpartition(".")[0])) >= 3


def fits(pattern: str, name: str) -> bool:
    """Whether `name` is one of those that `pattern` stands for."""
    if "*" not in pattern:
        return pattern == name
    first, *middle, last = pattern.split("*")
    at, end = len(first), len(name) - len(last)
    if at > end or not name.startswith(first) or not name.endswith(last):
        return False
    for piece in middle:
        if (at := name.find(piece, at, end)) < 0:
            return False
        at += len(piece)
    return True


def names_agree(a: str, b: str) -> bool:
    """Whether two names are the same, or one is a specific pattern that stands for the other."""
    if "*" not in a and "*" not in b:
        return a == b
    return a == b or (is_specific(a) and fits(a, b)) or (is_specific(b) and fits(b, a))


def folders_agree(a: str, b: str) -> bool:
    """Whether two folders could be one. Either may leave out its beginning, and `*` may be several levels."""
    for x, y in zip(reversed(a.split("/")), reversed(b.split("/")), strict=False):
        if x in ("", "*", "..", "~") or y in ("", "*", "..", "~"):
            return True
        if not (fits(x, y) or fits(y, x)):
            return False
    return True
