"""`skillwire guarantees`."""

import argparse

from skillwire.cli.common import BAD_INPUT, OK, UsageError, open_target, print_json, wants_colour
from skillwire.cli.unread import report_unread
from skillwire.report.guarantees import guarantees_json, guarantees_markdown, guarantees_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", default=".", metavar="PATH", help="a plugin, or a folder that holds some")
    parser.add_argument("--format", choices=("text", "json", "markdown"), default="text")


def run(arguments: argparse.Namespace) -> int:
    target = open_target(arguments.path)
    if not target.plugins and not target.unreadable:
        raise UsageError(f"{arguments.path}: it holds no plugin, `.claude` folder or skill")
    report = guarantees_json(target.project, target.plugins, target.cwd)
    if arguments.format == "json":
        print_json(report)
    else:
        print(
            guarantees_text(report, wants_colour()) if arguments.format == "text" else guarantees_markdown(report),
            end="",
        )
    return BAD_INPUT if report_unread(target) else OK
