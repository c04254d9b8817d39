"""What is shipped beside the Python package agrees with it."""

import json
import re
import tomllib

import pytest

from skillwire import __version__
from skillwire.rules.registry import TARGETS
from tests.programs import REPOSITORY


def read(path):
    return (REPOSITORY / path).read_text(encoding="utf-8")


def pins(lock):
    return dict(re.findall(r"^([\w-]+)==(\S+)", read(lock), re.MULTILINE))


@pytest.mark.parametrize("manifest", ["vscode-client/package.json", "editors/claude-code/.claude-plugin/plugin.json"])
def test_versions_agree(manifest):
    assert json.loads(read(manifest))["version"] == __version__


def test_the_runtime_lock_holds_every_dependency_at_the_tested_version():
    dependencies = tomllib.loads(read("pyproject.toml"))["project"]["dependencies"]
    names = {re.match(r"[\w.-]+", each)[0].replace(".", "-") for each in dependencies}
    assert names <= pins("requirements.lock").keys(), "docs/editors.md says how to renew requirements.lock"
    assert pins("requirements.lock").items() <= pins("requirements-dev.lock").items()


def test_locks_name_no_download_address():
    assert "://" not in read("requirements.lock")
    assert '"resolved"' not in read("vscode-client/package-lock.json")


def test_the_settings_are_documented_and_offer_every_target():
    settings = json.loads(read("vscode-client/package.json"))["contributes"]["configuration"]["properties"]
    assert [name for name in settings if f"`{name}`" not in read("docs/editors.md")] == []
    assert settings["skillwire.target"]["items"]["enum"] == list(TARGETS)
