"""The server object that features share: the session, and conversions to and from the protocol."""

import logging
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from skillwire import __version__
from skillwire.lsp.positions import to_offset, to_position
from skillwire.lsp.protocol import Protocol
from skillwire.lsp.uris import to_path, to_uri
from skillwire.project.database import Project
from skillwire.rules.engine import Checked
from skillwire.text.edits import Change, CreateFile, Edit, Move
from skillwire.text.lines import BOM
from skillwire.text.source import Source
from skillwire.text.spans import Span
from skillwire.workspace.session import Session

if TYPE_CHECKING:
    from skillwire.lsp.publisher import Publisher

log = logging.getLogger("skillwire")


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        # Whole texts, because pygls splits lines at U+2028 and form feeds when it applies a partial change.
        super().__init__("skillwire", __version__, types.TextDocumentSyncKind.Full, protocol_cls=Protocol)
        self.session = Session(self.log_crashes)
        self.opened: dict[str, tuple[str, int]] = {}
        """For each open file, its URI as the editor spells it, and its version."""
        self.publisher: Publisher

    def report_server_error(self, error: Exception, source: object) -> None:
        log.error("a message could not be handled", exc_info=error)
        if isinstance(error, ValueError | RecursionError) and source is JsonRpcException:
            self.protocol.refuse_unreadable()

    def log_crashes(self, checked: Checked) -> None:
        for where, traceback in checked.crashes[:5]:
            log.error("a bug in skillwire cost the result of %s\n%s", where, traceback)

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
        return to_offset(source, position, self.encoding, self.session.tree.shows_bom(source.path))

    def _source(self, path: str) -> Source:
        found = self.session.tree.read(path)
        return found if isinstance(found, Source) else Source(path, "")

    def range(self, span: Span) -> types.Range:
        source, encoding, shows_bom = self._source(span.path), self.encoding, self.session.tree.shows_bom(span.path)
        return types.Range(*(to_position(source, offset, encoding, shows_bom) for offset in (span.start, span.end)))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.path), self.range(span))

    def supports(self, capability: str) -> Any:
        """The value of a client capability, such as `window.work_done_progress`, or None."""
        value: Any = self.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return value

    def markup(self, markdown: str, capability: str) -> types.MarkupContent:
        """Marked as plain text for an editor that lists its formats under `capability` and leaves Markdown out."""
        is_shown = types.MarkupKind.Markdown in (self.supports(capability) or [types.MarkupKind.Markdown])
        return types.MarkupContent(types.MarkupKind.Markdown if is_shown else types.MarkupKind.PlainText, markdown)

    def _is_hidden(self, span: Span) -> bool:
        if span.start or span.end != len(BOM) or self.session.tree.shows_bom(span.path):
            return False
        return self._source(span.path).text.startswith(BOM)

    def can_apply(self, changes: Collection[Change]) -> bool:
        """Whether the editor can create and move files, if the changes need that, and holds the text to be edited."""
        if any(isinstance(change, Edit) and self._is_hidden(change.span) for change in changes):
            return False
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
