"""Hears what changes in the editor and on disk."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from skillwire.lsp.publisher import Publisher
from skillwire.lsp.server import Server, log
from skillwire.lsp.settings import our_section, read_settings
from skillwire.lsp.uris import to_path
from skillwire.project.files import PRUNED
from skillwire.text import paths

_EVERY_FILE = types.FileOperationRegistrationOptions([types.FileOperationFilter(types.FileOperationPattern("**/*"))])
_CAN_WATCH = "workspace.did_change_watched_files.dynamic_registration"


def follow_documents(server: Server, publisher: Publisher) -> None:
    session = server.session

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if path := to_path(document.uri):
            server.opened[path] = document.uri, document.version
            session.open(path, document.text)
            publisher.wake(path)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        document = params.text_document
        if (path := to_path(document.uri)) and path in server.opened:
            server.opened[path] = document.uri, document.version
            session.edit(path, server.workspace.get_text_document(document.uri).source)
            publisher.wake(path)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        if path := to_path(params.text_document.uri):
            session.rescan(path if server.supports(_CAN_WATCH) else None)
            publisher.wake()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        if (path := to_path(params.text_document.uri)) and server.opened.pop(path, None):
            session.close(path)
            session.affected.add(path)
            publisher.wake()


def follow_disk(server: Server, publisher: Publisher) -> None:
    """Editors disagree on whether a file was created or changed, and report a folder as one event: the disk decides."""
    session = server.session

    def is_ours(path: str) -> bool:
        """What happens inside `.git` and the like is passed over, but it matters that such a folder is there."""
        inside = (paths.relative(path, folder) for folder in session.folders if paths.is_within(path, folder))
        return PRUNED.isdisjoint(next(inside, "").split("/")[:-1])

    def changed(uris: list[str]) -> None:
        if found := [path for uri in uris if (path := to_path(uri)) and is_ours(path)]:
            session.changed_on_disk(found)
            publisher.wake()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def watched(params: types.DidChangeWatchedFilesParams) -> None:
        changed([change.uri for change in params.changes])

    @server.feature(types.WORKSPACE_DID_CREATE_FILES, _EVERY_FILE)
    def created(params: types.CreateFilesParams) -> None:
        changed([file.uri for file in params.files])

    @server.feature(types.WORKSPACE_DID_DELETE_FILES, _EVERY_FILE)
    def deleted(params: types.DeleteFilesParams) -> None:
        changed([file.uri for file in params.files])

    @server.feature(types.WORKSPACE_DID_RENAME_FILES, _EVERY_FILE)
    def renamed(params: types.RenameFilesParams) -> None:
        changed([uri for file in params.files for uri in (file.old_uri, file.new_uri)])


def follow_workspace(server: Server, publisher: Publisher) -> None:
    session = server.session
    initial: dict[str, object] = {}

    def configure(options: object) -> None:
        """Later settings are laid over those that the server was started with."""
        settings, complaints = read_settings(initial | our_section(options))
        for complaint in complaints:
            server.tell(complaint)
        session.configure(settings)

    async def pull_settings() -> None:
        if server.supports("workspace.configuration"):
            request = types.ConfigurationParams([types.ConfigurationItem(section="skillwire")])
            try:
                answer = await server.workspace_configuration_async(request)
            except JsonRpcException as error:
                log.warning("the editor did not give its settings: %s", error)
            else:
                configure(answer[0] if answer else None)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        initial.update(our_section(params.initialization_options))
        uris = [folder.uri for folder in params.workspace_folders or ()] or [server.workspace.root_uri or ""]
        session.set_folders(path for uri in uris if (path := to_path(uri)))
        configure(None)

    @server.feature(types.INITIALIZED)
    async def initialized(params: types.InitializedParams) -> None:
        if server.supports(_CAN_WATCH):
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            watch = types.Registration("skillwire-files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([watch]))
        await pull_settings()
        if session.settings.whole_workspace or session.open_files:
            publisher.wake()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    async def reconfigured(params: types.DidChangeConfigurationParams) -> None:
        if params.settings:
            configure(params.settings)
        else:
            await pull_settings()
        publisher.wake()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = {to_path(folder.uri) for folder in params.event.removed}
        added = [path for folder in params.event.added if (path := to_path(folder.uri))]
        session.set_folders(dict.fromkeys([*(path for path in session.folders if path not in removed), *added]))
        publisher.wake()
