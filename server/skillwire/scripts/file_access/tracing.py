"""Follows a script's file names to the calls that open them, through variables, helpers and imports.

Both sides of every branch are taken, except that a branch for another subcommand is not.
"""

from typing import Protocol

from skillwire.scripts.file_access import code, library
from skillwire.scripts.file_access.code import Expression, Text
from skillwire.scripts.file_access.conclusions import conclude
from skillwire.scripts.file_access.model import Mention, Role
from skillwire.scripts.file_access.values import (
    ANY,
    Closure,
    Imported,
    Record,
    Scope,
    Values,
    file_texts,
    joined,
    texts,
    union,
)
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_MAX_STEPS = 60_000
_MAX_CALL_DEPTH = 20
_MAX_CONTEXTS = 6
"""A function that is called with more kinds of argument than this is followed once more, with unknown ones."""


class Modules(Protocol):
    def program(self, path: str) -> code.Program | None: ...

    def resolve(self, importer: str, name: str) -> str | None: ...

    def names_files(self, path: str) -> bool:
        """Whether the module, or one that it imports, holds the name of a data file."""


class Trace(NamedTuple):
    mentions: tuple[Mention, ...]
    complete: bool
    """False if a file did not parse, or the script is too involved to follow to its end."""


class _TooLongError(Exception):
    pass


class Choices:
    """All that a trace asked about the script's arguments. Arguments that answer alike give the same trace."""

    def __init__(self, words: frozenset[str]) -> None:
        self.words = words
        self._answers: dict[frozenset[str], bool] = {}
        self._keys: set[str] = set()

    def has_any(self, labels: frozenset[str]) -> bool:
        answer = self._answers[labels] = not self.words.isdisjoint(labels)
        return answer

    def among(self, keys: list[str]) -> frozenset[str]:
        self._keys.update(keys)
        return self.words.intersection(keys)

    def hold_for(self, words: frozenset[str]) -> bool:
        answers = self._answers.items()
        return self._keys.isdisjoint(words ^ self.words) and all(words.isdisjoint(a) != b for a, b in answers)


def trace(modules: Modules, path: str, words: frozenset[str] | Choices) -> Trace:
    """What the script at `path` does with files when its arguments include `words`."""
    tracer = _Tracer(modules, path, words if isinstance(words, Choices) else Choices(words))
    try:
        tracer.run()
    except (_TooLongError, RecursionError):
        tracer.complete = False
    return Trace(conclude(tracer.uses, tracer.seen), tracer.complete)


class _Tracer:
    def __init__(self, modules: Modules, entry: str, choices: Choices) -> None:
        self.modules = modules
        self.entry = entry
        self.choices = choices
        self.complete = True
        self.selected = False
        self.scopes: dict[str, Scope] = {}
        self.shared: dict[str, Values] = {}
        self.trail: list[tuple[dict[str, Values], str, Values]] = []
        self.closures: list[Closure] = []
        self.uses: dict[tuple[Text, Role], Span] = {}
        self.seen: dict[Text, None] = {}
        self.steps = self.depth = 0

    def run(self) -> None:
        self.module(self.entry)
        for closure in self.closures:  # handlers and callbacks, which nothing is seen to call
            if not closure.results and not self.selected and closure.scope is self.scopes[self.entry]:
                self.apply(closure, [], {})

    def module(self, path: str) -> Scope:
        if path not in self.scopes:
            scope = self.scopes[path] = Scope(path)
            program = self.modules.program(path)
            if program is None:
                self.complete = False
                return scope
            self.selected = self.selected or self.choices.has_any(program.subcommands)
            for statement in program.body:
                self.value(statement, scope)
        return self.scopes[path]

    def use(self, role: Role, values: Values, place: Span) -> None:
        for text in file_texts(values):
            self.uses.setdefault((text, role), place)

    def value(self, node: Expression, scope: Scope) -> Values:
        self.steps += 1
        if self.steps > _MAX_STEPS:
            raise _TooLongError
        found: Values = ANY
        if type(node) is Text:
            is_extension = node.span and node.value.rfind(".") == 0  # it names a file only at the end of a join
            found = ANY if node is code.UNKNOWN else (Text(node.value) if is_extension else node,)
        elif type(node) is code.Name:
            found = self.lookup(node.name, scope)
        elif type(node) is code.Call:
            return self.call(node, scope)
        elif type(node) is code.Member:
            found = self.member(self.value(node.owner, scope), node.key)
        elif type(node) is code.Join:
            return self.join(node, scope)
        elif type(node) is code.Either:
            return union(*[self.value(option, scope) for option in node.options])
        elif type(node) is code.Table:
            return self.table(node, scope)
        elif type(node) is code.Function:
            self.closures.append(closure := Closure(node, scope))
            return (closure,)
        elif type(node) is code.Import:
            return self.imported(node, scope)
        else:
            return self.statement(node, scope)
        if scope.outer and found is not ANY:
            for each in found:
                if type(each) is Text and each.span:
                    self.seen[each] = None
        return found

    def join(self, node: code.Join, scope: Scope) -> Values:
        parts = [(each,) if type(each) is Text else self.constants(self.value(each, scope)) for each in node.parts]
        found = joined([*parts])
        if scope.outer and found is not ANY:
            self.seen.update(dict.fromkeys(file_texts(found)))
        return found

    def statement(self, node: Expression, scope: Scope) -> Values:
        if type(node) is code.Assign:
            values = self.value(node.value, scope)
            for name in node.names:
                names = self.shared if name.startswith((".", "$")) else scope.names
                self.trail.append((names, name, before := names.get(name, ())))
                names[name] = union(before, values) if name.startswith(".") else values
        elif type(node) is code.Return:
            values = self.value(node.value, scope)
            scope.returned = union(scope.returned, values)
            return values
        elif type(node) is code.Use:
            self.use(node.role, values := self.constants(self.value(node.value, scope)), node.span)
            return values
        elif type(node) is code.Branch and self.takes(node.labels, scope):
            outer, self.trail = self.trail, []
            for each in node.body:
                self.value(each, scope)
            if not self.trail:
                self.trail = outer
                return ANY
            earliest = {(id(names), name): (names, name, before) for names, name, before in reversed(self.trail)}
            for names, name, before in earliest.values():
                names[name] = union(before, names[name]) if before else names[name]
            self.trail = outer
            outer += earliest.values()
        return ANY

    def takes(self, labels: frozenset[str], scope: Scope) -> bool:
        if "__main__" in labels:
            return scope.path == self.entry
        return not labels or not self.selected or scope.path != self.entry or self.choices.has_any(labels)

    def lookup(self, name: str, scope: Scope | None) -> Values:
        while scope and name not in scope.names:
            scope = scope.outer
        return scope.names[name] if scope else self.shared.get(name, ANY)

    def table(self, node: code.Table, scope: Scope) -> Values:
        entries = [(key, self.value(value, scope)) for key, value in node.entries]
        named = self.choices.among([key for key, values in entries if type(values[0]) is not Text])
        chosen = [(key, values) for key, values in entries if key in named and type(values[0]) is not Text]
        self.selected = self.selected or bool(chosen)
        return (Record(chosen or entries),)

    def imported(self, node: code.Import, scope: Scope) -> Values:
        dotted = node.module + "." * (not node.module.endswith(".")) + (node.member or "")
        if node.member and (path := self.modules.resolve(scope.path, dotted)):
            return (Imported(path, None),)
        path = self.modules.resolve(scope.path, node.module)
        if path and node.member == "*":
            scope.names.update(self.module(path).names)
        return (Imported(path, node.member),) if path else ANY

    def constants(self, values: Values, needed: bool = False) -> Values:
        """Reads the imported members among `values`, where their module has file names or they are `needed`."""
        if values is ANY:
            return ANY
        self.steps += len(values) - 1
        if Imported not in map(type, values) or not any(type(each) is Imported and each.member for each in values):
            return values
        found = []
        for value in values:
            if type(value) is not Imported or not value.member:
                found.append((value,))
            elif needed or self.modules.names_files(value.path):
                found.append(self.lookup(value.member, self.module(value.path)))  # type: ignore[arg-type]
        return union(*found) or ANY

    def member(self, owners: Values, key: str | None) -> Values:
        if owners is ANY and f".{key}" not in self.shared:
            return ANY
        found: list[Values] = []
        for owner in self.constants(owners):
            if type(owner) is Imported:
                found.append((Imported(owner.path, key),))
            elif type(owner) is Record:
                exact = [values for name, values in owner.entries if name == key]
                found += exact or [values for _, values in owner.entries]
            elif type(owner) is Text and owner.span and key not in ("parent", "name", "stem", "suffix"):
                found.append((owner,))
            else:
                found.append(self.shared.get(f".{key}", ANY))
        self.steps += sum(map(len, found)) // 4
        return ANY if found == [ANY] else union(*found) or ANY

    def call(self, node: code.Call, scope: Scope) -> Values:
        callee, name, receiver = node.callee, "", ANY
        if type(callee) is code.Member and callee.key:
            name, receiver = callee.key, self.constants(self.value(callee.owner, scope))
            is_library = name in library.KEEPS or bool(file_texts(receiver))
            targets = ANY if is_library and type(receiver[0]) is not Imported else self.member(receiver, name)
        else:
            name, targets = callee.name if type(callee) is code.Name else "", self.value(callee, scope)
        arguments = [self.constants(self.value(each, scope)) for each in node.arguments]
        keywords = (
            {key: self.constants(self.value(each, scope)) for key, each in node.keywords} if node.keywords else {}
        )
        given = union(*arguments, *keywords.values())
        if targets is ANY and receiver is ANY and given in (ANY, ()):
            return ANY
        targets = self.constants(self.constants(targets, bool(file_texts(given))))
        if closures := [each for each in targets if type(each) is Closure]:
            return union(*[self.apply(closure, arguments, keywords) for closure in closures])
        for callback in given:
            if type(callback) is Closure:
                self.apply(callback, [receiver], {})
        return self.library_call(name, receiver, arguments, keywords, node.span)

    def apply(self, closure: Closure, arguments: list[Values], keywords: dict[str, Values]) -> Values:
        parameters = closure.function.parameters
        bound = tuple(
            arguments[index] if index < len(arguments) else keywords.get(name) or self.value(default, closure.scope)
            for index, (name, default) in enumerate(parameters)
        )
        if len(arguments) > len(parameters) > 0:  # the last one gathers the rest, most often as parts of a path
            rest = arguments[len(parameters) - 1 :]
            bound = (*bound[:-1], _path(rest))
        if not any(map(file_texts, bound)):
            is_plain = len(closure.results) < _MAX_CONTEXTS
            bound = tuple(values if is_plain and type(values[0]) is not Record else ANY for values in bound)
        if bound not in closure.results:
            if self.depth >= _MAX_CALL_DEPTH:
                self.complete = False
                return ANY
            closure.results[bound] = ANY
            scope = Scope(closure.scope.path, closure.scope)
            scope.names.update((name, values) for (name, _), values in zip(parameters, bound, strict=True))
            self.depth += 1
            for statement in closure.function.body:
                self.value(statement, scope)
            self.depth -= 1
            closure.results[bound] = scope.returned or ANY
        return closure.results[bound]

    def library_call(
        self, name: str, receiver: Values, arguments: list[Values], keywords: dict[str, Values], place: Span
    ) -> Values:
        own = [receiver] if receiver != ANY else []
        if name in library.JOINS:
            return _path([*own, *arguments])
        if name == "get" and any(type(each) is Record for each in receiver):
            key = texts(arguments[0])[:1] if arguments and len(arguments[0]) == 1 else []
            return union(self.member(receiver, key[0].value if key else None), *arguments[1:])
        if name in library.KEEPS:
            return union(*own, *arguments[name in ("get", "getenv") :], ANY if name.startswith("get") else ()) or ANY
        subjects = [receiver, *arguments] if file_texts(receiver) else arguments
        if name in ("open", "openSync"):
            mode = "".join(each.value for each in texts(keywords.get("mode") or (*subjects, (), ())[1]))
            writes = not set("wax").isdisjoint(mode)
            self.use("write" if writes else "read", (*subjects, keywords.get("file", ANY))[0], place)
        elif name in library.MOVES and len(subjects) == 2:
            self.use("maybe", subjects[0], place)
            self.use("write", subjects[1], place)
        elif name in library.MOVES and len(subjects) == 1:
            self.use("write", subjects[0], place)
        else:
            effect = library.role_of_function(name)
            if effect == "write" and name != "write":
                self.use("write", next((each for each in subjects if _is_path(each)), ANY), place)
            else:
                everything = union(*subjects, *keywords.values())
                self.use("mention" if effect == "write" else effect, everything, place)
                return union(tuple(file_texts(everything)), ANY) if effect == "maybe" else ANY
        return ANY


def _is_path(values: Values) -> bool:
    return any(type(each) is Text and each.span for each in values)


def _path(parts: list[Values]) -> Values:
    return joined([each for part in parts for each in ((code.SLASH,), part)][1:]) if parts else ANY
