"""`skillwire benchmark`."""

import argparse
import sys
from typing import Any

from skillwire.benchmark.gate import failures
from skillwire.benchmark.inputs import InputError
from skillwire.cli.common import (
    BAD_INPUT,
    FAILED,
    OK,
    Target,
    UsageError,
    existing_paths,
    json_text,
    open_target,
    wants_colour,
)
from skillwire.cli.unread import report_unread
from skillwire.report.benchmark import benchmark_markdown, benchmark_text
from skillwire.report.terminal import printable
from skillwire.workspace.benchmark import Inputs, as_html, run_benchmark
from skillwire.workspace.disk import core_path


def configure(parser: argparse.ArgumentParser) -> None:
    several: dict[str, Any] = {"action": "extend", "nargs": "+", "default": [], "metavar": "PATH"}
    parser.add_argument("path", nargs="?", default=".", metavar="PATH")
    parser.add_argument("--reference", **several, help="plugins to show beside it, with no verdict")
    parser.add_argument("--chains", metavar="FILE", help="the pairs of steps to judge")
    parser.add_argument("--transcripts", **several, help="Claude Code transcripts, or folders of them")
    parser.add_argument("--evals", **several, help="eval results, or folders of them")
    parser.add_argument("--all-files", action="store_true", help="count every file, not only the chained ones")
    parser.add_argument("--check", action="store_true", help="exit 1 on a FAIL or an input that could not be scored")
    parser.add_argument("--format", choices=("text", "json", "markdown", "html"), default="text")
    parser.add_argument("--output", metavar="FILE", help="write the report there and not to standard output")


def run(arguments: argparse.Namespace) -> int:
    target = open_target(arguments.path)
    if not target.plugins and not target.unreadable:
        raise UsageError(f"{arguments.path}: it holds no plugin, `.claude` folder or skill")
    inputs = Inputs(
        [core_path(path) for path in arguments.reference],
        existing_paths([arguments.chains])[0] if arguments.chains else None,
        existing_paths(arguments.transcripts),
        existing_paths(arguments.evals),
        arguments.all_files,
        target.unreadable,
    )
    try:
        benchmark = run_benchmark(target.project, target.plugins, target.cwd, inputs)
    except InputError as error:
        raise UsageError(str(error)) from error
    _write(_rendered(benchmark, target, arguments), arguments.output)
    if arguments.output or arguments.format != "text":
        for problem in benchmark["problems"]:
            place = problem["path"] + (f":{problem['line']}" if problem["line"] else "")
            print(printable(f"skillwire: {place}: {problem['reason']}"), file=sys.stderr)
    has_unread = report_unread(target)
    if arguments.check and (failed := list(failures(benchmark))):
        print(*(printable(f"skillwire: {line}") for line in failed), sep="\n", file=sys.stderr)
        return FAILED
    return BAD_INPUT if has_unread or (inputs.evals and not benchmark["evals"]) else OK


def _rendered(benchmark: dict[str, Any], target: Target, arguments: argparse.Namespace) -> str:
    if arguments.format == "json":
        return json_text(benchmark, indented=bool(arguments.output) or sys.stdout.isatty()) + "\n"
    if arguments.format == "markdown":
        return benchmark_markdown(benchmark)
    if arguments.format == "html":
        return as_html(target.project, target.plugins, target.cwd, benchmark)
    return benchmark_text(benchmark, colour=wants_colour() and not arguments.output)


def _write(report: str, output: str | None) -> None:
    if output is None:
        sys.stdout.write(report)
        return
    try:
        with open(output, "w", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(report)
    except OSError as error:
        raise UsageError(f"{output}: {error.strerror}") from error
