"""Keeps the editor's diagnostics current.

One task does all analysis, on the event loop, the file being typed in first. It stops as soon as a message arrives, and
afterwards goes on from the newest state. Checking and publishing have no pause between them, so the version that is
published is the one that was checked.
"""

import asyncio
import threading
from contextlib import suppress

from lsprotocol import types

from skillwire.lsp.diagnostics import file_diagnostics
from skillwire.lsp.server import Server, log
from skillwire.project.database import Interrupted
from skillwire.project.model import Plugin
from skillwire.rules.findings import Diagnostic

_HANDOVER_SECONDS = 0.002
"""Long enough for the thread that reads standard input to pass on the rest of a message."""
_IDLE_SECONDS = 0.1
"""The pause in typing after which the bookkeeping is done."""


class Publisher:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._session = server.session
        self._published: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}
        self._focus: list[str] = []
        self._task: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()
        self.input_arrived = threading.Event()
        """Set by the thread that reads standard input."""

    def wake(self, focus: str | None = None) -> None:
        """Something has changed. `focus` is a file whose findings are wanted first."""
        if focus and focus not in self._focus:
            self._focus.append(focus)
        self._woken.set()
        self.input_arrived.clear()  # that was the message being handled now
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
        while self._woken.is_set() and not self._server.protocol.is_shut_down:
            self._woken.clear()
            try:
                await self._work()
            except Exception:
                log.exception("the analysis failed; the next change starts it again")

    async def _work(self) -> None:
        """Returns early, to be called again, whenever a message has changed something."""
        session = self._session
        session.sync()
        for path in self._focus:
            if (early := session.preview(path)) is not None:
                self._send(path, early)
        while self._focus:
            path = self._focus[-1]
            for plugin in session.stale_holding(path):
                if not await self._check(plugin):
                    return
            self._focus.pop()
            session.affected.discard(path)
            self._send(path, session.diagnostics(path))
        while session.stale:
            if not (await self._check(min(session.stale)) and await self._pause()):
                return
        self._publish()
        if not session.is_indexed:
            session.index()
            self._woken.set()
            return
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), 0 if session.needs_sweeping else _IDLE_SECONDS)
        if self._is_undisturbed():
            session.settle()
            self._publish()

    def _is_undisturbed(self) -> bool:
        return not (self._woken.is_set() or self._server.protocol.is_shut_down)

    async def _pause(self) -> bool:
        """Lets messages in. False if one of them has changed something."""
        await asyncio.sleep(0)
        while self.input_arrived.is_set():
            self.input_arrived.clear()
            await asyncio.sleep(_HANDOVER_SECONDS)
        return self._is_undisturbed()

    async def _check(self, plugin: Plugin) -> bool:
        """False if a message changed something before the check was done."""
        while plugin in self._session.stale:
            project = self._session.project
            project.should_stop = self.input_arrived.is_set
            with suppress(Interrupted):
                try:
                    self._session.check(plugin)
                finally:
                    project.should_stop = None
            if plugin in self._session.stale and not await self._pause():
                return False
        return True

    def _publish(self) -> None:
        affected, self._session.affected = self._session.affected, set()
        for path in sorted(affected):
            self._send(path, self._session.diagnostics(path))

    def _send(self, path: str, diagnostics: list[Diagnostic]) -> None:
        """An open file hears after every edit, so that the editor knows that version was checked."""
        server = self._server
        state = (server.opened[path][1] if path in server.opened else None, file_diagnostics(server, path, diagnostics))
        if state != self._published.get(path, (None, [])):
            params = types.PublishDiagnosticsParams(server.uri(path), state[1], state[0])
            server.text_document_publish_diagnostics(params)
        self._published[path] = state
        if state == (None, []):
            del self._published[path]
