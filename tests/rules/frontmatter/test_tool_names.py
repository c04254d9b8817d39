"""Entries of a tool list that name no tool.

Rules: unknown-tool, unscoped-mcp-tool, unclosed-tool-rule.
"""

import pytest

from tests.assertions import assert_guess_is_a_note, assert_loud_only_where_lost, assert_outcome, assert_twins
from tests.builders import (
    SHIP_TEMPLATE,
    agent,
    faults,
    findings,
    judge_agent,
    markdown,
    plugin_agent,
    ship_skill,
    tidy_skill,
)
from tests.fixtures import ROOT, check, diagnose, memory_tree, settle

DB_SERVER = '=== .mcp.json\n{"mcpServers": {"db": {"command": "db-server"}}}\n'


def test_retired_tools_are_removed_or_replaced():
    check("unknown-tool", """
        === agents/a.md
        ---
        tools: LS, Glob, MultiEdit, Bash(git add *), TodoWrite
               ^^ remove it
                         ^^^^^^^^^ write `Edit`
        ---
        === agents/b.md
        ---
        tools:
          - Read
          - "NotebookRead"
             ^^^^^^^^^^^^ remove it
        ---
    """, fixed={"agents/a.md": "tools: Glob, Edit, Bash", "agents/b.md": "  - Read\n---"})


def test_a_server_that_is_also_listed_in_full_is_not_missed():
    check("unknown-tool", """
        === agents/a.md
        ---
        tools: Read, Atlas, mcp__atlas__*
                     ^^^^^ info: `Atlas` is not
        ---
        === agents/b.md
        ---
        tools: Read, Atlas, mcp__maps__atlas_find
                     ^^^^^ warning: `Atlas` is not
        ---
    """)


def test_a_servers_tool_is_given_both_full_forms():
    check("unknown-tool", """
        === agents/a.md
        ---
        tools: Read, find_map
                     ^^^^^^^^ a plugin's own as `mcp__plugin_name_server__tool`
        ---
    """)


def test_a_servers_tool_is_no_slip_for_the_built_in_one_that_it_ends_in():
    [found] = findings("unknown-tool", judge_agent("tools: Bash, db_task_get, db_open, db_close"))
    assert found.severity == "warning"
    assert "mcp__server__tool" in found.finding.message


def test_both_quotes_round_an_entry_are_removed():
    fixture = markdown("commands/ship.md", 'description: Ships\nallowed-tools: "Bash(git tag *)", "Bash(make *)", Read')
    tree = memory_tree(fixture)
    assert [each.finding.message.endswith("remove them") for each in diagnose(tree, "unknown-tool")] == [True, True]
    settle(tree, "unknown-tool", ("claude-code",))
    assert "allowed-tools: Bash(git tag *), Bash(make *), Read\n" in tree.read(f"{ROOT}/commands/ship.md").text


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "unknown-tool": [
        (plugin_agent("tools: none"), "error", "write `tools: []`"),
        (plugin_agent("tools: db_open, db_close"), "error", "`mcp__server__tool`"),
        (plugin_agent("tools: grep"), "error", "refuses to launch"),
        (plugin_agent("tools: grep\nmemory: project"), "warning", "does not get it"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)


# A guess, then its twin with firm evidence.
DOUBTS = {
    "unknown-tool": (
        SHIP_TEMPLATE.format("allowed-tools: spawn_worker, wait_worker, list_agents", "Ship."),
        SHIP_TEMPLATE.format("allowed-tools: Read, list_agents", "Ship."),
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    assert_guess_is_a_note(rule, *DOUBTS[rule])


# Sound plugins that resemble faulty ones.
QUIET = {
    "denying a tool of another version": ("unknown-tool", """
        === agents/scout.md
        ---
        description: Looks around
        disallowedTools: Edit, FleetLaunch
        ---
    """),
    "the tools of another host": ("unknown-tool", """
        === .claude/settings.json
        {}
        === .codex/skills/team/SKILL.md
        ---
        description: Leads
        allowed-tools: send_message
        ---
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("unscoped-mcp-tool", DB_SERVER + tidy_skill(header="allowed-tools: mcp__db__a mcp__db__b«¦ mcp__plugin_demo_db__*»")),
    ("unclosed-tool-rule", tidy_skill(header='allowed-tools: "Bash(git *«¦)»"')),
    ("unclosed-tool-rule", tidy_skill(header="allowed-tools:\n  - Bash(gh pr view«¦) # to read (only»\n  - Read")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "unknown-tool": [
        ship_skill("allowed-tools: «bash¦grep»"),
        agent("tools: Read, «¦Bash, »docker"),
        agent("tools: Read, Bash, «ReadFile¦terraform»"),
        agent("tools: Bash, «mcp_db_query¦psql»"),
        agent("tools: «Read¦Bash», LS"),
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


@pytest.mark.parametrize(("file", "tools", "readme", "severity"), [
    ("scout.agent.md", "[read, search, 'docs/*']", "For GitHub Copilot.", "info"),
    ("scout.agent.md", "[read, search, 'docs/*']", "For GitHub Copilot and Claude Code.", "warning"),
    ("scout.agent.md", "[run_shell_command]", "Finds things.", "warning"),
    ("scout.agent.md", "[Read, grep, search]", "For GitHub Copilot.", "warning"),
    ("scout.agent.md", "inherit", "For GitHub Copilot.", "error"),
    ("scout.md", "[read, search]", "For GitHub Copilot.", "error"),
])
def test_an_agent_written_for_another_host_is_no_error(file, tools, readme, severity):
    tree = memory_tree(f"""
        === README.md
        {readme}
        === agents/{file}
        ---
        description: Finds things
        tools: {tools}
        ---
    """)
    assert diagnose(tree, "unknown-tool")[0].severity == severity


def test_denying_another_hosts_tool_too_is_a_note():
    assert_loud_only_where_lost("unknown-tool", agent("disallowedTools: Write, Edit, «drop_table¦apply_patch»"))


@pytest.mark.parametrize("header", ["tools: «Read¦Write», MultiEdit", "«disallowedTools¦tools»: Write, MultiEdit", "tools: «Read¦Glob», ls"])
def test_a_lost_tool_is_a_note_where_another_does_its_work(header):
    assert_loud_only_where_lost("unknown-tool", agent(header))


def test_an_agent_for_two_hosts_may_list_the_tools_of_both():
    assert_loud_only_where_lost("unknown-tool", markdown("agents/helper«¦.agent».md", "description: Helps\ntools: Read, search, flux/list"))


def test_a_misspelt_denial_of_a_tool_that_the_agent_lacks_is_a_note():
    assert_loud_only_where_lost("unknown-tool", agent("tools: Read«, Write¦»\ndisallowedTools: write"))


def test_only_a_skills_deny_list_takes_wildcards():
    assert not findings("unknown-tool", ship_skill("disallowed-tools: Web*, B*"))
    assert faults("unknown-tool", ship_skill("disallowed-tools: Wirte*"))
    assert faults("unknown-tool", plugin_agent("description: Judges\ndisallowedTools: Web*, B*"))


def test_a_wildcard_denies_under_either_spelling_in_a_skill_and_not_in_an_agent():
    assert not findings("unknown-tool", markdown("skills/ship/SKILL.md", "description: Ships\ndisallowedTools: Web*"))
    assert findings("unknown-tool", markdown("agents/judge.md", "description: Judges\ndisallowedTools: Web*"))


@pytest.mark.parametrize(("name", "may_be_a_skill"), [("tide-tables", True), ("Tides", False), ("mcp-tides", False)])
def test_a_name_like_a_skills_is_sent_to_skills(name, may_be_a_skill):
    (found,) = findings("unknown-tool", agent(f"tools: Read, {name}"))
    assert ("under `skills`" in found.finding.message) == may_be_a_skill
