"""Keeps the editor's diagnostics current.

One task does all analysis, on the event loop. The file being typed in comes first; longer work is done in slices, and
starts over from the newest state whenever a message has changed something. Nothing stale is ever published, because
checking and publishing happen with no pause between them.
"""

import asyncio
import time

from lsprotocol import types

from skillwire.lsp.diagnostics import file_diagnostics
from skillwire.lsp.server import Server, log
from skillwire.project.model import Plugin
from skillwire.rules.engine import check_in_steps

_SLICE_SECONDS = 0.008
_PAUSE_SECONDS = 0.002
"""Long enough for the thread that reads standard input to hand a message over."""


class Publisher:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._session = server.session
        self._published: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}
        self._focus: list[str] = []
        self._task: asyncio.Task[None] | None = None
        self._is_woken = False

    def wake(self, focus: str | None = None) -> None:
        """Something has changed. `focus` is a file whose findings are wanted first."""
        if focus and focus not in self._focus:
            self._focus.append(focus)
        self._is_woken = True
        if self._task is None or self._task.done():
            self._task = asyncio.get_running_loop().create_task(self._run())

    async def idle(self) -> None:
        """Waits until every finding is out."""
        while self._task and not self._task.done():
            await asyncio.shield(self._task)

    def republish(self) -> None:
        """Sends every file's findings again, changed or not."""
        self._session.affected.update(self._published)
        self._published = {path: (-1, found) for path, (_, found) in self._published.items()}
        self._publish()

    async def _run(self) -> None:
        while self._is_woken and not self._server.protocol.is_shut_down:
            self._is_woken = False
            try:
                await self._work()
            except Exception:
                log.exception("the analysis failed; the next change starts it again")

    async def _work(self) -> None:
        session = self._session
        session.sync()
        while self._focus:
            path = self._focus.pop()
            for plugin in session.stale_holding(path):
                session.check(plugin)
            session.affected.discard(path)
            self._send(path)
        while session.stale and await self._pause() and session.stale:
            plugin = min(session.stale)
            if plugin in session.results or await self._prepare(plugin):
                session.check(plugin)
        if not (self._is_woken or self._server.protocol.is_shut_down):
            self._publish()
        if await self._pause():
            session.settle()
            self._publish()
            if not session.is_indexed:
                session.index()
                self._is_woken = True

    async def _pause(self) -> bool:
        """Lets messages in. False if one of them has changed something."""
        await asyncio.sleep(_PAUSE_SECONDS)
        return not (self._is_woken or self._server.protocol.is_shut_down)

    async def _prepare(self, plugin: Plugin) -> bool:
        """Does a new plugin's first analysis in slices. False if it was interrupted."""
        due = time.monotonic() + _SLICE_SECONDS
        for _ in check_in_steps(self._session.project, plugin):
            if time.monotonic() > due:
                if not await self._pause():
                    return False
                due = time.monotonic() + _SLICE_SECONDS
        return True

    def _publish(self) -> None:
        affected, self._session.affected = self._session.affected, set()
        for path in sorted(affected):
            self._send(path)

    def _send(self, path: str) -> None:
        """An open file hears after every edit, so that the editor knows that version was checked."""
        server = self._server
        state = (server.opened[path][1] if path in server.opened else None, file_diagnostics(server, path))
        if state != self._published.get(path, (None, [])):
            params = types.PublishDiagnosticsParams(server.uri(path), state[1], state[0])
            server.text_document_publish_diagnostics(params)
        self._published[path] = state
        if state == (None, []):
            del self._published[path]
