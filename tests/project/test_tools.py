import pytest

from skillwire.project.servers import mcp_server_names
from skillwire.project.tools import agent_tools
from tests.fixtures import component, load


def tools(header):
    project, _ = load(f"=== agents/a.md\n---\n{header}\n---")
    return agent_tools(project, component(project, "a"))


@pytest.mark.parametrize(("header", "held"), [
    ("tools:", set()),
    ("tools: Task, Bash(git log *) Workflow, LS", {"Agent", "Bash"}),
    ("tools: [Read, Bash]\ndisallowedTools: Bash(rm *)", {"Read"}),
    ("tools: Grep\nmemory: project", {"Grep", "Read", "Write", "Edit"}),
])
def test_what_a_list_leaves_an_agent(header, held):
    assert tools(header).held == held


@pytest.mark.parametrize("header", ["name: a", "tools: *", "allowed-tools: Read", 'tools: Read\ndescription: "a" b'])
def test_an_agent_with_no_effective_list_can_edit(header):
    assert tools(header).editors == {"Edit", "NotebookEdit", "Write"}


def test_server_names_come_from_every_declaration():
    project, plugin = load("""
        === .claude-plugin/plugin.json
        {"name": "demo", "mcpServers": ["./more.json", {"c": {"command": "c"}}]}
        === .mcp.json
        {"mcpServers": {"a": {"command": "a"}}}
        === more.json
        {"b": {"command": "b"}}
    """)
    assert mcp_server_names(project, plugin) == ({"a", "b", "c"}, True)
