"""The server object that features share: the session, and conversions to and from the protocol."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from skillwire import __version__
from skillwire.lsp.positions import to_offset, to_position
from skillwire.lsp.uris import to_path, to_uri
from skillwire.project.database import Project
from skillwire.text.edits import Change, CreateFile, Edit, Move
from skillwire.text.source import Source
from skillwire.text.spans import Span
from skillwire.workspace.session import Session

log = logging.getLogger("skillwire")


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """A malformed request still gets its answer, so that the editor does not wait for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], None, error.to_response_error())
            raise


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls splits lines at U+2028 and form feeds when it applies a partial change.
        super().__init__("skillwire", __version__, types.TextDocumentSyncKind.Full, protocol_cls=_Protocol)
        self.session = Session()
        self.opened: dict[str, tuple[str, int]] = {}
        """For each open file, its URI as the editor spells it, and its version."""
        self.wake: Callable[[], None] = lambda: None
        """Has the diagnostics brought up to date, for a feature that has changed the session."""

    def report_server_error(self, error: Exception, source: object) -> None:
        log.error("a message could not be handled", exc_info=error)

    def project(self) -> Project:
        """The project, with the whole workspace indexed and every change so far in effect."""
        self.session.index()
        self.session.sync()
        return self.session.project

    def document(self, uri: str) -> Source | None:
        path = to_path(uri)
        return self.project().peek(path) if path else None

    def uri(self, path: str) -> str:
        return self.opened[path][0] if path in self.opened else to_uri(path)

    @property
    def encoding(self) -> str:
        chosen = self.workspace.position_encoding or "utf-16"
        return chosen.value if isinstance(chosen, types.PositionEncodingKind) else chosen

    def offset(self, source: Source, position: types.Position) -> int:
        return to_offset(source, position, self.encoding)

    def _source(self, path: str) -> Source:
        found = self.session.tree.read(path)
        return found if isinstance(found, Source) else Source(path, "")

    def range(self, span: Span) -> types.Range:
        source, encoding = self._source(span.path), self.encoding
        return types.Range(to_position(source, span.start, encoding), to_position(source, span.end, encoding))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.path), self.range(span))

    def supports(self, capability: str) -> Any:
        """The value of a client capability, such as `window.work_done_progress`, or None."""
        value: Any = self.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return value

    def can_apply(self, changes: Iterable[Change]) -> bool:
        """Whether the editor can create and move files, if the changes need that."""
        needed = {{CreateFile: "create", Move: "rename"}.get(type(change)) for change in changes} - {None}
        offered = self.supports("workspace.workspace_edit.resource_operations") or ()
        return needed <= {getattr(kind, "value", kind) for kind in offered}

    def workspace_edit(self, changes: Iterable[Change]) -> types.WorkspaceEdit:
        """New files, then edits, then moves. The protocol has no way to set a run bit, so that is left out."""
        created: list[types.CreateFile] = []
        edits: dict[str, list[types.TextEdit]] = {}
        moves: list[types.RenameFile] = []
        for change in changes:
            if isinstance(change, Edit):
                text = change.text_for(self._source(change.path).newline)
                edits.setdefault(change.path, []).append(types.TextEdit(self.range(change.span), text))
            elif isinstance(change, CreateFile):
                created.append(types.CreateFile(self.uri(change.path)))
                edits[change.path] = [types.TextEdit(self.range(Span(change.path, 0, 0)), change.text)]
            elif isinstance(change, Move):
                moves.append(types.RenameFile(self.uri(change.path), self.uri(change.to)))
        if not (created or moves):
            return types.WorkspaceEdit(changes={self.uri(path): found for path, found in edits.items()})
        documents = [
            types.TextDocumentEdit(
                types.OptionalVersionedTextDocumentIdentifier(*self.opened.get(path, (to_uri(path), None))), found
            )
            for path, found in edits.items()
        ]
        return types.WorkspaceEdit(document_changes=[*created, *documents, *moves])

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, message))
