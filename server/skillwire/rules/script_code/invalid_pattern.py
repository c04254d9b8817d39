r"""A script has a regular expression that does not compile.

Python and JavaScript throw, and `grep` fails, which an `if` takes for "no match". Either way a guard lets the action
through. On Linux, `grep -E` and `sed` also lack Perl's `(?:…)`, `(?!…)` and `\d`, and match something else in their
place. The `grep` of macOS knows some of them.

A lone `*` or `?` that may reach a call as data is left alone in a script that catches `re.error`.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, re, sys
    if re.search(r"git push (--force|-f", json.load(sys.stdin)["tool_input"]["command"]):
        print("Blocked", file=sys.stderr)
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, re, sys
    if re.search(r"git push (--force|-f)", json.load(sys.stdin)["tool_input"]["command"]):
        print("Blocked", file=sys.stderr)
        sys.exit(2)
"""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

from skillwire.project.database import Project
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.script_code._scripts import patterns_in
from skillwire.rules.script_code._subjects import Subject, each_script
from skillwire.rules.script_code._tokens import INLINE_FLAGS, Token, tokens
from skillwire.scripts.located import HOLE
from skillwire.scripts.summary import Pattern
from skillwire.syntax.js_patterns import pattern_error
from skillwire.text.limits import MAX_PATTERN_LENGTH
from skillwire.text.patterns import rx

_CALL = rx(
    r"\.(?<=re\.)(?:compile|search|match|fullmatch|findall|finditer|sub|split)"
    r"""\(\s*r?(["'])((?:(?!\1).){1,400}+)\1\s*[,)]"""
)
_CONSTRUCTED = rx(r"""RegExp\(\s*(["'])((?:(?!\1).){1,400}+)\1\s*[,)]""")
_GREP = rx(r"""grep -\w*E\w* +(["'])(.{1,400}?)\1""")
_CATCHES = rx(r"\bre\.error\b")
_INERT = rx(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]")
_ODD = rx(r"^[*+?]|[(|][*+]|\*\*|\[|\(\?<[a-zA-Z]|\(\?<[=!][^)]*[*+|]|.\(\?[a-z]+\)")
_ODD_ESCAPE = rx(r"\\(?:[ceghiklmopqyzCE-RTVXY]|[wds]-[^\]])")


def _is_suspect(text: str) -> bool:
    bare = _INERT.sub("x", text)
    return bare.count("(") != bare.count(")") or bool(_ODD.search(bare) or _ODD_ESCAPE.search(text))


def _screen(text: str) -> object:
    if any(_is_suspect(match[2]) and _python_error(match[2], 0) for match in _CALL.finditer(text)):
        return True
    if "RegExp(" in text and any(
        pattern_error(match[2].replace("\\\\", "\\")) for match in _CONSTRUCTED.finditer(text)
    ):
        return True
    greps = _GREP.finditer(text) if "grep -" in text else ()
    return any(_is_suspect(match[2]) or "(?" in match[2] or "\\d" in match[2] for match in greps)


@lru_cache(maxsize=1024)
def _python_error(text: str, flags: int) -> str | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            re.compile(text, flags)
    except re.error as error:
        return error.msg
    except (RecursionError, OverflowError, ValueError):
        return None
    return None


def _posix_error(pattern: Pattern, row: list[Token]) -> str | None:
    texts = [token.text for token in row]
    if "E" in pattern.flags and any(
        text[0] == "(" and (text != "(" or after == "?") for text, after in zip(texts, [*texts[1:], ""], strict=True)
    ):
        return "POSIX patterns have no `(?…)` groups; do without them"
    if "\\d" in texts:
        return "POSIX patterns have no `\\d`; write `[0-9]`"
    if HOLE in texts:
        return None
    return (
        "a `[` is never closed"
        if "[" in texts
        else "a `(` is never closed"
        if "E" in pattern.flags and texts.count("(") > texts.count(")")
        else None
    )


def _error(pattern: Pattern) -> str | None:
    text = pattern.source.text
    if pattern.dialect == "posix":
        return _posix_error(pattern, row) if (row := tokens(pattern)) else None
    if HOLE in text or len(text) > MAX_PATTERN_LENGTH or pattern.dialect == "pcre":
        return None
    if pattern.dialect == "python":
        return _python_error(text, 0) and _python_error(text, re.VERBOSE if pattern.flags else 0)
    return None if INLINE_FLAGS.search(text) else pattern_error(text, "".join(set(pattern.flags) & set("uv")))


def _is_placeholder(project: Project, pattern: Pattern, path: str) -> bool:
    """Whether it is a wildcard among a script's data, and the script expects strings that do not compile."""
    source = project.peek(path) if not pattern.certain and pattern.source.text in ("*", "?") else None
    return source is not None and _CATCHES.search(source.text) is not None


@rule("invalid-pattern", "error", on=each_script)
def check(project: Project, subject: Subject) -> Iterator[Finding]:
    for pattern in patterns_in(project, subject, _screen):
        if (error := _error(pattern)) and (span := pattern.source.span(0, len(pattern.source.text))):
            if _is_placeholder(project, pattern, span.path):
                continue
            is_posix = pattern.dialect == "posix"
            effect = "never matches what it should" if is_posix else "throws when it is compiled"
            is_perl = error.startswith("POSIX")
            yield Finding(
                span,
                f"On Linux this pattern does not match what it should: {error}"
                if is_perl
                else f"This pattern {effect}: {' '.join(error.split())}; correct it",
                severity="warning" if is_posix or not pattern.certain else None,
            )
