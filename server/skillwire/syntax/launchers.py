"""What a command really runs, once `env`, `uv run`, `python3 -u` and their like are taken off."""

from collections.abc import Sequence
from typing import Literal

from skillwire.syntax.shell import Word, split
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

Language = Literal["python", "shell", "javascript", "typescript", "other"]

_SUFFIXES: dict[str, Language] = {
    ".py": "python",
    **dict.fromkeys((".sh", ".bash", ".zsh"), "shell"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "javascript"),
    **dict.fromkeys((".ts", ".mts", ".cts", ".tsx"), "typescript"),
    **dict.fromkeys((".rb", ".pl", ".php", ".ps1", ".lua"), "other"),
}
_VERSIONED = rx(r"(python|pypy)[\d.]*")
_WRAPPED_ARGUMENT = rx(r"\w+=|\d[\d.]*[smh]?$")
_CLUSTERED_C = rx(r"-[a-zA-Z]*c$")
_SHEBANG = rx(r"\ufeff?#!([^\r\n]{0,300})")


class _Interpreter(NamedTuple):
    language: Language
    code: str = ""
    """The options that are followed by source text."""
    valued: str = ""
    """The other options that take a value."""


_NODE = _Interpreter(
    "javascript",
    "-e --eval -p --print",
    "-r --require --import --loader --experimental-loader --env-file --conditions --tsconfig --cwd --config --preload",
)
_INTERPRETERS = {
    **dict.fromkeys(("python", "pypy", "py"), _Interpreter("python", "-c", "-X -W")),
    **dict.fromkeys(("sh", "bash", "dash", "zsh", "ksh"), _Interpreter("shell", "-c", "-o -O -eo -euo --rcfile")),
    **dict.fromkeys(("source", "."), _Interpreter("shell")),
    **dict.fromkeys(("node", "nodejs", "bun", "deno", "tsx", "ts-node", "zx"), _NODE),
    **dict.fromkeys(("ruby", "perl"), _Interpreter("other", "-e -E -ne -pe", "-I -r")),
    "php": _Interpreter("other", "-r", "-d"),
    **dict.fromkeys(
        ("pwsh", "powershell"), _Interpreter("other", "-c -Command -command", "-ExecutionPolicy -WindowStyle")
    ),
}
_PREFIXES = {
    **dict.fromkeys(("command", "nohup", "setsid", "builtin", "stdbuf"), ""),
    "exec": "-a",
    "env": "-u -C",
    "nice": "-n",
    "sudo": "-u -g",
    **dict.fromkeys(("timeout", "gtimeout"), "-k -s --signal --kill-after"),
}
"""Programs that run the rest of their command line, with the options of theirs that take a value."""
_RUNNERS = {
    "uv run": "--with -w --python -p --project --directory --with-requirements --with-editable --extra --group "
    "--env-file --package --index --index-url --config-file --cache-dir",
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "hatch run", "pipx run", "bundle exec"), "--spec"),
    **dict.fromkeys(("npx", "bunx", "pnpm exec", "pnpm dlx", "yarn dlx", "npm exec"), "-p --package --prefix"),
}
"""The same, for those that also run a script that has no run bit."""


class Launch(NamedTuple):
    """`target` is a file's path (`script`), source text (`code`), a Python module, or a `program` found on PATH.

    With `stdin`, an interpreter reads its source from a pipe or a here-document, and is itself the target.
    """

    kind: Literal["script", "code", "module", "program", "stdin"]
    target: Word
    language: Language | None
    """From the interpreter, else from the extension. None if only the file's first line can tell."""
    interpreter: str | None
    """Such as `python`, `bash`, `node` or `uv`. None for a file that is started directly and needs its run bit."""
    arguments: tuple[Word, ...]


def unwrap(words: Sequence[Word]) -> Launch | None:
    """What the words of one simple command start. None if they start nothing, as with `command -v jq`."""
    at, runner = 0, None
    while at < len(words):
        name = _program(words[at])
        pair = f"{name} {words[at + 1].text}" if at + 1 < len(words) else ""
        if name == "command" and pair in ("command -v", "command -V"):
            return None
        if name in _PREFIXES:
            at = _past_options(words, at + 1, _PREFIXES[name])
            while at < len(words) and _WRAPPED_ARGUMENT.match(words[at].text):
                at += 1
        elif name in _RUNNERS or pair in _RUNNERS:
            runner = name
            at = _past_options(words, at + 1 + (pair in _RUNNERS), _RUNNERS.get(pair) or _RUNNERS[name])
        elif name in _INTERPRETERS:
            return _interpreted(words, at, name)
        else:
            target, language = words[at], _SUFFIXES.get(paths.suffix(words[at].text))
            is_script = language or ("/" in target.text and not (runner and target.text[0] not in "./$~"))
            return Launch("script" if is_script else "program", target, language, runner, tuple(words[at + 1 :]))
    return None


def language_of(path: str, text: str) -> Language | None:
    """A script's language, from its first line or else its extension."""
    line = _SHEBANG.match(text)
    commands = split(line[1]) if line else ()
    launch = unwrap(commands[0].words) if commands else None
    return _refined(launch.language if launch else None, path)


def _refined(language: Language | None, path: str) -> Language | None:
    by_suffix = _SUFFIXES.get(paths.suffix(path))
    return by_suffix if language is None or (language, by_suffix) == ("javascript", "typescript") else language


def _program(word: Word) -> str:
    """An interpreter's plain name, given `/usr/bin/python3.12`, `tsx@4` or `${PYTHON:-python3}`."""
    text = word.text
    if len(word.expansions) == 1 and text.startswith("${") and text.endswith("}"):
        text = word.expansions[0].default or text
    name = paths.name(text).removesuffix(".exe").partition("@")[0]
    versioned = _VERSIONED.fullmatch(name) if name.startswith("py") else None
    return versioned[1] if versioned else name


def _past_options(words: Sequence[Word], at: int, valued: str) -> int:
    while at < len(words) and words[at].text.startswith("-"):
        at += 2 if words[at].text in valued.split() else 1
    return at


def _interpreted(words: Sequence[Word], first: int, name: str) -> Launch:
    language, code, valued = _INTERPRETERS[name]
    at = first + 1
    while at < len(words):
        text, rest = words[at].text, tuple(words[at + 1 :])
        if rest and (text in code.split() or (language in ("shell", "python") and _CLUSTERED_C.match(text))):
            return Launch("code", rest[0], language, name, rest[1:])
        if rest and text == "-m" and language == "python":
            return Launch("module", rest[0], language, name, rest[1:])
        if text == "-" or (text == "-s" and language == "shell"):
            return Launch("stdin", words[first], language, name, rest)
        if text.startswith("-") or (text == "run" and name in ("bun", "deno")):
            at += 2 if text in valued.split() else 1
        elif name in ("bun", "deno") and "/" not in text and "." not in text:
            return Launch("program", words[first], None, None, tuple(words[first + 1 :]))
        else:
            return Launch("script", words[at], _refined(language, text), name, rest)
    return Launch("stdin", words[first], language, name, ())
