"""What some tests need from the machine. Without it they skip, or fail if SKILLWIRE_REQUIRE_TOOLS is set."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]
TOOLS = REPOSITORY / ".tools"
"""Filled by `.ci/tools`."""


def require(is_there, what):
    if not is_there:
        (pytest.fail if os.environ.get("SKILLWIRE_REQUIRE_TOOLS") else pytest.skip)(f"needs {what}")


def program(*names):
    """The first of these that is in `.tools` or on PATH."""
    folders = os.pathsep.join([str(TOOLS / "bin"), *os.get_exec_path()])
    found = next(filter(None, (shutil.which(name, path=folders) for name in names)), None)
    require(found, f"{names[0]} on PATH")
    return found


@contextmanager
def chromium():
    """A browser that reaches no host but this one. Close it before any asynchronous test runs."""
    executable = program("chromium", "chromium-browser")
    from playwright.sync_api import sync_playwright

    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]
    flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=executable, args=flags) as browser:
        yield browser
