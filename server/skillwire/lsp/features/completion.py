"""Completion."""

from lsprotocol import types

from skillwire.ide.completion import Completion, completions
from skillwire.ide.snippets import filled_in
from skillwire.ide.vocabulary import Kind
from skillwire.lsp.server import Server

_KINDS: dict[Kind, types.CompletionItemKind] = {
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.EnumMember,
    "tool": types.CompletionItemKind.Function,
    "event": types.CompletionItemKind.Event,
    "component": types.CompletionItemKind.Module,
    "file": types.CompletionItemKind.File,
    "folder": types.CompletionItemKind.Folder,
    "field": types.CompletionItemKind.Field,
    "variable": types.CompletionItemKind.Variable,
    "snippet": types.CompletionItemKind.Snippet,
}


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[*':/`"{(@|']))
    def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
        source = server.document(params.text_document.uri)
        found = completions(server.project(), source.path, server.offset(source, params.position)) if source else []
        return [_item(server, each) for each in found]


def _item(server: Server, completion: Completion) -> types.CompletionItem:
    word, span, text = completion
    has_stops = word.kind == "snippet" and server.supports("text_document.completion.completion_item.snippet_support")
    return types.CompletionItem(
        word.text,
        kind=_KINDS[word.kind],
        documentation=server.markup(word.doc, "text_document.completion.completion_item.documentation_format"),
        text_edit=types.TextEdit(
            server.range(span), filled_in(text) if word.kind == "snippet" and not has_stops else text
        ),
        insert_text_format=types.InsertTextFormat.Snippet if has_stops else None,
    )
