"""Limits on tools that do not hold.

Rules: read-only-agent-can-write, tool-allowed-and-denied, unenforced-tool-scope.
"""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_twins
from tests.builders import agent, bare_agent, faults, findings, judge_agent, one_finding, tagging_agent, verdict
from tests.fixtures import check


def test_a_skill_may_allow_a_tool_and_deny_part_of_it():
    check("tool-allowed-and-denied", """
        === skills/a/SKILL.md
        ---
        allowed-tools: Bash Write
                            ^^^^^ the denial wins
        disallowed-tools: Bash(rm *), Write
        ---
    """)


def test_read_only_agents():
    check("read-only-agent-can-write", """
        === agents/a.md
        ---
        tools: Read, Write, Edit
                     ^^^^^ warning: this agent calls itself read-only, but holds `Edit, Write`
        ---
        You are a read-only reviewer.
        === agents/b.md
        ---
        description: Read-only auditor
        tools: Read, Bash
                     ^^^^ info
        ---
        === agents/c.md
        ---
        description: Read-only auditor whose key is the one fault
        allowed-tools: Read
        ---
    """, fixed={"agents/a.md": "tools: Read\n"})


def test_a_prompt_file_has_no_say_in_the_tools():
    check("read-only-agent-can-write", """
        === agents/a.md
        You are read-only.
                ^^^^^^^^^ info: this agent calls itself read-only
        === agents/b.md
        ---
        description: Read-only reviewer
                     ^^^^^^^^^ warning: this agent calls itself read-only
        ---
    """)


def test_a_scope_that_the_agents_own_hook_may_enforce():
    check("unenforced-tool-scope", """
        === .claude/agents/a.md
        ---
        tools: Bash(ls *)
               ^^^^^^^^^^ info: `Bash(ls *)` gives
        hooks: {PreToolUse: [{hooks: [{type: command, command: guard}]}]}
        ---
        === .claude/agents/b.md
        ---
        tools: Bash(ls *)
               ^^^^^^^^^^ warning: `Bash(ls *)` gives
        ---
    """)


def test_a_read_only_claim_counts_by_where_it_stands():
    check("read-only-agent-can-write", """
        === agents/a.md
        ---
        description: Reviews
        ^^^^^^^^^^^ info: this agent calls itself read-only
        ---
        You are read-only.
        === agents/b.md
        ---
        tools: Edit
               ^^^^ warning: this agent calls itself read-only
        ---
        You are read-only.
        ## On failure
        === agents/c.md
        ---
        tools: Edit
               ^^^^ info: this agent calls itself read-only
        ---
        ## On failure
        You are read-only.
    """)


@pytest.mark.parametrize(("rule", "files", "severity"), [
    ("read-only-agent-can-write", judge_agent("tools: Write", "You are read-only."), "warning"),
    ("read-only-agent-can-write", judge_agent("tools: Write", "You are read-only. If so, write verdicts to disk."), "info"),
    ("read-only-agent-can-write", judge_agent("tools: Edit", "Make this:\n\n---\nname: spy\n---\nYou are read-only."), None),
])
def test_the_severity_follows_the_evidence(rule, files, severity):
    assert [each.severity for each in findings(rule, files)] == ([severity] if severity else [])


def test_every_scoped_denial_has_to_go():
    fixture = tagging_agent("tools: Read, Bash\ndisallowedTools: Bash(rm *), Bash(mv *)")
    assert "every `Bash(…)` denial" in verdict("tool-allowed-and-denied", fixture)[1]


# Sound plugins that resemble faulty ones.
QUIET = {
    "a read-only agent that keeps only NotebookEdit": ("read-only-agent-can-write", """
        === agents/scout.md
        ---
        description: Looks around
        disallowedTools: Edit, Write
        ---
        You are read-only.
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("read-only-agent-can-write", bare_agent("description: Audits licences (read only).«¦\ntools: Read»")),
    ("read-only-agent-can-write", bare_agent("description: Reads logs and makes no changes«¦ to them».")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "unenforced-tool-scope": [agent("tools: WebFetch(domain:«example.com¦*»)")],
    "read-only-agent-can-write": [agent("tools: Read, Write", "You are read-only.«¦ It writes a report.»")],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


def test_only_the_listed_editors_are_to_be_taken_out():
    fixture = bare_agent("description: Read-only reviewer\ntools: Read, Write\nmemory: project")
    assert "holds `Write`; take it out" in one_finding(fixture, "read-only-agent-can-write").finding.message


@pytest.mark.parametrize("whole", ["on the repository", "with respect to files", "on the user's files", "on this task", "on Python files", "on `src/`"])
@pytest.mark.parametrize("service", ["on the tracker", "on AWS", "on the\nproduction cluster"])
def test_an_agent_may_be_read_only_on_some_service(whole, service):
    assert_loud_only_where_lost("read-only-agent-can-write", agent("tools: Read, Edit", f"You are read-only «{whole}¦{service}»."))


def test_an_agent_that_is_allowed_its_tools_for_one_purpose():
    header = "---\ndescription: Read-only reviewer. Use before a merge\ntools: Read, Edit, Write\n---\n"
    body = "You may use «`Read`¦`Edit` and `Write`» only to produce a report."
    assert_loud_only_where_lost("read-only-agent-can-write", f"=== agents/reviewer.md\n{header}{body}\n")
