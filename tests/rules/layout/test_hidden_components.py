"""Components that a namesake or the manifest's list hides.

Rules: duplicate-component-name, unlisted-component.
"""

import pytest

from tests.assertions import assert_loud_only_where_lost
from tests.builders import (
    DEMO,
    INDENTED_HEADER,
    TEA_SKILL,
    agent,
    faults,
    manifest,
    markdown,
    raw_manifest,
    said,
    ship_skill,
    verdict,
)
from tests.fixtures import check


def test_an_unlisted_agent_is_added():
    check("unlisted-component", f"""
        === .claude-plugin/plugin.json
        {{"name": "demo", "agents": ["./agents/a.md"]}}
                         ^^^^^^^^ leaves out `./agents/b.md`
        === agents/a.md
        {INDENTED_HEADER}
        === agents/b.md
        {INDENTED_HEADER}
        === agents/README.md
    """, fixed={".claude-plugin/plugin.json": '["./agents/a.md", "./agents/b.md"]'})


def test_a_hidden_skill_that_the_user_cannot_type_never_runs():
    skill = "---\nname: steep\ndescription: Brews\nuser-invocable: false\n---\nBoil water."
    assert "never runs" in said("duplicate-component-name", {"skills/brew/SKILL.md": skill, "commands/brew.md": "Pour."})


@pytest.mark.parametrize(("body", "severity"), [("Run skills/brew/scripts/brew.sh.", "info"), ("Use the brew skill.", "warning")])
def test_to_run_the_script_of_a_skill_for_another_host_is_not_to_call_it(body, severity):
    files = {".codex-plugin/plugin.json": {}, "skills/brew/SKILL.md": TEA_SKILL, "commands/brew.md": body}
    assert said("duplicate-component-name", files).startswith(severity)


def test_two_short_agents_that_share_only_a_title_are_not_copies():
    agent = "=== agents/{0}.md\n---\nname: pilot\ndescription: Steers\n---\n# Pilot\nSteer {0}.\n"
    assert faults("duplicate-component-name", agent.format("north") + agent.format("south"))


@pytest.mark.parametrize(("body", "severity"), [("Tag and push.", "info"), ("Use the ship skill.", "warning")])
def test_a_hidden_skill_may_be_the_version_for_another_host(body, severity):
    check("duplicate-component-name", f"""
        === .codex-plugin/plugin.json
        {{"name": "demo"}}
        === skills/ship/SKILL.md
        ---
        description: Ships
        ---
        Make a release.
        === commands/ship.md
        ---
        ^^^ {severity}: `ship` is also the name of the skill
        description: Ships
        ---
        {body}
    """)


@pytest.mark.parametrize(
    ("name", "effect"),
    [("ship", "never runs"), ("demo:ship", "never runs"), ("release", "only when the user types `release`")],
)
def test_a_hidden_skill_still_answers_to_a_name_of_its_own(name, effect):
    skill = markdown("skills/ship/SKILL.md", f"name: {name}\ndescription: Ships", "Push the tag.")
    severity, message = verdict("duplicate-component-name", skill + markdown("commands/ship.md", "description: Ships"))
    assert severity == "warning"
    assert effect in message


# Sound plugins that resemble faulty ones.
QUIET = {
    "documents beside the listed agents": ("unlisted-component", """
        === .claude-plugin/plugin.json
        {"name": "demo", "agents": ["./agents/guide.md"]}
        === agents/guide.md
        === agents/pages/billing.md
        # Billing
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "duplicate-component-name": [
        ship_skill() + markdown("commands/ship.md", body="«Call the ship skill.¦Tag the commit.»"),
        ship_skill() + markdown("commands/ship.md", body="Follow «the ship skill¦${CLAUDE_PLUGIN_ROOT}/skills/ship/SKILL.md»."),
        ship_skill() + markdown("commands/ship.md", "disable-model-invocation: «false¦true»", "Call the ship skill."),
        markdown(".claude/skills/ship/SKILL.md") + markdown(".claude/commands/ship.md", body="«Deploy it.¦Use ship.»"),
        markdown("agents/a.md", "name: a\ndescription: A") + markdown("agents/b.md", "name: a", "«Lint.¦Tag the commit.»"),
        raw_manifest('"skills": ["./go/test", "./c/test"]')
        + markdown("go/test/SKILL.md", "name: go-test", "Go.")
        + markdown("c/test/SKILL.md", "name: «go¦c»-test", "C."),
    ],
    "unlisted-component": [
        raw_manifest('"agents": ["./agents/helper.md"]') + agent("", "See «the rest¦agents/b.md».") + markdown("agents/b.md")
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


def test_another_hosts_agent_that_the_manifest_leaves_out_is_a_note():
    files = manifest(agents=["./agents/judge.md"]) + markdown("agents/judge.md") + markdown("agents/«more¦gemini»/judge.md")
    assert_loud_only_where_lost("unlisted-component", files)


def test_a_hidden_skill_that_only_calls_its_command_is_a_note():
    command = markdown("commands/ship.md", body="Tag the commit, then push the tag and wait for the build to pass.")
    assert_loud_only_where_lost("duplicate-component-name", DEMO + command + ship_skill(body="Run /demo:ship«-status¦»."))


def test_a_command_left_out_for_the_skill_of_its_name_is_a_note():
    files = manifest(commands=["./commands/ship.md"]) + markdown("commands/ship.md") + markdown("commands/undo.md")
    assert_loud_only_where_lost("unlisted-component", files + markdown("skills/«redo¦undo»/SKILL.md"))


@pytest.mark.parametrize("name", ["/ship", "demo:ship"])
def test_a_skill_that_only_invokes_its_command_loses_nothing(name):
    command = markdown("commands/ship.md", body="Tag the commit, push the tag and tell the team.\n" * 3)
    skill = ship_skill(body=f"Invoke the `«tidy¦{name}»` command.")
    assert_loud_only_where_lost("duplicate-component-name", DEMO + skill + command)


def test_another_form_of_an_agents_file_is_a_note():
    files = markdown("agents/judge.md", "name: judge\ndescription: Judges", "Judge.")
    files += markdown("agents/judge«-¦.»long.md", "name: judge\ndescription: Judges", "Weigh it all up.")
    assert_loud_only_where_lost("duplicate-component-name", files)


@pytest.mark.parametrize("folder", ["_parts", "templates"])
def test_an_agent_that_is_set_aside_need_not_be_listed(folder):
    files = manifest(agents=["./agents/judge.md"]) + markdown("agents/judge.md") + markdown(f"agents/«more¦{folder}»/critic.md")
    assert_loud_only_where_lost("unlisted-component", files)


def test_a_hidden_skill_may_be_read_by_a_windows_path():
    command = markdown("commands/ship.md", body="Follow C:\\work\\demo\\skills\\«tidy¦ship»\\SKILL.md")
    assert_loud_only_where_lost("duplicate-component-name", DEMO + command + ship_skill())


def test_agents_that_lose_their_names_with_their_headers_need_no_renaming():
    files = "".join(f"=== team/{name}/agent.md\n# {name}\n---\n«color¦name»: {name}\ndescription: {name}\n---\n{name}\n" for name in ("judge", "clerk"))
    listed = '=== .claude-plugin/plugin.json\n{"name": "demo", "agents": ["./team/judge/agent.md", "./team/clerk/agent.md"]}\n'
    assert_loud_only_where_lost("duplicate-component-name", listed + files)
