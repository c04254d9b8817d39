"""Real VS Code (code-server) in a browser, driven as a user drives it."""

import json
import os
import re
import secrets
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.parse import quote

from playwright.sync_api import expect

from tests.programs import program

PATIENCE_MS = 420_000
QUIET = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.tips.enabled": False,
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.ignoreRecommendations": True,
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
}


def retry(attempt):
    """Repeats something whose keys or clicks a busy workbench may have dropped."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while True:
        try:
            return attempt()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


def appears(locator, milliseconds=PATIENCE_MS):
    expect(locator.first).to_be_attached(timeout=milliseconds)


def vanishes(locator):
    expect(locator).to_have_count(0, timeout=PATIENCE_MS)


class Workbench:
    def __init__(self, page):
        self.page = page
        self.status = page.locator('[id="skillwire.skillwire.status"]')

    def pick(self, typed, label):
        """Chooses from Quick Open."""
        page = self.page
        row = page.locator(".quick-input-list .monaco-list-row.focused", has_text=label)

        def offer():
            page.keyboard.press("Escape")
            page.keyboard.press("F1")
            box = page.locator(".quick-input-box input")
            expect(box).to_be_focused(timeout=10_000)
            page.keyboard.press("ControlOrMeta+A")
            page.keyboard.insert_text(typed)
            expect(row).to_be_visible(timeout=20_000)

        retry(offer)
        page.keyboard.press("Enter")

    def run(self, command):
        self.pick(f">{command}", command)

    def open(self, path, line):
        self.pick(f"{path}:{line}", path.rpartition("/")[0])
        appears(self.editor(path))

    def editor(self, path):
        return self.page.locator(f'.monaco-editor[data-uri$="{path}"]')

    def line(self, text):
        return self.page.locator(".view-line", has_text=text)

    def message(self, text):
        return self.page.locator(".notification-toast", has_text=text)

    def answer(self, choice):
        """Goes through the notification centre, as a toast may already have faded."""
        button = self.page.locator(".notifications-center").get_by_role("button", name=choice, exact=True)

        def show():
            self.run("Notifications: Show Notifications")
            appears(button, 10_000)

        retry(show)
        button.click()

    def problem(self, text):
        return self.page.locator(".markers-panel .monaco-list-row", has_text=text).filter(has_text="skillwire")

    def quick_fix(self, title):
        def offer():
            self.page.keyboard.press("Escape")
            self.page.keyboard.press("ControlOrMeta+.")
            appears(self.page.locator(".action-widget .monaco-list-row.focused", has_text=title), 15_000)

        retry(offer)
        self.page.keyboard.press("Enter")


def _address(log):
    found = re.search(r"listening on (http://127\.0\.0\.1:\d+)", log.read_text())
    assert found, log.read_text()
    return found[1]


@contextmanager
def workbench(browser, vsix, folder, home, environment, settings=None, trusted=True):
    """Installs the extension in a new VS Code that keeps its state in `home`, and opens `folder`."""
    executable, password = program("code-server"), secrets.token_hex()
    (home / "User").mkdir(parents=True)
    (home / "User/settings.json").write_text(json.dumps(QUIET | (settings or {})))
    (home / "config.yaml").write_text(f"bind-addr: 127.0.0.1:0\nauth: password\npassword: '{password}'\n")
    environment = {name: value for name, value in environment.items() if name != "PORT" and not name.startswith("VSCODE_")} | {
        "PATH": f"{os.path.dirname(executable)}:{environment['PATH']}",  # its own Node
        "EXTENSIONS_GALLERY": "{}",
        "XDG_DATA_HOME": str(home),
        "VSCODE_CLI": "1",  # or it would take PATH from a login shell
    }
    command = [executable, "--config", home / "config.yaml", "--user-data-dir", home, "--extensions-dir", home / "extensions"]
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True, timeout=600)
    command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy", *["--disable-workspace-trust"] * trusted]
    with (home / "log").open("w") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        address = retry(lambda: _address(home / "log"))
        with browser.new_context(viewport={"width": 1280, "height": 1280}) as context:  # a list draws only rows that fit
            context.set_default_timeout(PATIENCE_MS)
            context.request.post(f"{address}/login", form={"password": password}, max_redirects=0)
            page = context.new_page()
            page.goto(f"{address}/?folder={quote(str(folder))}")
            try:
                appears((bench := Workbench(page)).status)
                yield bench
            finally:
                page.screenshot(path=home / "last.png")
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
