import os
import shlex
import shutil
import sys

import pytest

from tests.programs import REPOSITORY, require


@pytest.fixture
def plugin(tmp_path):
    """A copy of the broken example."""
    return shutil.copytree(REPOSITORY / "examples/broken", tmp_path.resolve() / "upgrades")


@pytest.fixture(scope="session")
def without_skillwire():
    """An environment with no `skillwire` on PATH."""
    require(os.name == "posix", "a POSIX system")
    folders = [folder for folder in os.get_exec_path() if not shutil.which("skillwire", path=folder)]
    return os.environ | {"PATH": os.pathsep.join(folders)}


@pytest.fixture(scope="session")
def with_skillwire(without_skillwire, tmp_path_factory):
    """An environment whose `skillwire` is the one under test."""
    launcher = tmp_path_factory.mktemp("bin") / "skillwire"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m skillwire "$@"\n')
    launcher.chmod(0o755)
    return without_skillwire | {"PATH": f"{launcher.parent}{os.pathsep}{without_skillwire['PATH']}"}
