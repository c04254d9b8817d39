"""Cuts the editor's stream into messages, so that one with a faulty header costs no other."""

import logging
import re
from threading import Event
from typing import BinaryIO

_LENGTH = re.compile(rb"(?i)content-length:[ \t]*(\d{1,8})[ \t]*\r?\n\Z")
"""Sought at the end of a line, since what is left of a faulty message runs into the next one's header."""


class Frames:
    """The stream with each header in the one spelling that pygls reads. It tells when something has come."""

    def __init__(self, stream: BinaryIO, arrived: Event) -> None:
        self._stream = stream
        self._arrived = arrived
        self._is_in_header = False

    def readline(self) -> bytes:
        self._is_in_header = not self._is_in_header
        line = self._header() if self._is_in_header else b"\r\n"
        self._arrived.set()
        return line

    def read(self, size: int) -> bytes:
        body = self._stream.read(size)
        self._arrived.set()
        return body

    def _header(self) -> bytes:
        """Empty at the end of the stream."""
        length = 0
        while line := self._stream.readline():
            if found := _LENGTH.search(line):
                length = int(found[1])
            elif not line.strip():
                if length:
                    return b"Content-Length: %d\r\n" % length
                logging.getLogger("skillwire").error("a message without a usable `Content-Length` was passed over")
        return b""
