"""`skillwire audit`."""

import argparse

from skillwire.cli.common import existing_paths, print_json
from skillwire.rules.engine import check_plugin
from skillwire.text import paths
from skillwire.workspace.disk import DiskTree, core_path
from skillwire.workspace.loading import open_project


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", default=["."], metavar="PATH")
    parser.add_argument("--format", choices=("json",), default="json")


def run(arguments: argparse.Namespace) -> int:
    project, discovery = open_project(DiskTree(), existing_paths(arguments.paths))
    findings = []
    for plugin in discovery.selected:
        checked = check_plugin(project, plugin)
        if checked.crashes:
            raise RuntimeError(checked.crashes[0].traceback)
        for rule, severity, finding in checked.diagnostics:
            source = project.peek(finding.span.path)
            line, end = (source.line_number(at) if source else 1 for at in finding.span[1:])
            path = paths.relative(finding.span.path, core_path("."))
            findings.append(
                {
                    "rule": rule,
                    "severity": severity,
                    "path": path,
                    "line": line,
                    "end_line": end,
                    "message": finding.message,
                }
            )
    print_json({"version": 1, "findings": findings})
    return 0
