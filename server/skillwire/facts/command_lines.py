"""Commands as Markdown shows them.

These hold placeholders such as `<repo root>` and `[--flag N]`, which a shell would take for syntax, so they are read
loosely and never as a shell would.
"""

from skillwire.scripts.file_access.library import PROGRAMS
from skillwire.scripts.file_access.model import Cue, Role
from skillwire.syntax import fence_languages
from skillwire.text.english import CHECKING
from skillwire.text.patterns import rx

SHELL_FENCES = fence_languages.SHELL | {"console", "shell-session", "powershell", "!"}

_REACH = 1000
_OPENS_COMMAND = rx(
    r"""[\s!$]*+(?:(?:python3?|node|bash|sh|uv|uvx|npx|npm|bun|deno|tsx|echo|printf|cat|jq|yq|tee|test|ls|cp|mv|rm|git"""
    r"""|gh|curl|cd|mkdir|grep)\s|\[\[? |[A-Z_]+=|"?\.{0,2}/\S+\s|\S+\.(?:py|sh|m?js)"?\s|(?:scripts|bin)/[\w-]+ \w"""
    r"""|.*?(?:\s--\w|\|\s*\$|\s< \S+\.[a-z]))"""
)
_SEPARATOR = rx(r"\|\|?|&&|;\s|\$\(")
_PROGRAM = rx(r"""(?:[\s!(]|\$ |(?:if|then|do|elif|while|sudo)\s|\w+=\S*\s)*+["']?([^\s"']*)""")
_REDIRECT = rx(r"""(?:^|[\s\d&"'])(>>?|<)\s*["']?$""")
_OUTPUT_FLAG = rx(
    r"""\s--?(?:o|[\w-]*out(?:put|file)?(?:-?(?:file|path|json))?|to|filename|dest|(?:save|write|export)[\w-]*"""
    r"""|out-(?!of-|schema|template|format|config)[\w-]++)[\s=]+["']?$"""
)
_TEST_FLAG = rx(r"""(?:\[|test)\s+(?:! )?-[efsr]\s+["']?$""")
_OWN_PROGRAM = rx(r"""\w\.(?:py|sh|[mc]?js|ts)\b|CLAUDE_|-m scripts\.|^[\s"]*\$\{?[A-Z]|python3? (?:[A-Z]+|-)\s""")
_CHECKS = rx(f"(?i){CHECKING}")
_PLAIN_PROGRAMS = frozenset({"echo", "printf", "cat", "jq", "yq", "tee", "cp", "mv", "}", ""})


def looks_like_command(line: str) -> bool:
    return _OPENS_COMMAND.match(line[:300]) is not None


def command_around(text: str, offset: int, start: int, end: int) -> tuple[int, int]:
    """The line that holds `offset`, with the lines that a backslash joins to it, within `start` and `end`."""
    start, end = max(start, offset - _REACH), min(end, offset + _REACH)
    first = max(text.rfind("\n", start, offset) + 1, start)
    while first > start and text.endswith(("\\\n", "\\\r\n"), start, first):
        first = max(text.rfind("\n", start, first - 1) + 1, start)
    last = text.find("\n", offset, end)
    while last >= 0 and text.endswith(("\\", "\\\r"), start, last):
        last = text.find("\n", last + 1, end)
    return first, end if last < 0 else last


def argument_role(before: str, after: str) -> tuple[Role, frozenset[Cue]]:
    """What a command does with the path that stands between `before` and `after`."""
    if " # " in before:
        return "mention", frozenset()
    stage = _SEPARATOR.split(before.replace("\\\r\n", " ").replace("\\\n", " "))[-1]
    match = _PROGRAM.match(stage)
    program, tail = match[1] if match else "", stage[-60:]
    redirect = _REDIRECT.search(tail)
    role: Role
    if redirect:
        role = "read" if redirect[1] == "<" else "write"
    elif _TEST_FLAG.search(tail):
        role = "presence"
    elif program in PROGRAMS:
        role = PROGRAMS[program]
    elif program in ("cp", "mv"):
        role = "maybe" if after.strip("\"' \r")[:1] not in ("", "&", ";") else "write"
    else:
        role = "write" if _OUTPUT_FLAG.search(tail) else "maybe"
    cues: set[Cue] = set()
    if program not in _PLAIN_PROGRAMS and program not in PROGRAMS and not _OWN_PROGRAM.search(stage):
        cues.add("third-party")
    if role != "write" and _CHECKS.search(stage):
        cues.add("check")
    return role, frozenset(cues)
