"""Hover."""

from lsprotocol import types

from skillwire.ide.hover import hover
from skillwire.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def describe(params: types.HoverParams) -> types.Hover | None:
        source = server.document(params.text_document.uri)
        found = source and hover(server.project(), source.path, server.offset(source, params.position))
        if not found:
            return None
        return types.Hover(
            server.markup(found.markdown, "text_document.hover.content_format"), server.range(found.span)
        )
