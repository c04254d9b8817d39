from skillwire.project.handoffs.invocations import invocations
from skillwire.text import paths
from tests.fixtures import component, load

PAGES = """
    === skills/tally/SKILL.md
    Follow [the steps](steps.md).
    === skills/tally/steps.md
    Run `python3 scripts/count.py`.
"""


def scripts_run(loaded):
    project, _ = loaded
    return [paths.name(each.script) for each in invocations(project, component(project, "tally"))]


def test_a_linked_page_runs_a_bundled_script():
    assert scripts_run(load(PAGES + "    === skills/tally/scripts/count.py\n")) == ["count.py"]


def test_a_plugin_without_scripts_runs_none():
    assert scripts_run(load(PAGES)) == []


def test_a_plugin_without_scripts_may_run_one_from_beside_it():
    loaded = load(
        """
        === own/.claude-plugin/plugin.json
        {"name": "own"}
        === own/skills/tally/SKILL.md
        Run `python3 ${CLAUDE_PLUGIN_ROOT}/../shared/count.py`.
        === shared/count.py
        """,
        bare=True,
    )
    assert scripts_run(loaded) == ["count.py"]
