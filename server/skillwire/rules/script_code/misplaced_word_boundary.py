r"""A pattern has `\b` beside a character that is not part of a word.

`\b` needs a word character on one side. Before `--force` it can only be the other side, so the pattern matches
`x--force` and never ` --force`. In a Python or JavaScript string that is not raw, `\b` is a backspace and matches
nothing in ordinary text.

Where a word may be meant to touch the symbol, as in `https://\b` or the `\b@` of `name@2`, it is a note. So it is
where the script's other patterns spell out the same text without that `\b`.

The fix is unsafe, since the pattern begins to match more.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, re, sys
    if re.search(r"\b--force\b", json.load(sys.stdin)["tool_input"]["command"]):
        print("Blocked", file=sys.stderr)
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, re, sys
    if re.search(r"(?<!\w)--force\b", json.load(sys.stdin)["tool_input"]["command"]):
        print("Blocked", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator
from itertools import accumulate, takewhile

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.rules.script_code._scripts import patterns_in, rewriting
from skillwire.rules.script_code._subjects import Subject, each_script
from skillwire.rules.script_code._tokens import Token, tokens
from skillwire.scripts.summary import Pattern
from skillwire.text.patterns import rx

_SUSPECT = rx(
    r"\\b(?:(?<![\w\])+}]\\b)(?:\((?:\?:)?(?:[^()\n]{0,200}\|)?)?(?:[-:!=<>/@#&~]|\\[.$])"
    r"|(?<=[-=!<>/:&#%]\\b)|(?<=\\[+*]\\b)|(?<=[-=!<>#+]\)\\b)(?<!\w\+\)\\b))"
)
_LEADING = frozenset("-:!=<>/@#&~$")
_AFTER_A_WORD = frozenset("/@")
"""The leading symbols that a word may be meant to touch, as in a path or an address."""
_TRAILING = frozenset("-=!<>/:&#%+*")
_OPERATORS = "&=<>!"
_DOTFILE = rx(r"\\\.(?:env|git|ssh|aws|npmrc|claude|bashrc|zshrc|netrc|docker|kube|config|venv)")
_PREFIX = rx(r"(?<!\\)[\w)?](?:\\?[-/:=]){1,3}$")
_CHOICE = rx(r"(?<!\\)\((?:\?:)?([\w|-]++)\)(?![?*+{])")
_GAPS = frozenset({"|", " ", "\\s", "^", "$", "."})


def _symbol(token: Token) -> str:
    """The character that a token matches, if it is a literal one."""
    if token.text[0] == "\\":
        return token.text[1:]
    return "" if token.text in ("$", "+", "*") else token.text


def _is_free(row: list[Token], at: int, step: int) -> bool:
    """Whether no word is known to touch the boundary on one side."""
    at += step
    while 0 <= at < len(row) and (row[at].text[0] == ("(" if step < 0 else ")") or (step < 0 and row[at].repeats)):
        at += step
    if not 0 <= at < len(row):
        return True
    return row[at].text in _GAPS and (row[at].text != "." or (at + 1 < len(row) and row[at + 1].repeats))


def _edges(row: list[Token], at: int, step: int) -> Iterator[int]:
    """The tokens that can stand right beside the boundary: one, or the near end of each alternative of a group."""
    at += step
    enters, leaves = ("(", ")") if step > 0 else (")", "(")
    if 0 <= at < len(row) and row[at].text[0] != enters:
        yield at
    depth = 0
    while 0 <= at < len(row) and (depth := depth + (row[at].text[0] == enters) - (row[at].text[0] == leaves)):
        if row[at].text.startswith(("(?=", "(?!", "(?<=", "(?<!")):
            return
        if depth == 1 and row[at].text[0] in (enters, "|") and 0 <= at + step < len(row):
            yield at + step
        at += step


def _is_optional(row: list[Token], at: int) -> bool:
    """Whether a match can do without the token, or without the group that it ends."""
    after = "".join(token.text[0] for token in row[at + 1 : at + 3])
    return after.removeprefix(")").startswith(("?", "*"))


def _beside(pattern: Pattern, row: list[Token], at: int) -> tuple[Token, str] | None:
    """The symbol that a boundary cannot match beside, and what to write in the boundary's place."""
    following = _edges(row, at, 1) if _is_free(row, at, -1) else ()
    for edge in sorted(following, key=lambda edge: _symbol(row[edge]) in _AFTER_A_WORD):
        is_symbol = _symbol(row[edge]) in _LEADING or _DOTFILE.match(pattern.source.text, row[edge].start)
        if is_symbol and not _is_optional(row, edge):
            return row[edge], "(?<!\\w)"
    for edge in _edges(row, at, -1) if _is_free(row, at, 1) else ():
        if _symbol(row[edge]) in _TRAILING:
            return row[edge], "(?!\\w)"
    return None


def _may_be_prefix(row: list[Token], boundary: Token, right: str) -> bool:
    """Whether a word may be meant to follow the symbol, as after `https://`, or in a group of words."""
    at = row.index(boundary)
    ends_in_word = any(row[edge].text.isalnum() for edge in _edges(row, at, -1))
    return right == "(?!\\w)" and (ends_in_word or bool(_PREFIX.search("".join(each.text for each in row[:at])[-20:])))


def _is_an_operator(row: list[Token], symbol: Token) -> bool:
    """Whether the symbol begins an alternative such as `&&`, in a group that has `\\b` at both ends."""
    at = row.index(symbol)
    own = list(takewhile(lambda token: token.text not in ("|", ")"), row[at:]))
    depths = accumulate((token.text[0] == "(") - (token.text == ")") for token in row[at:])
    end = next((place for place, depth in enumerate(depths, at + 1) if depth < 0), len(row))
    is_closed = end < len(row) and row[end].text == "\\b"
    return row[at - 1].text[0] in "(|" and is_closed and all(each.text in _OPERATORS for each in own)


def _closing_boundary(row: list[Token], boundary: Token) -> Token | None:
    """The next boundary, if only an operator such as `&&` stands between the two."""
    rest = row[row.index(boundary) + 1 :]
    own = list(takewhile(lambda token: token.text in _OPERATORS, rest))
    return rest[len(own)] if own and len(own) < len(rest) and rest[len(own)].text == "\\b" else None


def _is_covered(pattern: Pattern, boundary: Token, others: list[Pattern]) -> bool:
    """Whether the others hold it without the boundary: whole, or once for each word of its group."""
    text = pattern.source.text[: boundary.start] + pattern.source.text[boundary.end :]
    known = {each.source.text for each in others}
    choice = _CHOICE.search(text)
    cases = [text[: choice.start()] + word + text[choice.end() :] for word in choice[1].split("|")] if choice else []
    return text in known or (bool(cases) and known.issuperset(cases))


@rule("misplaced-word-boundary", "warning", on=each_script)
def check(project: Project, subject: Subject) -> Iterator[Finding]:
    patterns = list(patterns_in(project, subject, _SUSPECT.search))
    for pattern in patterns:
        source, row = pattern.source, tokens(pattern)
        found = [
            (token, beside)
            for at, token in enumerate(row)
            if token.text == "\\b" and (beside := _beside(pattern, row, at))
        ]
        if found and (span := source.span(found[0][0].start, found[0][0].end)):
            symbol, right = found[0][1]
            has_lookaround = pattern.dialect in ("python", "javascript")
            changes = {token: text * has_lookaround for token, (_, text) in found}
            remedy = f"write `{right}`" if has_lookaround else "remove it"
            if _is_an_operator(row, symbol):
                remedy, changes = "move the operators out of the group that `\\b` surrounds", {}
            elif closing := _closing_boundary(row, found[0][0]):
                remedy = "remove the `\\b` on both sides of the operator"
                changes |= {found[0][0]: "", closing: ""}
            edits = [
                edit
                for token, text in changes.items()
                for edit in rewriting(project, source, token.start, token.end, text)
            ]
            may_be_meant = all(
                _symbol(near) == "@" or _may_be_prefix(row, token, text) for token, (near, text) in found
            )
            yield Finding(
                span,
                f"`\\b` beside `{_symbol(symbol)}` matches only where a word touches it, "
                f"not a space or the end of the text; {remedy}",
                (Fix.unsafe("Do without `\\b` there", *edits),) if edits else (),
                severity="info" if may_be_meant or _is_covered(pattern, found[0][0], patterns) else None,
            )
        backspace = next((token for token in row if token.text == "\b"), None)
        if backspace and (span := source.span(backspace.start, backspace.end)):
            yield Finding(
                span, "In this string `\\b` is a backspace, so the pattern never matches; double the backslash"
            )
