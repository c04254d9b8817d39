"""The commands that return a report on the whole workspace.

Each takes one optional argument, `{"format": ...}`; with a format other than `json` the answer is a string.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from typing import Any
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from skillwire.lsp.publisher import Publisher
from skillwire.lsp.server import Server
from skillwire.project.model import Plugin
from skillwire.report.audit_json import audit_json
from skillwire.workspace.audit import combine
from skillwire.workspace.config import unknown
from skillwire.workspace.disk import core_path
from skillwire.workspace.plugin_audit import audit_plugin


async def _has_token(server: Server, token: str) -> bool:
    """An editor may show no progress, or refuse it this once."""
    if not server.supports("window.work_done_progress"):
        return False
    try:
        await server.work_done_progress.create_async(token)
    except JsonRpcException:
        return False
    return True


@asynccontextmanager
async def _progress(server: Server, title: str) -> AsyncIterator[Callable[[int, int], None]]:
    token, progress = str(uuid4()), server.work_done_progress
    if not await _has_token(server, token):
        yield lambda done, total: None
        return
    progress.begin(token, types.WorkDoneProgressBegin(title, percentage=0))

    def report(done: int, total: int) -> None:
        share = 100 * done // max(total, 1)
        progress.report(token, types.WorkDoneProgressReport(message=f"{done} of {total}", percentage=share))

    try:
        yield report
    finally:
        progress.end(token, types.WorkDoneProgressEnd())
        progress.tokens.pop(token, None)


def _format(arguments: tuple[Any, ...], known: Collection[str]) -> str:
    chosen = arguments[0].get("format", "json") if arguments and isinstance(arguments[0], dict) else "json"
    if str(chosen) not in known:
        raise JsonRpcInvalidParams(unknown("format", str(chosen), known))
    return str(chosen)


def register_commands(server: Server, publisher: Publisher) -> None:
    session = server.session

    def base() -> str:
        """What paths in a report are relative to: the first workspace folder."""
        return session.folders[0] if session.folders else core_path(".")

    async def check_everything(title: str) -> tuple[Plugin, ...]:
        """Returns the plugins. Their results are current until the caller next waits."""
        async with _progress(server, title) as report:
            session.rescan()
            server.project()
            session.stale.update(session.discovery.selected)
            publisher.wake()
            finished = asyncio.ensure_future(publisher.idle())
            while (await asyncio.wait([finished], timeout=0.2))[1]:
                total = len(session.discovery.selected)
                report(max(total - len(session.stale), 0), total)
        server.project()
        return tuple(plugin for plugin in session.discovery.selected if plugin.kind != "marketplace")

    @server.command("skillwire.audit")
    async def audit(*arguments: Any) -> Any:
        await check_everything("Auditing plugins")
        audits = []
        for plugin in session.discovery.selected:
            audits.append((plugin, audit_plugin(server.project(), plugin)[0]))
            await asyncio.sleep(0.001)
        await publisher.idle()
        publisher.republish()
        starts = [*session.folders, *(plugin.root for plugin, _ in audits)]
        return audit_json(combine(audits, starts, session.policy, session.discovery.unreadable), base())

    @server.command("skillwire.benchmark")
    async def benchmark(*arguments: Any) -> Any:
        from skillwire.report.benchmark import benchmark_markdown
        from skillwire.workspace.benchmark import as_html, run_benchmark

        form = _format(arguments, ("json", "markdown", "html"))
        plugins = await check_everything("Benchmarking plugins")
        result = run_benchmark(session.project, plugins, base())
        if form == "html":
            return as_html(session.project, plugins, base(), result)
        return benchmark_markdown(result) if form == "markdown" else result

    @server.command("skillwire.graph")
    async def graph(*arguments: Any) -> Any:
        from skillwire.report.graph import graph_json
        from skillwire.report.graph_mermaid import graph_mermaid
        from skillwire.report.graph_text import graph_text

        form = _format(arguments, ("json", "text", "mermaid"))
        plugins = await check_everything("Tracing handoffs")
        if form == "mermaid":
            return graph_mermaid(session.project, plugins)
        return (graph_text if form == "text" else graph_json)(session.project, plugins, base())
