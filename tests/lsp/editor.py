"""A small editor on top of pytest-lsp's client."""

import asyncio
import contextlib
import sys

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from skillwire.lsp.positions import to_offset, to_position
from skillwire.lsp.uris import to_path
from skillwire.text.source import Source
from tests.fixtures import write

PATIENCE = 15


def capabilities(encoding="utf-16"):
    found = client_capabilities("visual-studio-code")
    found.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    return found


class Editor:
    """Paths are relative to `root`, the workspace folder of the present test."""

    def __init__(self, client, encoding):
        self.client, self.encoding = client, encoding
        self.root, self.texts, self.versions, self.heard = None, {}, {}, {}

    @classmethod
    @contextlib.asynccontextmanager
    async def start(cls, encoding="utf-16", **params):
        client = await ClientServerConfig(server_command=[sys.executable, "-m", "skillwire", "lsp"]).start()
        editor = cls(client, encoding)

        def heard(params):
            editor.heard[params.uri] = params

        client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = heard
        client.protocol.fm.features[types.CLIENT_REGISTER_CAPABILITY] = lambda params: None
        params.setdefault("capabilities", capabilities(encoding))
        editor.initialized = await client.initialize_session(types.InitializeParams(**params))
        try:
            yield editor
        finally:
            await client.shutdown_session()
            await client.stop()

    def switch(self, root):
        """Closes every file and makes `root` the only workspace folder."""
        for path in list(self.texts):
            self.close(path)
        before = [types.WorkspaceFolder(self.root.as_uri(), "old")] if self.root else []
        event = types.WorkspaceFoldersChangeEvent([types.WorkspaceFolder(root.as_uri(), "new")], before)
        self.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
        self.root = root

    def write(self, fixture, bare=False):
        """Puts a fixture on disk."""
        write(self.root, fixture, bare)
        self.changed_on_disk(".")

    def changed_on_disk(self, *paths):
        changes = [types.FileEvent(self.uri(path), types.FileChangeType.Changed) for path in paths]
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(changes))

    def uri(self, path):
        return (self.root / path).as_uri()

    def path(self, uri):
        return to_path(uri).removeprefix(self.root.as_posix() + "/")

    def document(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    def text(self, path):
        return self.texts[path] if path in self.texts else (self.root / path).read_bytes().decode()

    def open(self, path, text=None):
        self.texts[path] = self.text(path) if text is None else text
        self.versions[path] = self.versions.get(path, 0) + 1
        item = types.TextDocumentItem(self.uri(path), "markdown", self.versions[path], self.texts[path])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, path, text):
        """Replaces the unsaved text."""
        self.texts[path] = text
        self.versions[path] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[path], self.uri(path))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, path):
        del self.texts[path]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(path)))

    def position(self, path, needle, into=0):
        """The position `into` characters after the start of the first `needle`."""
        return to_position(Source(path, self.text(path)), self.text(path).index(needle) + into, self.encoding)

    def offsets(self, path, range_):
        source = Source(path, self.text(path))
        return to_offset(source, range_.start, self.encoding), to_offset(source, range_.end, self.encoding)

    def covered(self, path, range_):
        return self.text(path)[slice(*self.offsets(path, range_))]

    async def diagnostics(self, path, until=lambda codes: True):
        """Waits for diagnostics of the file's present version whose codes satisfy `until`."""
        for _ in range(PATIENCE * 100):
            heard = self.heard.get(self.uri(path))
            version = self.versions[path] if path in self.texts else None
            if heard and heard.version == version and until([each.code for each in heard.diagnostics]):
                return list(heard.diagnostics)
            await asyncio.sleep(0.01)
        raise AssertionError(f"{path}: still {heard}")

    async def actions(self, path, range_, only=None):
        params = types.CodeActionParams(self.document(path), range_, types.CodeActionContext([], only))
        return {action.title: action for action in await self.client.text_document_code_action_async(params) or ()}

    async def raw_actions(self, path, range_):
        """As JSON, because the client library mistakes an action that has a command for a bare command."""
        params = types.CodeActionParams(self.document(path), range_, types.CodeActionContext([]))
        answer = self.client.protocol.send_request(types.TEXT_DOCUMENT_CODE_ACTION, params, msg_id="raw")
        del self.client.protocol._result_types["raw"]
        return await asyncio.wrap_future(answer)

    async def command(self, name, *arguments):
        return await self.client.workspace_execute_command_async(types.ExecuteCommandParams(name, list(arguments)))

    def apply(self, edit):
        """Open files change in their buffer, others on disk."""
        for uri, edits in (edit.changes or {}).items():
            self._edit(self.path(uri), edits)
        for change in edit.document_changes or ():
            if isinstance(change, types.TextDocumentEdit):
                self._edit(self.path(change.text_document.uri), change.edits)
            elif isinstance(change, types.CreateFile):
                (self.root / self.path(change.uri)).parent.mkdir(parents=True, exist_ok=True)
                (self.root / self.path(change.uri)).touch(exist_ok=False)
            else:
                (self.root / self.path(change.new_uri)).parent.mkdir(parents=True, exist_ok=True)
                (self.root / self.path(change.old_uri)).rename(self.root / self.path(change.new_uri))
        self.changed_on_disk(".")

    def _edit(self, path, edits):
        text = self.text(path)
        placed = [(*self.offsets(path, edit.range), index, edit.new_text) for index, edit in enumerate(edits)]
        for start, end, _, new in sorted(placed, reverse=True):
            text = text[:start] + new + text[end:]
        if path in self.texts:
            self.type(path, text)
        else:
            (self.root / path).write_bytes(text.encode())
