"""Document and workspace symbols."""

from collections.abc import Iterator

from lsprotocol import types

from skillwire.ide.symbols import Symbol, SymbolKind, document_symbols, workspace_symbols
from skillwire.lsp.server import Server

_KINDS: dict[SymbolKind, types.SymbolKind] = {
    "skill": types.SymbolKind.Module,
    "command": types.SymbolKind.Function,
    "agent": types.SymbolKind.Class,
    "key": types.SymbolKind.Property,
    "heading": types.SymbolKind.String,
    "contract": types.SymbolKind.Interface,
    "event": types.SymbolKind.Event,
    "hook": types.SymbolKind.Method,
    "artifact": types.SymbolKind.File,
}


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def in_document(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        source = server.document(params.text_document.uri)
        found = document_symbols(server.project(), source.path) if source else []
        if server.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [_nested(server, symbol) for symbol in found]
        return [each for symbol in found for each in _flat(server, symbol, None)]

    @server.feature(types.WORKSPACE_SYMBOL)
    def in_workspace(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        found = workspace_symbols(server.project(), params.query)
        return [each for symbol in found for each in _flat(server, symbol, symbol.detail)]


def _label(symbol: Symbol) -> str:
    """The protocol forbids an empty name, which a half-typed heading or key has."""
    return symbol.name.strip() or symbol.kind


def _nested(server: Server, symbol: Symbol) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        _label(symbol),
        _KINDS[symbol.kind],
        server.range(symbol.span),
        server.range(symbol.focus),
        detail=symbol.detail,
        children=[_nested(server, child) for child in symbol.children],
    )


def _flat(server: Server, symbol: Symbol, container: str | None) -> Iterator[types.SymbolInformation]:
    yield types.SymbolInformation(
        location=server.location(symbol.span), name=_label(symbol), kind=_KINDS[symbol.kind], container_name=container
    )
    for child in symbol.children:
        yield from _flat(server, child, symbol.name)
