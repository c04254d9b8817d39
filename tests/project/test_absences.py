import pytest

from skillwire.project.absences import is_ignored, is_not_checked_out, may_appear
from skillwire.workspace.disk import DiskTree, core_path
from skillwire.workspace.loading import open_project
from tests.fixtures import load, write


@pytest.mark.parametrize(
    ("path", "ignored"),
    [
        ("dist/main.js", True),
        ("skills/tide/dist/main.js", True),
        ("top.txt", True),
        ("skills/top.txt", False),
        ("run.log", True),
        ("kept.log", False),
        ("skills/tide/run.log", False),
        ("scripts/main.js", False),
        ("vendor/own/main.js", False),
        ("vendor/own/dist/main.js", True),
        ("vendor/other/main.js", True),
    ],
)
def test_ignore_files(path, ignored):
    project, _ = load("""
        === .gitignore
        # scripts
        dist/
        /top.txt
        *.log
        !kept.log
        vendor/*
        !vendor/own/
        === skills/tide/.gitignore
        !run.log
    """)
    assert is_ignored(project, f"/demo/{path}") is ignored
    assert may_appear(project, f"/demo/{path}") is ignored


def test_only_an_empty_submodule_may_still_be_fetched():
    project, _ = load("""
        === .gitmodules
        [submodule "charts"]
            path = vendor/charts
        [submodule "tides"]
            path = vendor/tides
        === vendor/tides/README.md
    """)
    assert is_not_checked_out(project, "/demo/vendor/charts/run.sh")
    assert not is_not_checked_out(project, "/demo/vendor/tides/run.sh")
    assert not is_not_checked_out(project, "/demo/vendor/run.sh")


def test_a_dead_link_counts_and_an_ignore_file_above_the_repository_does_not(tmp_path):
    write(tmp_path, "=== .gitignore\n*\n=== repo/.git/HEAD\n=== repo/skills/tide/SKILL.md\n", bare=True)
    (tmp_path / "repo/skills/chart").symlink_to("../vendor/chart")
    root = core_path(str(tmp_path / "repo"))
    project, _ = open_project(DiskTree(), [root])
    assert may_appear(project, f"{root}/skills/chart/SKILL.md")
    assert not may_appear(project, f"{root}/skills/reef/SKILL.md")
