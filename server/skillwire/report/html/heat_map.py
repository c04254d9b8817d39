"""The static axis of one plugin: files by dimensions, each row opening on its evidence."""

from skillwire.project.dimensions.model import DIMENSIONS
from skillwire.report.html.markup import Content, Json, Markup, place, tag, with_code
from skillwire.text.wording import counted

_MOST_ROWS = 30
_ABSENT = {
    "schema": "nothing fixes the shape of its result",
    "next": "it hands over to no named component",
    "sidecar": "it reads and writes no named state file",
    "exit": "no program decides pass or fail for it",
}


def structure_part(plugin: Json) -> Markup:
    structure = plugin["structure"]
    ranked = sorted(structure["files"], key=lambda file: -file["score"])
    included = [file for file in ranked if file["counted"]]
    others = [file for file in ranked if not file["counted"]]
    head = tag("div.cells.head", tag("span", "File"), (tag("span", name) for name in (*DIMENSIONS, "score")))
    return tag(
        "section",
        tag("h3", "Structure ", tag("span.quiet", "static")),
        tag("p.note", "UNSCORED: ", structure["reason"]) if structure["reason"] else None,
        (tag("p.note", with_code(each["message"])) for each in structure["to_pass"]),
        tag(
            "div.heat",
            head,
            map(_row, included[:_MOST_ROWS]),
            _folded(included[_MOST_ROWS:], "more"),
            _folded(others, "in no chain, and not counted"),
        )
        if ranked
        else None,
    )


def _folded(files: list[Json], label: str) -> Markup | None:
    summary = tag("summary", counted(len(files), "file"), " ", label)
    return tag("details.more", summary, map(_row, files)) if files else None


def _row(file: Json) -> Markup:
    name = tag("span.name", file["name"], " ", tag("span.quiet", file["kind"]), title=file["path"])
    score = tag(f"span.cell.score.s{file['score']}", file["score"])
    evidence = tag("dl", ((tag("dt", each), tag("dd", _evidence(file, each))) for each in DIMENSIONS))
    return tag(
        "details.file",
        tag("summary.cells", name, (_cell(file, each) for each in DIMENSIONS), score),
        tag("div.evidence", place(file["path"]), evidence),
    )


def _cell(file: Json, dimension: str) -> Markup:
    if not file[dimension]:
        return tag("span.cell.off", "\u2013", role="img", aria_label=f"no {dimension}")
    if dimension in file["declared_only"]:
        return tag("span.cell.weak", "declared", title="declared only")
    if dimension == "exit":
        route = file["exit_route"][0]
        return tag("span.cell.on" if route == "hook" else "span.cell.weak", route)
    return tag("span.cell.on", "✓", role="img", aria_label=dimension)


def _evidence(file: Json, dimension: str) -> Content:
    found = file["evidence"].get(dimension)
    if not found:
        return tag("span.quiet", _ABSENT[dimension])
    return (
        with_code(found["reason"]),
        " (declared only)" if dimension in file["declared_only"] else None,
        " · ",
        place(found["path"], found["line"], f"line {found['line']}"),
        tag("pre", found["text"]),
    )
