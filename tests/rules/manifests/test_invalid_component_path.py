"""The paths by which a manifest lists components."""

import pytest

from tests.assertions import (
    assert_error_then_warning,
    assert_guess_is_a_note,
    assert_loud_only_where_lost,
    assert_outcome,
)
from tests.builders import (
    HEADED_SHIP,
    MANIFEST_PATH,
    SHIP_HEADER,
    SHIP_TEMPLATE,
    SHOP,
    TEA_SKILL,
    findings,
    json_tree,
    judge_agent,
    manifest,
    raw_manifest,
    said,
    tea_manifest,
    tea_shop,
)
from tests.fixtures import check, diagnose, memory_tree, settle

PATH = "invalid-component-path"
STALE = '=== .claude-plugin/plugin.json\n{"name": "demo", "skills": ["./skills/ship.md"]}\n'
KIT = '=== kit/.claude-plugin/plugin.json\n{"name": "kit"}\n'
NO_HOOKS = '=== hooks/hooks.json\n{"hooks": {}}\n'
LISTS_SKILLS = '=== .claude-plugin/plugin.json\n{"name": "demo", "skills": "./skills/"}\n'


def test_a_skills_path_that_holds_no_skill():
    check("invalid-component-path", """
        === .claude-plugin/plugin.json
        {"name": "demo", "skills": "./docs"}
                                   ^^^^^^^^ holds no `SKILL.md`
        === docs/notes.md
    """)


def test_component_paths():
    check("invalid-component-path", """
        === .claude-plugin/plugin.json
        {"name": "demo",
         "agents": "./team",
                   ^^^^^^^^ takes only `.md` files
         "skills": ["./extra/a/SKILL.md", ".", "./Extra"],
                    ^^^^^^^^^^^^^^^^^^^^ takes folders
                                               ^^^^^^^^^ case-sensitive
         "hooks": "hooks/more.json",
                  ^^^^^^^^^^^^^^^^^ the whole plugin fails to load
         "commands": "./gone"}
                     ^^^^^^^^ does not exist
        === team/a.md
        ---
        description: Reviews
        ---
        === team/README.md
        === extra/a/SKILL.md
        ---
        description: Ships
        ---
        === hooks/more.json
        {"hooks": {}}
    """, fixed={MANIFEST_PATH: '"agents": ["./team/a.md"],\n "skills": ["./extra/a", ".", "./extra"],\n "hooks": "./hooks/more.json"'})


@pytest.mark.parametrize(("key", "file", "severity", "right"), [
    ("skills", "tea/skills/brew/SKILL.md", "warning", "./skills/brew"),
    ("skills", "tea/extra/brew/SKILL.md", "error", "./extra/brew"),
    ("agents", "tea/agents/brew.md", "error", "./agents/brew.md"),
])
def test_an_entry_path_that_repeats_the_source(key, file, severity, right):
    files = tea_shop(**{key: [f"./{file}"]}) | {file: TEA_SKILL}
    message = said(PATH, files)
    assert message.startswith(severity) and "plugin's own folder" in message and message.endswith(f"`{right}`")
    settle(json_tree(files), PATH)


@pytest.mark.parametrize(("key", "path", "usual"), [
    ("skills", "./brew", "skills/brew/SKILL.md"),
    ("skills", "./brew/SKILL.md", "skills/brew/SKILL.md"),
    ("hooks", "./hooks.json", "hooks/hooks.json"),
    ("mcpServers", "./config/mcp.json", ".mcp.json"),
])
def test_a_missing_path_whose_namesake_loads(key, path, usual):
    files = tea_manifest(**{key: path})
    assert said(PATH, files).startswith("error")
    message = said(PATH, files | {usual: TEA_SKILL if key == "skills" else {key: {}}})
    assert message.startswith("info" if key == "mcpServers" else "warning") and f"`{usual}` loads without it" in message


def test_a_path_that_is_listed_already_is_not_suggested():
    files = tea_manifest(agents=["./agents/taster1.md", "./agents/taster2.md"]) | {"agents/taster1.md": TEA_SKILL}
    assert said(PATH, files).endswith("correct or remove the path")


def test_a_folder_of_agents_is_not_suggested():
    assert "name each `.md` file" in said(PATH, tea_manifest(agents="agents/") | {"agents/a.md": TEA_SKILL})


def test_bundles_are_named_among_server_files():
    assert "`.mcpb`" in said(PATH, tea_manifest(mcpServers="./servers.yaml"))


@pytest.mark.parametrize(("fields", "file", "advice"), [
    ({"skills": ["./skills/brew.md"]}, "skills/brew.md", "make it the `SKILL.md` of a folder, and name that"),
    ({"skills": ["./more/brew/SKILL.md"]}, "more/brew/SKILL.md", "name the skill's folder"),
    ({"agents": ["./team/cook"]}, "team/cook.md", "write `./team/cook.md`"),
    ({"agents": ["./team/cook"]}, "team/cook/head.md", "name each file"),
])
def test_the_advice_for_a_path_of_the_wrong_kind_fits_what_is_there(fields, file, advice):
    assert said(PATH, {MANIFEST_PATH: {"name": "tea", **fields}, file: TEA_SKILL}).endswith(advice)


@pytest.mark.parametrize(("path", "advice"), [
    ("skills/brew.md", "make it the `SKILL.md` of a folder, and name that, from `./`"),
    ("extra/pour/SKILL.md", "write `./extra/pour`"),
    ("extra/pour", "write `./extra/pour`"),
    ("extra/gone", "`./extra/gone` does not exist either, so correct or remove the path"),
])
def test_a_path_that_needs_more_than_its_prefix(path, advice):
    files = tea_manifest(skills=[path]) | {"skills/brew.md": TEA_SKILL, "extra/pour/SKILL.md": TEA_SKILL}
    assert said(PATH, files).endswith(advice)


@pytest.mark.parametrize("path", ["./{}/*", "./{}/brewe"])
@pytest.mark.parametrize(("folder", "severity"), [("skills", "warning"), ("extra", "error")])
def test_a_broken_path_to_skills_that_load_anyway(path, folder, severity):
    files = tea_manifest(skills=[path.format(folder)]) | {f"{folder}/brew/SKILL.md": TEA_SKILL}
    assert said(PATH, files).startswith(severity)


@pytest.mark.parametrize(("folder", "severity"), [("reference/tea", "info"), ("plugins/reference", "error")])
def test_a_skeleton_kept_for_reference(folder, severity):
    assert said(PATH, {f"{folder}/{MANIFEST_PATH}": {"name": "tea", "agents": ["./agents/NAME"]}}).startswith(severity)


def test_a_plugin_among_a_skills_templates_is_not_checked():
    manifest = '=== skills/ship/templates/new/.claude-plugin/plugin.json\n{"name": "new", "commands": "./commands/"}\n'
    assert not diagnose(memory_tree(SHIP_TEMPLATE.format("", "Ship.") + manifest), "invalid-component-path")
    elsewhere = manifest.replace("skills/ship/templates", "plugins")
    assert diagnose(memory_tree(SHIP_TEMPLATE.format("", "Ship.") + elsewhere), "invalid-component-path")


@pytest.mark.parametrize(("rule", "files", "severity"), [
    ("invalid-component-path", STALE, "error"),
    ("invalid-component-path", f"{STALE}=== skills/ship/SKILL.md{SHIP_HEADER}", "warning"),
    ("invalid-component-path", STALE + SHOP + KIT, "info"),
    ("invalid-component-path", f"{STALE}{SHOP}{KIT}=== skills/dock/SKILL.md{SHIP_HEADER}", "error"),
])
def test_the_severity_follows_the_evidence(rule, files, severity):
    assert [each.severity for each in findings(rule, files)] == ([severity] if severity else [])


def test_a_bare_file_name_is_led_to_its_folder():
    files = '=== .claude-plugin/plugin.json\n{"name": "demo", "agents": ["judge.md"]}\n' + judge_agent("")
    [found] = findings("invalid-component-path", files)
    assert found.finding.message.endswith("write `./agents/judge.md`")


@pytest.mark.parametrize(
    ("rule", "fixture"),
    [
        ("invalid-component-path", raw_manifest('"commands": "./«extra¦commands»/"')),
        ("invalid-component-path", raw_manifest('"skills": "./«extra¦.claude/skills»"') + HEADED_SHIP),
    ],
)
def test_an_error_is_a_warning_while_the_main_effect_survives(rule, fixture):
    assert_error_then_warning(rule, fixture)


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "invalid-component-path": [
        (manifest(skills="./../skills") + HEADED_SHIP, "warning", "write `./skills`"),
        (manifest(skills="./../shared") + HEADED_SHIP, "error", "correct or remove the path"),
        (manifest(skills="./.claude/skills") + HEADED_SHIP, "warning", "loads without it"),
        (manifest(skills="./.claude/skills"), "error", "does not exist"),
        (manifest(outputStyles="./output-styles/"), "warning", "does not exist"),
        (manifest(outputStyles="./output-styles/") + HEADED_SHIP, "info", "does not exist"),
        (manifest(hooks="./hooks/hooks.json") + HEADED_SHIP, "warning", "does not exist"),
        (manifest(hooks=["stop"]), "error", "leads to no `.json` file"),
        (manifest(hooks=""), "error", "is empty"),
        (manifest(hooks="./hooks/") + NO_HOOKS, "error", "`hooks/hooks.json` loads without it"),
        (manifest(agents="./agents/") + "=== agents/.gitkeep\n", "error", "leads to no `.md` file"),
        (manifest(commands=["./commands/go"]) + "=== commands/go.md\nGo.\n", "error", "write `./commands/go.md`"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)


# A guess, then its twin with firm evidence.
DOUBTS = {
    "invalid-component-path": (
        f"{LISTS_SKILLS}=== skills/.gitkeep\n",
        f"{LISTS_SKILLS}=== skills/notes.txt\n",
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    assert_guess_is_a_note(rule, *DOUBTS[rule])


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "invalid-component-path": [raw_manifest('"skills": "./out"') + "=== .gitignore\n«logs¦out»\n"],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


@pytest.mark.parametrize(("key", "path", "remedy"), [
    ("commands", "../gone/", "nothing is there, so correct or remove the path"),
    ("commands", "./../gone/", "nothing is there, so correct or remove the path"),
    ("commands", "../common/", "move it in and start with `./`"),
    ("commands", "./../common/", "move it into the plugin"),
    ("agents", "../common/", "move it in and name each `.md` file, from `./`"),
])
def test_only_what_exists_is_to_be_moved_in(key, path, remedy):
    tree = memory_tree(f"""
        === kit/.claude-plugin/plugin.json
        {{"name": "kit", "{key}": "{path}"}}
        === common/ship.md
        Ship it.
    """)
    [found] = diagnose(tree, "invalid-component-path")
    assert found.finding.message.endswith(remedy)


def test_a_folder_of_flat_skills_is_told_where_they_go():
    files = raw_manifest('"skills": "./parts/"') + f"=== parts/brew.md\n{TEA_SKILL}"
    assert_outcome("invalid-component-path", files, "warning", "move each file there to `<name>/SKILL.md`")


def test_a_described_agent_is_advised_as_a_path_that_loads():
    files = raw_manifest('"agents": [{"name": "judge", "path": "agents/judge.md"}]') + judge_agent("")
    assert_outcome("invalid-manifest-field", files, "error", '`"./agents/judge.md"`')


def test_a_described_skill_is_advised_as_its_folder():
    files = raw_manifest('"skills": [{"path": "skills/ship/SKILL.md"}]') + HEADED_SHIP
    assert_outcome("invalid-manifest-field", files, "error", '`"./skills/ship"`')


def test_a_folder_under_skills_that_loads_as_commands_is_a_note():
    files = manifest(skills=["./FOLDER/"]).replace("FOLDER", "«steps¦commands»") + "=== steps/ship.md\n=== commands/ship.md\n"
    assert_loud_only_where_lost("invalid-component-path", files)


def test_an_entry_that_names_the_file_of_a_skill_which_loads_anyway():
    files = tea_shop(skills=["./skills/brew/SKILL.md"]) | {"tea/skills/brew/SKILL.md": TEA_SKILL}
    assert said("invalid-component-path", files).startswith("warning: ")


def test_a_dead_path_to_servers_that_load_anyway_is_a_note():
    files = tea_shop(mcpServers="./tea/.mcp.json") | {"tea/.mcp.json": {"mcpServers": {}}}
    assert said("invalid-component-path", files).startswith("info: ")


@pytest.mark.parametrize(("beside", "advice"), [(".mcp.json", "correct or remove the path"), (".lps.json", "write `./.lps.json`")])
def test_another_components_file_is_not_suggested(beside, advice):
    (found,) = diagnose(memory_tree(manifest(lspServers="./.lsp.json") + f"=== {beside}\n{{}}\n"), "invalid-component-path")
    assert advice in found.finding.message
