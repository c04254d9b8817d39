"""Puts the server together and runs it."""

import gc
import importlib
import logging
import pkgutil
import sys
from typing import BinaryIO, cast

from skillwire.lsp import features
from skillwire.lsp.commands import register_commands
from skillwire.lsp.framing import Frames
from skillwire.lsp.publisher import Publisher
from skillwire.lsp.server import Server
from skillwire.lsp.synchronisation import follow_disk, follow_documents, follow_workspace


def create_server() -> Server:
    server = Server()
    publisher = server.publisher = Publisher(server)
    for register in (follow_documents, follow_disk, follow_workspace, register_commands):
        register(server, publisher)
    for module in pkgutil.iter_modules(features.__path__, features.__name__ + "."):
        importlib.import_module(module.name).register(server)
    return server


def serve() -> bool:
    """Returns whether the editor asked for a shutdown before it left.

    Standard output carries the protocol alone: the log, and anything printed by mistake, go to standard error.
    """
    logging.basicConfig(stream=sys.stderr, level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.ERROR)  # it warns of every cancellation that comes too late
    protocol, sys.stdout = sys.stdout, sys.stderr
    server = create_server()
    gc.freeze()
    gc.set_threshold(50_000)  # at the default, collections show as pauses in typing
    sys.setswitchinterval(0.001)  # so that the reading thread gets its turn soon
    server.start_io(cast("BinaryIO", Frames(sys.stdin.buffer, server.publisher.input_arrived)), protocol.buffer)
    return server.protocol.is_shut_down
