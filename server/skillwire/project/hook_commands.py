"""What a hook's command runs, and whether it can start."""

from collections.abc import Iterator, Sequence
from typing import Literal

from skillwire.project.database import Project, query
from skillwire.project.hooks import Hook
from skillwire.project.variables import PLUGIN_ROOT, SKILL_DIR, expand_path, leading_variable
from skillwire.syntax.json_tree import string_span
from skillwire.syntax.launchers import Language, Launch, language_of, unwrap
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.shell import Command, Word, split
from skillwire.text import paths
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_MAX_SHELLS = 3
_GIT_ROOT = "$(git rev-parse --show-toplevel)"

Obstacle = Literal["missing", "relative", "unexpanded", "unset", "quoted", "not-executable", "crlf", "no-shebang"]
"""`unexpanded`: nothing replaces the variable. `unset`: the variable has no value in this kind of hook.
`quoted`: the path has quotes, and no shell removes them."""


class Run(NamedTuple):
    """One program that a hook's command starts."""

    launch: Launch
    span: Span
    """Its target, in the registration's file."""
    path: str | None
    """The file that the author means, if it is among theirs. Only a `missing` one is sure not to exist."""
    language: Language | None
    obstacle: Obstacle | None
    command: Command | None
    """None in exec form."""
    node: Scalar | None
    """The string in whose value the target's offsets count. None inside a second shell."""


@query
def hook_runs(project: Project, hook: Hook) -> tuple[Run, ...]:
    """Everything that the command starts, in order. The commands inside `sh -c` follow it."""
    node = hook.command
    if node is None or hook.handler.text("shell") == "powershell":
        return ()
    resolver = _Resolver(project, hook)
    if hook.is_shell_form:
        return tuple(resolver.shell(str(node.value), node, ()))
    listed = arguments.items if (arguments := hook.handler.get("args")) else ()
    nodes = [node, *(item for item in listed if isinstance(item, Scalar) and item.string is not None)]
    words = [Word(0, len(str(each.value)), str(each.value)) for each in nodes]
    launch = unwrap(words)
    if launch is None:
        return ()
    resolver.follow_options(words)
    target = next(each for each, word in zip(nodes, words, strict=True) if word is launch.target)
    return tuple(resolver.runs(launch, None, target, ()))


def hook_scripts(project: Project, hook: Hook) -> list[Run]:
    """The runs whose target is one of the author's files."""
    return [run for run in hook_runs(project, hook) if run.path and project.is_file(run.path)]


def hook_sources(project: Project, hook: Hook) -> list[Source]:
    """The text of each of those that can be read."""
    return [source for run in hook_scripts(project, hook) if (source := project.peek(str(run.path)))]


def can_start(project: Project, hook: Hook) -> bool:
    """Whether it loads, and nothing is known to keep its scripts from running."""
    return hook.loads and not any(run.obstacle for run in hook_runs(project, hook))


def value_span(source: Source, node: Scalar, start: int, end: int) -> Span:
    """Where the characters `start` to `end` of a JSON or YAML string stand in the file, in any style of scalar."""
    _, first, last = node.inner
    if source.text.find("\n", first, last) >= 0 or node.style in ("|", ">"):
        offsets = _folded_offsets(source, node)
    elif last - first == len(str(node.value)):
        return source.span(first + start, first + end)
    else:
        offsets = _escaped_offsets(source, node)
        return source.span(offsets[start], offsets[end])
    return source.span(offsets[start], max(min(offsets[end - 1] + 1, last), offsets[start]) if end else offsets[0])


@per_file
def _escaped_offsets(source: Source, node: Scalar) -> list[int]:
    (path, start, last), end = node.inner, node.span.end
    offsets = [start]
    for _ in str(node.value):
        at = offsets[-1]
        if node.style and at < last and source.text[at] not in "\\'":
            offsets.append(at + 1)
        else:
            rest = Scalar(Span(path, at - 1, end), None, node.style)
            offsets.append(string_span(source, rest, 0, 1).end if node.style else last)
    return offsets


@per_file
def _folded_offsets(source: Source, node: Scalar) -> list[int]:
    """Folding changes only white space, so each other character is the next one like it in the file."""
    _, at, last = node.inner
    if node.style in ("|", ">"):
        at = min(source.line_span(at).end, last)
    offsets = []
    for character in str(node.value):
        found = -1 if character.isspace() else source.text.find(character, at, min(at + 400, last))
        offsets.append(at if found < 0 else found)
        at = max(at, found + 1)
    return [*offsets, at]


class _Resolver:
    def __init__(self, project: Project, hook: Hook) -> None:
        self.project, self.hook = project, hook
        self.folder: str | None = hook.plugin.base if hook.plugin.kind == "project" else None
        self.moved = False
        self.variables: dict[str, str] = {}

    def shell(self, text: str, node: Scalar, shells: tuple[Word, ...]) -> Iterator[Run]:
        for command in split(text):
            for assignment in () if command.words else command.assignments:
                name, _, value = assignment.text.partition("=")
                self.variables[name] = value
            if command.name in ("cd", "pushd"):
                self.folder, self.moved = self.place(command.words[-1].text), True
            elif launch := unwrap(command.words):
                self.follow_options(command.words)
                yield from self.runs(launch, command, node, shells)

    def follow_options(self, words: Sequence[Word]) -> None:
        """A launcher such as `uv` can be told to start somewhere else."""
        if any(word.text.startswith(("--directory", "--cwd")) for word in words):
            self.folder, self.moved = None, True

    def runs(self, launch: Launch, command: Command | None, node: Scalar, shells: tuple[Word, ...]) -> Iterator[Run]:
        """`shells` are the `sh -c` arguments around the launch, innermost first."""
        word, language = launch.target, launch.language
        path, obstacle = self.script(launch, command is not None) if launch.kind == "script" else (None, None)
        source = self.project.peek(path) if path and self.project.is_file(path) else None
        if source and launch.interpreter is None:
            language = language_of(source.path, source.text) or (None if source.text.startswith("#!") else "shell")
        obstacle = obstacle or (self.file_obstacle(launch, path, source) if path else None)
        place = word.start, word.end
        for shell in shells:
            place = shell.place(*place)
        span = value_span(self.hook.source, node, *place)
        yield Run(launch, span, path, language, obstacle, command, None if shells else node)
        if launch.kind == "code" and language == "shell" and len(shells) < _MAX_SHELLS:
            yield from self.shell(word.text, node, (word, *shells))

    def place(self, text: str) -> str | None:
        """The path that a word names when the hook runs."""
        plugin, component = self.hook.plugin, self.hook.component
        head, slash, rest = text.partition("/")
        if head.startswith("$") and (value := self.variables.get(head.strip("${}"))):
            text = value + slash + rest
        name, rest = leading_variable(text) or ("", "")
        if name == PLUGIN_ROOT and plugin.kind != "plugin":  # in a skill's own hooks it is the skill's folder
            return expand_path(f"${SKILL_DIR}{rest}", plugin, component)
        if text.startswith(_GIT_ROOT):
            return expand_path("$CLAUDE_PROJECT_DIR" + text.removeprefix(_GIT_ROOT), plugin)
        return _below(self.folder, text) or expand_path(text, plugin, component)

    def script(self, launch: Launch, in_shell: bool) -> tuple[str | None, Obstacle | None]:
        word, plugin, component = launch.target, self.hook.plugin, self.hook.component
        path, name = self.place(word.text), (leading_variable(word.text) or ("",))[0]
        if not in_shell and (bare := word.text.replace('"', "").replace("'", "")) != word.text:
            return self.place(bare), "quoted" if leading_variable(bare) else None
        if name and not (word.expansions if in_shell else word.text.startswith(f"${{{name}}}")):
            return path, "unexpanded" if in_shell or word.text[1] != "{" else None
        has_root = plugin.kind == "plugin" or (component and component.kind == "skill")
        if (name == SKILL_DIR or (name == PLUGIN_ROOT and not has_root)) and word.text[len(name) + 2 :][:1] != ":":
            return path, None if name in self.variables else "unset"
        if not self.moved and not (path and self.project.is_file(path)):
            homes = [component.folder if component else None, plugin.root if plugin.kind == "plugin" else None]
            for meant in filter(None, (_below(home, word.text) for home in homes)):
                if self.project.is_file(meant):
                    return meant, "relative"
        return path, None

    def file_obstacle(self, launch: Launch, path: str, source: Source | None) -> Obstacle | None:
        if self.project.kind(path) is None:
            imports_by_stem = launch.language in ("javascript", "typescript") and not paths.suffix(path)
            return None if imports_by_stem else "missing"
        if launch.interpreter or not self.project.is_file(path):
            return None
        if self.project.is_executable(path) is False:
            return "not-executable"
        first_line = source.text[: source.text.find("\n") + 1 or None] if source else ""
        if first_line.startswith("#!"):
            return "crlf" if first_line.endswith("\r\n") and " -S " not in first_line else None
        return "no-shebang" if first_line and launch.language in ("python", "javascript", "typescript") else None


def _below(folder: str | None, text: str) -> str | None:
    """A plain relative path, resolved."""
    is_plain = text and text[0] not in "/~%" and not any(character in text for character in "$`*?{:\\\0")
    return paths.join(folder, text) if folder and is_plain else None
