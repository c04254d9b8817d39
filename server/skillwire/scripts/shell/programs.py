"""What the programs that a shell script starts read and print."""

from collections.abc import Iterator

from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.logic import ALWAYS
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.printing import serialised
from skillwire.scripts.flow.values import (
    EMPTY,
    NONE,
    Const,
    Items,
    Origin,
    Record,
    Serialised,
    Unknown,
    Value,
    derived,
    from_outside,
    joined,
    known_text,
    located,
    origins_of,
    parts_of,
    substring,
    text_of,
)
from skillwire.scripts.language import Language, language_of, shell_by_default
from skillwire.scripts.located import HOLE
from skillwire.scripts.shell.jq import run_jq
from skillwire.scripts.shell.words import FAILED, OK, unescaped
from skillwire.scripts.summary import Statement
from skillwire.syntax.launchers import unwrap
from skillwire.syntax.shell import Word
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_SILENT = frozenset({"cd", "sleep", "wait", "umask", "shopt", "unset", "disown", "sync", "ulimit", "flock"})
_SILENT_ACTORS = frozenset({
    "mkdir", "chmod", "kill", "logger", "say", "afplay", "paplay", "aplay", "notify-send", "osascript",
    "terminal-notifier",
})  # fmt: skip
_WRITERS = frozenset({"touch", "rm", "rmdir", "mv", "cp", "ln"})
_FILTERS = frozenset({
    "tr", "cut", "head", "tail", "sort", "uniq", "wc", "rev", "base64", "paste", "fold", "sed", "awk", "md5sum",
    "sha256sum", "shasum",
})  # fmt: skip
_REPORTERS = frozenset({
    "date", "pwd", "dirname", "basename", "realpath", "readlink", "mktemp", "uname", "whoami", "hostname",
    "seq",
})  # fmt: skip
_LISTERS = frozenset({"ls", "find", "stat", "git"})
_GREP_VALUED = frozenset({"-A", "-B", "-C", "-m", "-f", "--include", "--exclude", "--exclude-dir"})
_CONVERSION = rx(r"%%|%[-#0 +]*\d*(?:\.\d+)?[a-zA-Z]")
_BRACKET = rx(r"\[\^?+\]?+(?:\[:\w+:\]|[^\]])*+\]")
_SED_PATTERN = rx(r"(?:^|[;{]\s*)(?:s([/|#@,!])|/)")
_ELSEWHERE = frozenset({"HOME", "CLAUDE_PROJECT_DIR"})


def _with_escapes(value: Value) -> Value:
    parts = parts_of(value)
    return joined(
        Const(unescaped(part.value), part.span, part.written)
        if isinstance(part, Const) and isinstance(part.value, str)
        else part
        for part in parts
    )


def _options(words: list[Value]) -> tuple[str, list[Value]]:
    """The letters of the short options, and the words that are not options."""
    texts = [text_of(word) for word in words]
    letters = "".join(text[1:] for text in texts if text.startswith("-") and not text.startswith("--"))
    return letters, [word for word, text in zip(words, texts, strict=True) if not text.startswith("-")]


def _is_quiet_git(words: list[Value]) -> bool:
    """`rev-parse` and `symbolic-ref` print their answer even so."""
    texts = set(map(text_of, words))
    return bool(texts & {"-q", "--quiet"}) and "rev-parse" not in texts and "symbolic-ref" not in texts


class Programs:
    """Runs one simple command that is neither a function nor part of the shell's own control flow."""

    def __init__(self, machine: Machine, path: str, statement: Statement) -> None:
        self.machine = machine
        self.path = path
        self.statement = statement

    def say(self, value: Value) -> Value:
        self.machine.write(1, value, self.statement)
        return OK

    def succeeds(self, *values: Value) -> Value:
        return self.machine.choose(self.machine.test(origins_of(values)), OK, FAILED)

    def _looked_up(self) -> Value:
        self.say(Unknown())
        return self.machine.choose(self.machine.test(kind="missing"), FAILED, OK)

    def run(self, words: list[Value]) -> Value:
        machine, name, rest = self.machine, paths.name(text_of(words[0])), words[1:]
        if name == "echo":
            return self._echo(rest)
        if name == "printf":
            return self.say(self.formatted(rest[text_of(rest[0]) == "--" :] or rest)) if rest else FAILED
        if name in ("jq", "gojq", "jaq"):
            return self._jq(rest)
        if name in ("grep", "egrep", "fgrep", "rg"):
            return self._grep(name, rest)
        if name in ("cat", "tee"):
            files = [each for each in _options(rest)[1] if known_text(each) != "/dev/stdin"]
            if name == "cat" and not files:
                machine.drain(self.statement.span, needs_text=False)
            if name == "tee" and any(known_text(each) == "/dev/stderr" for each in files):
                machine.write(2, machine.stdin, self.statement)
            return self.say(
                from_outside("file", "", self.statement.span, *files) if files and name == "cat" else machine.stdin
            )
        if name in _FILTERS:
            self._sed(name, rest)
            is_from_file = len(_options(rest)[1]) > (name in ("sed", "awk")) and name not in ("tr", "cut")
            return self.say(
                from_outside("file", "", self.statement.span, machine.stdin, *rest)
                if is_from_file
                else derived(machine.stdin, *rest)
            )
        if name in _SILENT or name in _SILENT_ACTORS or name in _WRITERS:
            machine.acts = machine.acts or name in _SILENT_ACTORS
            machine.writes_files = machine.writes_files or name in _WRITERS
            return OK
        if name in ("which", "type", "hash"):
            return self._looked_up()
        if name in _REPORTERS or name in _LISTERS:
            result = from_outside("file", "", self.statement.span, *rest) if name in _LISTERS else derived(*rest)
            if name != "git" or not _is_quiet_git(rest):
                self.say(result)
            return self.succeeds(result)
        return self._launch(words)

    def _echo(self, words: list[Value]) -> Value:
        flags = ""
        while words and text_of(words[0]) in ("-e", "-n", "-E", "-en", "-ne"):
            flags, words = flags + text_of(words[0]), words[1:]
        text = joined(
            [part for word in words for part in (Const(" "), derived(word) if isinstance(word, Items) else word)][1:]
        )
        return self.say(_with_escapes(text) if "e" in flags else text)

    def formatted(self, words: list[Value]) -> Value:
        template, values = (
            _with_escapes(words[0]),
            [derived(each) if isinstance(each, Items) else each for each in words[1:]],
        )
        self.machine.format(words[0], "shell", None)
        parts, done = [], 0
        for match in _CONVERSION.finditer(text := text_of(template)):
            parts += [
                substring(template, done, match.start()),
                Const("%") if match[0] == "%%" else values.pop(0) if values else EMPTY,
            ]
            done = match.end()
        return joined([*parts, substring(template, done, len(text.rstrip())), *([derived(*values)] if values else [])])

    def _jq(self, words: list[Value]) -> Value:
        machine, variables, flags, operands = self.machine, dict[str, Value](), "", list[Value]()
        while words:
            text, (word, *words) = text_of(words[0]), words
            if text in ("--arg", "--argjson", "--slurpfile", "--rawfile") and len(words) > 1:
                variables[text_of(words[0])], words = words[1] if text == "--arg" else derived(words[1]), words[2:]
            elif text.startswith("--"):
                flags += {"--null-input": "n", "--raw-output": "r", "--raw-input": "R", "--slurp": "s"}.get(text, "")
                words = words[text == "--indent" :]
            elif text.startswith("-") and text[1:].isalpha():
                flags += text
            else:
                operands.append(word)
        if list(map(text_of, operands)) in ([], ["."]) and text_of(machine.narrowed(machine.stdin)).startswith("{"):
            return self.say(machine.stdin)
        if "n" in flags:
            given: Value = NONE
        elif len(operands) > 1 and known_text(operands[1]) not in ("-", "/dev/stdin"):
            given = from_outside("file", "", self.statement.span, *operands[1:])
        else:
            if operands and not {"f", "s", "R"} & set(flags):
                machine.drain(self.statement.span)
            given = derived(machine.stdin) if {"R", "s"} & set(flags) else machine.decoded(machine.stdin)
        result, yields = (
            run_jq(machine, operands[0], given, variables) if operands and "f" not in flags else (given, ALWAYS)
        )

        def printed(value: Value) -> Value:
            if isinstance(value, Record):
                return serialised(machine, value, True)
            if isinstance(value, Const) and not isinstance(value.value, str):
                return Const({"True": "true", "False": "false", "None": "null"}.get(str(value.value), str(value.value)))
            return (
                value
                if {"r", "j"} & set(flags) or isinstance(value, Unknown | Serialised) or value is EMPTY
                else derived(value)
            )

        machine.maybe(yields, lambda: self.say(machine.each(result, printed)))
        if "e" in flags:
            return machine.choose(machine.logic.both(yields, machine.truth(result)), OK, FAILED)
        return OK if given is NONE or given is machine.input((), None) else self.succeeds(given)

    def _grep(self, name: str, words: list[Value]) -> Value:
        patterns, operands, remaining = list[Value](), list[Value](), iter(words)
        flags = {"egrep": "E", "fgrep": "F", "rg": "P"}.get(name, "")
        for word in remaining:
            text = text_of(word)
            if text == "--":
                operands += remaining
            elif text in _GREP_VALUED:
                next(remaining, None)
            elif text.startswith("--"):
                flags += {"--extended-regexp": "E", "--fixed-strings": "F", "--perl-regexp": "P", "--quiet": "q"}.get(
                    text, ""
                )
            elif text.startswith("-") and text[1:].isalnum():
                flags += text
                patterns += [next(remaining, EMPTY)] if text.endswith("e") else []
            else:
                operands.append(word)
        patterns, files = (patterns, operands) if patterns else (operands[:1], operands[1:])
        for pattern in patterns if "F" not in flags else ():
            self.machine.pattern(pattern, "pcre" if "P" in flags else "posix", "E" if "E" in flags else "")
        found = (
            from_outside("file", "", self.statement.span, *patterns, *files)
            if files
            else derived(self.machine.stdin, *patterns)
        )
        if "q" not in flags:
            self.say(derived(found) if "c" in flags else found)
        return self.machine.choose(self.machine.truth(found), OK, FAILED)

    def _sed(self, name: str, words: list[Value]) -> None:
        letters, operands = _options(words)
        if name == "sed" and operands:
            for pattern in _sed_patterns(operands[0]):
                self.machine.pattern(pattern, "posix", "sE" if {"E", "r"} & set(letters) else "s")

    def script(self, word: Value, language: Language = "shell") -> Source | None:
        """The user's file that a word names."""
        word = next((part for _, part in self.machine.cases(word)), word)
        if any(origin.kind == "variable" and origin.name in _ELSEWHERE for origin in word.origins):
            return None
        parts = [next((each for _, each in self.machine.cases(part)), part) for part in parts_of(word)]
        return self.machine.setting.resolve(language, self.path, text_of(joined(parts)).replace(HOLE, "${}"))

    def _launch(self, values: list[Value]) -> Value:
        machine, span = self.machine, self.statement.span
        words = [Word(index, index, text_of(value).replace(HOLE, "$_")) for index, value in enumerate(values)]
        if words[0].text == "$_" and len(words) > 1:  # an interpreter that the script has looked up
            hints = (origin.name for origin in values[0].origins)
            is_python = any("py" in hint.lower() for hint in hints) or words[1].text in ("-c", "-m")
            words[0] = words[0]._replace(text="python" if is_python else "uv")
            words[1:1] = [] if is_python else [Word(0, 0, "run")]
        launch = unwrap(words)
        if launch is None:
            return self._looked_up()
        target, arguments = values[launch.target.start], [values[each.start] for each in launch.arguments]
        language = None if launch.language == "other" else launch.language
        if launch.kind == "program" and launch.target.start:
            return self.run(values[launch.target.start :])
        if launch.kind in ("code", "stdin") and language:
            text = located(machine.narrowed(target if launch.kind == "code" else machine.stdin))
            if text.text.strip(HOLE + " \n"):
                if launch.kind == "stdin" and language == "python":
                    machine.drain(span, needs_text=False)
                return machine.start(
                    language,
                    Code.embedded(text, span, machine.written),
                    arguments[language == "shell" and launch.kind == "code" :],
                )
        elif launch.kind in ("script", "module"):
            source = self.script(target, "python" if launch.kind == "module" else "shell")
            if source and (language := language_of(source) or language or shell_by_default(source)):
                return machine.start(language, Code(source), arguments)
        for descriptor in (1, 2):
            machine.write(descriptor, None, self.statement)
        return Unknown(origins_of(values) | {Origin("command", "", span)}, numeric=True)


def _sed_patterns(script: Value) -> Iterator[Value]:
    text, at = text_of(script), 0
    while found := _SED_PATTERN.search(text, at):
        at, delimiter = found.end(), found[1] or "/"
        while at < len(text) and text[at] != delimiter:
            bracket = _BRACKET.match(text, at, at + 200)
            at = bracket.end() if bracket else at + 1 + (text[at] == "\\")
        if at < len(text):
            yield substring(script, found.end(), at)
