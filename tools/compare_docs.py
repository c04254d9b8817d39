"""Compares `schemas/` with a copy of the official Claude Code documentation.

    python -m tools.compare_docs FOLDER

FOLDER holds the pages as Markdown (`hooks.md`, `skills.md`, ...). Names are read from the first column of their
tables. The exit status is 1 if the pages have a name that we lack, and 2 if a page or a table was not found.
"""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from skillwire.report.terminal import printable
from skillwire.workspace.runtime_facts import runtime_facts

Facts = Callable[[str], Any]


class Table(NamedTuple):
    headings: str
    """The headings above it, outermost first, joined with ` > `."""
    column: str
    """The title of its first column."""
    names: list[str]


class Subject(NamedTuple):
    title: str
    page: str
    headings: str
    """A pattern for the headings above its tables."""
    column: str
    ours: Iterable[str]


class Comparison(NamedTuple):
    title: str
    lacking: list[str]
    undocumented: list[str]
    problem: str = ""


def tables(text: str) -> Iterator[Table]:
    headings: dict[int, str] = {}
    fence, cells = "", list[str]()
    for line in map(str.strip, [*text.splitlines(), ""]):
        if fence:
            fence = "" if line.startswith(fence) and not line.strip("`") else fence
        elif line.startswith("|"):
            cells.append(line.split("|")[1].strip())
        else:
            if cells:
                names = [name for cell in cells[2:] for name in re.findall(r"`([^`]+)`", cell)]
                yield Table(" > ".join(headings.values()), cells[0], names)
                cells = []
            if opening := re.match(r"```+", line):
                fence = opening[0]
            elif heading := re.match(r"(#+) (.*)", line):
                level = len(heading[1])
                headings = {depth: title for depth, title in headings.items() if depth < level} | {level: heading[2]}


def subjects(facts: Facts) -> Iterator[Subject]:
    events, header, market = facts("events"), facts("frontmatter"), facts("marketplace")
    manifest = facts("manifest")["plugin"]["fields"]
    yield Subject("hook events", "hooks.md", "Hook lifecycle$", "Event", events["events"])
    handlers = "Hook handler fields|(Prompt|Agent) hook configuration$"
    yield Subject("handler fields", "hooks.md", handlers, "Field", events["handler_fields"])
    yield Subject("input fields", "hooks.md", "Common input fields$", "Field", events["common_input"])
    yield Subject("output fields", "hooks.md", "JSON output$", "Field", events["common_output"])
    yield Subject("tools", "tools-reference.md", "", "Tool", facts("tools")["tools"])
    yield Subject("skill keys", "skills.md", "Frontmatter reference$", "Field", header["skill"])
    yield Subject("agent keys", "sub-agents.md", "frontmatter fields$", "Field", header["agent"])
    fields = "manifest schema > (Required|Metadata|Component path) fields$"
    yield Subject("manifest fields", "plugins-reference.md", fields, "Field", manifest)
    option = manifest["userConfig"]["values"]["fields"]
    yield Subject("option fields", "plugins-reference.md", "User configuration$", "Field", option)
    yield Subject("LSP fields", "plugins-reference.md", "LSP servers$", "Field", facts("servers")["lsp"]["fields"])
    page, fields = "plugin-marketplaces.md", "Marketplace schema > (Required|Optional) fields$"
    yield Subject("marketplace fields", page, fields, "Field", market["marketplace"]["fields"])
    yield Subject("entry fields", page, "Plugin entries", "Field", [*market["entry"]["fields"], *manifest])
    yield Subject("plugin sources", page, "Plugin sources$", "Source", market["sources"])
    fields_of_sources = [name for source in market["sources"].values() for name in source["fields"]]
    yield Subject("source fields", page, "Plugin sources >", "Field", fields_of_sources)


def compare(subject: Subject, folder: Path) -> Comparison:
    """A nested field, such as `metadata.pluginRoot`, counts as its outermost name."""
    try:
        text = (folder / subject.page).read_text(encoding="utf-8")
    except (OSError, UnicodeError) as error:
        return Comparison(subject.title, [], [], f"{subject.page} cannot be read: {error}")
    found = [t for t in tables(text) if t.column == subject.column and re.search(subject.headings, t.headings)]
    theirs, ours = {name.partition(".")[0] for table in found for name in table.names}, set(subject.ours)
    if not theirs:
        return Comparison(subject.title, [], [], f"{subject.page} has no such table; its layout may have changed")
    return Comparison(subject.title, sorted(theirs - ours), sorted(ours - theirs))


def lines(comparison: Comparison) -> Iterator[str]:
    title, lacking, undocumented, problem = comparison
    yield f"{title}: {problem or ('they differ' if lacking or undocumented else 'the same')}"
    if lacking:
        yield f"  only in the documentation: {', '.join(lacking)}"
    if undocumented:
        yield f"  only in schemas/: {', '.join(undocumented)}"


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args(arguments).folder
    comparisons = [compare(subject, folder) for subject in subjects(runtime_facts)]
    print("\n".join(printable(line) for comparison in comparisons for line in lines(comparison)))
    return 2 if any(each.problem for each in comparisons) else int(any(each.lacking for each in comparisons))


if __name__ == "__main__":
    raise SystemExit(main())
