import pytest

from skillwire.project.handoffs.graph import handoff_graph, is_chained
from skillwire.project.handoffs.wiring import wiring
from tests.fixtures import component, load


def depth(producer, consumer):
    project, _ = load(f"""
=== skills/survey/SKILL.md
{producer}
=== skills/plan/SKILL.md
{consumer}
=== scripts/cli.py
if command == "show":
    print(open(".tides/stations.json").read())
elif command == "ping":
    print("pong")
""")
    return wiring(project, component(project, "survey"), component(project, "plan")).depth


WRITE = "Write `.tides/stations.json`."
CLI = "python3 ${CLAUDE_PLUGIN_ROOT}/scripts/cli.py"


@pytest.mark.parametrize(
    ("producer", "consumer", "expected"),
    [
        (WRITE, f"Run `{CLI} show`.", "script"),
        (WRITE, f'`CLI="{CLI}"`\n\nThen `$CLI show`.', "script"),
        (WRITE, f"Run `{CLI} ping`.", "none"),
        (WRITE, f"Run `{CLI} ping .tides/stations.json`.", "argument"),
        (WRITE, "Read `.tides/stations.json`.", "prose"),
        (WRITE, "If `.tides/stations.json` is missing, stop.", "presence"),
        (WRITE, "`survey` writes `.tides/stations.json`.", "none"),
        (WRITE, f"{WRITE} Later, read `.tides/stations.json`.", "none"),
        ("Invoke `plan`, passing the JSON unchanged.", "Plan.", "dispatch"),
        ("Invoke `plan`.", "Plan.", "none"),
        (f"Run `{CLI} set found '{{\"id\": 1}}'`.", f"Run `{CLI} get found`.", "argument"),
    ],
)
def test_wiring(producer, consumer, expected):
    assert depth(producer, consumer) == expected


def test_bare_skills_side_by_side_share_nothing():
    project, plugin = load("""
        === skills/a/SKILL.md
        Write `out/data.json`.
        === skills/b/SKILL.md
        Read `out/data.json`.
    """, bare=True)
    assert handoff_graph(project, plugin).edges == ()
    assert not is_chained(project, component(project, "b"))


def test_a_contract_declares_edges_and_deliverables():
    project, plugin = load("""
        === skills/survey/SKILL.md
        ```yaml handoff
        produces: [{path: chart.json, for: user}]
        next: [plan]
        ```
        === skills/plan/SKILL.md
    """)
    graph = handoff_graph(project, plugin)
    assert [(each.name, each.status) for each in graph.artifacts] == [("chart.json", "terminal")]
    assert [(edge.target.location_name, edge.depth) for edge in graph.edges] == [("plan", "declared")]
