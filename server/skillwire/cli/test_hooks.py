"""`skillwire test-hooks`."""

import argparse
import signal
import sys

from skillwire.benchmark.hook_tests import totals
from skillwire.cli.common import (
    BAD_INPUT,
    FAILED,
    OK,
    Target,
    UsageError,
    existing_paths,
    open_target,
    print_json,
    wants_colour,
)
from skillwire.cli.unread import report_unread
from skillwire.project.hook_tables import hook_tables
from skillwire.project.host import Unreadable
from skillwire.project.model import Plugin
from skillwire.report.hook_tests import hook_tests_json, hook_tests_text
from skillwire.run.hook_cases import CASE_FILE, Case, CaseFileError, read_cases
from skillwire.run.hook_tests import run_hook_tests
from skillwire.text import paths
from skillwire.text.source import Source

_LONGEST_SECONDS = 3600


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", default=".", metavar="PATH", help="a plugin, or a folder that holds some")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--cases", metavar="FILE", help=f"your own cases (default: the plugin's {CASE_FILE})")
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS", help="for each run (default: 10)")


def run(arguments: argparse.Namespace) -> int:
    if not 0 < arguments.timeout <= _LONGEST_SECONDS:
        raise UsageError(f"--timeout must be above 0 and at most {_LONGEST_SECONDS}")
    target = open_target(arguments.path)
    project, plugins = target.project, target.plugins
    given = existing_paths([arguments.cases])[0] if arguments.cases else None
    if given:
        plugins = tuple(plugin for plugin in plugins if hook_tables(project, plugin)) or plugins
        if len(plugins) != 1:
            raise UsageError(f"--cases needs a PATH with one plugin, and {arguments.path} has {len(plugins)}")
    cases = {plugin: _cases(target, plugin, given) for plugin in plugins}
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that a running hook is ended too
    try:
        results = [run_hook_tests(project, plugin, cases[plugin], arguments.timeout) for plugin in plugins]
    except OSError as error:
        raise UsageError(f"the scratch project could not be made: {error}") from error
    finally:
        signal.signal(signal.SIGTERM, before)
    if arguments.format == "json":
        print_json(hook_tests_json(project, results, target.cwd))
    else:
        print(hook_tests_text(project, results, target.cwd, wants_colour()))
    return BAD_INPUT if report_unread(target) else OK if totals(results).ok else FAILED


def _cases(target: Target, plugin: Plugin, given: str | None) -> list[Case]:
    path = given or plugin.path(CASE_FILE)
    source, shown = target.project.fetch("source", path), paths.relative(path, target.cwd)
    if isinstance(source, Source):
        try:
            return read_cases(target.project, source)
        except CaseFileError as error:
            raise UsageError(f"{shown}:{error}") from error
    if source or given:
        raise UsageError(f"{shown}: {source.reason if isinstance(source, Unreadable) else 'not a file'}")
    return []
