"""`--fix` loses nothing."""

import errno
import os
import signal
import subprocess
import sys

import pytest

from skillwire.cli.main import main
from skillwire.workspace import writing
from tests.fixtures import write

TRAP = b"---\ndescription: Ships a release\nargument-hint: [a] [b]\n---\nShip it.\n"
MENDED = TRAP.replace(b"[a] [b]", b'"[a] [b]"')
POSIX = pytest.mark.skipif(os.name == "nt", reason="needs POSIX files")


@pytest.fixture
def files(tmp_path, monkeypatch):
    root = write(tmp_path / "plugin", "".join(f"=== skills/{name}/SKILL.md\n{TRAP.decode()}" for name in "ab"))
    monkeypatch.chdir(root)
    return [root / "skills" / name / "SKILL.md" for name in "ab"]


def contents(files):
    return [file.read_bytes() for file in files]


def test_line_ends_mark_mode_and_foreign_bytes_are_kept_and_a_second_run_changes_nothing(files):
    def saved(data):
        return b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"caf\xe9\n"

    files[0].write_bytes(saved(TRAP))
    files[0].chmod(0o640)
    mode = files[0].stat().st_mode
    assert main(["audit", "--fix", "--fail-on", "warning"]) == 0
    assert (contents(files), files[0].stat().st_mode) == ([saved(MENDED), MENDED], mode)
    stamps = [file.stat().st_mtime_ns for file in files]
    main(["audit", "--fix"])
    assert [file.stat().st_mtime_ns for file in files] == stamps


def test_diff_prints_and_writes_nothing(files, capsys):
    assert main(["audit", "--diff", "skills/a"]) == 1
    out = capsys.readouterr().out
    assert '-argument-hint: [a] [b]\n+argument-hint: "[a] [b]"\n' in out
    assert "skills/b" not in out
    assert contents(files) == [TRAP, TRAP]


def test_a_full_disk_changes_nothing(files, monkeypatch, capsys):
    results = iter([None, OSError(errno.ENOSPC, "No space left on device")])

    def fsync(descriptor):
        if error := next(results):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    assert main(["audit", "--fix"]) == 2
    assert "No space left" in capsys.readouterr().err
    assert contents(files) == [TRAP, TRAP]
    assert [os.listdir(file.parent) for file in files] == [["SKILL.md"]] * 2


def test_a_file_that_changed_meanwhile_is_left_alone(files, monkeypatch, capsys):
    draft = writing._draft

    def draft_while_the_author_saves(path, data):
        files[1].write_bytes(TRAP + b"More.\n")
        return draft(path, data)

    monkeypatch.setattr(writing, "_draft", draft_while_the_author_saves)
    assert main(["audit", "--fix"]) == 2
    assert "changed while it was being fixed" in capsys.readouterr().err
    assert contents(files) == [TRAP, TRAP + b"More.\n"]


@POSIX
def test_a_kill_leaves_each_file_whole(files):
    code = (
        "import os, signal; from skillwire.cli.main import main; replace = os.replace;"
        "os.replace = lambda *paths: (replace(*paths), os.kill(os.getpid(), signal.SIGKILL)); main(['audit', '--fix'])"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == -signal.SIGKILL
    assert sorted(contents(files)) == sorted([TRAP, MENDED])


@POSIX
@pytest.mark.parametrize(("place", "result"), [("../outside.md", TRAP), ("inside.md", MENDED)])
def test_a_link_is_written_through_only_inside_the_workspace(files, place, result):
    target = files[0].parents[2] / place
    files[0].rename(target)
    files[0].symlink_to(target)
    main(["audit", "--fix"])
    assert files[0].is_symlink()
    assert contents(files) == [result, MENDED]


def test_unsafe_fixes_need_asking_and_may_move_files(files):
    os.rename("skills/a/SKILL.md", "skills/a/skill.md")
    main(["audit", "--fix", "--unsafe-fixes"])
    assert os.listdir("skills/a") == ["SKILL.md"]
    assert contents(files) == [MENDED, MENDED]
