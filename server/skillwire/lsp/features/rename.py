"""Rename. A refusal is an error response, whose text the editor shows."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from skillwire.ide.rename import RenameRefusedError, rename, rename_range
from skillwire.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare(params: types.PrepareRenameParams) -> types.Range | None:
        source = server.document(params.text_document.uri)
        try:
            span = source and rename_range(server.project(), source.path, server.offset(source, params.position))
        except RenameRefusedError as refusal:
            raise _failure(str(refusal)) from None
        return server.range(span) if span else None

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def apply(params: types.RenameParams) -> types.WorkspaceEdit | None:
        source = server.document(params.text_document.uri)
        if source is None:
            return None
        try:
            changes = rename(server.project(), source.path, server.offset(source, params.position), params.new_name)
        except RenameRefusedError as refusal:
            raise _failure(str(refusal)) from None
        if not server.can_apply(changes):
            raise _failure("This rename moves a file, and the editor does not let a language server do that.")
        return server.workspace_edit(changes) if changes else None


def _failure(message: str) -> JsonRpcException:
    return JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)
