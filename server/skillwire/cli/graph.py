"""`skillwire graph`."""

import argparse

from skillwire.cli.common import BAD_INPUT, OK, Target, UsageError, open_target, print_json, wants_colour
from skillwire.cli.unread import report_unread
from skillwire.project.components import component_name, components, qualified_name
from skillwire.project.model import Component
from skillwire.report.graph import graph_json, wiring_json
from skillwire.report.graph_chains import chains_draft
from skillwire.report.graph_mermaid import graph_mermaid
from skillwire.report.graph_text import graph_text, wiring_text
from skillwire.text import paths
from skillwire.text.spelling import nearest


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", default=".", metavar="PATH")
    parser.add_argument(
        "--format", choices=("text", "json", "mermaid", "chains"), default="text", help="`chains` drafts a chain file"
    )
    parser.add_argument("--from", dest="producer", metavar="A", help="with --to: show what passes from A to B")
    parser.add_argument("--to", dest="consumer", metavar="B", help="a name, a `plugin:name`, or a component's path")


def _named(target: Target, name: str) -> list[Component]:
    project, known = target.project, dict[str, list[Component]]()
    for plugin in target.plugins:
        for each in components(project, plugin):
            for key in {
                component_name(project, each),
                qualified_name(project, each),
                paths.relative(each.path, target.cwd),
            }:
                known.setdefault(key, []).append(each)
    if found := known.get(name.removeprefix("/")):
        return found
    near = nearest(name, known)
    raise UsageError(f"no skill, command or agent is called `{name}`" + (f"; did you mean `{near}`?" if near else ""))


def _pair(target: Target, producer: str, consumer: str) -> tuple[Component, Component]:
    pairs = [(a, b) for a in _named(target, producer) for b in _named(target, consumer)]
    pairs = [(a, b) for a, b in pairs if a.plugin == b.plugin] or pairs
    if len(pairs) > 1:
        places = ", ".join(sorted({paths.relative(each.path, target.cwd) for pair in pairs for each in pair}))
        raise UsageError(f"`{producer}` and `{consumer}` fit more than one pair; name them by path: {places}")
    return pairs[0]


def _print_pair(target: Target, producer: Component, consumer: Component, form: str) -> None:
    project, plugins = target.project, [producer.plugin]
    if form == "chains":
        print(chains_draft(project, plugins, [(producer, consumer)]))
        return
    pair = wiring_json(project, producer, consumer, target.cwd)
    if form == "json":
        print_json({**graph_json(project, plugins, target.cwd), "pair": pair})
    else:
        print(wiring_text(pair, wants_colour()))


def run(arguments: argparse.Namespace) -> int:
    if (arguments.producer is None) != (arguments.consumer is None):
        raise UsageError("--from and --to go together")
    if arguments.producer is not None and arguments.format == "mermaid":
        raise UsageError("--from and --to have no Mermaid form; leave them out to draw the whole graph")
    target = open_target(arguments.path)
    project, plugins = target.project, target.plugins
    if arguments.producer is not None:
        _print_pair(target, *_pair(target, arguments.producer, arguments.consumer), arguments.format)
    elif arguments.format == "json":
        print_json(graph_json(project, plugins, target.cwd))
    elif arguments.format == "mermaid":
        print(graph_mermaid(project, plugins))
    elif arguments.format == "chains":
        print(chains_draft(project, plugins))
    else:
        print(graph_text(project, plugins, target.cwd, wants_colour()) or "No plugin or skill was found.")
    return BAD_INPUT if report_unread(target) else OK
