"""The audit for a person at a terminal."""

import unicodedata
from collections import Counter
from collections.abc import Iterator

from skillwire.report.audit_result import Audit, Located
from skillwire.report.terminal import paint, printable
from skillwire.rules.findings import RANK, Severity
from skillwire.text import paths
from skillwire.text.wording import counted

_STYLES: dict[Severity, str] = {"error": "red", "warning": "yellow", "info": "blue", "hint": "cyan"}
_NOUNS: dict[Severity, str] = {"error": "error", "warning": "warning", "info": "note", "hint": "hint"}
NOTHING_FOUND = (
    "Nothing was checked: found no plugin, marketplace, .claude folder or SKILL.md here, "
    "and no file that one of them uses."
)


def audit_text(audit: Audit, cwd: str, show: Severity, colour: bool) -> str:
    shown = [found for found in audit.findings if RANK[found.severity] >= RANK[show]]
    hidden = [found for found in audit.findings if RANK[found.severity] < RANK[show]]
    lines = [line for found in shown for line in _finding(found, cwd, colour)]
    for path, reason in audit.skipped:
        lines.append(f"{_shown(path, cwd)}: {paint('not checked', 'red', colour)}: {reason}")
    lines += [""] * bool(audit.skipped)
    return "\n".join([*lines, *_standings(audit, hidden), *summary(audit, shown, len(hidden))])


def _shown(path: str, cwd: str) -> str:
    """`./` keeps a name that starts with `::` as it is, which `printable` would alter."""
    relative = paths.relative(path, cwd)
    return printable(f"./{relative}" if relative.lstrip().startswith("::") else relative)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _finding(found: Located, cwd: str, colour: bool) -> Iterator[str]:
    style = _STYLES[found.severity]
    place = f"{_shown(found.path, cwd)}:{found.line}:{found.column}"
    label = paint(f"{found.severity}[{found.rule}]", style, colour)
    yield f"{paint(place, 'bold', colour)}: {label}: {printable(found.message)}"
    gutter = " " * (len(str(found.line)) + 2)
    if found.excerpt.strip():
        excerpt, start = printable(found.excerpt.replace("\t", " ")), found.excerpt_column
        end = start + found.end_column - found.column if found.end_line == found.line else len(excerpt)
        carets = "^" * max(_width(excerpt[start:end]), 1)
        yield f"  {paint(f'{found.line} |', 'dim', colour)} {excerpt}"
        yield f"{gutter} {paint('|', 'dim', colour)} {' ' * _width(excerpt[:start])}{paint(carets, style, colour)}"
    for note in found.related:
        yield f"{gutter} = {_shown(note.path, cwd)}:{note.line}: {printable(note.message)}"
    if found.fix:
        kind = "fix" if found.fix_is_safe else "unsafe fix" if found.fix_is_automatic else "fix in an editor"
        yield f"{gutter} = {paint(kind, 'green', colour)}: {printable(found.fix)}"
    yield ""


def _standings(audit: Audit, hidden: list[Located]) -> Iterator[str]:
    scored = [plugin for plugin in audit.plugins if plugin.median is not None]
    if not scored:
        return
    roots = {plugin.root for plugin in scored}
    notes = Counter(next((root for root in paths.ancestors(found.path) if root in roots), "") for found in hidden)
    width = min(max(len(plugin.name) for plugin in scored), 40)
    yield "Handoff structure (see `skillwire benchmark`):"
    for plugin in scored:
        median = f"{plugin.median:g}/4"
        name = printable(plugin.name.lstrip(": \t"))
        yield f"  {name:{width}}  median {median:5}  {plugin.verdict}  {counted(notes[plugin.root], 'hidden note')}"
    yield ""


def summary(audit: Audit, shown: list[Located], hidden: int) -> Iterator[str]:
    """The closing lines: what was checked, what was found, and what to do next."""
    if not (audit.files or audit.skipped or audit.crashes):
        yield NOTHING_FOUND
        return
    counts = Counter(found.severity for found in shown)
    parts = [counted(counts[severity], noun) for severity, noun in _NOUNS.items() if counts[severity]]
    parts += [f"{counted(len(audit.skipped), 'path')} could not be read"] * bool(audit.skipped)
    parts += [f"{counted(len(audit.crashes), 'check')} crashed"] * bool(audit.crashes)
    checked = counted(len(audit.files), "file")
    checked += f" in {counted(len(audit.plugins), 'plugin')}" * bool(audit.plugins)
    yield f"Checked {checked}: {', '.join(parts) or 'no errors or warnings'}."
    if audit.fixed:
        yield f"Fixed {counted(audit.fixed, 'finding')}."
    safe = sum(found.fix_is_safe for found in shown)
    unsafe = sum(found.fix_is_automatic for found in shown) - safe
    offers = [f"{safe} with --fix"] * bool(safe) + [f"{unsafe} with --fix --unsafe-fixes"] * bool(unsafe)
    if offers:
        yield f"Fixable: {', and '.join(offers)}."
    if audit.baselined:
        yield f"The baseline hides {counted(audit.baselined, 'finding')}."
    if hidden:
        yield f"{counted(hidden, 'note')} hidden; see them with --show info or --show hint."
