"""The project: the user's files, and memoised queries over them.

A query records what it reads. After an edit it runs again only if one of those things now has another value, so
a keystroke costs one file's work. The same record tells the disk cache which files a result rests on.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import wraps
from typing import Any, Literal, TypeVar, TypeVarTuple

from skillwire.project.host import EntryKind, Matcher, RuntimeFacts, Tree, Unreadable
from skillwire.project.model import Plugin
from skillwire.text import paths
from skillwire.text.limits import LimitError
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source

_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")

InputKind = Literal["source", "peek", "listing", "kind", "executable", "real", "plugins", "folders", "holders"]
Input = tuple[InputKind, str]
Holders = Mapping[str, tuple[Plugin, ...]]
_NO_ENTRIES: Mapping[str, EntryKind] = {}


class Layout(NamedTuple):
    """What a search of the disk found."""

    plugins: tuple[Plugin, ...]
    folders: tuple[str, ...]
    holders: Callable[[], Holders]


class Interrupted(BaseException):
    """Not an `Exception`, so that no rule takes it for a failure. What was finished by then stays memoised."""


class _Memo:
    __slots__ = ("changed", "compute", "key", "reads", "value", "verified")

    def __init__(
        self, compute: Any, key: tuple[Any, ...], value: Any, reads: "Collection[_Memo] | None", changed: int
    ) -> None:
        self.compute = compute
        self.key = key  # a query's arguments
        self.value = value
        self.reads = reads  # None for an input
        self.changed = changed
        self.verified = -1


_FAILED = object()


class Project:
    def __init__(
        self,
        tree: Tree,
        layout: Layout,
        data: RuntimeFacts,
        matcher: Matcher,
        targets: frozenset[str] = frozenset({"claude-code"}),
    ) -> None:
        self.data = data
        self.matcher = matcher
        self.targets = targets
        self.layout = layout
        """After a new search of the disk, replace it and call `refresh`. Queries use the accessors below."""
        self.should_stop: Callable[[], bool] | None = None
        """Asked before each piece of work. Once it says so, the running query ends with `Interrupted`."""
        self.refused: set[str] = set()
        """The files that have been found to be past a limit."""
        self._tree = tree
        self._inputs: dict[Input, _Memo] = {}
        self._memos: defaultdict[object, dict[tuple[Any, ...], _Memo]] = defaultdict(dict)
        """By query, then by arguments. Small tables are searched faster than one large one."""
        self._reads: dict[_Memo, None] = {}
        """What the running query has read so far, in order."""
        self._outside = self._reads
        """What `_reads` is while no query runs."""
        self._revision = 0

    @property
    def plugins(self) -> tuple[Plugin, ...]:
        found: tuple[Plugin, ...] = self._input("plugins", "")
        return found

    @property
    def folders(self) -> tuple[str, ...]:
        """The folders that the user opened."""
        found: tuple[str, ...] = self._input("folders", "")
        return found

    def holders(self, name: str) -> tuple[Plugin, ...]:
        """The plugins that have a component in a place of this name.

        An input in its own right, so that asking does not make a result rest on every folder of the workspace.
        """
        found: tuple[Plugin, ...] = self._input("holders", name)
        return found

    def source(self, path: str) -> Source | None:
        """A file that is being checked. If it exists and cannot be read, the audit says so."""
        found = self._input("source", path)
        return found if type(found) is Source else None

    def peek(self, path: str) -> Source | None:
        """A file that may well not be text, or is only consulted. It is neither counted nor reported as skipped."""
        found = self._input("peek", path)
        return found if type(found) is Source else None

    def listing(self, folder: str) -> Mapping[str, EntryKind]:
        found = self._input("listing", folder)
        return _NO_ENTRIES if found is None or type(found) is Unreadable else found

    def kind(self, path: str) -> EntryKind | None:
        """What lies at `path`. Its last part must match in letter case, whatever the disk would accept."""
        found: EntryKind | None = self._input("kind", path)
        return found

    def is_file(self, path: str) -> bool:
        return self.kind(path) == "file"

    def is_folder(self, path: str) -> bool:
        return self.kind(path) == "folder"

    def is_executable(self, path: str) -> bool | None:
        """None where the disk has no run bit."""
        found: bool | None = self._input("executable", path)
        return found

    def real_path(self, path: str) -> str:
        found: str = self._input("real", path)
        return found

    def fetch(self, kind: InputKind, path: str) -> Any:
        """An input's present value, with no memo and no record."""
        if kind == "kind":
            entries, name = self._tree.listing(paths.parent(path)), paths.name(path)
            if entries is None or isinstance(entries, Unreadable):
                return None
            return entries.get(name) if name else "folder"
        if kind == "source" or kind == "peek":
            found = self._tree.read(path)
            return found.derived.get(LimitError, found) if type(found) is Source else found
        if kind == "listing":
            return self._tree.listing(path)
        if kind == "executable":
            return self._tree.is_executable(path)
        if kind == "real":
            return self._tree.real_path(path)
        if kind == "holders":
            return self.layout.holders().get(path, ())
        return self.layout.plugins if kind == "plugins" else self.layout.folders

    def refresh(self, files: Iterable[str] | None = None) -> set[Input]:
        """Reads the text of `files` again, or else every input. Returns the inputs that changed."""
        kinds: tuple[InputKind, ...] = ("source", "peek")
        keys = list(self._inputs) if files is None else [(kind, path) for path in files for kind in kinds]
        changed: set[Input] = set()
        for key in keys:
            memo = self._inputs.get(key)
            if memo is not None and (value := self.fetch(*key)) != memo.value:
                memo.value, memo.changed = value, self._revision + 1
                changed.add(key)
        self._revision += bool(changed)
        return changed

    def aside(self, asked: "Callable[[Project], _Result]") -> _Result:
        """Asks a query without making the running one rest on it."""
        outer = self._reads
        self._reads = outer if outer is self._outside else {}
        try:
            return asked(self)
        finally:
            self._reads = outer

    def inputs_of(self, asked: Callable[..., object], *args: object) -> dict[Input, Any]:
        """Every input that the last answer to a query rests on, with its value."""
        reached = self._reach([self._memos[asked.__wrapped__][args]])  # type: ignore[attr-defined]
        return {memo.key: memo.value for memo in reached if memo.reads is None}

    def unread(self) -> dict[str, str]:
        """All that any query so far has needed and could not read, with the cause."""
        return unread({key: memo.value for key, memo in self._inputs.items()})

    def retain(self, asked: Callable[..., object], arguments: Iterable[tuple[object, ...]]) -> set[str]:
        """Forgets all that the given calls of one query do not rest on. Returns the paths still in use."""
        answers = self._memos[asked.__wrapped__]  # type: ignore[attr-defined]
        reached = self._reach([answers[args] for args in arguments if args in answers])
        self.forget()
        for memo in reached:
            (self._inputs if memo.reads is None else self._memos[memo.compute])[memo.key] = memo
        return {path for _, path in self._inputs}

    def forget(self) -> None:
        """Drops every answer, to free its memory."""
        self._memos, self._inputs = defaultdict(dict), {}
        self._outside.clear()

    def _verify(self, memo: _Memo) -> None:
        while memo.verified != self._revision:
            try:
                self._update(memo)
            except LimitError as error:
                if self._reads is not self._outside or not self._refuse(error):
                    raise

    def _refuse(self, error: LimitError) -> bool:
        """Makes this version of a file unreadable, so that asking again gives the answer for all the others."""
        source = self._tree.read(error.path)
        if type(source) is Source:
            source.derived[LimitError] = Unreadable(error.reason, is_past_limit=True)
            self.refused.add(error.path)
        return bool(self.refresh([error.path]))

    @staticmethod
    def _reach(pending: list[_Memo]) -> set[_Memo]:
        reached, frontier = set(pending), set(pending)
        while frontier:
            frontier = set().union(*[memo.reads for memo in frontier if memo.reads]) - reached
            reached |= frontier
        return reached

    def _input(self, kind: InputKind, path: str) -> Any:
        key = kind, path
        memo = self._inputs.get(key)
        if memo is None:
            memo = self._inputs[key] = _Memo(None, key, self.fetch(kind, path), None, self._revision)
        self._reads[memo] = None
        return memo.value

    def _is_current(self, memo: _Memo) -> bool:
        for read in memo.reads or ():
            if read.reads is not None and read.verified != self._revision:
                try:
                    self._update(read)
                except Exception:  # running the reader again raises it where it can be handled
                    return False
            if read.changed > memo.verified:
                return False
        return True

    def _update(self, memo: _Memo) -> None:
        if self.should_stop and self.should_stop():
            raise Interrupted
        before = memo.value
        if before is _FAILED or not self._is_current(memo):
            outer, memo.value = self._reads, _FAILED
            memo.reads = self._reads = {}
            try:
                memo.value = memo.compute(self, *memo.key)
            finally:
                self._reads = outer
                if before is _FAILED or memo.value != before:
                    memo.changed = self._revision
        memo.verified = self._revision


def unread(inputs: Mapping[Input, Any]) -> dict[str, str]:
    """The files and folders among some inputs that were needed and could not be read, each with the cause."""
    return {
        path: value.reason
        for (kind, path), value in inputs.items()
        if type(value) is Unreadable and (kind != "peek" or value.is_past_limit)
    }


def query(compute: Callable[[Project, *_Args], _Result]) -> Callable[[Project, *_Args], _Result]:
    """Memoises a function of the project.

    Its arguments are positional and hashable. Its result is never mutated, is not a generator, and should compare
    equal when nothing that matters has changed, since that spares every query that reads it. It may not call itself
    with the same arguments, however indirectly.
    """

    @wraps(compute)
    def asked(project: Project, /, *args: *_Args) -> _Result:
        answers = project._memos[compute]
        memo, outer = answers.get(args), project._reads
        result: _Result
        if memo is None:
            reads: dict[_Memo, None] = {}
            memo = answers[args] = _Memo(compute, args, _FAILED, reads, project._revision)
            if outer is not project._outside and project.should_stop is None:  # `_update`, with nothing to compare
                outer[memo], project._reads = None, reads
                try:
                    result = memo.value = compute(project, *args)
                finally:
                    project._reads = outer
                memo.verified = project._revision
                return result
        outer[memo] = None
        if memo.verified != project._revision:
            if outer is project._outside:
                project._verify(memo)
            else:
                project._update(memo)
        result = memo.value
        return result

    return asked
