"""Descriptions that are missing, cut or too long.

Rules: description-cut, description-too-long, missing-description.
"""

import pytest

from skillwire.rules.engine import check_plugin
from skillwire.workspace.disk import DiskTree
from skillwire.workspace.loading import open_project
from tests.assertions import assert_error_then_warning, assert_loud_only_where_lost, assert_loud_only_with_evidence
from tests.builders import (
    DEMO,
    SHIP,
    SHOP,
    agent,
    faults,
    findings,
    markdown,
    one_finding,
    severities,
    ship_skill,
    verdict,
)
from tests.fixtures import check, diagnose, memory_tree, write


def test_notes_beside_agents_load_only_in_a_plugin():
    check("missing-description", """
        === .claude-plugin/plugin.json
        {"name": "demo"}
        === agents/README.md
        # Agents
        ^^^^^^^^ becomes an agent with every tool
        === .claude/agents/README.md
        # Agents
    """)


def test_a_comment_that_looks_meant_is_not_a_cut():
    check("description-cut", """
        === skills/a/SKILL.md
        ---
        description: Ships a release. # keep it short
        when_to_use: On release day # TODO say more
        Author: Someone
        ---
    """)


def test_an_agent_that_is_called_by_name_needs_no_description():
    check("missing-description", """
        === commands/go.md
        ---
        description: Goes
        ---
        Dispatch with subagent_type: "demo:called". See also `named`.
        === agents/called.md
        Fix it.
        ^^^^^^^ info: this agent has no frontmatter
        === agents/named.md
        Fix it.
        ^^^^^^^ warning: this agent has no frontmatter
    """)


def test_a_projects_agent_needs_a_name_as_well():
    check("missing-description", """
        === .claude/agents/a.md
        Fix it.
        ^^^^^^^ add a `name`, and a `description`
    """)


def test_an_empty_file_is_a_placeholder():
    for text, severity in (("", "info"), ("Ship it.", "warning")):
        found = diagnose(memory_tree(f"=== skills/a/SKILL.md\n{text}\n"), "missing-description")
        assert [each.severity for each in found] == [severity]


def test_a_long_description_counts_by_how_much_is_cut():
    for length, severity in ((1550, "info"), (1600, "warning")):
        check("description-too-long", f"""
            === skills/a/SKILL.md
            ---
            description: {"x" * length}
            ^^^^^^^^^^^ {severity}: `description` has
            ---
        """)


def test_a_bare_agent_of_an_inner_project_is_a_note():
    check("missing-description", """
        === .git/HEAD
        === demos/shop/.claude/agents/a.md
        Fill in.
        ^^^^^^^^ info: this agent has no frontmatter
    """)


@pytest.mark.parametrize(
    ("rule", "fixture"),
    [
        ("missing-description", markdown("«.claude/¦»agents/helper.md", "name: helper")),
    ],
)
def test_an_error_is_a_warning_while_the_main_effect_survives(rule, fixture):
    assert_error_then_warning(rule, fixture)


@pytest.mark.parametrize("kept", ["Closes tickets. Use for", "Use for e.g. PR"])
def test_a_cut_description_still_serves(kept):
    header = f"description: {kept} #7, or whenever a ticket is to be closed or reopened"
    assert verdict("description-cut", markdown("skills/close/SKILL.md", header))[0] == "warning"


# Sound plugins that resemble faulty ones.
QUIET = {
    "notes among a project's agents": ("missing-description", """
        === .claude/agents/README.md
        ---
        updated: today
        ---
    """),
    "notes in a subfolder of a project's agents": ("missing-description", """
        === .claude/agents/notes/tester.md
        # What the tester must know
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("missing-description", "=== agents/pilot.md\n# <>\n\nSteer the ship.\n", "Pilot", "The pilot's role"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "missing-description": [
        "=== agents/«helper¦README».md\nHelp.\n",
        "=== agents/«¦notes/»helper.md\nHelp.\n",
        "=== agents/judge.md\nJudge.\n" + ship_skill(body="Paste «a prompt¦agents/<role>.md» into the task."),
        "=== «¦.claude/»skills/ship/SKILL.md\n# Ships a release\n",
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


def test_an_agent_that_another_component_speaks_of_needs_no_description():
    check("missing-description", """
        === commands/go.md
        ---
        description: Goes
        ---
        Spawn the link-fixer Agent, then the `scout` agent. Be a tester. Keep a note-taker-log. See house-style.
        === agents/link-fixer.md
        Fix it.
        ^^^^^^^ info
        === agents/scout.md
        Fix it.
        ^^^^^^^ info
        === agents/tester.md
        Fix it.
        ^^^^^^^ warning
        === agents/note-taker.md
        note-taker
        ^^^^^^^^^^ warning
        === skills/house-style/SKILL.md
        Be brief.
        ^^^^^^^^^ warning
    """)


def test_a_bare_skill_of_plain_text_is_listed_by_its_first_line():
    check("missing-description", """
        === skills/ship/SKILL.md
        Ship it.
        ^^^^^^^^ info
        === skills/pack/SKILL.md
        ---
        ^^^ warning
        name: pack
        ---
    """, bare=True)


@pytest.mark.parametrize("files", [
    "=== agents/tide-checker.md\nCheck.\n=== skills/ship/steps/two.md\nAsk «nobody¦tide-checker».\n",
    '=== agents/checker.md\nCheck.\n=== scripts/run.py\nAGENT = "demo:checker«-all¦»"\n',
])
def test_an_agent_that_a_document_or_a_script_names_needs_no_description(files):
    assert_loud_only_where_lost("missing-description", DEMO + files)


def test_an_agent_that_a_script_opens_needs_no_description():
    files = "=== agents/watcher.md\nWatch.\n=== scripts/run.js\nread(join('agents', '«other¦watcher».md'));\n"
    assert_loud_only_where_lost("missing-description", DEMO + files)


def test_a_skill_that_a_script_names_needs_no_description():
    files = f"{SHIP}---\nname: ship\n---\nShip.\n=== scripts/gate.py\nprint('Invoke demo:«shipping¦ship» first')\n"
    assert_loud_only_where_lost("missing-description", DEMO + files)


def test_a_stray_line_of_the_description_is_not_only_to_be_quoted():
    (found,) = findings("unquoted-value", agent('user: "Tidy this" assistant: "I will" <end>'))
    assert found.finding.message.endswith("indent it if it is more of the description")


@pytest.mark.parametrize("more", [
    "«¦=== README.md\n»Type /demo:tide-table.",
    "=== README.md\nSee `«skills¦»/tide-table`.",
    "=== commands/go.md\n---\ndescription: Goes\n---\nParts: tide-table. «Do¦Read the SKILL.md of» each.",
])
def test_a_skill_that_is_typed_or_opened_needs_no_description(more):
    assert_loud_only_where_lost("missing-description", f"{DEMO}=== skills/tide-table/SKILL.md\nList the tides.\n{more}")


def test_a_spilled_list_that_the_description_repeats_is_a_note():
    header = "description: Ships a release or a hotfix\nTriggers:\n  - release\n  - «rollback¦hotfix»"
    assert_loud_only_where_lost("description-cut", markdown("skills/ship/SKILL.md", header))


def test_a_context_that_spells_out_the_default_is_a_note_beside_an_agent():
    assert_loud_only_where_lost("invalid-field-value", ship_skill("agent: Explore\ncontext: «own¦same»"))


def test_instructions_for_another_host_among_the_agents_are_a_note():
    assert_loud_only_where_lost("missing-description", DEMO + "=== agents/critic.md\n# «Critic¦AGENTS.md»\nFind faults.\n")


@pytest.mark.parametrize("files", [
    "=== agents/kit-«reader¦README».md\nThese are the agents.\n",
    "=== .claude/agents/docs.md\nCheck the docs.\n=== .claude/rules/review.md\nFor docs, «take care¦read `docs.md`».\n",
])
def test_a_plain_file_among_the_agents_that_is_only_read(files):
    assert_loud_only_where_lost("missing-description", files)


def test_a_description_that_a_comment_says_is_left_out():
    header = "name: ship\n# «TODO: ¦Internal, so »no description"
    assert_loud_only_where_lost("missing-description", markdown("skills/ship/SKILL.md", header))


@pytest.mark.parametrize("top", ["name: ship\n", "# Ship\n\nversion: 1\n"])
def test_a_header_without_its_lines_is_told_so(top):
    (found,) = findings("missing-description", f"{SHIP}{top}description: Ships\n\nTag the commit.\n")
    assert "lacks its `---` lines" in found.finding.message


@pytest.mark.parametrize(("folder", "severity"), [
    ("sources/skills/sea/tides", "info"),
    ("sources/skills/sea/winds", "warning"),
    ("skills/tides", "warning"),
])
def test_the_source_of_a_skill_that_is_sold_from_elsewhere(folder, severity):
    sold = markdown("kit/skills/tides/SKILL.md")
    assert severities("missing-description", SHOP + sold + markdown(f"{folder}/SKILL.md", "version: 1"), bare=True) == [severity]


def test_a_readme_beside_its_agent_is_to_be_moved_out():
    assert one_finding("=== agents/judge.README.md\nAbout the judge.\n", "missing-description").finding.message.endswith("move it out")


def test_a_packaged_twin_counts_though_its_entry_is_broken():
    sold = '=== tin/.claude-plugin/plugin.json\n{"name": "tin"}\n' + markdown("tin/skills/tides/SKILL.md")
    source = markdown("sources/skills/tides/SKILL.md", "version: 1")
    assert severities("missing-description", SHOP + sold + source, bare=True) == ["info"]
    assert severities("missing-description", sold + source, bare=True) == ["warning"]
    unrelated = markdown("sources/skills/tides/SKILL.md", "version: 1", "Read the gauge.")
    assert severities("missing-description", SHOP + sold + unrelated, bare=True) == ["warning"]


def test_an_index_of_the_commands_at_the_root_needs_no_description():
    commands = markdown("commands/ship.md") + markdown("commands/tag.md")
    assert_loud_only_where_lost("missing-description", f"{commands}=== SKILL.md\n# Kit\n\n- `/ship`\n«¦- `/tag`»\n")


@pytest.mark.parametrize(("value", "severity"), [("{Ships}", "warning"), ("{{what it does}}", "info")])
def test_a_blank_to_fill_in_is_a_note_in_a_bare_skill(value, severity):
    assert severities("missing-description", markdown("ship/SKILL.md", f"description: {value}"), bare=True) == [severity]


@pytest.mark.parametrize(("is_linked", "effect"), [(True, "absent from the model's list"), (False, "only its first line")])
def test_a_bare_skill_that_a_plugin_links_to_fares_as_the_plugins(tmp_path, is_linked, effect):
    files = markdown("skills/ship/SKILL.md", "name: ship") + markdown("kit/skills/ship/SKILL.md")
    root = write(tmp_path.resolve(), f"{files}=== kit/.claude-plugin/plugin.json\n{{}}\n")
    if is_linked:
        (root / "kit/skills/ship/SKILL.md").unlink()
        (root / "kit/skills/ship/SKILL.md").symlink_to(root / "skills/ship/SKILL.md")
    project, found = open_project(DiskTree(), [root.as_posix()])
    (bare,) = (each for each in found.selected if each.kind == "skills")
    (message,) = (each.finding.message for each in check_plugin(project, bare).diagnostics if each.rule == "missing-description")
    assert effect in message
