"""Splits shell text into simple commands, words and redirects, with positions. Any text is accepted."""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal

from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

_MAX_DEPTH = 20
_BLANK = rx(r"(?:[ \t\r\ufeff]++|\\\r?\n|#[^\n]*+)*+")
_OPERATOR = rx(r"&&|\|\||;;&?|;&|\|&|[;|\n()]|&(?!>)")
_REDIRECT = rx(r"(\d{0,2})(<<<|<<-?|&>>?|>>|>&|<&|>\||<>|[<>](?!\())")
_PLAIN = rx(r"""[^ \t\r\n;&|()<>'"\\$`]++""")
_IN_QUOTES = rx(r'[^"\\$`]++')
_NAME = rx(r"[A-Za-z_]\w*+|[\d@*#?$!-]")
_PARAMETER = rx(r"(?s)([A-Za-z_][\w.]*+|\d++|[@*#?$!-](?!\w))?(?::?[-=](.*))?")
_ASSIGNMENT = rx(r"[A-Za-z_]\w*+\+?=")
_PLACEHOLDER = rx(r"<[A-Za-z](?:[\w.|/ -]{0,60}\w)?>")
_ANSI_STRING = rx(r"(?s)\$'(?:[^'\\]++|\\.)*+'?")
_BRACKETS = {"{": rx(r"[{}]"), "(": rx(r"[()]")}
_KEYWORDS = frozenset({"if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "{", "}", "time"})


class Expansion(NamedTuple):
    """Something that the shell replaces. Text in single quotes has none. `ansi` is `$'…'`, `process` is `<(…)`."""

    start: int
    end: int
    kind: Literal["variable", "command", "arithmetic", "process", "ansi"]
    quoted: bool
    name: str = ""
    default: str | None = None
    """The `x` of `${NAME:-x}`."""


class Word(NamedTuple):
    start: int
    end: int
    text: str
    """Without quotes and escapes. Expansions stay as they were written."""
    expansions: tuple[Expansion, ...] = ()
    pieces: tuple[tuple[int, int], ...] = ()
    """For each run of characters, its index in `text` and its offset in what was split."""

    def offset(self, index: int) -> int:
        """Where a character of `text` stands in what was split."""
        first, offset = self.pieces[bisect_right(self.pieces, (index + 1,)) - 1] if self.pieces else (0, self.start)
        return min(offset + index - first, self.end)

    def place(self, start: int, end: int) -> tuple[int, int]:
        """Where the characters `start` to `end` of `text` stand in what was split."""
        return self.offset(start), min(self.offset(end - 1) + 1, self.end) if end > start else self.offset(start)


class Redirect(NamedTuple):
    start: int
    descriptor: str
    """The `2` of `2>`, or empty."""
    operator: str
    target: Word
    body: tuple[int, int] | None = None
    """A here-document's text."""


class Command(NamedTuple):
    """A simple command. Keywords such as `if` and `do` are left out; `[[ … ]]`, `for …` and `case …` are commands."""

    assignments: tuple[Word, ...]
    words: tuple[Word, ...]
    redirects: tuple[Redirect, ...]
    operator: str
    """What follows it: `&&`, `||`, `|`, `;`, `&`, a newline, a parenthesis, or nothing."""
    nested: bool
    """It stands inside `$(…)`, backticks or `<(…)`."""

    @property
    def name(self) -> str:
        return self.words[0].text if self.words else ""

    @property
    def all_words(self) -> tuple[Word, ...]:
        return (*self.assignments, *self.words, *(redirect.target for redirect in self.redirects))


def split(text: str, start: int = 0, end: int | None = None, *, placeholders: bool = False) -> tuple[Command, ...]:
    """The commands in part of a text, in the order in which they run. Offsets are those of `text`.

    With `placeholders`, `<name>` is part of a word, as it is in documentation, and not two redirects.
    """
    return _read(text, start, len(text) if end is None else end, placeholders)[0]


def unclosed_quote(text: str) -> int | None:
    """The offset of a quote that is never closed."""
    return _read(text, 0, len(text), False)[1]


@lru_cache(maxsize=32)
def _read(text: str, start: int, end: int, placeholders: bool) -> tuple[tuple[Command, ...], int | None]:
    """The last few are kept, since several rules read each hook's command."""
    splitter = _Splitter(text, start, end, placeholders)
    splitter.run(0)
    return tuple(splitter.commands), splitter.unclosed


class _Splitter:
    def __init__(self, text: str, start: int, end: int, placeholders: bool) -> None:
        self.text, self.at, self.end = text, start, end
        self.placeholders = placeholders
        self.commands: list[Command] = []
        self.unclosed: int | None = None

    def run(self, depth: int) -> None:
        """Reads commands up to the end, or inside a substitution up to its closing parenthesis."""
        text = self.text
        assignments: list[Word] = []
        words: list[Word] = []
        redirects: list[Redirect] = []
        heredocs: list[int] = []
        parentheses, in_pattern = 0, False
        while True:
            blank = _BLANK.match(text, self.at, self.end)
            at = self.at = blank.end() if blank else self.at
            operator = _OPERATOR.match(text, at, self.end)
            in_test = bool(words) and words[0].text == "[[" and words[-1].text != "]]"
            if operator and in_test and operator[0] not in (";", "\n"):
                words.append(Word(at, operator.end(), operator[0]))
                self.at = operator.end()
            elif operator or at >= self.end:
                symbol, self.at = (operator[0], operator.end()) if operator else ("", self.end)
                if (assignments or words or redirects) and not in_pattern:
                    if any(redirect.operator in ("<<", "<<-") for redirect in redirects):
                        heredocs.append(len(self.commands))
                    command = Command(tuple(assignments), tuple(words), tuple(redirects), symbol, depth > 0)
                    self.commands.append(command)
                assignments, words, redirects = [], [], []
                if symbol == "\n":
                    self.read_heredocs(heredocs)
                elif in_pattern and symbol:
                    in_pattern = symbol != ")"
                elif not symbol or (symbol == ")" and depth and not parentheses):
                    return
                else:
                    parentheses = max(parentheses + (symbol == "(") - (symbol == ")"), 0)
                    in_pattern = symbol.startswith((";;", ";&"))
            elif (redirect := _REDIRECT.match(text, at, self.end)) and not self.placeholder(redirect.start(2)):
                self.at = redirect.end()
                if in_test:
                    words.append(Word(at, self.at, redirect[0]))
                    continue
                while text.startswith((" ", "\t"), self.at, self.end):
                    self.at += 1
                redirects.append(Redirect(at, redirect[1], redirect[2], self.word(depth)))
            else:
                word = self.word(depth)
                self.at = max(self.at, at + 1)
                keyword = word.text if not words and word.end - at == len(word.text) else ""
                if keyword == "esac":
                    in_pattern = False
                elif not words and _ASSIGNMENT.match(text, at, word.end):
                    assignments.append(word)
                elif word.text == "in" and len(words) == 2 and words[0].text == "case":
                    self.commands.append(Command((), tuple(words), (), "", depth > 0))
                    words, in_pattern = [], True
                elif keyword not in _KEYWORDS:
                    words.append(word)

    def placeholder(self, at: int) -> str:
        found = _PLACEHOLDER.match(self.text, at, self.end) if self.placeholders else None
        return found[0] if found else ""

    def read_heredocs(self, waiting: list[int]) -> None:
        for index in waiting:
            command = self.commands[index]
            redirects = tuple(
                redirect._replace(body=self.heredoc(redirect.target.text))
                if redirect.operator in ("<<", "<<-")
                else redirect
                for redirect in command.redirects
            )
            self.commands[index] = command._replace(redirects=redirects)
        waiting.clear()

    def heredoc(self, delimiter: str) -> tuple[int, int]:
        start = self.at
        while (line := self.at) < self.end:
            self.at = min(self.find("\n", line) + 1, self.end)
            if self.text[line : self.at].strip() == delimiter:
                return start, line
        return start, self.end

    def find(self, character: str, start: int) -> int:
        found = self.text.find(character, start, self.end)
        return self.end if found < 0 else found

    def word(self, depth: int) -> Word:
        text, start, quoted, quote = self.text, self.at, False, self.at
        runs: list[tuple[int, int]] = []
        expansions: list[Expansion] = []
        while (at := self.at) < self.end:
            character = text[at]
            if plain := (_IN_QUOTES if quoted else _PLAIN).match(text, at, self.end):
                self.at = plain.end()
            elif character == '"':
                quoted, quote, self.at = not quoted, at, at + 1
                continue
            elif character == "'":
                runs.append((at + 1, self.find("'", at + 1)))
                quoted, quote, self.at = runs[-1][1] == self.end, at, min(runs[-1][1] + 1, self.end)
                continue
            elif character == "\\":
                self.at = min(at + (3 if text.startswith("\r\n", at + 1) else 2), self.end)
                if text[self.at - 1] == "\n":
                    continue
                at += not quoted or text[self.at - 1] in '"\\$`'
            elif character in "$`" or text.startswith(("<(", ">("), at, self.end):
                expansions += filter(None, [self.expansion(quoted, depth)])
            elif placeholder := self.placeholder(at):
                self.at += len(placeholder)
            else:
                break
            runs.append((at, self.at))
        if quoted and self.unclosed is None:
            self.unclosed = quote
        pieces, length = [], 0
        for first, last in runs:
            pieces.append((length, first))
            length += last - first
        value = "".join([text[first:last] for first, last in runs])
        return Word(start, self.at, value, tuple(expansions), tuple(pieces))

    def expansion(self, quoted: bool, depth: int) -> Expansion | None:
        text, start, end = self.text, self.at, self.end
        if text[start] == "`":
            self.at, self.end = start + 1, self.find("`", start + 1)
            if depth < _MAX_DEPTH:
                self.run(depth + 1)
            self.at, self.end = min(self.end + 1, end), end
            return Expansion(start, self.at, "command", quoted)
        if text.startswith("$((", start, end):
            self.at = self.closing(start + 1)
            return Expansion(start, self.at, "arithmetic", quoted)
        if text.startswith("(", start + 1, end):
            self.at = start + 2 if depth < _MAX_DEPTH else self.closing(start + 1)
            if depth < _MAX_DEPTH:
                self.run(depth + 1)
            return Expansion(start, self.at, "command" if text[start] == "$" else "process", quoted)
        if text.startswith("{", start + 1, end):
            self.at = self.closing(start + 1)
            found = _PARAMETER.match(text, start + 2, max(self.at - 1, start + 2))
            name, default = found.groups() if found else ("", None)
            return Expansion(start, self.at, "variable", quoted, name or "", default)
        if not quoted and (string := _ANSI_STRING.match(text, start, end)):
            self.at = string.end()
            return Expansion(start, self.at, "ansi", True)
        variable = _NAME.match(text, start + 1, end)
        self.at = variable.end() if variable else start + 1
        return Expansion(start, self.at, "variable", quoted, variable[0]) if variable else None

    def closing(self, opening: int) -> int:
        """The offset after the bracket that closes the one at `opening`."""
        level = 0
        for bracket in _BRACKETS[self.text[opening]].finditer(self.text, opening, self.end):
            level += 1 if bracket[0] in "({" else -1
            if not level:
                return bracket.end()
        return self.end
