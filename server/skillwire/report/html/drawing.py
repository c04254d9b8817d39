"""One plugin's handoff graph as SVG.

Components stand in one column and files in a second. Arcs on the left show who names whom. Nothing overlaps a
label, however many there are, and the picture only grows downwards.
"""

from collections.abc import Iterator

from skillwire.report.html.markup import Content, Json, Markup, place, tag
from skillwire.text.records import NamedTuple
from skillwire.text.wording import counted

_ROW, _BOX = 30, 22
_COMPONENT_X, _COMPONENT_WIDTH = 150, 270
_FILE_X, _FILE_WIDTH = 600, 290
_WIDTH = 1050
_LETTER = 7.3
_MOST_OPEN_ROWS = 40
_KEY = {"names": "names", "writes": "writes", "reads": "is read by", "broken": "broken"}


class _Link(NamedTuple):
    source: str
    target: str
    kind: str
    title: str


def graph_part(index: int, plugin: Json, graph: Json) -> Markup | None:
    files = {file["path"]: file for file in plugin["structure"]["files"]}
    artifacts = [each for each in graph["artifacts"] if any(path in files for path in each["producers"])]
    links = list({link[:2]: link for link in _links(plugin, files, graph)}.values())
    involved = {path for link in links for path in link[:2]}
    involved.update(path for each in artifacts for path in (*each["producers"], *each["consumers"]))
    rows = {path: _ROW * at + _ROW // 2 for at, path in enumerate(path for path in files if path in involved)}
    if not rows:
        return None
    placed = _place(artifacts, rows)
    height = max([*rows.values(), *(y for _, y in placed)]) + _ROW // 2
    broken = sum(each["status"] == "unconsumed" for each in artifacts) + sum(link.kind == "broken" for link in links)
    picture = tag(
        "svg.graph",
        tag("defs", (_arrowhead(index, kind) for kind in _KEY)),
        (_arc(index, link, rows) for link in links),
        (_artifact(index, artifact, y, rows) for artifact, y in placed),
        (_component(files[path], y) for path, y in rows.items()),
        viewBox=f"0 0 {_WIDTH} {height}",
        role="img",
        aria_label=f"Handoff graph of {plugin['name']}",
    )
    samples = (tag("span", tag(f"i.line.{kind}"), label) for kind, label in _KEY.items())
    hint = tag("span", "Point at a file to follow its wires.") if artifacts else None
    summary = f"{counted(len(rows), 'component')}, {counted(len(artifacts), 'file')}, {counted(broken, 'broken wire')}"
    drawing = tag("p.key", samples, hint), tag("div.scroll", picture)
    return tag(
        "section",
        tag("h3", "Handoff graph ", tag("span.quiet", summary)),
        drawing if height <= _MOST_OPEN_ROWS * _ROW else tag("details.more", tag("summary", "Show the graph"), drawing),
        (_orphan(each) for each in artifacts if each["status"] == "unconsumed"),
    )


def _links(plugin: Json, files: dict[str, Json], graph: Json) -> Iterator[_Link]:
    """Who names whom, then the pairs that failed in a recorded run."""
    paths = {file["name"]: path for path, file in files.items()}
    for edge in graph["edges"]:
        if not edge["artifact"] and edge["from_path"] in files and edge["to_path"] in files:
            yield _Link(edge["from_path"], edge["to_path"], "names", f"{edge['from']} names {edge['to']}")
    for chain in plugin["handoffs"]["chains"]:
        source, target = (paths.get(chain[end].removeprefix(plugin["name"] + ":")) for end in ("from", "to"))
        if source and target and not chain["control"] and any(run["verdict"] == "FAILED" for run in chain["runs"]):
            yield _Link(source, target, "broken", f"{chain['from']} to {chain['to']} failed in a recorded run")


def _place(artifacts: list[Json], rows: dict[str, int]) -> list[tuple[Json, int]]:
    """Each file level with its first writer, or as near to that as there is room."""
    wanted = sorted(
        (min(rows[path] for path in each["producers"] if path in rows), at) for at, each in enumerate(artifacts)
    )
    bottom = _ROW * max(len(rows), len(artifacts))
    placed: list[tuple[Json, int]] = []
    free = _ROW // 2
    for rank, (y, at) in enumerate(wanted):
        y = min(max(y, free), bottom - _ROW * (len(wanted) - rank) + _ROW // 2)
        placed.append((artifacts[at], y))
        free = y + _ROW
    return placed


def _arrowhead(index: int, kind: str) -> Markup:
    head = tag(f"path.tip.{kind}", d="M0 0L7 3.5L0 7z")
    size = {"markerWidth": 7, "markerHeight": 7, "refX": 7, "refY": 3.5}
    return tag("marker", head, id=f"{kind}-{index}", orient="auto", markerUnits="userSpaceOnUse", **size)


def _wire(index: int, kind: str, route: str, title: str | None = None) -> Markup:
    return tag(f"path.wire.{kind}", tag("title", title) if title else None, d=route, marker_end=f"url(#{kind}-{index})")


def _cross(x: float, y: float) -> Markup:
    return tag("path.cross", d=f"M{x - 5:g} {y - 5:g}l10 10m0 -10l-10 10")


def _arc(index: int, link: _Link, rows: dict[str, int]) -> Content:
    start, end = rows[link.source] + 4, rows[link.target] - 4
    distance = abs(end - start)
    bulge = 24 + 160 * distance // (distance + 260)
    x = _COMPONENT_X - bulge
    wire = _wire(index, link.kind, f"M{_COMPONENT_X} {start}C{x} {start} {x} {end} {_COMPONENT_X} {end}", link.title)
    return wire, _cross(_COMPONENT_X - bulge * 0.75, (start + end) / 2) if link.kind == "broken" else None


def _curve(x1: int, y1: int, x2: int, y2: int) -> str:
    middle = (x1 + x2) // 2
    return f"M{x1} {y1}C{middle} {y1} {middle} {y2} {x2} {y2}"


def _artifact(index: int, artifact: Json, y: int, rows: dict[str, int]) -> Markup:
    edge, right = _COMPONENT_X + _COMPONENT_WIDTH, _FILE_X + _FILE_WIDTH
    writers = [rows[path] for path in artifact["producers"] if path in rows]
    readers = [rows[path] for path in artifact["consumers"] if path in rows]
    is_orphan = artifact["status"] == "unconsumed"
    ending: Content = None
    if is_orphan:
        stub = tag("path.wire.broken", d=f"M{right} {y}h26")
        ending = stub, _cross(right + 32, y), tag("text.alarm", "no reader found", x=right + 44, y=y + 4)
    elif artifact["status"] == "terminal":
        ending = tag("text.aside", "for the user", x=right + 10, y=y + 4)
    return tag(
        "g.artifact.orphan" if is_orphan else "g.artifact",
        (_wire(index, "broken" if is_orphan else "writes", _curve(edge, row - 4, _FILE_X, y - 4)) for row in writers),
        (_wire(index, "reads", _curve(_FILE_X, y + 4, edge, row + 4)) for row in readers),
        _box(_FILE_X, y, _FILE_WIDTH, artifact["name"], "schema" if artifact["has_schema"] else "", corner=2),
        ending,
    )


def _component(file: Json, y: int) -> Markup:
    box = _box(_COMPONENT_X, y, _COMPONENT_WIDTH, file["name"], file["kind"], corner=_BOX // 2)
    return tag("g.component", box, data_path=file["path"], data_line=1)


def _box(x: int, y: int, width: int, name: str, aside: str, corner: int) -> Content:
    room = int((width - 24 - 6 * len(aside)) / _LETTER)
    label = name if len(name) <= room else name[: room // 2] + "…" + name[-(room - room // 2 - 1) :]
    return (
        tag("title", name),
        tag("rect", x=x, y=y - _BOX // 2, width=width, height=_BOX, rx=corner),
        tag("text", label, x=x + 10, y=y + 4),
        tag("text.aside", aside, x=x + width - 9, y=y + 4, text_anchor="end"),
    )


def _orphan(artifact: Json) -> Markup:
    write = place(artifact["path"], artifact["line"])
    return tag("p.note.broken", "No reader found for ", tag("code", artifact["name"]), ", written at ", write)
