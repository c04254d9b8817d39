"""The agents that are called, and the skills that they preload.

Rules: missing-fork-agent, missing-preload, unprefixed-agent.
"""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_loud_only_with_evidence, assert_outcome
from tests.builders import CHECKER_AND_SHIP, DEMO, agent, bare_messages, markdown, one_finding, severities, ship_skill
from tests.fixtures import check, diagnose, memory_tree

UNNAMED = """\
=== agents/surveyor.md
---
description: Surveys
---
=== commands/survey.md
Call the Agent tool with `subagent_type: "surveyor"`.
=== README.md
"""


def test_a_bare_agent_type_gets_its_prefix():
    check("unprefixed-agent", """
        === agents/scout.md
        === agents/plan.md
        === workflows/sweep.js
        await agent('look', {agentType: 'scout'})
                                         ^^^^^ the dispatch fails
        === skills/audit/SKILL.md
        ---
        context: fork
        agent: scout
               ^^^^^ runs on `general-purpose`
        ---
        Task(subagent_type="scout") or Task(subagent_type="Plan"), as the `scout` agent likes.
                            ^^^^^ write `demo:scout`
    """, fixed={"skills/audit/SKILL.md": "agent: demo:scout"})


def test_a_project_agent_needs_no_prefix():
    check("unprefixed-agent", """
        === .claude/agents/scout.md
        === .claude/commands/look.md
        subagent_type: scout
    """)


def test_preloads():
    check("missing-preload", """
        === skills/style-guide/SKILL.md
        === agents/editor.md
        ---
        skills: style-guid, demo:gone, house-rules, simplify, other:x, style-guide
                ^^^^^^^^^^ warning: there is no skill `style-guid`
                            ^^^^^^^^^ error: `demo` has no skill `gone`
                                       ^^^^^^^^^^^ info
        ---
    """)
    check("missing-preload", """
        === .claude/agents/editor.md
        ---
        skills:
          - house-rules
            ^^^^^^^^^^^ info
        ---
    """)


def test_fork_agents():
    check("missing-fork-agent", """
        === skills/a/SKILL.md
        ---
        context: fork
        agent: Explorer
               ^^^^^^^^ did you mean `Explore`
        ---
        === skills/b/SKILL.md
        ---
        context: fork
        agent: explore
        ---
    """)


@pytest.mark.parametrize("fixture", [
    "=== agents/scout.md\n=== commands/look.md\nIf `~/.claude/agents/scout.md` is there, use subagent_type: scout",
    "=== agents/scout.md\n=== commands/look.md\nUse subagent_type: demo:scout, or else subagent_type: scout",
    "=== agents/scout.md\n=== commands/look.md\nA call looks like subagent_type: scout",
    '=== agents/scout.md\nTask(subagent_type="scout")',
])
def test_a_bare_agent_type_that_may_mean_another_copy_is_a_note(fixture):
    assert severities("unprefixed-agent", fixture) == ["info"]


def test_an_agent_whose_name_holds_the_prefix_gets_it_twice():
    check("unprefixed-agent", """
        === agents/scout.md
        ---
        name: demo:scout
        ---
        === commands/look.md
        subagent_type: demo:scout
                       ^^^^^^^^^^ take `demo:` out of that `name`, or write `demo:demo:scout`
    """)


@pytest.mark.parametrize("name", ["charts", "demo:charts"])
def test_a_preload_in_a_submodule_is_a_note(name):
    fixture = f"=== agents/editor.md\n---\nskills: [{name}]\n---\n=== .gitmodules\n[submodule]\npath = skills/charts\n"
    assert severities("missing-preload", fixture) == ["info"]


def test_a_preload_of_a_loose_file_says_where_to_move_it():
    fixture = DEMO + "=== skills/knots.md\n=== agents/mate.md\n---\nskills: [knots]\n---\n"
    [message] = bare_messages("missing-preload", fixture)
    assert message.endswith("move it to `skills/knots/SKILL.md`")


def test_borrowed_preloads_are_notes():
    def preloads(names, readme="Ties reef-knots."):
        fixture = f"{DEMO}=== skills/knots-and-tides/SKILL.md\n=== README.md\n{readme}\n=== agents/mate.md\n---\nskills: [{names}]\n---\n"
        return {each.severity for each in diagnose(memory_tree(fixture), "missing-preload")}

    assert preloads("knots, tides") == {"warning"}
    assert preloads("charts") == {"info"}
    assert preloads("knots, tides, charts") == {"info"}
    assert preloads("knots", "Install `knots` first.") == {"info"}


@pytest.mark.parametrize(("path", "line", "severity"), [
    ("commands/setup.md", "Copy the bundled pilot and cook to `.claude/agents/`.", "info"),
    ("install.sh", 'cp -r "$HERE"/agents/*.md ~/.claude/agents/', "info"),
    ("install.sh", 'cp "$HERE/agents/cook.md" .claude/agents/', "warning"),
    ("install.sh", "cp -r .claude/agents/pilot.md backup/", "warning"),
    ("commands/setup.md", "Copy the template to `.claude/agents/`.", "warning"),
    ("tests/setup.sh", "cp agents/* .claude/agents/", "warning"),
])
def test_an_agent_that_set_up_copies_answers_to_its_bare_name(path, line, severity):
    fixture = f'=== agents/pilot.md\n=== skills/sail/SKILL.md\nCall the Agent tool with `subagent_type: "pilot"`.\n=== {path}\n{line}\n'
    assert one_finding(fixture, "unprefixed-agent").severity == severity


@pytest.mark.parametrize(("path", "severity"), [("commands/setup.md", "info"), ("install.sh", "warning")])
def test_an_installer_does_not_help_those_who_use_the_marketplace(path, severity):
    fixture = (
        '=== .claude-plugin/plugin.json\n{"name": "demo"}\n=== .claude-plugin/marketplace.json\n'
        '{"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "demo", "source": "./"}]}\n'
        '=== agents/pilot.md\n=== skills/sail/SKILL.md\nCall the Agent tool with `subagent_type: "pilot"`.\n'
        f"=== {path}\ncp agents/* .claude/agents/\n"
    )
    assert one_finding(fixture, "unprefixed-agent").severity == severity


@pytest.mark.parametrize(
    ("readme", "count"),
    [
        ("git clone https://example.com/setup.git .claude", 0),
        ("cp -r agents commands ~/.claude/", 0),
        ("Copy the folders into your project's `.claude` folder.", 0),
        ("cp -r . ~/.claude/plugins/survey", 1),
        ("Run `claude --plugin-dir .`, or else copy it to ~/.claude.", 1),
        ("Reports are kept in ~/.claude/surveys.", 1),
    ],
)
def test_a_folder_without_a_manifest_is_no_plugin_if_it_is_copied_into_place(readme, count):
    assert len(diagnose(memory_tree(UNNAMED + readme, bare=True), "unprefixed-agent")) == count


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("unprefixed-agent", CHECKER_AND_SHIP + "<> the crew:\n\n```\nsubagent_type=tide-checker\n```", "Spawn", "Print"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


def test_a_key_of_the_header_dispatches_nobody():
    files = markdown("agents/advisor.md") + markdown("agents/lead.md", "description: Leads\n«¦subagent_type: advisory»", "«subagent_type: advisory¦Lead.»")
    assert_loud_only_where_lost("dangling-reference", files)


def test_a_preload_by_the_path_of_a_nested_skill_names_the_cause():
    files = DEMO + "=== skills/phases/common/SKILL.md\n" + agent('skills: ["demo:phases/common"]')
    assert_outcome("missing-preload", files, "warning", "`skills/phases/common/SKILL.md` is not loaded as a skill")


def test_a_bare_name_with_a_built_in_stand_by_is_a_note():
    body = "Call `subagent_type: scout`.\n\n" + "Wait for it. " * 30 + "\n\nIf `«other¦scout»` is not registered, spawn `general-purpose`."
    assert_loud_only_where_lost("unprefixed-agent", f"=== agents/scout.md\n=== commands/go.md\n{body}")


@pytest.mark.parametrize(("name", "severity", "effect"), [("demo:scout", "error", "does not run"), ("scout", "warning", "general-purpose")])
def test_a_fork_to_a_missing_agent_of_its_own_plugin_does_not_fall_back(name, severity, effect):
    assert_outcome("missing-fork-agent", DEMO + ship_skill(f"context: fork\nagent: {name}"), severity, effect)


@pytest.mark.parametrize("is_manual", [True, False])
def test_a_nested_skill_must_also_be_open_to_the_model(is_manual):
    files = agent("skills: [demo:phases/review]") + markdown("skills/phases/review/SKILL.md", f"disable-model-invocation: {is_manual}")
    assert ("remove its `disable" in one_finding(files, "missing-preload").finding.message) == is_manual


@pytest.mark.parametrize(("header", "advice"), [
    ("agent: haiku", "write `model: haiku`"),
    ("agent: haiku\nmodel: opus", "remove `agent`"),
    ("agent: scout", "correct the name"),
    ("agent: default", "correct the name"),
])
def test_a_model_given_as_the_fork_agent_belongs_under_model(header, advice):
    assert_outcome("missing-fork-agent", DEMO + ship_skill(f"context: fork\n{header}"), "warning", advice)
