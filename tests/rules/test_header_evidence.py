"""What a header or manifest must show before its fault is a warning, and the advice that fits it."""

import pytest

from tests.fixtures import check


def test_a_stray_character_before_the_dashes_misplaces_the_header():
    (found,) = check("misplaced-frontmatter", """
        === skills/a/SKILL.md
        x---
        ^^^^ error: the first line is not exactly `---`
        description: Ships
        ---
    """)
    assert found.finding.fixes[0].safety == "unsafe"


def test_a_comment_that_opens_with_three_dashes_is_no_header():
    check("misplaced-frontmatter", """
        === skills/a/SKILL.md
        <!---
        description: Ships
        ---
        -->
    """)


@pytest.mark.parametrize(("key", "loss"), [("tools: Read", "gets every tool"), ("model: haiku", "every other field")])
def test_a_lost_header_widens_the_tools_only_if_it_limited_them(key, loss):
    check("misplaced-frontmatter", f"""
        === agents/a.md
        ----
        ^^^^ error: the first line is not exactly `---`, so the agent loses its description and {loss}
        description: Reviews
        {key}
        ---
    """)


@pytest.mark.parametrize(("mode", "advice"), [("plan", "to keep it from writing"), ("acceptEdits", "remove it, or move")])
def test_the_advice_for_an_ignored_mode_fits_the_mode(mode, advice):
    check("ignored-key", f"""
        === agents/a.md
        ---
        description: Fixes
        permissionMode: {mode}
        ^^^^^^^^^^^^^^ warning: a plugin ignores an agent's `permissionMode`, so the agent runs in the session's mode; {advice}
        ---
    """)


def test_a_bare_agent_of_an_inner_project_is_a_note():
    check("missing-description", """
        === .git/HEAD
        === demos/shop/.claude/agents/a.md
        Fill in.
        ^^^^^^^^ info: this agent has no frontmatter
    """)


def test_an_object_is_no_slip_for_a_field_of_paths():
    check("misspelt-manifest-key", """
        === .claude-plugin/plugin.json
        {"name": "demo", "workflow": {"steps": []},
                         ^^^^^^^^^^ info: `workflow` is not a manifest field and is ignored; `workflows` is one
         "skill": "./"}
         ^^^^^^^ warning: `skill` is not a manifest field and is ignored; write `skills`
    """)


@pytest.mark.parametrize(("remark", "severity"), [("Placeholder for later", "info"), ("Keeps a todo list", "warning")])
def test_a_server_marked_as_unwritten_is_a_note(remark, severity):
    check("broken-server-path", f"""
        === .mcp.json
        {{"mcpServers": {{"a": {{"_note": "{remark}", "command": "node", "args": [
        "${{CLAUDE_PLUGIN_ROOT}}/a.js"
        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ {severity}: `a.js` is not in the plugin
        ]}}}}}}
    """)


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
