"""The pre-commit hook, the GitHub Action and SARIF."""

import json
import shlex
import subprocess

import pytest
import yaml
from jsonschema import Draft4Validator

from tests.programs import REPOSITORY, TOOLS, program, require

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text())
TRAP = "---\nname: ship\ndescription: Ships a release. Use when asked to.\nargument-hint: [path] [--flag]\n---\nShip it.\n"


@pytest.fixture
def skill(tmp_path):
    """A skill whose only fault is a warning, in a folder that a shell would take apart."""
    file = tmp_path / "my $(skills)/ship/SKILL.md"
    file.parent.mkdir(parents=True)
    file.write_text(TRAP)
    return file


@pytest.fixture
def action(tmp_path, with_skillwire):
    step = next(step for step in ACTION["runs"]["steps"] if step["id"] == "audit")

    def run(inputs):
        values = {f"${{{{ inputs.{name} }}}}": inputs.get(name, each["default"]) for name, each in ACTION["inputs"].items()}
        values["${{ steps.install.outputs.program }}"] = "skillwire"
        environment = with_skillwire | {name: values[value] for name, value in step["env"].items()}
        command = [program("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def test_the_hook_stops_a_commit_on_a_warning(skill, tmp_path, with_skillwire):
    (hook,) = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())

    def status(*arguments):
        return subprocess.run([*shlex.split(hook["entry"]), *arguments], cwd=tmp_path, env=with_skillwire).returncode

    assert (status(), status("--fail-on", "error")) == (1, 0)


def test_the_action_annotates_a_warning_and_fails(skill, action):
    done = action({})
    assert done.returncode == 1
    assert done.stdout.startswith("::warning file=my $(skills)/ship/SKILL.md,line=4,")


def test_the_inputs_of_the_action_stay_text(skill, action, tmp_path):
    done = action({"path": "my $(skills)\n", "fail-on": "error", "sarif-file": "a b.sarif"})
    assert (done.returncode, done.stderr) == (0, "")
    assert len(json.loads((tmp_path / "a b.sarif").read_text())["runs"][0]["results"]) == 1
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


def test_a_wrong_path_fails_the_action(action):
    done = action({"path": "--fix"})
    assert (done.returncode, done.stderr) == (2, "skillwire: --fix: no such file or folder\n")


def test_sarif_fits_its_schema(plugin, with_skillwire):
    schema = TOOLS / "sarif-schema.json"
    require(schema.is_file(), "the SARIF schema, which .ci/tools fetches")
    (plugin / "commands").mkdir()
    (plugin / "commands/not text.md").write_bytes(b"\0\xff\0")
    command = ["skillwire", "audit", "--format", "sarif", "--show", "hint"]
    sarif = json.loads(subprocess.run(command, cwd=plugin, env=with_skillwire, capture_output=True).stdout)
    Draft4Validator(json.loads(schema.read_bytes())).validate(sarif)
    (run,) = sarif["runs"]
    assert {result["level"] for result in run["results"]} == {"error", "warning", "note"}
    assert run["invocations"][0]["toolExecutionNotifications"]
