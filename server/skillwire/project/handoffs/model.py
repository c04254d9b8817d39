"""The handoff graph, as values."""

from typing import Literal

from skillwire.project.model import Component
from skillwire.scripts.file_access.model import Depth, Mention, is_structured
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

Status = Literal["consumed", "unconsumed", "terminal", "unknown"]
"""A `terminal` file is for the user or an outside tool. `unknown` has no reader that we found, and may have one."""


Reason = Literal[
    "it is for the user",
    "its name or format suits a person or an outside tool",
    "a script may read it",
    "a file that could not be checked may read it",
    "only a script names it",
    "it is a scratch file",
    "it is written only on request",
    "another text mentions it",
    "its path is handed on",
    "nothing shows that it is meant for a later step",
]


class Invocation(NamedTuple):
    """A place that tells the model to run one of the plugin's scripts."""

    script: str
    words: tuple[str, ...]
    """The arguments as written, quotes included."""
    span: Span
    """The script's path, or its alias. It may lie in a document that the component links."""
    command: Span

    @property
    def subcommand(self) -> str | None:
        """The first argument, if it is a bare word."""
        first = self.words[0] if self.words else ""
        return first if first[:1].isalpha() and first.replace("-", "_").isidentifier() else None


class Access(NamedTuple):
    """One thing that a component does with a file: in its own text, a document it links or a script it runs."""

    component: Component | None
    """None for a hook, and for a script that no component runs."""
    mention: Mention
    via: Span | None = None
    """Where the script is run, if `mention` lies in one."""

    @property
    def place(self) -> Span:
        """The line of Markdown that is responsible, if there is one."""
        return self.via or self.mention.span

    @property
    def is_firm(self) -> bool:
        """False for a name that a script has in hand and is not seen to open."""
        return self.mention.role != "maybe" or self.mention.depth == "argument"

    @property
    def in_script(self) -> bool:
        return not self.mention.span.path.endswith(".md")

    @property
    def is_stated(self) -> bool:
        """Whether it is the component's Markdown, and no example in it, that says so."""
        return not self.in_script and self.mention.cues.isdisjoint(("example", "third-party"))


class Artifact(NamedTuple):
    """A file that the plugin writes: any structured one, and a document if another component reads it."""

    name: str
    """As its first writer spells it, without the folder."""
    pattern: str
    writers: tuple[Access, ...]
    readers: tuple[Access, ...]
    """Reads, possible reads and tests for presence."""
    status: Status
    reason: Reason | None = None
    """Why a file with no reader is not called unconsumed."""

    @property
    def structured(self) -> bool:
        return is_structured(self.pattern)

    @property
    def producers(self) -> tuple[Component, ...]:
        return tuple(dict.fromkeys(access.component for access in self.writers if access.component))

    @property
    def consumers(self) -> tuple[Component, ...]:
        return tuple(dict.fromkeys(access.component for access in self.readers if access.component))


class Drift(NamedTuple):
    """A read of a file that nothing writes, and the write that it was evidently meant to meet."""

    read: Access
    write: Access
    by_name: bool = False
    """Whether the two names are alike. If not, only the text or the file's place ties them together."""


class Edge(NamedTuple):
    """`target` reads a file that `source` writes, or, with no artifact, `source` names `target`."""

    source: Component
    target: Component
    artifact: str | None
    depth: Depth
    span: Span
    """The read, or the name."""


class Graph(NamedTuple):
    components: tuple[Component, ...]
    artifacts: tuple[Artifact, ...]
    edges: tuple[Edge, ...]


class Evidence(NamedTuple):
    span: Span
    text: str


class Wiring(NamedTuple):
    """What the text shows to pass from one component to another. It does not predict what a run will do."""

    depth: Literal["script", "argument", "dispatch", "prose", "presence", "none"]
    artifacts: tuple[str, ...]
    evidence: tuple[Evidence, ...]
    """With `none`, what comes closest."""
