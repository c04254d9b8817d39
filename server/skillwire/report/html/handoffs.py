"""The observed axis of one plugin: each chain, opening on its runs."""

from collections import Counter

from skillwire.report.html.markup import Content, Json, Markup, badge, place, tag, with_code
from skillwire.report.html.overview import is_thin


def handoffs_part(plugin: Json) -> Markup:
    handoffs = plugin["handoffs"]
    if handoffs["scored"]:
        lead = f"{handoffs['worked']} of {handoffs['scored']} scored runs handed something over."
    elif any(chain["runs"] for chain in handoffs["chains"]):
        lead = "None of its runs could be scored."
    else:
        lead = "No runs were given. `skillwire record` makes some, and `--transcripts` scores them."
    return tag(
        "section",
        tag("h3", "Handoffs ", tag("span.quiet", "observed")),
        tag("p" if handoffs["scored"] else "p.quiet", with_code(lead)),
        tag("p.note", "Thin evidence: fewer than 3 runs were scored.") if is_thin(handoffs) else None,
        tag("p.note", "Documented contract, nothing downstream parses.") if handoffs["contract_unparsed"] else None,
        map(_chain, handoffs["chains"]),
    )


def _chain(chain: Json) -> Markup:
    tally = Counter(run["verdict"] for run in chain["runs"])
    verdicts = [(f" {count} \u00d7 " if count > 1 else " ", badge(verdict)) for verdict, count in tally.items()]
    label = None if chain["id"] == f"{chain['from']} -> {chain['to']}" else chain["id"]
    aside = tag("span.quiet", " ", label, " control" * chain["control"])
    name = tag("span.name", chain["from"], " → ", chain["to"], aside)
    return tag(
        "details.chain",
        tag("summary", name, tag("span.tally", verdicts or tag("span.quiet", "not run"))),
        tag(
            "div.evidence",
            tag("p.quiet", "Static wiring: ", chain["wiring"] or "unknown"),
            map(_run, chain["runs"]),
        ),
    )


def _run(run: Json) -> Content:
    return (
        tag(
            "p",
            badge(run["verdict"]),
            f" by {run['route']} " if run["route"] else " ",
            place(run["transcript"], label=run["transcript"].rpartition("/")[2]),
        ),
        tag("p", with_code(run["evidence"])),
    )
