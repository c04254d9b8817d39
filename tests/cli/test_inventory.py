import json

import pytest

from tests.benchmark.sessions import command
from tests.fixtures import write

PLUGIN = """
    === skills/ship/SKILL.md
    Ship it.
    === commands/undo.md
    Undo it.
    === agents/scout.md
    ---
    name: scout
    description: Looks around
    tools: Read
    ---
    Look around. Never modify or write any files in the project.
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Write|Edit", "hooks": [
      {"type": "command", "command": "python3 \\"${CLAUDE_PLUGIN_ROOT}/hooks/log.py\\""}]}]}}
    === hooks/log.py
    print("seen")
    === bin/tag (executable)
    #!/bin/sh
    === README.md
    This plugin has forty skills.
"""


@pytest.fixture
def stored(tmp_path):
    (tmp_path / "before.json").write_text(command("inventory", write(tmp_path / "old", PLUGIN))[1])
    return tmp_path / "before.json"


def test_it_counts_from_the_files(stored):
    (plugin,) = json.loads(stored.read_text())["plugins"]
    assert plugin["counts"] == {"skills": 1, "commands": 1, "agents": 1, "hooks": 1, "scripts": 2}
    assert plugin["scripts"] == ["bin/tag", "hooks/log.py"]


@pytest.mark.parametrize(("old", "new", "messages"), [
    ("Ship it.", "Ship it now.\n    === skills/more/SKILL.md", []),
    ("Write|Edit", "Edit|Bash|Write", []),
    ("files in the project", "files in this project", []),
    ("skills/ship/SKILL.md", "skills/ship/skill.md", ["the skill `ship` is gone"]),
    ("Write|Edit", "Write", ["no longer fires for all of `Write|Edit`"]),
    ('"type": "command"', '"type": "comand"', ["the PreToolUse hook `hooks/log.py` is gone"]),
    ("=== bin/tag (executable)", "=== bin/tag.txt", ["the script `bin/tag` is gone"]),
    ("tools: Read", "tools: Read, Write", ["held by tools; it has moved down to prose"]),
    ("Never modify or write any files in the project.", "", ["held by tools; the promise is gone"]),
])
def test_a_rebuild_elsewhere_fails_on_what_it_lost(stored, tmp_path, capsys, old, new, messages):
    status, printed = command("inventory", write(tmp_path / "new", PLUGIN.replace(old, new)), "--against", stored)
    said = capsys.readouterr().err
    assert (status, len(json.loads(printed)["lost"])) == (int(bool(messages)), len(messages))
    assert all(message in said for message in messages)


def test_a_project_in_another_folder_is_the_same_project(tmp_path):
    old, new = (write(tmp_path / name, "=== .claude/commands/ship.md") for name in ("old", "new"))
    (tmp_path / "before.json").write_text(command("inventory", old)[1])
    assert command("inventory", new, "--against", tmp_path / "before.json")[0] == 0


def test_an_empty_rebuild_has_lost_the_plugin(stored, tmp_path, capsys):
    (tmp_path / "empty").mkdir()
    assert command("inventory", tmp_path / "empty", "--against", stored)[0] == 1
    assert "the whole plugin is gone" in capsys.readouterr().err


@pytest.mark.parametrize(("text", "message"), [
    ('{"version": 2}', "unknown version 2"),
    ('{"version": 1, "plugins": [{"name": "demo"}]}', "not an inventory"),
    ("{", "not valid JSON"),
])
def test_a_file_that_is_no_inventory_is_refused(stored, tmp_path, capsys, text, message):
    stored.write_text(text)
    assert command("inventory", tmp_path / "old", "--against", stored)[0] == 2
    assert message in capsys.readouterr().err
