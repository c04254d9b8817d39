"""One server for all tests, since a start costs a second."""

import pytest_asyncio

from tests.lsp.editor import Editor


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_editor():
    async with Editor.start() as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="session")
async def editor(shared_editor, tmp_path):
    """An editor whose one workspace folder is new and empty."""
    shared_editor.switch(tmp_path)
    return shared_editor
