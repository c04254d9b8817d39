"""The work stays in proportion to the plugin. Calls are counted, and nothing is timed."""

from unittest.mock import patch

from skillwire.project.handoffs import gathering, joining
from skillwire.project.handoffs.artifacts import artifacts
from skillwire.project.handoffs.script_files import script_files
from skillwire.scripts.file_access import tracing
from tests.fixtures import component, load


def spy(module, name):
    return patch.object(module, name, wraps=getattr(module, name))


def statuses(fixture):
    project, _ = load(fixture)
    return {each.name: each.status for each in artifacts(project, component(project, "survey").plugin, False)}


def test_a_wildcard_is_worked_out_once_for_all_the_files_that_it_fits():
    def calls(size):
        writes = "\n".join(f"Write `.tides/gauge-n{n}.json`.\n" for n in range(size))
        with spy(joining, "squash") as squash:
            found = statuses(
                f"=== skills/survey/SKILL.md\n{writes}\n=== skills/plan/SKILL.md\nRead `.tides/gauge-<id>.json`.\n"
            )
        assert [*found.values()] == ["consumed"] * size
        return squash.call_count

    assert calls(40) <= 2 * calls(20)


def with_loose_scripts(last):
    others = "".join(f'=== scripts/a{n}.py\nopen(f"logs/{{day}}.json")\n' for n in range(2 * gathering._MOST_LOOSE))
    with spy(tracing, "trace") as trace:
        found = statuses(
            "=== skills/survey/SKILL.md\nWrite `.tides/stations.json` for the next skill.\n"
            f"=== skills/plan/SKILL.md\nPlan.\n{others}=== scripts/z.py\n{last}\n"
        )
    assert trace.call_count == gathering._MOST_LOOSE
    return found["stations.json"]


def test_of_many_loose_scripts_one_that_spells_the_file_is_followed():
    assert with_loose_scripts('open(".tides/stations.json")') == "consumed"


def test_a_loose_script_that_is_not_followed_may_read_what_it_names():
    assert with_loose_scripts('name = "stations"\nopen(f"{folder}/{name}.json")') == "unknown"
    assert with_loose_scripts('name = "harbours"\nopen(f"{folder}/{name}.json")') == "unconsumed"


def test_arguments_that_choose_alike_share_a_trace():
    project, _ = load("""
=== scripts/cli.py
def show(): open("shown.json")
def wipe(): open("wiped.json", "w")
if command in ("add", "put"):
    open("added.json", "w")
elif command == "more":
    {"show": show, "wipe": wipe}[other]()
""")

    def opened(*words):
        return {each.pattern for each in script_files(project, "/demo/scripts/cli.py", words)}

    with spy(tracing, "trace") as trace:
        assert opened("add") == opened("put") == {"added.json"}
        assert trace.call_count == 1
        assert opened("-v", "more", "show") == {"shown.json"}
        assert opened("-v", "more", "wipe") == {"wiped.json"}
        assert opened("north") == opened("south") == {"added.json", "shown.json", "wiped.json"}
        assert trace.call_count == 4
