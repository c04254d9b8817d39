"""Components in places where they never load."""

from skillwire.project.components import component_name, components
from tests.fixtures import check, load

HEADER = "---\n        description: Ships\n        ---"


def test_misplaced_skills_of_a_project_are_moved():
    check("misplaced-skill", f"""
        === .claude/skills/flat.md
        ---
        ^^^ a skill needs a folder of its own
        description: Ships
        ---
        === .claude/skills/low/skill.md
        ---
        ^^^ only `SKILL.md` is read
        description: Ships
        ---
        === .claude/skills/README.md
        {HEADER}
        === .claude/skills/shared/notes.md
        === .claude/skills/_old/a/SKILL.md
        {HEADER}
    """, fixed={".claude/skills/flat/SKILL.md": "Ships", ".claude/skills/low/SKILL.md": "Ships"})


def test_a_category_that_any_entry_lists_is_loaded():
    check("misplaced-skill", f"""
        === .claude-plugin/marketplace.json
        {{"name": "m", "owner": {{"name": "Team"}}, "plugins": [
          {{"name": "a", "source": "./", "skills": ["./skills/one"]}},
          {{"name": "b", "source": "./", "skills": ["./skills/two/b"]}}]}}
        === skills/one/a/SKILL.md
        {HEADER}
        === skills/two/b/SKILL.md
        {HEADER}
    """)


def test_misnamed_folders_and_files():
    check("misplaced-component", """
        === .claude-plugin/plugin.json
        {"name": "demo"}
        === agent/a.md
        ---
        ^^^ does not look in `agent/`
        description: Reviews
        ---
        === command/notes.md
        Notes on the source code beside this file.
        === .claude-plugin/.mcp.json
        {}
        ^^ move it to `.mcp.json`
        === .claude/settings.json
        {"mcpServers": {"a": {"command": "a"}}}
         ^^^^^^^^^^^^ these never start
    """, fixed={"agents/a.md": "Reviews", ".mcp.json": "{}"})


def test_an_unlisted_agent_is_added():
    check("unlisted-component", f"""
        === .claude-plugin/plugin.json
        {{"name": "demo", "agents": ["./agents/a.md"]}}
                         ^^^^^^^^ leaves out `./agents/b.md`
        === agents/a.md
        {HEADER}
        === agents/b.md
        {HEADER}
        === agents/README.md
    """, fixed={".claude-plugin/plugin.json": '["./agents/a.md", "./agents/b.md"]'})


def test_a_skills_folder_among_commands_is_one_command_and_an_empty_list_loads_none():
    project, plugin = load("""
        === .claude-plugin/plugin.json
        {"name": "demo", "agents": []}
        === commands/ship/SKILL.md
        === commands/ship/notes.md
        === agents/a.md
    """)
    assert [component_name(project, each) for each in components(project, plugin)] == ["ship"]


def test_a_plugin_whose_only_skills_lie_in_a_project_folder_is_empty():
    check("misplaced-component", f"""
        === .claude-plugin/plugin.json
        {{"name": "demo"}}
        ^^^^^^^^^^^^^^^^ this plugin is empty
        === .claude/skills/a/SKILL.md
        {HEADER}
    """, fixed={"skills/a/SKILL.md": "Ships"})


def test_a_skills_path_that_holds_no_skill():
    check("invalid-component-path", """
        === .claude-plugin/plugin.json
        {"name": "demo", "skills": "./docs"}
                                   ^^^^^^^^ holds no `SKILL.md`
        === docs/notes.md
    """)
