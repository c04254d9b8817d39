"""Real Neovim, headless. The scenarios are in neovim.lua."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.programs import REPOSITORY, program, require

AS_PLUGIN = f"vim.opt.runtimepath:append([[{REPOSITORY}]])"


@pytest.fixture
def play(plugin, tmp_path):
    nvim = program("nvim")
    require(subprocess.run([nvim, "--clean", "-es", "+if !has('nvim-0.11') | cquit | endif"], input=b"").returncode == 0, "Neovim 0.11")

    def run(scenario, environment, configuration=AS_PLUGIN):
        (tmp_path / "init.lua").write_text(configuration)
        folders = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
        command = [nvim, "--clean", "--headless", "-u", tmp_path / "init.lua", "-l", Path(__file__).with_name("neovim.lua"), scenario]
        done = subprocess.run(command, cwd=plugin, env=environment | folders, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stderr

    return run


@pytest.mark.parametrize("scenario", ["fixes", "definition_and_rename", "commands", "healthy"])
def test_the_plugin(play, with_skillwire, scenario):
    play(scenario, with_skillwire)


def test_a_missing_server_is_explained_once(play, without_skillwire):
    play("missing_server", without_skillwire)


def test_the_lines_to_paste(play, with_skillwire):
    blocks = re.findall(r"```lua\n(.*?)```", (REPOSITORY / "docs/editors.md").read_text(encoding="utf-8"), re.DOTALL)
    play("fixes", with_skillwire, next(block for block in blocks if "vim.lsp.enable" in block))
