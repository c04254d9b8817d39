"""The page: the overview, then one section for each plugin."""

from base64 import b64encode
from hashlib import sha256

from skillwire.report.html.drawing import graph_part
from skillwire.report.html.evals import evals_part, problems_part
from skillwire.report.html.handoffs import handoffs_part
from skillwire.report.html.heat_map import structure_part
from skillwire.report.html.ladder import ladder_part
from skillwire.report.html.markup import Json, Markup, badge, tag
from skillwire.report.html.overview import overview
from skillwire.report.html.style import STYLE
from skillwire.text.wording import counted

_MOST_OPEN = 12
"""With more plugins than this, they are ranked by median and each section starts folded."""


def benchmark_html(benchmark: Json, graph: Json | None = None, guarantees: Json | None = None) -> str:
    """The arguments are what the commands of those names print as JSON, run in one folder."""
    plugins = benchmark["plugins"]
    if len(plugins) > _MOST_OPEN:
        plugins = sorted(plugins, key=lambda plugin: -(plugin["structure"]["median"] or 0))
    promised = {plugin["path"]: plugin for plugin in guarantees["plugins"]} if guarantees else {}
    sections = (
        _section(index, plugin, graph, promised.get(plugin["path"]), len(plugins) <= _MOST_OPEN)
        for index, plugin in enumerate(plugins)
    )
    subject = plugins[0]["name"] if len(plugins) == 1 else counted(len(plugins), "plugin")
    header = tag(
        "header",
        tag("p.brand", "skillwire benchmark"),
        tag("h1", subject),
        tag(
            "p.quiet",
            "Structure is read from the files. Handoffs are observed in recorded runs. "
            "The two are never averaged, and neither predicts the other.",
        ),
    )
    main = tag(
        "main", problems_part(benchmark["problems"]), overview(plugins), evals_part(benchmark["evals"]), sections
    )
    digest = b64encode(sha256(STYLE.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{tag('title', 'skillwire benchmark: ', subject)}\n<style>{STYLE}</style></head>\n"
        f"{tag('body', header, main)}</html>\n"
    )


def _section(index: int, plugin: Json, graph: Json | None, guarantees: Json | None, is_open: bool) -> Markup:
    where = None if plugin["path"] == "." else " · " + plugin["path"]
    verdicts = tag(
        "span.verdicts",
        tag("span", "structure ", badge(plugin["structure"]["verdict"])),
        tag("span", "handoffs ", badge(plugin["handoffs"]["verdict"])),
    )
    return tag(
        "details.plugin",
        tag("summary", tag("h2", plugin["name"]), tag("span.quiet", plugin["family"], where), verdicts),
        tag(
            "div.body",
            tag("div.axes", structure_part(plugin), handoffs_part(plugin)),
            graph_part(index, plugin, graph) if graph else None,
            ladder_part(guarantees) if guarantees else None,
            id=f"plugin-{index}",
        ),
        open="" if is_open else None,
    )
