"""A rule's docstring, read as its manual page and as its examples.

The docstring is a summary line, prose, then `Flagged:` and `Accepted:`, each an indented fixture in which
`=== path` opens a file.
"""

import textwrap

from skillwire.rules.registry import Rule, all_rules
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

_HEADING = rx(r"(?m)^(?:Flagged|Accepted):$")
_FILE = rx(r"(?m)^=== (.+?)(?: \((executable|crlf|executable, crlf)\))?$\n?")
_LANGUAGES = {".md": "markdown", ".py": "python", ".sh": "bash", ".yml": "yaml"}


class ExampleFile(NamedTuple):
    path: str
    text: str
    executable: bool
    crlf: bool


class Page(NamedTuple):
    summary: str
    prose: str
    flagged: str
    accepted: str


def example_files(fixture: str) -> list[ExampleFile]:
    """Splits a fixture. A path may be followed by `(executable)`, `(crlf)` or `(executable, crlf)`."""
    parts = _FILE.split(textwrap.dedent(fixture).strip("\n") + "\n")[1:]
    return [
        ExampleFile(path, text, "executable" in (flags or ""), "crlf" in (flags or ""))
        for path, flags, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def page(rule: Rule) -> Page:
    head, flagged, accepted = _HEADING.split(rule.docstring)
    summary, _, prose = head.partition("\n\n")
    return Page(" ".join(summary.split()), prose.strip(), flagged, accepted)


def page_markdown(rule: Rule) -> str:
    found = page(rule)
    scope = f" Runs with `--target {rule.target}`." if rule.target else ""
    parts = [f"# {rule.id}", found.summary, f"Highest severity: **{rule.severity}**.{scope}", found.prose]
    for title, fixture in (("Flagged", found.flagged), ("Accepted", found.accepted)):
        parts += [f"## {title}", *map(_file_markdown, example_files(fixture))]
    return "\n\n".join(part for part in parts if part) + "\n"


def _file_markdown(file: ExampleFile) -> str:
    label = f"`{file.path}`" + " (executable)" * file.executable + " (saved with CRLF)" * file.crlf
    if not file.text.strip():
        return label
    extension = paths.suffix(file.path)
    fence = "```"
    while fence in file.text:
        fence += "`"
    return f"{label}\n\n{fence}{_LANGUAGES.get(extension, extension[1:])}\n{file.text.rstrip()}\n{fence}"


def index_markdown() -> str:
    lines = ["# Rules", "", "`skillwire explain RULE` prints the same pages. Each severity is the rule's highest."]
    for category in sorted({rule.category for rule in all_rules().values()}):
        lines += [
            "",
            f"## {category.replace('-', ' ').capitalize()}",
            "",
            "| Rule | Severity | Finds |",
            "|---|---|---|",
        ]
        for rule in all_rules().values():
            if rule.category == category:
                summary = page(rule).summary.replace("|", "\\|")
                lines.append(f"| [{rule.id}]({rule.id}.md) | {rule.severity} | {summary} |")
    return "\n".join(lines) + "\n"
