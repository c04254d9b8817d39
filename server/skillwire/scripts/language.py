"""Which language a script is written in."""

from typing import Literal

from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source

Language = Literal["python", "shell", "javascript", "typescript"]

_BY_SUFFIX: dict[str, Language] = {
    ".py": "python",
    **dict.fromkeys((".sh", ".bash", ".zsh"), "shell"),
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx"), "javascript"),
    **dict.fromkeys((".ts", ".mts", ".cts"), "typescript"),
}
_BY_PROGRAM: dict[str, Language] = {
    **dict.fromkeys(("python", "pypy", "py", "uv"), "python"),
    **dict.fromkeys(("sh", "bash", "dash", "zsh", "ksh"), "shell"),
    **dict.fromkeys(("node", "nodejs"), "javascript"),
    **dict.fromkeys(("bun", "deno", "tsx", "ts-node"), "typescript"),
}
_SHEBANG = rx(r"\ufeff?#!([^\r\n]{0,200})")


def language_of_path(path: str) -> Language | None:
    """By extension alone."""
    return _BY_SUFFIX.get(paths.suffix(path))


def language_of_program(program: str) -> Language | None:
    """What an interpreter such as `/usr/bin/python3.12` runs."""
    return _BY_PROGRAM.get(paths.name(program).removesuffix(".exe").rstrip("0123456789."))


def language_of(source: Source) -> Language | None:
    """By extension, else by the `#!` line."""
    if found := language_of_path(source.path):
        return found
    shebang = _SHEBANG.match(source.text)
    return next(filter(None, map(language_of_program, shebang[1].split())), None) if shebang else None


def shell_by_default(source: Source) -> Language | None:
    """A file with no `#!` line that is started directly is read by the shell."""
    is_plain = not source.text.startswith("#!") and paths.suffix(source.path) in ("", ".cmd")
    return "shell" if is_plain else None
