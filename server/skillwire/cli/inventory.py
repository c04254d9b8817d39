"""`skillwire inventory`."""

import argparse
import json
import sys
from typing import Any

from skillwire.benchmark.inputs import InputError, mapping, require_version
from skillwire.benchmark.inventory import inventory_json, losses
from skillwire.cli.common import BAD_INPUT, FAILED, OK, UsageError, open_target, print_json
from skillwire.cli.unread import report_unread
from skillwire.facts.own_schemas import mismatches
from skillwire.project.database import Project
from skillwire.report.terminal import printable
from skillwire.syntax.json_tree import json_file
from skillwire.text.source import Source
from skillwire.workspace.disk import core_path
from skillwire.workspace.json_lines import json_document


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", default=".", metavar="PATH")
    parser.add_argument("--against", metavar="FILE", help="exit 1 if anything in this earlier inventory was lost")
    parser.add_argument("--format", choices=("json",), default="json")


def run(arguments: argparse.Namespace) -> int:
    target = open_target(arguments.path)
    before = _earlier(target.project, arguments.against) if arguments.against else None
    if not target.plugins and not before and not target.unreadable:
        raise UsageError(f"{arguments.path}: it holds no plugin, `.claude` folder or skill")
    inventory = inventory_json(target.project, target.plugins, core_path(arguments.path), target.cwd)
    lost = losses(target.project, before, inventory) if before else []
    print_json({**inventory, "lost": lost} if before else inventory)
    for loss in lost:
        print(printable(f"skillwire: {loss['plugin']}: {loss['message']}"), file=sys.stderr)
    return BAD_INPUT if report_unread(target) else FAILED if lost else OK


def _earlier(project: Project, path: str) -> dict[str, Any]:
    try:
        stored = mapping(json_document(path))
        require_version(path, stored.get("version"))
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from error
    except InputError as error:
        raise UsageError(str(error)) from error
    root = json_file(Source(path, json.dumps(stored))).root
    for fault in mismatches(root, project.data("inventory.schema"), "the file") if root else ():
        if fault.kind != "ignored":
            raise UsageError(f"{path}: not an inventory: {fault.problem}")
    return stored
