"""Twice the skills ask about twice the work, however many of them share a name or a file."""

import sys

import pytest

from skillwire.rules.engine import check_plugin
from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT
from tests.properties.samples import tree_of

HEADER = "---\nname: {name}\ndescription: Does a thing\n---\n"
CROWDS = {
    "one name": lambda n: (f"skills/s{n}", HEADER.format(name="one") + "Use the `one` skill.\n"),
    "one name in many places": lambda n: (
        f"g{n}/step-{n % 2}",
        HEADER.format(name=f"step-{n % 2}") + f"Use the `step-{1 - n % 2}` skill.\n",
    ),
    "one file in any folder": lambda n: (
        f"s{n}",
        HEADER.format(name=f"s{n}") + "Write the result to `<dir>/report.json`.\n",
    ),
    "a missing file each": lambda n: (
        f"skills/s{n}",
        HEADER.format(name=f"s{n}") + f"Read [it](references/a{n}.md) first.\n",
    ),
    "one file": lambda n: (
        f"skills/s{n}",
        HEADER.format(name=f"s{n}") + "Read `report.json`.\n\nWrite the result to `report.json`.\n",
    ),
}


def calls(crowd, count):
    """How many named functions run in an audit."""
    files = {f"{folder}/SKILL.md": (text, False) for folder, text in map(CROWDS[crowd], range(count))}
    if crowd == "a missing file each":  # only a plugin's skills are searched for it
        files[".claude-plugin/plugin.json"] = '{"name": "kit"}', False
    tree, made = tree_of(files), 0

    def note(frame, event, _):
        nonlocal made
        made += event == "call" and not frame.f_code.co_name.startswith("<")

    sys.setprofile(note)
    try:
        project, found = open_project(tree, [ROOT])
        assert not any(check_plugin(project, plugin).crashes for plugin in found.selected)
    finally:
        sys.setprofile(None)
    return made


@pytest.mark.parametrize("crowd", CROWDS)
def test_the_work_grows_in_step(crowd):
    calls(crowd, 2)  # imports the rules
    assert calls(crowd, 420) < 2.1 * calls(crowd, 210)
