"""The .vsix in real VS Code. Each test leaves its last screen as `code/last.png` in its temporary folder."""

import json
import os
import signal
import subprocess
from functools import partial

import pytest

from tests.editors.workbench import appears, retry, vanishes, workbench
from tests.programs import REPOSITORY, chromium, program, require

CLIENT = REPOSITORY / "vscode-client"


@pytest.fixture(scope="module")
def browser():
    program("code-server")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def vsix():
    require((CLIENT / "node_modules").is_dir(), "`npm ci` in vscode-client")
    npm = program("npm")
    environment = os.environ | {"PATH": f"{os.path.dirname(npm)}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run([npm, "run", "package"], cwd=CLIENT, env=environment, check=True, timeout=900)
    return CLIENT / "skillwire.vsix"


@pytest.fixture
def vscode(browser, vsix, plugin, tmp_path):
    return partial(workbench, browser, vsix, plugin, tmp_path / "code")


def choose_server(plugin):
    """Makes the workspace name its own server, which leaves its process id in the file that is returned."""
    witness = plugin.parent / "pid"
    (plugin / "launch").write_text(f"#!/bin/sh\necho $$ >'{witness}'\nexec skillwire \"$@\"\n")
    (plugin / "launch").chmod(0o755)
    (plugin / ".vscode").mkdir()
    (plugin / ".vscode/settings.json").write_text(json.dumps({"skillwire.command": [str(plugin / "launch")]}))
    return witness


def test_an_author_mends_a_plugin(vscode, plugin, with_skillwire):
    witness = choose_server(plugin)
    with vscode(with_skillwire) as code:
        code.run("skillwire: Audit Workspace")
        for text in ("is not valid YAML", "has no `hookEventName`", "`plan.json` has documented fields"):
            appears(code.problem(text))
        appears(code.status.filter(has_text="skillwire: 5"))

        code.open("skills/audit/SKILL.md", 6)
        appears(code.editor("skills/audit/SKILL.md").locator(".squiggly-error"))
        code.quick_fix("Quote the value")
        appears(code.line('argument-hint: "[package] [--major]"'))
        vanishes(code.problem("is not valid YAML"))

        code.open("hooks/guard.py", 14)
        appears(code.editor("hooks/guard.py").locator(".squiggly-error"))
        code.run("skillwire: Fix All in This File")
        appears(code.line('"hookEventName": "PreToolUse"'))
        appears(code.status.filter(has_text="skillwire: 3"))
        code.run("skillwire: Fix All in This File")
        appears(code.message("no safe fix for this file"))

        code.run("skillwire: Show Handoff Graph")
        appears(code.line("unconsumed"))

        code.run("skillwire: Run Benchmark")
        report = code.page.frame_locator("iframe.webview").frame_locator("#active-frame")
        appears(report.locator("h1", has_text="upgrades"))
        assert report.locator(".axes").evaluate("axes => getComputedStyle(axes).display") != "block", "the style is lost"

        def follow_evidence():
            report.locator('a[data-path="skills/plan/SKILL.md"][data-line="16"]').first.dispatch_event("click")
            appears(code.editor("skills/plan/SKILL.md"), 20_000)

        retry(follow_evidence)
        appears(code.page.locator(".statusbar", has_text="Ln 16,"))

        (plugin / ".vscode/settings.json").write_text(
            json.dumps({"skillwire.command": [str(plugin / "launch")], "skillwire.ignore": ["unknown-field"]})
        )
        appears(code.status.filter(has_text="skillwire: 2"))

        os.kill(int(witness.read_text()), signal.SIGKILL)
        appears(code.message("The skillwire server stopped"))
        code.run("Notifications: Show Notifications")
        appears(errors := code.page.locator(".notifications-center .notification-list-item-icon.codicon-error"))
        assert errors.count() == 1
        code.run("skillwire: Restart Server")
        appears(code.status.filter(has_text="skillwire: 2"))

        (plugin / "launch").unlink()
        code.run("skillwire: Restart Server")
        appears(code.message("Correct or clear the setting skillwire.command"))


def test_the_first_run_sets_up_its_own_server_and_an_untrusted_workspace_has_no_say(vscode, plugin, without_skillwire):
    witness = choose_server(plugin)
    with vscode(without_skillwire, trusted=False) as code:
        code.answer("Set Up")
        code.open("skills/audit/SKILL.md", 6)
        appears(code.status.filter(has_text="skillwire: 5").or_(code.message("could not be set up")))
        appears(code.status.filter(has_text="skillwire: 5"), 1000)
        assert not witness.exists()
