r"""A `%` format, or a `printf`, has a percent sign that is not doubled.

It begins a conversion: in `100% done`, `% d` takes the next value as a number. Python throws, or `logging` drops the
line, and `printf` prints something else or stops there.

The fix doubles the sign, and is safe.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import sys
    print("Blocked: %s is below 80% coverage" % "main.py", file=sys.stderr)
    sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import sys
    print("Blocked: %s is below 80%% coverage" % "main.py", file=sys.stderr)
    sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.rules.script_code._scripts import rewriting, summaries
from skillwire.rules.script_code._subjects import Subject, each_script
from skillwire.scripts.located import HOLE
from skillwire.scripts.summary import Format
from skillwire.text.patterns import rx

_SUSPECT = rx(r"%(?:(?<=\d%)|(?<=%[sdf]%)|(?<=\df%))(?:[\"',;)]|\\n| [A-Za-z(])")
_OPERATOR = rx(r"""%(?:(?<=["')] %) |(?<=["']%)\()""")
_PRINTF = rx(r"printf [^\n]{0,200}?(?:\d|%[sdf])%[^%]")
_LONGEST_FORMAT, _CLOSING = 1500, 40
_CONVERSIONS = {
    "python": rx(r"%%|%(?:\([^()]*\))?([-#0 +]*)[\d*]*(?:\.[\d*]*)?[hlL]?([diouxXeEfFgGcrsa]?)"),
    "shell": rx(r"%%|%(?:\([^()]*\)T)|%([-#0 +']*)[\d*]*(?:\.[\d*]*)?[hlL]?([diouxXeEfFgGaAcsbqQ]?)"),
}


def _screen(text: str) -> object:
    if "printf " in text and _PRINTF.search(text):
        return True
    return "%" in text and any(_follows_a_suspect(text, each.start()) for each in _OPERATOR.finditer(text))


def _follows_a_suspect(text: str, operator: int) -> bool:
    """Whether the format before an operator may hold a plain `%`. Only one in triple quotes is taken to be long."""
    start = operator - _LONGEST_FORMAT
    for quotes in ('"""', "'''"):
        if (end := text.rfind(quotes, max(operator - _CLOSING, 0), operator)) >= 0:
            start = min(start, text.rfind(quotes, 0, end))
    return _SUSPECT.search(text, max(start, 0), operator) is not None


def _literal_signs(found: Format) -> list[int]:
    text = found.source.text
    conversions = [match for match in _CONVERSIONS[found.language].finditer(text) if match[1] is not None]
    is_surplus = found.values is not None and len(conversions) > found.values
    return [
        match.start()
        for match in conversions
        if not text.startswith(HOLE, match.end())
        and (not match[2] or (" " in match[1] and (is_surplus or text[match.end() :][:1].isalpha())))
    ]


@rule("literal-percent-in-format", "error", on=each_script)
def check(project: Project, subject: Subject) -> Iterator[Finding]:
    for found in (each for summary in summaries(project, subject, _screen) for each in summary.formats):
        signs = _literal_signs(found)
        if signs and (span := found.source.span(signs[0], signs[0] + 1)):
            edits = [edit for at in signs for edit in rewriting(project, found.source, at, at + 1, "%%")]
            is_python = found.language == "python"
            yield Finding(
                span,
                "This `%` begins a conversion, so "
                f"{'the format fails' if is_python else '`printf` garbles the text'}; write `%%`",
                (Fix.safe("Change to `%%`", *edits),) if edits else (),
                severity=None if is_python else "warning",
            )
