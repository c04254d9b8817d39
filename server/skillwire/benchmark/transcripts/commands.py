"""Which files a Bash command opens and writes."""

import posixpath
from collections.abc import Iterator, Sequence

from skillwire.facts.command_lines import argument_role
from skillwire.project.database import Project
from skillwire.project.handoffs.script_files import script_files
from skillwire.project.model import Plugin
from skillwire.scripts.file_access.model import Mention, fits, folders_agree, is_specific
from skillwire.syntax.launchers import Launch, unwrap
from skillwire.syntax.shell import Command, Word, split
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

_MAX_COMMAND_LENGTH = 1 << 20
_MAX_NESTING = 3
_NEVER_OPEN = frozenset({
    "[", "[[", "basename", "case", "chown", "dirname", "du", "export", "for", "ln", "mv", "readlink", "realpath",
    "tree", "unlink", "which",
})  # fmt: skip
_VARIABLE = rx(r"\$(?:\{(\w+)\}|(\w+))")
_OPENED_IN_CODE = rx(
    r"""(?:open|require|readFile|readFileSync|read_json|File\.read)\(\s*["']([^"'\n]+)["'](?!\s*,\s*(?:mode=)?["'][wax])"""
    r"""|Path\(["']([^"'\n]+)["']\)\.read_"""
)


class File(NamedTuple):
    """An absolute path, which may be a glob; or what a script's source shows of one."""

    path: str
    mention: Mention | None = None

    @property
    def is_exact(self) -> bool:
        return self.mention is None and "*" not in self.path

    def may_be(self, other: "File") -> bool:
        ours, theirs = self.mention, other.mention
        if ours and theirs:
            same_name = fits(ours.pattern, theirs.pattern) or fits(theirs.pattern, ours.pattern)
            return same_name and folders_agree(ours.folder, theirs.folder)
        if mention := ours or theirs:
            return mention.matches(other.path if ours else self.path)
        same_depth = self.path.count("/") == other.path.count("/")
        return same_depth and (fits(self.path, other.path) or fits(other.path, self.path))


class Touch(NamedTuple):
    file: File
    writes: bool
    content: str | None = None
    """What is written, where the command spells it out."""
    appends: bool = False


def absolute(path: str, cwd: str) -> str:
    path, cwd = path.replace("\\", "/"), cwd.replace("\\", "/")
    return posixpath.normpath(path if path.startswith("/") or path[1:3] == ":/" else f"{cwd.rstrip('/')}/{path}")


def touches(project: Project, plugins: Sequence[Plugin], command: str, cwd: str) -> Iterator[Touch]:
    """In the order in which they happen. The scripts of `plugins` are looked into."""
    if len(command) <= _MAX_COMMAND_LENGTH:
        yield from _Shell(project, plugins, cwd).run(command, 0)


class _Shell:
    def __init__(self, project: Project, plugins: Sequence[Plugin], cwd: str) -> None:
        self.project = project
        self.plugins = plugins
        self.variables = {"PWD": cwd, "CLAUDE_PROJECT_DIR": cwd}

    def expand(self, word: Word) -> str:
        if not word.expansions:
            return word.text
        text = word.text.replace("$(pwd)", self.variables["PWD"])
        return _VARIABLE.sub(lambda match: self.variables.get(match[1] or match[2], match[0]), text)[:4096]

    def file(self, text: str) -> File:
        return File(absolute(text, self.variables["PWD"]))

    def run(self, text: str, depth: int) -> Iterator[Touch]:
        piped: str | None = None
        for command in split(text):
            for assignment in command.assignments:
                name, _, value = self.expand(assignment).partition("=")
                self.variables[name] = value
            given = _here_text(text, command) or piped
            printed = _printed(command, given)
            if command.name == "cd" and len(command.words) > 1:
                self.variables["PWD"] = self.file(self.expand(command.words[-1])).path
            elif launch := unwrap(command.words):
                yield from self.launched(launch, given, depth)
            for redirect in command.redirects:
                file = self.file(self.expand(redirect.target))
                if redirect.operator == "<":
                    yield Touch(file, False)
                elif redirect.operator in (">", ">>", ">|", "&>", "&>>") and not file.path.startswith("/dev/"):
                    content = None if redirect.descriptor == "2" else printed
                    yield Touch(file, True, content, redirect.operator.endswith(">>"))
            piped = printed if command.operator == "|" else None

    def launched(self, launch: Launch, given: str | None, depth: int) -> Iterator[Touch]:
        target, arguments = self.expand(launch.target), [self.expand(word) for word in launch.arguments]
        code = launch.target.text if launch.kind == "code" else given if launch.kind == "stdin" else None
        if code and launch.language == "shell" and depth < _MAX_NESTING:
            yield from self.run(code, depth + 1)
        elif code:
            yield from (Touch(self.file(match[1] or match[2]), False) for match in _OPENED_IN_CODE.finditer(code))
        script = self.own_script(target) if launch.kind == "script" else None
        for mention in script_files(self.project, script, tuple(arguments)) if script else ():
            if mention.role in ("read", "write") and (is_specific(mention.pattern) or mention.folder.strip("*/")):
                yield Touch(File(mention.path, mention), mention.role == "write")
        program = "program" if code else paths.name(target)
        if program in _NEVER_OPEN:
            return
        for index, argument in enumerate(arguments):
            flag, _, path = argument.rpartition("=")
            before = " ".join([program, *arguments[max(index - 1, 0) : index], flag, ""])
            role, _ = argument_role(before, "".join(arguments[index + 1 : index + 2]))
            if not path or path.startswith("-"):
                continue
            if role in ("read", "maybe"):
                yield Touch(self.file(path.removeprefix("@")), False)
            elif role == "write" and program == "tee":
                yield Touch(self.file(path), True, given, "-a" in arguments[:index])
            elif role == "write" and script:
                yield Touch(self.file(path), True)

    def own_script(self, written: str) -> str | None:
        """The plugin's copy of a script. The run may have had the plugin somewhere else."""
        parts = self.file(written).path.split("/")[1:]
        tails = ("/".join(parts[index:]) for index in range(max(len(parts) - 12, 0), len(parts)))
        found = (paths.child(plugin.base, tail) for tail in tails for plugin in self.plugins)
        return next((path for path in found if self.project.is_file(path)), None)


def _here_text(text: str, command: Command) -> str | None:
    for redirect in command.redirects:
        if redirect.body:
            return text[slice(*redirect.body)]
        if redirect.operator == "<<<":
            return redirect.target.text
    return None


def _printed(command: Command, given: str | None) -> str | None:
    """What a command prints, if it only repeats its arguments or its input."""
    if command.name in ("echo", "printf"):
        if any(word.expansions for word in command.words):
            return None
        words = [word.text for word in command.words[1:] if word.text not in ("-e", "-n", "--")]
        if command.name == "echo":
            text = " ".join(words)
            return text.replace("\\n", "\n") if any(word.text == "-e" for word in command.words) else text
        pattern, *values = words or [""]
        pattern = pattern.replace("\\n", "\n")
        if pattern.strip() == "%s":
            return pattern[2:].join(values)
        return None if values else pattern
    return given if command.name == "tee" or (command.name == "cat" and len(command.words) == 1) else None
