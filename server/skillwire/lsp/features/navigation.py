"""Definition, references and document links."""

from lsprotocol import types

from skillwire.ide.documents import document_at
from skillwire.ide.links import file_links
from skillwire.ide.navigation import definitions, usages
from skillwire.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location]:
        source = server.document(params.text_document.uri)
        found = definitions(server.project(), source.path, server.offset(source, params.position)) if source else []
        return [server.location(span) for span in found]

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location]:
        source = server.document(params.text_document.uri)
        if source is None:
            return []
        offset = server.offset(source, params.position)
        found = usages(server.project(), source.path, offset, params.context.include_declaration)
        return [server.location(span) for span in found]

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_LINK)
    def links(params: types.DocumentLinkParams) -> list[types.DocumentLink]:
        source = server.document(params.text_document.uri)
        document = source and document_at(server.project(), source.path)
        found = file_links(server.project(), document) if document else []
        return [types.DocumentLink(server.range(link.span), server.uri(link.path)) for link in found]
