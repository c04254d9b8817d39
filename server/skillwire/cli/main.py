"""The entry point. A command's module is imported only when that command runs."""

import argparse
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from skillwire import __version__
from skillwire.cli.common import BAD_INPUT, CRASHED, UsageError
from skillwire.report.terminal import printable
from skillwire.text.limits import LimitError
from skillwire.workspace.matcher import MATCHER

COMMANDS = {
    "audit": "report what Claude Code will silently lose, and fix it",
    "lsp": "run the language server on standard input and output",
    "explain": "print one rule's page, or the list of rules",
    "graph": "print the handoff graph",
    "guarantees": "show which rules are enforced and which are only instructed",
    "test-hooks": "run the plugin's hooks on sample events",
    "benchmark": "score structure, observed handoffs and evals",
    "record": "run chains in your Claude Code and keep the transcripts",
    "inventory": "count components from the filesystem, as JSON",
}
"""Each has a module here of the same name, with `configure(parser)` and `run(arguments) -> exit status`."""


def _formatter(prog: str) -> argparse.HelpFormatter:
    """Left to find the width itself, argparse imports `shutil` and three compression libraries on every run."""
    columns = os.environ.get("COLUMNS", "")
    width = int(columns) if columns.isdecimal() else 0
    with suppress(OSError):
        width = width or os.get_terminal_size().columns
    return argparse.HelpFormatter(prog, width=(width or 80) - 2)


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    description = "The type checker for Claude Code plugins and Agent Skills."
    parser = argparse.ArgumentParser(prog="skillwire", description=description, formatter_class=_formatter)
    parser.add_argument("--version", action="version", version=f"skillwire {__version__}")
    commands = parser.add_subparsers(prog="skillwire", dest="command", required=True, metavar="COMMAND")
    chosen = [name for name in argv[:1] if name in COMMANDS]
    for name in chosen or COMMANDS:
        summary = COMMANDS[name]
        description = summary[0].upper() + summary[1:] + "."
        command = commands.add_parser(name, help=summary, description=description, formatter_class=_formatter)
        if chosen:
            module = importlib.import_module("skillwire.cli." + name.replace("-", "_"))
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def _check_folder() -> None:
    try:
        os.getcwd()
    except OSError:
        raise UsageError("the working folder is gone; change to one that exists") from None


def _drop_output() -> None:
    """So that what could not be written is not tried again on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    try:
        arguments = _parser(argv).parse_args(argv)
        if arguments.command != "lsp":
            _check_folder()
        status: int = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except UsageError as error:
        print(f"skillwire: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    except LimitError as error:
        print(f"skillwire: {printable(error.path)}: {error.reason}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        _drop_output()
        return 141
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            _drop_output()
            print(f"skillwire: the output could not be written: {error.strerror}", file=sys.stderr)
            return BAD_INPUT
        import traceback

        print(*map(printable, traceback.format_exc().splitlines()), sep="\n", file=sys.stderr)
        print("skillwire: this is a bug in skillwire, and the result is incomplete", file=sys.stderr)
        return CRASHED


def run() -> NoReturn:
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # either may have been closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.argv[1:2] != ["audit"]:
        sys.exit(main())
    gc.set_threshold(600_000, 1, 4)  # at the default, looking for cycles would cost a tenth of the run
    status = main()
    MATCHER.close()
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)  # freeing every object one by one would gain nothing
