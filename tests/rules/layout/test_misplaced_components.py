"""Components in places where they never load.

Rules: misplaced-component, misplaced-skill.
"""

import pytest

from skillwire.project.components import component_name, components
from tests.assertions import (
    assert_error_then_warning,
    assert_guess_is_a_note,
    assert_loud_only_where_lost,
    assert_outcome,
    assert_twins,
)
from tests.builders import (
    DEMO,
    HEADED_SHIP,
    INDENTED_HEADER,
    MANIFEST_PATH,
    MARKETPLACE_PATH,
    SHIP_HEADER,
    SHOP,
    TEA_SKILL,
    TWIN,
    faults,
    findings,
    manifest,
    markdown,
    marketplace,
    marketplace_entry,
    one_finding,
    said,
    server,
    severities,
    ship_skill,
    tea_manifest,
    tea_shop,
    tidy_skill,
    verdict,
)
from tests.fixtures import check, diagnose, load, memory_tree

STRAY_SERVERS = '=== .claude/settings.json\n{}\n=== .claude/.mcp.json\n{"mcpServers": {"parts": {"command": "parts"}}}\n'
LOOSE_SKILL = f"=== skills/ship.md{SHIP_HEADER}"
TIDY_HEADER = "\n---\nname: tidy\ndescription: Tidies notes\n---\n"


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
        {INDENTED_HEADER}
        === .claude/skills/shared/notes.md
        === .claude/skills/_old/a/SKILL.md
        {INDENTED_HEADER}
    """, fixed={".claude/skills/flat/SKILL.md": "Ships", ".claude/skills/low/SKILL.md": "Ships"})


def test_a_category_that_any_entry_lists_is_loaded():
    check("misplaced-skill", f"""
        === .claude-plugin/marketplace.json
        {{"name": "m", "owner": {{"name": "Team"}}, "plugins": [
          {{"name": "a", "source": "./", "skills": ["./skills/one"]}},
          {{"name": "b", "source": "./", "skills": ["./skills/two/b"]}}]}}
        === skills/one/a/SKILL.md
        {INDENTED_HEADER}
        === skills/two/b/SKILL.md
        {INDENTED_HEADER}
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
        {INDENTED_HEADER}
    """, fixed={"skills/a/SKILL.md": "Ships"})


def test_servers_that_start_anyway_are_not_called_lost():
    servers = {"mcpServers": {"pot": {"command": "pot"}}}
    files = {".claude/settings.json": servers, ".mcp.json": servers, ".claude/skills/brew/SKILL.md": TEA_SKILL}
    assert "this is ignored" in said("misplaced-component", files)


def test_a_redundant_manifest_is_not_called_lost():
    files = tea_shop() | {"tea/plugin.json": {"name": "tea"}, "tea/skills/brew/SKILL.md": TEA_SKILL}
    assert "if it should" in said("misplaced-component", files)


def test_a_skill_is_not_sent_to_a_place_that_is_taken():
    assert "is taken" in said("misplaced-skill", {"skills/brew/SKILL.md": TEA_SKILL, "skills/hot/brew/SKILL.md": TEA_SKILL})


@pytest.mark.parametrize(("servers", "script", "severity"), [
    ({}, "", "info"),
    ({"tea": {"command": "tea"}}, "claude --mcp-config .claude-plugin/mcp.json", "info"),
    ({"tea": {"command": "tea"}}, "claude --mcp-config other.json", "warning"),
])
def test_a_stray_server_file_may_lose_nothing(servers, script, severity):
    files = {MANIFEST_PATH: {"name": "tea"}, ".claude-plugin/mcp.json": {"mcpServers": servers}, "run.sh": script}
    assert said("misplaced-component", files).startswith(severity)


@pytest.mark.parametrize(("added", "severity"), [("team/shop", "info"), ("team/tea", "warning")])
def test_a_stray_catalogue_may_be_published_from_another_repository(added, severity):
    files = {
        MANIFEST_PATH: {"name": "tea", "repository": "https://github.com/team/tea"},
        "marketplace.json": tea_shop()[MARKETPLACE_PATH],
        "README.md": f"/plugin marketplace add {added}",
    }
    assert said("misplaced-component", files).startswith(severity)


@pytest.mark.parametrize(("read", "severity"), [("skills/brew.md", "warning"), ("notes/brew.md", "error")])
def test_a_loose_skill_that_a_script_names_is_not_surely_lost(read, severity):
    files = {MANIFEST_PATH: {"name": "tea"}, "skills/brew.md": "---\nname: brew\ndescription: Brews\n---", "start.sh": f"cat {read}"}
    assert said("misplaced-skill", files).startswith(severity)


@pytest.mark.parametrize(("folder", "severity"), [("skills/hot/brew", "warning"), ("skills/brew", "info")])
def test_a_stray_manifest_that_alone_names_a_skill(folder, severity):
    files = tea_shop() | {"tea/plugin.json": {"name": "tea", "skills": [f"./{folder}"]}, f"tea/{folder}/SKILL.md": TEA_SKILL}
    assert said("misplaced-component", files).startswith(severity)


@pytest.mark.parametrize(("name", "severity"), [("_sample", "info"), ("kettle", "warning")])
def test_a_stray_server_file_of_samples(name, severity):
    files = {".claude/.mcp.json": {"mcpServers": {name: {"command": "boil"}}}, ".claude/skills/brew/SKILL.md": TEA_SKILL}
    assert said("misplaced-component", files).startswith(severity)


@pytest.mark.parametrize(("to", "severity"), [
    ("embedded/brew.md", "info"), ("~/.claude/skills/brew/SKILL.md", "info"), ("~/.claude/skills/", "warning"),
])
def test_a_loose_skill_that_a_build_copies(to, severity):
    files = tea_manifest() | {"skills/brew.md": TEA_SKILL, "Makefile": f"all:\n\tcp skills/brew.md {to}"}
    assert said("misplaced-skill", files).startswith(severity)


@pytest.mark.parametrize(("file", "severity"), [
    (".codex-plugin/plugin.json", "info"), ("gemini-extension.json", "info"), (".codex/INSTALL.md", "info"),
    (".cursor/rules/style.mdc", "error"), ("vite-plugin/index.js", "error"),
])
def test_a_nested_skill_beside_packaging_for_another_host(file, severity):
    assert said("misplaced-skill", tea_manifest() | {"skills/hot/brew/SKILL.md": TEA_SKILL, file: "{}"}).startswith(severity)


def test_skills_below_a_folder_called_agent_are_not_agents():
    tree = memory_tree("=== agent/skills/ship/SKILL.md\n---\nname: ship\ndescription: Ships a release\n---\n")
    assert not diagnose(tree, "misplaced-component")


@pytest.mark.parametrize(("rule", "files", "severity"), [
    ("misplaced-component", STRAY_SERVERS, "warning"),
    ("misplaced-component", STRAY_SERVERS + "=== README.md\ncp kit/.claude/.mcp.json .\n", "info"),
    ("misplaced-component", '=== .claude/settings.json\n{"mcpServers": {"parts": {"command": "parts"}}}', "error"),
    ("misplaced-component", '=== .claude/settings.json\n{"mcpServers": {"wanted": ["parts"]}}', "info"),
    ("misplaced-skill", LOOSE_SKILL + "=== README.md\ncp skills/*.md ~/.claude/skills/\n", "error"),
    ("misplaced-skill", LOOSE_SKILL + '=== scripts/install.sh\ncp skills/*.md "$1/notes"\n', "info"),
])
def test_the_severity_follows_the_evidence(rule, files, severity):
    assert [each.severity for each in findings(rule, files)] == ([severity] if severity else [])


@pytest.mark.parametrize(
    ("rule", "fixture"),
    [
        ("misplaced-skill", markdown("skills/ship/«README¦skill».md", "name: ship\ndescription: Ships")),
    ],
)
def test_an_error_is_a_warning_while_the_main_effect_survives(rule, fixture):
    assert_error_then_warning(rule, fixture)


@pytest.mark.parametrize(
    ("rule", "fixture"),
    [("misplaced-skill", ship_skill() + markdown("skills/a/b/SKILL.md"))],
)
def test_what_only_a_plugin_loses_needs_a_manifest(rule, fixture):
    assert severities(rule, DEMO + fixture) == ["warning"]
    assert severities(rule, fixture, bare=True) in ([], ["info"])


@pytest.mark.parametrize(
    ("fixture", "words"),
    [
        (markdown("skills/ship/skill.md", "description: Ships"), "rename it to `SKILL.md`"),
        (markdown("skills/ship.md", "description: Ships"), "move it to `skills/ship/SKILL.md`"),
        (markdown("SKILL.md", "description: Ships") + "=== skills/notes.md\nNotes.\n", "with a `skills/` folder"),
    ],
)
def test_a_misplaced_skill_is_told_its_own_cause_and_cure(fixture, words):
    assert words in verdict("misplaced-skill", fixture)[1]


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "misplaced-skill": [
        (f"{manifest()}{HEADED_SHIP}=== skills/SKILL.md\n# Index\n", "error", "those beside it"),
        (f"{manifest(skills=['./skills/ship'])}{HEADED_SHIP}=== skills/SKILL.md\n# Index\n", None, ""),
        (f"=== .claude/skills/SKILL.md{SHIP_HEADER}", "error", "never loads"),
        (f"=== .claude/skills/SKILL.md\n# Index\n=== .claude/skills/ship/SKILL.md{SHIP_HEADER}", "info", ""),
        (f'{manifest()}{LOOSE_SKILL}=== hooks/load.sh\ncat "$ROOT"/skills/*.md\n', "warning", ""),
        (f"{manifest()}{LOOSE_SKILL}=== scripts/lint.sh\nwc skills/*.md\n", "error", ""),
        (f"{manifest()}=== skills/template.md{SHIP_HEADER}", "info", ""),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)


# A guess, then its twin with firm evidence.
DOUBTS = {
    "misplaced-skill": (
        "=== .codex-plugin/plugin.json\n{}\n=== skills/ported/ship/SKILL.md\n",
        "=== skills/ported/ship/SKILL.md\n",
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    assert_guess_is_a_note(rule, *DOUBTS[rule])


# Sound plugins that resemble faulty ones.
QUIET = {
    "translations of a skill": ("misplaced-skill", """
        === skills/ship/SKILL.md
        === skills/i18n/ship-de/SKILL.md
    """),
    "settings that declare no server": ("misplaced-component", """
        === .claude/settings.json
        {"mcpServers": "inherit"}
    """),
    "a manifest that the marketplace beside it does not install": ("misplaced-component", """
        === .claude-plugin/marketplace.json
        {"name": "tools", "owner": {"name": "Tools"}, "plugins": [{"name": "demo", "source": "./built"}]}
        === .claude-plugin/plugin.json
        {"name": "demo"}
        === .claude/commands/build.md
        === built/commands/ship.md
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# Twins, as `«faulty¦sound»`, in a folder without a manifest.
BARE_TWINS = [
    ("misplaced-skill", "=== «skill¦SKILL».md" + TIDY_HEADER),
    ("misplaced-skill", "=== skills/tidy/«Skill¦SKILL».md" + TIDY_HEADER + "=== docs/skill.md\nWhat a skill is.\n"),
    ("misplaced-component", '=== «¦.claude-plugin/»plugin.json\n{"name": "demo"}\n' + tidy_skill()),
    ("misplaced-component", marketplace("shelf").replace(".claude-plugin/", "«¦.claude-plugin/»")),
]


@pytest.mark.parametrize(("rule", "fixture"), BARE_TWINS)
def test_twins_without_a_manifest(rule, fixture):
    assert_twins(rule, fixture, bare=True)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "misplaced-skill": [
        markdown("skills/tag.md") + ship_skill(body="Read «the notes¦../tag.md»."),
        markdown("skills/git/tag/SKILL.md") + ship_skill(body="Read skills/«¦git/»tag/SKILL.md."),
        markdown("skills/git/tag/SKILL.md") + ship_skill(body="Read skills/«web¦git»/<topic>/SKILL.md."),
        markdown("skills/codex/«tag¦ship»/SKILL.md") + ship_skill(),
        markdown("skills/git/git.md") + "=== skills/git/tags.md\n«Notes.¦---\ndescription: Tags\n---»\n",
    ],
    "misplaced-component": [
        marketplace_entry('{"name": "a", "source": "./a"}')
        + '=== a/plugin.json\n{"name": "a", "commands": ["./«extra¦commands»/x.md"]}\n'
        + markdown("a/commands/x.md"),
        '=== .claude/settings.json\n{"mcpServers": {"«web¦db»": {"command": "x"}}}\n' + server('"command": "x"'),
        '=== mcp.json\n{"mcpServers": {"db": {"command": "x"}}}\n=== «notes¦package».json\n{}\n',
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


def test_nested_skills_of_one_name_are_sent_to_different_folders():
    found = findings("misplaced-skill", DEMO + markdown("skills/spec/edit/SKILL.md") + markdown("skills/plan/edit/SKILL.md"))
    assert sorted(each.finding.message.rpartition(" ")[2] for each in found) == ["`skills/plan-edit`", "`skills/spec-edit`"]


def test_a_server_file_that_calls_itself_a_template_is_a_note():
    servers = '{"_comment": "«Copy your key from the dashboard¦Copy this into your project»", "mcpServers": {"db": {"command": "db"}}}'
    assert_loud_only_where_lost("misplaced-component", f"{DEMO}=== mcp.json\n{servers}\n")


def test_a_flat_skill_loses_its_whole_ending():
    assert_outcome("misplaced-skill", f"{DEMO}=== skills/ship.skill.md{SHIP_HEADER}", "error", "`skills/ship/SKILL.md`")


def test_a_miscased_skill_in_a_folder_that_the_manifest_names_is_only_renamed():
    files = manifest(skills=["./skills/brew"]) + f"=== skills/brew/skill.md\n{TEA_SKILL}"
    assert_outcome("misplaced-skill", files, "warning", "rename it to `SKILL.md`")


def test_retired_skills_may_lie_too_deep():
    assert_loud_only_where_lost("misplaced-skill", f"{DEMO}=== skills/«kitchen¦legacy»/brew/SKILL.md\n{TEA_SKILL}")


@pytest.mark.parametrize(("folder", "severity"), [("skills/brew", "warning"), ("uploads/brew", "info")])
def test_a_miscased_bare_skill_warns_where_claude_code_would_look(folder, severity):
    assert severities("misplaced-skill", f"=== kit/{folder}/Skill.md{SHIP_HEADER}", bare=True) == [severity]


def test_a_moved_command_must_also_be_in_the_manifests_list():
    files = manifest(commands=["./more/go.md"]) + "=== more/go.md\n=== .claude-plugin/commands/ship.md\nShip."
    (found,) = diagnose(memory_tree(files), "misplaced-component")
    assert found.finding.message.endswith("the manifest's `commands` covers it")


def test_a_marketplace_file_that_the_settings_name_may_lie_anywhere():
    settings = '{"extraKnownMarketplaces": {"shop": {"source": {"source": "file", "path": "./«other¦marketplace».json"}}}}'
    files = f'{DEMO}=== marketplace.json\n{{"owner": {{"name": "E"}}}}\n=== commands/go.md\n=== .claude/settings.json\n{settings}'
    assert_loud_only_where_lost("misplaced-component", files)


def test_a_source_that_names_the_manifests_folder_misplaces_nothing():
    entry = '{"name": "tea", "source": "./.claude-plugin", "strict": false, "mcpServers": {"tea": {"command": "tea"}}}'
    assert not findings("misplaced-component", marketplace_entry(entry), bare=True)


def test_a_skill_wrapped_in_a_folder_of_its_own_name():
    assert_outcome("misplaced-skill", markdown("skills/ship/ship/SKILL.md"), "error", "move its files up into `skills/ship`")


@pytest.mark.parametrize(("manifest", "cause"), [
    ('{"name": "kit",}', "not a valid JSON object"),
    ('{"name": "my kit"}', "`name`"),
    ('{"name": "kit", "userConfig": {"a": {"type": "string", "title": "A", "description": "A", "options": []}}}', "options"),
    ('{"name": "kit", "agents": ["lead.md"]}', "`lead.md` does not start with `./`"),
    ('{"name": "kit", "agents": "./agents/"}', "`./agents/` is not a `.md` file"),
    ('{"name": "kit", "skills": [{"name": "ship"}]}', "is an object"),
])
def test_a_bad_manifest_at_the_root_stops_an_install(manifest, cause):
    files = f"{markdown('kit/skills/ship/SKILL.md')}=== kit/plugin.json\n{manifest}\n"
    assert_outcome("misplaced-component", SHOP + files, "error", cause)
    assert "error" not in severities("misplaced-component", files)
    assert not severities("misplaced-component", f'{SHOP}{files}=== kit/.claude-plugin/plugin.json\n{{"name": "kit"}}\n')
    assert "error" not in severities("misplaced-component", f"{SHOP}{files}=== README.md\nPlugins for Copilot.\n")


@pytest.mark.parametrize("manifest", ['{"name": "a:b"}', '{"name": "kit", "author": "Team"}', '{"name": "kit", "commands": ["./gone.md"]}'])
def test_a_manifest_at_the_root_that_an_install_tolerates(manifest):
    assert "error" not in severities("misplaced-component", f"{SHOP}{markdown('kit/skills/ship/SKILL.md')}=== kit/plugin.json\n{manifest}\n")


def test_a_skill_nested_in_its_own_folder_moves_up():
    found = one_finding(markdown("skills/ship/skills/ship/SKILL.md"), "misplaced-skill")
    assert found.finding.message.endswith("move its files up into `skills/ship`")


def test_a_miscased_skill_among_a_programs_sources_is_a_note():
    files = "=== .git/HEAD\n=== {}/tides/skills/ship/skill.md" + SHIP_HEADER
    assert [severities("misplaced-skill", files.format(folder), bare=True) for folder in ("kit", "src")] == [["warning"], ["info"]]


@pytest.mark.parametrize("search", ["«ls¦find» skills -name SKILL.md", "find «ship/¦skills -name »SKILL.md", "find skills -name SKILL.md« | wc -l\nls¦»", "find skills «-maxdepth 2 ¦»\\\n  -name SKILL.md", "all=$(«ls¦find» skills -name SKILL.md)\necho $all"])
def test_nested_skills_that_an_installer_seeks_out_are_notes(search):
    script = f'=== install.sh\n{search} | while read f; do ln -s "$f" ~/.claude/skills/; done\n'
    assert_loud_only_where_lost("misplaced-skill", DEMO + script + markdown("skills/release/ship/SKILL.md"))


@pytest.mark.parametrize(("rest", "advice"), [("", "take out that field"), ("=== skills/notes.txt\n", "move it to")])
def test_a_root_skill_that_only_a_dead_field_hides(rest, advice):
    files = '=== .claude-plugin/plugin.json\n{"name": "demo"«, "skills": ["./gone"]¦»}\n=== SKILL.md\n---\ndescription: Ships\n---\n' + rest
    (found,) = findings("misplaced-skill", TWIN.sub(r"\1", files))
    assert advice in found.finding.message
    assert bool(findings("misplaced-skill", TWIN.sub(r"\2", files))) == bool(rest)


def test_a_miscased_bare_skill_is_not_lost_if_a_listed_plugin_has_it():
    shop = '=== .claude-plugin/marketplace.json\n{"name": "shop", "plugins": [{"name": "kit", "source": "./kit"}]}\n'
    copies = f"=== skills/ship/skill.md{SHIP_HEADER}Tag the commit.\n=== kit/skills/ship/SKILL.md{SHIP_HEADER}«Load the boat¦Tag the commit».\n"
    assert_loud_only_where_lost("misplaced-skill", shop + copies)
