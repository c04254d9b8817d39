"""Every plugin on one table, with the two axes side by side."""

from collections import Counter

from skillwire.report.html.markup import Content, Json, Markup, badge, tag
from skillwire.text.wording import counted

_BAR_WIDTH = 120
_COLUMNS = ("Files by score", "n", "Min", "Median", "Max", "Verdict", "Hooks alone", "Worked", "Verdict")


def overview(plugins: list[Json]) -> Markup:
    rows = [(plugin["family"] == "reference", _row(index, plugin)) for index, plugin in enumerate(plugins)]
    references = [row for is_reference, row in rows if is_reference]
    head = tag(
        "thead",
        tag(
            "tr",
            tag("th", "Plugin", rowspan=2, scope="col"),
            tag("th", "Family", rowspan=2, scope="col"),
            tag("th.axis.first", "Structure (static)", colspan=7, scope="colgroup"),
            tag("th.axis.first", "Handoffs (observed)", colspan=2, scope="colgroup"),
        ),
        tag("tr", (tag("th.first" if at in (0, 7) else "th", name, scope="col") for at, name in enumerate(_COLUMNS))),
    )
    bodies = (
        tag("tbody", (row for is_reference, row in rows if not is_reference)),
        tag("tbody.references", references) if references else None,
    )
    key = tag("p.key", "Score out of 4:", (tag("span", tag(f"i.s{score}"), score) for score in range(5)))
    return tag(
        "section.card.overview",
        _tally(plugins) if len(plugins) > 3 else None,
        tag("div.scroll", tag("table", head, bodies)),
        key,
    )


def _tally(plugins: list[Json]) -> Markup:
    """How many plugins have each verdict. Their figures are never pooled."""

    def axis(name: str) -> Content:
        counts = Counter(plugin[name]["verdict"] for plugin in plugins if plugin[name]["verdict"])
        return tag("span", name, ": ", ((" ", count, " ", badge(verdict)) for verdict, count in counts.most_common()))

    return tag("p.tallies", axis("structure"), axis("handoffs"))


def _row(index: int, plugin: Json) -> Markup:
    structure, handoffs = plugin["structure"], plugin["handoffs"]
    alone = structure["hooks_only"]
    return tag(
        "tr",
        tag("th", tag("a", plugin["name"], href=f"#plugin-{index}"), scope="row"),
        tag("td.quiet", plugin["family"]),
        tag("td.first", _spread(structure)),
        (tag("td", figure(structure[name])) for name in ("n", "min")),
        tag("td", tag("b", figure(structure["median"]))),
        tag("td", figure(structure["max"])),
        tag("td", badge(structure["verdict"])),
        tag("td", tag("span.figure", figure(alone["median"])), badge(alone["verdict"]) if alone["verdict"] else None),
        tag("td.first", f"{handoffs['worked']} of {handoffs['scored']}" if handoffs["scored"] else figure(None)),
        tag("td", badge(handoffs["verdict"]), tag("span.quiet", " thin") if is_thin(handoffs) else None),
    )


def figure(value: float | None) -> Content:
    return tag("span.quiet", "\u2013") if value is None else value


def is_thin(handoffs: Json) -> bool:
    return bool(handoffs["thin"] and handoffs["scored"])


def _spread(structure: Json) -> Markup | None:
    """A bar that shows how many of the counted files have each score."""
    totals = [file["score"] for file in structure["files"] if file["counted"]]
    if not structure["n"]:
        return None
    parts, labels, left = [], [], 0.0
    for score in sorted(set(totals)):
        width = _BAR_WIDTH * totals.count(score) / len(totals)
        labels.append(f"{counted(totals.count(score), 'file')} at {score}")
        parts.append(
            tag(f"rect.s{score}", tag("title", labels[-1]), x=left, width=max(width - 1, 0.5), height=12, rx=2)
        )
        left += width
    return tag("svg.spread", parts, width=_BAR_WIDTH, height=12, role="img", aria_label=", ".join(labels))
