"""Whatever state the cache is in, the result is that of a run without it."""

import os
from concurrent.futures import ThreadPoolExecutor
from subprocess import run
from sys import executable

import pytest

from skillwire.cli.main import main
from skillwire.workspace import plugin_audit
from skillwire.workspace.matcher import MATCHER
from tests.fixtures import write

PLUGIN = """
=== skills/ship/SKILL.md
---
description: Ships a release
argument-hint: [a] [b]
---
See [the steps](steps.md), then invoke the `demo:tell` skill.
=== skills/ship/steps.md
=== skills/tell/SKILL.md
---
description: Announces a release
---
=== hooks/hooks.json
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "\\"${CLAUDE_PLUGIN_ROOT}/stop.sh\\""}]}]}}
=== stop.sh (executable)
#!/bin/sh
"""


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path / "plugin", PLUGIN))
    monkeypatch.setenv("SKILLWIRE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(MATCHER, "stopped", set())  # nothing is cached once any test has had a pattern stopped

    def run(*arguments):
        main(["audit", "--show", "hint", *arguments])
        return capsys.readouterr().out

    return run


def test_a_second_run_analyses_nothing(report, monkeypatch):
    first = report()
    monkeypatch.setattr(plugin_audit, "audit_plugin", None)
    assert report() == first != ""


def rewrite_keeping_size_and_time():
    path = "skills/ship/SKILL.md"
    status = os.stat(path)
    with open(path, "r+b") as file:
        file.write(b"---\ndescriptoin")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("change", [
    rewrite_keeping_size_and_time,
    lambda: os.remove("skills/ship/steps.md"),
    lambda: os.rename("skills/tell", "skills/told"),
    lambda: os.rename("hooks/hooks.json", "hooks.json"),
    lambda: os.rename("skills/ship/steps.md", "skills/ship/Steps.md"),
    pytest.param(lambda: os.chmod("stop.sh", 0o644), marks=pytest.mark.skipif(os.name == "nt", reason="no run bit")),
])
def test_any_change_is_seen(report, change):
    before = report()
    change()
    assert before != report() == report("--no-cache")


@pytest.mark.parametrize("spoil", [lambda data: data[:200], lambda data: data.replace(b"warning", b"error"), lambda data: b"\xff"])
def test_a_corrupt_entry_is_a_miss(report, tmp_path, spoil):
    before = report()
    [entry] = (tmp_path / "cache").iterdir()
    entry.write_bytes(spoil(entry.read_bytes()))
    assert report() == before


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX files")
def test_a_pipe_or_a_link_in_the_place_of_an_entry_is_a_miss(report, tmp_path):
    before = report()
    [entry] = (tmp_path / "cache").iterdir()
    entry.unlink()
    os.mkfifo(entry)
    assert report() == before
    entry.unlink()
    entry.symlink_to(tmp_path / "other")
    assert report() == before
    assert not (tmp_path / "other").exists()


def test_a_cache_that_cannot_be_written_is_no_trouble(report, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert report() == report("--no-cache")


def test_runs_may_share_the_cache(report):
    command = [executable, "-m", "skillwire", "audit", "--show", "hint"]
    with ThreadPoolExecutor(3) as pool:
        outputs = set(pool.map(lambda _: run(command, capture_output=True, text=True, check=False).stdout, range(4)))
    assert outputs == {report("--no-cache")}


NEIGHBOURS = """
=== ship/.claude-plugin/plugin.json
{"name": "ship"}
=== ship/agents/shipper.md
---
description: Ships a release
skills: [release-notes]
---
=== tell/.claude-plugin/plugin.json
{"name": "tell"}
=== tell/skills/release-notes/SKILL.md
---
description: Writes release notes
---
"""


@pytest.mark.parametrize("names", [("release-notes", "changes"), ("changes", "release-notes")])
def test_a_change_to_another_plugins_components_is_seen(report, tmp_path, monkeypatch, names):
    monkeypatch.chdir(write(tmp_path / "two", NEIGHBOURS.replace("skills/release-notes", f"skills/{names[0]}"), bare=True))
    before = report("--select", "missing-preload")
    assert report("--select", "missing-preload") == before
    os.rename(*(f"tell/skills/{name}" for name in names))
    after = report("--select", "missing-preload")
    assert before.count("missing-preload") != after.count("missing-preload")
    assert after == report("--select", "missing-preload", "--no-cache")
