"""`skillwire lsp`."""

import argparse

from skillwire.cli.common import FAILED, OK


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="accepted because some editors pass it; the only mode")


def run(arguments: argparse.Namespace) -> int:
    from skillwire.lsp.main import serve

    return OK if serve() else FAILED
